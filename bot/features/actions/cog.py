from typing import cast

import discord

from bot.core import steps, suggestions
from bot.core.fight import FightContext, load_fight, load_fight_or_camp
from bot.core.matching import pick
from bot.core.refusals import WhichUnit
from bot.core.work import UnitOfWork
from bot.discord_io.cog import Click, Group, Option, Say, on_click, slash
from bot.features.actions.messages import NoItems
from bot.text.post import Reply
from rules import commands as c
from rules.cybersuit.commands import Attribute, Eject, Hack, Manoeuvre, ManoeuvreKind, React, Task, Throw
from rules.refusals import AlreadyDecided
from rules.ronde.combatant import Recall

MANOEUVRES = {name: name for name in ("trip", "disarm", "grapple", "sunder", "escape")}
ATTRIBUTES = {name: name.capitalize() for name in ("power", "mobility", "defense", "scanner", "dexterity")}


class Action(Group, name="action", description="Everything a unit can do besides attacking"):
    @slash("Move, or get back up")
    async def move(
        self, interaction: discord.Interaction, to: str = "", unit: str | None = None, say: Say = ""
    ) -> None:
        await self.play(interaction, lambda here: c.Move(unit=here.actor(unit).id, to=to, say=say))

    @slash(
        "Use an item or an ability",
        item=Option("One from your sheet", suggestions.items),
        target=Option("On whom; by default, yourself", suggestions.units),
    )
    async def use(
        self,
        interaction: discord.Interaction,
        item: str,
        target: str | None = None,
        to: str = "",
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        def build(here: FightContext) -> c.Command:
            actor = here.actor(unit)
            if not actor.sheet.items:
                raise NoItems(unit=actor.name)
            name = pick(item, (held.name for held in actor.sheet.items), str)
            return c.Use(unit=actor.id, item=name, target=here.named(target).id if target else None, to=to, say=say)

        await self.play(interaction, build)

    @slash(
        "Cybersuit: work on the scenery",
        what="The task, in a few words",
        check=Option("Roll a d20 plus this attribute", choices=ATTRIBUTES),
    )
    async def task(
        self,
        interaction: discord.Interaction,
        what: str = "",
        check: str | None = None,
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        attribute = cast(Attribute | None, check)
        await self.play(interaction, lambda here: Task(unit=here.actor(unit).id, what=what, check=attribute, say=say))

    @slash("Cybersuit: trip, disarm, grapple, sunder or escape", kind=Option("The manoeuvre", choices=MANOEUVRES))
    async def manoeuvre(
        self,
        interaction: discord.Interaction,
        kind: str,
        target: str | None = None,
        bonus: int = 0,
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        def build(here: FightContext) -> c.Command:
            foe = here.named(target).id if target else None
            return Manoeuvre(unit=here.actor(unit).id, kind=cast(ManoeuvreKind, kind), target=foe, bonus=bonus, say=say)

        await self.play(interaction, build)

    @slash(
        "Cybersuit: throw a grenade or scenery",
        target=Option("One or several, with commas", suggestions.units, several=True),
        weapon=Option("One from your sheet; by default, scenery", suggestions.weapons),
    )
    async def throw(
        self,
        interaction: discord.Interaction,
        target: str,
        weapon: str | None = None,
        bonus: int = 0,
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        def build(here: FightContext) -> c.Command:
            actor = here.actor(unit)
            return Throw(
                unit=actor.id, targets=here.several(target), weapon=here.weapon(actor, weapon), bonus=bonus, say=say
            )

        await self.play(interaction, build)

    @slash("Cybersuit: hack a target", remote="From a distance, against its shield; by default, yes")
    async def hack(
        self, interaction: discord.Interaction, target: str, remote: bool = True, unit: str | None = None, say: Say = ""
    ) -> None:
        await self.play(
            interaction,
            lambda here: Hack(unit=here.actor(unit).id, target=here.named(target).id, remote=remote, say=say),
        )

    @slash("Cybersuit: react, even out of turn")
    async def react(self, interaction: discord.Interaction, unit: str | None = None, say: Say = "") -> None:
        await self.play(interaction, lambda here: React(unit=here.actor(unit).id, say=say))

    @slash("Speak in character, at any time")
    async def speak(self, interaction: discord.Interaction, say: Say = "", unit: str | None = None) -> None:
        await self.play(interaction, lambda here: c.Speak(unit=here.actor(unit).id, say=say))

    @slash("Pick up a dropped weapon", weapon=Option("By default, the last one dropped", suggestions.weapons))
    async def pickup(
        self, interaction: discord.Interaction, weapon: str | None = None, unit: str | None = None, say: Say = ""
    ) -> None:
        def build(here: FightContext) -> c.Command:
            actor = here.actor(unit)
            return c.PickUp(unit=actor.id, weapon=here.weapon(actor, weapon), say=say)

        await self.play(interaction, build)

    @slash("Cybersuit: eject the pilot, at any time")
    async def eject(self, interaction: discord.Interaction, unit: str | None = None, say: Say = "") -> None:
        async def handle(work: UnitOfWork) -> Reply:
            here = await load_fight_or_camp(work)
            doomed = [own for own in here.units if here.plays(own) and own.status in ("dying", "disabled")]
            if not unit and len(doomed) > 1:
                raise WhichUnit(names=[own.name for own in doomed])
            suit = here.actor(unit or next((own.name for own in doomed), None))
            return await steps.take(here, Eject(unit=suit.id, say=say))

        await self.dispatcher.write(interaction, handle)

    @slash(
        "Ships: call craft back, which takes the round",
        fighters="How many fighters; with no numbers, all craft",
        bombers="How many bombers",
    )
    async def recall(
        self,
        interaction: discord.Interaction,
        fighters: int | None = None,
        bombers: int | None = None,
        unit: str | None = None,
        say: Say = "",
    ) -> None:
        await self.play(
            interaction, lambda here: Recall(unit=here.actor(unit).id, fighters=fighters, bombers=bombers, say=say)
        )

    @slash("Do nothing this turn or round")
    async def pass_(self, interaction: discord.Interaction, unit: str | None = None, say: Say = "") -> None:
        await self.play(interaction, lambda here: c.Pass(unit=here.actor(unit).id, say=say))


@on_click("eject")
async def eject(work: UnitOfWork, click: Click) -> Reply:
    here = await load_fight(work, click.arguments[0])
    request = next((request for request in here.state.requests if request.id == click.arguments[1]), None)
    if request is None:
        raise AlreadyDecided()
    return await steps.take(here, Eject(unit=request.unit.id))
