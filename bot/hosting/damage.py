"""Reads every value of a backup as the bot would. SQLite's own check sees pages and indexes, not what rows hold."""

import json
import zlib
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, LargeBinary, MetaData, Table, Text, cast, select, type_coerce
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.types import NullType

from bot.core.registry import Registry
from bot.core.work import POST
from bot.features.game_files import reading
from bot.features.game_files.refusals import BadGame
from bot.storage import codec, steps, tables, texts
from bot.storage.pictures import digest_of
from bot.storage.records import Text as TextRow
from rules.game import family
from rules.game_file.schema import digest_of as digest_of_game
from rules.refusal import Refusal

ROWS_AT_ONCE = 20
Row = Mapping[str, Any]


class _Readers:
    """A function to decode each column that needs one. For a game that is not installed, only the JSON is checked."""

    def __init__(self, games: Registry, editions: Collection[tuple[int, bytes]]) -> None:
        """`editions` has the campaign and the digest of each game file that is there."""
        self._editions = editions
        self._games, self._known = games, {game.rules.id for game in games}
        self._other_games = False
        self.by_column: dict[tuple[str, str], Callable[[Row], object]] = {
            ("campaigns", "charter"): self._charter,
            ("game_files", "text"): self._game_file,
            ("encounters", "system"): self._system,
            ("encounters", "waits"): lambda row: codec.WAITS.loads(row["waits"]),
            ("steps", "state"): self._state,
            ("steps", "record"): self._record,
            ("texts", "value"): lambda row: json.loads(row["value"]),
            ("texts", "residue"): lambda row: json.loads(row["residue"]),
            ("forgettings", "names"): lambda row: json.loads(row["names"]),
            ("sheets", "data"): lambda row: self._sheet(row["kind"], row["data"]),
            ("scenes", "data"): self._scene,
            ("outbox", "post"): lambda row: POST.loads(row["post"]),
            ("pictures", "data"): lambda row: _require(digest_of(row["data"]) == row["digest"]),
        }

    def _require_editions(self, campaign_id: int, digests: Iterable[str]) -> None:
        _require(all((campaign_id, digest.encode()) in self._editions for digest in digests if digest))

    def _charter(self, row: Row) -> None:
        self._require_editions(row["id"], codec.OPTIONS.loads(row["charter"]).games.values())

    def _game_file(self, row: Row) -> None:
        _require(digest_of_game(row["text"]) == row["digest"])
        try:
            book = reading.book_of(self._games, row["text"])
        except BadGame:  # it is based on a game that is not installed
            return
        if book or self._games.own:
            reading.read(self._games, row["text"])

    def _system(self, row: Row) -> None:
        self._other_games |= family(row["system"]) not in self._known

    def _state(self, row: Row) -> None:
        if family(system := row["system"].decode()) in self._known:
            state = steps.unpack_state(self._games.codecs, system, row["state"], row["texts"])
            _require(state.system == system)
            self._require_editions(row["campaign_id"], [state.edition])
        else:
            _require(json.loads(zlib.decompress(row["state"]))[1]["system"] == system)

    def _scene(self, row: Row) -> None:
        if family(system := json.loads(row["data"])[1]["system"]) in self._known:
            self._games.codecs.scene(system).loads(row["data"])

    def _record(self, row: Row) -> None:
        record = codec.RECORD.loads(texts.expand_record(texts.decompress(row["record"]), row["texts"]))
        self._require_editions(row["campaign_id"], (digest for both in record.games.values() for digest in both))
        for change in record.sheets:
            for copy in filter(None, (change.before, change.after)):
                self._sheet(copy.kind, copy.data)

    def _sheet(self, kind: str, data: str) -> None:
        if kind not in self._games.sheets and self._other_games:
            json.loads(data)
        else:
            self._games.codecs.sheet(kind).loads(data)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _tables(db: Connection) -> list[Table]:
    """Return the tables as the backup's own revision has them, parents first."""
    schema = MetaData()
    schema.reflect(db, only=lambda name, _: name in tables.metadata.tables)
    return schema.sorted_tables


async def unreadable(db: AsyncConnection, games: Registry) -> AsyncIterator[str]:
    """Yield the location of each value that cannot be read. Its content is never given, since it may be a secret."""
    present, files = await db.run_sync(_tables), tables.game_files
    editions = select(files.c.campaign_id, cast(files.c.digest, LargeBinary))
    rows_there = await db.execute(editions) if any(table.name == files.name for table in present) else ()
    readers = _Readers(games, {(campaign_id, digest) for campaign_id, digest in rows_there})
    for table in present:
        # Text comes as bytes, since the driver would stop at the first that is not UTF-8, and quote it.
        raw = (cast(c, LargeBinary) if isinstance(c.type, Text | LargeBinary) else c for c in table.c)
        query = select(*(type_coerce(value, NullType()).label(c.name) for value, c in zip(raw, table.c, strict=True)))
        if table.name == "steps":
            fights = table.metadata.tables["encounters"]
            system = cast(fights.c.system, LargeBinary).label("system")
            query = query.add_columns(system, fights.c.campaign_id).outerjoin_from(table, fights)
        async with db.stream(query) as result:
            async for rows in result.mappings().partitions(ROWS_AT_ONCE):
                for row in rows:
                    found = await _texts_of(db, dict(row)) if table.name == "steps" else {}
                    if column := _first_unreadable_column(readers, table, dict(row, texts=found)):
                        yield f"{table.name}.{column} ({_row_key(table, dict(row))})"


async def _texts_of(db: AsyncConnection, step: Row) -> texts.Texts:
    """Return the texts that a step refers to. What cannot be read is left out, and its own column reports it."""
    found: dict[int, TextRow] = {}
    for column in ("state", "record"):
        with suppress(ValueError, TypeError, zlib.error, DBAPIError):
            found |= await texts.load(db, step["encounter_id"], texts.references(texts.decompress(step[column])))
    return found


def _first_unreadable_column(readers: _Readers, table: Table, row: dict[str, Any]) -> str | None:
    for column in table.c:
        try:
            if (value := row[column.name]) is None:
                continue
            if isinstance(column.type, Text):
                row[column.name] = value.decode()
            elif not isinstance(column.type, LargeBinary):
                _require(isinstance(value, int))
            if read := readers.by_column.get((table.name, column.name)):
                read(row)
        except (ValueError, LookupError, TypeError, AttributeError, zlib.error, Refusal):
            return column.name
    return None


def _row_key(table: Table, row: Row) -> str:
    keys = ("encounter_id", "revision") if table.name == "steps" else table.primary_key.columns.keys()
    shown = {key: row[key].decode(errors="replace") if isinstance(row[key], bytes) else row[key] for key in keys}
    return ", ".join(f"{key} {value!r}" for key, value in shown.items())
