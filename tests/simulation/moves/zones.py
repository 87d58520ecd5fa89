"""Zones, scenes and private lobbies. Half the seeds have them."""

from tests.simulation import markers
from tests.simulation.moves import life
from tests.simulation.moves.scene import NotNow, typed
from tests.simulation.sitting import GM

NAMES = ["Gate", "Yard", "Tower", "Crypt", "Roof"]


def _some_zone(scene):
    return scene.pick(zone.name for zone in scene.zones())


def add(scene, name=None):
    if not scene.zoned:
        raise NotNow
    return typed(
        GM,
        "zone add",
        name=name or scene.pick(NAMES),
        **{"next-to": _some_zone(scene) if scene.zones() and scene.maybe(0.3) else None},
        cover=scene.sometimes(scene.pick([0, 2]), 0.4),
        condition=scene.sometimes(scene.pick(["Hexed", "jammed", "none"]), 0.2),
    )


def remove(scene):
    return typed(GM, "zone remove", name=_some_zone(scene))


def place(scene):
    return typed(GM, "init set", unit=scene.name(), place=_some_zone(scene))


def arm(scene):
    """A weapon with a range or an area."""
    if not scene.zoned or scene.kind == "ship":
        raise NotNow
    reach = scene.pick([{"type": "melee"}, {"range": 1}, {"area": True}, {"area": True, "range": 1}])
    return typed(GM, "sheet weapon", sheet=scene.pick(scene.sheets()).name, name="Flail", damage="2d10", **reach)


def look(scene):
    if not scene.zoned:
        raise NotNow
    return typed(scene.pick([GM, scene.player()]), "map")


def lay_out(scene):
    for name in NAMES[: scene.rng.randint(1, 4)] if scene.zoned else ():
        yield add(scene, name)


def prepare_in_private(scene):
    """A lobby full of secrets, at which players poke. It is then opened without them, or saved and closed."""
    yield typed(GM, "init start", system=scene.title, private=True)
    yield from lay_out(scene)
    yield typed(GM, "zone add", name=(secret := markers.hushed(scene.number)), cover=1)
    yield typed(GM, "init add", sheet=markers.LURKER, place=secret)
    yield typed(GM, "init save", name=markers.hushed(scene.number))
    for _ in range(scene.rng.randint(2, 5)):
        yield scene.pick([life.look, look, lambda s: typed(s.player(), s.pick(["undo", "init open", "scene list"]))])(
            scene
        )
    yield typed(GM, "init remove", unit=markers.LURKER)
    yield typed(GM, "zone remove", name=secret)
    yield typed(GM, "init add", sheet="Drone", place=scene.sometimes(NAMES[0]))
    if scene.maybe():
        yield typed(GM, "init open")
    else:
        yield typed(GM, "init save", name="Heist")
        yield typed(GM, "init end")
        yield typed(GM, "init start", scene="Heist")
