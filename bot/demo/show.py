"""`roundkeeper demo`: the three scenes and the cantina, with every seat playing itself, printed as a story."""

import asyncio
import re
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord
from rich.console import Console
from rich.text import Text
from simcord.builders import ChannelHandle

from bot.demo import cantina, screen
from bot.demo.scenes import SCENES
from bot.demo.server import Server
from bot.demo.stage import DAY, GM, Stage, in_character, simulator, translator
from bot.demo.table import Table
from bot.text.markdown import plain
from bot.text.translator import Translator
from rules.dice import RandomDice

SEED = 7
MAX_ROUNDS = 50
WIDTH = 100
_UNPRINTED = ("/narrate", "/say", "/zone", "/init add", "/init open", "/init join", "/campaign")
_ATTACKS = ("💥", "💨", "🛡️", "🛩️")  # of all the small print, only theirs is shown
# From a call to play to the end of its message; and the tables that follow a fight's summary.
_CALL = re.compile(r"^(?:▶️|🏁 [^\n]*<@|<@|⚔️ \*\*).*", re.MULTILINE | re.DOTALL)


class PrintedStage(Stage):
    """Prints the commands that move the fight, the posts, and what comes of them."""

    def __init__(self, console: Console, server: Server, t: Translator, channel: ChannelHandle) -> None:
        super().__init__(server, t, channel)
        self._console, self._shown = console, set[int]()

    async def type(self, who: str, line: str, **given: Any) -> None:
        if not line.startswith(_UNPRINTED):
            self._print(Text(f"{who} › {line}", "cyan"), 0)
        await super().type(who, line, **given)
        self._print_new(quietly=line.startswith(("/init", "/campaign")) and line.startswith(_UNPRINTED))

    async def click(self, who: str, verb: str, **entries: str) -> None:
        await super().click(who, verb, **entries)
        self._print_new(quietly=False)

    async def pass_a_day(self) -> None:
        self._print(Text("⏩ " + self.t.duration(DAY), "bold yellow"), 0)
        await super().pass_a_day()
        self._print_new(quietly=False)

    def _print(self, text: Text, indent: int) -> None:
        if not indent:
            self._console.line()
        for line in text.wrap(self._console, min(self._console.width, WIDTH) - indent):
            line.rstrip()
            self._console.print(Text(" " * indent) + line)

    def _print_new(self, *, quietly: bool) -> None:
        for message in self.channel.history():
            if message.id not in self._shown and not (quietly or message.flags.ephemeral or message.is_system()):
                self._print_message(message)
            self._shown.add(message.id)

    def _print_message(self, message: discord.Message) -> None:
        if in_character(message):
            self._print(Text(message.author.name, "bold magenta"), 0)
            self._print(_prose(message.content), 2)
            outcome = "\n".join(card.description or "" for card in message.embeds)
        else:
            outcome = _CALL.sub("", message.content)
        attack = False
        for line in outcome.splitlines():
            if line.startswith("-# "):
                if attack:
                    self._print(Text(plain(line.removeprefix("-# ")), "dim"), 7)
                continue
            attack = line.startswith(_ATTACKS)
            if line and not (in_character(message) and line.startswith("📝")):
                self._print(Text(plain(self._resolve_tags(line.removeprefix("> ")))), 4)
        for working in filter(None, (card.footer.text for card in message.embeds)):
            self._print(Text(working, "dim"), 7)

    def _resolve_tags(self, line: str) -> str:
        known = screen.names(self)
        line = re.sub(r" \(<t:\d+:R>\)", "", line)
        line = re.sub(r"<t:(\d+):\w>", lambda at: screen.when(self, datetime.fromtimestamp(int(at[1]), UTC)), line)
        line = re.sub(r"<(/[a-z -]+):\d+>", r"\1", line)
        return re.sub(r"<(\S+?)>", lambda found: known.get(found[1], found[0]), line)


def _prose(words: str) -> Text:
    """Return a post's words with italics. The asterisks stay, for terminals that have none."""
    text = Text(words)
    text.highlight_regex(r"\*[^*]+\*", "italic")
    return text


async def _play_to_the_end(table: Table) -> None:
    for _ in range(MAX_ROUNDS):
        await table.play_on()
        now = await table.stage.standing()
        assert now
        for request in now.decisions:
            await table.stage.type(GM, f"/gm approve request:{request.unit.name}")
        if now.decided:
            break
        if table.late(now) and len(now.waiting) == 1:
            await table.pass_a_day()
    await table.stage.type(GM, "/init end")
    await table.narrate()


async def play(language: str, console: Console) -> None:
    t, printed = translator(language), partial(PrintedStage, console)
    async with simulator(RandomDice(SEED)) as simulated:
        for scene in SCENES.values():
            console.line()
            console.rule(t(scene.title))
            table = await Table.open(simulated.server(language), t, scene, None, printed)
            await _play_to_the_end(table)
        console.line()
        console.rule(t("That night, in the cantina"))
        await cantina.play_an_evening(await cantina.open_(table.setup, printed))
    console.print(
        "\n" + t("That was the real bot on a simulated server. `roundkeeper playground` lets you play."), markup=False
    )


def main(language: str) -> None:
    asyncio.run(play(language, Console(highlight=False, emoji=False)))
