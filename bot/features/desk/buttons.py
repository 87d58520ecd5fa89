"""The desk's own buttons. Each acts, then shows what is left on it."""

from bot.core.messages.buttons import FightButton, MomentButton, RequestButton
from bot.text.button_ids import ButtonId


class DeskApproveButton(RequestButton, verb="desk-approve"): ...


class DeskBeginButton(FightButton, verb="desk-begin"): ...


class DeskEndButton(FightButton, verb="desk-end"): ...


class DeskRevealButton(MomentButton, verb="desk-reveal"): ...


class DeskNextRoundButton(MomentButton, verb="desk-next"): ...


class DeskRunNpcsButton(MomentButton, verb="desk-run"): ...


class ReasonButton(RequestButton, verb="desk-why"):
    approve: bool


class ReasonForm(RequestButton, verb="desk-because"):
    approve: bool


class ApproveAllButton(ButtonId, verb="desk-all"):
    digest: int


class TreatButton(ButtonId, verb="desk-treat"):
    sheet: int
    hp: int
    wounded_at: int


class AskToLetDieButton(ButtonId, verb="desk-die-ask"):
    sheet: int


class LetDieButton(ButtonId, verb="desk-die"):
    sheet: int
