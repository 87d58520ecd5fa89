import re
from pathlib import Path

import pytest

from bot.features.rulebook import messages as cards
from bot.features.rulebook.contents import Contents
from bot.features.rulebook.lessons import lesson
from bot.features.rulebook.pages import pages
from bot.reference import commands
from bot.text.markup import ROOM, size
from bot.text.settings import ChoiceSetting
from bot.text.translator import LANGUAGES
from tests.table import GAMES

DOCS = Path(__file__).parents[3] / "docs"
contents = Contents(GAMES)
TOPICS = list(contents.chapter_of)


def found(typed, system=None):
    return [topic.key for topic in contents.search(typed, system)]


def statements(language):
    lessons = (lesson(GAMES.languages[language], contents, topic) for topic in TOPICS)
    return [line for each in lessons for line in (*each.book, *each.rulings)]


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


async def test_with_no_campaign_a_topic_shows_the_defaults(table):
    answer = await table.ana("/rules topic:critical hit")
    assert answer.private
    assert re.search(r"The book says.*Scanner.*Our ruling.*By default, as there is no campaign", answer.text, re.S)
    assert "A total equal to AC hits" in answer.text
    assert "no campaign here yet" in await table.ana.refused("/campaign show")


async def test_a_topic_shows_the_settings_in_force(table):
    await table.gm("/campaign create name:Stars")
    await table.gm("/campaign set setting:ac-tie value:miss")
    await table.gm("/campaign set setting:deadline value:36h")
    text = (await table.ana("/rules topic:ac-tie")).text
    assert "Set in this campaign" in text
    assert "A total equal to AC misses" in text
    assert "A total equal to AC hits" not in text
    assert "1 day 12 hours" in (await table.ana("/rules topic:deadline")).text


async def test_what_no_book_says_is_not_credited_to_one(table):
    text = (await table.ana("/rules topic:undo")).text
    assert "Our ruling" in text
    assert "The book says" not in text


@pytest.mark.parametrize(
    ("locale", "typed", "said"), [("fr", "armadura", "Notre arbitrage"), ("pt-BR", "ARMURE", "O que diz o livro")]
)
async def test_the_answer_is_in_the_askers_language_whatever_they_typed(table, locale, typed, said):
    await table.gm("/campaign create name:Stars")
    table.ana.speaks(locale)
    text = (await table.ana(f"/rules topic:{typed}")).text
    assert said in text
    assert ("`usure-armure`" if locale == "fr" else "`desgaste-armadura`") in text


async def test_a_word_of_both_games_means_the_one_played_here(table):
    both = await table.ana("/rules topic:shield")
    assert list(both.buttons) == ["Shield charges (Cybersuit)", "Shield points (Ronde)", "All topics"]
    await table.gm("/init start system:ronde")
    assert "Shield points" in (await table.ana("/rules topic:shield")).text
    assert "Shield charges" in (await table.ana("/rules topic:cybersuit shield")).text
    assert "Hacking a suit" in (await table.ana("/rules topic:hack")).text


async def test_the_index_leads_to_a_topic_and_back_across_a_restart(table):
    index = await table.ana("/rules")
    assert index.private
    assert all(topic.title in index.text for topic in TOPICS)
    await table.restart()
    chapter = await table.ana.click("Ronde: ships", on=index)
    topic = await table.ana.click("Cannon fire", on=chapter)
    assert topic.private
    assert "25 damage each" in topic.text
    assert (await table.ana.click("All topics", on=topic)).text == index.text


async def test_a_chapters_name_lists_its_topics(table):
    answer = await table.ana("/rules topic:CYBERSUIT")
    assert list(answer.buttons) == [*(topic.title for topic in contents.chapters[0].topics), "All topics"]


@pytest.mark.parametrize("typed", ["zzzz", "@everyone **" * 400])
async def test_an_unknown_word_is_refused_with_the_way_to_the_index(table, typed):
    text = await table.ana.refused("/rules", topic=typed)
    assert "`/rules` alone lists them all" in text
    assert len(text) < 200


async def test_autocomplete_takes_any_language_and_puts_this_game_first(table):
    assert await table.ana.suggestions("rules", "topic", "piratag") == {
        "cybersuit-hacking": "Hacking a suit (Cybersuit) · piratage"
    }
    await table.gm("/init start system:ronde")
    assert list(await table.ana.suggestions("rules", "topic", "boucl")) == ["ronde-shield", "cybersuit-shield"]
    offered = await table.ana.suggestions("rules", "topic")
    assert {topic.key for topic, c in contents.chapter_of.items() if c.system == "ronde"} <= offered.keys()
    assert not any(key.startswith("cybersuit") for key in offered)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("degats directs", "adjustments"),
        ("classe d'armure", "cybersuit-attack"),
        ("manobr", "cybersuit-manoeuvres"),
        ("dogfihgt", "ships-dogfights"),
        ("bomber_damage", "ships-wings"),
        ("/undo", "undo"),
    ],
)
def test_names_are_forgiving(typed, key):
    assert found(typed) == [key]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_topic_is_found_by_its_key_and_by_its_heading(language):
    for topic in TOPICS:
        assert found(topic.key) == found(contents.heading(GAMES.languages[language], topic)) == [topic.key]


def test_every_page_has_its_own_button():
    every = [*TOPICS, *contents.chapters]
    assert len({0, *map(cards.tag, every)}) == len(every) + 1


def test_every_setting_but_the_language_is_explained():
    assert {setting.name for topic in TOPICS for setting in topic.settings} == GAMES.settings.keys() - {"language"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_fits_one_message(language):
    t = GAMES.languages[language]
    choices = {name: setting.meanings for name, setting in GAMES.settings.items() if isinstance(setting, ChoiceSetting)}
    wordiest = {name: max(values, key=lambda value: len(t.template(values[value]))) for name, values in choices.items()}
    posts = [cards.card(t, contents, topic, wordiest, in_campaign=False) for topic in TOPICS]
    for post in (
        *posts,
        cards.index(t, contents),
        cards.choice(t, contents, TOPICS),
        *(cards.chapter_menu(t, c) for c in contents.chapters),
    ):
        assert size(post.title + post.text) <= ROOM, post.title
        assert len(post.rows) <= 5
        assert not any(button.label.startswith("▶") for row in post.rows for button in row), post.title


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_translations_keep_the_figures(language):
    for statement, translated in zip(statements("en"), statements(language), strict=True):
        assert translated != statement
        assert sorted(re.findall(r"\d+", translated)) == sorted(re.findall(r"\d+", statement)), statement


def test_topics_name_only_real_commands_and_options():
    options = {c.qualified_name: {p.display_name for p in getattr(c, "parameters", ())} for c in commands(GAMES)}
    texts = [text for language in LANGUAGES for text in statements(language)]
    for line in (code for text in texts for code in code_in(text) if code.startswith("/")):
        name, *pairs = re.split(r" ([a-z_]+):", line.removeprefix("/"))
        assert name in options, line
        assert set(pairs[::2]) <= options[name], line


@pytest.mark.parametrize("name", ["cybersuit.md", "ronde.md", "shared-rules.md"])
def test_the_committed_page_is_current(name):
    assert (DOCS / name).read_text(encoding="utf-8") == pages(GAMES)[name], "run `python -m bot.reference`"
