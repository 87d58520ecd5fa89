"""What must hold where many play at once, with no GM in sight."""

import re
from collections import Counter

from bot.storage.codec import WAITS
from tests.simulation import markers
from tests.simulation.checks.answers import nothing_fails
from tests.simulation.moves.world import open_fights
from tests.simulation.script import NOBODY, Move
from tests.simulation.sitting import GM, GMS


def _duels(stored):
    return {id_: state for id_, state in stored.states.items() if state.duel}


def _mentioned(table, message):
    """The people whom a public message names, by themselves or by the GM role."""
    found = {table.names.get(int(user)) for user in re.findall(r"<@(\d+)>", message.text)}
    return found | ({GMS[-1]} if f"<@&{table.role.id}>" in message.text else set()) if message.reader is None else set()


async def no_sheet_is_in_two_fights(table, beat):
    units = (unit for state, _ in open_fights(table).values() for unit in state.units)
    held = Counter(unit.name for unit in units if unit.id > 0 and not unit.released)
    assert max(held.values(), default=1) == 1, f"{held.most_common(1)} is in two fights"


async def nobody_is_drawn_into_a_duel(table, beat):
    for id_, state in _duels(beat.after).items():
        if id_ not in beat.before.states:
            by, to = state.units[:2]
            agreed = beat.custom_id.startswith("rk:accept:") and table.names[to.controller] == beat.move.who
            unasked = beat.before.settings.get("duels") == "open" and by.sheet.vouched_for
            assert agreed or unasked, f"{to.name} is in a duel that its player never accepted"


async def a_duel_vouches_for_no_sheet(table, beat):
    if beat.move.who not in table.gms and beat.steps and all(step.state.duel for step in beat.steps):
        raised = [s.name for n, s in beat.after.sheets.items() if s.vouched_for > beat.before.sheets[n].vouched_for]
        assert not raised, f"a duel vouched for {raised}"


async def a_duel_calls_a_gm_only_for_a_death(table, beat):
    seen = table.notes.get("newest", 0)  # an edit calls nobody
    table.notes["newest"] = max([seen, *(message.id for message in beat.messages)])
    if beat.move.who in table.players and beat.steps and all(step.state.duel for step in beat.steps):
        dying = any(request.kind == "death" for step in beat.steps for request in step.state.requests)
        dying |= any(request.kind == "death" for state in _duels(beat.before).values() for request in state.requests)
        places = {table.notes.setdefault("places", {}).get(step.fight) for step in beat.steps}
        called = {
            who for m in beat.messages if m.where in places and m.id > seen for who in _mentioned(table, m)
        } & set(table.gms)
        assert dying or not called, f"a duel called {called}"
    table.notes.setdefault("places", {}).update({id_: where for id_, (_, where) in open_fights(table).items()})


def _waiting(table, stored):
    """Each request, challenge and question, by fight and number, with those of whom one must have been told."""
    away = {table.names.get(user) for user, until in stored.options.away.items() if until > table.env.now().timestamp()}
    waits = {row["id"]: row["waits"] for row in stored.rows["encounters"]}
    excused = table.notes.setdefault("excused", set())
    for id_, state in stored.states.items():
        for request in (each for each in state.requests if not each.is_note and state.phase != "ended"):
            deciders = {table.names[user] for user in request.deciders}
            yield (id_, request.id), deciders or set(table.gms) - away or set(table.gms)
        for challenge in state.challenges:
            yield (id_, challenge.id), {table.names[user] for user in challenge.to.players}
        for question in state.questions:
            reminded = WAITS.loads(waits[id_])[f"question:{question.id}"].reminded
            for key, name in (((id_, question.id, user), table.names[user]) for user in question.players):
                excused |= {key} if name in away else set()  # until the reminder that follows their return
                yield from [(key, {name})] if name not in away and (reminded or key not in excused) else ()


async def whatever_waits_was_told_to_someone_present(table, beat):
    """A GM who makes the move knows of what it brings about."""
    if not beat.after.options:
        return
    told = table.notes.setdefault("told", {})
    called = {who for m in beat.messages for who in _mentioned(table, m) if who and table.reads(who, m.where)}
    for key in told:
        told[key] |= called | {beat.move.who}
    for key, people in _waiting(table, beat.after):
        told.setdefault(key, called | {beat.move.who})
        assert told[key] & people, f"{key} waits for one of {sorted(people)}, and only {told[key] - {NOBODY}} knew"


async def whoever_is_awaited_has_a_button_in_their_inbox(table, beat):
    fights = open_fights(table).items()
    rows = {row["id"]: row["awaited"].split() for row in beat.after.rows["encounters"]}
    due = [(id_, user) for id_, (state, _) in fights for user in rows[id_] if user.isdigit() and not state.requests]
    if due and beat.steps and table.chance("inbox").random() < 0.3:
        fight, user = table.chance("whose inbox").choice(due)
        inbox = await table.probe(Move(table.names[int(user)], "type", "/inbox"))
        await nothing_fails(table, inbox)
        ids = [control.custom_id.split(":")[1:3] for message in inbox.answers for control in message.controls]
        assert any(key[0] == "inbox" or key[1:] == [str(fight)] for key in ids), f"no button for {fight}: {inbox}"


async def nothing_reaches_those_who_cannot_read_its_place(table, beat):
    """Prose belongs to its writer, and to the first place where it is posted. Until then the GMs may read it too."""
    writers, places = table.notes.setdefault("writers", {}), table.notes.setdefault("posted in", {})
    writers.setdefault(markers.prose(beat.move.number), beat.move.who)
    for message in beat.messages:
        for words in markers.PROSE.findall(str(message)):
            if message.reader is None:
                assert places.setdefault(words, message.where) == message.where, f"{words} left {places[words]}"
            elif message.reader not in (writers.get(words), *table.gms):
                place = places.get(words)
                assert place and table.reads(message.reader, place), f"{message.reader} read {words} of {place}"


async def no_duel_holds_a_sheet_for_ever(table, beat):
    """With nobody posting, each ends or waits for a death's decision, unless a GM has paused its place."""
    for where in table.channels:
        await table.probe(Move(GM, "type", "/campaign resume here:True", where=where))
    for _ in range(6):
        await nothing_fails(table, await table.probe(Move(NOBODY, "wait", "80")))
    for state, where in open_fights(table).values():
        assert not state.duel or any(request.personal for request in state.requests), f"the duel in {where} goes on"
    assert not any(state.challenges for state in table.stored.states.values()), "a challenge never lapsed"
