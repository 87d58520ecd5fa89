"""`/init save` and the `/scene` commands."""

from typing import ClassVar

from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.features.scenes import service
from bot.features.scenes.messages import DeleteSceneButton, ReplaceSceneButton, ScenesPage
from bot.text.post import Reply


class ScenesCog(BaseCog):
    groups: ClassVar = {"scene": "Fights that are prepared and kept"}

    @slash("init save", "GM: keep this fight's zones and NPCs as a scene", name="The scene's name, for GMs only")
    async def save(self, work: UnitOfWork, name: str) -> Reply:
        return await service.save(work, name)

    @on_click
    async def save_over(self, work: UnitOfWork, button: ReplaceSceneButton) -> Reply:
        return await service.save_over(work, button)

    @slash("scene list", "GM: the scenes that are ready to open")
    async def index(self, work: ReadOnlyWork) -> Reply:
        return await service.index(work)

    @slash("scene delete", "GM: delete a saved scene", name=Option("The scene", service.suggest_saved))
    async def ask_to_delete(self, work: ReadOnlyWork, name: str) -> Reply:
        return await service.ask_to_delete(work, name)

    @on_click
    async def delete(self, work: UnitOfWork, button: DeleteSceneButton) -> Reply:
        return await service.delete(work, button)

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: ScenesPage) -> Reply:
        return await service.index(work, button.page)
