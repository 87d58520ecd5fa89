"""The picture of a fight. `board` says what is in it, `layout` where its zones go, and `drawing` paints it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.fight_view import FightView
from bot.images.maps.board import Board, board_of, described
from bot.storage import pictures
from bot.storage.workers import run_in_worker
from bot.text.post import File
from bot.text.translator import Translator

FILE = "map.webp"


@dataclass(frozen=True)
class Sketch:
    """All that the picture needs, so that it can be drawn with no connection held."""

    board: Board
    portraits: Mapping[str, bytes]

    async def drawn(self) -> File:
        from bot.images.maps.drawing import draw

        return File(FILE, await run_in_worker(draw, self.board, self.portraits), described(self.board))


async def board(db: AsyncConnection, t: Translator, shown: FightView, campaign: int) -> Board:
    return board_of(t, shown, await pictures.portraits_of(db, campaign, {unit.source for unit in shown.view.units}))


async def with_portraits(db: AsyncConnection, shown: Board, campaign: int) -> Sketch:
    found = await pictures.load(db, campaign, {token.portrait for area in shown.areas for token in area.tokens})
    return Sketch(shown, {digest: picture.data for digest, picture in found.items()})


async def sketch(db: AsyncConnection, t: Translator, shown: FightView, campaign: int) -> Sketch:
    return await with_portraits(db, await board(db, t, shown, campaign), campaign)
