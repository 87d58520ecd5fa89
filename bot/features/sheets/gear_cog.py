"""The commands that put shared kinds of gear on a sheet."""

from typing import TypedDict, Unpack

from bot.core import suggestions
from bot.core.work import UnitOfWork
from bot.discord_io.cog import FROM_GAMES, BaseCog, Option, slash
from bot.discord_io.modifier_options import MODIFIERS, ModifierOptions, given_fields
from bot.features.sheets import service
from bot.text.post import Reply
from rules.gear import Item, Weapon
from rules.gear.modifiers import Modification

INFLICTS = {
    "condition": Option("A condition that it puts on", suggestions.known_conditions),
    "rounds": Option("For how many rounds; by default, until removed"),
}
REACHES = {"range": "In zones; 0 for its own", "area": "It reaches the target's whole zone"}
HELPS = {
    "heal": "The HP it gives: a number or dice",
    "temporary": "Give temporary HP instead",
    "moves": "It moves its user",
    "uses": "How many times; by default, endless",
}
COSTS = {"standard": "standard action", "move": "move", "free": "free"}
CUES = {
    "start": "the fight begins",
    "attacked": "it is attacked",
    "hit": "it is hit",
    "kill": "it brings an enemy down",
    "half": "it falls to half its HP",
}


class WeaponOptions(TypedDict, total=False):
    type: str | None
    ammo: int | None
    thrown: bool | None
    condition: str | None
    rounds: int | None
    range: int | None
    area: bool | None


class ItemOptions(TypedDict, total=False):
    heal: str | None
    temporary: bool | None
    moves: bool | None
    uses: int | None


class AbilityOptions(TypedDict, total=False):
    """The options of `/sheet ability`. Those that matter most come first, for a phone's short list."""

    damage: str | None
    targets: int | None
    condition: str | None
    rounds: int | None
    heal: str | None
    uses: int | None
    cooldown: int | None
    cost: str | None
    spends: str | None
    when: str | None
    auto: bool | None
    type: str | None
    roll: bool | None
    dodge: int | None
    temporary: bool | None
    moves: bool | None
    extra: bool | None
    per_fight: bool | None
    range: int | None
    area: bool | None


class GearCog(BaseCog):
    @slash(
        "sheet weapon",
        "Add a weapon, or replace one of the same name",
        damage="A number or dice, which may add a stat: d8 + strength",
        ammo="Shots; by default, endless",
        thrown="It is for throwing, like a grenade: /attack prefers any other weapon",
        **INFLICTS,
        **REACHES,
    )
    async def weapon(
        self, work: UnitOfWork, sheet: str, name: str, damage: str, **options: Unpack[WeaponOptions]
    ) -> Reply:
        return await service.fit(work, sheet, Weapon, name=name, damage=damage, **given_fields(options))

    @slash("sheet item", "Add a simple item, such as an injection or a jet pack", **HELPS)
    async def item(self, work: UnitOfWork, sheet: str, name: str, **options: Unpack[ItemOptions]) -> Reply:
        return await service.fit(work, sheet, Item, name=name, **given_fields(options))

    @slash(
        "sheet ability",
        "Add an ability, such as a volley, a stun or a second phase",
        damage="A number or dice, which may add a stat: d8 + strength",
        targets="Up to how many; by default 1",
        cooldown="Rounds to wait between uses",
        cost=Option("By default, a standard action", choices=COSTS),
        spends="An amount of one of the game's counters, such as 5 stamina",
        when=Option("It fires by itself when…", choices=CUES),
        auto="An NPC uses it unasked",
        roll="Its condition takes an attack roll",
        dodge=FROM_GAMES,
        extra=FROM_GAMES,
        per_fight="Its uses come back each fight",
        **INFLICTS,
        **REACHES,
        **HELPS,
    )
    async def ability(self, work: UnitOfWork, sheet: str, name: str, **options: Unpack[AbilityOptions]) -> Reply:
        return await service.fit(work, sheet, Item, name=name, **given_fields(options))

    @slash("sheet mod", "Add a modification", **MODIFIERS)
    async def mod(self, work: UnitOfWork, sheet: str, name: str, **options: Unpack[ModifierOptions]) -> Reply:
        return await service.fit(work, sheet, Modification, name=name, **given_fields(options))
