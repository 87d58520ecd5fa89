"""Cybersuit's vocabulary."""

from bot.games import shields
from bot.text.translator import N_
from bot.text.vocabulary import Vocabulary
from rules.cybersuit.book import SCHEMA

WORDS = shields.WORDS | Vocabulary(
    kinds={"suit": N_("Cybersuit")},
    machines={"suit": N_("wreck")},
    survivors={"suit": N_("the pilot got out alive")},
    fields={
        "mba": N_("MBA"),
        "level": N_("Level"),
        "power": N_("Power"),
        "mobility": N_("Mobility"),
        "defense": N_("Defense"),
        "scanner": N_("Scanner"),
        "dexterity": N_("Dexterity"),
    },
    gear={"Energy rifle": N_("Energy rifle"), "Scenery": N_("Scenery")},
    parts={"hull": N_("hull")},
    conditions={"grappled": N_("grappled")},
    requests={"hack": N_("hack"), "task": N_("task")},
    multipliers={"mba": "×"},
)
FILE_NAMES = {
    **{name: WORDS.fields[name] for name in (*SCHEMA.keys.stats, "mba")},
    "attack_bonus": N_("attack bonus"),
    "results.natural_1": N_("Natural 1"),
    "results.critical": N_("Critical hit"),
    "results.hit": N_("Hit"),
}
KEY_NOTES = {
    "results": N_(
        "The first that holds applies. Formulas can use weapon, mba, natural, attack, and target.ac or any stat."
    ),
    "critical": N_("What multiplies the damage of a result with critical = true, when the setting critical is total."),
    "charges": N_(
        "The percentage of an energy hit that a charge stops, and the charges regained after a round unhurt."
    ),
    "dodge": N_("The roll against a blast, and the percentage of its damage that a success stops."),
    "manoeuvre": N_("What both suits roll. attack_bonus is all that the attack roll adds to its dice."),
    "hack": N_("What both suits roll, and what a charged shield adds against a remote hack."),
    "rifle": N_("The weapon that each new suit gets."),
    "scenery": N_("A piece of the scenery, thrown as a weapon."),
    "round": N_("How long a round lasts in the story."),
}
