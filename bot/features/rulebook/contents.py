"""Every topic, and finding one from a word in any of the languages."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache

from bot.features.rulebook import topics
from bot.games.cybersuit import rulebook as cybersuit
from bot.games.ronde import rulebook as ronde
from bot.games.ronde import ship_rulebook as ships
from bot.text.topic import Chapter, Topic
from bot.text.translator import LANGUAGES, Translator, translator
from rules.names import fold

CHAPTERS = (cybersuit.CHAPTER, ronde.CHAPTER, ships.CHAPTER, topics.CHAPTER)
CHAPTER_OF = {topic: chapter for chapter in CHAPTERS for topic in chapter.topics}
LONGEST = 100


def heading(t: Translator, topic: Topic) -> str:
    return f"{t(topic.title)} ({t(CHAPTER_OF[topic].title)})"


def _plain(text: str) -> str:
    return fold(text[:LONGEST].replace("-", " ").replace("_", " ").lstrip("/"))


@cache
def _names(topic: Topic) -> dict[str, str]:
    """Each as it is compared, then as it is written."""
    names = [
        name
        for t in map(translator, LANGUAGES)
        for name in (*t(topic.words).split(", "), t(topic.title), heading(t, topic))
    ]
    if system := CHAPTER_OF[topic].system:
        names += [f"{system} {name}" for name in names]
    return {_plain(name): name for name in (*names, topic.key, *topic.settings)}


def _elsewhere(topic: Topic, system: str | None) -> bool:
    return system is not None and CHAPTER_OF[topic].system not in (system, None)


def _tests(wanted: str) -> list[Callable[[str], bool]]:
    """From the surest match to the loosest."""
    return [lambda name: name == wanted, lambda name: name.startswith(wanted), lambda name: f" {wanted}" in name]


def _passing(test: Callable[[str], bool]) -> dict[Topic, str]:
    named = {topic: next((name for key, name in _names(topic).items() if test(key)), "") for topic in CHAPTER_OF}
    return {topic: name for topic, name in named.items() if name}


def completions(typed: str, system: str | None) -> list[tuple[Topic, str]]:
    """Topics, each with the name that fits. Those of the game played here come first."""
    found: dict[Topic, str] = {}
    for test in _tests(_plain(typed)):
        found |= {topic: name for topic, name in _passing(test).items() if topic not in found}
    return sorted(found.items(), key=lambda entry: _elsewhere(entry[0], system))


def chapter_named(typed: str) -> Chapter | None:
    for chapter in CHAPTERS:
        if _plain(typed) in map(
            _plain, (chapter.key, *(translator(language)(chapter.title) for language in LANGUAGES))
        ):
            return chapter
    return None


def search(typed: str, system: str | None) -> list[Topic]:
    """The best matches, forgiving a slip. A word that both games use means the one played here."""
    wanted = _plain(typed)
    found = next(filter(None, map(_passing, _tests(wanted))), None)
    if found is None:
        close = get_close_matches(wanted, {name for topic in CHAPTER_OF for name in _names(topic)}, n=1, cutoff=0.75)
        found = _passing(close.__contains__)
    return [topic for topic in found if not _elsewhere(topic, system)] or list(found)
