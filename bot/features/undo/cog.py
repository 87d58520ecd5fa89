from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, on_click, public, slash
from bot.features.log.cog import WHICH_LOG
from bot.features.undo import service
from bot.features.undo.messages import UndoButton
from bot.text.post import Reply


class UndoCog(BaseCog):
    @slash("undo", "Take back the last step", steps=public("How many steps"), of=WHICH_LOG)
    async def undo(self, work: UnitOfWork, steps: int | None = None, of: str | None = None) -> Reply:
        return await service.undo(work, steps, of)

    @on_click
    async def confirm(self, work: UnitOfWork, button: UndoButton) -> None:
        await service.confirm(work, button.fight, button.revision)
