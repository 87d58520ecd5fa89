"""The `/log` commands and their buttons."""

from typing import ClassVar

from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.discord_io.responder import Responder
from bot.features.log import exporting, fight_names, service
from bot.features.log.messages import ChosenLogPage, LogPage, PlayersLog
from bot.play.summaries import JobProgress

FORMATS = {"markdown": "Markdown", "bbcode": "BBCode", "html": "HTML", "json": "JSON"}
WHICH_LOG = public(
    Option("The fight's log, or the campaign's log between fights", choices={"fight": "fight", "campaign": "campaign"})
)


FIGHT = Option("An earlier fight of the campaign", fight_names.suggest)
VIEW = Option("What you may see, or only what every player may", choices={"own": "own", "players": "players"})


class LogCog(BaseCog):
    groups: ClassVar = {"log": "The record of the fight"}

    @slash("log show", "Read the log", of=WHICH_LOG, fight=FIGHT, view=VIEW)
    async def show(self, responder: Responder, of: str = "fight", fight: str | None = None, view: str = "own") -> None:
        log = self._log(responder)
        await responder.send_private(await service.show(log, await service.parse_query(log, of, fight, view)))

    @slash(
        "log export",
        "Get the log as a file",
        format_=Option("By default, Markdown", choices=FORMATS),
        of=WHICH_LOG,
        fight=FIGHT,
        view=VIEW,
    )
    async def export(
        self,
        responder: Responder,
        format_: str = "markdown",
        of: str = "fight",
        fight: str | None = None,
        view: str = "own",
    ) -> None:
        async with self.dispatcher.long_work.running(responder) as progress:
            log = self._log(responder, progress)
            post = await exporting.export(log, await service.parse_query(log, of, fight, view), format_)
        await responder.send_private(post)

    @on_click
    async def turn_page(self, responder: Responder, button: LogPage) -> None:
        page = await service.show(self._log(responder), service.LogQuery(button.between), button.before)
        await responder.send_private(page, replacing=True)

    @on_click
    async def turn_chosen_page(self, responder: Responder, button: ChosenLogPage) -> None:
        query = service.LogQuery(button.between, button.fight, button.players)
        await responder.send_private(await service.show(self._log(responder), query, button.before), replacing=True)

    @on_click
    async def export_for_players(self, responder: Responder, button: PlayersLog) -> None:
        async with self.dispatcher.long_work.running(responder) as progress:
            post = await exporting.for_players(self._log(responder, progress), button)
        await responder.send_private(post)

    def _log(self, responder: Responder, progress: JobProgress | None = None) -> service.Log:
        return service.Log(self.dispatcher.transactions, responder.caller, progress)
