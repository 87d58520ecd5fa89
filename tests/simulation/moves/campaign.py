"""The shape of a campaign: sheets, then fights with a rest between them, and how often each move is made."""

from contextlib import suppress
from dataclasses import replace

from tests.simulation import markers
from tests.simulation.moves import (
    actions,
    cheats,
    clicks,
    effects,
    games,
    ghost,
    life,
    questions,
    rulings,
    sheets,
    story,
    wealth,
    zones,
)
from tests.simulation.moves.scene import NotNow, Scene, typed
from tests.simulation.script import DEN, Move
from tests.simulation.sitting import GM, PLAYERS

ANY_TIME = {
    clicks.click_old: 4,
    clicks.decide: 8,
    clicks.send_form: 4,
    rulings.harm: 4,
    rulings.mend: 3,
    rulings.answer_request: 4,
    rulings.whisper: 1,
    rulings.undo: 7,
    sheets.import_again: 1.5,
    sheets.newcomer: 0.5,
    sheets.rename: 2,
    sheets.edit: 2,
    sheets.delete: 0.5,
    effects.ability: 2,
    effects.modification: 1,
    effects.define: 0.5,
    effects.first_aid: 1,
    life.look: 8,
    life.roll: 0.5,
    life.change_setting: 1.5,
    life.go_away: 1.5,
    life.pause: 0.5,
    life.wait: 3,
    life.restart: 0.5,
    wealth.reward: 2,
    wealth.spend: 1,
    wealth.give: 4,
    wealth.note: 1.5,
    questions.ask: 1.5,
    questions.roll: 4,
    story.say: 3,
    story.narrate: 1.5,
    story.open_menu: 6,
    story.export: 1.5,
    story.lose_webhooks: 0.7,
}
IN_A_FIGHT = ANY_TIME | {
    clicks.take_turn: 55,
    clicks.click_latest: 15,
    actions.attack: 8,
    actions.other_action: 12,
    actions.plan: 9,
    effects.use: 7,
    effects.leave: 0.7,
    rulings.condition: 3,
    rulings.reinforce: 1,
    rulings.remove: 1.5,
    rulings.hide_or_reveal: 2,
    rulings.hand_over: 2,
    rulings.hurry: 3,
    zones.add: 2,
    zones.remove: 1,
    zones.place: 2,
    zones.arm: 2,
    zones.look: 0.5,
}
TELLING_SETTINGS = ("language", "deadline", "on-deadline", "npc-deaths", "npc-turns", "npc-aim")
TURN_SETTINGS = {"cybersuit": ("turns", "cybersuit-rounds"), "ronde": ("declarations", "ronde-rounds")}
FIGHT, REST = 70, 6  # moves, at most
CROWD = 26  # more units than a menu holds


def moves(table, length):
    """Each is chosen once the one before it has been played."""
    scene = Scene(table)
    for move in _campaign(scene, length):
        names = {unit.name for unit in scene.units() if not scene.stored.state.private}
        yield replace(move, number=scene.number)
        scene.number += 1
        scene.former_names += sorted(names - {unit.name for unit in scene.units(hidden=True)})


def _campaign(scene, length):
    yield from _opening(scene)
    while scene.number < length:
        yield from games.introduce(scene)
        if not scene.stored.state and scene.zoned and scene.maybe():
            yield from zones.prepare_in_private(scene)
        if not scene.stored.state:
            yield typed(GM, "init start", system=scene.title)
            yield from zones.lay_out(scene)
        if scene.stored.state and scene.stored.state.phase == "lobby":
            yield from _lobby(scene)
            if scene.posting_ahead and scene.maybe(0.7):
                yield from actions.let_enemies_go_first(scene)
        yield from _at_random(scene, IN_A_FIGHT, min(scene.number + FIGHT, length - REST), _undecided)
        yield from _ending(scene)
        yield from _at_random(scene, ANY_TIME, scene.number + REST, lambda scene: not scene.stored.state)
        if scene.number + 3 * REST > length:
            return


def _opening(scene):
    yield typed(GM, "campaign create", name="Saga")
    yield typed(GM, "campaign link", campaign="Saga", where=DEN)
    yield from games.introduce(scene)
    for name in (*TELLING_SETTINGS, *TURN_SETTINGS["cybersuit" if scene.by_turns else "ronde"]):
        if scene.maybe(0.6):
            yield life.change_setting(scene, name)
    if scene.posting_ahead or scene.maybe(0.4):
        yield typed(GM, "campaign pace", style="brisk")
    for name in markers.NUMBERS:
        yield from sheets.make_npc(scene, name)
    if scene.twinned:
        yield from ghost.prepare(scene)
    for who in PLAYERS:
        if scene.kind == "ship" or scene.maybe(0.8):  # else the Join button makes the sheet
            yield sheets.import_hero(scene, who)
    if scene.maybe(0.7):
        yield effects.define(scene)
        for sheet in scene.sheets():
            yield effects.ability(scene, sheet.name)


def _lobby(scene):
    for who in PLAYERS:
        member = scene.table.people[who].id
        alive = any(sheet.owner == member and not sheet.death for sheet in scene.sheets())
        if scene.kind == "ship" and not alive:
            yield sheets.newcomer(scene, who)
        if scene.maybe(0.9):
            yield Move(who, "click", "join")
            if scene.table.beats[-1].form:
                yield clicks.send_form(scene, who)
    templates = [sheet.name for sheet in scene.sheets() if sheet.owner is None and sheet.name != markers.LURKER]
    for name in scene.rng.sample(templates, min(len(templates), scene.pick([1, 1, 2]))):
        yield typed(GM, "init add", sheet=name, count=CROWD if scene.maybe(0.03) else scene.pick([1, 2, 2]))
    if scene.maybe():
        yield typed(GM, "init add", sheet=markers.LURKER, hidden=True)
    yield from _tricks(scene, 0.7)
    for _ in range(3 if scene.zoned and scene.kind != "ship" else 0):
        yield zones.arm(scene)
    yield (
        typed(GM, "init begin", surprised=scene.pick(["party", "enemy"]))
        if scene.zoned and scene.maybe(0.3)
        else Move(GM, "click", "begin")
    )


def _tricks(scene, share):
    if scene.cheating and scene.maybe(share):
        with suppress(NotNow):
            yield from cheats.trick(scene)
            if scene.maybe(0.4):  # a trusting GM
                yield scene.pick([clicks.decide, rulings.answer_request])(scene)
                yield clicks.follow_up(scene)


def _undecided(scene):
    state = scene.stored.state
    sides = {unit.side for unit in scene.units() if unit.able}
    return bool(state) and (len(sides) > 1 or scene.maybe(0.85))


def _at_random(scene, weights, until, going_on):
    while scene.number < until and going_on(scene):
        if scene.twinned and scene.maybe(0.12):
            yield from ghost.haunt(scene)
        yield from _tricks(scene, 0.25 if scene.stored.state else 0.6)
        if scene.maybe(0.12):
            with suppress(NotNow):
                yield from games.change(scene)
        if scene.posting_ahead and scene.maybe(0.4):
            yield from actions.post_ahead(scene)
        with suppress(NotNow):
            (choose,) = scene.rng.choices(list(weights), list(weights.values()))
            yield choose(scene)
            while scene.maybe(0.93):
                yield clicks.follow_up(scene)


def _ending(scene):
    if state := scene.stored.state:
        for request in state.requests:
            if request.personal:
                yield typed(GM, scene.pick(["gm approve", "gm refuse"]), request=request.unit.name)
        yield typed(GM, "init end")
