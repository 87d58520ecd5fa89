from typing import ClassVar

from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.discord_io.responder import Responder
from bot.features.log import exporting, service
from bot.features.log.messages import LogPage, PlayersLog

FORMATS = {"markdown": "Markdown", "bbcode": "BBCode", "html": "HTML", "json": "JSON"}
WHICH_LOG = public(
    Option("The fight's log, or the campaign's log between fights", choices={"fight": "fight", "campaign": "campaign"})
)


class LogCog(BaseCog):
    groups: ClassVar = {"log": "The record of the fight"}

    @slash("log show", "Read the log", of=WHICH_LOG)
    async def show(self, responder: Responder, of: str = "fight") -> None:
        await responder.send_private(await service.show(self._log(responder), between=of == "campaign"))

    @slash("log export", "Get the log as a file", format_=Option("By default, Markdown", choices=FORMATS), of=WHICH_LOG)
    async def export(self, responder: Responder, format_: str = "markdown", of: str = "fight") -> None:
        await responder.send_private(await exporting.own(self._log(responder), format_, between=of == "campaign"))

    @on_click
    async def turn_page(self, responder: Responder, button: LogPage) -> None:
        page = await service.show(self._log(responder), between=button.between, before=button.before)
        await responder.send_private(page, replacing=True)

    @on_click
    async def export_for_players(self, responder: Responder, button: PlayersLog) -> None:
        await responder.send_private(await exporting.for_players(self._log(responder), button))

    def _log(self, responder: Responder) -> service.Log:
        return service.Log(self.dispatcher.transactions, responder.caller)
