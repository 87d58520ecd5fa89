"""The refusals that come from Discord's side or the host's, and not from a game."""

from bot.text.refusals import Refused
from bot.text.translator import N_


class TooFast(Refused):
    WORDS = N_("Slow down: the limit is {limit} commands in 10 seconds.")
    limit: int


class ServerOnly(Refused):
    WORDS = N_("Roundkeeper plays in a server's channels, not in direct messages.")


class BotNotInServer(Refused):
    WORDS = N_(
        "Roundkeeper's commands are installed here, but its bot is not a member of this server, so it cannot post and "
        "nothing was saved. A server admin can add it with this link: {invite}"
    )
    invite: str


class FileTooLarge(Refused):
    WORDS = N_("That file is too large: the limit is {limit} MiB.")
    limit: int


class FileUnreachable(Refused):
    WORDS = N_("Discord did not hand over the file. Send it again.")


class DiskFull(Refused):
    WORDS = N_("The bot's disk is full, so nothing was saved. Tell whoever hosts it, then try again.")


class DatabaseBusy(Refused):
    WORDS = N_("The database did not answer, so nothing was saved. Try again in a moment.")


class AlreadyWorking(Refused):
    WORDS = N_("The bot is still working on your last import, export or erasure. Try again once it has answered.")


class TooManyAtOnce(Refused):
    WORDS = N_("The bot is still working on {limit} of your commands. Try again once it has answered them.")
    limit: int


class TooMuchWork(Refused):
    WORDS = N_("The bot has too many long imports and exports under way. Try again in a few minutes.")
