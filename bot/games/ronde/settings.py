"""Ronde's campaign settings."""

from bot.core.messages.turns import declared
from bot.text.settings import ChoiceSetting, Setting
from bot.text.translator import N_
from rules.ronde import switches

EXCEPTIONAL = ChoiceSetting(
    switches.EXCEPTIONAL,
    N_("Ronde: damage of an exceptional success"),
    dict.fromkeys(switches.EXCEPTIONAL.values, N_("{value}% of the damage"))
    | {"100": N_("Normal damage, and the GM narrates the rest")},
    otherwise=N_("{value}% of the damage"),
    by_channel=False,
)
ARMOUR_WEAR = ChoiceSetting(
    switches.ARMOUR_WEAR,
    N_("Ronde: when armour wears"),
    {"blocked": N_("Only the hits that it stops wear it"), "always": N_("Every hit that it rolls against wears it")},
)
EXCEPTIONAL_WEAR = ChoiceSetting(
    switches.EXCEPTIONAL_WEAR,
    N_("Ronde: wear of exceptional armour"),
    dict.fromkeys(switches.EXCEPTIONAL_WEAR.values, N_("{value}% of the damage, as the book's table says"))
    | {"100": N_("All the damage, as the book's example says")},
    otherwise=N_("{value}% of the damage"),
    by_channel=False,
)
LIGHTER = ChoiceSetting(
    switches.LIGHTER,
    N_("Ronde: when two hit each other"),
    {
        "wins": N_("The heavier's attack is always cancelled"),
        "first": N_("The heavier's attack is cancelled only by a disarm or a knock-out"),
    },
)
SELF_HEAL = ChoiceSetting(
    switches.SELF_HEAL,
    N_("Ronde: healing of light wounds"),
    {"real-time": N_("They heal by themselves after the fight, in real time"), "gm": N_("They heal when a GM says so")},
    by_channel=False,
)
BOMBER_DAMAGE = ChoiceSetting(
    switches.BOMBER_DAMAGE,
    N_("Ronde: bombers' damage"),
    {"per-wing": N_("The whole wing deals the figure once"), "per-bomber": N_("Each bomber deals the figure")},
)

SETTINGS: tuple[Setting, ...] = (
    declared.SECRECY,
    declared.ENDING_ROUNDS,
    EXCEPTIONAL,
    ARMOUR_WEAR,
    EXCEPTIONAL_WEAR,
    LIGHTER,
    SELF_HEAL,
    BOMBER_DAMAGE,
)
