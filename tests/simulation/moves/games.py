"""A GM who changes the rules, of a book or of the campaign's own game, and often gets them wrong."""

import tomlkit

from tests.simulation.homebrews import random_game, word
from tests.simulation.moves.scene import typed
from tests.simulation.script import Move
from tests.simulation.sitting import GM

FORM = "rk:game-text:"
IN_ANY_GAME = {"stats.luck": [1, 3], "counters.focus": [3, "2 + 2"]}
IN_A_BOOK = {
    "cybersuit": {
        "figures.hp": ["20 * defense", "5 + defense", "40 + power"],
        "figures.ac": ["8 + mobility", 2],
        "turns.initiative": ["d10 + mobility"],
        "turns.actions": [2],
        "health.dies_at": [-5, 0],
        "rolls.attack": ["2d10 + level", "d20 + power / 2"],
        "results.3.damage": ["weapon + 2 * power"],
        "critical.multiplier": [3],
        "charges.stops": [25, 100],
    },
    "ronde": {
        "figures.hp": [30, 120, "weight"],
        "rolls.attack": ["d12", "2d6"],
        "results.3.damage": ["weapon / 4"],
        "results.2.backlash": ["d6"],
        "exceptional.percent": [200, 300],
        "armour.poor.stops": [10, 50],
        "wounds.light": [10],
        "unarmed.damage": ["4d10"],
        "ship.cannon_damage": [60],
        "ship.craft_hp": [5, 20],
    },
}
SLIPS = [
    ("figures.hp", "d6 + 4"),
    ("figures.hp", "hp + 1"),
    ("figures.hp", "10 / 0"),
    ("figure.ac", 9),
    ("rolls.attack", "d20 + strenght"),
    ("rolls.attack", "d20 +"),
    ("stats.d6", 1),
    ("health.down", "asleep"),
    ("results.40.damage", 1),
]


def introduce(scene):
    """In a seed that plays a game of its own: at the start, and again if that was undone."""
    if scene.kind == "homebrew" and scene.file is None:
        yield typed(GM, "game import", file=random_game(scene.rng))


def _own_rules(scene):
    stat = word(scene.pick(scene.stats()))
    return {
        "name": ["Second Season"],
        "better": ["low", "high"],
        "figures.hp": [6, 30, f"8 + 2 * {stat}"],
        "figures.ac": [4, f"9 + {stat}"],
        "health.down": ["out", "dying"],
        "health.dies_at": [-5],
        "turns.order": ["declared", "initiative"],
        "turns.actions": [1, 2],
        "results.2.damage": [f"d8 + {stat}"],
        "weapon.1.damage": ["3d6"],
        "condition.1.ac": [-3],
        **{f"counters.{word(name)}.max": [1, 9] for name in scene.counters()},
    }


def _rule(scene):
    """A key and its new value. Now and then it is one that no game can take."""
    if scene.maybe(0.2):
        return scene.pick(SLIPS)
    key, values = scene.pick((IN_ANY_GAME | (IN_A_BOOK.get(scene.system) or _own_rules(scene))).items())
    return key, scene.pick(values)


def _rewritten(scene, text):
    """With one key changed, or one slip of syntax."""
    if scene.maybe(0.12):
        return text + scene.pick(["\n[figures\n", "\nhp: 20\n", "\n[rolls]\nattack = d20\n"])
    node = document = tomlkit.parse(text)
    key, value = _rule(scene)
    *above, last = key.split(".")
    for name in above:
        if isinstance(node, list):
            node = node[min(int(name), len(node)) - 1]
        elif isinstance(node, dict):
            node = node.setdefault(name, tomlkit.table())
    if isinstance(node, dict):
        node[last] = value
    return document.as_string()


def send_form(scene, who):
    first, *others = scene.table.forms[who][0].controls
    values = {control.custom_id: control.defaults[0] for control in others}
    return Move(who, "submit", values={first.custom_id: _rewritten(scene, first.defaults[0])} | values)


def set_rule(scene, who=GM):
    key, value = _rule(scene)
    if scene.file.changed and scene.maybe(0.2):
        key, value = scene.pick(sorted(scene.file.changed)), "-"
    yield typed(who, "game set", rule=key, value=value, game=scene.title)


def edit(scene):
    yield typed(GM, "game edit", game=scene.title)
    if scene.table.beats[-1].form:
        yield send_form(scene, GM)


def import_again(scene, who=GM):
    """A new edition may have other stats, counters, gear and turns."""
    if scene.kind == "homebrew" and scene.maybe(0.7):
        order = scene.sometimes("initiative" if scene.by_turns else "declared", 0.8)
        text = random_game(scene.rng, scene.title, scene.sometimes(scene.stats(), 0.6), order)
    else:
        text = _rewritten(scene, scene.file.text or f'based_on = "{scene.system}"\n')
    yield typed(who, "game import", file=text)


def change(scene):
    """Then the answer to any question, and as often as not a change of mind."""
    if scene.file is None:
        yield from introduce(scene)
        return
    before = scene.stored.editions
    yield from scene.pick([set_rule, set_rule, edit, import_again])(scene)
    asked = any(each.verb == "game-confirm" for message in scene.table.beats[-1].answers for each in message.controls)
    if asked and scene.maybe(0.8):
        yield Move(GM, "click", "game-confirm")
    if scene.stored.editions != before and not scene.twinned and scene.maybe(0.4):
        yield typed(GM, "undo", steps=scene.sometimes(2, 0.3))
