"""Cybersuit's vocabulary."""

from bot.text.translator import N_
from bot.text.vocabulary import Vocabulary

WORDS = Vocabulary(
    kinds={"suit": N_("Cybersuit")},
    machines={"suit": N_("wreck")},
    fields={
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
    spellings={
        "name": "suit name, nome cybersuit",
        "suit": "suits, cybersuit, cybersuits, cyber suit, mecha, traje",
        "level": "lvl, lv, niveau, niv, nível, nv, nvl",
        "power": "pow, pwr, puissance, pui, poder, pod, potência",
        "mobility": "mob, mobilité, mobilidade",
        "defense": "def, defence, défense, defesa",
        "scanner": "scan, scn, escâner, scanneur",
        "dexterity": "dex, dextérité, destreza, des",
        "attack": "attaque, ataque, bonus d'attaque, bônus de ataque",
        "ac": "ca, armour class, armor class, classe d'armure, classe de armadura",
    },
)
