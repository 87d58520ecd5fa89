"""The `/catchup` command and its buttons."""

from bot.discord_io.cog import BaseCog, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.catchup import service
from bot.features.catchup.messages import EarlierButton, ReadOnButton, StrandButton
from bot.features.log.service import Log


class CatchUpCog(BaseCog):
    """Sends each page as a new message, since a page that was replaced would be lost though marked as read."""

    @slash("catchup", "What you have missed in this campaign")
    async def catch_up(self, responder: Responder) -> None:
        await self._send_page(responder, skip=False)

    @on_click
    async def read_on(self, responder: Responder, button: ReadOnButton) -> None:
        await self._send_page(responder, skip=button.skip)

    @on_click
    async def read_again(self, responder: Responder, button: EarlierButton) -> None:
        log = Log(self.dispatcher.transactions, responder.caller)
        await responder.send_private(await service.earlier(log, button.before))

    @on_click
    async def read_elsewhere(self, responder: Responder, button: StrandButton) -> None:
        log = Log(self.dispatcher.transactions, responder.caller)
        await responder.send_private(await service.strand(log, button.channel, button.first))

    async def _send_page(self, responder: Responder, *, skip: bool) -> None:
        log = Log(self.dispatcher.transactions, responder.caller)
        post, marks = await service.catch_up(log, skip=skip)
        await responder.send_private(post)
        await service.mark(log, marks)
