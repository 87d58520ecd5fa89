"""Posts, and what becomes of them."""

from tests.simulation import markers
from tests.simulation.moves.scene import typed
from tests.simulation.script import DEN, NOBODY, Move
from tests.simulation.sitting import GM, PEOPLE

# Times 0, so that a secret number could show only in the working.
DICE = [" [[2d6]]", " [[d20+0*pv]]", f" [[d20+0*{markers.SECRET_STAT}]]"]


def say(scene):
    who = scene.pick(PEOPLE)
    speaker = scene.pick([scene.name(), "Stranger"]) if who == GM or scene.maybe(0.2) else None
    text = markers.prose(scene.number) + scene.pick(DICE) * scene.maybe(0.4)
    return typed(who, "say", as_=speaker, text=scene.sometimes(text, 0.7))


def narrate(scene):
    if scene.maybe(0.3):
        return typed(GM, "narrate", text=markers.hushed(scene.number), where=DEN)
    return typed(GM, "narrate", text=scene.sometimes(markers.prose(scene.number), 0.7))


def open_menu(scene):
    entry = scene.pick(["Edit post", "Edit post", "Delete post", "Who posted this"])
    place = scene.pick(range(min(len(scene.table.table.posts()), 5)))
    return Move(GM if scene.maybe(0.4) else scene.player(), "menu", f"{entry}~{place}")


def export(scene):
    return typed(scene.player(), "story export", format=scene.pick(["html", "markdown", "bbcode"]))


def lose_webhooks(scene):
    return Move(NOBODY, "unhook")
