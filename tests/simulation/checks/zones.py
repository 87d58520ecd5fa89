"""Nobody is stranded, and no blow lands from too far."""

from rules import reach
from rules.encounter.zones import cut_off, exact


async def everyone_stands_in_a_zone(table, beat):
    for state in (step.state for step in beat.steps if step.state.zones):
        assert not (apart := cut_off(state.zones, state.zones[0].name)), f"there is no way to {apart}"
        for unit in state.units if state.phase == "running" else ():
            assert (zone := exact(state.zones, unit.place)), f"{unit.name} is in no zone, but at “{unit.place}”"
            assert unit.ground == zone.condition, f"{unit.name} is under {unit.ground}, and its zone has another"


async def no_blow_lands_from_too_far(table, beat):
    """Judged for the first target of each roll, where neither it nor its attacker moves later in the step."""
    for step in (step for step in beat.steps if step.state.zones):
        units, events = {unit.id: unit for unit in step.state.units}, step.record.events
        for at, blow in enumerate(events):
            if blow.kind not in ("attack", "shot", "struck") or blow.seen.get("same_roll") or blow.seen.get("thrown"):
                continue
            unit, target = units.get(blow.unit.id), units.get(blow.target.id)
            moved = {event.unit.id for event in events[at:] if event.kind in ("moved", "placed")}
            if unit and target and not moved & {unit.id, target.id}:
                gear = unit.sheet.weapon(blow.seen.get("weapon")) or unit.sheet.item(blow.seen.get("weapon"))
                assert reach.reaches(step.state.zones, unit, target, gear), f"{unit.name} struck out of range"
