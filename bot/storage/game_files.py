"""The texts of a campaign's games, by digest. None is changed or deleted, since undo and ended fights refer to them."""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.attempts import computed
from bot.storage.codec import Codecs, Connection
from bot.storage.errors import UnreadableGameError
from bot.storage.tables import game_files
from rules.game_file import GameFile
from rules.game_file.mistakes import BadGameFileError
from rules.game_file.schema import digest_of

INLINE = 3000  # characters; a longer text is read off the event loop
BATCH = 20  # texts in memory at once
_c = game_files.c
log = logging.getLogger(__name__)


@contextmanager
def passing_over_damage() -> Iterator[None]:
    """Log a game that cannot be read and go on, in work that covers other campaigns too."""
    try:
        yield
    except UnreadableGameError as error:
        log.warning("%s", error)


async def digests(db: AsyncConnection, campaign_id: int) -> list[str]:
    return sorted(await db.scalars(select(_c.digest).filter_by(campaign_id=campaign_id)))


async def texts(db: AsyncConnection, campaign_id: int, wanted: Collection[str]) -> dict[str, str]:
    """Return those of the texts that are there, by digest."""
    query = select(_c.digest, _c.text).where(_c.campaign_id == campaign_id, _c.digest.in_(wanted))
    return dict(sorted((row.digest, row.text) for row in await db.execute(query)))


def _read(codecs: Codecs, system: str, digest: str, text: str) -> GameFile | None:
    """Return the file, or None if the text is damaged. Every campaign that has this digest will be given it."""
    try:
        return codecs.game_file(system, text) if digest_of(text) == digest else None
    except (BadGameFileError, ValueError):
        return None


async def load(db: Connection, campaign_id: int, system: str, digest: str) -> GameFile | None:
    """Return that edition of a game, read once for the whole process. With no digest, it is the book, if any."""
    if not digest:
        return db.codecs.books.get(system)
    if (file := db.codecs.game_files.get(digest)) is None:
        text = (await texts(db, campaign_id, [digest])).get(digest, "")
        if (file := await computed(_read, db.codecs, system, digest, text, small=len(text) <= INLINE)) is None:
            raise UnreadableGameError(f"The game file {digest} of campaign {campaign_id} is missing or damaged.")
    db.codecs.game_files[digest] = file
    return file


async def current(db: Connection, campaign_id: int, editions: Mapping[str, str]) -> Mapping[str, GameFile]:
    """Return the file of each game that has one, given the digests of a campaign's own."""
    if not editions:
        return db.codecs.books
    own = {system: await load(db, campaign_id, system, digest) for system, digest in editions.items()}
    return db.codecs.books | {system: file for system, file in own.items() if file}


async def add_texts(db: AsyncConnection, campaign_id: int, new: Mapping[str, str]) -> None:
    """Store texts that the campaign does not have, by digest."""
    if new:
        rows = [{"campaign_id": campaign_id, "digest": digest, "text": text} for digest, text in new.items()]
        await db.execute(insert(game_files), rows)


async def add(db: Connection, campaign_id: int, file: GameFile) -> None:
    if file.digest and not await texts(db, campaign_id, [file.digest]):
        await add_texts(db, campaign_id, {file.digest: file.text})
    if file.digest and file.digest not in db.codecs.game_files:
        db.codecs.game_files[file.digest] = file
