"""Finding what a person meant by what they typed."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

from bot.core.refusals import AmbiguousName, NameGone, NearName, UnknownName
from bot.text import terms
from bot.text.markup import clip
from bot.text.translator import Translator
from bot.text.vocabulary import Terms
from rules.names import Gone, fold, loose, same

T = TypeVar("T")
ECHO = 50  # characters of the typed text that a refusal repeats


def pick(typed: str, options: Iterable[T], name: Callable[[T], str], gone: Collection[Gone] = ()) -> T:
    """Return the option with that name or unique prefix, or refuse. `gone` has names no longer in use.

    A refusal may name the options, so pass only what the caller may know of.
    """
    wanted, named = fold(typed[: 2 * ECHO]), [(fold(name(option)), option) for option in options]
    alike = same(typed[: 2 * ECHO], (name(option) for _, option in named))
    if not any(fold(each) == wanted for each in alike):
        refuse_gone(typed, gone, loosely=not alike)
    found = (
        [option for _, option in named if name(option) in alike]
        or [option for key, option in named if _has_prefix(key, wanted)]
        or [option for key, option in named if _has_prefix(loose(key), loose(wanted))]
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise AmbiguousName(text=clip(typed, ECHO), names=[name(option) for option in found])
    keys = [key for key, _ in named]  # a first copy has no number
    if close := [key for key in keys if wanted == f"{key} 1"] or get_close_matches(wanted, keys, n=1):
        raise NearName(text=clip(typed, ECHO), name=name(dict(named)[close[0]]))
    raise UnknownName(text=clip(typed, ECHO))


def refuse_gone(typed: str, gone: Collection[Gone], *, loosely: bool = False) -> None:
    """Refuse a name that is no longer in use. Only checksums are kept, so `loosely` tries likely spellings."""
    text = typed[: 2 * ECHO]
    others = (
        (text.replace(" ", "-"), text.replace("-", " "), re.sub(r"(?<=[^\d\s])(?=\d)", " ", text)) if loosely else ()
    )
    if {Gone.of(each).checksum for each in (text, *others)} & {name.checksum for name in gone}:
        raise NameGone(text=clip(typed, ECHO))


def pick_exact(typed: str, options: Iterable[T], name: Callable[[T], str]) -> T | None:
    """Return the option with that whole name, or None. A prefix is not enough."""
    options = list(options)
    return pick(typed, options, name) if same(typed[: 2 * ECHO], map(name, options)) else None


def _has_prefix(name: str, start: str) -> bool:
    """Return whether the name starts so, without splitting a number: “Drone 1” is not short for “Drone 10”."""
    return bool(start) and name.startswith(start) and not name[len(start) - 1 : len(start) + 1].isdigit()


def pick_word(t: Translator, typed: str, words: Iterable[str], vocabulary: Terms, gone: Collection[Gone] = ()) -> str:
    """Return the word meant, among names that the bot may show translated, such as the book's own weapons."""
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
