"""The refusals of exports and imports."""

from bot.text.refusals import Refused
from bot.text.translator import N_


class ArchiveForeign(Refused):
    WORDS = N_("That is not a campaign archive. Send the file from `/campaign export`, without unpacking it.")


class ArchiveDamaged(Refused):
    WORDS = N_("That archive is damaged or incomplete, so nothing was imported. Export it again.")


class ArchiveNewer(Refused):
    WORDS = N_("That archive comes from a newer Roundkeeper. Ask whoever hosts this one to update it.")


class ArchiveInconsistent(Refused):
    WORDS = N_("That archive is inconsistent, so nothing was imported. Export it again, and do not edit it.")


class ArchiveTooLarge(Refused):
    WORDS = N_(
        "That archive is over {limit} MiB unpacked. Whoever hosts the bot can read it with `roundkeeper "
        "import-campaign`."
    )
    limit: int


class UploadTooLarge(Refused):
    WORDS = N_(
        "That archive is over {limit} MiB. Whoever hosts the bot can read it with `roundkeeper import-campaign`."
    )
    limit: int


class ForTheHost(Refused):
    WORDS = N_(
        "This campaign is too large to send through Discord. Ask whoever hosts the bot to run "
        "`roundkeeper export-campaign {campaign} FILE`, which writes the same archive."
    )
    campaign: int


class ArchiveTooLong(Refused):
    WORDS = N_(
        "An archive holds at most {limit} steps, each under {size} MiB. Whoever hosts the bot can move this campaign "
        "with `roundkeeper backup`."
    )
    limit: int
    size: int


class TooManyEditions(Refused):
    WORDS = N_(
        "An archive holds at most {limit} versions of a campaign's games, and {size} MiB of them. Whoever hosts the "
        "bot can move this campaign with `roundkeeper backup`."
    )
    limit: int
    size: int


class ImportInterrupted(Refused):
    WORDS = N_("The bot restarted during the import, so nothing was imported. Try again.")
