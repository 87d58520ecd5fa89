"""The `/sheet` subcommand that makes the game's sheets."""

from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, slash
from bot.features.sheets import service as sheets
from bot.text.post import Reply

from .rules import Child


class SnowballsCog(BaseCog):
    @slash("sheet child", "Snowballs: create a child", aim="From 0 to 3, added to your d6")
    async def child(self, work: UnitOfWork, name: str, aim: int, npc: bool = False) -> Reply:
        return await sheets.create(work, Child, None, npc, name=name, aim=aim)
