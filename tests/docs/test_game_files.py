"""The game files in the docs can be played, and the guide to them leaves out no key."""

import re
import tomllib

import pytest
import tomlkit

from bot.features.game_files import editions, trial
from rules.game_file import reader, results
from rules.game_file.keys import ANY
from rules.odds import Odds
from tests.docs.pages import PAGES, language_of, quoted
from tests.table import GAMES

GUIDES = [page for page in PAGES if "/guides/game." in page]


def blocks(page):
    return re.findall(r"```toml\n(.*?)```", PAGES[page], re.S)


def is_whole(text):
    return bool({"name", "based_on"} & tomllib.loads(text).keys())


def examples(page):
    """In a guide, a recipe is laid over the first example, as its reader is told to."""
    if page not in GUIDES:
        return list(filter(is_whole, blocks(page)))
    first = tomllib.loads(blocks(page)[0])
    return [text if is_whole(text) else tomlkit.dumps(first | tomllib.loads(text)) for text in blocks(page)]


def odds_of(page, text):
    t, file = GAMES.languages[language_of(page)], editions.read(GAMES, text).stored
    assert list(trial.doubts(t, file, ())) == []
    _, odds = trial.duel(t, GAMES.under(file.based_on or "own:1", file), {}, lambda: 0.0)
    assert isinstance(odds, Odds)
    return odds.hit, odds.damage


@pytest.mark.parametrize("page", [page for page in PAGES if page not in GUIDES and examples(page)])
def test_a_game_that_a_page_shows_can_be_played(page):
    assert all(damage > 0 for _, damage in (odds_of(page, text) for text in examples(page)))


def test_the_guides_examples_and_recipes_play_alike_in_each_language():
    english, french, portuguese = ([odds_of(page, text) for text in examples(page)] for page in GUIDES)
    assert english == french == portuguese
    assert english[0] == pytest.approx((0.55, 0.55 * 6.5))


@pytest.mark.parametrize("page", GUIDES)
def test_the_guide_names_every_key(page):
    books = [game.rules.schema.keys for game in GAMES if game.rules.schema]
    own = [key.replace(ANY, "NAME") for book in books for key in (*book.own, *book.marks, *book.names, *book.extras)]
    named = {word for span in quoted(page) for word in re.findall(r"[\w.]+", span.replace("attacks.NAME", "attacks"))}
    assert {*reader.TOP, *results.KEYS, *own} - named == set()


def test_the_pool_of_the_recipes_misses_when_no_die_succeeds():
    (pool,) = (text for text in examples(GUIDES[0]) if "d6t5" in text)
    assert odds_of(GUIDES[0], pool) == pytest.approx((1 - (4 / 6) ** 4, 3 * 4 / 3))
