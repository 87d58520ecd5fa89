"""A GM's word on a fight, and players' requests for one."""

from tests.simulation import markers
from tests.simulation.moves.effects import CONDITIONS
from tests.simulation.moves.scene import NotNow, typed
from tests.simulation.script import DEN
from tests.simulation.sitting import GM, PEOPLE


def harm(scene):
    who = GM if scene.maybe(0.75) else scene.player()
    amount = scene.pick(["5", "2d10", "26", "30", "70", "400"])
    return typed(who, "damage", target=scene.name(), amount=amount, type=scene.sometimes("energy", 0.3))


def mend(scene):
    who, names = GM if scene.maybe(0.6) else scene.player(), dict.fromkeys([scene.name(), scene.name()])
    target = ", ".join(names) if scene.maybe(0.2) else scene.name()
    if scene.maybe(0.25):
        return typed(who, "repair", target=target)
    return typed(who, "heal", target=target, amount=scene.sometimes("20"))


def condition(scene):
    unit = scene.pick(scene.units(hidden=True))
    if unit.conditions and scene.maybe():
        return typed(GM, "condition remove", unit=unit.name, name=scene.pick(unit.conditions).name)
    name = scene.pick(["grappled", "dazed", *CONDITIONS])
    return typed(
        GM,
        "condition add",
        unit=unit.name,
        name=name,
        rounds=scene.pick([None, 1, 1, 2]),
        lasting=scene.sometimes(True, 0.1),
    )


def reinforce(scene):
    sheet = scene.pick(sheet for sheet in scene.sheets() if sheet.owner is None)
    hidden = sheet.name == markers.LURKER or scene.maybe(0.15)
    return typed(GM, "init add", sheet=sheet.name, count=scene.sometimes(2, 0.3), hidden=hidden or None)


def remove(scene):
    return typed(GM, "init remove", unit=scene.pick(scene.units(hidden=True)).name)


def hide_or_reveal(scene):
    unit = scene.pick(unit for unit in scene.units(hidden=True) if unit.npc)
    return typed(GM, "init set", unit=unit.name, hidden=not unit.hidden)


def hand_over(scene):
    unit = scene.pick(unit for unit in scene.units() if not (scene.twinned and unit.npc))
    if not scene.twinned and scene.maybe(0.25):
        return typed(GM, "init set", unit=unit.name, side=scene.pick(["party", "enemy", "rebels"]))
    wing = scene.sometimes(scene.pick(["fighters", "bombers"]), 0.7) if scene.kind == "ship" else None
    return typed(GM, "init set", unit=unit.name, controller=scene.pick(PEOPLE), wing=wing)


def hurry(scene):
    name = scene.pick(scene.units()).name
    moves = [typed(GM, "gm run"), typed(GM, "round next", force=True), typed(GM, "turn skip", unit=name)]
    if scene.by_turns:
        moves += [typed(GM, "turn give", unit=name), typed(GM, "init set", unit=name, extra=True)]
    return scene.pick(moves)


def answer_request(scene):
    requests = [request for state in scene.stored.states.values() for request in state.requests]
    name = scene.pick(requests).unit.name
    if scene.maybe():
        return typed(GM, "gm desk")
    return typed(GM, scene.pick(["gm approve", "gm refuse"]), request=name)


def whisper(scene):
    """What no player may read: a secret roll, or an open one in the GM's own channel."""
    reason = markers.hushed(scene.number)
    if scene.maybe():
        return typed(GM, "roll", dice="d20", reason=reason, secret=True)
    return typed(GM, "roll", dice="d20", reason=reason, where=DEN)


def undo(scene):
    last = scene.stored.steps[-1].actor
    who = scene.pick([GM, scene.who(last), scene.who(last), scene.player()])
    if scene.twinned and who == GM:
        raise NotNow
    return typed(who, "undo", steps=scene.sometimes(scene.pick([1, 2, 3]), 0.35))
