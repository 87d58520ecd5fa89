from bot.core.messages.buttons import FightButton, MomentButton
from bot.text.refusals import Refused
from bot.text.translator import N_


class ActForm(MomentButton, verb="acted"):
    unit: int


class MoveForm(MomentButton, verb="moved"):
    unit: int


class PlanForm(FightButton, verb="planned"):
    unit: int


class QueueButton(FightButton, verb="queue"):
    round: int
    unit: int
    target: int
    weapon: int  # a checksum, since a name may not fit
    disarm: bool
    bonus: int
    mba: int


class NotAwaited(Refused):
    WORDS = N_("The fight is not waiting for any unit of yours.")


class NoItems(Refused):
    WORDS = N_("{unit} has no item or ability. Add one with `/sheet item`.")
    unit: str
