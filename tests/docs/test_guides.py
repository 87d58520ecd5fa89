"""The guides say the same in each language, in the bot's own words."""

import re

import pytest

from bot.locales.messages import wanted
from tests.docs.pages import PAGES, language_of, slash_commands
from tests.table import GAMES

GUIDES = [page for page in PAGES if "/guides/" in page]


@pytest.fixture(scope="module")
def messages():
    return {message for messages in wanted(list(GAMES)).values() for message in messages}


def in_bold(page):
    return [" ".join(words.split()) for words in re.findall(r"\*\*(.+?)\*\*", PAGES[page], re.S)]


def commands(page):
    """Without their values."""
    return [re.sub(r":.*?(?= [a-z-]+:|$)", "", line) for line in slash_commands(page)]


@pytest.mark.parametrize("page", GUIDES)
def test_a_guide_names_the_buttons_as_its_reader_sees_them(page, messages):
    english, t = page.split(".")[0] + ".en.md", GAMES.languages[language_of(page)]
    assert set(in_bold(english)) <= messages
    assert in_bold(page) == list(map(t, in_bold(english)))
    assert set(commands(page)) >= set(commands(english))
