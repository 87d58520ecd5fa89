import discord

from bot.core import steps, suggestions
from bot.core.fight import FightContext, load_fight
from bot.core.refusals import OneOptionNeeded
from bot.core.work import UnitOfWork
from bot.discord_io.cog import UNIT, Click, Group, Option, at_moment, on_click, slash
from bot.features.fights import messages as joining
from bot.features.fights import service as encounters
from bot.features.sheets import service as sheets
from bot.games.faces import PRESENTERS
from bot.text import terms, values
from bot.text.post import Reply, action
from rules import commands as c
from rules.commands import GrantAction, SetInitiative
from rules.refusals import FightOver

WINGS = {"fighters": "fighters", "bombers": "bombers"}


class Init(Group, name="init", description="Open, join, begin and end a fight"):
    @slash(
        "GM: open a fight in this channel",
        system=Option("The game; by default, the last one played", choices=terms.SYSTEMS),
        name="A title for the fight",
    )
    async def start(self, interaction: discord.Interaction, system: str | None = None, name: str | None = None) -> None:
        await self.dispatcher.write(interaction, lambda work: encounters.start(work, system, name))

    @slash("Join the fight", sheet=Option("By default, your only sheet for this game", suggestions.own_sheets))
    async def join(self, interaction: discord.Interaction, sheet: str | None = None) -> None:
        async def handle(work: UnitOfWork) -> Reply:
            return await encounters.join(await load_fight(work), sheet)

        await self.dispatcher.write(interaction, handle)

    @slash("GM: add NPCs, or an absent player's sheet", count="How many copies")
    async def add(
        self,
        interaction: discord.Interaction,
        sheet: str,
        count: int = 1,
        side: str | None = None,
        hidden: bool = False,
    ) -> None:
        await self.dispatcher.write(interaction, lambda work: encounters.add(work, sheet, count, side, hidden=hidden))

    @slash("GM: begin round 1")
    async def begin(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, lambda _: c.Begin())

    @slash(
        "GM: correct a unit",
        unit=UNIT,
        initiative="Cybersuit: its new initiative",
        controller="Who plays it; a GM takes an NPC back",
        extra="Cybersuit: grant one extra action",
        wing=Option("Ships: hand only this wing to the controller", choices=WINGS),
    )
    async def set_(
        self,
        interaction: discord.Interaction,
        unit: str,
        initiative: int | None = None,
        controller: discord.User | None = None,
        side: str | None = None,
        hidden: bool | None = None,
        extra: bool = False,
        wing: str = "",
    ) -> None:
        def build(here: FightContext) -> c.Command:
            here.require_gm()
            named = here.named(unit)
            changes: list[c.Command] = []
            if initiative is not None:
                changes.append(SetInitiative(unit=named.id, initiative=initiative))
            if side:
                changes.append(c.SetSide(unit=named.id, side=terms.recognise(terms.SIDES, side)))
            if controller:
                back = named.npc and controller.id in (*here.fight.campaign.options.gms, interaction.user.id)
                changes.append(c.SetController(unit=named.id, controller=None if back else controller.id, post=wing))
            if extra:
                changes.append(GrantAction(unit=named.id))
            if hidden is not None:
                # Hidden before the rest so that it stays secret; revealed after it, except to a new controller.
                first = hidden != bool(controller)
                changes.insert(0 if first else len(changes), c.SetHidden(unit=named.id, hidden=hidden))
            if not changes:
                raise OneOptionNeeded(choices=["initiative", "controller", "side", "hidden", "extra"])
            return c.Batch(commands=tuple(changes))

        await self.play(interaction, build, discreet=True)

    @slash("GM: take a unit out of the fight", unit=UNIT)
    async def remove(self, interaction: discord.Interaction, unit: str) -> None:
        await self.play(interaction, lambda here: c.Remove(unit=here.named(unit).id))

    @slash(
        "GM: end the fight",
        encounter=Option("A fight elsewhere, such as one whose channel is gone", suggestions.running_fights),
    )
    async def end(self, interaction: discord.Interaction, encounter: str | None = None) -> None:
        await self.dispatcher.write(interaction, lambda work: encounters.end(work, encounter))


@on_click("join")
async def join(work: UnitOfWork, click: Click) -> Reply:
    here = await load_fight(work, click.arguments[0])
    if here.state.phase == "ended":
        raise FightOver()
    own = await encounters.own_sheets(here)
    if len(own) == 1:
        return await encounters.join(here, None)
    if own:
        return joining.choice(work.t, action("join-as", here.fight.id), [(sheet.number, sheet.name) for sheet in own])
    return joining.new_sheet(work.t, action("join-new", here.fight.id), here.state.system)


@on_click("join-as")
async def join_as(work: UnitOfWork, click: Click) -> Reply:
    return await steps.take(await load_fight(work, click.arguments[0]), c.Join(targets=(int(click.values["sheet"]),)))


@on_click("join-new")
async def join_new(work: UnitOfWork, click: Click) -> Reply:
    here = await load_fight(work, click.arguments[0])
    kind, blanks = PRESENTERS[here.state.system].newcomer
    form = next(form for form in here.game.sheets if kind == form.KIND)
    sheet = sheets.blank(
        kind, {name: values.value(form.blank(name), click.values[name]) for name in blanks}, work.actor
    )
    if click.values.get("weapon") or click.values.get("damage"):
        weapon = {"name": click.values.get("weapon"), "damage": click.values.get("damage")}
        sheet = sheet.fitted(form.gear_form("weapon").filled(weapon))
    numbers = await sheets.file_new(work, here.fight.campaign, [sheet])
    return await steps.take(await load_fight(work, here.fight.id), c.Join(targets=tuple(numbers)))


@on_click("end")
async def end(work: UnitOfWork, click: Click) -> Reply:
    return await steps.take(await at_moment(work, click), c.End())


@on_click("adopt")
async def adopt(work: UnitOfWork, click: Click) -> Reply:
    return await encounters.adopt(work, *click.arguments)
