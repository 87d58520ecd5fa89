import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import rules
from bot.core.messages.narration import TELLERS
from bot.games.faces import PRESENTERS
from bot.locales.messages import SOURCE, translated, wanted
from bot.text.refusals import WORDING
from bot.text.translator import LANGUAGES, translator
from rules.facts import TypedEvent
from rules.refusal import TypedRefusal

RULES = Path(rules.__file__).parent


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def descendants(base):
    return [each for child in base.__subclasses__() for each in (child, *descendants(child))]


def first_arguments(folder, *callables):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rsplit(".", 1)[-1] in callables and node.args:
                choices = [node.args[0]]
                while choices:
                    choice = choices.pop()
                    if isinstance(choice, ast.IfExp):
                        choices += [choice.body, choice.orelse]
                    elif isinstance(choice, ast.Constant):
                        yield choice.value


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
    ("language", "words"),
    [("en", "0 days 1 day 2 days"), ("fr", "0 jour 1 jour 2 jours"), ("pt-BR", "0 dias 1 dia 2 dias")],
)
def test_plurals(language, words):
    assert " ".join(translator(language).n("{n} day", "{n} days", n) for n in range(3)) == words


def test_every_refusal_has_words():
    codes = {
        *filter(None, (refusal.CODE for refusal in descendants(TypedRefusal))),
        *first_arguments(SOURCE, "Refusal"),
    }
    assert len(codes) > 100
    assert codes <= WORDING.keys()


@pytest.mark.parametrize("system", PRESENTERS)
def test_every_event_has_words(system):
    others = tuple(f"rules.{other}" for other in PRESENTERS if other != system)
    kinds = {event.KIND for event in descendants(TypedEvent) if not event.__module__.startswith(others)}
    assert len(kinds) > 40
    assert kinds - {"losses"} <= TELLERS.keys() | PRESENTERS[system].tellers.keys()
