"""Cybersuit's campaign settings."""

from bot.core.messages.turns import initiative
from bot.text.settings import ChoiceSetting, Setting
from bot.text.translator import N_
from rules.cybersuit import switches

AC_TIE = ChoiceSetting(
    switches.AC_TIE,
    N_("Cybersuit: an attack total equal to AC"),
    {"hit": N_("A total equal to AC hits"), "miss": N_("A total equal to AC misses")},
)
CRITICAL = ChoiceSetting(
    switches.CRITICAL,
    N_("Cybersuit: damage of a critical hit"),
    {
        "dice": N_("Roll the weapon's dice twice, and add the rest once"),
        "total": N_("Multiply the final damage"),
        "none": N_("It hits, for normal damage"),
    },
)

SETTINGS: tuple[Setting, ...] = (initiative.ORDER_OF_TURNS, initiative.NEW_ROUNDS, AC_TIE, CRITICAL)
