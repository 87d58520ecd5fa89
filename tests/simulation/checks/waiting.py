"""Whoever the fight waits for can find that in /inbox, and has a button that works."""

from bot.core.messages.buttons import MomentButton
from bot.features.campaigns.styles import settings_of
from bot.features.pace.timers import GRACE
from rules.encounter import unopposed, won
from tests.simulation import dry_run
from tests.simulation.checks.answers import nothing_fails
from tests.simulation.script import Move
from tests.simulation.sitting import GM

SHARE = 0.3  # of the moves that store a step; one person is tried after each
ROUNDS_ALONE = 2  # automatic moves stop this long after the last thing that a person did


def _awaited(table, stored):
    """Each person, and whether it is a move that they owe rather than a decision."""
    state = stored.state
    if not state or state.phase != "running":
        return []
    rules, settings = table.rules(stored), stored.options.settings
    due = rules.waiting(state, stored.units)
    players = {unit.controller for unit in due} - {None}
    players |= {user for unit in state.units for user in rules.turns.slots_due(unit, settings).values()}
    players |= {unit.crew[post] for unit in due for post in unit.idle_slots if post in unit.crew}
    movers = sorted(table.names[user] for user in players) if players else [GM]
    if won(state.units):
        return [(GM, False)]
    deciding = any(request.kind != "mishap" for request in state.requests)
    return [(who, True) for who in movers] + [(GM, False)] * deciding


async def _has_a_button(table, who, fight):
    tried = set()
    for message, control in table.controls(who):
        button, _ = table.bot.clicks.routes.get(control.verb, (object, None))
        if message.reader is None and issubclass(button, MomentButton) and control.custom_id not in tried:
            tried.add(control.custom_id)
            clicked = button.parse(control.custom_id.split(":")[2:])
            if clicked.fight == fight and control.verb != "end" and not await dry_run.click(table, message, control):
                return True
    return False


async def whoever_is_awaited_can_go_on(table, beat):
    rng, awaited = table.chance("waiting"), _awaited(table, beat.after)
    if not (beat.steps and awaited and (beat.undone or rng.random() < SHARE)):
        return
    who, to_move = rng.choice(awaited)
    inbox = await table.probe(Move(who, "type", "/inbox"))
    await nothing_fails(table, inbox)
    text = "\n".join(inbox.read_by(who))
    assert table.table.channel.mention in text, f"the fight waits for {who}, whose /inbox says: {text}"
    if to_move:
        assert await _has_a_button(table, who, beat.after.fight), f"the fight waits for {who}, and no button works"


def _brisk(table, stored):
    """Whether a fight is under way on that pace, and neither paused nor won."""
    state, options, wanted = stored.state, stored.options, settings_of(table.bot.games, brisk=True)
    if not state or state.phase != "running" or options.paused or won(state.units):
        return False
    return all(table.bot.games.settings[name].of(options.settings) == value for name, value in wanted.items())


def _plan_is_recent(stored):
    """Whether a player's plan was played in this round or the last, by the log and not by the rules' own count."""
    round_, played = 0, None
    for step in (step for step in stored.steps if step.fight == stored.fight and step.id not in stored.voided):
        for event in step.record.events:
            if event.kind == "round":
                round_ = event.seen["round"]
            elif event.kind == "obeyed" and event.seen["why"] == "queued" and event.unit.players:
                played = round_
    return played is not None and stored.state.round < played + ROUNDS_ALONE


async def a_brisk_fight_goes_on_when_players_post_ahead(table, beat):
    """A plan that is played is its player acting: the fight next stops at a player, never at an automatic NPC."""
    state = beat.after.state
    stepped = any(step.fight == beat.after.fight for step in beat.steps)
    if not (stepped and _brisk(table, beat.after) and _plan_is_recent(beat.after)):
        return
    if state.npcs_held or unopposed(state.units):
        return
    rules = table.rules(beat.after)
    due = rules.waiting(state, beat.after.units)
    crews = any(rules.turns.slots_due(unit, beat.after.settings) for unit in state.units)
    assert not due or crews or any(unit.controller for unit in due), (
        f"a plan was just played, yet the fight has stopped at {[unit.name for unit in due]}"
    )


async def a_brisk_fight_never_waits_past_the_deadline(table, beat):
    """On a player, unless it is paused, won or handed to the GM. A restart extends a deadline, once."""
    state = beat.after.state
    if not _brisk(table, beat.after) or beat.move.verb == "restart":
        table.notes.pop("waits", None)
        return
    now, earlier = table.bot.dispatcher.transactions.clock(), table.notes.get("waits", {})
    due = [unit for unit in table.rules(beat.after).waiting(state, beat.after.units) if unit.controller]
    played = sum(unit.controller is not None for unit in state.units)  # a latecomer gives everyone the whole time
    keys = [(beat.after.fight, state.moment, state.human_round, played, unit.id) for unit in due]
    waits = table.notes["waits"] = {key: now if beat.undone else earlier.get(key, now) for key in keys}
    if state.round < state.human_round + ROUNDS_ALONE or _plan_is_recent(beat.after):
        assert all(now - since <= 2 * 86400 + GRACE for since in waits.values()), (
            "a player is awaited past the deadline"
        )
