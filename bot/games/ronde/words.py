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
FILE_NAMES = {
    "weight": N_("Weight"),
    "shield": N_("Shield"),
    "exceptional": N_("exceptional"),
    "craft": N_("number of craft"),
    "results.critical_failure": N_("Critical failure"),
    "results.miss": N_("Miss"),
    "results.graze": N_("Graze"),
    "results.hit": N_("Hit"),
    "results.exceptional_success": N_("Exceptional success"),
}
KEY_NOTES = {
    "figures": N_("Worked out with no dice. Formulas can use weight, shield and any stat that you add."),
    "results": N_(
        "The first that holds applies. Formulas can use weapon, exceptional and weight. Fighters take away a graze."
    ),
    "exceptional": N_("What the name exceptional is worth in the results. The setting exceptional is the same number."),
    "mishap": N_(
        "The die of a mishap. Up to drops the weapon falls, up to falls its bearer does, and above the GM decides."
    ),
    "unarmed": N_("The damage of bare hands."),
    "armour": N_(
        "For each quality, in percent: the hits that it stops, and its wear for the damage. You can add a quality."
    ),
    "wounds": N_("In percent of HP: light is the most lost, grave the most left. A light wound mends in these hours."),
    "ship": N_("A new ship's hull and cannons, the damage of a cannon, a fighter and bombers, and what destroys one."),
    "dogfight": N_("What both wings roll. craft is the number of their craft."),
    "superiority": N_("The grazes that a ship loses to more enemy fighters, and to ratio times as many."),
}
