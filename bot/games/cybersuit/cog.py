"""Cybersuit's commands, and the options that it adds to shared ones."""

from typing import ClassVar

import discord

from bot.core import suggestions
from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext, load_fight_or_camp
from bot.core.refusals import WhichUnit
from bot.core.work import UnitOfWork
from bot.discord_io.cog import SEVERAL, BaseCog, Option, Say, numbers, on_click, public, slash
from bot.features.sheets import service as sheets
from bot.games.cybersuit.choices import attribute_labels, attribute_meant
from bot.games.cybersuit.presenter import GAME, EjectButton
from bot.play import steps
from bot.play.turns import whole_turn
from bot.text.post import Reply
from rules.commands import Command
from rules.cybersuit.book import BOOK
from rules.cybersuit.commands import Eject, Hack, Manoeuvre, ManoeuvreKind, React, Task, Throw
from rules.cybersuit.sheet import Suit

RAISED_MBA = numbers(Option("Cybersuit: added to the weapon's MBA", type=int, after="bonus"))
GEAR_MBA = Option("Cybersuit: its multiplier; by default 1", type=int, after="type")
FIRST = public(Option("Move there first", suggestions.places))
MODIFIERS = {
    "mba": numbers(Option("Cybersuit: added to its MBA", type=int, after="damage")),
    "critical": numbers("Cybersuit: lowest natural roll for a critical hit"),
    "actions": numbers("More actions each turn; not in Ronde"),
}


async def _attributes(work: UnitOfWork, _: suggestions.Filled) -> suggestions.Choices:
    return attribute_labels(work.t, (await work.campaign()).games[BOOK.based_on]).items()


class CybersuitCog(BaseCog):
    shared_options: ClassVar = {
        "attack mba": RAISED_MBA,
        "odds mba": RAISED_MBA,
        "damage dodge": public(
            Option("Cybersuit: each target avoids {dodge_stops}% of it on {dodge_roll} of this or more", book=GAME)
        ),
        **{
            f"{path} {name}": option
            for path in ("sheet mod", "condition add", "condition define")
            for name, option in MODIFIERS.items()
        },
        "sheet ability mba": GEAR_MBA,
        "sheet ability dodge": Option("Cybersuit: no attack roll; targets dodge this figure"),
        "sheet ability extra": Option("Gives one extra action; not in Ronde"),
        "sheet weapon mba": GEAR_MBA,
    }

    @slash(
        "sheet suit",
        "Create a Cybersuit",
        power="Added to damage",
        mobility=Option("AC is {figures_ac}", book=GAME),
        defense=Option("HP are {figures_hp}", book=GAME),
        level=Option("Added to attack rolls; by default {stats_level}", book=GAME),
        scanner=Option("Added to attack rolls and hacks; by default {stats_scanner}", book=GAME),
        dexterity="The pilot's, for initiative; by default, Mobility",
        shield=Option("Shield charges; by default {stats_shield}", book=GAME),
    )
    async def suit(
        self,
        work: UnitOfWork,
        name: str,
        power: int,
        mobility: int,
        defense: int,
        level: int | None = None,
        scanner: int | None = None,
        dexterity: int | None = None,
        shield: int | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> Reply:
        figures = {"power": power, "mobility": mobility, "defense": defense, "scanner": scanner, "dexterity": dexterity}
        return await sheets.create(
            work, Suit, owner.id if owner else None, npc, name=name, level=level, shield=shield, **figures
        )

    @slash(
        "action task",
        "Cybersuit: work on the scenery",
        what=public("The task, in a few words"),
        to=FIRST,
        check=public(Option("Roll a check with this stat", _attributes)),
    )
    def task(
        self,
        here: FightContext,
        what: str = "",
        check: str = "",
        to: str = "",
        unit: str | None = None,
        say: Say = "",
    ) -> Command:
        actor = here.actor(unit)
        stat = attribute_meant(here.work.t, actor.sheet.file, check) if check.strip() else None
        return whole_turn(here, Task(unit=actor.id, what=what, check=stat, say=say), to)

    @slash(
        "action manoeuvre", "Cybersuit: trip, disarm, grapple, sunder or escape", kind=public("The manoeuvre"), to=FIRST
    )
    def manoeuvre(
        self,
        here: FightContext,
        kind: ManoeuvreKind,
        target: str | None = None,
        to: str = "",
        bonus: int = 0,
        unit: str | None = None,
        say: Say = "",
    ) -> Command:
        foe = here.named(target).id if target else None
        return whole_turn(
            here, Manoeuvre(unit=here.actor(unit).id, manoeuvre=kind, target=foe, bonus=bonus, say=say), to
        )

    @slash(
        "action throw",
        "Cybersuit: throw a grenade or scenery",
        target=public(SEVERAL),
        to=FIRST,
        weapon=public(Option("One from your sheet; by default, scenery", suggestions.weapons)),
    )
    def throw(
        self,
        here: FightContext,
        target: str,
        weapon: str | None = None,
        to: str = "",
        bonus: int = 0,
        unit: str | None = None,
        say: Say = "",
    ) -> Command:
        actor = here.actor(unit)
        targets, thrown = here.named_ids(target, besides=actor.id), here.weapon(actor, weapon)
        return whole_turn(here, Throw(unit=actor.id, targets=targets, weapon=thrown, bonus=bonus, say=say), to)

    @slash(
        "action hack",
        "Cybersuit: hack a target",
        remote=public("From a distance, against its shield; by default, yes"),
        to=FIRST,
    )
    def hack(
        self, here: FightContext, target: str, remote: bool = True, to: str = "", unit: str | None = None, say: Say = ""
    ) -> Command:
        return whole_turn(
            here, Hack(unit=here.actor(unit).id, target=here.named(target).id, remote=remote, say=say), to
        )

    @slash("action react", "Cybersuit: react, even out of turn")
    def react(self, here: FightContext, unit: str | None = None, say: Say = "") -> Command:
        return React(unit=here.actor(unit).id, say=say)

    @slash("action eject", "Cybersuit: eject the pilot, at any time")
    async def eject(self, work: UnitOfWork, unit: str | None = None, say: Say = "") -> Reply:
        here = await load_fight_or_camp(work)
        doomed = [own for own in here.units if here.plays(own) and own.status in ("dying", "disabled")]
        if not unit and len(doomed) > 1:
            raise WhichUnit(names=[own.name for own in doomed])
        suit = here.actor(unit or next((own.name for own in doomed), None))
        return await steps.take(here, Eject(unit=suit.id, say=say))

    @on_click
    async def eject_clicked(self, work: UnitOfWork, button: EjectButton) -> Reply:
        here = await load_for_button(work, button)
        request = next(request for request in here.state.requests if request.id == button.request)
        return await steps.take(here, Eject(unit=request.unit.id))
