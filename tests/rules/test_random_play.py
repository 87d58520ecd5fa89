"""Whole fights of random commands, legal or not, with what must hold after every one."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.storage.codec import Codecs
from rules import commands as c
from rules.engine import apply
from rules.planner.automatic import PLAN_WAIT_ROUNDS, UNATTENDED_ROUNDS
from rules.refusal import Refusal
from rules.ronde.sheet import WINGS, Ship
from rules.views import sight_of, view
from tests.rules.random_play import SHEETS, opening, some_command, some_switches
from tests.rules.table import ANA, AS_ANA, BEN, GM

STORAGE = {game: Codecs([game]).state(game.id) for game in SHEETS}


def check_pools(unit):
    sheet = unit.sheet
    assert min(unit.shield, sheet.shield - unit.shield, sheet.temp_hp, sheet.hp_lost) >= 0
    assert sheet.hp >= 0 or sheet.KIND == "suit"
    assert all(0 <= piece.condition <= 100 for piece in getattr(sheet, "armour", ()))
    assert all(weapon.used <= weapon.ammo for weapon in sheet.weapons if weapon.ammo is not None)
    assert all(getattr(unit, action, 0) >= 0 for action in ("standard", "moves", "extra"))
    if isinstance(sheet, Ship):
        assert all(min(unit.hangar(wing), unit.flying(wing)) >= 0 for wing in WINGS)


def check_change(old, new, command, before, events):
    if new.status == "dead" and old.status != "dead" and not new.npc:
        deaths = [r.id for r in before.requests if r.kind == "death" and r.unit.id == new.id]
        assert command in [c.Succumb(unit=new.id), *(c.Decide(request=death, approve=True) for death in deaths)]
    if isinstance(new.sheet, Ship) and not isinstance(command, c.Refit | c.Repair | c.Decide):
        for wing in WINGS:
            shot = [e.seen for e in events if e.kind == "losses" and e.unit.id == new.id]
            left = old.sheet.craft(wing) - sum(loss["lost"] for loss in shot if loss["part"] == wing)
            assert new.hangar(wing) == 0 if new.status == "dead" else new.sheet.craft(wing) == left


def check_step(game, before, command, context, outcome):
    state, olds = outcome.state, {unit.id: unit for unit in before.units}
    for unit in state.units:
        check_pools(unit)
        check_change(olds.get(unit.id, unit), unit, command, before, outcome.events)
    deaths = sorted(request.unit.id for request in state.requests if request.kind == "death")
    assert deaths == sorted(unit.id for unit in state.units if unit.status == "dying")
    assert STORAGE[game].loads(STORAGE[game].dumps(state)) == state
    shown = view(game, state, sight_of(AS_ANA, state.units, context.settings))
    assert {unit.id for unit in shown.units} == {unit.id for unit in state.units if not unit.hidden}
    # One more, because the command itself may end a round.
    planned = any(unit.queued and unit.controller for unit in (*before.units, *state.units))
    assert state.round <= max(before.round + 1, state.human_round + UNATTENDED_ROUNDS + planned * PLAN_WAIT_ROUNDS)
    if shown.waiting:
        moved = apply(game, state, c.Deadline(follow_orders=True), context)
        assert {"obeyed", "wing-late"} & {event.kind for event in moved.events}
    else:
        assert apply(game, state, c.NextRound(), context).state.round > state.round


@pytest.mark.slow
@pytest.mark.parametrize("game", SHEETS, ids=lambda game: game.id)
@settings(max_examples=25, phases=[Phase.generate])
@given(random=st.randoms(use_true_random=True))
def test_random_fights_keep_every_promise(game, random):
    state, context = opening(game, random)
    for step in range(100):
        if step % 20 == 0:
            switches = some_switches(game, random)
            context = replace(
                context, settings=switches, away=frozenset(random.sample([ANA, BEN, None], random.randrange(4)))
            )
        command, stored = some_command(random, game, state), STORAGE[game].dumps(state)
        context = replace(context, actor=None if isinstance(command, c.Deadline) else GM, now=step)
        try:
            outcome = apply(game, state, command, context)
        except Refusal:
            outcome = None
        assert STORAGE[game].dumps(state) == stored
        if outcome:
            check_step(game, state, command, context, outcome)
            state = outcome.state
    spare = [c.Decide(request=request.id, approve=False) for request in state.requests if request.personal]
    assert apply(game, state, c.Batch(commands=(*spare, c.End())), context).state.requests == ()
