"""The button and the refusals of `/condition`."""

from bot.text.button_ids import PageButton
from bot.text.refusals import Refused
from bot.text.translator import N_


class ConditionsPage(PageButton, verb="conditions"): ...


class ConditionInUse(Refused):
    WORDS = N_("Gear on {names} still gives that condition. Change it with `/sheet edit` first.")
    names: list[str]


class ConditionInZone(Refused):
    WORDS = N_(
        "In the fight {fight}, that condition is still on {names}. Take it off there first, with `/zone add` and "
        "`condition:none`."
    )
    fight: str
    names: list[str]


class ConditionInScene(Refused):
    WORDS = N_("A zone still has that condition in a saved scene: {names}. Save the scene without it, or delete it.")
    names: list[str]


class ConditionOfTheGame(Refused):
    WORDS = N_("The game's file defines {name}. Change it there, with `/game edit`.")
    name: str
