import discord

from bot.core.work import UnitOfWork
from bot.discord_io.cog import Click, Group, Option, on_click, slash
from bot.features.log import service as record
from bot.features.rulings.cog import LOG
from bot.text.post import Reply

FORMATS = {"markdown": "Markdown", "bbcode": "BBCode", "html": "HTML", "json": "JSON"}


class Log(Group, name="log", description="The record of the fight"):
    @slash("Read the log", of=LOG)
    async def show(self, interaction: discord.Interaction, of: str = "fight") -> None:
        await self.dispatcher.read(interaction, lambda work: record.show(work, between=of == "campaign"))

    @slash("Get the log as a file", format_=Option("By default, Markdown", choices=FORMATS), of=LOG)
    async def export(self, interaction: discord.Interaction, format_: str = "markdown", of: str = "fight") -> None:
        await self.dispatcher.read(interaction, lambda work: record.export(work, format_, between=of == "campaign"))


@on_click("log", writes=False)
async def turn_page(work: UnitOfWork, click: Click) -> Reply:
    return await record.show(work, between=bool(click.arguments[0]), before=click.arguments[1])
