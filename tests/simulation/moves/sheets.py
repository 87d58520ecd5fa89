"""Making, importing, editing, renaming and deleting sheets. Units are frail, so that fights end."""

import tomlkit

from tests.simulation import markers
from tests.simulation.moves.scene import NotNow, typed
from tests.simulation.sitting import GM

HEROES = {"ana": "Aube", "bob": "Léa", "cid": "Kestrel"}
NEW_NAMES = ["Boss", "Drone 10", "Aube 2", "Hydre", "Old Tom", "Brute"]


def _stats(scene, serial):
    return {name: scene.rng.randint(0, 4) for name in scene.stats()} | {markers.SECRET_STAT: serial}


def heading(scene, name):
    """What a file says of a sheet before its figures."""
    return {"name": name} | ({"game": scene.title} if scene.kind == "homebrew" else {"kind": scene.kind})


def create(scene, who, name, figures, **options):
    if scene.kind != "homebrew":
        return typed(who, f"sheet {scene.kind}", name=name, **figures, **options)
    stats = ", ".join(f"{stat} {value}" for stat, value in figures.items())
    return typed(who, "sheet create", name=name, stats=stats or None, game=scene.title, **options)


def _block(scene, name, serial):
    """One sheet, in TOML."""
    roll = scene.rng.randint
    figures, gear = {
        "suit": (
            {
                "power": roll(5, 12),
                "mobility": roll(0, 4),
                "defense": 1 + 5 * scene.posting_ahead,
                "shield": roll(0, 1),
            },
            [
                ("weapon", {"name": "Lance", "damage": "3d6", "type": "melee"}),
                ("weapon", {"name": "Grenade", "damage": "2d8", "ammo": 1, "thrown": True}),
                ("weapon", {"name": "Cannon", "damage": "4d6", "type": "energy", "ammo": roll(1, 2)}),
            ],
        ),
        "person": (
            {"weight": roll(50, 95), "hp": scene.pick([50, 100])},
            [
                ("weapon", {"name": "Axe", "damage": "45", "type": "melee"}),
                ("weapon", {"name": "Rifle", "damage": "10d10", "type": "ballistic", "ammo": roll(1, 2)}),
                ("armour", {"name": "Vest", "quality": "poor"}),
            ],
        ),
        "ship": (
            {"hull": roll(40, 150), "cannons": roll(0, 3), "fighters": scene.pick([0, 5, 30]), "bombers": roll(0, 4)},
            [],
        ),
        "homebrew": (
            _stats(scene, serial),
            [
                ("weapon", {"name": "Axe", "damage": "2d6", "type": "melee"}),
                ("weapon", {"name": "Cannon", "damage": "3d6", "type": "energy", "ammo": roll(1, 2)}),
            ],
        ),
    }[scene.kind]
    kit = ("item", {"name": "Kit", "heal": "10", "uses": serial})
    plate = ("armour", {"name": f"Plate {serial}", "quality": "poor"})
    gear = [*(piece for piece in gear if scene.maybe(0.7)), plate if scene.kind == "ship" else kit]
    own = heading(scene, name) | figures
    return toml([("sheet", own), *((f"sheet.{rack}", piece) for rack, piece in gear)])


def toml(tables):
    return "".join(f"[[{title}]]\n{tomlkit.dumps(values)}" for title, values in tables)


def import_npc(scene, name):
    return typed(GM, "sheet import", npc=True, file=_block(scene, name, markers.NUMBERS.get(name, 1)))


def make_npc(scene, name):
    """From a file or, in a game of the campaign's own, as often by hand."""
    if scene.kind != "homebrew" or scene.maybe():
        yield import_npc(scene, name)
        return
    serial = markers.NUMBERS.get(name, 1)
    yield create(scene, GM, name, _stats(scene, serial), npc=True)
    yield typed(GM, "sheet item", sheet=name, name="Kit", heal="10", uses=serial)


def import_hero(scene, who):
    return typed(who, "sheet import", file=_block(scene, HEROES[who], 1))


def import_again(scene):
    """Over a sheet that is there, as often as not in mid-fight."""
    return import_hero(scene, scene.player()) if scene.maybe() else import_npc(scene, scene.pick(markers.NUMBERS))


def newcomer(scene, who=None):
    figures = {
        "suit": {"power": 9, "mobility": 2, "defense": 1},
        "person": {"weight": 70},
        "ship": {"hull": 80, "fighters": 10, "bombers": 2},
        "homebrew": dict.fromkeys(scene.stats()[:2], 3),
    }[scene.kind]
    return create(scene, who or scene.player(), f"Novice{scene.number}", figures)


def any_sheet(scene):
    """Who types, and the name of a sheet or of a copy in the fight."""
    copies = [unit for unit in scene.units() if unit.id < 0]
    if copies and scene.maybe(0.3):
        return GM, scene.pick(copies).name
    sheet = scene.pick(scene.sheets())
    return scene.who(sheet.owner) if scene.maybe(0.7) else GM, sheet.name


def rename(scene):
    who, name = any_sheet(scene)
    if name.startswith(markers.LURKER):  # its name is how a leak is recognised
        raise NotNow
    return typed(who, "sheet edit", sheet=name, field="name", value=scene.pick(NEW_NAMES))


def edit(scene):
    who, name = any_sheet(scene)
    own = {"suit": ["power"], "person": ["weight"], "ship": ["fighters"], "homebrew": scene.stats()}[scene.kind]
    figure = scene.pick(own + 2 * scene.counters())
    return scene.pick(
        [
            typed(who, "sheet edit", sheet=name, field=figure, value=scene.pick(["+1", "-1", "3"])),
            typed(who, "sheet weapon", sheet=name, name="Spike", damage="30", ammo=scene.sometimes(1)),
            typed(who, "sheet drop", sheet=name, name=scene.pick(["Lance", "Cannon", "Rifle", "Axe", "Fists"])),
            typed(who, "sheet item", sheet=name, name="Jet", moves=True, uses=1),
        ]
    )


def delete(scene):
    who, name = any_sheet(scene)
    return typed(who, "sheet delete", sheet=name)
