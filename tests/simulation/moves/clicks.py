"""Using what is on screen. Controls are told apart by their type, never by their words."""

import re

from tests.simulation import markers
from tests.simulation.moves import games
from tests.simulation.moves.scene import NotNow
from tests.simulation.screen import MENU
from tests.simulation.script import Move
from tests.simulation.sitting import GM, PEOPLE

DOUBTS = {"end": 0.3, "desk-end": 0.3, "game-edit": 0.6}  # that a button is left alone after all
ODDS = {"say": 0.7, "weapon": 1, "damage": 1}  # that an optional entry is filled in


def entry(control, number, rng):
    """What a sensible person types in a form's entry. One that asks for a game's stats keeps its default."""
    samples = {
        "say": [markers.prose(number)],
        "as": ["Stranger"],
        "to": [markers.place(number)],
        "what": ["Open the hatch"],
        "reason": ["So be it"],
        "name": [f"Novice{number}"],
        "power": ["6", "9"],
        "mobility": ["1", "4"],
        "defense": ["1"],
        "weight": ["55", "80"],
        "weapon": ["Pistol"],
        "damage": ["40", "8d10"],
        "type": ["ballistic"],
        "fighters": ["1"],
        "bombers": ["1"],
        "text": ["Tall"],
    }
    return rng.choice(samples.get(control.custom_id) or control.defaults or ["1"])


def choices(control, rng):
    labels = [label for label in control.labels if markers.GHOST not in label]
    if not labels:
        raise NotNow
    if control.most == 1:
        return [labels[0] if rng.random() < 0.4 else rng.choice(labels)]  # the first is the likeliest, as for people
    return rng.sample(labels, rng.randint(1, min(control.most, len(labels), 3)))


def filled(form, number, rng):
    values = {}
    for control in form.controls:
        name = control.custom_id
        if control.kind == MENU:
            values[name] = list(control.defaults) if control.defaults and rng.random() < 0.3 else choices(control, rng)
        elif control.defaults and rng.random() < 0.5:
            (values[name],) = control.defaults
        elif control.required or control.defaults or rng.random() < ODDS.get(name, 0.4):
            values[name] = entry(control, number, rng) + "".join(
                re.findall(r" ?\[\[.+?\]\]", "".join(control.defaults))
            )
    return values


def use(scene, who, pairs):
    # A form that is opened again holds what was refused, so the checks on what forms offer do not apply to it.
    message, control = scene.pick([pair for pair in pairs if pair[1].verb != "reopen"])
    if scene.maybe(DOUBTS.get(control.verb, 0)):
        raise NotNow
    address = scene.table.address(who, message, control)
    if control.kind == MENU:
        return Move(who, "choose", address, {"labels": choices(control, scene.rng)})
    return Move(who, "click", address)


def _latest_notice(scene, who):
    public = [(message, control) for message, control in scene.table.controls(who) if message.reader is None]
    return [pair for pair in public if pair[0] is public[0][0]]


def send_form(scene, who=None):
    """With no name, one that someone had left open."""
    who = who or scene.pick(scene.table.forms)
    form = scene.table.forms[who][0]
    if form.custom_id.startswith(games.FORM):
        return games.send_form(scene, who)
    return Move(who, "submit", values=filled(form, scene.number, scene.rng))


def follow_up(scene):
    """Go on with the form or the private panel that the last move opened."""
    beat = scene.table.beats[-1]
    if beat.move.secret:
        raise NotNow
    if beat.form:
        return send_form(scene, beat.move.who)
    pairs = [(message, control) for message in beat.answers for control in message.controls]
    every = [pair for pair in pairs if pair[1].verb == "desk-all"]
    return use(scene, beat.move.who, every if every and scene.maybe(0.6) else pairs)


def take_turn(scene):
    """Whoever is awaited clicks on the latest turn notice, its first button more often than not."""
    due = scene.waiting()
    who = scene.who(scene.pick([unit for unit in due if unit.controller] or due).controller) if due else GM
    public = [(message, control) for message, control in scene.table.controls(who) if message.reader is None]
    turns = [pair for pair in public if pair[1].verb in ("act", "move", "end-turn", "run", "next", "begin")]
    notice = [pair for pair in public if turns and pair[0] is turns[0][0]]
    return use(scene, who, notice[:1] if scene.maybe(0.55) else notice)


def click_latest(scene):
    """Anyone, so mostly out of turn."""
    who = scene.pick(PEOPLE)
    return use(scene, who, _latest_notice(scene, who))


def click_old(scene):
    who = scene.pick(PEOPLE)
    return use(scene, who, scene.table.controls(who))


def decide(scene):
    """The GM answers an open request on its notice."""
    waiting = {
        f"rk:{verb}:{fight}:{request.id}"
        for fight, state in scene.stored.states.items()
        for request in state.requests
        for verb in ("approve", "refuse")
    }
    return use(scene, GM, [pair for pair in scene.table.controls(GM) if pair[1].custom_id in waiting])
