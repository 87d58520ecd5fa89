"""The buttons of what waits for a GM. The desk answers each: it acts, then shows what is left."""

from bot.core.messages.buttons import Assumes, FightButton, MomentButton, RequestButton
from bot.features.fights.messages import AmbushButton
from bot.text.button_ids import ButtonId


class DeskApproveButton(RequestButton, verb="desk-approve"):
    effect: int  # the fingerprint of what was shown beside it


class ReasonButton(RequestButton, verb="desk-why"):
    """Refuses a request, or narrates a note."""

    approve: bool


class ReasonForm(ReasonButton, verb="desk-because"): ...


class DeskBeginButton(FightButton, verb="desk-begin"):
    ASSUMES = Assumes.LOBBY


class DeskEndButton(MomentButton, verb="desk-end"):
    ASSUMES = Assumes.WON


class DeskAbandonButton(FightButton, verb="desk-abandon"):
    ASSUMES = Assumes.CUT_OFF


class DeskAmbushButton(AmbushButton, verb="desk-ambush"): ...


class DeskNextRoundButton(MomentButton, verb="desk-next"):
    ASSUMES = Assumes.PLAYERS_DONE


class DeskRunNpcsButton(MomentButton, verb="desk-run"):
    ASSUMES = Assumes.PLAYERS_DONE


class WoundButton(ButtonId):
    """A button about a wound. It works while the sheet has the very wound that it was shown with."""

    campaign: int
    sheet: int
    hp: int
    wounded_at: int


class TreatButton(WoundButton, verb="desk-treat"): ...


class AskToLetDieButton(WoundButton, verb="desk-die-ask"): ...


class LetDieButton(WoundButton, verb="desk-die"): ...
