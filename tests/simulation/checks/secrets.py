"""Beyond what the docs say that players see, nothing that one can read depends on a secret."""

import difflib
import re
from itertools import takewhile

from rules.encounter import PARTY
from tests.simulation import markers
from tests.simulation.checks.prose import pending
from tests.simulation.sitting import PLAYERS

SUGGESTING = (
    ("attack", "target"),
    ("status", "unit"),
    ("sheet show", "sheet"),
    ("damage", "target"),
    ("init join", "sheet"),
    ("init add", "sheet"),
    ("gm approve", "request"),
    ("action move", "to"),
    ("init start", "scene"),
    ("log show", "fight"),
)


def _opened(table, beat, who):
    """The names and numbers that this player has ever been entitled to, as docs/campaigns.md has it."""
    opened, user = table.notes.setdefault(("opened", who), set()), table.people[who].id
    if beat.after.settings.get("enemy-stats") == "shown":
        opened.update(number // 1000 for number in markers.NUMBERS.values())
    for step in (step for step in beat.steps if not step.state.private):
        sides = {unit.side for unit in step.state.units if user in unit.players and not unit.npc} | {PARTY}
        shared = {unit.side for unit in step.state.units if unit.players and not unit.npc}
        for unit in step.state.units:
            if not unit.hidden:
                opened.add(unit.name.split()[0])
                if user in unit.players or unit.side in sides or {unit.side} == shared:
                    opened.update(markers.numbers_in(repr(unit.sheet)))
    return opened


def _leaks(text, opened):
    names = {name for name in (markers.LURKER, markers.GHOST) if name in text}
    return {*names, *markers.HUSHED.findall(text), *markers.CHECKED.findall(text), *markers.numbers_in(text)} - opened


async def no_player_reads_a_secret(table, beat):
    for who in PLAYERS:
        opened = _opened(table, beat, who)
        if beat.refused and beat.move.who == who:  # a refusal may repeat their own guess
            opened = opened | _leaks(beat.move.what, opened)
        for text in beat.read_by(who):
            assert not (leaks := _leaks(text, opened)), f"{who} reads the secret {leaks} in: {text[:600]}"


async def a_secret_note_reaches_only_its_owner(table, beat):
    for who in PLAYERS:
        owners = {owner for text in beat.read_by(who) for owner in markers.CONFIDED.findall(text)}
        assert owners <= {who}, f"{who} reads a secret note of {owners - {who}}"


async def no_player_is_suggested_a_secret(table, beat):
    """One player and one option, after a tenth of the moves."""
    rng = table.chance("suggestions")
    if rng.random() < 0.1:
        who, (command, option) = rng.choice(PLAYERS), rng.choice(SUGGESTING)
        choices = await table.people[who].autocomplete(table.table.channel, command, option, "")
        leaks = _leaks(repr(choices), _opened(table, beat, who))
        assert not leaks, f"/{command} {option} suggests the secret {leaks} to {who}"


async def no_player_reads_anothers_plan(table, beat):
    """Prose that has waited unplayed is for its author, and for those who have commanded its unit."""
    for post, unit in pending(beat.after).items():
        entitled = table.notes.setdefault(("entitled", post), {table.notes["authors"][post]})
        entitled.update(table.names[user] for user in unit.players)
        for who in PLAYERS if post not in table.notes["published"] else ():
            assert who in entitled or not any(post in text for text in beat.read_by(who)), f"{who} reads {post} early"


def _blurred(text):
    """Without ids, and with times to ten minutes.

    On a busy machine a command can outlast one of the bot's timeouts, and the simulator's clock then gains that long.
    """
    text = re.sub(r"<t:(\d+)", lambda at: f"<t:{int(at[1]) // 600}", text)
    text = re.sub(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d)\d(:\d\d)?", r"\1_", text)
    text = re.sub(r'"id": \d+', '"id": 0', text)  # a sheet's number, which counts secret sheets too
    return re.sub(r"\d{15,}|#\d+(\.\d+)?", "ID", text)


def _transcripts(beats, who):
    """The lines that were read after each move, by its number."""
    return {beat.move.number: _blurred("\n".join(beat.read_by(who))).splitlines() for beat in beats}


def _stirs_the_hidden(beat):
    """A blast takes dice for a hidden unit's armour, which shifts a seeded sequence. And a GM who would end the fight
    is asked about it, and may reveal it."""
    caught = any(event.target and event.target.hidden for event in beat.events)
    haunted = any(unit.hidden and unit.name.startswith(markers.GHOST) for unit in beat.before.units.values())
    asked = beat.move.who == "gm" and re.match(r"rk:(end|ambush|desk-ambush):", beat.custom_id)
    return not beat.move.secret and (caught or (haunted and asked))


def first_difference(beats, twin):
    """The first move after which a player reads otherwise than in the twin, and how; or None."""
    read = {who: (_transcripts(twin, who), _transcripts(beats, who)) for who in PLAYERS}
    for beat in takewhile(lambda beat: not _stirs_the_hidden(beat), beats):
        for who in PLAYERS:
            sides = (transcripts.get(beat.move.number, []) for transcripts in read[who])
            if diff := list(difflib.unified_diff(*sides, "without", "with", lineterm="")):
                line = next(line for line in diff[2:] if line.startswith(("+", "-")))
                return beat.move, "\n".join((f"what {who} reads depends on a secret: {line}", *diff[:24]))
    return None
