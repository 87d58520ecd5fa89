"""Fights of random commands, legal or not."""

from rules import commands as c
from rules.cybersuit import commands as mech
from rules.cybersuit.game import CYBERSUIT
from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.engine import apply
from rules.forms import Part
from rules.game.play import Context
from rules.gear import Item, Weapon
from rules.gear.modifiers import STANDARD, Definition
from rules.ronde.commands import Deploy, Hold, Recall
from rules.ronde.game import RONDE
from rules.ronde.sheet import WINGS
from rules.shields import SetShield
from tests.rules.table import ANA, BEN, GM, person, ship, suit, vest

GEAR = (Item(name="Kit", heal="2d6", uses=2), Item(name="Jets", moves=True), Weapon(name="Bomb", damage="9d10", ammo=2))
ABILITIES = (
    Item(name="Volley", damage="2d6", targets=2, cooldown=1, condition="Burning", rounds=2, auto=True),
    Item(name="Shock", cost="free", condition="stunned", rounds=1, uses=1, auto=True),
    Item(name="Thorns", when="hit", damage="4"),
    Item(name="Rally", when="half", heal="9", condition="jammed", rounds=1),
)
CONDITIONS = (*STANDARD, Definition(name="Burning", hurts="2d10", weak="energy"))


OWNERS = {"Ana": ANA, "Ben": BEN, "Foe": None}


SHEETS = {
    CYBERSUIT: [suit(name, *GEAR, *ABILITIES, owner=owner, shield=2, defense=3) for name, owner in OWNERS.items()],
    RONDE: [
        *(
            person(name, *GEAR, *ABILITIES, vest("poor"), owner=o, shield=9, weight=50 + (o or 0) % 2)
            for name, o in OWNERS.items()
        ),
        *(
            ship(f"{name} I", *ABILITIES, owner=o, hull=200, cannons=2, fighters=40, bombers=9)
            for name, o in OWNERS.items()
        ),
    ],
}


def some_command(random, game, state):
    def pick(*options):
        return random.choice(options)

    ids = [unit.id for unit in state.units] * 3 + [99]
    due = [unit.id for unit in game.waiting(state, {unit.id: unit for unit in state.units})]
    unit, target, flag = pick(*ids, *due * len(ids)), pick(*ids), pick(True, False)
    weapon, wing, amount = pick("", "", "", "Bomb"), pick(*WINGS), pick("5", "3d20", "120", "0", "x")
    own = {"mba": pick(0, 0, 1)} if game is CYBERSUIT else {}
    attack = game.attack(unit=unit, target=target, weapon=weapon, intent=pick("damage", "damage", "disarm"), **own)
    planned = pick(attack, attack.aimed_at(c.NOBODY), c.Move(unit=unit), c.Pass(unit=unit))
    orders = c.Orders.of(planned, aim=pick("weakest", "attacker", "pass"))
    field = pick("hp", "defense", "shield", "fighters", "cannons", "mobility", "hp_lost", "name")
    petition = pick(
        c.Damage(targets=(target, pick(*ids)), amount=amount, type=pick("", "energy"), permanent=flag),
        c.Heal(targets=(target,), amount=pick("", amount), care=pick("", "rest"), temporary=flag),
        c.Repair(targets=(target,), item=pick("", "hull", "Bomb", wing)),
        SetShield(targets=(target,), change=pick(-5, 5)),
        c.Refit(targets=(target,), do="set", parts=(Part("", {field: pick(0, 1, 30, 500)}),)),
        c.Refit(targets=(target,), do="drop", parts=(Part("", {"name": pick("Bomb", "Kit", "Energy rifle")}),)),
        c.Refit(targets=(target,), do="owner", owner=pick(None, BEN)),
        c.Join(targets=(random.randint(1, len(SHEETS[game])),), hidden=flag, side=pick("", "pirates")),
    )
    use = c.Use(
        unit=unit,
        item=pick("Kit", "Jets", "Volley", "Shock"),
        target=pick(None, target, target),
        others=pick((), (pick(*ids),)),
    )
    shared = [
        *[attack] * 4,
        *[petition, c.RunNpcs(), c.SetOrders(unit=unit, orders=orders, standing=flag)] * 3,
        *[c.Decide(request=pick(0, *(request.id for request in state.requests)), approve=flag)] * 2,
        c.Ask(petition=petition, informed=flag),
        c.NextRound(force=flag),
        c.Deadline(follow_orders=flag),
        pick(c.Move, c.PickUp, c.Pass, c.EndTurn, c.SkipTurn, c.ClearOrders)(unit=unit),
        use,
        pick(use, c.Flee(unit=unit), c.Surrender(unit=target), c.RemoveCondition(unit=target, name="stunned")),
        c.SetOrders(
            unit=unit, orders=c.Orders.of(pick(use, use, c.Flee(unit=unit)), aim=pick("weakest", "ask")), standing=flag
        ),
        c.PutCondition(targets=(target, pick(*ids)), name=pick(*CONDITIONS).name, rounds=pick(None, 1, 2)),
        pick(c.Remove(unit=target), c.Succumb(unit=target), c.SetSide(unit=target, side="party"), c.Begin()),
        c.SetHidden(unit=target, hidden=flag),
        c.SetController(unit=target, controller=pick(None, ANA), slot=pick("", wing)),
        c.PutCondition(
            targets=(target,),
            name=pick("prone", "Grappled"),
            rounds=pick(None, 0, 1),
            modifiers={"attack": -2, "damage": -9},
        ),
    ]
    if game is RONDE:
        volley = game.attack(unit=unit, target=target, using=pick("", wing), part=pick("hull", "cannons", "fighters"))
        own = [
            *[volley] * 4,
            Deploy(unit=unit),
            pick(Deploy, Recall)(unit=unit, fighters=9),
            Hold(unit=unit, wing=wing),
        ]
    else:
        own = [
            *[mech.Manoeuvre(unit=unit, target=target, manoeuvre=pick("trip", "disarm", "grapple", "sunder", "escape"))]
            * 2,
            mech.Throw(unit=unit, targets=(target, pick(*ids)), weapon=weapon),
            pick(c.GiveTurn, c.GiveTurn, c.GrantAction, mech.React, mech.Eject)(unit=target),
            c.SetInitiative(unit=target, initiative=pick(0, 15, 30)),
            mech.Hack(unit=unit, target=target),
        ]
    return pick(*shared, *own)


def opening(game, random):
    """Everyone has joined, and the fight has begun."""
    sheets = dict(enumerate(SHEETS[game], 1))
    context = Context(dice=RandomDice(random.random()), actor=GM, sheets=sheets, conditions=CONDITIONS)
    joins = (c.Join(targets=(number,), count=1 if sheet.owner else 2) for number, sheet in sheets.items())
    return apply(game, Encounter(system=game.id), c.Batch(commands=(*joins, c.Begin())), context).state, context


def some_switches(game, random):
    return {name: random.choice(values) for name, values in game.all_switches.items()}
