"""The `/forecast` command."""

from bot.core.computing import computed
from bot.discord_io.cog import BaseCog, slash
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.responder import Responder
from bot.features.forecast import messages, service
from bot.features.forecast.report import report
from bot.features.forecast.runner import Forecaster


class ForecastCog(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._forecaster = Forecaster()

    @slash("forecast", "GM: play this fight out up to 1,000 times, to see how it may go")
    async def forecast(self, responder: Responder) -> None:
        async with self.dispatcher.transactions.read(responder.caller) as work:
            job = await service.prepare(work)
        endings = await self._forecaster.run(
            responder.caller.guild, job, lambda done: responder.progress(messages.progress(work.t, done, job.runs))
        )
        await responder.send_private(await computed(report, work.t, job, endings))
