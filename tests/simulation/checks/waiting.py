"""Whoever the fight waits for can find that in /inbox, and has a button that works."""

from bot.core.messages.buttons import MomentButton
from tests.simulation import dry_run
from tests.simulation.checks.answers import nothing_fails
from tests.simulation.script import Move
from tests.simulation.sitting import GM

SHARE = 0.3  # of the moves that store a step; one person is tried after each


def _awaited(table, stored):
    """Each person, and whether it is a move that they owe rather than a decision."""
    state = stored.state
    if not state or state.phase != "running":
        return []
    due = table.bot.games[state.system].rules.waiting(state, stored.units)
    players = {unit.controller for unit in due} - {None}
    players |= {
        user for unit in due for wing, user in unit.crew.items() if unit.flying(wing) and wing not in unit.declared
    }
    movers = sorted(table.names[user] for user in players) if players else [GM]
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
