"""Moves that touch only secrets, and cannot affect play. A twin run leaves them out."""

from dataclasses import replace

from tests.simulation import markers
from tests.simulation.markers import GHOST
from tests.simulation.moves import sheets
from tests.simulation.moves.scene import typed
from tests.simulation.sitting import GM


def prepare(scene):
    yield from (replace(move, secret=True) for move in sheets.make_npc(scene, GHOST))
    for name, number in markers.NUMBERS.items():
        kit = {"gear": "Kit", "field": "uses", "value": number + 50}
        plate = {"gear": f"Plate {number}", "field": "name", "value": f"Plate {number + 50}"}
        yield typed(GM, "sheet edit", sheet=name, **plate if scene.kind == "ship" else kit, secretly=True)
        if scene.kind == "homebrew":
            yield typed(GM, "sheet edit", sheet=name, field=markers.SECRET_STAT, value=number + 50, secretly=True)


def haunt(scene):
    ghost = next((unit for unit in scene.stored.units.values() if unit.name.startswith(GHOST)), None)
    roll = typed(GM, "roll", dice="d20", secret=True, secretly=True)
    if ghost is None:
        yield typed(GM, "init add", sheet=GHOST, hidden=True, secretly=True) if scene.stored.state else roll
        return
    move = scene.pick(
        [
            roll,
            typed(GM, "damage", target=ghost.name, amount=1, secretly=True),
            typed(GM, "condition add", unit=ghost.name, name="dazed", rounds=1, secretly=True),
            typed(GM, "action move", unit=ghost.name, to=markers.hushed(scene.number), secretly=True),
        ]
    )
    yield move
    if move is not roll and not scene.table.beats[-1].refused and scene.maybe(0.4):
        yield typed(GM, "undo", secretly=True)
