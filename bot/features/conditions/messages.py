from bot.text.button_ids import PageButton
from bot.text.refusals import Refused
from bot.text.translator import N_


class ConditionsPage(PageButton, verb="conditions"): ...


class ConditionInUse(Refused):
    WORDS = N_("Gear on {names} still gives that condition. Change it with `/sheet edit` first.")
    names: list[str]
