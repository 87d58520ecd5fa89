"""Finding what a person meant by what they typed."""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

from bot.core.refusals import AmbiguousName, NameGone, NearName, UnknownName
from bot.text import terms
from bot.text.markup import clip
from bot.text.translator import Translator
from bot.text.vocabulary import Terms
from rules.names import Gone, fold

T = TypeVar("T")
ECHO = 50


def pick(typed: str, options: Iterable[T], name: Callable[[T], str], gone: Collection[Gone] = ()) -> T:
    """An exact name, else a unique prefix. Pass only options, and names that are gone, that the caller may know of."""
    wanted, named = fold(typed[: 2 * ECHO]), [(fold(name(option)), option) for option in options]
    found = [option for key, option in named if key == wanted]
    if not found:
        refuse_gone(typed, gone)
    found = found or [option for key, option in named if _begins(key, wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        raise AmbiguousName(text=clip(typed, ECHO), names=[name(option) for option in found])
    keys = [key for key, _ in named]  # a first copy has no number
    if close := [key for key in keys if wanted == f"{key} 1"] or get_close_matches(wanted, keys, n=1):
        raise NearName(text=clip(typed, ECHO), name=name(dict(named)[close[0]]))
    raise UnknownName(text=clip(typed, ECHO))


def refuse_gone(typed: str, gone: Collection[Gone]) -> None:
    if Gone.of(typed[: 2 * ECHO]).checksum in (name.checksum for name in gone):
        raise NameGone(text=clip(typed, ECHO))


def _begins(name: str, start: str) -> bool:
    """A number is never the start of another: “Drone 1” is not short for “Drone 10”."""
    return bool(start) and name.startswith(start) and not name[len(start) - 1 : len(start) + 1].isdigit()


def pick_word(t: Translator, typed: str, words: Iterable[str], vocabulary: Terms, gone: Collection[Gone] = ()) -> str:
    """Among names that the bot may show translated, such as the book's own weapons."""
    words = list(words)
    known = {word: vocabulary[word] for word in words if word in vocabulary}
    if not any(fold(word) == fold(typed) for word in words):
        started = [
            w for w, message in known.items() if any(s.startswith(fold(typed)) for s in terms.spellings(t, w, message))
        ]
        alone = len(started) == 1 and not any(fold(w).startswith(fold(typed)) for w in words if w not in started)
        typed = started[0] if alone else terms.recognise(t, known, typed)
    return pick(typed, words, str, gone)


def split(typed: str) -> list[str]:
    return [name for name in typed.split(",") if name.strip()] or [typed]
