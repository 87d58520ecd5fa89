"""A GM's questions and checks."""

from tests.simulation import markers
from tests.simulation.moves import clicks
from tests.simulation.moves.scene import typed
from tests.simulation.sitting import GM


def ask(scene):
    who = scene.pick(["party", scene.pick(sheet for sheet in scene.sheets() if sheet.owner).name])
    if scene.maybe(0.3):
        return typed(GM, "ask", who=who, text=markers.prose(scene.number))
    if scene.maybe():
        return typed(GM, "ask", who=who, check=scene.pick(["hp", *scene.stats()]), against=scene.sometimes(12))
    return typed(GM, "ask", who=who, check=markers.SECRET_CHECK, against=markers.SECRET_FIGURE, secret=True)


def roll(scene):
    owed = (player for state in scene.stored.states.values() for each in state.questions for player in each.players)
    who = scene.who(scene.pick(owed))
    return clicks.use(scene, who, [pair for pair in scene.table.controls(who) if pair[1].verb == "check"])
