"""Writing a step's changes to the campaign's sheets, and keeping their names unique."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.refusals import NameTaken, TooManyOwnSheets, TooManySheets
from bot.core.work import UnitOfWork
from bot.storage import campaigns, sheets
from bot.storage.records import Fight, SheetChange, SheetCopy, SheetRow
from rules import limits
from rules.names import Gone, fold, retired

Change = tuple[SheetRow | None, SheetRow | None]  # before and after; None where the sheet does not exist


@dataclass(frozen=True)
class SheetChanges:
    """Changes to sheets, with the copies that the step's record keeps for undo."""

    changes: Sequence[Change]
    copies: tuple[SheetChange, ...]


def _to_copy(work: UnitOfWork, fight: Fight, filed: SheetRow | None) -> SheetCopy | None:
    if filed is None:
        return None
    kind = filed.sheet.KIND
    return SheetCopy(kind, work.games.codecs.sheet(kind).dumps(filed.sheet), filed.encounter == fight.id)


def from_copy(work: UnitOfWork, fight: Fight, number: int, copy: SheetCopy | None) -> SheetRow | None:
    """Return the sheet that a step's record kept a copy of, or None if it did not exist."""
    if copy is None:
        return None
    sheet = fight.campaign.with_its_game(work.games.codecs.sheet(copy.kind).loads(copy.data))
    return SheetRow(number, sheet, fight.id if copy.held else None)


def with_copies(work: UnitOfWork, fight: Fight, changes: Sequence[Change]) -> SheetChanges:
    copies = (
        SheetChange(filed.number, _to_copy(work, fight, old), _to_copy(work, fight, new))
        for old, new in changes
        if (filed := old or new)
    )
    return SheetChanges(changes, tuple(copies))


async def write(work: UnitOfWork, fight: Fight, sheet_changes: SheetChanges) -> None:
    """Store the changes to sheets, or refuse a name that is taken or a sheet over the limits."""
    campaign_id, changes = fight.campaign.id, sheet_changes.changes
    texts = {each.number: each.after.data for each in sheet_changes.copies if each.after}
    arrivals = [new for old, new in changes if new and (not old or _name_and_owner(old) != _name_and_owner(new))]
    if arrivals:
        await check_names_and_limits(work, fight, arrivals, {old.number for old, new in changes if old and not new})
    await sheets.add(work.db, campaign_id, [new for old, new in changes if new and not old], texts)
    await sheets.save(work.db, campaign_id, [new for old, new in changes if old and new], texts)
    await sheets.remove(work.db, campaign_id, *(old.number for old, new in changes if old and not new))
    await _retire_names(work, fight, changes)


async def _retire_names(work: UnitOfWork, fight: Fight, changes: Sequence[Change]) -> None:
    """Record the names that are no longer in use, so that typing one is refused and not read as a prefix."""
    before, after = (
        [Gone.of(f.sheet.name, secret=f.sheet.owner is None) for pair in changes if (f := pair[side])]
        for side in (0, 1)
    )
    # Read afresh, since the command may already have changed the campaign.
    if set(before) - set(after) and (
        campaign := await campaigns.by_id(work.db, fight.campaign.guild, fight.campaign.id)
    ):
        gone = retired(campaign.options.gone, before, after)
        await campaigns.save(work.db, replace(campaign, options=replace(campaign.options, gone=gone)))


def _name_and_owner(filed: SheetRow) -> tuple[str, int | None]:
    return filed.sheet.name, filed.sheet.owner


async def check_names_and_limits(
    work: UnitOfWork, fight: Fight, arrivals: Sequence[SheetRow], leaving: set[int]
) -> None:
    """Refuse sheets over a limit, or whose name is taken. NPCs' names are apart, or a refusal would reveal one."""
    leaving |= {filed.number for filed in arrivals}
    others = [(o.name, o.owner) for o in await sheets.listing(work.db, fight.campaign.id) if o.number not in leaving]
    taken = {(fold(name), owner is None) for name, owner in others}
    owners = [owner for _, owner in others]
    for name, owner in map(_name_and_owner, arrivals):
        if (fold(name), owner is None) in taken:
            raise NameTaken(name=name)
        taken.add((fold(name), owner is None))
        owners.append(owner)
        if len(owners) > limits.SHEETS:
            raise TooManySheets(limit=limits.SHEETS)
        if owner is not None and owners.count(owner) > limits.SHEETS_PER_PLAYER:
            raise TooManyOwnSheets(limit=limits.SHEETS_PER_PLAYER)
