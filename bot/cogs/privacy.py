import discord

from bot.cogs.base import Click, Group, on_click, slash
from bot.service import forgetting, personal_data
from bot.service.work import Work
from bot.ui.post import Reply


class Privacy(Group, name="privacy", description="What Roundkeeper holds about you"):
    @slash("Get a copy of your data on this server")
    async def export(self, interaction: discord.Interaction) -> None:
        await self.door.read(interaction, personal_data.export)

    @slash("Erase your id, name and prose on this server")
    async def forget(self, interaction: discord.Interaction) -> None:
        await self.door.read(interaction, forgetting.ask)


@on_click("forget")
async def forget(work: Work, _: Click) -> Reply:
    return await forgetting.forget(work)
