"""The refusals of the `/campaign` commands."""

from bot.text.refusals import Refused
from bot.text.translator import N_


class NeedsManageChannels(Refused):
    WORDS = N_("That takes the Manage Channels permission on the channel.")


class ChannelTaken(Refused):
    WORDS = N_(
        "This channel already has a campaign, and giving it another takes the Manage Channels permission. Or use a "
        "channel that has none."
    )


class NeedsManageServer(Refused):
    WORDS = N_("That takes a GM of this campaign, or the Manage Server permission.")


class CampaignNameTaken(Refused):
    WORDS = N_("This server already has a campaign called {name}. Choose another name.")
    name: str


class LinkedElsewhere(Refused):
    WORDS = N_(
        "That channel belongs to another campaign. One of its GMs, or anyone with Manage Server, can "
        "`/campaign unlink` it."
    )


class NotLinked(Refused):
    WORDS = N_("That channel has no link of its own. `/campaign show` lists the linked ones.")


class RunsNone(Refused):
    WORDS = N_("You run no campaign on this server. Open one with `/campaign create`.")


class WhichCampaign(Refused):
    WORDS = N_("Say which with `campaign`: {names}.")
    names: list[str]


class LastGm(Refused):
    WORDS = N_("A campaign needs a named GM. Appoint another one first.")


class NothingToResume(Refused):
    WORDS = N_("No fight of yours is without a channel.")


class ResumeThere(Refused):
    WORDS = N_("Type this in the channel where the fight should go on, without `channel`.")


class ChannelHasLog(Refused):
    WORDS = N_("This channel has a log of its own. Use a new thread to read another.")


class TooManyDefinitions(Refused):
    WORDS = N_("A campaign defines {limit} conditions at most. Make room with `/condition forget`.")
    limit: int


class PlayedSinceAsked(Refused):
    WORDS = N_(
        "The campaign has been played since that question, so nothing was deleted. Use `/campaign delete` again."
    )


class PaceChanged(Refused):
    WORDS = N_("That button is out of date: the pace has since been set by hand. `/campaign pace` replaces it.")


class NotByChannel(Refused):
    WORDS = N_("{setting} holds for the whole campaign. Leave `here` out.")
    setting: str


class KeptHere(Refused):
    WORDS = N_("This channel has its own {names}. To change that, add `here:True`.")
    names: list[str]
