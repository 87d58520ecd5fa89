from bot.text.refusals import Refused
from bot.text.translator import N_


class OneShieldAtATime(Refused):
    WORDS = N_("`/shield` takes one unit, not {names}. Use a command for each.")
    names: list[str]
