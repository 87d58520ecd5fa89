import ast
import inspect
import pkgutil
import re
from string import Formatter
from typing import Any, get_args, get_type_hints

import pytest

from bot.core.messages.telling import told_as
from bot.games.registry import installed_games
from bot.locales.messages import translated, wanted
from bot.narration import narration
from bot.text.refusals import Refused
from bot.text.translator import LANGUAGES, LOCALES
from rules.event_types import Dropped, PartsLost
from rules.facts import TypedEvent
from rules.refusal import TypedRefusal
from tests.table import GAMES


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def descendants(base):
    return [each for child in base.__subclasses__() for each in (child, *descendants(child))]


EVERY_GAME = [*installed_games(), pkgutil.resolve_name("examples.snowballs.presenter:GAME")]
FOLDERS = [LOCALES, *(game.folder / "locales" for game in EVERY_GAME)]


@pytest.fixture(scope="module")
def needed():
    return wanted(EVERY_GAME)


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_a_catalogue_holds_each_of_its_messages_once_and_nothing_else(folder, language, needed):
    ids = [message.id for message in translated(folder, language)]
    assert list(needed) == FOLDERS
    assert set(ids) == set(needed[folder])
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_translations_keep_their_blanks_and_commands(language):
    for message in (message for folder in FOLDERS for message in translated(folder, language)):
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else [(message.id, message.string)]
        for english, other in pairs:
            assert other
            assert blanks(english) == blanks(other), other
            assert sorted(re.findall(r"`/[a-z -]+`", english)) == sorted(re.findall(r"`/[a-z -]+`", other)), other


@pytest.mark.parametrize(
    ("language", "rounds", "figures"),
    [
        ("en", "0 rounds 1 round 2 rounds", "−1234.5, 0.3, 77.5% and 1 day 2 hours"),
        ("fr", "0 ronde 1 ronde 2 rondes", "−1234,5, 0,3, 77,5\u00a0% et 1 jour 2 heures"),
        ("pt-BR", "0 rodadas 1 rodada 2 rodadas", "−1234,5, 0,3, 77,5% e 1 dia 2 horas"),
    ],
)
def test_plurals_numbers_durations_and_lists(language, rounds, figures):
    t = GAMES.languages[language]
    assert " ".join(t.n("{n} round", "{n} rounds", n) for n in range(3)) == rounds
    assert t.listed([t.number(-1234.5), t.number(1 / 3, 1), t.percent(0.775), t.duration(26 * 3600)]) == figures


def test_every_refusal_has_words_whose_blanks_are_its_details():
    refusals = [
        each for each in descendants(TypedRefusal) if each.CODE and each.__module__.startswith(("bot", "rules"))
    ]
    assert len({refusal.CODE for refusal in refusals}) == len(refusals) > 150
    for refusal in refusals:
        words = refusal.WORDS if issubclass(refusal, Refused) else GAMES.languages.words.refusals[refusal.CODE]
        assert blanks(words) <= get_type_hints(refusal).keys(), refusal


@pytest.mark.parametrize("game", EVERY_GAME, ids=lambda game: game.rules.id)
def test_every_event_has_words(game):
    own = type(game.rules).__module__.rpartition(".")[0]
    events = [
        each for each in descendants(TypedEvent) if each.__module__.startswith((own, "rules.event_types", "bot."))
    ]
    assert len({event.KIND for event in events}) == len(events) > 40
    # Only a game whose units have parts can lose one.
    assert set(events) - {PartsLost} <= {teller.event for teller in (*narration.TELLERS, *game.tellers.values())}


def test_a_teller_fills_only_blanks_that_its_event_has():
    """The type checker sees a fact read in code, but not one named in a message."""
    checked = 0
    for module in (narration, *(module for game in EVERY_GAME for module in game.modules)):
        for function in (each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__):
            telling = getattr(function, "__annotations__", {}).get("r")
            if not (get_args(telling) and isinstance(event := get_args(telling)[0], type) and event is not Any):
                continue
            nodes = list(ast.walk(ast.parse(inspect.getsource(function))))
            known = {node.arg for node in nodes if isinstance(node, ast.keyword)} | event.keys()
            for text in (
                node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
            ):
                checked += len(blanks(text))
                assert blanks(text) <= known | {"unit", "target", "actor", "n"}, text
    assert checked > 100
    with pytest.raises(TypeError, match="no fact wepon"):
        told_as(Dropped, "", "{unit} drops {wepon}")
