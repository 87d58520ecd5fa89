"""An undo restores the state before, sheets included."""

from dataclasses import fields

from rules.encounter import Encounter
from tests.simulation.script import TABLE

# No number is used twice, a name that was in use finds no other unit, and an undo is itself a sign of life.
# A fight's edition follows the campaign's.
NEVER_UNDONE = ("serial", "gone", "human_round", "edition")


def differences(wanted, found):
    """Field by field, down through dataclasses and tuples of the same length."""
    if wanted == found:
        return []
    if type(wanted) is type(found) and hasattr(wanted, "__dataclass_fields__"):
        parts = [(f.name, getattr(wanted, f.name), getattr(found, f.name)) for f in fields(wanted)]
    elif isinstance(wanted, tuple) and isinstance(found, tuple) and len(wanted) == len(found):
        parts = [(getattr(a, "name", n), a, b) for n, (a, b) in enumerate(zip(wanted, found, strict=True))]
    else:
        return [f": {str(found)[:200]}, not {str(wanted)[:200]}"]
    return [f".{name}{each}" for name, a, b in parts for each in differences(a, b)]


def _undone(table, beat):
    """The moves whose steps it took back, oldest first."""
    return [each for each in table.beats if beat.undone & {step.id for step in each.steps}] if beat.undone else []


def _typed(beat):
    """Its own steps, without those of a timer that it woke."""
    return [step for step in beat.steps if step.actor]


def _is_post(step):
    return any(event.kind in ("said", "narrated") for event in step.record.events)


def _flat(state, file):
    """Each field of the fight and of its units, by name, under that file of its game."""
    state = state.under(file)
    flat = {field.name: getattr(state, field.name) for field in fields(state) if field.name not in NEVER_UNDONE}
    flat["units"] = [unit.id for unit in state.units]
    return flat | {f"unit {u.id}.{field.name}": getattr(u, field.name) for u in state.units for field in fields(u)}


async def undo_restores_the_fights(table, beat):
    """What the undone steps changed goes back, and the rest stays, such as another's plan or a secret step.

    A field that a step which still stands has changed again has no one right value, and is not judged.
    """
    restored = {step.fight: step.state for step in _typed(beat)}
    for fight in {step.fight for step in beat.before.steps if step.id in beat.undone}:
        assert fight in restored, f"steps of fight {fight} are void, but its state stands"
        log = [step for step in beat.before.steps if step.fight == fight]
        if log[0].id in beat.undone and log[0].state.phase != "camp":
            assert restored[fight].phase == "ended", "a fight whose start was undone goes on"
            continue
        file = beat.after.games.get(log[0].state.system)
        wanted, found, unjudged = _flat(log[-1].state, file), _flat(restored[fight], file), set()
        earlier = [Encounter(system=log[0].state.system, phase="camp"), *(step.state for step in log)]
        for before, step in reversed(list(zip(earlier, log, strict=False))):
            was, became = (_flat(before, file), _flat(step.state, file)) if step.id in beat.undone else ({}, {})
            for key in (key for key in {*was, *became} if was.get(key) != became.get(key)):
                if wanted.get(key) != became.get(key):
                    unjudged.add(key)
                wanted[key] = was.get(key)
        keys = sorted({*wanted, *found} - unjudged)
        wrong = [key + each for key in keys for each in differences(wanted.get(key), found.get(key))]
        assert not wrong, f"after an undo, the fight has {wrong}"


async def undo_restores_sheets_and_settings(table, beat):
    undone = _undone(table, beat)
    timers = [step for each in (*undone, beat) for step in each.steps if not step.actor and step.id not in beat.undone]
    left = [step for each in undone for step in each.steps if step.id not in beat.undone]  # before the NPCs' own run
    if not undone or any(step.record.sheets for step in (*timers, *left)):  # no move ended on the state that is wanted
        return
    for what in ("editions", "sheets", "settings"):
        wanted = dict(getattr(beat.before, what))
        for each in reversed(undone):
            if what != "sheets" and not any(step.id in beat.undone for step in _typed(each)):
                continue  # only the timer that it woke was undone
            was, became = getattr(each.before, what), getattr(each.after, what)
            wanted |= {key: was.get(key) for key in {*was, *became} if was.get(key) != became.get(key)}
        for key in {*wanted, *getattr(beat.after, what)}:
            pair = wanted.get(key), getattr(beat.after, what).get(key)
            if what == "settings":
                pair = [table.bot.games.settings[key].of({key: value} if value else {}) for value in pair]
            assert pair[0] == pair[1], f"after an undo, {what}[{key}] has {differences(*pair)}"


async def undo_takes_back_whole_commands(table, beat):
    for each in _undone(table, beat):
        typed = {step.id for step in _typed(each) if not _is_post(step)}
        assert typed <= beat.undone or not typed & beat.undone, f"only a part of this was undone: {each.move}"


async def undo_skips_nothing(table, beat):
    """One line of time: nothing that the same person did later, from the same channel, is left standing.

    Rolls and posts change nothing, and stay.
    """
    one_log = "of" in beat.options or beat.custom_id.startswith(("rk:rewind:1:", "rk:rewind:2:"))
    if not (undone := _undone(table, beat)) or one_log:
        return
    for later in table.beats[table.beats.index(undone[0]) + 1 : -1]:
        ours = (later.move.who, later.move.where, beat.move.where) == (beat.move.who, TABLE, TABLE)
        if ours and not later.undone and later.move.command != "roll":
            standing = {step.id for step in _typed(later) if not _is_post(step)} - beat.after.voided
            assert not standing, f"the undo reached move {undone[0].move.number}, but left: {later.move}"


async def undo_asks_before_it_deletes(table, beat):
    if beat.move.command == "undo":
        gone = [sheet.name for number, sheet in beat.before.sheets.items() if number not in beat.after.sheets]
        assert not gone, f"/undo deleted {gone} without asking"
