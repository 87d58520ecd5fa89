"""The `/privacy` commands."""

from typing import ClassVar

from bot.core.work import ReadOnlyWork
from bot.discord_io.background import PAUSES, RetryingJob
from bot.discord_io.cog import BaseCog, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.privacy import forgetting, service
from bot.features.privacy.messages import ForgetButton, forgotten, with_policy
from bot.text.post import Reply


class PrivacyCog(BaseCog):
    groups: ClassVar = {"privacy": "What Roundkeeper holds about you"}

    async def cog_load(self) -> None:
        dispatcher = self.dispatcher
        self._forgetter = forgetting.Forgetter(
            dispatcher.transactions, dispatcher.long_work.shards, dispatcher.announce
        )
        self._finishing = RetryingJob(dispatcher.long_work.tasks, "finish forgetting", self._forgetter.finish_all)
        if await self._forgetter.pending():
            self._finishing.request()

    @slash("privacy export", "Get a copy of your data on this server")
    async def export(self, responder: Responder) -> None:
        async with (
            self.dispatcher.long_work.running(responder) as progress,
            self.dispatcher.transactions.snapshot(responder.caller) as work,
        ):
            post = await service.export(work, progress)
        await responder.send_private(with_policy(responder.t, post, self.dispatcher.privacy_policy))

    @slash("privacy forget", "Erase your id, name and prose on this server")
    async def ask_to_forget(self, work: ReadOnlyWork) -> Reply:
        return with_policy(work.t, await forgetting.ask(work), self.dispatcher.privacy_policy)

    @on_click
    async def forget(self, responder: Responder, _: ForgetButton) -> None:
        async with self.dispatcher.long_work.running(responder) as progress:
            await self._forgetter.request(responder.caller)
            responder.committed = True
            try:
                await self._forgetter.finish(responder.caller.guild, progress)
            except Exception:
                self._finishing.request(PAUSES[0])
                raise
        await responder.send_private(forgotten(responder.t), replacing=True)
