"""Actions and plans, typed as slash commands, in turn or out of it."""

from tests.simulation.moves.scene import typed
from tests.simulation.script import NOBODY, Move
from tests.simulation.sitting import GM


def _actor(scene):
    """Who types, for which unit."""
    units = scene.units(hidden=True)
    unit = scene.pick(scene.waiting() if scene.maybe(0.5) else units)
    return scene.who(scene.pick(unit.players)) if unit.players and scene.maybe(0.95) else GM, unit


def _target(scene, unit):
    foes = [other.name for other in scene.units() if other.side != unit.side]
    return scene.pick(foes) if scene.maybe(0.7) else scene.name()


def _weapon(scene, unit):
    return scene.pick(unit.sheet.arsenal).name if unit.sheet.arsenal and scene.maybe(0.4) else None


def attack(scene):
    who, unit = _actor(scene)
    options = {
        "suit": {
            "weapon": _weapon(scene, unit),
            "end": scene.sometimes(True),
            "to": scene.sometimes(scene.place(), 0.3),
        },
        "person": {"weapon": _weapon(scene, unit), "intent": scene.sometimes("disarm", 0.25)},
        "homebrew": {"weapon": _weapon(scene, unit), "end": scene.sometimes(True, 0.5 * scene.by_turns)},
        "ship": {
            "using": scene.sometimes(scene.pick(["fighters", "bombers"])),
            "part": scene.sometimes(scene.pick(["hull", "cannons", "fighters"])),
        },
    }[scene.kind]
    bonus = scene.sometimes(3, 0.2)
    return typed(who, "attack", unit=unit.name, target=_target(scene, unit), **options, bonus=bonus, say=scene.say())


def other_action(scene):
    who, unit = _actor(scene)
    target = _target(scene, unit)
    shared = [
        ("action move", {"to": scene.place()}),
        ("action use", {"item": "Kit", "target": scene.sometimes(scene.name())}),
        ("action pass", {}),
        ("action speak", {}),
        ("turn end", {}),
    ]
    own = {
        "suit": [
            *(
                ("action manoeuvre", {"kind": kind, "target": target})
                for kind in ("trip", "disarm", "grapple", "sunder")
            ),
            ("action throw", {"target": target, "weapon": _weapon(scene, unit)}),
            ("action hack", {"target": target}),
            ("action pickup", {}),
            ("action eject", {}),
            ("action react", {}),
        ],
        "person": [("action pickup", {})],
        "homebrew": [("action use", {"item": item.name, "target": target}) for item in unit.sheet.items] * 2,
        "ship": [("deploy-fighters", {})] * 4 + [("action recall", {})],
    }[scene.kind]
    command, options = scene.pick(shared + own)
    return typed(who, command, unit=unit.name, **options, say=scene.say())


def post_ahead(scene):
    """Each player makes this round's move, and posts the next one's before the round can turn."""
    for id_ in [unit.id for unit in scene.units() if unit.controller]:
        unit = scene.stored.units.get(id_)
        foes = [other.name for other in scene.units() if unit and other.side != unit.side and other.able]
        if not (foes and unit.able) or unit.queued:
            continue
        who, due = scene.who(unit.controller), unit in scene.waiting()
        if due and len(scene.waiting()) > 1 and scene.maybe(0.15):
            yield typed(who, "away", for_="1d")
            continue
        if due:
            yield typed(who, "attack", unit=unit.name, target=scene.pick(foes))
        orders = {"target": scene.pick(foes)} if scene.maybe(0.6) else {"do": "pass"}
        yield typed(who, "orders set", unit=unit.name, **orders, say=scene.say())
        if due and scene.by_turns:
            yield typed(who, "turn end", unit=unit.name)
    if scene.maybe(0.4):
        yield Move(NOBODY, "wait", "61")  # past the deadline and its grace


def let_enemies_go_first(scene):
    for unit in [unit for unit in scene.units() if unit.npc and scene.by_turns][:1]:
        yield typed(GM, "init set", unit=unit.name, initiative=40)


def plan(scene):
    unit = scene.pick(scene.units())
    who, attack = scene.who(unit.controller), {"target": _target(scene, unit), "weapon": _weapon(scene, unit)}
    if (unit.queued or unit.standing) and scene.maybe(0.3):
        return typed(who, "orders clear", unit=unit.name)
    move = {"to": scene.place()}
    options = scene.pick(
        [
            attack,
            attack,
            attack | move,
            {"do": "move"} | move,
            {"do": "pass"},
            {"aim": scene.pick(["weakest", "spread"])},
            attack | {"fallback": "ask"},
        ]
    )
    return typed(
        who, "orders set", unit=unit.name, **options, when=scene.pick(["turn", "turn", "late"]), say=scene.say()
    )
