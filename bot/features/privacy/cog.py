import discord

from bot.core.work import UnitOfWork
from bot.discord_io.cog import Click, Group, on_click, slash
from bot.features.privacy import forgetting
from bot.features.privacy import service as personal_data
from bot.text.post import Reply


class Privacy(Group, name="privacy", description="What Roundkeeper holds about you"):
    @slash("Get a copy of your data on this server")
    async def export(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, personal_data.export)

    @slash("Erase your id, name and prose on this server")
    async def forget(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, forgetting.ask)


@on_click("forget")
async def forget(work: UnitOfWork, _: Click) -> Reply:
    return await forgetting.forget(work)
