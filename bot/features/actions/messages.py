from bot.core.messages.buttons import FightButton, MomentButton, UnitButton
from bot.text.refusals import Refused
from bot.text.translator import N_


class ActForm(MomentButton, verb="acted"):
    unit: int


class MoveForm(MomentButton, verb="moved"):
    unit: int


class EndAllTurnsButton(MomentButton, verb="end-turns"):
    """For all the clicker's units that are due, once they have been asked."""


class PlanForm(FightButton, verb="planned"):
    unit: int


class PlanMoveForm(FightButton, verb="planned-move"):
    unit: int


class UnitsPage(FightButton, verb="units"):
    page: int


class ActionsPage(FightButton, verb="actions"):
    unit: int
    page: int


class PlanButton(FightButton, verb="plan"):
    unit: int
    move: bool
    skip: int  # how many targets come before those of this form


class OfferButton(MomentButton, verb="offer"):
    unit: int
    key: int
    skip: int  # how many targets come before those of this form


class OfferForm(MomentButton, verb="offered"):
    unit: int
    key: int


class PlanOfferButton(UnitButton, verb="plan-offer"):
    key: int
    skip: int


class PlanOfferForm(UnitButton, verb="planned-offer"):
    key: int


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
    WORDS = N_("{unit} has no item or ability. Add one with `/sheet ability`.")
    unit: str


class OnlyInAFight(Refused):
    WORDS = N_("{option} only means something once a fight has begun. Leave it out.")
    option: str


class NotForAbilities(Refused):
    WORDS = N_("{item} is an ability, which takes no {option}. Leave it out.")
    item: str
    option: str
