import re
from string import Formatter
from typing import get_type_hints

import pytest

from bot.core.messages.narration import TELLERS
from bot.games.faces import PRESENTERS, WORDING
from bot.locales.messages import translated, wanted
from bot.text.refusals import Refused
from bot.text.translator import LANGUAGES, translator
from rules.facts import TypedEvent
from rules.refusal import TypedRefusal


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def descendants(base):
    return [each for child in base.__subclasses__() for each in (child, *descendants(child))]


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_catalogue_holds_each_message_once_and_nothing_else(language):
    ids = [message.id for message in translated(language)]
    assert set(ids) == set(wanted())
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_translations_keep_their_blanks_and_commands(language):
    for message in translated(language):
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
    t = translator(language)
    assert " ".join(t.n("{n} round", "{n} rounds", n) for n in range(3)) == rounds
    assert t.listed([t.number(-1234.5), t.number(1 / 3, 1), t.percent(0.775), t.duration(26 * 3600)]) == figures


def test_every_refusal_has_words_whose_blanks_are_its_details():
    refusals = [
        each for each in descendants(TypedRefusal) if each.CODE and each.__module__.startswith(("bot", "rules"))
    ]
    assert len({refusal.CODE for refusal in refusals}) == len(refusals) > 150
    for refusal in refusals:
        words = refusal.WORDS if issubclass(refusal, Refused) else WORDING[refusal.CODE]
        assert blanks(words) <= get_type_hints(refusal).keys(), refusal


@pytest.mark.parametrize("system", PRESENTERS)
def test_every_event_has_words(system):
    others = tuple(f"rules.{other}" for other in PRESENTERS if other != system)
    kinds = {event.KIND for event in descendants(TypedEvent) if not event.__module__.startswith(others)}
    assert len(kinds) > 40
    assert kinds - {"losses"} <= TELLERS.keys() | PRESENTERS[system].tellers.keys()
