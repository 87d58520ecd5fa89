"""One simulated channel, printing each command as typed and everything that the bot says."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from rich.console import Console
from rich.padding import Padding
from rich.text import Text
from simcord.builders import ChannelHandle
from simcord.results import InteractionResult

from bot.core.registry import Registry
from bot.demo.server import SETTLE_SECONDS, Server, hosting_portraits, simulated_bot, speaking
from bot.games.registry import installed_games
from bot.text.documents import plain
from bot.text.markup import escape, quoted, small
from bot.text.translator import Translator
from rules.dice import Dice

GM, ANA, BOB = "GM", "Ana", "Bob"


@asynccontextmanager
async def simulated_server(language: str, dice: Dice | None) -> AsyncIterator[Server]:
    """On a throwaway SQLite file."""
    with TemporaryDirectory() as folder, speaking({None: "en-US" if language == "en" else language}):
        bot = simulated_bot(Path(folder), dice)
        try:
            async with simcord.run(bot, settle_timeout=SETTLE_SECONDS) as env:
                with hosting_portraits():
                    yield Server(env)
        finally:
            await bot.database.close()


class Stage:
    def __init__(self, server: Server, t: Translator, channel: ChannelHandle, console: Console | None) -> None:
        self.server, self.t, self._console = server, t, console
        self.channel = channel
        self._shown: set[int] = set()

    async def type(self, who: str, line: str) -> InteractionResult:
        self._print(Text.assemble("\n", (f"{who} › ", "bold cyan"), (line, "cyan")))
        result = await self.server.type(self.server.member(who), self.channel, line)
        self._catch_up(who)
        return result

    async def click(self, who: str, verb: str) -> None:
        """The latest button that does this."""
        member = self.server.member(who)
        message, button = next(
            (message, button)
            for message in reversed(self.channel.history(viewer=member))
            for button in _buttons(message)
            if (button.custom_id or "").split(":")[1] == verb
        )
        self._print(Text.assemble("\n", (f"{who} › ", "bold cyan"), (f"[{button.label}]", "cyan")))
        await member.click(message, custom_id=button.custom_id)
        self._catch_up(who)

    async def wait(self, hours: int) -> None:
        self._print(Text("\n⏩ " + self.t.duration(hours * 3600), "bold yellow"))
        await self.server.env.advance_time(hours * 3600)
        self._catch_up(GM)

    async def state(self) -> Any:
        """A look at the GM's export, off the transcript, for the script to choose its next move."""
        result = await self.server.type(self.server.member(GM), self.channel, "/log export format:json")
        assert result.response
        self._shown.add(result.response.id)
        return json.loads(await result.response.message.attachments[0].read())

    def _print(self, text: Text | Padding) -> None:
        if self._console:
            self._console.print(text)

    def _catch_up(self, who: str) -> None:
        for message in self.channel.history(viewer=self.server.member(who)):
            if message.id not in self._shown and not message.is_system():
                self._shown.add(message.id)
                self._print(Padding(self._render(message, who), (0, 0, 0, 4), expand=False))

    def _render(self, message: discord.Message, who: str) -> Text:
        cards = [
            f"**{card.title}**\n{card.description}" if card.title else quoted(card.description or "")
            for card in message.embeds
        ]
        cards += [small(escape(line)) for card in message.embeds for line in (card.footer.text or "").splitlines()]
        rows = [Text(self.t("(only {who} sees this)", who=who), "dim italic")] if message.flags.ephemeral else []
        rows += [Text(message.author.name, "bold magenta")] if message.webhook_id else []
        for line in "\n".join(filter(None, (message.content, *cards))).splitlines():
            mark = next((mark for mark in ("-# ", "> ", ">>> ") if line.startswith(mark)), "")
            words = plain(self._unmention(line.removeprefix(mark)))
            rows.append(
                Text(f"   {words}", "dim") if mark == "-# " else Text(f"│ {words}", "italic") if mark else Text(words)
            )
        extras = [
            *(f"📎 {file.filename}" for file in message.attachments),
            *(f"[{b.label}]" for b in _buttons(message)),
        ]
        return Text("\n").join([*rows, *([Text(" ".join(extras), "green")] if extras else [])])

    def _unmention(self, line: str) -> str:
        names = {str(member.id): name for name, member in self.server.members.items()}
        line = re.sub(r"<@(\d+)>", lambda match: f"@{names[match[1]]}", line).replace(
            self.channel.mention, f"#{self.channel.name}"
        )
        line = re.sub(r" \(<t:\d+:R>\)", "", line)
        return re.sub(
            r"<t:(\d+):\w>", lambda match: f"{datetime.fromtimestamp(int(match[1]), UTC):%Y-%m-%d %H:%M} UTC", line
        )


def _buttons(message: discord.Message) -> list[discord.Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [child for row in rows for child in row.children if isinstance(child, discord.Button)]


def translator(language: str) -> Translator:
    return Registry(installed_games()).languages[language]
