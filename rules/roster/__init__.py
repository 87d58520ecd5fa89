"""Who is in the fight, from the first to join to the end."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from rules import limits, refusals
from rules.commands import Begin, End, Join, Remove, SetController, SetCrew, SetHidden, SetSide
from rules.encounter import ENEMY, PARTY, U
from rules.encounter.zones import find
from rules.event_types import Disabled, Ended, HandedOver, Joined, Removed, Renamed, Revealed, SideSet, Vanished
from rules.game import Game, Play
from rules.names import fold, tidy, valid_name
from rules.requests import approvals
from rules.roster import battlefield, drafts
from rules.sheet import Sheet


def new_unit(game: Game[U], number: int, sheet: Sheet) -> U:
    """Return the sheet as a unit that has seen nothing of this fight yet."""
    return game.unit(
        id=number,
        source=number,
        name=sheet.name,
        sheet=sheet,
        side=ENEMY if sheet.owner is None else PARTY,
        controller=sheet.owner,
        crew=sheet.crew,
        status="dead" if sheet.death else sheet.status,
    )


def _restocked(unit: U) -> U:
    """Return the unit with the uses that each fight gives back."""
    if not any(item.per_fight and item.used for item in unit.sheet.items):
        return unit
    items = tuple(replace(item, used=0) if item.per_fight else item for item in unit.sheet.items)
    return replace(unit, sheet=replace(unit.sheet, items=items))


def join(play: Play[U], command: Join, *, numbered: bool = False) -> None:
    """Add a sheet's unit, or copies of a template, to the fight. `numbered` gives even a lone copy a number."""
    number = command.targets[0]
    sheet = play[number].sheet if number in play.units else play.context.sheets[number]
    _check_entry(play, number, sheet, command)
    running = play.state.phase == "running"
    recruit = new_unit(play.game, number, replace(sheet, fought=sheet.fought or (running and not play.state.duel)))
    recruit = _restocked(recruit) if running else recruit
    recruit = replace(recruit, side=_side(play, command.side) if command.side else recruit.side, hidden=command.hidden)
    place = find(play.state.zones, command.place).name if play.state.zones and command.place else command.place
    recruit = replace(recruit, place=tidy(place, limits.NAME))
    for _ in range(command.count):
        unit = recruit if sheet.lasting else replace(recruit, id=-play.serial())
        unit = assign_name(play, unit, numbered=numbered or command.count > 1, newcomer=True)
        unit = battlefield.settle(play, unit) if running or unit.place else unit
        if duel := play.state.duel:
            play.state = replace(play.state, duel=replace(duel, hurt=duel.hurt | {unit.id: sheet.hp_lost}))
        play.tell(Joined(side=unit.side, to=unit.place or None), unit)
        if unit.status == "disabled":
            play.tell(Disabled(joining=True), unit)
        if running and not unit.hidden:
            _arrive(play, unit)


def _arrive(play: Play[U], unit: U) -> None:
    play.game.turns.arrive(play, unit)
    play.cue("start", unit)


def _check_entry(play: Play[U], number: int, sheet: Sheet, command: Join) -> None:
    if play.state.phase == "camp":
        raise refusals.NoFight()
    if not isinstance(sheet, play.game.sheets) or sheet.system not in ("", play.game.id):
        raise refusals.WrongGame(name=sheet.name, system=play.game.name)
    if sheet.death:
        raise refusals.IsDead(unit=sheet.name)
    if sheet.status == "dying":
        raise refusals.IsDying(unit=sheet.name) if number in play.units else refusals.NoHpLeft(name=sheet.name)
    if number in play.units:
        raise refusals.AlreadyJoined(name=sheet.name)
    drafts.require_none([sheet], play.settings)
    if sheet.status == "out":
        raise refusals.StillDown(name=sheet.name)
    if command.count < 1:
        raise refusals.OutOfRange(field="count", low=1, high=limits.UNITS)
    if sheet.lasting and command.count > 1:
        raise refusals.OnlyOne(name=sheet.name)
    if command.hidden and sheet.owner is not None:
        raise refusals.CannotHide(unit=sheet.name)
    if len(play.units) + command.count > limits.UNITS:
        raise refusals.TooManyUnits(limit=limits.UNITS)


def assign_name(play: Play[U], unit: U, *, numbered: bool = False, newcomer: bool = False) -> U:
    """Give the unit a name of its own. Hidden copies take letters, so that visible numbers have no gaps."""
    base = unit.sheet.name
    rivals = [u for u in play.units.values() if u.id != unit.id and (unit.hidden or not u.hidden)]
    taken = {fold(rival.name) for rival in rivals}
    if not numbered and fold(base) not in taken and not any(_same_template(rival, unit) for rival in rivals):
        name = base
    else:
        letters = ("".join(word) for size in (1, 2) for word in product(ascii_uppercase, repeat=size))
        # A newcomer does not fill a gap, or it would answer to the name of a copy that has left.
        used = [
            int(n)
            for r in rivals
            if newcomer and _same_template(r, unit) and (n := r.name[len(base) + 1 :]).isdecimal()
        ]
        suffixes = letters if unit.hidden else map(str, count(max(used, default=int(fold(base) in taken)) + 1))
        name = next(name for suffix in suffixes if fold(name := f"{base} {suffix}") not in taken)
    unit = play.put(replace(unit, name=name))
    for other in list(play.units.values()):
        if other.hidden and other.id != unit.id and fold(other.name) == fold(name):
            assign_name(play, other)
    return unit


def _same_template(unit: U, other: U) -> bool:
    return unit.source == other.source and unit.sheet.name == other.sheet.name


def _number_first_copy(play: Play[U], unit: U) -> None:
    """Number the copy that came out first. Until now, a number would have told of the second."""
    for twin in list(play.units.values()):
        if not twin.hidden and _same_template(twin, unit) and twin.name == twin.sheet.name:
            play.tell(Renamed(name=twin.name), assign_name(play, twin, numbered=True))


def rename(play: Play[U], unit: U, was: str, *, keep_number: bool) -> U:
    """Rename the unit after its sheet, whose name `was` another, and return it."""
    name = unit.sheet.name + unit.name.removeprefix(was)
    free = all(fold(other.name) != fold(name) for other in play.units.values() if other.id != unit.id)
    return play.put(replace(unit, name=name)) if keep_number and free else assign_name(play, unit)


def _side(play: Play[U], typed: str) -> str:
    side = valid_name(typed)
    known = (PARTY, ENEMY, *(unit.side for unit in play.units.values()))
    return next((name for name in known if fold(name) == fold(side)), side)


def begin(play: Play[U], _: Begin) -> None:
    if play.state.private:
        raise refusals.StillPrivate()
    if play.state.phase != "lobby":
        raise refusals.AlreadyBegun()
    if all(unit.hidden for unit in play.units.values()):
        raise refusals.NobodyJoined()
    drafts.require_none((unit.sheet for unit in play.units.values()), play.settings)  # an undo can leave one here
    for unit in list(play.units.values()):
        sheet = unit.sheet if play.state.duel else replace(unit.sheet, fought=True)  # a duel vouches for none
        battlefield.settle(play, play.put(_restocked(replace(unit, sheet=sheet))))
    play.state = replace(play.state, phase="running")
    play.game.begin(play)
    for unit in (unit for unit in play.units.values() if not unit.hidden):
        play.cue("start", unit)


def end(play: Play[U], _: End) -> None:
    """End the fight and free its sheets. NPCs' pending deaths are approved; a player's must be decided first."""
    _settle_requests(play, set(play.units))
    for unit in list(play.units.values()):
        _release(play, unit)
    play.state = replace(play.state, phase="ended", turn=())
    play.tell(Ended())


def remove(play: Play[U], command: Remove) -> None:
    dismiss(play, play[command.unit])


def dismiss(play: Play[U], unit: U) -> None:
    """Remove the unit and free its sheet. An NPC's pending death is approved; a player's must be decided first."""
    _settle_requests(play, {unit.id})
    _release(play, play[unit.id])
    if play.state.phase != "camp":
        play.tell(Removed(), unit)
    del play.units[unit.id]
    _leave_order(play, unit)


def _leave_order(play: Play[U], unit: U) -> None:
    play.state = replace(play.state, order=tuple(other for other in play.state.order if other != unit.id))


def _settle_requests(play: Play[U], leaving: set[int]) -> None:
    """Approve the deaths of NPCs that leave, and drop the notes. A player's death must be decided first."""
    requests = [request for request in play.state.requests if request.unit.id in leaving and not request.petition]
    if undecided := [request.unit.name for request in requests if request.personal]:
        raise refusals.DeathUndecided(names=undecided)
    for request in requests:
        if request.is_note:
            approvals.withdraw(play, request)
        else:
            approvals.approve_death(play, request, play.context.actor)


def _release(play: Play[U], unit: U) -> None:
    if unit.id > 0 and not unit.released:
        rested = replace(unit.sheet.refilled("fight"), temp_hp=0, resting_since=play.context.now)
        rested = rested.marked_as_hurt() if rested.hp_lost else rested
        play.released[unit.id] = rested if play.state.phase == "running" else unit.sheet


def release_those_out(play: Play[U], besides: Collection[int]) -> None:
    """Free the sheet of each unit that has fled, surrendered or been spared."""
    for unit in [unit for unit in play.units.values() if unit.status == "out" and unit.id > 0 and not unit.released]:
        if play.state.phase == "running" and unit.id not in besides:
            _release(play, unit)
            play.put(replace(unit, released=True))


def set_side(play: Play[U], command: SetSide) -> None:
    unit = play.put(replace(play[command.unit], side=_side(play, command.side)))
    play.tell(SideSet(side=unit.side), unit)


def set_controller(play: Play[U], command: SetController) -> None:
    """Hand over a crew slot, or the whole unit, which then loses its orders. A hidden unit takes no player."""
    unit, player = play[command.unit], command.controller
    if unit.hidden and player is not None:
        raise refusals.RevealFirst(unit=unit.name)
    if not command.slot:
        unit = hand_over(unit, player)
    elif command.slot not in (*unit.crew_slots, *unit.sheet.STATIONS):
        raise refusals.NoSuchSlot(unit=unit.name)
    else:
        crew = {slot: holder for slot, holder in unit.crew.items() if slot != command.slot}
        crew |= {} if player is None or player == unit.controller else {command.slot: player}
        unit = replace(unit.without_prose(command.slot), crew=crew)
    play.tell(HandedOver(player=player, post=command.slot), play.put(unit))


def set_crew(play: Play[U], command: SetCrew) -> None:
    """Hand one of a sheet's stations to a player for every fight, this one included, or take it back."""
    unit = play[command.targets[0]]
    if command.station not in unit.sheet.STATIONS:
        raise refusals.NoSuchSlot(unit=unit.name)
    crew = {station: player for station, player in unit.sheet.crew.items() if station != command.station}
    crew |= {} if command.player in (None, unit.sheet.owner) else {command.station: command.player or 0}
    if crew == unit.sheet.crew and unit.crew.get(command.station) == crew.get(command.station):
        raise refusals.NothingToAsk()
    play.put(replace(unit, sheet=replace(unit.sheet, crew=crew)))
    set_controller(
        play, SetController(unit=unit.id, controller=command.player or unit.controller, slot=command.station)
    )


def hand_over(unit: U, player: int | None) -> U:
    return replace(unit.without_prose(""), controller=player, queued=None, standing=None, missed=0)


def set_hidden(play: Play[U], command: SetHidden) -> None:
    unit = play[command.unit]
    if not command.hidden:
        reveal(play, unit)
    elif unit.players or not unit.npc:
        raise refusals.CannotHide(unit=unit.name)
    elif not unit.hidden:
        play.tell(Vanished(), unit)
        play.put(replace(unit, hidden=True))
        _leave_order(play, unit)


def reveal(play: Play[U], unit: U) -> U:
    """Reveal a hidden unit and return it. It may be renamed, and in a running fight it enters play."""
    if unit.hidden:
        play.revealed = True
        _number_first_copy(play, unit)
        unit = assign_name(play, replace(unit, hidden=False))
        play.tell(Revealed(), unit)
        if play.state.phase == "running":
            _arrive(play, unit)
    return play[unit.id]
