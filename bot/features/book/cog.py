"""The command that exports the story, and its buttons."""

from typing import ClassVar

from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.book import service
from bot.features.book.messages import FORMS, NextPart, OwnPart
from bot.features.log import fight_names
from bot.features.log.service import Log

FORMATS = {"html": "HTML", "markdown": "Markdown", "bbcode": "BBCode"}


class BookCog(BaseCog):
    groups: ClassVar = {"story": "The campaign as a book"}

    @slash(
        "story export",
        "Get the whole campaign, as the players saw it",
        format_=Option("By default, HTML. The others paste into a forum", choices=FORMATS),
        from_=Option("The fight to start at", fight_names.suggest),
    )
    async def export(self, responder: Responder, format_: str = "html", from_: str | None = None) -> None:
        log = Log(self.dispatcher.transactions, responder.caller)
        first = NextPart(form=FORMS.index(format_), fight=await service.first_fight(log, from_), step=0, number=1)
        await self.next_part(responder, first)

    @on_click
    async def next_part(self, responder: Responder, button: NextPart) -> None:
        async with self.dispatcher.long_work.running(responder) as progress:
            post = await service.export(Log(self.dispatcher.transactions, responder.caller, progress), button)
        await responder.send_private(post)

    @on_click
    async def own_part(self, responder: Responder, button: OwnPart) -> None:
        await self.next_part(responder, button)
