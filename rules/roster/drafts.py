"""Drafts: players' sheets that cannot play yet, in a campaign where a GM approves each."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.commands import Vouch
from rules.encounter import U
from rules.event_types import Vouched
from rules.game import Play
from rules.refusals import IsDraft, NothingToAsk
from rules.sheet import Sheet
from rules.switches import SHEETS


def is_draft(sheet: Sheet, settings: Mapping[str, str]) -> bool:
    return SHEETS.of(settings) == "approved" and not (sheet.vouched_for or sheet.death)


def require_none(sheets: Iterable[Sheet], settings: Mapping[str, str]) -> None:
    if draft := next((sheet for sheet in sheets if is_draft(sheet, settings)), None):
        raise IsDraft(name=draft.name)


def vouch(play: Play[U], command: Vouch) -> None:
    units = [unit for target in command.unique_targets if not (unit := play[target]).sheet.vouched_for]
    if not units:
        raise NothingToAsk()
    for unit in units:
        play.put(replace(unit, sheet=replace(unit.sheet, approved=True)))
    play.tell(Vouched(names=[unit.name for unit in units]), units[0])
