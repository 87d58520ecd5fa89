"""Moving the fight on, and deciding what waits."""

from collections.abc import Awaitable, Callable

import discord

from bot.core import steps, suggestions
from bot.core.fight import FightContext, load_fight
from bot.core.matching import pick_word
from bot.core.refusals import Stale, WhichUnit
from bot.core.work import UnitOfWork
from bot.discord_io.cog import UNIT, Click, Group, Option, Say, at_moment, on_click, slash
from bot.features.desk import decisions
from bot.features.desk import service as desk
from bot.text import terms
from bot.text.post import Dialog, Entry, Reply, action
from rules import commands as c
from rules import limits
from rules.cybersuit.commands import GiveTurn
from rules.refusals import NotBegun, RoundWaits

REQUEST = Option("The request, or the unit's name", suggestions.requests)


class Turn(Group, name="turn", description="End, skip or hand over a turn"):
    @slash("End your turn")
    async def end(self, interaction: discord.Interaction, unit: str | None = None, say: Say = "") -> None:
        await self.play(interaction, lambda here: c.EndTurn(unit=here.actor(unit).id, say=say))

    @slash("GM: skip a turn", unit=Option("By default, the current one", suggestions.units))
    async def skip(self, interaction: discord.Interaction, unit: str | None = None) -> None:
        def build(here: FightContext) -> c.Command:
            here.require_gm()
            due = [here.named(unit)] if unit else here.waiting
            if len(due) > 1:
                raise WhichUnit(names=[each.name for each in due])
            if not due:
                raise RoundWaits() if here.state.phase == "running" else NotBegun()
            return c.SkipTurn(unit=due[0].id)

        await self.play(interaction, build)

    @slash("GM: hand the turn over, with no time passing", unit=UNIT)
    async def give(self, interaction: discord.Interaction, unit: str) -> None:
        await self.play(interaction, lambda here: GiveTurn(unit=here.named(unit).id))


class Round(Group, name="round", description="Advance the round"):
    @slash("GM: resolve this round and open the next", force="Go on without those who have not acted")
    async def next_(self, interaction: discord.Interaction, force: bool = False) -> None:
        await self.play(interaction, lambda _: c.NextRound(force=force))


class Condition(Group, name="condition", description="Conditions that no rulebook foresees"):
    @slash(
        "GM: put a condition on a unit",
        unit=UNIT,
        name=Option("Its name", suggestions.known_conditions),
        rounds="How many of the unit's turns it covers; by default, until removed",
        attack="Added to its attack rolls",
        ac="Added to its AC; in Ronde, taken from the d10 against it",
        damage="Added to its damage, before multipliers",
        mba="Cybersuit: added to its MBA",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        unit: str,
        name: str,
        rounds: int | None = None,
        attack: int = 0,
        ac: int = 0,
        damage: int = 0,
        mba: int = 0,
    ) -> None:
        known = terms.recognise(terms.CONDITIONS, name)
        await self.play(
            interaction,
            lambda here: c.AddCondition(
                unit=here.named(unit).id, name=known, rounds=rounds, attack=attack, ac=ac, damage=damage, mba=mba
            ),
        )

    @slash("GM: end a condition", unit=UNIT, name=Option("Its name", suggestions.conditions))
    async def remove(self, interaction: discord.Interaction, unit: str, name: str) -> None:
        def build(here: FightContext) -> c.Command:
            named = here.named(unit)
            return c.RemoveCondition(
                unit=named.id, name=pick_word(name, (held.name for held in named.conditions), terms.CONDITIONS)
            )

        await self.play(interaction, build)


class Gm(Group, name="gm", description="The GM's desk"):
    @slash("GM: all that waits on you in this campaign")
    async def desk(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, desk.show)

    @slash("GM: approve a death or a request", request=REQUEST)
    async def approve(self, interaction: discord.Interaction, request: str, reason: str = "") -> None:
        await self.dispatcher.write(
            interaction, lambda work: decisions.decide_named(work, request, reason, approve=True)
        )

    @slash("GM: refuse a death or a request", request=REQUEST)
    async def refuse(self, interaction: discord.Interaction, request: str, reason: str = "") -> None:
        await self.dispatcher.write(
            interaction, lambda work: decisions.decide_named(work, request, reason, approve=False)
        )

    @slash("GM: play all the NPCs that are due, on their orders")
    async def run(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, lambda _: c.RunNpcs())


async def _next_round(work: UnitOfWork, click: Click) -> Reply:
    return await steps.take(await at_moment(work, click), c.NextRound())


async def _run(work: UnitOfWork, click: Click) -> Reply:
    return await steps.take(await at_moment(work, click), c.RunNpcs())


async def _approve(work: UnitOfWork, click: Click) -> Reply:
    return await decisions.decide(await load_fight(work, click.arguments[0]), click.arguments[1], approve=True)


@on_click("refuse")
async def refuse(work: UnitOfWork, click: Click) -> Reply:
    return await decisions.decide(await load_fight(work, click.arguments[0]), click.arguments[1], approve=False)


@on_click("deadline")
async def enforce_deadline(work: UnitOfWork, click: Click) -> Reply:
    here = await at_moment(work, click)
    if not any(wait.expired for wait in here.fight.waits.values()):
        raise Stale()
    return await steps.take(here, c.Deadline(follow_orders=bool(click.arguments[2])))


@on_click("desk", writes=False)
async def open_desk(work: UnitOfWork, click: Click) -> Reply:
    return await desk.show(work, click.arguments[0])


@on_click("desk-why", writes=False)
async def ask_why(work: UnitOfWork, click: Click) -> Reply:
    t, narrating = work.t, click.arguments[2]
    entry = Entry("reason", t("What happens") if narrating else t("Why, for the record"), limits.NOTE, long=True)
    return Dialog(t("Narrate") if narrating else t("Refuse"), action("desk-because", *click.arguments), (entry,))


@on_click("desk-die-ask", writes=False)
async def ask_to_let_die(work: UnitOfWork, click: Click) -> Reply:
    return await desk.ask_to_let_die(work, click.arguments[0])


async def _because(work: UnitOfWork, click: Click) -> Reply:
    fight, request, approve = click.arguments
    return await decisions.decide(await load_fight(work, fight), request, click.values["reason"], approve=bool(approve))


async def _begin(work: UnitOfWork, click: Click) -> Reply:
    return await steps.take(await load_fight(work, click.arguments[0]), c.Begin())


async def _end(work: UnitOfWork, click: Click) -> Reply:
    return await steps.take(await load_fight(work, click.arguments[0]), c.End())


def _from_desk(verb: str, handler: Callable[[UnitOfWork, Click], Awaitable[object]]) -> None:
    """The same deed, after which the panel shows what is left."""

    async def handle(work: UnitOfWork, click: Click) -> Reply:
        await handler(work, click)
        return await desk.show(work)

    on_click(f"desk-{verb}")(handle)


for _verb, _handler in (("next", _next_round), ("run", _run), ("approve", _approve), ("begin", _begin)):
    on_click(_verb)(_handler)
    _from_desk(_verb, _handler)
_from_desk("because", _because)
_from_desk("end", _end)
_from_desk("all", lambda work, click: desk.approve_all(work, click.arguments[0]))
_from_desk("treat", lambda work, click: desk.treat(work, *click.arguments))
_from_desk("die", lambda work, click: desk.let_die(work, click.arguments[0]))
