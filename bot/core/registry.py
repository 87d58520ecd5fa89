"""One bot's games, and all that is worked out from them. `create_bot` builds it; nothing is kept in a module."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, cast

from bot.core.messages import refusals, settings
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import GameMissing
from bot.storage.codec import Codecs
from bot.storage.records import Campaign
from bot.text import terms
from bot.text.markup import clip
from bot.text.refusals import Wording
from bot.text.translator import Languages, Translator
from bot.text.vocabulary import Vocabulary
from rules import limits

T = TypeVar("T")


class Registry:
    def __init__(self, games: Sequence[GamePresenter]) -> None:
        if not games:
            raise ValueError("a bot needs at least one game")
        self.default = games[0]
        self._derived: dict[object, object] = {}
        self._by_id = _index("games are called", ((game.rules.id, game) for game in games))
        self.sheets = _index("kinds of sheet are", ((form.KIND, form) for game in games for form in game.rules.sheets))
        self.of_kind = {form.KIND: game for game in games for form in game.rules.sheets}
        custom = {(field.name, field.on): field for form in self.sheets.values() for field in form.CUSTOM}
        self.custom_fields = tuple(custom.values())  # of every game, for reading what is typed
        own = [setting for game in games for setting in game.settings]
        # A game may give a setting of its turn structure in its own words.
        of_turns = (each for game in games for each in game.turns.settings if all(each.name != o.name for o in own))
        every = (*settings.SETTINGS, *of_turns, *own)
        self.settings = _index("settings are called", ((setting.name, setting) for setting in every))
        self.codecs = Codecs([game.rules for game in games])
        words = terms.SHARED | Vocabulary(settings=self.settings, refusals=_by_code(refusals.REFUSALS))
        for game in games:
            words |= game.words | Vocabulary(
                games={game.rules.id: game.title}, gear=game.words.parts, refusals=_by_code(*game.declared("REFUSALS"))
            )
        self.languages = Languages(words, [game.folder / "locales" for game in games])

    def __getitem__(self, system: str) -> GamePresenter:
        if system not in self._by_id:
            raise GameMissing(text=clip(system, limits.NAME))
        return self._by_id[system]

    def __iter__(self) -> Iterator[GamePresenter]:
        return iter(self._by_id.values())

    def derived(self, make: Callable[["Registry"], T]) -> T:
        """Return `make(self)`, which is worked out once for this bot."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return cast(T, self._derived[make])

    def translator_for(self, campaign: Campaign) -> Translator:
        """Return the translator of the campaign's public messages."""
        return self.languages[settings.LANGUAGE.of(campaign.options.settings)]


def _index(what: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    index: dict[str, T] = {}
    for name, value in pairs:
        if index.setdefault(name, value) is not value:
            raise ValueError(f"two {what} {name!r}")
    return index


def _by_code(*tables: Wording) -> dict[str, str]:
    return {refusal.CODE: words for table in tables for refusal, words in table.items()}
