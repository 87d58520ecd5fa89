"""Each campaign setting and each of its values, in a line."""

from collections.abc import Mapping

from bot.text.markup import small
from bot.text.post import lines
from bot.text.translator import N_, Translator

OFF = "off"
DURATIONS = ("remind-after", "deadline")
TITLES = {
    "language": N_("Language of public messages"),
    "remind-after": N_("Time before a reminder"),
    "deadline": N_("Time allowed for a move"),
    "on-deadline": N_("What happens at the deadline"),
    "npc-deaths": N_("Approval of NPCs' deaths"),
    "enemy-stats": N_("Numbers of the other side"),
    "turns": N_("Cybersuit: order of turns"),
    "cybersuit-rounds": N_("Cybersuit: start of a new round"),
    "ac-tie": N_("Cybersuit: an attack total equal to AC"),
    "critical": N_("Cybersuit: damage on a natural 20"),
    "declarations": N_("Ronde: who sees declarations"),
    "ronde-rounds": N_("Ronde: who ends the round"),
    "exceptional": N_("Ronde: damage of an exceptional success"),
    "armour-wear": N_("Ronde: when armour wears"),
    "exceptional-wear": N_("Ronde: wear of exceptional armour"),
    "lighter": N_("Ronde: when two hit each other"),
    "self-heal": N_("Ronde: healing of light wounds"),
    "bomber-damage": N_("Ronde: bombers' damage"),
}
MEANINGS = {
    "language": {"en": "English", "fr": "Français", "pt-BR": "Português do Brasil"},
    "on-deadline": {
        "orders": N_("Standing orders apply; with none, a character passes and an NPC attacks"),
        "pass": N_("The unit passes"),
        "ask-gm": N_("The GM is pinged, and decides"),
    },
    "npc-deaths": {"approve": N_("A GM approves each NPC's death"), "auto": N_("NPCs die with no approval")},
    "enemy-stats": {
        "hidden": N_("Players see only a health band for other sides"),
        "shown": N_("Players see every visible unit's numbers"),
    },
    "turns": {
        "strict": N_("One unit at a time, by initiative"),
        "block": N_("Consecutive units of one side act in any order"),
    },
    "cybersuit-rounds": {
        "auto": N_("A new round starts after the last turn"),
        "gm": N_("A new round waits for the GM"),
    },
    "ac-tie": {"hit": N_("A total equal to AC hits"), "miss": N_("A total equal to AC misses")},
    "critical": {
        "dice": N_("Roll the damage dice twice, and add Power once"),
        "total": N_("Double the final damage"),
        "none": N_("It hits, for normal damage"),
    },
    "declarations": {
        "open": N_("Everyone sees what was declared"),
        "sealed": N_("Others see only that a declaration was made"),
    },
    "ronde-rounds": {
        "gm": N_("A GM resolves the round"),
        "auto": N_("The round resolves once everyone has declared"),
    },
    "exceptional": {
        "150": N_("One and a half times the damage"),
        "200": N_("Twice the damage"),
        "100": N_("Normal damage, and the GM narrates the rest"),
    },
    "armour-wear": {
        "blocked": N_("Only the hits that it stops wear it"),
        "always": N_("Every hit that it rolls against wears it"),
    },
    "exceptional-wear": {
        "50": N_("Half the damage, as the book's table says"),
        "100": N_("All the damage, as the book's example says"),
    },
    "lighter": {
        "wins": N_("The heavier's attack is always cancelled"),
        "first": N_("The heavier's attack is cancelled only by a disarm or a knock-out"),
    },
    "self-heal": {
        "real-time": N_("They heal 24 real hours after the fight"),
        "gm": N_("They heal when a GM says so"),
    },
    "bomber-damage": {
        "per-wing": N_("The whole wing deals the figure once"),
        "per-bomber": N_("Each bomber deals the figure"),
    },
}


def value_text(t: Translator, setting: str, value: str) -> str:
    return t.duration(int(value)) if setting in DURATIONS and value != OFF else value


def meaning(t: Translator, setting: str, value: str) -> str:
    if setting not in DURATIONS:
        return t(MEANINGS[setting][value])
    if value == OFF:
        return t("No reminders") if setting == "remind-after" else t("No deadline")
    return t.pair(t(TITLES[setting]), value_text(t, setting, value))


def listing(t: Translator, settings: Mapping[str, str]) -> list[str]:
    return [
        lines(f"`{name}` **{value_text(t, name, settings[name])}**", small(meaning(t, name, settings[name])))
        for name in TITLES
    ]
