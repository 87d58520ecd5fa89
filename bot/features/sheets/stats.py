"""Stats as people type them in one go: `strength 3, agility 1`."""

import re

from bot.core.matching import pick_word
from bot.text import terms, values
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.forms import Blank, Value
from rules.game_file import GameFile
from rules.refusal import Refusal
from rules.sheet import COMMON_BLANKS, Sheet

LONGEST = 2000
_NUMBER = r"[-+−]?[0-9]+(?:[.,][0-9]+(?![\w ]*[^\W\d]))?"
_NAME_FIRST = re.compile(rf"([^\W\d][^,;:=\n]*?)(?:\s*[:=]\s*|\s+|(?=[-+−]))({_NUMBER})(?!\w)[\s,;/|]*")
_JOINED = re.compile(rf"([^\W\d]+)({_NUMBER})[\s,;/|]*")
_NUMBER_FIRST = re.compile(r"([-+−]?[0-9]+)\s*([^\W\d][^,;\n0-9+−]*)[\s,;/|]*")


class StatsUnread(Refused):
    WORDS = N_("“{text}” cannot be read as stats. Write each name, then its number: {example}.")
    text: str
    example: str


class NoSuchStat(Refused):
    WORDS = N_("This game has no stat “{text}”. It has: {choices}.")
    text: str
    choices: list[str]


class NoStats(Refused):
    WORDS = N_("This game has no stats. Leave `stats` out.")


class StatTwice(Refused):
    WORDS = N_("{field} is given twice. Keep one.")
    field: str


def blanks_of(form: type[Sheet], file: GameFile | None) -> dict[str, Blank]:
    """Return the numbers that can be typed on a new sheet, by name."""
    every = form.blanks(form.custom_under(file))
    return {b.name: b for b in every if b.type in ("whole", "decimal") and b not in COMMON_BLANKS}


def _pairs(typed: str) -> list[tuple[str, str]] | None:
    text, found = typed.strip(" ,;\n"), []
    number_first, at = bool(re.match(_NUMBER, text)), 0
    while at < len(text):
        pair = _NUMBER_FIRST.match(text, at) if number_first else _NAME_FIRST.match(text, at) or _JOINED.match(text, at)
        if pair is None:
            return None
        found.append((pair[2], pair[1]) if number_first else (pair[1], pair[2]))
        at = pair.end()
    return found


def read(t: Translator, form: type[Sheet], file: GameFile | None, typed: str) -> dict[str, Value]:
    """Return the typed stats by the name of their blank, or refuse what names none."""
    blanks, found = blanks_of(form, file), dict[str, Value]()
    if typed.strip() and not blanks:
        raise NoStats()
    if len(typed) > LONGEST or (pairs := _pairs(typed)) is None:
        raise StatsUnread(text=clip(typed, 100), example=", ".join(f"{name} 2" for name in list(blanks)[:2]))
    for word, number in pairs:
        try:
            name = pick_word(t, word, blanks, terms.fields_of(t, form.KIND))
        except Refusal:
            raise NoSuchStat(text=clip(word.strip(), 50), choices=list(blanks)) from None
        if name in found:
            raise StatTwice(field=name)
        found[name] = values.value(t, blanks[name], number)
    return found
