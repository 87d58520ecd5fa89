"""The differences between two states of a unit, as facts that can be stored, shown and compared."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b

from rules.encounter import Unit
from rules.event_types import Changed
from rules.events import Event, Facts
from rules.forms import Form
from rules.names import fold, identifier
from rules.sheet import COUNTER, Sheet

HP, MAX_HP = "hp_left", "max_hp"
_LEFT = "_left"  # after the name of a counter

_Key = tuple[str, str]  # a kind, and the folded name of a piece of gear; the sheet itself has none


def _forms(unit: Unit | None, *, sparse: bool = False) -> dict[_Key, Facts]:
    """Return the values of the unit's sheet, then those of each piece of gear and each condition."""
    if unit is None:
        return {}
    sheet = unit.sheet

    def values(form: Form) -> Facts:
        defaults, every = form.defaults(sheet.all_custom), form.part(sheet.all_custom).values
        return {name: value for name, value in every.items() if not sparse or value != defaults[name]}

    # A reader knows these blanks by the totals that they give.
    in_totals = ("hp", "hp_lost", "hp_change", *(f"{name}_lost" for name in unit.counters))
    own: Facts = {HP: sheet.hp, MAX_HP: sheet.max_hp}
    own |= {name: value for name, value in values(sheet).items() if name not in in_totals}
    own |= {} if sparse else {name + _LEFT: left for name, left in unit.counters.items()} | {"owner": sheet.owner}
    forms = {(sheet.KIND, ""): own} | {(piece.KIND, fold(piece.name)): values(piece) for piece in sheet.gear}
    added = (sheet.counters[identifier(name)] for name in sheet.added_counters)
    of_the_game = sheet.game_file.counters if sheet.game_file else ()
    forms |= {
        (COUNTER, key): {"name": level.name, "left": level.left}
        for level in added
        if (key := identifier(level.name)) not in of_the_game
    }
    return forms | {("condition", fold(held.name)): {"name": held.name} for held in unit.conditions}


def differences(before: Unit | None, least: Unit, most: Unit) -> Iterator[Facts]:
    """Yield what is removed, then what is changed, then what is added."""
    old, low, high = _forms(before), _forms(least), _forms(most)
    for key in (key for key in old if key not in low):
        yield {"kind": key[0], "gear": old[key]["name"], "removed": True}
    for key in (key for key in old if key in low):
        was, now, at_most = old[key], low[key], high.get(key, low[key])
        names = [name for name in was if not was[name] == now[name] == at_most[name]]
        for counter in (name for name in least.counters if name in names and name + _LEFT in names):
            if all(end[counter] == end[counter + _LEFT] for end in (was, now)):  # it stays full
                names.remove(counter + _LEFT)
        if names:
            change: Facts = {"kind": key[0]} | ({"gear": was["name"]} if key[1] else {})
            change |= {"before": {name: was[name] for name in names}, "after": {name: now[name] for name in names}}
            spread = {name: at_most[name] for name in names if at_most[name] != now[name]}
            yield change | ({"or_after": spread} if spread else {})
    for key, values in (_forms(least, sparse=True) | _forms(most, sparse=True)).items():
        if key not in old:
            name = values.pop("name")
            yield {"kind": key[0]} | ({"gear": name} if key[1] else {}) | {"added": values}


def _eases(before: Sheet, after: Sheet) -> bool:
    """Return whether the wound is any better, even if only because a lower maximum makes it count for less."""
    gains = after.hp > before.hp or after.hp * before.max_hp > before.hp * after.max_hp
    return before.wound is not None and (gains or after.treated > before.treated)


def diff_unit(before: Unit | None, least: Unit | None, most: Unit | None = None) -> Event | None:
    """Return what changes for a unit, or None. Where dice decide, `least` and `most` are the two extremes."""
    if least is None:
        return Changed(changes=[], deleted=True).about(before.who) if before else None
    most = most or least
    eased = before.sheet if before and any(_eases(before.sheet, each.sheet) for each in (least, most)) else None
    statuses = [each.status for each in (most, least) if before and each.status != before.status]
    told = Changed(
        changes=list(differences(before, least, most)),
        wound=eased.wound if eased else None,
        care=eased.care_needed if eased else None,
        serious=True if eased and eased.badly_wounded else None,
        status=statuses[0] if statuses else None,
        maybe=True if statuses and least.status != most.status else None,
        survivor=least.sheet.death.survivor if statuses and least.sheet.death else None,
    )
    return told.about((before or least).who) if told.changes or eased or statuses else None


def only_portrait_differs(before: Unit, after: Sheet) -> bool:
    """Return whether the new sheet differs by nothing that matters in play."""
    return diff_unit(before, replace(before, sheet=replace(after, portrait=before.sheet.portrait))) is None


def needs_its_own_decision(effect: Iterable[Event]) -> bool:
    """Return whether the effect eases a serious wound or deletes a sheet."""
    return any(told.serious or told.deleted for told in (Changed.read(event.seen) for event in effect))


def summarise(event: Event, *, made: bool) -> Event:
    """Return the change as a decision recalls it: new gear goes by its name alone."""
    told = Changed.read(event.seen)
    changes = [change | {"added": {}} if "added" in change else change for change in told.changes]
    return Changed(changes=changes, deleted=told.deleted, refused=None if made else True).about(
        event.unit, audience=event.audience
    )


def _by_difference(change: Facts, *, edit: bool) -> Facts:
    """Return the change as differences, since ten HP are the same cure from any level. What an edit writes stays."""
    if "before" not in change:
        return change

    def measured(values: Facts) -> Facts:
        return {
            name: round(value - was, 3)
            if isinstance(was := change["before"][name], int | float)
            and (name == MAX_HP or name.endswith(_LEFT) or change["kind"] == COUNTER or not edit)
            else value
            for name, value in values.items()
        }

    return change | {end: measured(change[end]) for end in ("before", "after", "or_after") if end in change}


def fingerprint(effect: Iterable[Event], *, edit: bool) -> int:
    """Return a number that is the same for two effects only if they change the same things by as much."""
    facts = []
    for event in effect:
        told = Changed.read(event.seen)
        changes = [_by_difference(change, edit=edit) for change in told.changes]
        facts.append((event.unit and event.unit.id, told.by_visibility()[0] | {"changes": changes}))
    return int.from_bytes(blake2b(json.dumps(facts, sort_keys=True).encode(), digest_size=6).digest())
