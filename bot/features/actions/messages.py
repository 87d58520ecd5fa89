from bot.text.refusals import Refused
from bot.text.translator import N_


class NotAwaited(Refused):
    WORDS = N_("The fight is not waiting for any unit of yours.")


class NoItems(Refused):
    WORDS = N_("{unit} has no item or ability. Add one with `/sheet item`.")
    unit: str
