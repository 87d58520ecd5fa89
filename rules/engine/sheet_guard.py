"""The one gate on sheets: whether what a player asks for is done at once, or becomes a request."""

from collections.abc import Collection, Mapping

from rules import counters
from rules.commands import Adjustment, Count, Give, Join, Refit, Treat
from rules.encounter import Phase, Unit
from rules.gear.modifiers import Modification
from rules.names import identifier
from rules.requests import changes
from rules.roster import refits


def is_guarded(unit: Unit, phase: Phase, joining: Collection[int]) -> bool:
    """Return whether the unit's sheet changes only with a GM. `joining` are the sheets that wait to join a fight."""
    sheet = unit.sheet
    return sheet.vouched_for or sheet.was_hurt or bool(sheet.death) or phase == "running" or unit.id in joining


def builds_on_a_request(petition: Adjustment) -> bool:
    """Return whether an edit joins those that wait for its sheet. One that changes nothing now may take one back."""
    return isinstance(petition, Refit) and any(part.values.keys() != {"portrait"} for part in petition.parts)


def _is_no_plain_gift(gift: Give, giver: Unit, targets: Collection[Unit], joining: Collection[int]) -> bool:
    """Return whether the gift changes a build, or is not between players' living sheets that wait for nothing."""
    parties, key = (giver, *targets), identifier(gift.counter)
    return (
        any(isinstance(piece, Modification) and piece.name == gift.item for piece in giver.sheet.gear)
        or any(key and unit.sheet.game_file and unit.sheet.file.reads(key) for unit in parties)
        or any(unit.npc or unit.id in joining for unit in parties)
        or giver.status in ("dying", "dead")
    )


def needs_gm(petition: Adjustment, units: Mapping[int, Unit], phase: Phase, joining: Collection[int]) -> bool:
    """Return whether a player's command is a request. `units` holds all that it involves, unless it is a join."""
    if isinstance(petition, Join):
        return phase != "lobby"
    targets = [units[target] for target in petition.unique_targets]
    guarded = [unit for unit in targets if is_guarded(unit, phase, joining)]
    if isinstance(petition, Count):
        return not all(counters.is_spending(unit.sheet, petition) for unit in targets)
    if isinstance(petition, Give):
        giver = units[petition.giver]
        unvouched = (bool(guarded) or phase == "lobby") and not giver.sheet.vouched_for
        return unvouched or phase == "running" or _is_no_plain_gift(petition, giver, targets, joining)
    if isinstance(petition, Treat):
        healer = units[petition.healer].sheet
        item = healer.item(petition.item)
        endless = not item or item.uses is None or item.per_fight  # the next fight restores those uses
        return endless or any(unit.sheet.badly_wounded for unit in targets) or bool(guarded and not healer.vouched_for)
    if not isinstance(petition, Refit) or petition.do == "owner":
        return True
    return any(
        petition.do == "delete" or not changes.only_portrait_differs(unit, refits.refit(unit.sheet, petition))
        for unit in guarded
    )
