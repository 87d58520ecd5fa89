"""Every topic, and finding one from a word in any of the languages."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cached_property

from bot.core.registry import Registry
from bot.features.rulebook import topics
from bot.text.topic import Chapter, Topic
from bot.text.translator import Translator
from rules.names import fold

LONGEST = 100


def _normalised(text: str) -> str:
    return fold(text[:LONGEST].replace("-", " ").replace("_", " ").lstrip("/"))


def _matchers(wanted: str) -> list[Callable[[str], bool]]:
    """Return the tests of a name, from the surest match to the loosest."""
    return [lambda name: name == wanted, lambda name: name.startswith(wanted), lambda name: f" {wanted}" in name]


class Contents:
    def __init__(self, games: Registry) -> None:
        self._languages = games.languages
        self.chapters = (*(chapter for game in games for chapter in game.declared("CHAPTER")), *topics.chapters(games))
        self.chapter_of = {topic: chapter for chapter in self.chapters for topic in chapter.topics}

    def heading(self, t: Translator, topic: Topic) -> str:
        return f"{t(topic.title)} ({t(self.chapter_of[topic].title)})"

    @cached_property
    def _names(self) -> dict[Topic, dict[str, str]]:
        """Each topic's names, from their normalised form to their written one."""
        return {topic: {_normalised(name): name for name in self._names_of(topic)} for topic in self.chapter_of}

    def _names_of(self, topic: Topic) -> list[str]:
        names = [
            name
            for t in self._languages
            for name in (*t(topic.words).split(", "), t(topic.title), self.heading(t, topic))
        ]
        if system := self.chapter_of[topic].system:
            names += [f"{system} {name}" for name in names]
        return [*names, topic.key, *(setting.name for setting in topic.settings)]

    def _of_another_game(self, topic: Topic, system: str | None) -> bool:
        return system is not None and self.chapter_of[topic].system not in (system, None)

    def _matching(self, test: Callable[[str], bool]) -> dict[Topic, str]:
        named = {topic: next((names[key] for key in names if test(key)), "") for topic, names in self._names.items()}
        return {topic: name for topic, name in named.items() if name}

    def completions(self, typed: str, system: str | None) -> list[tuple[Topic, str]]:
        """Return the matching topics, each with the name that matched. Those of the game played here come first."""
        found: dict[Topic, str] = {}
        for test in _matchers(_normalised(typed)):
            found |= {topic: name for topic, name in self._matching(test).items() if topic not in found}
        return sorted(found.items(), key=lambda entry: self._of_another_game(entry[0], system))

    def chapter_named(self, typed: str) -> Chapter | None:
        for chapter in self.chapters:
            if _normalised(typed) in map(_normalised, (chapter.key, *(t(chapter.title) for t in self._languages))):
                return chapter
        return None

    def search(self, typed: str, system: str | None) -> list[Topic]:
        """Return the best matches, allowing for a typo. A word that several games use means the one played here."""
        wanted = _normalised(typed)
        found = next(filter(None, map(self._matching, _matchers(wanted))), None)
        if found is None:
            every = {name for names in self._names.values() for name in names}
            close = get_close_matches(wanted, every, n=1, cutoff=0.75)
            found = self._matching(close.__contains__)
        return [topic for topic in found if not self._of_another_game(topic, system)] or list(found)
