"""Who may do what in a fight."""

from dataclasses import replace

from bot.core.fight import FightContext
from bot.core.refusals import GmOnly, NotYourDecision, NotYours, NotYourSheet, WaitsForADuel
from bot.core.work import UnitOfWork
from bot.play import gifts
from bot.storage import fights
from bot.storage.records import Campaign
from rules.commands import (
    Action,
    Adjustment,
    Ask,
    Batch,
    Command,
    Count,
    Decide,
    End,
    Give,
    Join,
    Loot,
    Refit,
    Relent,
    Remove,
    Revise,
    SetCrew,
    Treat,
    Vouch,
)
from rules.encounter import Request
from rules.engine import gathering, sheet_guard


async def waiting_to_join(work: UnitOfWork, campaign: Campaign) -> dict[int, Request]:
    """Return, by sheet, the requests to join a fight under way."""
    requests = (request for fight in await fights.on_desk(work.db, campaign.id) for request in fight.state.requests)
    return {request.unit.id: request for request in requests if isinstance(request.petition, Join)}


async def authorise(here: FightContext, command: Command) -> Command:
    """Return the command, or a request for it if a GM must approve. Refuse it if the caller may not give it."""
    if here.gm:
        return command
    every = command.commands if isinstance(command, Batch) else (command,)
    on_sheets = here.state.phase != "running" and any(isinstance(each, Refit | Treat | Give) for each in every)
    joining = await waiting_to_join(here.work, here.fight.campaign) if on_sheets else {}
    return await _authorised(here, command, joining)


async def _authorised(here: FightContext, command: Command, joining: dict[int, Request]) -> Command:
    if isinstance(command, Batch):
        return replace(command, commands=tuple([await _authorised(here, each, joining) for each in command.commands]))
    if isinstance(command, Action):
        if not here.plays(unit := here.unit(command.unit), command.station):
            raise NotYours(unit=unit.name)
        return command
    if not isinstance(command, Adjustment):
        return _ruling_by_a_player(here, command)
    if isinstance(command, SetCrew):
        sheet = here.unit(command.targets[0]).sheet
        resigns = command.player is None and sheet.crew.get(command.station) == here.work.actor
        if sheet.owner != here.work.actor and not resigns:
            raise NotYourSheet(name=sheet.name)
        return command
    if isinstance(command, Give):
        return await _authorised_gift(here, command, joining)
    units = {} if isinstance(command, Join) else {number: here.unit(number) for number in command.involved}
    if isinstance(command, Treat) and not here.plays(healer := units[command.healer]):
        raise NotYours(unit=healer.name)
    if isinstance(command, Join | Refit | Count | Revise | Vouch):
        sheets = [unit.sheet for unit in units.values()] or (await here.fetch(command.targets)).values()
        if other := next((sheet for sheet in sheets if sheet.owner != here.work.actor), None):
            raise NotYourSheet(name=other.name)
    adds = any(gathering.waiting(here.state.requests, number, here.work.actor) for number in units)
    if (adds and sheet_guard.builds_on_a_request(command)) or sheet_guard.needs_gm(
        command, units, here.state.phase, joining
    ):
        if duelling := next((joining[n] for n in units if n in joining and joining[n].deciders), None):
            raise WaitsForADuel(name=duelling.unit.name)
        return Ask(petition=command, informed=all(map(here.sight.knows_unit, units.values())))
    return command


def _ruling_by_a_player(here: FightContext, command: Command) -> Command:
    """Return what a player may do of a GM's commands: leave a lobby, and in a duel stop or let someone in."""
    state, user = here.state, here.work.actor
    match command:
        case Remove(unit=unit) if state.phase == "lobby" and here.unit(unit).sheet.owner == user:
            return command
        case End() | Relent() if state.duel:
            return Relent()
        case Decide(request=number) if deciders := next((r.deciders for r in state.requests if r.id == number), ()):
            if user not in deciders:
                raise NotYourDecision(names=[unit.name for unit in state.units if unit.controller in deciders])
            return command
    raise GmOnly()


async def _authorised_gift(here: FightContext, gift: Give, joining: dict[int, Request]) -> Command:
    giver, *recipients = await gifts.parties(here, gift)
    if not isinstance(gift, Loot) and giver.sheet.owner != here.work.actor:
        raise NotYourSheet(name=giver.name)
    if not sheet_guard.needs_gm(gift, {unit.id: unit for unit in (*recipients, giver)}, here.state.phase, joining):
        return gift
    secret_amount = isinstance(gift, Loot) and gift.counter
    return Ask(petition=gift, informed=not secret_amount and all(map(here.sight.knows_unit, recipients)))
