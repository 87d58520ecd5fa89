"""Whole fights of random commands, legal or not, with what must hold after every one."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules import commands as c
from rules.cybersuit import commands as mech
from rules.cybersuit.game import CYBERSUIT
from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.engine import apply
from rules.forms import Part
from rules.game import SHARED_SWITCHES
from rules.gear import Item, Weapon
from rules.orders import UNATTENDED_ROUNDS
from rules.play import Context
from rules.refusal import Refusal
from rules.ronde.combatant import Deploy, Hold, Recall
from rules.ronde.game import RONDE
from rules.ronde.sheet import WINGS, Ship
from rules.views import sight_of, view
from tests.rules.table import ANA, AS_ANA, BEN, GM, person, ship, suit, vest

GEAR = Item(name="Kit", heal="2d6", uses=2), Item(name="Jets", moves=True), Weapon(name="Bomb", damage="9d10", ammo=2)
OWNERS = {"Ana": ANA, "Ben": BEN, "Foe": None}
SHEETS = {
    CYBERSUIT: [suit(name, *GEAR, owner=owner, shield=2, defense=3) for name, owner in OWNERS.items()],
    RONDE: [
        *(person(name, *GEAR, vest("poor"), owner=o, shield=9, weight=50 + (o or 0) % 2) for name, o in OWNERS.items()),
        *(ship(f"{name} I", owner=o, hull=200, cannons=2, fighters=40, bombers=9) for name, o in OWNERS.items()),
    ],
}
STORAGE = {game: TypeAdapter(Encounter[game.unit]) for game in SHEETS}


def some_command(random, game, state):
    def pick(*options):
        return random.choice(options)

    ids = [unit.id for unit in state.units] * 3 + [99]
    due = [unit.id for unit in game.waiting(state, {unit.id: unit for unit in state.units})]
    unit, target, flag = pick(*ids, *due * len(ids)), pick(*ids), pick(True, False)
    weapon, wing, amount = pick("", "", "", "Bomb"), pick(*WINGS), pick("5", "3d20", "120", "0", "x")
    orders = c.Orders(
        do=pick("attack", "attack", "move", "pass"),
        target=pick(None, target),
        aim=pick("weakest", "attacker", "pass"),
        weapon=weapon,
        intent=pick("damage", "disarm"),
        mba=pick(0, 0, 1),
    )
    field = pick("hp", "defense", "shield", "fighters", "cannons", "mobility", "hp_lost", "name")
    petition = pick(
        c.Damage(targets=(target, pick(*ids)), amount=amount, type=pick("", "energy"), permanent=flag),
        c.Heal(targets=(target,), amount=pick("", amount), care=pick("", "rest"), temporary=flag),
        c.Repair(targets=(target,), item=pick("", "hull", "Bomb", wing)),
        c.SetShield(targets=(target,), change=pick(-5, 5)),
        c.Refit(targets=(target,), do="set", parts=(Part("", {field: pick(0, 1, 30, 500)}),)),
        c.Refit(targets=(target,), do="drop", parts=(Part("", {"name": pick("Bomb", "Kit", "Energy rifle")}),)),
        c.Refit(targets=(target,), do="owner", owner=pick(None, BEN)),
        c.Join(targets=(random.randint(1, len(SHEETS[game])),), hidden=flag, side=pick("", "pirates")),
    )
    shared = [
        *[c.Attack(unit=unit, target=target, weapon=weapon, intent=pick("damage", "damage", "disarm"))] * 4,
        *[petition, c.RunNpcs(), c.SetOrders(unit=unit, orders=orders, standing=flag)] * 3,
        *[c.Decide(request=pick(0, *(request.id for request in state.requests)), approve=flag)] * 2,
        c.Ask(petition=petition, informed=flag),
        c.NextRound(force=flag),
        c.Deadline(follow_orders=flag),
        pick(c.Move, c.PickUp, c.Pass, c.EndTurn, c.SkipTurn, c.ClearOrders)(unit=unit),
        c.Use(unit=unit, item=pick("Kit", "Jets"), target=pick(None, target)),
        pick(c.Remove(unit=target), c.Succumb(unit=target), c.SetSide(unit=target, side="party"), c.Begin()),
        c.SetHidden(unit=target, hidden=flag),
        c.SetController(unit=target, controller=pick(None, ANA), post=pick("", wing)),
        c.AddCondition(unit=target, name=pick("prone", "Grappled"), rounds=pick(None, 0, 1), attack=-2, damage=-9),
    ]
    if game is RONDE:
        volley = c.Attack(unit=unit, target=target, using=pick("", wing), part=pick("hull", "cannons", "fighters"))
        own = [
            *[volley] * 4,
            Deploy(unit=unit),
            pick(Deploy, Recall)(unit=unit, fighters=9),
            Hold(unit=unit, wing=wing),
        ]
    else:
        own = [
            *[mech.Manoeuvre(unit=unit, target=target, kind=pick("trip", "disarm", "grapple", "sunder", "escape"))] * 2,
            mech.Throw(unit=unit, targets=(target, pick(*ids)), weapon=weapon),
            pick(mech.GiveTurn, mech.GiveTurn, mech.GrantAction, mech.React, mech.Eject)(unit=target),
            mech.SetInitiative(unit=target, initiative=pick(0, 15, 30)),
            mech.Hack(unit=unit, target=target),
        ]
    return pick(*shared, *own)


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
    assert STORAGE[game].validate_json(STORAGE[game].dump_json(state)) == state
    shown = view(game, state, sight_of(AS_ANA, state.units, context.settings))
    assert {unit.id for unit in shown.units} == {unit.id for unit in state.units if not unit.hidden}
    # One more, because the command itself may end a round.
    assert state.round <= max(before.round + 1, state.human_round + UNATTENDED_ROUNDS)
    if shown.waiting:
        moved = apply(game, state, c.Deadline(follow_orders=True), context)
        assert "obeyed" in [event.kind for event in moved.events]
    else:
        assert apply(game, state, c.NextRound(), context).state.round > state.round


@pytest.mark.parametrize("game", SHEETS, ids=lambda game: game.id)
@settings(max_examples=40, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(random=st.randoms(use_true_random=True))
def test_random_fights_keep_every_promise(game, random):
    sheets = dict(enumerate(SHEETS[game], 1))
    context = Context(dice=RandomDice(random.random()), actor=GM, sheets=sheets)
    opening = c.Batch(
        commands=(*(c.Join(targets=(n,), count=1 if s.owner else 2) for n, s in sheets.items()), c.Begin())
    )
    state = apply(game, Encounter(system=game.id), opening, context).state
    for step in range(100):
        if step % 20 == 0:
            switches = {name: random.choice(values) for name, values in {**SHARED_SWITCHES, **game.switches}.items()}
            context = replace(
                context, settings=switches, away=frozenset(random.sample([ANA, BEN, None], random.randrange(4)))
            )
        command, stored = some_command(random, game, state), STORAGE[game].dump_json(state)
        context = replace(context, actor=None if isinstance(command, c.Deadline) else GM, now=step)
        try:
            outcome = apply(game, state, command, context)
        except Refusal:
            outcome = None
        assert STORAGE[game].dump_json(state) == stored
        if outcome:
            check_step(game, state, command, context, outcome)
            state = outcome.state
    spare = [c.Decide(request=request.id, approve=False) for request in state.requests if request.personal]
    assert apply(game, state, c.Batch(commands=(*spare, c.End())), context).state.requests == ()
