"""The words that go with an amount: its type of damage, or the kind of healing."""

import re
from collections.abc import Container

from bot.text import terms
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.synonyms import SYNONYMS
from bot.text.translator import N_, Translator
from rules import limits
from rules.dice import parse
from rules.dice.amounts import parse_written
from rules.dice.game_notation import with_names
from rules.names import fold

_FAMILIAR = re.compile(f"{SYNONYMS.pattern('damage.familiar')}s?")
_FILLER = re.compile(rf"\b{SYNONYMS.pattern('damage.fillers')}\b|\bd['’]|[().]", re.IGNORECASE)
_HP = SYNONYMS.pattern("healing.hp")
_TEMPORARY = re.compile(
    rf"(?<![a-z])\[?\(?(?:{_HP} )?{SYNONYMS.pattern('healing.temporary')}\b\.?(?: {_HP})?\)?\]?", re.IGNORECASE
)
_FULL = re.compile(
    f"(?:{SYNONYMS.pattern('healing.before_full', 'healing.hp')} )?(?:{SYNONYMS.pattern('healing.full')}|100 ?%)"
    f"(?: {SYNONYMS.pattern('healing.after_full', 'healing.hp')})?"
)


class MixedTypes(Refused):
    WORDS = N_(
        "“{text}” names several types of damage, and one blow has one. Give the `type` for all of it, or split it."
    )
    text: str


def _phrases(t: Translator, dice: str) -> list[str]:
    """Return a formula's labels and reason, without such words as `damage`."""
    formula = parse(dice)
    written = (*(leaf.label for leaf in formula.leaves()), formula.reason)
    bare = (" ".join(_FILLER.sub(" ", words).split()) for words in written if words)
    return list(dict.fromkeys(kind for words in bare for kind in terms.damage_types(t, words)))


def known_type(t: Translator, dice: str, others: Container[str] = ()) -> str:
    """Return the type in `10 fire` or `10 [energy]`, or "" if the words are a reason. `others` are folded."""
    found: dict[str, str] = {}
    for phrase in _phrases(t, dice):
        for kind in (phrase, terms.damage_type(t, phrase.split()[0])):
            if kind in terms.TYPES or fold(kind) in others or _FAMILIAR.fullmatch(fold(kind)):
                found.setdefault(fold(kind), kind)
                break
    if len(found) > 1:
        raise MixedTypes(text=clip(dice, 50))
    return next(iter(found.values()), "")


def gear_type(t: Translator, dice: str) -> str:
    """Return the type that gear's dice name. Gear has no reason, so any lone word is a type."""
    if with_names(dice):  # its words are its bearer's names
        return ""
    parse_written(dice)
    phrases = _phrases(t, dice)
    lone = len(phrases) == 1 and phrases[0].isalpha() and len(phrases[0]) <= limits.NAME
    return known_type(t, dice) or (phrases[0] if lone else "")


def only_names(t: Translator, dice: str, kind: str) -> bool:
    """Return whether the formula's words say nothing but that type."""
    return _phrases(t, dice) == [kind]


def temporary(typed: str) -> tuple[str, bool]:
    """Return the amount without `temp` or `thp`, and whether it had such a word."""
    dice, mark, note = typed.partition("#")
    rest, found = _TEMPORARY.subn("", dice)
    return (rest + mark + note).strip(), bool(found)


def means_full(typed: str) -> bool:
    return bool(_FULL.fullmatch(fold(typed)))
