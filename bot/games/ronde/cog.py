"""Ronde's commands, and the options that it adds to shared ones."""

from dataclasses import replace
from typing import ClassVar

import discord

from bot.core import suggestions
from bot.core.fight import FightContext
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.discord_io.cog import USUAL, BaseCog, Option, Say, numbers, public, slash
from bot.features.sheets import service as sheets
from bot.games.ronde.presenter import GAME
from bot.games.ronde.words import WORDS
from bot.text import terms
from bot.text.markup import dotted
from bot.text.post import Reply
from rules.commands import Command
from rules.ronde.book import BOOK
from rules.ronde.commands import Deploy, Recall
from rules.ronde.sheet import CANNONS, FIGHTERS, HULL, WINGS, Armour, Person, Ship, qualities

PART = public(Option("Ships: what to aim at", choices={part: part for part in (HULL, CANNONS, FIGHTERS)}))
USING = public(Option("Ships: what attacks", choices={part: part for part in (CANNONS, *WINGS)}, after="part"))
SHIELD = "Points of energy shield; by default none"
CRAFT = {"fighters": numbers("How many fighters; with no numbers, all craft"), "bombers": numbers("How many bombers")}


async def _qualities(work: UnitOfWork, _: Filled) -> Choices:
    t, file = work.t, (await work.campaign()).games[BOOK.based_on]
    stops = {name: Armour(name="", quality=name).figure(file, "stops") for name in qualities(file)}
    return [
        (name, dotted(terms.plain(t, WORDS.choices, name), t.percent(share / 100))) for name, share in stops.items()
    ]


class RondeCog(BaseCog):
    shared_options: ClassVar = {
        "attack part": replace(PART, after="to"),
        "attack using": USING,
        "odds part": replace(PART, after="unit"),
        "odds using": USING,
        **{
            f"{path} ac": numbers("Added to its AC; where there is none, it counts against attacks on it")
            for path in ("sheet mod", "condition add", "condition define")
        },
        "heal care": numbers(Option("Ronde: the care given, which must suit the wound", choices=WORDS.care)),
        "repair item": "Gear, shield, hull, cannons or a wing; by default, everything",
        "init set slot": Option(
            "Ships: hand only this wing to the controller", choices={wing: wing for wing in WINGS}, name="wing"
        ),
    }

    @slash(
        "sheet person",
        "Create a Ronde character",
        weight="In kg; the lighter strikes first",
        hp=Option("By default {figures_hp}", book=GAME),
        shield=SHIELD,
    )
    async def person(
        self,
        work: UnitOfWork,
        name: str,
        weight: float,
        hp: int | None = None,
        shield: int | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> Reply:
        return await sheets.create(
            work, Person, owner.id if owner else None, npc, name=name, weight=weight, hp=hp, shield=shield
        )

    @slash(
        "sheet ship",
        "Create a Ronde cruiser or station",
        hull=Option("By default {ship_hull}", book=GAME),
        cannons=Option("By default {ship_cannons}", book=GAME),
        fighters="Fighters aboard; by default none",
        bombers="Bombers aboard; by default none",
        station="A station cannot move",
        shield=SHIELD,
    )
    async def ship(
        self,
        work: UnitOfWork,
        name: str,
        hull: int | None = None,
        cannons: int | None = None,
        fighters: int | None = None,
        bombers: int | None = None,
        station: bool = False,
        shield: int | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> Reply:
        figures = {"hull": hull, "cannons": cannons, "fighters": fighters, "bombers": bombers, "shield": shield}
        return await sheets.create(work, Ship, owner.id if owner else None, npc, name=name, station=station, **figures)

    @slash(
        "sheet armour",
        "Ronde: add armour",
        quality=Option("How often it stops an attack, and how fast it wears", _qualities),
        covers=Option("Types of damage, with commas; by default, all", suggestions.types, several=True),
        maker="Who made it",
    )
    async def armour(
        self, work: UnitOfWork, sheet: str, name: str, quality: str, covers: str = "", maker: str = ""
    ) -> Reply:
        return await sheets.fit(work, sheet, Armour, name=name, quality=quality, covers=covers, maker=maker)

    @slash(
        "sheet crew",
        "Ships: hand a station to another player, for every fight",
        sheet=public(USUAL["sheet"]),
        station=public(Option("The station", choices={station: station for station in Ship.STATIONS})),
        user=public("The player; leave it out to give the station back to the ship's owner"),
    )
    async def crew(self, work: UnitOfWork, sheet: str, station: str, user: discord.User | None = None) -> Reply:
        return await sheets.set_crew(work, sheet, station, user.id if user else None)

    @slash("deploy-fighters", "Ships: launch craft, which fly from the next round", **CRAFT)
    def deploy(
        self,
        here: FightContext,
        fighters: int | None = None,
        bombers: int | None = None,
        unit: str | None = None,
        say: Say = "",
    ) -> Command:
        return Deploy(unit=here.actor(unit).id, fighters=fighters, bombers=bombers, say=say)

    @slash("action recall", "Ships: call craft back, which takes the round", **CRAFT)
    def recall(
        self,
        here: FightContext,
        fighters: int | None = None,
        bombers: int | None = None,
        unit: str | None = None,
        say: Say = "",
    ) -> Command:
        return Recall(unit=here.actor(unit).id, fighters=fighters, bombers=bombers, say=say)
