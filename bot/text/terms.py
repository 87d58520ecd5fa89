"""The vocabulary that all games share: how each of the rules' words is shown, and how people type it."""

import re
from collections.abc import Mapping
from functools import cache
from string import Formatter
from typing import Any

from bot.text.markup import bold, channel, code, escape
from bot.text.synonyms import SYNONYMS, first_synonym, setting_word
from bot.text.translator import N_, Translator
from bot.text.vocabulary import Terms, Vocabulary
from rules.names import fold

SIDES = {"party": N_("party"), "enemy": N_("enemy")}
STATUSES = {"disabled": N_("disabled"), "dying": N_("dying"), "dead": N_("dead"), "out": N_("out of the fight")}
TYPES = {"energy": N_("energy"), "ballistic": N_("ballistic"), "melee": N_("melee"), "explosive": N_("explosive")}
SHARED = Vocabulary(
    requests={
        "death": N_("fate"),
        "mishap": N_("mishap"),
        "damage": N_("damage"),
        "heal": N_("healing"),
        "repair": N_("repair"),
        "edit": N_("sheet change"),
        "revise": N_("sheet changes"),
        "vouch": N_("new sheet"),
        "join": N_("joining"),
        "treat": N_("first aid"),
        "counter": N_("counter"),
        "gift": N_("gift"),
        "loot": N_("loot"),
        "ruling": N_("attack to rule on"),
        "formula": N_("formula to mend"),
    },
    kinds={
        "weapon": N_("weapon"),
        "item": N_("item"),
        "mod": N_("modification"),
        "lasting_condition": N_("lasting condition"),
    },
    conditions={
        "prone": N_("prone"),
        "stunned": N_("stunned"),
        "immobilised": N_("immobilised"),
        "jammed": N_("jammed"),
        "surprised": N_("surprised"),
    },
    choices={
        "standard": N_("standard action"),
        "move": N_("move"),
        "free": N_("free"),
        "attack": N_("attack"),
        "all": N_("everything"),
        "start": N_("the fight begins"),
        "attacked": N_("it is attacked"),
        "hit": N_("it is hit"),
        "kill": N_("it brings an enemy down"),
        "half": N_("it falls to half its HP"),
    },
    fields={
        "name": N_("Name"),
        "owner": N_("Owner"),
        "portrait": N_("Portrait"),
        "unique": N_("Unique"),
        "hp": N_("HP"),
        "hp_lost": N_("HP lost"),
        "temp_hp": N_("Temporary HP"),
        "hp_change": N_("Permanent HP change"),
        "damage": N_("Damage"),
        "type": N_("Type"),
        "ammo": N_("Ammunition"),
        "used": N_("Used"),
        "broken": N_("Broken"),
        "thrown": N_("Thrown"),
        "heal": N_("Heals"),
        "temporary": N_("Temporary"),
        "moves": N_("Moves"),
        "uses": N_("Uses"),
        "attack": N_("Attack bonus"),
        "ac": N_("AC"),
        "critical": N_("Critical from"),
        "actions": N_("More actions"),
        "only": N_("Only with"),
        "resist": N_("Resists"),
        "weak": N_("Weak to"),
        "immune": N_("Immune to"),
        "stops": N_("Stops"),
        "hurts": N_("Hurts each turn"),
        "heals": N_("Heals each turn"),
        "cost": N_("Cost"),
        "spends": N_("Spends"),
        "roll": N_("Attack roll"),
        "dodge": N_("Dodge"),
        "extra": N_("Extra action"),
        "condition": N_("Condition given"),
        "rounds": N_("Rounds"),
        "targets": N_("Targets"),
        "per-fight": N_("Per fight"),
        "cooldown": N_("Cooldown"),
        "when": N_("When"),
        "auto": N_("Automatic"),
        "range": N_("Range in zones"),
        "area": N_("Area"),
    },
)
_TYPE_OF = {spelt.removesuffix("s"): word for spelt, word in SYNONYMS.meanings("damage.types").items()}
# As in `les dégâts d'énergie`, `dano balístico` or `melee weapons`.
_AROUND_A_TYPE = re.compile(
    rf"^(?:{SYNONYMS.pattern('damage.before_type')} |[ld]')+| {SYNONYMS.pattern('damage.after_type')}$"
)
_CONJUNCTION = SYNONYMS.pattern("conjunctions.and", "conjunctions.or")
_BETWEEN_TYPES = re.compile(rf"[,;/|+&\n]|\s{_CONJUNCTION}(?=\s)", re.IGNORECASE)
_CONDITION_OF = SYNONYMS.meanings("conditions")
_SIDE_OF = SYNONYMS.meanings("sides")
_EVERYONE = SYNONYMS.words("answers.everyone")
_NAMES = ("unit", "target", "name", "names", "zone")
_SHOWN_AT_MOST = 10


def plain(t: Translator, terms: Terms, word: str) -> str:
    """Return a word's translation unescaped, for places with no Markdown: menus, labels and files."""
    return t(terms[word]) if word in terms else word


def term(t: Translator, terms: Terms, word: str) -> str:
    return t(terms[word]) if word in terms else escape(word)


def spellings(t: Translator, word: str, message: str) -> set[str]:
    """Return the word and its message in every language, folded."""
    return {fold(word), *(fold(each(message)) for each in t.languages)}


def recognise(t: Translator, terms: Terms, typed: str) -> str:
    """Return the rules' own word for one typed in any of the languages. Anything else stays as typed."""
    return next((word for word, message in terms.items() if fold(typed) in spellings(t, word, message)), typed.strip())


def condition(t: Translator, typed: str) -> str:
    """Return the rules' own word for a typed condition, or else what was typed."""
    return _CONDITION_OF.get(fold(typed)) or recognise(t, t.words.conditions, typed)


def status(t: Translator, kind: str, word: str) -> str:
    """Return the status of a sheet of that kind, or nothing if it is active. A machine does not die."""
    if kind in t.words.machines and word in ("dying", "dead"):
        return t(t.words.machines[kind]) if word == "dead" else t("breaking up")
    return t(STATUSES[word]) if word in STATUSES else ""


def rule_key(t: Translator, key: str) -> str:
    """Return a dotted key of a game's file as it can be typed in the reader's language."""
    heading, *rest = key.split(".")
    authored = heading in ("stats", "counters", "results", "weapon", "ability", "condition", "attacks")  # names

    def word(part: str) -> str:
        return first_synonym(t, "game_files", part) or plain(t, t.words.choices, part).replace(" ", "_")

    return key if t.language == "en" else ".".join((word(heading), *rest[:authored], *map(word, rest[authored:])))


def means_everyone(typed: str) -> bool:
    return fold(typed) in _EVERYONE


def side(t: Translator, typed: str) -> str:
    """Return the side that a word names where units are asked for, or else the word."""
    return _SIDE_OF.get(fold(typed)) or recognise(t, SIDES, typed)


def fields_of(t: Translator, kind: str) -> Terms:
    """Return the labels of one kind's fields. A label under `kind.field` replaces the shared one."""
    own = {name.partition(".")[2]: label for name, label in t.words.fields.items() if name.startswith(f"{kind}.")}
    return {**t.words.fields, **own} if own else t.words.fields


def damage_type(t: Translator, typed: str) -> str:
    """Return the common type of damage that the words name, or else the words."""
    bare = _AROUND_A_TYPE.sub("", fold(typed)).removesuffix("s")
    return _TYPE_OF.get(bare) or recognise(t, TYPES, typed)


def damage_types(t: Translator, typed: str) -> list[str]:
    """Return the types of damage in a list, which people seldom write with commas alone."""
    return list(dict.fromkeys(damage_type(t, word) for word in _BETWEEN_TYPES.split(typed) if word.strip()))


def short_list(t: Translator, words: list[str]) -> str:
    """Return the words as a list in prose, cut short with “and 3 others”."""
    if len(words) <= _SHOWN_AT_MOST:
        return t.listed(words)
    rest = len(words) - _SHOWN_AT_MOST
    return t.listed([*words[:_SHOWN_AT_MOST], t.n("{n} other", "{n} others", rest)])


def _terms_for(words: Vocabulary, fact: str) -> Terms:
    """Return the words that translate the values of the fact of that name."""
    shared = {"side": SIDES, "type": TYPES, "request": words.requests, "post": words.parts}
    of_sheets = {"label": words.fields, "system": words.games, "kind": words.kinds}
    health = {"condition": words.conditions, "wound": words.wounds, "care": words.care}
    gear = {"weapon": words.gear, "item": words.gear, "gear": words.kinds}
    return words.facts.get(fact) or {**shared, **of_sheets, **health, **gear}.get(fact, {})


def show(t: Translator, fact: str, value: Any) -> str:
    """Return a value as a message shows it. The name of its `fact` decides the formatting and translation."""
    if fact == "keys":  # all of them, since the one that is wanted may come last
        return t.listed(code(rule_key(t, each)) for each in value)
    if isinstance(value, list):
        return short_list(t, [show(t, fact, each) for each in value])
    if fact == "channel":
        return channel(value)
    if isinstance(value, int | float):
        return t.number(value)
    if fact == "invite":  # an address of the bot's own making, which an escape would break
        return str(value)
    if fact == "rule":
        return code(rule_key(t, str(value))[:100])
    if fact == "setting":
        return code(setting_word(t, value))
    if fact in ("field", "choices") and t.language != "en":  # English has the words that its options take
        words = (
            t.words.fields
            if fact == "field"
            else {**t.words.fields, **t.words.parts, **t.words.kinds, **t.words.choices}
        )
        return code(plain(t, words, str(value))[:50])
    if fact in ("field", "option", "first", "second", "choices", "example"):
        return code(str(value)[: 100 if fact == "example" else 50])
    return bold(value) if fact in _NAMES else term(t, _terms_for(t.words, fact), str(value))


@cache
def placeholders(message: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(message) if name)


def fill(t: Translator, message: str, facts: Mapping[str, Any], **ready: str) -> str:
    """Return a message with its placeholders filled from facts, each escaped or translated as its name requires."""
    return t(message, **{name: show(t, name, facts[name]) for name in placeholders(message) - ready.keys()}, **ready)
