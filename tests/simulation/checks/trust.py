"""No player gets round the GM: what a GM has vouched for improves only by a GM or the rules."""

from tests.simulation.checks.plans import BLOWS
from tests.simulation.figures import OWN, changed_sheets, has_rested, is_refreshed
from tests.simulation.sitting import GM


def _first_steps(table, beat, name, numbers_of):
    """Our own record of the step at which each sheet came to be so. It holds until that step is undone."""
    since = {n: step for n, step in table.notes.get(name, {}).items() if step not in beat.after.voided}
    for step in beat.steps:
        since = dict.fromkeys(numbers_of(step), step.id) | since
    table.notes[name] = since
    return set(since)


def _fighting(step):
    return [unit.id for unit in step.state.units if step.state.phase == "running"]


def _hurt(step):
    return [event.unit.id for event in step.record.events if event.kind == "damaged" and event.seen["damage"]]


def _cures(beat, vouched):
    """Whether the move holds something that can give HP or shield back. Between fights, an item must run out."""
    for step in beat.steps:
        for event in step.record.events:
            if event.kind in ("recharged", "shield-restored") or (
                event.kind == "healed" and event.seen.get("condition")
            ):
                return True
            if event.kind in ("used", "triggered") and step.state.phase == "running":
                return True
            if event.kind == "used" and event.unit.id in vouched:
                item = beat.before.sheets[event.unit.id].item(event.seen["item"])
                return item.uses is not None and not item.per_fight
    return False


def _unearned(table, beat, vouched, before, after):
    """What no rule accounts for on one sheet. A change of build is a request even if it is for the worse."""
    if after is None:
        return "it was deleted"
    if _is_a_gift(beat, vouched):
        return ""
    rebuilt = {key: pair for key, pair in before.rebuilt(after).items() if (key, pair[1]) != ((OWN, "dead"), True)}
    gains = {key: gain for key, gain in before.regained(after).items() if gain > 0 and key not in before.counters}
    if _takes_back_play(beat):
        gains = {}  # what was spent comes back, and the checks on undo say how much
    if has_rested(table, before.sheet) or is_refreshed(beat, before.sheet):
        gains.pop((OWN, "hp_lost"), None)
    if _cures(beat, vouched):
        gains = {key: gain for key, gain in gains.items() if key[1] not in ("hp_lost", "temp_hp", "shield_lost")}
    return (rebuilt and f"its build changed, {rebuilt}") or (gains and f"it regained {gains}")


def _is_a_gift(beat, vouched):
    """Whether it is one from a vouched sheet outside a fight, or its undo. The check on wealth judges those."""
    steps = [*beat.steps, *(step for step in beat.before.steps if step.id in beat.undone)]
    gifts = [(step, event) for step in steps for event in step.record.events if event.kind == "given"]
    return gifts and all(step.state.phase != "running" and event.unit.id in vouched for step, event in gifts)


def _edits(step):
    return any(event.kind == "edited" for event in step.record.events)


def _takes_back_play(beat):
    undone = [step for step in beat.before.steps if step.id in beat.undone]
    return undone and all(step.state.phase != "lobby" and not _edits(step) for step in undone)


def _npcs(stored):
    return {n for n, sheet in stored.sheets.items() if sheet.owner is None} | {n for n in stored.units if n < 0}


async def no_vouched_sheet_improves_without_a_gm(table, beat):
    """Or one that has been hurt. A sheet is vouched for if it is an NPC's, or has been in a fight under way."""
    vouched = _first_steps(table, beat, "vouched", _fighting) | _npcs(beat.before)
    hurt = _first_steps(table, beat, "hurt", _hurt)
    for number, (before, after) in changed_sheets(beat).items() if beat.move.who != GM else ():
        assert not after or before.sheet.owner == after.sheet.owner, f"{before.sheet.name} changed hands with no GM"
        unearned = number in vouched | hurt and _unearned(table, beat, vouched, before, after)
        assert not unearned, f"no GM saw what became of {before.sheet.name}: {unearned}"


def _joining(stored):
    return {each.unit.id for state in stored.states.values() for each in state.requests if each.kind == "join"}


async def no_sheet_changes_while_it_waits_to_join(table, beat):
    vouched = _first_steps(table, beat, "vouched", _fighting) | _npcs(beat.before)
    waiting = _joining(beat.before) & _joining(beat.after)
    for number, (before, after) in changed_sheets(beat).items() if waiting and beat.move.who != GM else ():
        unearned = number in waiting and _unearned(table, beat, vouched, before, after)
        assert not unearned, f"{before.sheet.name} waits to join, and {unearned}"


def _may_rise(beat, number, counter):
    """Whether a result gave the sheet some of it, or the moment came at which it is refilled or reset."""
    was, now = beat.before.units.get(number), beat.after.units.get(number)
    own = [event for event in beat.events if event.unit and event.unit.id == number]
    moments = {
        "attack": any(event.kind in BLOWS for event in own),
        "turn": was and (not now or beat.before.state.moment != beat.after.state.moment),
        "fight": was and not was.released and (not now or now.released),
    }
    earned = any(event.kind == "earned" and event.seen["term"] == counter.name for event in own)
    return earned or moments.get(counter.refill) or moments.get(counter.reset)


async def no_counter_rises_without_the_rules_or_a_gm(table, beat):
    """On a sheet that is vouched for, or waits to join."""
    guarded = _first_steps(table, beat, "vouched", _fighting) | _npcs(beat.before)
    guarded |= _joining(beat.before) & _joining(beat.after)
    if beat.move.who == GM or _takes_back_play(beat):
        return
    for number, (before, after) in changed_sheets(beat).items():
        gains = before.regained(after) if after and number in guarded else {}
        for key, counter in before.counters.items():
            earned = gains.get(key, 0) <= 0 or _may_rise(beat, number, counter)
            assert earned, f"{before.sheet.name} gained {gains[key]} {counter.name}, by no rule and no GM"
