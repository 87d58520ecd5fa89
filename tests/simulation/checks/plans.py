"""Every action that was confirmed is played as confirmed, or its player is told why not."""

import re

from rules.commands import Attack, Move
from rules.encounter.zones import exact, way
from tests.simulation import markers

BLOWS = ("attack", "shot", "struck", "outpaced", "dogfight", "blast")
AIMED = (*BLOWS, "contest", "declared", "orders-set")
EXCUSES = (
    "hindered",
    "overtaken",
    "fell",
    "empty-handed",
    "orders-dropped",
    "ignored",
    "bound",
    "thwarted",
    "fell-short",
    "formula-broke",
)
PLANNING = ("orders-set", "orders-cleared", "orders-dropped")


def _of(beat, unit, kinds):
    return [event for event in beat.events if event.kind in kinds and event.unit and event.unit.id == unit.id]


def _told(beat, unit):
    """Why not: in so many words, or by the unit's or the fight's own end."""
    now = beat.after.units.get(unit.id)
    felled = _of(beat, unit, ("disabled", "dying", "died", "ejected", "vanished", "handed-over", "fled", "surrendered"))
    return now is None or felled or _of(beat, unit, EXCUSES)


def _strikes(beat, unit, target, weapon, intent):
    """Whether the unit made this attack, or in Ronde declared it."""
    for event in _of(beat, unit, (*BLOWS, "declared")):
        seen = event.seen
        if seen.get("do", "attack") == "attack" and event.target and event.target.id == target:
            same_weapon = not weapon or (seen.get("weapon") or weapon) == weapon
            if same_weapon and (seen.get("intent") or intent) == intent:
                return True
    # Two wings that attack each other meet in one dogfight.
    return any(e.kind == "dogfight" and (e.unit.id, e.target.id) == (target, unit.id) for e in beat.events)


def _goes(beat, unit, place):
    """Or, if a GM has since put it far from there, on its way."""
    zones = beat.before.state.zones
    stops = [place, *(way(zones, unit.place, place)[:1] if exact(zones, place) and exact(zones, unit.place) else ())]
    return any(event.seen.get("to") in stops for event in _of(beat, unit, ("moved", "declared")))


def _closes_in(beat, unit):
    """In Ronde, orders whose target is out of range come to a move."""
    return beat.before.state.zones and any(e.seen.get("do") == "move" for e in _of(beat, unit, ("declared",)))


def _own_events(beat):
    """Without those of the NPCs that then played by themselves."""
    return (event for step in beat.steps if not step.record.automatic for event in step.record.events)


async def the_named_unit_is_the_one_meant(table, beat):
    """A typed name reaches the unit that has it, and one that is gone reaches no other."""
    name, units = beat.options.get("target"), beat.before.units.values()
    if not name or "," in name or beat.refused or not units:
        return
    first = next((event for event in _own_events(beat) if event.kind in (*AIMED, "damaged", "healed")), None)
    reached = first and (first.target if first.kind in AIMED else first.unit)
    if reached and reached.name != name:
        former = {
            unit.name for step in beat.before.steps if step.fight == beat.before.fight for unit in step.state.units
        }
        assert name not in former, f"“{name}” reached {reached.name}"


async def a_named_place_is_kept(table, beat):
    """One that was typed in a command, or in a form that has no menu to make it beside the point."""
    values = beat.move.values.values()
    if beat.refused or not beat.steps or any(isinstance(value, list) for value in values):
        return
    for place in markers.PLACE.findall(f"{beat.move.what} {list(values)}"):
        kept = place in repr(beat.after.state) or any(place in repr(e) for e in beat.events if e.kind not in PLANNING)
        assert kept or any(event.kind in EXCUSES for event in beat.events), f"{place} was dropped unsaid"


async def a_plan_is_played_as_confirmed(table, beat):
    if beat.undone:
        return
    for unit in beat.before.units.values():
        now = beat.after.units.get(unit.id)
        if (
            not unit.queued
            or (now and now.queued)
            or _of(beat, unit, PLANNING)
            or _told(beat, unit)
            or _closes_in(beat, unit)
        ):
            continue
        for leg in unit.queued.steps:
            if leg.action.KIND == "attack" and leg.target is not None:
                played = _strikes(beat, unit, leg.target, leg.action.weapon, leg.action.intent)
                assert played, f"{unit.name} did not make its planned attack, and nothing says why: {leg}"
            if item := leg.action.details.get("item"):
                used = any(
                    item in (e.seen.get("item"), e.seen.get("weapon")) for e in _of(beat, unit, (*AIMED, "used"))
                )
                assert used, f"{unit.name} did not use what it planned to, and nothing says why: {leg}"
            if to := leg.action.details.get("to"):
                assert _goes(beat, unit, to), f"{unit.name} did not go where it planned, and nothing says why: {leg}"


async def a_declaration_is_played_as_confirmed(table, beat):
    if beat.undone or not any(event.kind == "resolving" for event in beat.events):
        return
    for unit in beat.before.units.values():
        for post, declaration in unit.declared.items():
            action = declaration.action
            changed = beat.move.who != "-" and any(e.unit and e.unit.id == unit.id for e in _before_resolving(beat))
            if changed or _told(beat, unit) or (post == "self" and not unit.able):
                continue
            if isinstance(action, Attack):
                played = _strikes(beat, unit, action.target, action.weapon, action.intent)
                assert played, f"{unit.name} did not make its declared attack, and nothing says why: {action}"
            if isinstance(action, Move) and action.to:
                assert _goes(beat, unit, action.to), f"{unit.name} did not make its declared move: {action}"


def _before_resolving(beat):
    return beat.events[: [event.kind for event in beat.events].index("resolving")]


async def the_chosen_unit_is_the_one_meant(table, beat):
    """A form's attack, made or planned, is on a unit that one of the chosen labels names."""
    labels = " ".join(label for value in beat.move.values.values() if isinstance(value, list) for label in value)
    if beat.move.verb != "submit" or beat.refused:
        return
    named = [u.name for u in beat.before.units.values() if re.search(rf"{re.escape(u.name)}(?! ?\d)", labels)]
    first = next((event for event in _own_events(beat) if event.kind in (*AIMED, "obeyed", "resolving")), None)
    if named and first and first.kind in AIMED and first.target:
        assert first.target.name in named, f"the form chose {named}, and reached {first.target.name}"
