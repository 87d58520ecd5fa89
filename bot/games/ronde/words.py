"""Ronde's vocabulary."""

from bot.games import shields
from bot.text.translator import N_
from bot.text.vocabulary import Vocabulary

_PARTS = {
    "hull": N_("hull"),
    "cannons": N_("cannons"),
    "fighters": N_("fighters"),
    "bombers": N_("bombers"),
    "shield": N_("shield"),
}
WORDS = shields.WORDS | Vocabulary(
    kinds={"person": N_("character"), "ship": N_("ship"), "armour": N_("armour")},
    machines={"ship": N_("wreck")},
    fields={
        "mba": N_("MBA"),
        "shield_lost": N_("Shield lost"),
        "weight": N_("Weight"),
        "hull": N_("Hull"),
        "station": N_("Station"),
        "cannons": N_("Cannons"),
        "fighters": N_("Fighters"),
        "bombers": N_("Bombers"),
        "cannon_damage": N_("Damage per cannon"),
        "strafing_damage": N_("Damage per fighter"),
        "bomber_damage": N_("Bomber damage"),
        "cannon_hp": N_("HP per cannon"),
        "craft_hp": N_("HP per craft"),
        "cannon_hp_lost": N_("Cannon HP lost"),
        "fighters_lost": N_("Fighters lost"),
        "bombers_lost": N_("Bombers lost"),
        "quality": N_("Quality"),
        "covers": N_("Covers"),
        "maker": N_("Maker"),
        "armour.condition": N_("Wear state"),
    },
    choices={"poor": N_("poor"), "average": N_("average"), "good": N_("good"), "exceptional": N_("exceptional")},
    gear={"Bare hands": N_("Bare hands")},
    parts=_PARTS,
    facts=dict.fromkeys(("wing", "part", "using"), _PARTS),
    requests={"feat": N_("feat")},
    wounds={"light": N_("light wound"), "serious": N_("serious wound"), "grave": N_("grave wound")},
    care={"rest": N_("rest"), "clinic": N_("medical centre"), "advanced": N_("well-equipped medical centre")},
)
