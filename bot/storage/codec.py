"""Stored values as versioned JSON. A change of shape raises FORMAT and adds an upgrade from the last."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import SchemaSerializer, SchemaValidator
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.action_schema import with_actions
from bot.storage.recent import BoundedDict
from bot.storage.records import CampaignOptions, Record, TextIndex, Wait
from bot.storage.upgrades import UPGRADES
from rules.commands import Action
from rules.encounter import Encounter
from rules.game import Game, family
from rules.game_file import GameFile
from rules.roster.scenes import Scene
from rules.sheet import Sheet

FORMAT = 2

CACHED_FIGHTS = 32  # fights whose states are cached
CACHED_GAMES = 256
CACHED_INDEXES = 1000  # fights whose texts are kept, so that loading one takes a single query
Version = tuple[int, int]  # of a fight: its revision and its `texts_version`
T = TypeVar("T")


class Codec(Generic[T]):
    """Converts a value to and from JSON as `[format, value]`, and refuses fields that it does not know."""

    def __init__(self, what: str, shape: Any, actions: Sequence[type] = ()) -> None:
        """Build a codec. `what` names the value to `UPGRADES`; `actions` are a game's actions and adjustments."""
        self._what = what
        schema = TypeAdapter(tuple[int, shape], config=ConfigDict(extra="forbid")).core_schema
        schema = with_actions(schema, actions) if actions else schema
        self._reader, self._writer = SchemaValidator(schema), SchemaSerializer(schema)
        # A cached `loads`, for what every command reads. The value is shared, so it must not be changed in place.
        self.cached_loads = lru_cache(CACHED_FIGHTS)(self.loads)

    def dumps(self, value: T) -> str:
        return self._writer.to_json((FORMAT, value)).decode()

    def loads(self, text: str) -> T:
        """Parse stored JSON, upgrading an older format. A newer format raises ValueError."""
        if not text.startswith(f"[{FORMAT},"):
            written, value = json.loads(text)
            if written > FORMAT:
                raise ValueError(f"format {written} is newer than this version of Roundkeeper")
            for older in range(written, FORMAT):
                value = UPGRADES[older](self._what, value)
            text = json.dumps([FORMAT, value])
        return cast(T, self._reader.validate_json(text)[1])


OPTIONS: Codec[CampaignOptions] = Codec("charter", CampaignOptions)
RECORD: Codec[Record] = Codec("record", Record)
WAITS: Codec[dict[str, Wait]] = Codec("waits", dict[str, Wait])


@cache
def _codec(what: str, shape: Hashable, *actions: Any) -> Codec[Any]:
    return Codec(what, shape, actions)


class Codecs:
    """The codecs for the states, sheets and scenes of one bot's games, and the caches of recent states."""

    def __init__(self, games: Sequence[Game[Any]] = (), common_type: Callable[[str], str] = str) -> None:
        """Build them. `common_type` gives the rules' own word for a type of damage in any language."""
        encounter: Any = Encounter
        self._states = {game.id: encounter[game.unit] for game in games}
        self._actions: dict[str, Iterable[Any]] = {
            game.id: (*game.action_kinds.values(), *game.adjustments) for game in games
        }
        self._sheets: dict[str, Any] = {sheet.KIND: sheet for game in games for sheet in game.sheets}
        self._schemas, self._common_type = {game.id: game.schema for game in games if game.schema}, common_type
        self.books = {game.id: game.game_file for game in games if game.game_file}
        self.game_files = BoundedDict[str, GameFile](CACHED_GAMES)  # by digest
        # A state just written is soon read again: by its tracker, a form, or the rest of the turn.
        self.cached_states = BoundedDict[int, tuple[Version, TextIndex]](CACHED_FIGHTS)  # by fight
        self.cached_indexes = BoundedDict[int, tuple[Version, TextIndex]](
            CACHED_INDEXES
        )  # the same, without their states

    def state(self, system: str) -> Codec[Encounter[Any]]:
        return _codec("state", self._states[family(system)], *self._actions[family(system)])

    def scene(self, system: str) -> Codec[Scene]:
        return _codec("scene", Scene, *self._actions[family(system)])

    def actions(self, system: str) -> Codec[tuple[Action, ...]]:
        return _codec("actions", tuple[Action, ...], *self._actions[family(system)])

    def game_file(self, system: str, text: str) -> GameFile:
        """Return the game of a text that is valid TOML, or raise `BadGameFileError`."""
        return self._schemas[family(system)].load(text, self._common_type)

    def load_scene(self, text: str) -> Scene:
        return self.scene(json.loads(text)[1]["system"]).loads(text)

    def sheet(self, kind: str) -> Codec[Sheet]:
        return _codec("sheet", self._sheets[kind])


class Connection(AsyncConnection):
    """A database connection that carries the codecs for its rows."""

    def __init__(self, engine: AsyncEngine, codecs: Codecs) -> None:
        super().__init__(engine)
        self.codecs = codecs
