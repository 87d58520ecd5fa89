"""Money, gifts and notes."""

from tests.simulation import markers
from tests.simulation.moves.scene import typed
from tests.simulation.sitting import GM

MONEY = "Credits"


def _character(scene):
    return scene.pick(sheet for sheet in scene.sheets() if sheet.owner)


def reward(scene):
    return typed(GM, "counter", sheet=scene.pick(["party", _character(scene).name]), name=MONEY, change=100)


def spend(scene):
    sheet = _character(scene)
    return typed(scene.who(sheet.owner), "counter", sheet=sheet.name, name=MONEY, change=scene.pick([-30, -500, 40]))


def give(scene):
    sheet, to = _character(scene), ", ".join({_character(scene).name: 0 for _ in range(scene.pick([1, 1, 2]))})
    who = scene.who(sheet.owner) if scene.maybe(0.8) else scene.player()
    if scene.maybe() or not sheet.gear:
        return typed(who, "give", what=MONEY, amount=scene.pick([10, 60]), to=to, from_=sheet.name)
    return typed(who, "give", what=scene.pick(sheet.gear).name, to=to, from_=sheet.name)


def note(scene):
    sheet, secret = _character(scene), scene.maybe()
    text = markers.confided(scene.who(sheet.owner), scene.number) if secret else "Tall"
    who = scene.pick([GM, scene.who(sheet.owner)])
    return typed(who, "sheet note", sheet=sheet.name, name=f"Note {secret}", text=text, secret=secret)
