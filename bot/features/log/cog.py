from typing import ClassVar

from bot.core.work import ReadOnlyWork
from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.features.log import service
from bot.features.log.messages import LogPage
from bot.text.post import Reply

FORMATS = {"markdown": "Markdown", "bbcode": "BBCode", "html": "HTML", "json": "JSON"}
WHICH_LOG = public(
    Option("The fight's log, or the campaign's log between fights", choices={"fight": "fight", "campaign": "campaign"})
)


class LogCog(BaseCog):
    groups: ClassVar = {"log": "The record of the fight"}

    @slash("log show", "Read the log", of=WHICH_LOG)
    async def show(self, work: ReadOnlyWork, of: str = "fight") -> Reply:
        return await service.show(work, between=of == "campaign")

    @slash("log export", "Get the log as a file", format_=Option("By default, Markdown", choices=FORMATS), of=WHICH_LOG)
    async def export(self, work: ReadOnlyWork, format_: str = "markdown", of: str = "fight") -> Reply:
        return await service.export(work, format_, between=of == "campaign")

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: LogPage) -> Reply:
        return await service.show(work, between=button.between, before=button.before)
