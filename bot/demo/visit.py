"""One person in the playground: what they do, and what the page then shows."""

from base64 import b64decode
from dataclasses import asdict
from typing import Any

import discord
import simcord
from simcord.actors import MemberActor
from simcord.results import InteractionResult

from bot.demo import cantina, guide, screen, slash
from bot.demo.scenes import SCENES
from bot.demo.screen import Json
from bot.demo.slash import InputError, Upload
from bot.demo.stage import ANA, GM, FightStatus, Simulator, Stage, translator
from bot.demo.table import Table
from bot.features.actions.messages import ActForm
from bot.text.markup import size

LONGEST_MESSAGE = 2000
LANGUAGES = {"en": "English", "fr": "Français", "pt-BR": "Português"}


class Visit:
    table: Table

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._form: InteractionResult | None = None
        self._cantina: Stage | None = None  # opened at the first visit
        self._aside = False  # the visitor is there
        self._played = False  # the visitor has something to lose

    @property
    def stage(self) -> Stage:
        return self._cantina if self._aside and self._cantina else self.table.stage

    @property
    def _seats(self) -> tuple[str, ...]:
        return (*self.table.seats, *cantina.REGULARS, cantina.SECOND_GM) if self._cantina else self.table.seats

    @property
    def seat(self) -> str:
        return self.table.visitor or GM

    @property
    def _member(self) -> MemberActor:
        return self.stage.server.member(self.seat)

    async def open(self, scene: str, language: str) -> None:
        """Open a scene on a server of its own, so that nothing done in one scene can spoil the next."""
        self._form, self._played, self._cantina, self._aside = None, False, None, False
        self.table = await Table.open(self._simulator.server(language), translator(language), SCENES[scene], ANA)
        await self._let_others_play()

    async def answer(self, action: Json) -> Json:
        """Do what the page asks, and return all that it must then show."""
        mistake = ""
        try:
            await self._perform(action)
        except (InputError, simcord.SetupError, simcord.BackendError) as error:
            mistake = str(error)
        return await self._page() | {"mistake": mistake}

    async def _perform(self, action: Json) -> None:
        match action:
            case {"do": "look"}:
                pass
            case {"do": "scene", "value": str(scene)} if scene in SCENES:
                await self.open(scene, self.stage.t.language)
            case {"do": "language", "value": str(language)} if language in LANGUAGES:
                await self.open(self.table.scene.channel, language)
            case {"do": "seat", "value": str(seat)}:
                await self._sit(seat)
            case {"do": "channel", "value": str(name)}:
                await self._go_to(name)
            case {"do": "day"}:
                await self.table.pass_a_day()
                await self._let_others_play()
            case {"do": "play"}:
                await self.table.play_on()
            case {"do": "click", "message": str(message), "control": str(control)} if message.isdecimal():
                await self._click(int(message), control, action.get("choice"))
            case {"do": "menu", "message": str(message), "value": str(entry)} if (
                message.isdecimal() and entry in self._menu
            ):
                await self._handle_result(
                    await self._member.context_menu(self.stage.channel, entry, self._shown(int(message)))
                )
            case {"do": "submit", "values": dict(values)}:
                await self._submit(values)
            case {"do": "cancel"}:
                self._form = None
            case {"do": "type", "value": str(line), "file": {"name": str(name), "data": str(data)}}:
                await self._type(line.strip(), (name, b64decode(data)))
            case {"do": "type", "value": str(line)}:
                await self._type(line.strip())
            case _:
                raise self._stale()

    async def _go_to(self, name: str) -> None:
        self._aside, self._form = name == cantina.NAME, None
        if self._aside and not self._cantina:
            self._cantina, self.table.visitor = await cantina.open_(self.table.setup), next(iter(cantina.REGULARS))

    async def _sit(self, seat: str) -> None:
        if seat not in self._seats:
            raise self._stale()
        self.table.visitor, self._form = seat, None
        await self._let_others_play()

    @property
    def _menu(self) -> list[str]:
        return [entry.name for entry in self.stage.bot.tree.get_commands(type=discord.AppCommandType.message)]

    def _shown(self, message: int) -> discord.Message:
        shown = next((m for m in self.stage.channel.history(viewer=self._member) if m.id == message), None)
        if shown is None:
            raise self._stale()
        return shown

    async def _click(self, message: int, control: str, choice: str | None = None) -> None:
        shown = self._shown(message)
        if choice is None:
            await self._handle_result(await self._member.click(shown, custom_id=control))
        else:
            await self._handle_result(await self._member.select(shown, [choice], custom_id=control))

    async def _submit(self, values: dict[str, Any]) -> None:
        if not (self._form and self._form.modal):
            raise self._stale()
        for label in self._form.modal["components"]:
            control = label["component"]
            most, chosen = control.get("max_values") or 1, values.get(control["custom_id"])
            if isinstance(chosen, dict):
                values[control["custom_id"]] = (chosen["name"], b64decode(chosen["data"]))
            if "options" in control and isinstance(chosen, list) and len(chosen) > most:
                raise InputError(self.stage.t("{option}: choose {most} at most.", option=label["label"], most=most))
        await self._handle_result(
            await self._member.submit_modal(self._form, {k: v for k, v in values.items() if v is not None})
        )

    async def _type(self, line: str, upload: Upload | None = None) -> None:
        if line.startswith("/") and not line.startswith("//"):
            name, options = slash.read(self.stage, line, upload)
            await self._handle_result(await self._member.slash(self.stage.channel, name, **options))
        elif size(line) > LONGEST_MESSAGE:
            raise InputError(self.stage.t("Discord takes {most} characters in a message.", most=LONGEST_MESSAGE))
        else:
            await self._member.send(self.stage.channel, line, attachments=[upload] if upload else [])

    async def suggest(self, line: str) -> list[slash.Suggestion]:
        try:
            return await slash.suggest(self.stage, self.seat, line)
        except (InputError, simcord.SetupError):  # the line is not finished; sending it says what is wrong
            return []

    async def story(self) -> discord.Attachment:
        result = await self._member.slash(self.stage.channel, "story export")
        for answer in (result.response, *result.followups):
            if answer and answer.attachments:
                return answer.attachments[0]
        raise InputError(result.response.content if result.response else "")

    def attachment(self, number: int) -> discord.Attachment | None:
        history = self.stage.channel.history(viewer=self._member)
        return next((file for message in history for file in message.attachments if file.id == number), None)

    def _stale(self) -> InputError:
        return InputError(self.stage.t("The page was out of date. Try again."))

    async def _handle_result(self, result: InteractionResult) -> None:
        self._form = result if result.modal else None
        if not self._form:
            self._played = True
            await self._let_others_play()

    async def _let_others_play(self) -> None:
        """Let the GM narrate, and the other seats play.

        They wait to be asked if the visitor is the GM, who may want a seat back, or has opened a fight of their own.
        """
        now = await self.table.narrate()
        if self.seat in self.table.scene.heroes and not self._aside and now and now.fight == self.table.fight:
            await self.table.play_on()

    def _open_form(self, now: FightStatus | None, messages: list[Json]) -> Json | None:
        """Return the open form. The scene fills in only the one that the guide leads to, and a post only once."""
        if not (modal := self._form and self._form.modal):
            return None
        if not (now and now.fight == self.table.fight and modal["custom_id"].split(":")[1] == ActForm.VERB):
            return screen.form(modal, "", {})
        scene = self.table.scene
        post = scene.line(self.seat, now.state.round)
        posted = any(screen.html(self.stage, post) == message["html"] for message in messages)
        return screen.form(modal, "" if posted else post, scene.choices(now.state.round))

    async def _page(self) -> Json:
        table, stage, t = self.table, self.stage, self.stage.t
        now = await stage.standing()
        advice = guide.preparing(table) if await stage.preparing() else guide.advise(table, now)
        advice = await cantina.advise(stage, self.seat) if self._aside else advice
        messages, channels = screen.messages(stage, self.seat), (table.scene.channel, cantina.NAME)
        return {
            "view": f"{stage.channel.id}",
            "language": t.language,
            "languages": LANGUAGES,
            "scene": table.scene.channel,
            "scenes": {key: t(scene.label) for key, scene in SCENES.items()},
            "seat": self.seat,
            "seats": {seat: t("GM") if seat == GM else seat for seat in self._seats},
            "channel": channels[self._aside],
            "channels": {name: f"# {name}" for name in channels},
            "who": guide.whose_seat(
                table, await table.stage.characters(self.seat), gm=self.seat in (GM, cantina.SECOND_GM)
            ),
            "warning": t("This starts afresh, and erases all that you have played here.") if self._played else "",
            "advice": asdict(advice) | {"html": screen.html(stage, advice.text)},
            "messages": messages,
            "form": self._open_form(now, messages),
            "menu": [{"value": entry, "label": t(entry)} for entry in self._menu],
            "words": {
                "menu": t("Message menu"),
                "about": t("The real bot and real dice, on a simulated Discord server. Nothing is kept."),
                "day": t("A day passes"),
                "box": t("Write, or type / for a command"),
                "send": t("Send"),
                "cancel": t("Cancel"),
                "attach": t("Attach a file"),
                "private": t("Only you can see this"),
                "jump": t("Go to the button"),
                "closed": t("The playground has stopped. Start it again from the terminal."),
            },
        }
