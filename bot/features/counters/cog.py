"""The `/counter` command."""

from bot.discord_io.cog import SHEETS, BaseCog, Option, numbers, slash
from bot.discord_io.responder import Responder
from bot.features.counters import history, service
from bot.features.log.service import Log
from rules.refusals import EitherOption, NeedsField


class CountersCog(BaseCog):
    @slash(
        "counter",
        "Spend, earn or look up credits, XP or any other number on a sheet",
        sheet=numbers(SHEETS),
        name=numbers(Option("Such as credits or XP. A GM makes one by naming it", service.suggest)),
        change=numbers("Such as 50 or -20. With no figure, you get its last changes"),
        set_=numbers("Its new level, instead"),
    )
    async def counter(
        self,
        responder: Responder,
        sheet: str,
        name: str,
        change: int | None = None,
        set_: int | None = None,
        reason: str = "",
    ) -> None:
        if change is not None and set_ is not None:
            raise EitherOption(first="change", second="set")
        if change is not None or set_ is not None:
            await self.dispatcher.commit(responder, lambda work: service.count(work, sheet, name, change, set_, reason))
        elif reason:
            raise NeedsField(field="reason", choices=["change", "set"])
        else:
            log = Log(self.dispatcher.transactions, responder.caller)
            await responder.send_private(await history.show(log, sheet, name))
