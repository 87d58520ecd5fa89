"""The buttons, forms and refusals of actions."""

from bot.core.messages.buttons import Assumes, FightButton, MomentButton, UnitButton
from bot.text.refusals import Refused
from bot.text.translator import N_


class ActForm(MomentButton, verb="acted"):
    unit: int


class EndAllTurnsButton(MomentButton, verb="end-turns"):
    """Ends the turns of all the clicker's units that are due, once the clicker has been asked."""

    units: int  # a checksum of those that the question named


class PlanForm(UnitButton, verb="planned"):
    """The form that posts an attack ahead. If the turn has come since it was opened, it is played at once."""

    ASSUMES = Assumes.RUNNING


class UnitsPage(FightButton, verb="units"):
    ASSUMES = Assumes.RUNNING
    page: int


class ActionsPage(UnitButton, verb="actions"):
    ASSUMES = Assumes.RUNNING
    page: int


class PlanButton(UnitButton, verb="plan"):
    ASSUMES = Assumes.TURN_TO_COME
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
    ASSUMES = Assumes.TURN_TO_COME
    key: int
    skip: int


class PlanOfferForm(UnitButton, verb="planned-offer"):
    ASSUMES = Assumes.RUNNING
    key: int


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
