"""Whether a campaign's sheets and fights can go back to earlier files of its games, or do without a game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from bot.core.computing import computed
from bot.core.work import UnitOfWork
from bot.features.undo import messages
from bot.storage import fights, scenes, sheets, steps
from bot.storage.records import Campaign, Fight, SheetRow
from bot.storage.workers import yield_to_others
from rules.encounter import Encounter
from rules.game.trials import refused
from rules.game_file import GameFile
from rules.refusals import FormulaFailed
from rules.sheet import Sheet, Status

_WORSE = get_args(Status)
Sheets = Mapping[int, SheetRow | None]  # by number, as the undo leaves those that it changes


class _Bearer(NamedTuple):
    name: str
    sheet: Sheet
    status: Status | None  # that must get no worse; None if it is as hurt as it was before the change


def check_turns(fight: Fight, state: Encounter[Any], file: GameFile | None) -> None:
    """Refuse to run a fight by another turn structure than the one that its state was played by."""
    if state.phase == "running" and file and fight.game_file and file.declared != fight.game_file.declared:
        refusal = messages.UndoOrderChanged if fight.state.phase == "ended" else messages.UndoOrderInUse
        raise refusal(name=file.name)


async def check_removal(
    work: UnitOfWork, campaign: Campaign, system: str, changed: Sheets, unstarted: Iterable[int]
) -> None:
    """Refuse to remove a game that is in use. `unstarted` are the fights whose very start is undone."""
    kept = [s.system for s in await sheets.listing(work.db, campaign.id) if s.number not in changed]
    if (
        system in (*kept, *(row.sheet.system for row in changed.values() if row))
        or await fights.played(work.db, campaign.id, system) - set(unstarted)
        or any(scene.system == system for scene in await scenes.load(work.db, campaign.id))
    ):
        raise messages.UndoGameInUse(name=campaign.games[system].name)


def _check_bearers(file: GameFile, bearers: Sequence[_Bearer]) -> None:
    for name, sheet, status in bearers:
        yield_to_others()
        restored = sheet.under(file)
        if isinstance(failure := refused(restored.figures.check), FormulaFailed):
            raise messages.UndoFigureFails(rule=failure.rule, name=name)
        if status and _WORSE.index(restored.status) > _WORSE.index(status):
            raise messages.UndoBringsDown(name=name)


async def check_edition(
    work: UnitOfWork,
    campaign: Campaign,
    system: str,
    file: GameFile,
    since: int,
    changed: Sheets,
    states: Iterable[Encounter[Any]],
) -> None:
    """Refuse a file that a sheet or a unit can no longer take. It was replaced at `since`; `states` are its fights."""
    listing = await sheets.listing(work.db, campaign.id)
    stored = await sheets.load(work.db, campaign, [s.number for s in listing if work.games.system_of(s) == system])
    free = (row.sheet for row in {**stored, **changed}.values() if row and row.encounter is None)
    bearers = [
        _Bearer(sheet.name, sheet, sheet.status if (sheet.resting_since or 0) >= since else None)
        for sheet in free
        if sheet.system == system and not sheet.death
    ]
    units = (unit for state in states for unit in state.units)
    bearers += [_Bearer(unit.name, unit.sheet, unit.status) for unit in units if unit.status in ("active", "disabled")]
    await computed(_check_bearers, file, bearers)


async def with_wear(
    work: UnitOfWork, fight: Fight, revision: int, state: Encounter[Any], file: GameFile
) -> Encounter[Any]:
    """Return the state under that file. Gear that only this file gives is as worn as it was at that revision."""
    earlier = await steps.state_at(work.db, replace(fight, game_file=file), revision)
    worn, state = {unit.id: unit.sheet for unit in earlier.units}, state.under(file)
    units = (
        replace(unit, sheet=worn[unit.id])
        if unit.id in worn and unit.sheet.same_but_for_issued(worn[unit.id])
        else unit
        for unit in state.units
    )
    return replace(state, units=tuple(units))
