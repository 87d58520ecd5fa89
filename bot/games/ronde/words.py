"""Ronde's vocabulary."""

from bot.text.translator import N_
from bot.text.vocabulary import Vocabulary

WORDS = Vocabulary(
    kinds={
        "person": N_("character"),
        "ship": N_("ship"),
        "armour": N_("armour"),
    },
    machines={"ship": N_("wreck")},
    fields={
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
        "condition": N_("Wear state"),
    },
    choices={
        "poor": N_("poor"),
        "average": N_("average"),
        "good": N_("good"),
        "exceptional": N_("exceptional"),
    },
    gear={"Bare hands": N_("Bare hands")},
    parts={
        "hull": N_("hull"),
        "cannons": N_("cannons"),
        "fighters": N_("fighters"),
        "bombers": N_("bombers"),
        "shield": N_("shield"),
    },
    wounds={
        "light": N_("light wound"),
        "serious": N_("serious wound"),
        "grave": N_("grave wound"),
    },
    care={
        "rest": N_("rest"),
        "clinic": N_("medical centre"),
        "advanced": N_("well-equipped medical centre"),
    },
    spellings={
        "person": "people, persons, character, characters, personnage, personnages, personne, perso, personagem, "
        "personagens, pessoa",
        "ship": "ships, cruiser, vaisseau, vaisseaux, croiseur, croiseurs, nave, naves, cruzador",
        "armour": "armor, armours, armors, armure, armures, protection, protections, armadura, armaduras, proteção",
        "weight": "poids, peso, masse, massa, mass, kg",
        "hull": "coque, casco",
        "station": "station spatiale, estação, estação espacial, space station",
        "cannons": "canons, canon, canhões, cannon, guns",
        "fighters": "chasseurs, chasseur, caças, fighter",
        "bombers": "bombardiers, bombardier, bombardeiros, bomber",
        "quality": "qualité, qualidade",
        "covers": "couvre, protège contre, contre, cobre, protege contra, contra, against, protects against",
        "maker": "fabricant, fabricante, manufacturer, origine",
        "condition": "état, estado, condição",
        "poor": "bad, mauvais, mauvaise, ruim, má, mau, baixa",
        "average": "medium, moyen, moyenne, média, médio",
        "good": "bon, bonne, boa, bom",
        "exceptional": "exceptionnel, exceptionnelle, excepcional",
    },
)
