"""The commands and buttons that open, join, advance and end a fight."""

from dataclasses import replace
from typing import ClassVar

import discord

from bot.core import suggestions
from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext, load_fight
from bot.core.messages.buttons import BeginButton, EndButton, JoinButton, NextRoundButton, OpenButton, RunNpcsButton
from bot.core.refusals import OneOptionNeeded, WhichUnit
from bot.core.work import UnitOfWork
from bot.discord_io.cog import (
    FROM_GAMES,
    SEVERAL,
    SHEETS,
    UNIT,
    USUAL,
    BaseCog,
    Option,
    on_click,
    public,
    slash,
    with_initiative,
)
from bot.features.fights import lobbies, messages, service
from bot.features.fights.messages import AdoptButton, FillLobbyButton, NewSheetForm, SheetChoiceForm
from bot.features.scenes import service as scenes
from bot.features.scenes.messages import ReadySceneButton, SavedSceneButton
from bot.play import steps
from bot.text import terms
from bot.text.post import Reply
from rules import commands as c
from rules.encounter import Unit
from rules.refusals import NotBegun, RoundWaits


class FightsCog(BaseCog):
    groups: ClassVar = {
        "init": "Open, join, begin and end a fight",
        "turn": "End, skip or hand over a turn",
        "round": "Advance the round",
    }

    @slash(
        "init start",
        "GM: open a fight in this channel",
        system=public(Option("The game; by default, the last one played", suggestions.games)),
        name=public("A title for the fight"),
        private="Prepare it where no player sees it, until /init open",
        scene=Option("A saved scene, or a ready one", scenes.suggest),
    )
    async def start(
        self,
        work: UnitOfWork,
        system: str | None = None,
        name: str | None = None,
        private: bool = False,
        scene: str | None = None,
    ) -> Reply:
        return await service.start(work, system, name, private=private, scene=scene)

    @on_click
    async def start_ready_scene(self, work: UnitOfWork, button: ReadySceneButton) -> Reply:
        return await service.start(work, None, None, scene=button)

    @on_click
    async def start_saved_scene(self, work: UnitOfWork, button: SavedSceneButton) -> Reply:
        return await service.start(work, None, None, scene=button)

    @on_click
    async def fill_lobby(self, work: UnitOfWork, button: FillLobbyButton) -> Reply:
        return await service.fill_lobby(await load_for_button(work, button))

    @slash("init open", "GM: show the private lobby to the players")
    async def open_(self, work: UnitOfWork) -> Reply:
        await work.campaign_as_gm()
        if (lobby := await work.private_lobby()) is None:
            raise messages.NoPrivateLobby()
        return await lobbies.open_(FightContext(work, lobby))

    @on_click
    async def open_clicked(self, work: UnitOfWork, button: OpenButton) -> Reply:
        return await lobbies.open_(await load_for_button(work, button))

    @slash(
        "init join",
        "Join the fight",
        sheet=public(Option("By default, your only sheet for this game", service.suggest_sheets)),
    )
    async def join(self, work: UnitOfWork, sheet: str | None = None) -> Reply:
        return await service.join(await load_fight(work), sheet)

    @slash("init leave", "Take your sheet out of a fight that has not begun", unit=USUAL["unit"])
    def leave(self, here: FightContext, unit: str | None = None) -> c.Command:
        return service.leave_command(here, unit)

    @on_click
    async def only_play(self, work: UnitOfWork, button: messages.OnlyPlayButton) -> None:
        await service.only_play(await load_for_button(work, button))

    @slash("init add", "GM: add NPCs, or an absent player's sheet", sheet=SHEETS, count="How many copies")
    async def add(
        self,
        work: UnitOfWork,
        sheet: str,
        count: int = 1,
        side: str | None = None,
        hidden: bool = False,
        place: str = "",
    ) -> Reply:
        return await service.add(work, sheet, count, side, hidden=hidden, place=place)

    @slash(
        "init begin", "GM: begin round 1", surprised=Option("A side that does nothing in round 1", suggestions.sides)
    )
    def begin(self, here: FightContext, surprised: str = "") -> c.Command:
        return c.Begin(surprised=terms.side(here.work.t, surprised))

    @slash(
        "init set",
        "GM: correct a unit",
        unit=replace(SEVERAL, description="The unit; or several, with commas"),
        initiative=with_initiative(Option("Its new initiative")),
        controller="Who plays it; a GM takes an NPC back",
        extra=with_initiative(Option("Grant one extra action")),
        slot=FROM_GAMES,
    )
    def correct(
        self,
        here: FightContext,
        unit: str,
        initiative: int | None = None,
        controller: discord.User | None = None,
        side: str | None = None,
        hidden: bool | None = None,
        extra: bool = False,
        slot: str = "",
        place: str = "",
    ) -> c.Command:
        here.require_gm()

        def corrections(named: Unit) -> list[c.Command]:
            changes: list[c.Command] = []
            if initiative is not None:
                changes.append(c.SetInitiative(unit=named.id, initiative=initiative))
            if side:
                changes.append(c.SetSide(unit=named.id, side=terms.recognise(here.work.t, terms.SIDES, side)))
            if controller:
                back = named.npc and controller.id in (*here.fight.campaign.options.gms, here.work.actor)
                changes.append(c.SetController(unit=named.id, controller=None if back else controller.id, slot=slot))
            if place:
                changes.append(c.Place(unit=named.id, to=place))
            if extra:
                changes.append(c.GrantAction(unit=named.id))
            if hidden is not None:
                # Hidden before the rest so that it stays secret; revealed after it, except to a new controller.
                first = hidden != bool(controller)
                changes.insert(0 if first else len(changes), c.SetHidden(unit=named.id, hidden=hidden))
            if not changes:
                raise OneOptionNeeded(choices=["initiative", "controller", "side", "hidden", "extra", "place"])
            return changes

        return c.Batch(
            commands=tuple(change for each in here.named_ids(unit) for change in corrections(here.unit(each)))
        )

    @slash(
        "init reveal",
        "GM: bring hidden units to light",
        unit=Option("One or several, with commas; by default, all", suggestions.hidden_units, several=True),
    )
    def reveal(self, here: FightContext, unit: str | None = None) -> c.Command:
        return service.reveal_command(here, unit)

    @slash("init remove", "GM: take a unit out of the fight", unit=UNIT)
    def remove(self, here: FightContext, unit: str) -> c.Command:
        return c.Remove(unit=here.named(unit).id)

    @slash(
        "init end",
        "GM: end the fight. In a duel, offer to stop",
        encounter=public(Option("A fight elsewhere, such as one whose channel is gone", service.suggest_running)),
    )
    async def end(self, work: UnitOfWork, encounter: str | None = None) -> Reply:
        return await service.end(work, encounter)

    @slash("turn skip", "GM: skip a turn", unit=public(Option("By default, the current one", suggestions.units)))
    def skip(self, here: FightContext, unit: str | None = None) -> c.Command:
        here.require_gm()
        shown = here.fight_view()
        awaited = (shown.npcs_wait and shown.players_due) or shown.view.waiting  # a crew slot stands for its unit
        due = [here.named(unit)] if unit else [here.unit(each) for each in dict.fromkeys(u.id for u in awaited)]
        if len(due) > 1:
            raise WhichUnit(names=[each.name for each in due])
        if not due:
            raise RoundWaits() if here.state.phase == "running" else NotBegun()
        return c.SkipTurn(unit=due[0].id)

    @slash(
        "round next", "GM: resolve this round and open the next", force=public("Go on without those who have not acted")
    )
    def next_round(self, _: FightContext, force: bool = False) -> c.Command:
        return c.NextRound(force=force)

    @slash("gm run", "GM: play all the NPCs that are due, on their orders")
    def run_npcs(self, _: FightContext) -> c.Command:
        return c.RunNpcs()

    @on_click
    async def join_clicked(self, work: UnitOfWork, button: JoinButton) -> Reply:
        here = await load_for_button(work, button)
        own = await service.own_sheets(here)
        if len(own) == 1:
            return await service.join(here, None)
        if own:
            return messages.choice(work.t, SheetChoiceForm(fight=button.fight).id, [(s.number, s.name) for s in own])
        return messages.new_sheet(work.t, NewSheetForm(fight=button.fight).id, here.presenter)

    @on_click
    async def sheet_chosen(self, work: UnitOfWork, form: SheetChoiceForm) -> Reply:
        return await service.enter(await load_for_button(work, form), int(work.caller.fields["sheet"]))

    @on_click
    async def sheet_made(self, work: UnitOfWork, form: NewSheetForm) -> Reply:
        return await service.join_as_newcomer(await load_for_button(work, form), work.caller.fields)

    @on_click
    async def adopt(self, work: UnitOfWork, button: AdoptButton) -> Reply:
        return await service.adopt(await load_for_button(work, button), button.campaign)

    @on_click
    async def begin_clicked(self, work: UnitOfWork, button: BeginButton) -> Reply:
        return await steps.take(await load_for_button(work, button), c.Begin())

    @on_click
    async def next_round_clicked(self, work: UnitOfWork, button: NextRoundButton) -> Reply:
        return await steps.take(await load_for_button(work, button), c.NextRound())

    @on_click
    async def run_npcs_clicked(self, work: UnitOfWork, button: RunNpcsButton) -> Reply:
        return await steps.take(await load_for_button(work, button), c.RunNpcs())

    @on_click
    async def end_clicked(self, work: UnitOfWork, button: EndButton) -> Reply:
        return await service.end_if_won(await load_for_button(work, button))

    @on_click
    async def ambush_clicked(self, work: UnitOfWork, button: messages.AmbushButton) -> Reply:
        return await service.settle_ambush(await load_for_button(work, button), button)
