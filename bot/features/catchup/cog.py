from bot.discord_io.cog import BaseCog, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.catchup import service
from bot.features.catchup.messages import EarlierButton, ReadOnButton
from bot.features.log.service import Log


class CatchUpCog(BaseCog):
    """A page never replaces the one before: it would be gone, though marked as read."""

    @slash("catchup", "What you have missed in this campaign")
    async def catch_up(self, responder: Responder) -> None:
        await self._tell(responder, skip=False)

    @on_click
    async def read_on(self, responder: Responder, button: ReadOnButton) -> None:
        await self._tell(responder, skip=button.skip)

    @on_click
    async def read_again(self, responder: Responder, button: EarlierButton) -> None:
        log = Log(self.dispatcher.transactions, responder.caller)
        await responder.send_private(await service.earlier(log, button.before))

    async def _tell(self, responder: Responder, *, skip: bool) -> None:
        log = Log(self.dispatcher.transactions, responder.caller)
        post, marks = await service.catch_up(log, skip=skip)
        await responder.send_private(post)
        await service.mark(log, marks)
