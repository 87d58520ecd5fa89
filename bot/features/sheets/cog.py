import asyncio

import discord

from bot.core import suggestions
from bot.core.work import UnitOfWork
from bot.discord_io.cog import Click, Group, Option, on_click, slash
from bot.discord_io.uploads import download
from bot.features.sheet_files import reading
from bot.features.sheet_files import service as sheet_files
from bot.features.sheets import edits
from bot.features.sheets import messages as cards
from bot.features.sheets import samples as bestiary
from bot.features.sheets import service as sheets
from bot.text import terms
from bot.text.post import Reply
from rules.forms import Value

GEAR = Option("A piece of its gear", suggestions.gear)


class Sheets(Group, name="sheet", description="Characters, suits, ships and NPCs"):
    async def _create(
        self, interaction: discord.Interaction, kind: str, npc: bool, owner: discord.User | None, /, **values: Value
    ) -> None:
        await self.dispatcher.write(
            interaction, lambda work: sheets.create(work, kind, values, owner.id if owner else None, npc=npc)
        )

    async def _fit(self, interaction: discord.Interaction, sheet: str, kind: str, /, **values: Value) -> None:
        await self.dispatcher.write(
            interaction, lambda work: sheets.edit(work, sheet, lambda old: edits.add(old, kind, values))
        )

    @slash(
        "Create a Cybersuit",
        power="Added to damage",
        mobility="AC is 5 + Mobility",
        defense="HP are 25 × Defense",
        level="Added to attack rolls; by default 1",
        scanner="Added to attack rolls and hacks; by default 1",
        dexterity="The pilot's, for initiative; by default, Mobility",
        shield="Shield charges; by default 1",
    )
    async def suit(
        self,
        interaction: discord.Interaction,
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
    ) -> None:
        attributes = {
            "power": power,
            "mobility": mobility,
            "defense": defense,
            "scanner": scanner,
            "dexterity": dexterity,
        }
        await self._create(interaction, "suit", npc, owner, name=name, level=level, shield=shield, **attributes)

    @slash(
        "Create a Ronde character",
        weight="In kg; the lighter strikes first",
        hp="By default 100",
        shield="Points of energy shield; by default none",
    )
    async def person(
        self,
        interaction: discord.Interaction,
        name: str,
        weight: float,
        hp: int | None = None,
        shield: int | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> None:
        await self._create(interaction, "person", npc, owner, name=name, weight=weight, hp=hp, shield=shield)

    @slash(
        "Create a Ronde cruiser or station",
        hull="By default 1000",
        cannons="By default 4",
        fighters="Fighters aboard; by default none",
        bombers="Bombers aboard; by default none",
        station="A station cannot move",
        shield="Points of energy shield; by default none",
    )
    async def ship(
        self,
        interaction: discord.Interaction,
        name: str,
        hull: int | None = None,
        cannons: int | None = None,
        fighters: int | None = None,
        bombers: int | None = None,
        station: bool = False,
        shield: int | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> None:
        arms = {"cannons": cannons, "fighters": fighters, "bombers": bombers, "shield": shield}
        await self._create(interaction, "ship", npc, owner, name=name, hull=hull, station=station, **arms)

    @slash(
        "Add a weapon, or replace one of the same name",
        damage="A number or dice",
        mba="Cybersuit: its multiplier; by default 1",
        ammo="Shots; by default, endless",
    )
    async def weapon(
        self,
        interaction: discord.Interaction,
        sheet: str,
        name: str,
        damage: str,
        type_: str = "",
        mba: int | None = None,
        ammo: int | None = None,
    ) -> None:
        await self._fit(interaction, sheet, "weapon", name=name, damage=damage, type=type_, mba=mba, ammo=ammo)

    @slash(
        "Ronde: add armour",
        quality=Option("Stops 30, 40, 60 or 80% of attacks", choices=terms.QUALITIES),
        covers=Option("Types of damage, with commas; by default, all", suggestions.types, several=True),
        maker="Who made it",
    )
    async def armour(
        self, interaction: discord.Interaction, sheet: str, name: str, quality: str, covers: str = "", maker: str = ""
    ) -> None:
        await self._fit(interaction, sheet, "armour", name=name, quality=quality, covers=covers, maker=maker)

    @slash(
        "Cybersuit: add a modification",
        attack="Added to its attack rolls",
        ac="Added to its AC",
        mba="Cybersuit: added to its MBA",
    )
    async def mod(
        self,
        interaction: discord.Interaction,
        sheet: str,
        name: str,
        attack: int | None = None,
        ac: int | None = None,
        mba: int | None = None,
    ) -> None:
        await self._fit(interaction, sheet, "mod", name=name, attack=attack, ac=ac, mba=mba)

    @slash(
        "Add an item or an ability, such as an injection or a jet pack",
        heal="The HP it gives: a number or dice",
        temporary="Give temporary HP instead",
        moves="It moves its user",
        uses="How many times; by default, endless",
    )
    async def item(
        self,
        interaction: discord.Interaction,
        sheet: str,
        name: str,
        heal: str = "",
        temporary: bool | None = None,
        moves: bool | None = None,
        uses: int | None = None,
    ) -> None:
        await self._fit(interaction, sheet, "item", name=name, heal=heal, temporary=temporary, moves=moves, uses=uses)

    @slash("Remove a piece of gear", name=GEAR)
    async def drop(self, interaction: discord.Interaction, sheet: str, name: str) -> None:
        await self.dispatcher.write(
            interaction, lambda work: sheets.edit(work, sheet, lambda old: edits.drop(old, name))
        )

    @slash(
        "Change one field of a sheet, or of its gear",
        field=Option("Such as name, portrait, owner or unique", suggestions.fields),
        value="The new value; a dash for the default, an @mention for an owner",
        gear=GEAR,
    )
    async def edit(
        self, interaction: discord.Interaction, sheet: str, field: str, value: str, gear: str | None = None
    ) -> None:
        await self.dispatcher.write(
            interaction, lambda work: sheets.edit(work, sheet, lambda old: edits.change(old, gear, field, value))
        )

    @slash("Show a sheet")
    async def show(self, interaction: discord.Interaction, sheet: str) -> None:
        async def handle(work: UnitOfWork) -> Reply:
            return cards.card(work.t, await sheets.find(work, sheet))

        await self.dispatcher.read(interaction, handle)

    @slash("List the campaign's sheets")
    async def list_(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.read(interaction, sheets.index)

    @slash("Delete a sheet")
    async def delete(self, interaction: discord.Interaction, sheet: str) -> None:
        await self.dispatcher.write(interaction, lambda work: sheets.edit(work, sheet, edits.delete))

    @slash(
        "Create or update sheets from a file",
        file="A spreadsheet saved as CSV, or a TOML file",
        npc="GM: make them all NPCs, which players cannot see",
        owner="GM: the player they all belong to",
    )
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> None:
        user = owner.id if owner else None
        async with self.dispatcher.open(interaction) as responder:
            async with self.dispatcher.transactions.read(self.dispatcher.admit(interaction)) as work:
                await sheet_files.admit(work, user, npc=npc)
            content = await download(file, reading.LIMIT)
            entries, findings = await asyncio.to_thread(reading.read, file.filename, content, work.now)
            await self.dispatcher.commit(
                responder, lambda work: sheet_files.import_(work, entries, findings, user, npc=npc)
            )

    @slash(
        "Get sheets as a file",
        sheet=Option("By default, all of yours; for a GM, the whole campaign's", suggestions.any_sheets),
        format_=Option("By default, TOML", choices={"toml": "TOML", "csv": "CSV (spreadsheet)"}),
    )
    async def export(self, interaction: discord.Interaction, sheet: str | None = None, format_: str = "toml") -> None:
        await self.dispatcher.read(interaction, lambda work: sheet_files.export(work, sheet, format_))


@on_click("sheets", writes=False)
async def turn_page(work: UnitOfWork, click: Click) -> Reply:
    return await sheets.index(work, click.arguments[0])


@on_click("bestiary")
async def load_bestiary(work: UnitOfWork, _: Click) -> Reply:
    return await bestiary.load(work)
