"""Random abilities, modifications and conditions. Many combinations have no meaning, and are refused."""

from tests.simulation.homebrews import word
from tests.simulation.moves.scene import typed
from tests.simulation.moves.sheets import any_sheet
from tests.simulation.sitting import GM

CONDITIONS = ["stunned", "immobilised", "jammed", "prone", "Hexed"]


def _some(scene, options, most):
    return dict(scene.rng.sample(sorted(options.items()), scene.rng.randint(1, most)))


def modifiers(scene):
    options = {"attack": 2, "ac": -2, "damage": 3, "resist": "energy", "weak": "melee", "immune": "ballistic"}
    options |= {"hurts": "2d6", "heals": "5"} | (
        {"actions": 1, "critical": 15, "mba": 1} if scene.kind == "suit" else {}
    )
    options |= {"actions": 1} if scene.kind == "homebrew" else {}
    return _some(scene, options, 2)


def define(scene):
    return typed(GM, "condition define", name="Hexed", **modifiers(scene))


def modification(scene):
    who, name = any_sheet(scene)
    return typed(who, "sheet mod", sheet=name, name="Tuning", **modifiers(scene))


def ability(scene, sheet=None):
    who, name = (GM, sheet) if sheet else any_sheet(scene)
    gives = {"condition": scene.pick(CONDITIONS), "rounds": scene.pick([1, 2])}
    does = [{"damage": "3d6"}, {"damage": "20"} | gives, gives, gives | {"roll": True}, {"heal": "2d8"}, {"shield": 1}]
    does += [{"damage": "2d6", "dodge": 12}, {"extra": True}] if scene.kind == "suit" else []
    how = {"cost": scene.pick(["move", "free"]), "targets": 2, "cooldown": 1, "uses": 2, "auto": True}
    how |= {"area": True, "range": 1, "moves": True} if scene.zoned else {}
    how |= {"spends": f"2 {word(scene.pick(scene.counters()))}"} if scene.counters() else {}
    how = {"when": scene.pick(["start", "hit", "kill", "half"])} if scene.maybe(0.25) else _some(scene, how, 3)
    return typed(who, "sheet ability", sheet=name, name=scene.pick(["Knack", "Trick"]), **scene.pick(does), **how)


def use(scene):
    unit = scene.pick(unit for unit in scene.waiting() or scene.units() if unit.sheet.items)
    item, who = scene.pick(unit.sheet.items).name, scene.who(unit.controller)
    target = scene.pick([None, scene.name(), scene.name(), "enemy", f"{scene.name()}, {scene.name()}"])
    return typed(
        who, scene.pick(["action use", "orders set"]), item=item, unit=unit.name, target=target, say=scene.say()
    )


def leave(scene):
    unit = scene.pick(scene.waiting() or scene.units())
    return typed(
        scene.who(unit.controller), scene.pick(["action flee", "action surrender"]), unit=unit.name, say=scene.say()
    )


def first_aid(scene):
    return typed(scene.player(), "action use", item="Kit", target=scene.sometimes(scene.name()), say=scene.say())
