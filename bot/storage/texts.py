"""What people typed, and who they are, stored once for each fight. States and records hold references to these rows.

`extraction` takes the values out of a step as it is written, and `expand` puts them back as it is read. So editing a
post or erasing a person changes a row here, and every revision follows.
"""

import re
import secrets
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.cursors import BRIEF
from bot.storage.records import NOBODY, Text
from bot.storage.tables import encounters, texts
from bot.storage.workers import chunks, yield_to_others

MARK = "\x01"  # a reference is a JSON string: this, then its row's number
REFERENCE = re.compile(r'"\\u0001(\d+)"')
FORGOTTEN = -(1 << 63)  # what an erased person's id becomes, until `unsign` has dealt with it
BATCH = 500  # rows
_TO_THE_GMS = ("owner", "controller")
_ADD = insert(texts).inline().prefix_with(BRIEF)
_LOAD = (
    select(texts)
    .where(texts.c.encounter_id == bindparam("fight"), texts.c.number.in_(bindparam("numbers", expanding=True)))
    .prefix_with(BRIEF)
)

Texts = Mapping[int, Text]  # of one fight, by number


def dumps(value: Any) -> str:
    return to_json(value).decode()


def decompress(packed: bytes) -> str:
    return zlib.decompress(packed).decode()


def reference(text: Text) -> str:
    return f"{MARK}{text.number}"


def number_of(value: Any) -> int | None:
    """Return the number of the row that a stored value refers to, or None if it is no reference."""
    return int(value[1:]) if isinstance(value, str) and value[:1] == MARK and value[1:].isdecimal() else None


def references(stored: str) -> set[int]:
    return set(map(int, REFERENCE.findall(stored)))


def expand(stored: str, found: Texts) -> str:
    """Return stored JSON with each reference replaced by its row's value."""
    yield_to_others()
    plain = REFERENCE.sub(lambda match: dumps(found[int(match[1])].value), stored)
    return dumps(unsign(from_json(plain), FORGOTTEN)) if str(FORGOTTEN) in plain else plain


def expand_record(stored: str, found: Texts) -> str:
    """Expand a step's record. Its edited posts name their editor, and its sheets are JSON within JSON again."""
    if '"data":[' not in stored and not any(text.editor for text in found.values()):
        return expand(stored, found)
    record = from_json(stored)
    yield_to_others()
    for event in record[1]["events"]:
        if (number := number_of(event["seen"].get("say"))) and (post := found[number]).editor:
            event["seen"]["editor"] = post.editor
            if not post.value:
                event["seen"].pop("image", None)
    for change in record[1]["sheets"]:
        for copy in filter(None, (change["before"], change["after"])):
            copy["data"] = expand(dumps(copy["data"]), found)
    return expand(dumps(record), found)


def unsign(value: Any, user: int, key: str = "") -> Any:
    """Return a JSON value without a person's id. Their sheets become unique NPCs, and their units go to the GMs."""
    if isinstance(value, list):
        return [unsign(each, user, key) for each in value if each != user]
    if not isinstance(value, dict):
        return value if value != user else None if key in _TO_THE_GMS else NOBODY
    kept = {name: unsign(each, user, name) for name, each in value.items() if (key, each) != ("crew", user)}
    return kept | {"unique": True} if value.get("owner") == user and "unique" in value else kept


def from_row(row: Any) -> Text:
    value, residue = from_json(row.value), from_json(row.residue)
    return Text(row.number, row.kind, value, residue, row.author_id, row.sheet, row.editor_id)


def to_rows(fight_id: int, new: Iterable[Text]) -> list[dict[str, Any]]:
    return [
        {
            "encounter_id": fight_id,
            "number": text.number,
            "kind": text.kind,
            "value": dumps(text.value),
            "residue": dumps(text.residue),
            "author_id": text.author,
            "sheet": text.sheet,
        }
        for text in new
    ]


async def add(db: AsyncConnection, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        await db.execute(_ADD, rows)


async def load(db: AsyncConnection, fight_id: int, numbers: Collection[int]) -> dict[int, Text]:
    found: dict[int, Text] = {}
    for some in chunks(sorted(numbers), BATCH):
        found |= {row.number: from_row(row) for row in await db.execute(_LOAD, {"fight": fight_id, "numbers": some})}
    return found


def references_by_fight(stored: Iterable[tuple[int, str]]) -> dict[int, set[int]]:
    """Return the numbers of the rows that each (fight, stored JSON) refers to."""
    wanted = defaultdict[int, set[int]](set)
    for fight_id, text in stored:
        yield_to_others()
        wanted[fight_id] |= references(text)
    return wanted


async def load_by_fight(db: AsyncConnection, wanted: Mapping[int, set[int]]) -> dict[int, dict[int, Text]]:
    return {fight_id: await load(db, fight_id, numbers) for fight_id, numbers in wanted.items()}


async def edit(db: AsyncConnection, fight_id: int, number: int, words: str, editor: int | None) -> None:
    own = update(texts).filter_by(encounter_id=fight_id, number=number)
    await db.execute(own.values(value=dumps(words), editor_id=editor))
    await mark_changed(db, encounters.c.id == fight_id)


def new_version() -> int:
    """Return a fight's next `texts_version`. A counter would repeat itself after a rollback."""
    return secrets.randbits(62)


async def mark_changed(db: AsyncConnection, fights: ColumnElement[bool]) -> None:
    """Put the cached states of these fights out of use."""
    await db.execute(update(encounters).where(fights).values(texts_version=new_version()))
