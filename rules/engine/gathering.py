"""A player's changes to one sheet, which gather in one request. Each builds on those that wait before it."""

from collections.abc import Iterable
from contextlib import suppress

from rules import counters
from rules.commands import Adjustment, Count, Refit, Revise
from rules.encounter import Request, U
from rules.game import Play
from rules.refusal import Refusal
from rules.refusals import NoSuchGear, NothingToAsk
from rules.roster import refits
from rules.sheet import Sheet


def edits_of(petition: Adjustment | None) -> tuple[Refit | Count, ...]:
    """Return the petition's changes, if it is of those that gather. A deletion or a new owner is decided alone."""
    if isinstance(petition, Revise):
        return petition.edits
    if isinstance(petition, Count) or (isinstance(petition, Refit) and petition.do not in ("owner", "delete")):
        return (petition,) if len(petition.targets) == 1 else ()
    return ()


def waiting(requests: Iterable[Request], sheet: int, asker: int | None) -> Request | None:
    """Return the request in which that person's changes to the sheet gather."""
    own = [each for each in requests if (each.unit.id, each.asker) == (sheet, asker) and each.effect]
    return next((each for each in reversed(own) if edits_of(each.petition)), None)


def _applied(sheet: Sheet, petition: Adjustment | None) -> tuple[Sheet, list[Refit]]:
    """Return the sheet after the edits, and those that were made. One of gear that has since gone is left out."""
    made = []
    for edit in edits_of(petition):
        with suppress(NoSuchGear):
            if isinstance(edit, Refit):
                sheet = refits.refit(sheet, edit)
                made.append(edit)
    return sheet, made


def as_asked(sheet: Sheet, request: Request | None) -> Sheet:
    """Return the sheet as the request would leave it, or as it is if that cannot be carried out."""
    try:
        return _applied(sheet, request.petition if request else None)[0]
    except Refusal:
        return sheet


def revise(play: Play[U], command: Revise) -> None:
    """Make the edits as one, so that nothing comes of a state between them, which no GM was shown."""
    unit = play[command.targets[0]]
    if made := _applied(unit.sheet, command)[1]:
        refits.refit_unit(play, unit, *made)
    for edit in command.edits:
        with suppress(NothingToAsk):
            if isinstance(edit, Count):
                counters.count(play, edit)
