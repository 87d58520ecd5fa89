"""One cell's text as a value, and a value as text that no spreadsheet runs."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache

from bot.features.sheet_files.drafts import Cell, Place
from bot.features.sheet_files.headings import Headings, key
from bot.features.sheet_files.refusals import FileBadDate, FileBadMember
from bot.storage.records import LATEST_TIME
from bot.text import terms, values
from bot.text.synonyms import SYNONYMS
from bot.text.translator import Translator
from rules.forms import Blank, Value
from rules.names import fold, identifier
from rules.refusals import TooLong

LONGEST = 500
_NOWHERE = Place()
_EMPTY = {"", "-", "–", "—", "n/a"}
_MISSING = {"null", "na", "nan"}
_ABSENT = _MISSING | SYNONYMS.words("cells.none")
_NOTHING = _ABSENT | (SYNONYMS.words("answers.no") - {"n", "off"})  # those two may be names
_ENDLESS = SYNONYMS.words("cells.unlimited")
_AFTER_FIGURE = re.compile(rf"\s*{SYNONYMS.pattern('cells.after_figure')}$", re.IGNORECASE)
# A spreadsheet in another language splits at the other separator, so what follows one starts a cell too.
_RISK = r"""(?=[\s"]*[=+\-@'＝＋－＠])"""
_RISKY, _GUARDED = re.compile(rf"(^|[;,]){_RISK}"), re.compile(rf"(^|[;,])'{_RISK}")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}(?:([.,'’])[0-9]{3})(?:\2[0-9]{3})*)((?!\2)[.,][0-9]+)?")
_DICE = re.compile(r"^\([0-9dD+−– -]*[dD][0-9dD+−– -]*\)")
# Only after a bracket or a punctuation mark: `2 thousand` or `12 or 15` is not 2 or 12.
_REMARKED = re.compile(
    r"([-+−]?[0-9][0-9.,/\s]*(?:[a-zA-Z%]{1,7} ?)?)"
    r"(\([^()]*\)(?:[\s;,+–—-]*[^\W\d].*)?|(?:[;\n]|, | [-–—] )\s*[^\W\d].*)",
    re.DOTALL,
)


def is_empty(text: str) -> bool:
    return text.strip().casefold() in _EMPTY


def means_nothing(cell: Cell) -> bool:
    """Whether the cell is a `none`, `0` or `no`, written where a column does not apply."""
    return not cell.literal and fold(cell.text[:20]) in _NOTHING


def says_none(cell: Cell) -> bool:
    """Whether the cell says that there is none, where `null` or `NaN` only says that a figure is missing."""
    return not cell.literal and fold(cell.text[:20]) in _ABSENT - _MISSING


def is_missing(cell: Cell) -> bool:
    return not cell.literal and fold(cell.text[:20]) in _MISSING


def split_remark(text: str) -> tuple[str, str]:
    """Return the figure of `63 (6d8+36); regenerates` and the words after it. Its dice alone are no remark."""
    found = _REMARKED.fullmatch(text) if len(text) <= LONGEST else None
    if not found or _DICE.fullmatch(found[2]):
        return text, ""
    return found[1].strip(), " ".join(_DICE.sub("", found[2], 1).split()).lstrip(";,-–— ")


def is_flag(text: str) -> bool:
    return fold(text[:20]) in _ABSENT or values.is_flag(text[:20])


def reads_as_no_value(text: str) -> bool:
    """Whether these words, unless marked as text, would be read as no value."""
    text = text.lstrip("'")  # or its own apostrophe would be taken for the mark
    return is_empty(text) or fold(text[:40]) in _NOTHING


def guard(text: str) -> str:
    """Return the text with an apostrophe before whatever a spreadsheet would run, or an import read as no value."""
    guarded = _RISKY.sub(r"\1'", text)
    return f"'{guarded}" if text and reads_as_no_value(text) and guarded == text else guarded


def unguard(text: str) -> tuple[str, bool]:
    """Return the text without the apostrophes that `guard` adds, and whether it was marked as text."""
    if "'" not in text:
        return text, False
    if text.startswith("'") and len(text) > 1 and reads_as_no_value(text[1:]):
        return text[1:], True
    return _GUARDED.sub(r"\1", text), False


def decimal(number: float, point: str) -> str:
    """Return the number as text, never with exactly three decimals, which could be read as thousands."""
    text = format(Decimal(repr(number)), "f").removesuffix(".0")
    return (f"{text}0" if re.search(r"\.[0-9]{3}$", text) else text).replace(".", point)


def _number(t: Translator, blank: Blank, cell: Cell) -> Value:
    text = re.sub(r"(?<=[0-9a-zA-Z])\s*\([^()]*\)$", "", cell.text)  # as in `47 (5d8+25)`
    text = _AFTER_FIGURE.sub("", text).replace("–", "-")
    text = re.sub(r"^([+-]?)(?=[.,][0-9])", r"\g<1>0", text)
    if (cell.exact and (blank.type == "decimal" or "." in text)) or re.fullmatch(
        r"[+-]?[0-9]+(?:[.,][0-9]{4,}|(?:[.,][0-9]+)?[eE][+-]?[0-9]{1,2})", text
    ):
        return float(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        whole, mark, fraction = grouped.groups()
        # One mark alone may be a decimal point, unless the field is whole and the file's own point is the other.
        if (
            fraction
            or whole.count(mark) > 1
            or mark in "'’"
            or (blank.type == "whole" and cell.point not in ("", mark))
        ):
            text = whole.replace(mark, "") + (fraction or "")
    return values.value(t, blank, text)


def value(words: Headings, blank: Blank, cell: Cell) -> Value:
    """Return the cell's value, checked against the blank. None leaves the default."""
    if len(cell.text) > LONGEST:
        raise TooLong(limit=LONGEST, text=cell.text[:20] + "…")
    if blank.type == "choice" and (chosen := _choice(words, blank, cell.text)):
        return chosen
    return _value(words.t, blank, Cell(cell.text, _NOWHERE, cell.literal, cell.point, cell.exact))


def _choice(words: Headings, blank: Blank, text: str) -> str:
    """Return the choice that the text names, or nothing. One that a game file adds wins over a synonym."""
    choices = {identifier(choice): choice for choice in blank.choices}
    usual = words.choices.get(blank.name, {}).get(key(text), "")
    return choices.get(identifier(text[:80])) or choices.get(identifier(usual), "")


@lru_cache(maxsize=1024)  # a column repeats itself
def _value(t: Translator, blank: Blank, cell: Cell) -> Value:
    text, word = cell.text, fold(cell.text[:40])
    read: Value
    if cell.literal and blank.type in ("name", "word", "words"):
        read = text
    elif word in _ABSENT and blank.type != "name":
        read = None
    elif blank.type in ("whole", "decimal"):
        read = None if word in _ENDLESS and blank.name in ("ammo", "uses") else _number(t, blank, cell)
    elif blank.type == "choice":
        read = text[:50]
    elif blank.type == "dice":
        read = re.sub(r"^([0-9]+)[.,]00?$", r"\1", text)
    elif blank.name == "type" and "," not in text and len(terms.damage_types(t, text)) > 1:
        read = text  # an export may hold such a type, so it is taken, and the answer warns of it
    else:
        read = values.value(t, blank, text)
    return None if read in (None, "") else blank.check(read)


def flag(words: Headings, name: str, cell: Cell) -> bool:
    return bool(value(words, Blank(name, "flag"), cell))


def time(cell: Cell) -> int:
    try:
        when = datetime.fromisoformat(cell.text)
        at = int((when if when.tzinfo else when.replace(tzinfo=UTC)).timestamp())
    except (ValueError, OverflowError):
        at = -1
    if not 0 <= at < LATEST_TIME:
        raise FileBadDate(text=cell.text[:50])
    return at


def stamp(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def member(cell: Cell) -> int:
    found = re.fullmatch(r"<@!?([0-9]{1,19})>|([0-9]{15,19})", cell.text)
    if not found or not 0 < (user := int(found[1] or found[2])) < 1 << 63:
        raise FileBadMember(text=cell.text[:50])
    return user
