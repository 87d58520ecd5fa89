"""Numbers, flags and durations as people type them, in any of the three languages."""

import re
from collections.abc import Mapping

from bot.text import terms
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.forms import Blank, Form, Value
from rules.modifiers import EVERY_TYPE
from rules.names import fold
from rules.refusals import NotANumber

_YES = {"true", "yes", "y", "1", "x", "on", "vrai", "oui", "verdadeiro", "sim"}
_NO = {"false", "no", "n", "0", "off", "faux", "non", "falso", "nao"}
_OFF = _NO | {"none", "never", "aucun", "aucune", "jamais", "nenhum", "nunca", "desligado", "desactive"}
_EMPTY = {"", "-", "—"}
_EVERYTHING = {"all", "everything", "tout", "tous", "toutes", "tudo", "todos", "todas"}
_UNITS = {
    60: ("m", "mn", "min", "mins", "minute", "minutes", "minuto", "minutos"),
    3600: ("h", "hr", "hrs", "hour", "hours", "heure", "heures", "hora", "horas"),
    86400: ("d", "j", "day", "days", "jour", "jours", "dia", "dias"),
    604800: ("w", "wk", "sem", "week", "weeks", "semaine", "semaines", "semana", "semanas"),
}
_SECONDS = {word: seconds for seconds, words in _UNITS.items() for word in words}
_SPAN = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?([a-z]*)(?:,? (?:and |et |e )?)?")
SHORTEST, LONGEST = 600, 365 * 86400


class BadDuration(Refused):
    WORDS = N_("“{text}” is not a duration. Write it like `36h`, `2 days` or `1d12h`.")
    text: str


class DurationRange(Refused):
    WORDS = N_("A duration must be between 10 minutes and 365 days.")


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


def duration(typed: str) -> int | None:
    """In seconds, or None for off."""
    text, at, seconds, unit = fold(typed[:100]), 0, 0.0, 0
    if text in _OFF:
        return None
    while at < len(text) and (span := _SPAN.match(text, at)):
        # In `1h30`, a number with no unit after hours is minutes.
        unit = _SECONDS.get(span[2], 0) if span[2] else 60 * (unit == 3600)
        if not unit:
            break
        seconds, at = seconds + float(span[1].replace(",", ".")) * unit, span.end()
    if not text or at < len(text):
        raise BadDuration(text=clip(typed, 50))
    if not SHORTEST <= seconds <= LONGEST:
        raise DurationRange()
    return round(seconds / 60) * 60


def number(field: str, typed: str) -> float:
    text = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", typed.strip().replace("−", "-"))
    text = re.sub(r"\s*(?:%|kg)$", "", text, flags=re.IGNORECASE)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise AmbiguousNumber(field=field, text=typed)
    if not re.fullmatch(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{1,15})?", text):
        raise NotANumber(field=field, text=clip(typed, 50))
    return float(text.replace(",", "."))


def value(t: Translator, blank: Blank, typed: str) -> Value:
    """What was typed for a blank, ready for the rules to check. A dash empties it."""
    if typed.strip() in _EMPTY:
        return None
    if blank.type in ("whole", "decimal"):
        parsed = number(blank.name, typed)
        return int(parsed) if parsed.is_integer() else parsed
    if blank.type == "flag":
        if fold(typed) not in _YES | _NO:
            raise NotAFlag(field=blank.name, text=clip(typed, 50))
        return fold(typed) in _YES
    if blank.type == "words":
        if fold(typed) in _EVERYTHING:  # armour with no list covers everything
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


def read(t: Translator, form: type[Form], typed: Mapping[str, Value]) -> dict[str, Value]:
    """A command's options, without those that were left empty."""
    given = {name: each for name, each in typed.items() if each not in (None, "")}
    return {name: value(t, form.blank(name), each) if isinstance(each, str) else each for name, each in given.items()}
