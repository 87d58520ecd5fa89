"""The texts of a campaign's games, by digest. None is changed or deleted, since undo and ended fights refer to them."""

from collections.abc import Mapping

from sqlalchemy import insert, select

from bot.storage.attempts import computed
from bot.storage.codec import Connection
from bot.storage.tables import game_files
from rules.game_file import GameFile

INLINE = 3000  # characters; a longer text is read off the event loop
_c = game_files.c


async def _text(db: Connection, campaign_id: int, digest: str) -> str | None:
    text: str | None = await db.scalar(select(_c.text).where(_c.campaign_id == campaign_id, _c.digest == digest))
    return text


async def load(db: Connection, campaign_id: int, system: str, digest: str) -> GameFile | None:
    """Return that edition of a game, read once for the whole process. With no digest, it is the book, if any."""
    if not digest:
        return db.codecs.books.get(system)
    if (file := db.codecs.game_files.get(digest)) is None:
        if (text := await _text(db, campaign_id, digest)) is None:
            raise ValueError(f"game file {digest} is missing")
        file = await computed(db.codecs.game_file, system, text, small=len(text) <= INLINE)
    db.codecs.game_files[digest] = file
    return file


async def current(db: Connection, campaign_id: int, digests: Mapping[str, str]) -> Mapping[str, GameFile]:
    """Return the file of each game that has one, given the digests of a campaign's own."""
    if not digests:
        return db.codecs.books
    own = {system: await load(db, campaign_id, system, digest) for system, digest in digests.items()}
    return db.codecs.books | {system: file for system, file in own.items() if file}


async def add(db: Connection, campaign_id: int, file: GameFile) -> None:
    if file.digest and await _text(db, campaign_id, file.digest) is None:
        await db.execute(insert(game_files).values(campaign_id=campaign_id, digest=file.digest, text=file.text))
    if file.digest and file.digest not in db.codecs.game_files:
        db.codecs.game_files[file.digest] = file
