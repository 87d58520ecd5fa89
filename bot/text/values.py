"""Numbers, flags and what else fills a blank, as people type them, in any of the three languages."""

import re
from collections.abc import Mapping

from bot.text import amounts, terms, units
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.synonyms import SYNONYMS
from bot.text.translator import N_, Translator
from rules.forms import Blank, CustomFields, Form, Value
from rules.gear.modifiers import EVERY_TYPE
from rules.names import fold
from rules.refusals import NotANumber

_YES, _NO = SYNONYMS.words("answers.yes"), SYNONYMS.words("answers.no")
_EMPTY = {"", "-", "—"}
_EVERYTHING = SYNONYMS.words("answers.everything")


class AmbiguousNumber(Refused):
    WORDS = N_("“{text}” could be read two ways in {field}. Write it with no thousands separator.")
    field: str
    text: str


class NotAFlag(Refused):
    WORDS = N_("{field} takes yes or no, not “{text}”.")
    field: str
    text: str


class SeveralTypes(Refused):
    WORDS = N_("A weapon deals one type of damage, and “{text}” names several. Choose one, or add a weapon for each.")
    text: str


def is_flag(typed: str) -> bool:
    return fold(typed) in _YES | _NO


def number(field: str, typed: str) -> float:
    """Parse a number with a decimal point or comma. Refuse `1,000`, which could mean either."""
    text = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", typed.strip().replace("−", "-"))
    text = re.sub(r"\s*(?:%|kg)$", "", text, flags=re.IGNORECASE)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise AmbiguousNumber(field=field, text=typed)
    if not re.fullmatch(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{1,15})?", text):
        raise NotANumber(field=field, text=clip(typed, 50))
    return float(text.replace(",", "."))


def value(t: Translator, blank: Blank, typed: str) -> Value:
    """Return what was typed for a blank, ready for the rules to check. A dash empties it."""
    if typed.strip() in _EMPTY:
        return None
    if blank.in_kilograms and units.UNITS.get((weight := units.split(typed))[1], 1) != 1:
        return round(number(blank.name, weight[0]) * units.UNITS[weight[1]], 2)
    if blank.type in ("whole", "decimal"):
        parsed = number(blank.name, typed)
        return int(parsed) if parsed.is_integer() else parsed
    if blank.type == "flag":
        if not is_flag(typed):
            raise NotAFlag(field=blank.name, text=clip(typed, 50))
        return fold(typed) in _YES
    if blank.type == "words":
        if fold(typed) in _EVERYTHING:  # an unqualified list covers everything when it is empty
            return EVERY_TYPE if blank.qualified else None
        return ", ".join(terms.damage_types(t, typed))
    if blank.name == "only":
        return terms.damage_type(t, terms.recognise(t, t.words.gear, typed))
    if blank.name == "type":
        if len(types := terms.damage_types(t, typed)) > 1:
            raise SeveralTypes(text=clip(typed, 50))
        return types[0] if types and types[0] in terms.TYPES else typed.strip(", ")
    choices = {choice: t.words.choices.get(choice, choice) for choice in blank.choices}
    return terms.recognise(t, choices, typed) if choices else typed


def with_type(t: Translator, found: dict[str, Value]) -> dict[str, Value]:
    """Return gear's values with the type that its dice name, unless it is given another."""
    dice = found.get("hurts") or found.get("damage")
    kind = amounts.gear_type(t, dice) if isinstance(dice, str) and not found.get("type") else ""
    return found | {"type": kind} if kind else found


def read(t: Translator, form: type[Form], typed: Mapping[str, Value], custom: CustomFields = ()) -> dict[str, Value]:
    """Return a command's options as values, without those that were left empty."""
    given = {name: each for name, each in typed.items() if each not in (None, "")}
    found = {
        name: value(t, form.blank(name, custom), each) if isinstance(each, str) else each
        for name, each in given.items()
    }
    return with_type(t, found)
