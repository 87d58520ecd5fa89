"""Every topic, and finding one from a word in any of the languages."""

from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.features.rulebook import own_games, topics
from bot.storage.codec import CACHED_GAMES
from bot.storage.recent import BoundedDict
from bot.text.topic import Chapter, Topic
from bot.text.translator import Translator
from rules.game_file import GameFile
from rules.names import fold

LONGEST = 100


def _normalised(text: str) -> str:
    return fold(text[:LONGEST].replace("-", " ").replace("_", " ").lstrip("/"))


def title(t: Translator, chapter: Chapter) -> str:
    return chapter.title if chapter.own else t(chapter.title)


def _matchers(wanted: str) -> list[Callable[[str], bool]]:
    """Return the tests of a name, from the surest match to the loosest."""
    return [lambda name: name == wanted, lambda name: name.startswith(wanted), lambda name: f" {wanted}" in name]


def _names_in(file: GameFile, book: Collection[str], headings: Sequence[str]) -> Iterator[str]:
    """Yield the names that a campaign has put under these headings. HP and a `book`'s figures have their own topics."""
    taught = {"stats.hp", "figures.hp", *(key for key in book if key.startswith("figures."))}
    for key in (key for key in file.keys if key in file.changed and key not in taught):
        heading, *path = key.split(".")
        if heading in headings and path:
            yield from [str(file.keys[key])] if path[-1] == "name" else []
            yield from [] if path[0].isdecimal() else [file.labels.get(path[0], path[0])]


class Contents:
    """The topics of a bot or, given its `played` games and the bot's `usual` contents, of one campaign."""

    def __init__(self, games: Registry, played: Sequence[GamePresenter] = (), usual: "Contents | None" = None) -> None:
        self._games, self._languages, self._usual = games, games.languages, usual
        self._of_campaigns = BoundedDict[tuple[GamePresenter, ...], Contents](CACHED_GAMES)
        self.played = played or games.all_of(None)
        own = [
            own_games.chapter(games, game) for game in self.played if game.rules.id not in games.languages.words.games
        ]
        declared = (chapter for game in games for chapter in game.declared("CHAPTER"))
        self.chapters: tuple[Chapter, ...] = (
            *own,
            *(usual.chapters if usual else (*declared, *topics.chapters(games))),
        )
        self.chapter_of = {topic: chapter for chapter in self.chapters for topic in chapter.topics}

    def of_campaign(self, played: tuple[GamePresenter, ...]) -> "Contents":
        if played not in self._of_campaigns:
            self._of_campaigns[played] = Contents(self._games, played, self)
        return self._of_campaigns[played]

    def game_of(self, topic: Topic) -> GamePresenter | None:
        return next((game for game in self.played if game.rules.id == self.chapter_of[topic].system), None)

    def heading(self, t: Translator, topic: Topic) -> str:
        return f"{t(topic.title)} ({title(t, self.chapter_of[topic])})"

    @cached_property
    def _names(self) -> dict[Topic, dict[str, str]]:
        """Each topic's names, from their normalised form to their written one."""
        known = self._usual._names if self._usual else {}
        return {
            topic: self._with_its_file(topic, known.get(topic) or self._names_of(topic)) for topic in self.chapter_of
        }

    def _names_of(self, topic: Topic) -> dict[str, str]:
        chapter = self.chapter_of[topic]
        names = [
            name
            for t in self._languages
            for name in (*t(topic.words).split(", "), t(topic.title), self.heading(t, topic))
        ]
        if chapter.system:
            names += [f"{chapter.title if chapter.own else chapter.system} {name}" for name in names]
        return {_normalised(name): name for name in (*names, topic.key, *(each.name for each in topic.settings))}

    def _with_its_file(self, topic: Topic, names: dict[str, str]) -> dict[str, str]:
        game = self.game_of(topic) if topic.headings else None
        if not (game and (file := game.rules.game_file)):
            return names
        book = game.rules.schema.book.keys if game.rules.schema and file.based_on else ()
        return names | {_normalised(name): name for name in _names_in(file, book, topic.headings)}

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
            if _normalised(typed) in map(_normalised, (chapter.key, *(title(t, chapter) for t in self._languages))):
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
