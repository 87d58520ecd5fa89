"""What a change to a game's file would do to the sheets and fights that play it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.core.computing import computed
from bot.core.work import UnitOfWork
from bot.features.game_files import refusals
from bot.storage import fights, sheets
from bot.storage.records import Campaign
from bot.storage.workers import yield_to_others
from rules.forms import Form
from rules.game.trials import refused
from rules.game_file import GameFile
from rules.refusals import FormulaFailed
from rules.sheet import Sheet

_WORSE = ("active", "disabled", "out", "dying")


@dataclass(frozen=True)
class Consequences:
    """What a GM is asked about first."""

    brought_down: tuple[str, ...] = ()  # units and sheets
    dropped: tuple[str, ...] = ()  # stats and counters that sheets hold
    broken: tuple[str, ...] = ()  # gear that names something which the game would no longer have
    out_of_bounds: tuple[str, ...] = ()  # sheets with a stat that its new bounds leave out
    weakened: tuple[str, ...] = ()  # wounded characters who would lose half their share of HP, with their figures

    def __bool__(self) -> bool:
        return bool(self.brought_down or self.dropped or self.broken or self.out_of_bounds or self.weakened)


def _fits(sheet: Sheet, piece: Form) -> bool:
    checked = (blank for blank in piece.blanks(sheet.all_custom) if blank.names or blank.choices)
    return not any((value := getattr(piece, b.slot)) and refused(partial(b.check, value)) for b in checked)


def _out_of_bounds(sheet: Sheet) -> set[str]:
    values = sheet.part().values
    stats = (blank for blank in sheet.blanks(sheet.all_custom) if blank.slot in sheet.file.stats)
    return {b.slot for b in stats if values[b.name] is not None and refused(partial(b.check, values[b.name]))}


def _for_sheets(after: GameFile, named: Sequence[tuple[str, Sheet]]) -> Consequences:
    down, dropped, broken, outside, weakened = (list[str]() for _ in range(5))
    for name, old in named:
        yield_to_others()
        new = old.under(after)
        if isinstance(failure := refused(new.figures.check), FormulaFailed):
            raise refusals.FailsForASheet(rule=failure.rule, name=name)
        down += [name] if _WORSE.index(new.status) > _WORSE.index(old.status) else []
        if old.owner and 0 < 2 * new.hp * old.max_hp <= old.hp * new.max_hp:
            weakened.append(f"{name} ({old.hp}/{old.max_hp} → {new.hp}/{new.max_hp})")
        gone = ({*old.file.stats, *old.file.counters} - {*after.stats, *after.counters}) & old.custom.keys()
        dropped += sorted(old.file.labels[key] for key in gone)
        broken += (p.name for p in new.gear if p.name not in new.issued and not _fits(new, p) and _fits(old, p))
        outside += [name] if _out_of_bounds(new) - _out_of_bounds(old) else []
    return Consequences(*(tuple(dict.fromkeys(each)) for each in (down, dropped, broken, outside, weakened)))


async def of_change(work: UnitOfWork, campaign: Campaign, system: str, after: GameFile) -> Consequences:
    """Return what playing the game by that file would do, or refuse a file that a sheet or a fight could not take."""
    playing = [fight for fight in await fights.open_in(work.db, campaign.id) if fight.state.system == system]
    if any(f.state.phase == "running" and f.game_file and f.game_file.declared != after.declared for f in playing):
        raise refusals.OrderInUse()
    listing = await sheets.listing(work.db, campaign.id)
    free = [s.number for s in listing if work.games.system_of(s) == system and not s.dead and s.encounter is None]
    named = [(each.sheet.name, each.sheet) for each in (await sheets.load(work.db, campaign, free)).values()]
    named += [(u.name, u.sheet) for f in playing for u in f.state.units if u.status in ("active", "disabled")]
    return await computed(_for_sheets, after, named)
