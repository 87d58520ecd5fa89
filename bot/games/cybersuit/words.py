"""Cybersuit's vocabulary."""

from bot.games import shields
from bot.text.translator import N_
from bot.text.vocabulary import Vocabulary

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
