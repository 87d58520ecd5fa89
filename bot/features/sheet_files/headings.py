"""The headings that people write, in the three languages and in the rulebooks' abbreviations."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from bot.games.registry import SHEETS
from bot.text import terms
from rules.forms import Blank, Form
from rules.names import fold

GEAR: dict[str, type[Form]] = {form.KIND: form for sheet in SHEETS.values() for form in sheet.RACKS}
KIND, OWNER, NPC, STANDARD = "kind", "owner", "npc", "standard_gear"
DEATH = ("dead", "died_at", "struck_by", "approved_by", "survivor")
HISTORY = ("fought", "last_weapon", "wounded_at", "resting_since")
# Figures that a spreadsheet often shows beside the attributes that they follow from, and the sheet's name for each.
DERIVED = {"hp": "max_hp", "ac": "ac", "attack": "attack_bonus"}
BOOKKEEPING = (KIND, OWNER, NPC, STANDARD, *DEATH, *HISTORY)

_FILLERS = {"de", "du", "des", "d", "l", "la", "le", "en", "do", "da", "dos", "das", "of", "the", "kg", "nb", "n", "no"}
_FIELDS = {
    "name": "nom, nome, character, personnage, personagem, character name, nom personnage, nome personagem, unit, "
    "unité, unidade, ship name, nom vaisseau, nome nave, suit name, nome cybersuit, npc name, nom pnj, nome npc",
    KIND: "sheet type, type fiche, tipo ficha, genre, sorte, catégorie, categoria, category",
    OWNER: "propriétaire, dono, proprietário",
    NPC: "pnj, pdm, pnjs, npcs",
    "dead": "mort, morte, morto, morta, death, décédé",
    "portrait": "image, picture, imagem, retrato, avatar",
    "unique": "único, única",
    "hp": "pv, pdv, pvs, hit points, health, life, vie, vida, points de vie, point de vie, pontos de vida, max hp, "
    "hp max, pv max, pv máximo, pv maximum, pts de vie",
    "hp_lost": "pv perdus, pv perdidos, lost hp",
    "temp_hp": "pv temporaires, pv temporários, pv temp",
    "level": "lvl, lv, niveau, niv, nível, nv, nvl",
    "power": "pow, pwr, puissance, pui, poder, pod, potência",
    "mobility": "mob, mobilité, mobilidade",
    "defense": "def, defence, défense, defesa",
    "scanner": "scan, scn, escâner, scanneur",
    "dexterity": "dex, dextérité, destreza, des",
    "shield": "bouclier, boucliers, escudo, energy shield, bouclier d'énergie, escudo de energia, shield charges, "
    "cargas de escudo, charges de bouclier, cargas, shields",
    "weight": "poids, peso, masse, massa, mass, kg",
    "hull": "coque, casco",
    "station": "station spatiale, estação, estação espacial, space station",
    "cannons": "canons, canon, canhões, cannon, guns",
    "fighters": "chasseurs, chasseur, caças, fighter",
    "bombers": "bombardiers, bombardier, bombardeiros, bomber",
    "damage": "dmg, dégâts, dégât, dég, dommages, dano, danos",
    "type": "tipo, damage type, type de dégâts, type de dégât, tipo de dano",
    "mba": "multiplier, multiplicateur, multiplicador, multiplicador base de ataque",
    "ammo": "munitions, munition, munição, munições, shots",
    "used": "utilisé, utilisés, usado, usados",
    "broken": "cassé, cassée, quebrado, quebrada",
    "quality": "qualité, qualidade",
    "covers": "couvre, protège contre, contre, cobre, protege contra, contra, against, protects against",
    "maker": "fabricant, fabricante, manufacturer, origine",
    "condition": "état, estado, condição",
    "attack": "attaque, ataque, bonus d'attaque, bônus de ataque",
    "ac": "ca, armour class, armor class, classe d'armure, classe de armadura",
    "heal": "soin, soins, soigne, cura, healing",
    "temporary": "temporaire, temporário",
    "moves": "déplace, move",
    "uses": "utilisations, usages, usos",
}
_KINDS = {
    "suit": "suits, cybersuit, cybersuits, cyber suit, mecha, traje",
    "person": "people, persons, character, characters, personnage, personnages, personne, perso, personagem, "
    "personagens, pessoa",
    "ship": "ships, cruiser, vaisseau, vaisseaux, croiseur, croiseurs, nave, naves, cruzador",
    "weapon": "weapons, arme, armes, arma, armas",
    "armour": "armor, armours, armors, armure, armures, protection, protections, armadura, armaduras, proteção",
    "mod": "mods, modification, modifications, modificação, modificações",
    "item": "items, objet, objets, itens, objeto",
}
_CHOICES = {
    "poor": "bad, mauvais, mauvaise, ruim, má, mau, baixa",
    "average": "medium, moyen, moyenne, média, médio",
    "good": "bon, bonne, boa, bom",
    "exceptional": "exceptionnel, exceptionnelle, excepcional",
}
_ROLES = {
    "npc": "pnj, pdm, gm, mj, mestre",
    "pc": "pj, player, joueur, jogador",
}


def key(text: str) -> str:
    """`Dégâts de l'arme (d6)` and `degats_arme` are one heading."""
    plain = fold(text[:80])
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"\((?!\d\))[^)]*\)", " ", plain)) or re.findall(r"\w+", plain)
    return " ".join([word for word in words if word not in _FILLERS] or words)


def _index(words: Iterable[str], shown: terms.Terms, others: Mapping[str, str]) -> dict[str, str]:
    words = list(words)
    index = {key(other): word for word in words for other in others.get(word, "").split(",") if other}
    index |= {key(spelt): word for word in words if word in shown for spelt in terms.spellings(word, shown[word])}
    return index | {key(word): word for word in words}


def names(form: type[Form]) -> list[str]:
    return [blank.name for blank in form.BLANKS]


@cache
def sheet_fields() -> dict[str, str]:
    return _index([*(name for sheet in SHEETS.values() for name in names(sheet)), *BOOKKEEPING], terms.FIELDS, _FIELDS)


@cache
def derived_fields() -> dict[str, str]:
    return _index(DERIVED, terms.FIELDS, _FIELDS)


@cache
def gear_fields(kind: str) -> dict[str, str]:
    return _index(names(GEAR[kind]), terms.FIELDS, _FIELDS | {"name": "nom, nome"})


@cache
def sheet_kinds() -> dict[str, str]:
    return _index(SHEETS, terms.KINDS, _KINDS)


@cache
def gear_kinds() -> dict[str, str]:
    return _index(GEAR, terms.KINDS, _KINDS)


@cache
def roles() -> dict[str, str]:
    return _index(_ROLES, {}, _ROLES)


@cache
def choices(blank: Blank) -> dict[str, str]:
    return _index(blank.choices, terms.QUALITIES, _CHOICES)


@cache
def gear_headings() -> dict[str, tuple[str, str]]:
    """Those that name their gear, as (kind, field): `weapon`, `weapon damage`, `dano da arma`."""
    index = {}
    for word, kind in gear_kinds().items():
        for spelt, name in gear_fields(kind).items():
            index[f"{word} {spelt}"] = index[f"{spelt} {word}"] = kind, name
    return index | {word: (kind, "name") for word, kind in gear_kinds().items()}


@cache
def every_heading() -> frozenset[str]:
    bare = (spelt for kind in GEAR for spelt in gear_fields(kind))
    return frozenset({*sheet_fields(), *gear_headings(), *bare})
