from typing import ClassVar

from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, on_click, slash
from bot.features.privacy import forgetting, service
from bot.features.privacy.messages import ForgetButton
from bot.text.post import Reply


class PrivacyCog(BaseCog):
    groups: ClassVar = {"privacy": "What Roundkeeper holds about you"}

    @slash("privacy export", "Get a copy of your data on this server")
    async def export(self, work: ReadOnlyWork) -> Reply:
        return await service.export(work)

    @slash("privacy forget", "Erase your id, name and prose on this server")
    async def ask_to_forget(self, work: ReadOnlyWork) -> Reply:
        return await forgetting.ask(work)

    @on_click
    async def forget(self, work: UnitOfWork, _: ForgetButton) -> Reply:
        return await forgetting.forget(work)
