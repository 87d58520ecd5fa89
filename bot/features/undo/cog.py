"""The `/undo` command and its buttons."""

from bot.core.messages.buttons import UndoImportButton
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, on_click, public, slash
from bot.features.log.cog import WHICH_LOG
from bot.features.undo import service
from bot.features.undo.messages import RewindButton
from bot.text.post import Reply


class UndoCog(BaseCog):
    @slash("undo", "Take back the last step", steps=public("How many steps"), of=WHICH_LOG)
    async def undo(self, work: UnitOfWork, steps: int | None = None, of: str | None = None) -> Reply:
        return await service.undo(work, steps, of)

    @on_click
    async def confirm(self, work: UnitOfWork, button: RewindButton) -> Reply:
        return await service.confirm(work, button)

    @on_click
    async def take_back_import(self, work: UnitOfWork, button: UndoImportButton) -> Reply:
        return await service.take_back_import(work, button)
