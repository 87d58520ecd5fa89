"""The games' vocabulary: how each of the rules' words is shown, and how people type it."""

from collections.abc import Mapping
from functools import cache
from string import Formatter
from typing import Any

from bot.text.markup import bold, escape
from bot.text.translator import LANGUAGES, N_, Translator, translator
from rules.names import fold

Terms = Mapping[str, str]

SYSTEMS = {"cybersuit": "Cybersuit", "ronde": "Ronde"}
SIDES = {"party": N_("party"), "enemy": N_("enemy")}
CONDITIONS = {"prone": N_("prone"), "grappled": N_("grappled")}
STATUSES = {"disabled": N_("disabled"), "dying": N_("dying"), "dead": N_("dead"), "out": N_("out of the fight")}
WOUNDS = {"light": N_("light wound"), "serious": N_("serious wound"), "grave": N_("grave wound")}
CARE = {"rest": N_("rest"), "clinic": N_("medical centre"), "advanced": N_("well-equipped medical centre")}
QUALITIES = {"poor": N_("poor"), "average": N_("average"), "good": N_("good"), "exceptional": N_("exceptional")}
TYPES = {"energy": N_("energy"), "ballistic": N_("ballistic"), "melee": N_("melee"), "explosive": N_("explosive")}
PARTS = {
    "hull": N_("hull"),
    "cannons": N_("cannons"),
    "fighters": N_("fighters"),
    "bombers": N_("bombers"),
    "shield": N_("shield"),
}
GEAR = {"Energy rifle": N_("Energy rifle"), "Bare hands": N_("Bare hands"), "Scenery": N_("Scenery"), **PARTS}
KINDS = {
    "suit": N_("Cybersuit"),
    "person": N_("character"),
    "ship": N_("ship"),
    "weapon": N_("weapon"),
    "armour": N_("armour"),
    "mod": N_("modification"),
    "item": N_("item"),
}
REQUESTS = {
    "death": N_("fate"),
    "mishap": N_("mishap"),
    "damage": N_("damage"),
    "heal": N_("healing"),
    "repair": N_("repair"),
    "shield": N_("shield"),
    "edit": N_("sheet change"),
    "join": N_("joining"),
}
FIELDS = {
    "name": N_("Name"),
    "owner": N_("Owner"),
    "portrait": N_("Portrait"),
    "unique": N_("Unique"),
    "hp": N_("HP"),
    "hp_lost": N_("HP lost"),
    "temp_hp": N_("Temporary HP"),
    "hp_change": N_("Permanent HP change"),
    "level": N_("Level"),
    "power": N_("Power"),
    "mobility": N_("Mobility"),
    "defense": N_("Defense"),
    "scanner": N_("Scanner"),
    "dexterity": N_("Dexterity"),
    "shield": N_("Shield"),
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
    "damage": N_("Damage"),
    "type": N_("Type"),
    "mba": N_("MBA"),
    "ammo": N_("Ammunition"),
    "used": N_("Used"),
    "broken": N_("Broken"),
    "quality": N_("Quality"),
    "covers": N_("Covers"),
    "maker": N_("Maker"),
    "condition": N_("Wear state"),
    "attack": N_("Attack bonus"),
    "ac": N_("AC"),
    "heal": N_("Heals"),
    "temporary": N_("Temporary"),
    "moves": N_("Moves"),
    "uses": N_("Uses"),
}
# Other ways people write the common types.
_TYPE_SPELLINGS = {
    "energy": ("énergétique", "energético", "energética"),
    "ballistic": ("balistique", "balístico", "balística"),
    "melee": ("mêlée", "corps à corps", "corps-à-corps", "corpo a corpo", "corpo-a-corpo"),
    "explosive": ("explosif", "explosifs", "explosivo", "explosiva", "explosivos", "explosives"),
}
_BY_FACT: dict[str, Terms] = {
    "system": SYSTEMS,
    "side": SIDES,
    "condition": CONDITIONS,
    "wound": WOUNDS,
    "care": CARE,
    "type": TYPES,
    "request": REQUESTS,
    "weapon": GEAR,
    "item": GEAR,
    "kind": KINDS,
    "gear": KINDS,
    **dict.fromkeys(("wing", "part", "using", "post"), PARTS),
}
_NAMES = ("unit", "target", "name", "names")
_SHOWN_AT_MOST = 10


def plain(t: Translator, terms: Terms, word: str) -> str:
    """For places with no Markdown: menus, labels and files."""
    return t(terms[word]) if word in terms else word


def term(t: Translator, terms: Terms, word: str) -> str:
    return t(terms[word]) if word in terms else escape(word)


@cache
def spellings(word: str, message: str) -> frozenset[str]:
    return frozenset({fold(word), *(fold(translator(language)(message)) for language in LANGUAGES)})


def recognise(terms: Terms, typed: str) -> str:
    """The rules' own word for one typed in any of the languages; anything else stays as typed."""
    return next((word for word, message in terms.items() if fold(typed) in spellings(word, message)), typed.strip())


def damage_type(typed: str) -> str:
    known = (word for word, others in _TYPE_SPELLINGS.items() if fold(typed) in map(fold, others))
    return next(known, None) or recognise(TYPES, typed)


def some(t: Translator, words: list[str]) -> str:
    """A list that stays short, however many there are."""
    if len(words) <= _SHOWN_AT_MOST:
        return t.listed(words)
    rest = len(words) - _SHOWN_AT_MOST
    return t.listed([*words[:_SHOWN_AT_MOST], t.n("{n} other", "{n} others", rest)])


def show(t: Translator, fact: str, value: Any) -> str:
    if isinstance(value, list):
        return some(t, [show(t, fact, each) for each in value])
    if isinstance(value, int | float):
        return t.number(value)
    if fact in ("field", "option", "first", "second", "choices", "setting"):
        return "`" + str(value).replace("`", "'")[:50] + "`"
    return bold(value) if fact in _NAMES else term(t, _BY_FACT.get(fact, {}), str(value))


def fill(t: Translator, message: str, facts: Mapping[str, Any], **ready: str) -> str:
    """A message with its blanks filled from facts, each escaped or translated as its name requires."""
    blanks = {name for _, name, _, _ in Formatter().parse(message) if name and name not in ready}
    return t(message, **{name: show(t, name, facts[name]) for name in blanks}, **ready)
