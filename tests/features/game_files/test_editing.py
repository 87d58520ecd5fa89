"""Changing one key of a game's text, and a book's whole file."""

import tomllib

import pytest

from bot.features.game_files import documents, editions
from bot.features.game_files.templates import TEMPLATES
from rules.refusal import Refusal
from tests.games_from_files import FOILS, TAVERN
from tests.table import GAMES

BOOKS = GAMES.codecs.books


def changed(file, *changes):
    file = editions.read(GAMES, file).stored if isinstance(file, str) else file
    for rule, value in changes:
        file = editions.read(GAMES, editions.with_rule(GAMES, file, {}, rule, value)).stored
    return file


@pytest.mark.parametrize(
    ("text", "rule", "value", "key", "held"),
    [
        (TAVERN, "figures.hp", "30", "figures.hp", 30),
        (TAVERN, "ac", "“8 + might”", "figures.ac", "8 + might"),
        (TAVERN, "Stats.RUSE AIGUE", "3", "stats.ruse_aigue.default", 3),
        (TAVERN, "stats.might.max", "9", "stats.might.default", 2),
        (TAVERN, "stats.força", "1", "stats.forca", 1),
        (TAVERN, "counters.luck.start", "1", "counters.luck.start", 1),
        (TAVERN, "counters.luck", "{ max = 3 }", "counters.luck.max", 3),
        (TAVERN, "results.hit.again", "True", "results.3.again", True),
        (TAVERN, "results.2.backlash", "d4", "results.2.backlash", "d4"),
        (TAVERN, "results.Slip", "-", "results.2.name", "Hit"),
        (TAVERN, "ability.Second wind.heal", "d6", "ability.2.name", "Second wind"),
        (TAVERN.replace("name =", "Name ="), "results.Hit.damage", "1", "results.3.damage", 1),
        (TAVERN, "résultats.Hit.dégâts", "1", "results.3.damage", 1),
        (BOOKS["cybersuit"], "results.Acerto.damage", "1", "results.3.damage", 1),
        (BOOKS["cybersuit"], "results.Acerto crítico.when", "natural > 18", "results.2.when", "natural > 18"),
        (BOOKS["cybersuit"], "stats.defesa", "4", "stats.defense.min", 1),
        (BOOKS["ronde"], "results.Touché.damage", "1", "results.4.damage", 1),
        (BOOKS["ronde"], "armour.bonne.stops", "65", "armour.good.stops", 65),
        (TAVERN, "better", "low", "better", "low"),
        (TAVERN, "health.down", "out", "health.down", "out"),
        (FOILS, "results.point.on", "5+", "results.2.on", "5+"),
        (FOILS, "results.Lunge.on", "7", "results.3.name", "Lunge"),
        (FOILS, "turns.initiative", "d6", "turns.initiative", "d6"),
        (FOILS, "health.refill", "never", "health.refill", "never"),
    ],
)
def test_one_key_changes(text, rule, value, key, held):
    assert changed(text, (rule, value)).keys[key] == held


def test_the_rest_of_the_text_stays_as_it_was_typed():
    assert changed(TAVERN, ("figures.ac", "8")).text == TAVERN.replace('"9 + ruse_aigue"', "8")


def test_a_new_result_goes_before_the_one_that_always_holds():
    file = changed(TAVERN + '\n[[results]]\nname = "Miss"\n', ("results.Close.when", "attack = target.ac - 1"))
    assert [result.name for result in file.attack.results][-2:] == ["Close", "Miss"]


@pytest.mark.parametrize("rule", ["", "a..b", "name.x", "results.9.on", "results.hit", "a.b.c.d.e.f.g"])
def test_what_is_no_key_is_refused(rule):
    with pytest.raises(Refusal):
        changed(TAVERN, (rule, "1"))


@pytest.mark.parametrize(
    ("book", "rule", "value"),
    [
        ("cybersuit", "figures.ac", "8 + mobility"),
        ("cybersuit", "stats.luck", "2"),
        ("cybersuit", "results.critical.damage", "99"),
        ("ronde", "armour.good.stops", "65"),
        ("ronde", "results.3.on", "6-7"),
    ],
)
def test_a_dash_puts_the_book_back(book, rule, value):
    assert changed(BOOKS[book], (rule, value)).changed
    assert changed(BOOKS[book], (rule, value), (rule, "-")) is BOOKS[book]


def test_a_new_quality_of_armour_takes_one_key_at_a_time():
    file = changed(BOOKS["ronde"], ("armour.Mythic.stops", "95"), ("armour.mythic.wear", "10"))
    assert tomllib.loads(file.text) == {"based_on": "ronde", "armour": {"Mythic": {"stops": 95, "wear": 10}}}


@pytest.mark.parametrize("book", BOOKS)
def test_a_whole_book_is_stored_as_its_changes_with_their_comments(book):
    file = changed(f'# Season two\nbased_on = "{book}"\n\n[figures]\nhp = "7*7"  # tougher\n')
    whole = documents.whole(file.text, editions.schema_of(GAMES, file), {"figures": "A note", "rolls": "Another"})
    assert tomllib.loads(whole)["rolls"] and "Another" in whole
    assert changed(whole).text == file.text


def test_a_misspelt_result_is_not_added_to_take_every_miss():
    with pytest.raises(Refusal) as refused:
        changed(TAVERN, ("results.Hti.damage", "1"))
    assert refused.value.facts["choices"] == ["Crunch", "Slip", "Hit"]


def test_a_mistake_in_a_row_that_stands_apart_has_its_own_line():
    text = '[[ability]]\nname = "A"\ndamage = "d6"\n\n[check]\nroll = "d20"\n\n[[ability]]\nname = "B"\ndamage = "d6"\n'
    paths = [("ability", 0, "damage"), ("check", "roll"), ("ability", 1, "damage"), ("ability", 1)]
    assert documents.lines_of(text, paths) == [3, 6, 10, 8]


async def test_help_offers_a_campaigns_own_game_first(table):
    await table.gm.click(TEMPLATES[0].title, await table.gm.click("📜 My own game", await table.gm("/help")))
    offered = await table.gm("/help")
    assert "/game edit" in offered.text
    await table.gm.click(next(iter(offered.buttons)), offered)
    assert (await table.state())["system"] not in ("cybersuit", "ronde")
