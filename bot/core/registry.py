"""One bot's games, and all that is worked out from them. `create_bot` builds it; nothing is kept in a module."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, cast

from bot.core.messages import game_file_refusals, refusals, settings
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import GameMissing
from bot.storage.codec import CACHED_GAMES, Codecs
from bot.storage.recent import BoundedDict
from bot.storage.records import Campaign, Fight, SheetSummary
from bot.text import terms
from bot.text.markup import clip
from bot.text.refusals import Wording
from bot.text.translator import Languages, Translator
from bot.text.vocabulary import Vocabulary
from rules import limits
from rules.game import family
from rules.game_file import GameFile
from rules.sheet import Sheet

T = TypeVar("T")


class Registry:
    def __init__(self, games: Sequence[GamePresenter]) -> None:
        if not games:
            raise ValueError("a bot needs at least one game")
        self.default = games[0]
        # The code that plays a campaign's own games, which is no game until it is given a file.
        self.own = next((game for game in games if game.rules.schema and not game.rules.game_file), None)
        self._variants = BoundedDict[tuple[str, GameFile], GamePresenter](CACHED_GAMES)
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
        self.codecs = Codecs([game.rules for game in games], lambda word: terms.damage_type(self.languages["en"], word))
        words = terms.SHARED | Vocabulary(
            settings=self.settings, refusals=_by_code(refusals.REFUSALS, game_file_refusals.REFUSALS)
        )
        for game in games:
            words |= game.words | Vocabulary(
                games={} if game is self.own else {game.rules.id: game.title},
                gear=game.words.parts,
                refusals=_by_code(*game.declared("REFUSALS")),
            )
        self.languages = Languages(words, [game.folder / "locales" for game in games])

    def __getitem__(self, system: str) -> GamePresenter:
        if system not in self._by_id:
            raise GameMissing(text=clip(system, limits.NAME))
        return self._by_id[system]

    def under(self, system: str, file: GameFile | None) -> GamePresenter:
        """Return the game as that file has it."""
        game = self[family(system)]
        if file is None and game is self.own:
            raise GameMissing(text=clip(system, limits.NAME))
        if file is None or file is game.rules.game_file:
            return game
        if (system, file) not in self._variants:
            self._variants[system, file] = game.under(system, file)
        return self._variants[system, file]

    def of(self, fight: Fight) -> GamePresenter:
        return self.under(fight.state.system, fight.game_file)

    def of_sheet(self, sheet: Sheet) -> GamePresenter:
        return self.under(self.system_of(sheet), sheet.game_file)

    def of_campaign(self, campaign: Campaign, system: str | None = None) -> GamePresenter:
        """Return one of the campaign's games, by default the last played."""
        system = system or campaign.options.system
        return self.under(system, campaign.games.get(system))

    def all_of(self, campaign: Campaign | None) -> list[GamePresenter]:
        """Return the games that the campaign can play: its own, then those of the bot."""
        installed = [game for game in self if game is not self.own]
        if campaign is None:
            return installed
        own = [system for system in campaign.options.games if system not in self._by_id]
        return [self.of_campaign(campaign, system) for system in (*own, *(game.rules.id for game in installed))]

    def system_of(self, sheet: Sheet | SheetSummary) -> str:
        return sheet.system or self.of_kind[sheet.KIND if isinstance(sheet, Sheet) else sheet.kind].rules.id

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
