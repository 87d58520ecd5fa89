"""One person in the playground: what they do, and what the page then shows."""

from dataclasses import asdict
from typing import Any

import discord
from simcord.actors import MemberActor
from simcord.results import InteractionResult

from bot.demo import guide, screen, slash
from bot.demo.scenes import SCENES
from bot.demo.screen import Json
from bot.demo.slash import Mistake, Upload
from bot.demo.stage import ANA, GM, Simulator, Stage, translator
from bot.demo.table import Table

LANGUAGES = {"en": "English", "fr": "Français", "pt-BR": "Português"}


class Visit:
    table: Table

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._form: InteractionResult | None = None

    @property
    def stage(self) -> Stage:
        return self.table.stage

    @property
    def seat(self) -> str:
        return self.table.visitor or GM

    @property
    def _member(self) -> MemberActor:
        return self.stage.server.member(self.seat)

    async def open(self, scene: str, language: str) -> None:
        """Each scene gets a server of its own, so nothing done in one can spoil the next."""
        self._form = None
        self.table = await Table.open(self._simulator.server(language), translator(language), SCENES[scene], ANA)
        await self._others_answer()

    async def sit(self, seat: str) -> None:
        if seat not in self.table.seats:
            raise self._stale()
        self.table.visitor, self._form = seat, None
        await self._others_answer()

    async def pass_a_day(self) -> None:
        await self.table.pass_a_day()
        await self._others_answer()

    async def click(self, message: int, control: str, choice: str | None = None) -> None:
        shown = next((m for m in self.stage.channel.history(viewer=self._member) if m.id == message), None)
        if shown is None:
            raise self._stale()
        if choice is None:
            await self._answered(await self._member.click(shown, custom_id=control))
        else:
            await self._answered(await self._member.select(shown, [choice], custom_id=control))

    async def submit(self, values: dict[str, Any]) -> None:
        if self._form is None:
            raise self._stale()
        await self._answered(await self._member.submit_modal(self._form, values))

    def cancel(self) -> None:
        self._form = None

    async def type(self, line: str, upload: Upload | None = None) -> None:
        if line.startswith("/"):
            name, options = slash.read(self.stage, line, upload)
            await self._answered(await self._member.slash(self.stage.channel, name, **options))
        else:
            await self._member.send(self.stage.channel, line, attachments=[upload] if upload else [])

    async def story(self) -> discord.Attachment:
        result = await self._member.slash(self.stage.channel, "story export")
        for answer in (result.response, *result.followups):
            if answer and answer.attachments:
                return answer.attachments[0]
        raise Mistake(result.response.content if result.response else "")

    def attachment(self, number: int) -> discord.Attachment | None:
        history = self.stage.channel.history(viewer=self._member)
        return next((file for message in history for file in message.attachments if file.id == number), None)

    def _stale(self) -> Mistake:
        return Mistake(self.stage.t("The page was out of date. Try again."))

    async def _answered(self, result: InteractionResult) -> None:
        self._form = result if result.modal else None
        if not self._form:
            await self._others_answer()

    async def _others_answer(self) -> None:
        """From the GM's seat, the players wait to be asked: the visitor may want their own back."""
        await (self.table.narrate() if self.seat == GM else self.table.play_on())

    async def page(self) -> Json:
        table, stage, t = self.table, self.stage, self.stage.t
        now = await stage.standing()
        advice = guide.advise(table, now)
        post = table.scene.line(self.seat, now.state.round) if now and now.fight == table.fight else ""
        messages = screen.messages(stage, self.seat)
        if any(screen.html(stage, post) in message["html"] for message in messages):
            post = ""
        return {
            "view": f"{stage.channel.id}",
            "language": t.language,
            "languages": LANGUAGES,
            "scene": table.scene.channel,
            "scenes": {key: t(scene.label) for key, scene in SCENES.items()},
            "seat": self.seat,
            "seats": {seat: guide.seat_name(table, seat) for seat in table.seats},
            "who": guide.whose_seat(table),
            "advice": asdict(advice) | {"html": screen.html(stage, advice.text)},
            "messages": messages,
            "form": self._form and self._form.modal and screen.form(self._form.modal, post),
            "words": {
                "about": t("The real bot and real dice, on a simulated Discord server. Nothing is kept."),
                "day": t("A day passes"),
                "box": t("Type / for any command"),
                "send": t("Send"),
                "cancel": t("Cancel"),
                "attach": t("Attach a file"),
                "private": t("Only you can see this"),
                "jump": t("Go to the button"),
                "closed": t("The playground has stopped. Start it again from the terminal."),
            },
        }
