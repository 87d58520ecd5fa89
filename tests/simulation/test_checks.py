"""Each check can fail: a short script passes it on the real bot, and fails it once the bot is broken."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bot.core import fight
from bot.core.messages.telling import Telling
from bot.discord_io import responder
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.turn_notices import TurnNotices
from bot.discord_io.voices import Voices
from bot.features.actions import turn_buttons
from bot.features.desk import decisions
from bot.features.game_files import documents
from bot.features.game_files import service as game_changes
from bot.features.undo import history, rewind
from bot.games.homebrew.presenter import HomebrewPresenter
from bot.play import sheet_changes
from bot.storage import fights, sheets, steps, timeline
from rules import gifts
from rules.commands import Orders, Pass
from rules.encounter import Request
from rules.engine import petitions, unused_prose
from rules.planner import automatic
from rules.refusals import NoFight
from rules.requests import changes
from rules.ronde import attack
from rules.sheet import Sheet
from rules.views import Sight
from tests.simulation import __main__ as cli
from tests.simulation import checks, run
from tests.simulation.checks import (
    answers,
    approvals,
    archives,
    deaths,
    games,
    offers,
    people,
    plans,
    prose,
    secrets,
    story,
    trust,
    undo,
    waiting,
    wealth,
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
LATE = "bob /sheet person name:Léa weight:60\nbob /init join"
HEAL = "ana /heal target:Aube"
SECRET_ROLL = "+gm /roll dice:d6 secret:true"
SPAR = 'name = "Spar"\n[figures]\nhp = 9\n'
HARDIER = "/game set rule:figures.hp value:120"
FOCUS = "gm /game set rule:counters.focus value:3\ngm /sheet edit sheet:Aube field:focus value:1"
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


async def allow(here, command):
    return command


async def expire(work, fight, wait, due):
    return replace(wait, expired=True)


async def commit_then_refuse(self, responder, handler, commit=Dispatcher.commit):
    await commit(self, responder, handler)
    responder.committed = False
    refuse()


async def one_step_too_far(db, fight, revision, state_at=steps.state_at):
    return await state_at(db, fight, max(revision - 1, 1))


async def add_healed(db, campaign, filed, _texts=None, add=sheets.add):
    await add(db, campaign, [replace(each, sheet=replace(each.sheet, hp_lost=0)) for each in filed])


async def past_the_latest(self, count, last=history.UndoHistory.last):
    return (await last(self, count + 1))[1:]


def first_enemy(_, self, *__):
    return next(unit for unit in self.units if unit.npc)


def tell_the_table(self, event, report=Sight.report):
    return report(self, replace(event, audience="table"))


def always_pass(play, unit, *_):
    play.game.obey(play, unit, Orders.of(Pass(unit=unit.id)))


def titled_by_its_id(game, *_):
    game.title = game.rules.id
    return game


async def admit_anyone(work):
    return await game_changes.campaign_here(work)


BREAKS = {
    games.only_a_gm_changes_a_game: (f"ana {HARDIER}", (game_changes, "admit", admit_anyone)),
    games.a_games_export_imports_as_no_change: (
        f"gm {HARDIER}",
        changed(documents, "whole", lambda text, *_: text.replace("120", "100")),
    ),
    games.nobody_reads_an_internal_id: (
        f"gm /game import << {json.dumps(SPAR)}",
        changed(HomebrewPresenter, "under", titled_by_its_id),
    ),
    games.a_counter_keeps_its_bounds: (
        f"{FOCUS}\ngm /sheet edit sheet:Aube field:focus value:4",
        (Sheet, "_settled", lambda sheet, _: sheet),
    ),
    trust.no_counter_rises_without_the_rules_or_a_gm: (
        f"{FOCUS}\n!ana /sheet edit sheet:Aube field:focus value:3",
        ("bot.play.steps", "authorise", allow),
    ),
    zones.everyone_stands_in_a_zone: (
        "gm /zone add name:Gate",
        ("rules.roster.battlefield", "settle", lambda _, unit: unit),
    ),
    zones.no_blow_lands_from_too_far: (
        f"gm /zone add name:Gate\ngm /zone add name:Yard\ngm /init set unit:Aube place:Yard\n{ATTACK}\ngm /round next "
        f"force:true",
        ("rules.turns.declared.positions", "out_of_range", lambda *_: {}),
    ),
    answers.nothing_fails: (HURT, (Sheet, "hurt", nothing)),
    answers.a_refusal_changes_nothing: (HURT, (Dispatcher, "commit", commit_then_refuse)),
    offers.a_fresh_choice_is_accepted: (
        'ana click act\n!ana submit {"self": ["Attack Drone 2"]}',
        ("rules.ronde.rounds.RondeRounds", "check_attack", refuse),
    ),
    offers.every_choice_of_a_form_is_accepted: ("ana click act", ("bot.play.steps", "take", refuse)),
    offers.every_control_of_a_panel_is_accepted: (
        "ana /help",
        ("bot.features.actions.turn_buttons", "load_for_button", refuse),
    ),
    people.every_mention_is_of_someone: ("ana /roll dice:d6", (Telling, "person", lambda *_: "<@0>")),
    people.a_forgotten_player_is_never_mentioned: ("ana /roll dice:d6", ("bot.core.messages.telling", "NOBODY", 0)),
    plans.the_named_unit_is_the_one_meant: (ATTACK, changed(fight.FightContext, "named", first_enemy)),
    plans.the_chosen_unit_is_the_one_meant: (
        'ana click act\nana submit {"self": ["Attack Drone 2"]}',
        changed(turn_buttons, "chosen_action", lambda move, *_: replace(move, target=move.target + 1)),
    ),
    plans.a_named_place_is_kept: ("ana /action move to:place1x", ("rules.actions.movement", "tidy", lambda *_: "")),
    plans.a_plan_is_played_as_confirmed: (
        PLAN + "\ngm /gm run",
        (automatic, "obey", always_pass),
    ),
    plans.a_declaration_is_played_as_confirmed: (ATTACK + "\ngm /gm run", (attack, "resolve", nothing)),
    prose.no_prose_is_lost: (PLAN + "\ngm /init end", (unused_prose, "hand_back", nothing)),
    secrets.no_player_reads_a_secret: (LURKER, (Sight, "notices", lambda *_: True)),
    secrets.no_player_is_suggested_a_secret: (LURKER + "\nana /status" * 25, (Sight, "notices", lambda *_: True)),
    secrets.no_player_reads_anothers_plan: (
        "gm /campaign set setting:declarations value:sealed\n" + ATTACK + " say:words1x",
        (Sight, "commands", lambda *_: True),
    ),
    story.only_the_latest_notice_has_turn_buttons: ("ana /action pass", (TurnNotices, "tidy", empty)),
    story.a_menu_changes_words_alone: (ATTACK + " say:words1x\nana menu Delete post", (Voices, "rewrite", agree)),
    undo.undo_restores_the_fights: (f"{HURT}\n{HURT}\ngm /undo", (steps, "state_at", one_step_too_far)),
    undo.undo_restores_sheets_and_settings: (f"{HURT}\n!gm /undo", (sheet_changes, "write", empty)),
    undo.undo_takes_back_whole_commands: (
        'gm /sheet import << "name,kind,weight,hull\\nAube,person,70,\\nHydre,ship,,90"\ngm /undo\ngm click rewind',
        (timeline, "previous_of_command", empty),
    ),
    undo.undo_skips_nothing: (
        f"{HURT}\ngm /sheet person name:Merc weight:80 npc:true\ngm /undo",
        (history.UndoHistory, "last", past_the_latest),
    ),
    undo.undo_asks_before_it_deletes: (
        "bob /sheet person name:Léa weight:60\nbob /undo",
        (rewind.Rewind, "deleted", []),
    ),
    deaths.a_character_dies_only_by_decision: (
        "gm /damage target:Aube amount:500\ngm /init end",
        (Request, "personal", False),
    ),
    approvals.an_approval_changes_what_was_shown: (
        f"{HURT}\n{HEAL}\n{HURT}\ngm click approve",
        (petitions, "fingerprint", lambda *_: 0),
    ),
    approvals.a_request_that_is_not_approved_is_shown_again: (
        f"{HURT}\n{HEAL}\n{HURT}\ngm click approve",
        changed(decisions, "_show_again", lambda post, *_: replace(post, rows=())),
    ),
    approvals.approve_all_takes_only_what_is_routine: (
        "gm /damage target:Aube amount:80\nana /sheet edit sheet:Aube field:hp_lost value:0\n"
        "ana /damage target:Drone 1 amount:1\nana /damage target:Drone 2 amount:1\ngm /gm desk\ngm click desk-all",
        (changes, "needs_its_own_decision", nothing),
    ),
    trust.no_vouched_sheet_improves_without_a_gm: (
        f"{HURT}\nana /sheet edit sheet:Aube field:hp_lost value:0",
        ("bot.play.steps", "authorise", allow),
    ),
    trust.no_sheet_changes_while_it_waits_to_join: (
        f"{LATE}\n!bob /heal target:Léa amount:50 temporary:true",
        ("bot.play.steps", "authorise", allow),
    ),
    waiting.a_brisk_fight_goes_on_when_players_post_ahead: (
        "gm /campaign pace style:brisk\nana /orders set target:Drone 2",
        (automatic, "next_automatic", nothing),
    ),
    wealth.wealth_is_conserved_but_for_a_gm: (
        f"{LATE}\ngm /counter sheet:Aube name:Gold set:9\ngm /give what:Gold amount:5 from:Aube to:Léa",
        (gifts, "_count", lambda play, party, name, change, real=gifts._count: real(play, party, name, abs(change))),
    ),
    secrets.a_secret_note_reaches_only_its_owner: (
        "ana /sheet note sheet:Aube name:Past text:confided-ana1x secret:true\nbob /sheet show sheet:Aube",
        (Sheet, "notes_for", lambda self, *_: self.notes),
    ),
    waiting.whoever_is_awaited_can_go_on: (f"{HURT}\ngm /undo", (fights, "awaiting_user", empty)),
    waiting.a_brisk_fight_never_waits_past_the_deadline: (
        "gm /campaign pace style:brisk\n- wait 61",
        ("bot.features.pace.timers", "_enforce_deadline", expire),
    ),
    archives.an_export_imports_to_the_same_campaign: (f"{HURT}\n!ana /status", (sheets, "add", add_healed)),
}


def script_of(text):
    """A line that starts with `+` is a secret move."""
    lines = (OPENING + text).split("\n")[1:]
    numbered = (f"{'+' * line.startswith('+')}{n} {line.lstrip('!+')}" for n, line in enumerate(lines, 1))
    return Script.parse("\n".join([f"seed {SEED}", *numbered]))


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


@pytest.mark.parametrize(
    ("language", "asking"),
    [
        ("en", "ana /sheet edit sheet:Aube field:weight value:55.5"),
        ("fr", "ana /sheet weapon sheet:Aube name:Harpoon damage:2d6 ammo:3"),
        ("pt-BR", "gm /sheet weapon sheet:Aube name:Halberd damage:30\nana /sheet drop sheet:Aube name:Halberd"),
        ("fr", "gm /damage target:Aube amount:20\nana /heal target:Aube amount:2d6"),
        ("pt-BR", LATE),
    ],
    ids=["figure", "new gear", "dropped gear", "dice", "join"],
)
async def test_an_approval_fails_its_check_if_a_line_was_not_shown(language, asking, monkeypatch):
    check = approvals.an_approval_changes_what_was_shown
    text = f"gm /campaign set setting:language value:{language}\n{asking}\ngm click approve"
    await play(check, text, nothing)
    with pytest.raises(AssertionError, match="other than was shown"):
        await play(check, text, lambda: monkeypatch.setattr("bot.narration.changes.before_and_after", lambda *_: []))


async def test_a_twin_shows_a_trace_of_a_secret_and_the_script_is_cut_down(monkeypatch):
    script = script_of(SECRET_ROLL)
    assert (await run.replay(script))[1] is None
    monkeypatch.setattr(Sight, "report", tell_the_table)
    _, fault = await run.replay(script)
    assert fault.check == "players_read_the_same_without_the_secrets"
    assert [move.command for move in (await run.shrink(fault, seconds=600)).script.moves] == ["init start", "roll"]


async def test_twins_match_though_a_slow_command_has_moved_the_clock_of_one(monkeypatch):
    exports = "gm /init end\nana /log export format:json\nana /log export\nana /sheet export"
    script, stalls = script_of(f"{SECRET_ROLL}\n- wait 0.0166\n{HURT}\n{exports}"), []

    def stall_once(self, *given, start=responder.Responder.__init__):
        start(self, *given)
        if not stalls:
            stalls.append(time.sleep(responder.DEFER_AFTER + 0.1))

    monkeypatch.setattr(responder.Responder, "__init__", stall_once)
    beats, fault = await run.replay(script)
    assert fault is None
    assert re.search(r"T00:01:0[1-9]", str(beats[-1].answers[0])), "the clock did not move"


async def test_a_script_is_not_cut_down_to_one_that_fails_for_another_cause(monkeypatch):
    """Without the secret damage, the secret undo would take back a public move."""
    hidden = f"{LURKER}\n{HURT}\n+gm /damage target:Lurker amount:1\n+gm /undo"
    monkeypatch.setattr(
        Sight, "report", lambda self, e, real=Sight.report: (tell_the_table if e.kind == "rolled" else real)(self, e)
    )
    script = script_of(f"{hidden}\n{SECRET_ROLL}")
    _, fault = await run.replay(script)
    _, other = await run.replay(replace(script, moves=script.moves[:-3] + script.moves[-2:]))
    assert other.check == fault.check
    assert other.cause != fault.cause
    assert (await run.shrink(fault, seconds=600)).move == fault.move == script.moves[-1]


@pytest.mark.parametrize("arguments", [["--seed", "0"], ["--seeds", "1", "--jobs", "1"]])
def test_a_failure_is_printed_whole_before_it_is_cut_down(arguments, monkeypatch, capsys):
    async def play(*_):
        return [], run.Fault("a_check", None, "the cause\nthe difference", script_of(HURT))

    async def interrupted(*_):
        raise TimeoutError

    monkeypatch.setattr(run, "play", play)
    monkeypatch.setattr(run, "shrink", interrupted)
    monkeypatch.setattr(cli, "ProcessPoolExecutor", lambda jobs, **_: ThreadPoolExecutor(jobs))
    with pytest.raises(TimeoutError):
        cli.main(arguments)
    assert "fails a_check at the end: the cause\nthe difference" in capsys.readouterr().out
