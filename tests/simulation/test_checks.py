"""Each check can fail: a short script passes it on the real bot, and fails it once the bot is broken."""

from dataclasses import replace

import pytest

from bot.core import fight, filing
from bot.core.messages.telling import Telling
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.turn_notices import TurnNotices
from bot.discord_io.voices import Voices
from bot.features.undo import line, rewind
from bot.games.ronde.presenter import GAME
from bot.storage import fights, sheets, steps, timeline
from rules import orders, unsaid
from rules.commands import Orders
from rules.encounter import Request
from rules.refusals import NoFight
from rules.ronde import attack
from rules.sheet import Sheet
from rules.views import Sight
from tests.simulation import checks, run
from tests.simulation.checks import (
    answers,
    archives,
    deaths,
    offers,
    people,
    plans,
    prose,
    secrets,
    story,
    undo,
    waiting,
    zones,
)
from tests.simulation.script import Script
from tests.simulation.sitting import sitting

OPENING = """
gm /init start system:ronde
ana /sheet person name:Aube weight:60
gm /sheet person name:Drone weight:90 npc:true
ana /init join
gm /init add sheet:Drone count:2
gm /init begin
"""
ATTACK = "ana /attack target:Drone 2"
PLAN = "ana /action pass\nana /orders set target:Drone 2 say:words1x"
LURKER = "gm /sheet person name:Lurker weight:90 npc:true\ngm /init add sheet:Lurker hidden:true"
HURT = "gm /damage target:Aube amount:5"
SEED = 3


def refuse(*_, **__):
    raise NoFight()


def nothing(*_, **__):
    return None


def changed(owner, name, change):
    """A method whose result is tampered with."""
    real = getattr(owner, name)
    return owner, name, lambda *given, **named: change(real(*given, **named), *given)


async def agree(*_, **__):
    return True


async def empty(*_, **__):
    return []


async def expire(work, fight, wait, due):
    return replace(wait, expired=True)


async def commit_then_refuse(self, responder, handler, commit=Dispatcher.commit):
    await commit(self, responder, handler)
    responder.committed = False
    refuse()


async def one_step_too_far(db, fight_id, revision, system, state_at=steps.state_at):
    return await state_at(db, fight_id, max(revision - 1, 1), system)


async def add_healed(db, campaign, filed, _texts=None, add=sheets.add):
    await add(db, campaign, [replace(each, sheet=replace(each.sheet, hp_lost=0)) for each in filed])


async def past_the_latest(self, count, last=line.Line.last):
    return (await last(self, count + 1))[1:]


def first_enemy(_, self, *__):
    return next(unit for unit in self.units if unit.npc)


def always_pass(play, unit, *_):
    play.game.obey(play, unit, Orders(do="pass"))


BREAKS = {
    zones.everyone_stands_in_a_zone: ("gm /zone add name:Gate", ("rules.battlefield", "settle", lambda _, unit: unit)),
    zones.no_blow_lands_from_too_far: (
        f"gm /zone add name:Gate\ngm /zone add name:Yard\ngm /init set unit:Aube place:Yard\n{ATTACK}\ngm /round next "
        f"force:true",
        ("rules.ronde.positions", "beyond", lambda *_: {}),
    ),
    answers.nothing_fails: (HURT, (Sheet, "hurt", nothing)),
    answers.a_refusal_changes_nothing: (HURT, (Dispatcher, "commit", commit_then_refuse)),
    offers.a_fresh_choice_is_accepted: (
        'ana click act\n!ana submit {"self": ["Attack Drone 2"]}',
        (attack, "check", refuse),
    ),
    offers.every_choice_of_a_form_is_accepted: ("ana click act", ("bot.core.steps", "take", refuse)),
    offers.every_control_of_a_panel_is_accepted: (
        "ana /help",
        ("bot.features.actions.turn_buttons", "load_for_button", refuse),
    ),
    people.every_mention_is_of_someone: ("ana /roll dice:d6", (Telling, "person", lambda *_: "<@0>")),
    people.a_forgotten_player_is_never_mentioned: ("ana /roll dice:d6", ("bot.core.messages.telling", "NOBODY", 0)),
    plans.the_named_unit_is_the_one_meant: (ATTACK, changed(fight.FightContext, "named", first_enemy)),
    plans.the_chosen_unit_is_the_one_meant: (
        'ana click act\nana submit {"self": ["Attack Drone 2"]}',
        changed(type(GAME), "chosen", lambda move, *_: replace(move, target=move.target + 1)),
    ),
    plans.a_named_place_is_kept: ("ana /action move to:place1x", ("rules.movement", "tidy", lambda *_: "")),
    plans.a_plan_is_played_as_confirmed: (
        PLAN + "\ngm /gm run",
        (orders, "_obey", always_pass),
    ),
    plans.a_declaration_is_played_as_confirmed: (ATTACK + "\ngm /gm run", (attack, "resolve", nothing)),
    prose.no_prose_is_lost: (PLAN + "\ngm /init end", (unsaid, "hand_back", nothing)),
    secrets.no_player_reads_a_secret: (LURKER, (Sight, "notices", lambda *_: True)),
    secrets.no_player_is_suggested_a_secret: (LURKER + "\nana /status" * 25, (Sight, "notices", lambda *_: True)),
    secrets.no_player_reads_anothers_plan: (
        "gm /campaign set setting:declarations value:sealed\n" + ATTACK + " say:words1x",
        (Sight, "commands", lambda *_: True),
    ),
    story.only_the_latest_notice_has_turn_buttons: ("ana /action pass", (TurnNotices, "tidy", empty)),
    story.a_menu_changes_words_alone: (ATTACK + " say:words1x\nana menu Delete post", (Voices, "_rewrite", agree)),
    undo.undo_restores_the_fights: (f"{HURT}\n{HURT}\ngm /undo", (steps, "state_at", one_step_too_far)),
    undo.undo_restores_sheets_and_settings: (f"{HURT}\n!gm /undo", (filing, "write", empty)),
    undo.undo_takes_back_whole_commands: (
        'gm /sheet import << "name,kind,weight,hull\\nAube,person,70,\\nHydre,ship,,90"\ngm /undo\ngm click rewind',
        (timeline, "followed", empty),
    ),
    undo.undo_skips_nothing: (
        f"{HURT}\ngm /sheet person name:Merc weight:80 npc:true\ngm /undo",
        (line.Line, "last", past_the_latest),
    ),
    undo.undo_asks_before_it_deletes: (
        "bob /sheet person name:Léa weight:60\nbob /undo",
        (rewind.Rewind, "deleted", []),
    ),
    deaths.a_character_dies_only_by_decision: (
        "gm /damage target:Aube amount:500\ngm /init end",
        (Request, "personal", False),
    ),
    waiting.whoever_is_awaited_can_go_on: (f"{HURT}\ngm /undo", (fights, "awaiting", empty)),
    waiting.a_brisk_fight_never_waits_past_the_deadline: (
        "gm /campaign pace style:brisk\n- wait 61",
        ("bot.features.pace.timers", "_deadline", expire),
    ),
    archives.an_export_imports_to_the_same_campaign: (f"{HURT}\n!ana /status", (sheets, "add", add_healed)),
}


def script_of(text):
    lines = (OPENING + text).split("\n")[1:]
    return Script.parse("\n".join([f"seed {SEED}", *(f"{n} {line.lstrip('!')}" for n, line in enumerate(lines, 1))]))


async def play(check, text, break_the_bot):
    """The bot breaks after the opening, or at the line that is marked with `!`."""
    moves, lines = script_of(text).moves, text.split("\n")
    breaks_at = len(moves) - len(lines) + next((n for n, line in enumerate(lines) if line.startswith("!")), 0)
    async with sitting(SEED) as table:
        table.table.locales.clear()
        for place, move in enumerate(moves):
            if place == breaks_at:
                break_the_bot()
            beat = await table.play(move)
            if check is secrets.no_player_reads_anothers_plan:
                await prose.no_prose_is_lost(table, beat)  # it notes who wrote what
            if check not in checks.AT_THE_END or move is moves[-1]:
                await check(table, beat)


def test_every_check_has_a_break():
    assert set(BREAKS) == {*checks.AFTER_EVERY_MOVE, *checks.AT_THE_END}


@pytest.mark.parametrize("check", BREAKS, ids=lambda check: check.__name__)
async def test_a_check_fails_only_on_a_broken_bot(check, monkeypatch):
    text, (owner, name, broken) = BREAKS[check]
    target = (f"{owner}.{name}",) if isinstance(owner, str) else (owner, name)
    await play(check, text, nothing)
    with pytest.raises(AssertionError):
        await play(check, text, lambda: monkeypatch.setattr(*target, broken))


async def test_a_twin_shows_a_trace_of_a_secret_and_the_script_is_cut_down(monkeypatch):
    script = script_of("gm /roll dice:d6 secret:true")
    script = replace(script, moves=tuple(replace(move, secret="secret" in move.what) for move in script.moves))
    assert (await run.replay(script))[1] is None
    monkeypatch.setattr(
        Sight, "report", lambda self, event, real=Sight.report: real(self, replace(event, audience="table"))
    )
    _, fault = await run.replay(script)
    assert fault.check == "players_read_the_same_without_the_secrets"
    assert [move.command for move in (await run.shrink(fault, seconds=600)).script.moves] == ["init start", "roll"]
