"""A scene in play. A visitor may hold one seat; the others play themselves."""

from collections import Counter
from collections.abc import Callable
from typing import Self

import discord
from simcord.builders import ChannelHandle

from bot.demo.scenes import Scene
from bot.demo.server import Server
from bot.demo.stage import BOB, GM, FightStatus, Stage
from bot.text.translator import Translator

DAYS_LATE = 2  # the brisk pace's deadline
MAX_MOVES = 20  # in one go, should the bot refuse them all


class Table:
    def __init__(self, scene: Scene, fight: int, visitor: str | None, setup: Stage) -> None:
        self.setup = setup
        self.scene, self.stage, self.fight, self.visitor = scene, scene.stage, fight, visitor
        self.days: Counter[int] = Counter()  # that passed in each round

    @classmethod
    async def open(
        cls,
        server: Server,
        t: Translator,
        kind: type[Scene],
        visitor: str | None,
        stage: Callable[[Server, Translator, ChannelHandle], Stage] = Stage,
    ) -> Self:
        # The sheets are made in a channel of their own, so that the table reads as a story.
        category = server.guild.create_category("campaign")
        setup = Stage(server, t, server.channel("sheets", category=category))
        setup.category = category
        scene = kind(stage(server, t, server.channel(kind.channel, category=category)))
        server.member(GM, discord.Permissions(manage_channels=True))
        for player in kind.heroes:
            server.member(player)
        await setup.type(GM, "/campaign create", name=t("The stolen key"))
        await setup.type(GM, "/campaign link", channel=category)
        await setup.type(GM, "/campaign pace style:brisk")
        await scene.open(setup)
        now = await scene.stage.standing()
        assert now
        return cls(scene, now.fight, visitor, setup)

    @property
    def seats(self) -> tuple[str, ...]:
        return (*self.scene.heroes, GM)

    def late(self, now: FightStatus) -> bool:
        """Return whether the fight waits for Bob, who has gone quiet."""
        quiet = now.fight == self.fight and now.state.round == self.scene.late_round and self.visitor != BOB
        return quiet and self.days[now.state.round] < DAYS_LATE and bool(self.stage.due(BOB, now))

    async def pass_a_day(self) -> None:
        if now := await self.stage.standing():
            self.days[now.state.round] += 1
        await self.stage.pass_a_day()

    async def narrate(self) -> FightStatus | None:
        """Let the GM narrate, and return where the fight then stands."""
        now = await self.stage.standing()
        if now and now.fight == self.fight:
            await self.scene.narrate(now)
            return await self.stage.standing()
        return now

    async def play_on(self) -> None:
        """Play the other seats until the visitor is due, and no further than the end of the round."""
        now = first = await self.narrate()
        for _ in range(MAX_MOVES):
            if not (now and first and now.state.round == first.state.round and await self._move(now)):
                return
            now = await self.narrate()

    async def _move(self, now: FightStatus) -> bool:
        stage = self.stage
        if now.state.phase != "running" or now.decided or (self.visitor and stage.due(self.visitor, now)):
            return False
        for player in self.scene.heroes:
            if stage.due(player, now) and not (player == BOB and self.late(now)):
                await self._take_turn(player, now)
                return True
        if self.late(now) or self.visitor == GM:
            return False
        await stage.type(GM, "/gm run" if now.waiting else "/round next")
        return True

    async def _take_turn(self, player: str, now: FightStatus) -> None:
        stage, unit = self.stage, self.stage.due(player, now)
        assert unit
        if now.fight == self.fight and now.enemies:
            *first, last = self.scene.moves(unit, now)
            for line in first:
                await stage.type(player, line)
            say = self.scene.line(player, now.state.round)
            await stage.type(player, last, **({"say": say} if say else {}))
        # A visitor may have disarmed it, or started a fight of their own. Orders make the best of any case.
        for fallback in ("/orders set aim:weakest", "/action pass"):
            after = await stage.standing()
            if after and after.state.round == now.state.round and stage.due(player, after):
                await stage.type(player, fallback)
