"""One simulated channel, in which a script types commands and looks at the fight."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.builders import ChannelHandle

from bot.client import Roundkeeper
from bot.core.registry import Registry
from bot.demo.server import SETTLE_SECONDS, Server, hosting_portraits, simulated_bot, speaking
from bot.games.registry import installed_games
from bot.storage import fights, sheets
from bot.text.translator import Translator
from rules.dice import Dice
from rules.encounter import ENEMY, Encounter, Request, Unit, won

GM, ANA, BOB = "GM", "Ana", "Bob"
DAY = 86400


@dataclass(frozen=True)
class Simulator:
    env: simcord.Env
    locales: dict[int | None, str]

    def server(self, language: str) -> Server:
        """Return a new server. From now on, everyone's client is in this language."""
        self.locales[None] = "en-US" if language == "en" else language
        return Server(self.env)


@asynccontextmanager
async def simulator(dice: Dice | None) -> AsyncIterator[Simulator]:
    """Run the bot on a simulated Discord, with a throwaway SQLite file."""
    locales: dict[int | None, str] = {}
    with TemporaryDirectory() as folder, speaking(locales):
        bot = simulated_bot(Path(folder), dice, "[discord]\nread_messages = true\n")
        try:
            async with simcord.run(bot, settle_timeout=SETTLE_SECONDS) as env:
                with hosting_portraits():
                    yield Simulator(env, locales)
        finally:
            await bot.database.close()


@dataclass(frozen=True)
class FightStatus:
    """Where the channel's fight stands, secrets included."""

    fight: int
    state: Encounter[Any]
    waiting: list[Unit]

    @property
    def decided(self) -> bool:
        """Whether one side has won, or is the only one left in the fight."""
        return won(self.state.units) or self.alone

    @property
    def alone(self) -> bool:
        return len({unit.side for unit in self.state.units if not unit.hidden}) < 2

    @property
    def enemies(self) -> list[Unit]:
        return [unit for unit in self.state.units if unit.side == ENEMY and unit.fighting and not unit.hidden]

    @property
    def decisions(self) -> list[Request]:
        return [request for request in self.state.requests if not request.is_note]

    def named(self, name: str) -> Unit | None:
        return next((unit for unit in self.state.units if unit.name == name), None)


class Stage:
    def __init__(self, server: Server, t: Translator, channel: ChannelHandle) -> None:
        self.server, self.t, self.channel = server, t, channel
        self.category: ChannelHandle | None = None  # that the campaign is linked to
        self.dismissed: set[int] = set()  # messages that a visitor need not read, such as the script's private answers

    @property
    def bot(self) -> Roundkeeper:
        bot = self.server.env.bot
        assert isinstance(bot, Roundkeeper)
        return bot

    async def type(self, who: str, line: str, **given: Any) -> None:
        """Run a command as that member. Prose and files are given as keywords."""
        result = await self.server.type(self.server.member(who), self.channel, line, **given)
        self.dismissed |= {each.id for each in (result.response, *result.followups) if each and each.ephemeral}

    async def click(self, who: str, verb: str, **entries: str) -> None:
        """Click the latest button of that kind as that member, and send any form with its defaults."""
        member = self.server.member(who)
        message, button = next(
            (message, button.custom_id)
            for message in reversed(self.channel.history())
            for row in message.components
            for button in getattr(row, "children", ())
            if button.custom_id.split(":")[1] == verb
        )
        if form := (result := await member.click(message, custom_id=button)).modal:
            menus = (row["component"] for row in form["components"] if "options" in row["component"])
            chosen = {menu["custom_id"]: [o["value"] for o in menu["options"] if o["default"]] for menu in menus}
            await member.submit_modal(result, {**chosen, **entries})

    def skip_the_lobby(self) -> None:
        """Hide all that is in the channel so far, but for the posts and the tracker."""
        history = self.channel.history()
        self.dismissed |= {each.id for each in history if not (each.pinned or in_character(each))}

    async def pass_a_day(self) -> None:
        await self.server.env.advance_time(DAY)

    async def standing(self) -> FightStatus | None:
        """Return the status of the channel's latest fight, or None if it has had none."""
        async with self.bot.database.read() as db:
            fight = await fights.latest(db, self.channel.id)
        if fight is None:
            return None
        state, rules = fight.state, self.bot.games.of(fight).rules
        running = state.phase == "running"
        return FightStatus(fight.id, state, rules.waiting(state, {u.id: u for u in state.units}) if running else [])

    async def preparing(self) -> bool:
        """Return whether the GM has a private lobby here."""
        async with self.bot.database.read() as db:
            return await fights.private_lobby(db, self.channel.id) is not None

    async def characters(self, who: str) -> list[str]:
        """Return the names of the member's living characters: those in the fight, if any are."""
        async with self.bot.database.read() as db:
            fight = await fights.latest(db, self.channel.id)
            every = await sheets.listing(db, fight.campaign.id) if fight else []
        own = [sheet for sheet in every if sheet.owner == self.server.member(who).id and not sheet.dead]
        return [sheet.name for sheet in [sheet for sheet in own if fight and sheet.encounter == fight.id] or own]

    def due(self, who: str, now: FightStatus) -> Unit | None:
        """Return the member's unit that the fight waits for, if any."""
        return next((unit for unit in now.waiting if unit.controller == self.server.member(who).id), None)


def in_character(message: discord.Message) -> bool:
    """Return whether the message is a post in character. An answer to a command comes through a webhook too."""
    return bool(message.webhook_id and not message.interaction_metadata)


def translator(language: str) -> Translator:
    return Registry(installed_games()).languages[language]
