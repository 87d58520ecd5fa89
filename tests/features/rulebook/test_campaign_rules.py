"""`/rules` for a book that a campaign has changed, and for a game of its own."""

import pytest

from bot.features.game_files import editions
from bot.features.rulebook import messages
from bot.features.rulebook.contents import Contents
from bot.features.rulebook.lessons import lesson
from bot.text.markup import ROOM, size
from bot.text.rule_words import RuleWords
from bot.text.translator import LANGUAGES
from rules import limits
from tests.games_from_files import FOILS, TAVERN, tavern, toml
from tests.table import GAMES

USUAL = Contents(GAMES)
EN = GAMES.languages["en"]


def contents_of(*texts):
    files = [editions.read(GAMES, text).shown for text in texts]
    played = {(system := file.based_on or f"own:{at}"): GAMES.under(system, file) for at, file in enumerate(files, 1)}
    return USUAL.of_campaign((*played.values(), *(game for game in USUAL.played if game.rules.id not in played)))


def page(text, word, language="en"):
    contents = contents_of(text)
    (topic,) = contents.search(word, contents.played[0].rules.id)
    return messages.card(GAMES.languages[language], contents, topic, {}, in_campaign=True).text


async def test_a_change_is_set_apart_with_the_books_value_until_it_is_undone(table):
    await table.cybersuit(begin=False)
    await table.gm("/game set rule:figures.ac value:8 + mobility")
    changed, _, book = (await table.ana("/rules topic:attack")).text.partition("The book says")
    assert "Changed in this campaign" in changed
    assert "✏️ A suit's AC is 8 + Mobility" in changed
    assert "In the book: A suit's AC is 5 + Mobility" in changed
    assert "A suit's AC" not in book
    assert changed in (await table.ana("/rules topic:AC")).text
    (ben := table.player("ben")).speaks("fr")
    assert "La CA vaut 8 + Mobilité" in str((await ben.click("Join")).result.modal)
    await table.gm("/undo")
    assert "✏️" not in (await table.ana("/rules topic:attack")).text


@pytest.mark.parametrize(
    "command", ["/campaign set setting:exceptional-wear value:75", "/game set rule:armour.exceptional.wear value:75"]
)
async def test_a_setting_and_its_key_are_one_value(table, command):
    await table.ronde(begin=False)
    await table.gm(command)
    text = (await table.ana("/rules topic:armour")).text
    assert "✏️ **exceptional**: stops 80% of hits, and wears by 75% of the damage" in text
    assert "In the book: **exceptional**: stops 80% of hits, and wears by 50%" in text
    assert "`exceptional-wear` **75**" in text
    assert "`exceptional-wear` **75**" in (await table.gm("/campaign show")).text
    exported = str(await (await table.ana("/game export")).file())
    assert "wear = 75" in exported
    assert "wear = 50" not in exported
    assert "For each quality, in percent" in exported


def test_what_a_campaign_adds_to_a_book_is_taught_and_found():
    text = """based_on = "ronde"
        stats.luck = { default = 2, max = 6 }
        figures.ac = "weight / 10"
        counters.nerve = 3
        health.refill = "fight"
        armour.legendary = { stops = 90, wear = 25 }
        attacks.Sniper.rolls = { attack = "d10 + luck", defence = "d4" }
        weapon = [{ name = "Knife", damage = "d6" }]
    """
    sheet = page(text, "luck")
    assert sheet == page(text, "knife")
    assert all(each in sheet for each in ("**luck** 2 (at most 6)", "**AC** = Weight / 10", "**nerve**", "**Knife**"))
    assert "✏️ **legendary**: stops 90%" in page(text, "legendary")
    attack = page(text, "sniper")
    assert "Attacks with Sniper*: Rolls: attack d10 + luck, defence d4" in attack
    assert "✏️ **Sniper**: The target's `ac` modifiers and its cover go on its defence roll" in attack
    assert "✏️ HP come back" in page(text, "wound")
    assert "In Ronde, HP come back" in page(text, "encounter")


def test_a_replaced_table_leaves_nothing_of_the_old_one_as_a_rule():
    text = 'based_on = "ronde"\nresults = [{ name = "Touch", on = "7+", damage = "weapon" }]\nmishap.drops = 6'
    rules = [line for line in page(text, "touch").splitlines() if line.startswith("- ")]
    assert "- ✏️ **Touch**, on 7+: deals weapon's damage" in rules
    assert not any(word in line for line in rules for word in ("Graze", "Exceptional success", "prone"))
    assert "No result is a graze" in page(text, "dogfight")


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "if(target's AC ≥ 2d6 and not Power = 1, (weapon's damage − Level) × 150%, d(Defense))"),
        ("fr", "si(CA de la cible ≥ 2d6 et non Puissance = 1, (dégâts de l’arme − Niveau) × 150\u00a0%, d(Défense))"),
    ],
)
def test_a_formula_is_read_in_the_players_language(language, shown):
    words = GAMES["cybersuit"].rule_words(GAMES.languages[language])
    typed = "if(target.AC >= 2d6 and not power == 1, (weapon - self.level) * 150 / 100, d(defense))"
    assert words.formula(typed).replace("\\", "") == shown


def test_an_authors_own_names_are_never_translated():
    file = editions.read(GAMES, TAVERN.replace("might", "power")).shown
    assert RuleWords(GAMES.languages["fr"], file, {}).formula("power*ruse_aigue") == "power × ruse aiguë"


async def test_an_own_game_leads_the_index_and_its_buttons_work(table):
    await tavern(table)
    await table.gm("/game import", file=toml(FOILS))
    index = await table.ana("/rules")
    assert list(index.buttons)[:3] == ["Tavern", "Foils", "Cybersuit"]
    await table.restart()
    topic = await table.ana.click("Attacks", on=await table.ana.click("Tavern", on=index))
    assert "**Hit**, if attack ≥ target's AC: deals weapon's damage + might" in topic.text
    assert "The game says" in topic.text
    assert "book" not in topic.text
    assert (await table.ana("/rules topic:crunch")).text == topic.text
    offered = await table.ana.suggestions("rules", "topic", "attack")
    assert "own:" not in str(offered)
    assert (await table.ana("/rules", topic=next(iter(offered)))).text == topic.text


@pytest.mark.parametrize(
    ("text", "word", "said"),
    [
        (TAVERN, "HP", "A sheet has 10 + 5 × might HP"),
        (TAVERN, "ruse aigue", "**ruse aiguë** 1 (0 to 5)"),
        (TAVERN, "tour", "The highest d20 + ruse aiguë goes first"),
        (TAVERN, "stool", "**Stool**"),
        (TAVERN, "attack", "cover go on its AC"),
        (TAVERN, "condition", "In Cybersuit and Tavern, this round is the first"),
        (FOILS, "turns", "A unit does one thing a round"),
        (FOILS, "attack", "cover count against the attack roll"),
        (FOILS, "pace", "In Foils and Ronde, automatic NPCs declare"),
        (FOILS, "PV", "no GM has to decide"),
        (FOILS.replace("damage = 1", "again = true"), "point", "repeats the attack in the same round, 3 times"),
        ('better = "low"\n' + FOILS, "attack", "taken off the roll **attack**"),
        ('name = "Talk"\nstats.hp = 7', "attack", "`attack` modifiers do nothing"),
        ('name = "Talk"\nstats.hp = 7', "hit points", "by default 7"),
    ],
    ids=lambda value: value[:20],
)
def test_an_own_games_topics_are_found_by_word(text, word, said):
    assert said in page(text, word)


def test_a_games_name_stays_text():
    contents = contents_of(FOILS.replace("Foils", "{x} **@here"))
    card = messages.card(EN, contents, contents.chapters[0].topics[0], {}, in_campaign=True)
    assert card.title == r"Sheets ({x} \*\*\@here)"
    assert r"{x} \*\*\@here" in messages.index(EN, contents).text


def _largest(name):
    stats = [f"stat_{'x' * 30}{n}" for n in range(limits.STATS)]
    damage = " + ".join(stats[:4])
    rows = (
        f'[[results]]\nname = "{"R" * 35}{n}"\non = "{n + 1}"\ndamage = "{damage}"\nbacklash = "{damage}"'
        for n in range(limits.RESULTS)
    )
    head = (f'name = "{name}"', "figures.hp = 5", 'rolls.attack = "d100"', *(f"stats.{stat} = 1" for stat in stats))
    return "\n".join((*head, *rows))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_largest_file_is_told_whole_in_messages_that_fit(language):
    t, others = GAMES.languages[language], (FOILS.replace("Foils", f"{'G' * 39}{n}") for n in range(limits.GAMES - 1))
    contents = contents_of(_largest("L" * limits.NAME), *others)
    index = messages.index(t, contents)
    assert len(index.rows) <= 5
    assert len(index.split()) <= 2
    topic = contents.chapters[0].topics[2]
    parts = [messages.card(t, contents, topic, {}, in_campaign=True)]
    while any(button.label.startswith("▶") for button in parts[-1].rows[0]):
        parts.append(messages.card(t, contents, topic, {}, in_campaign=True, part=len(parts)))
    assert all(size(part.title + part.text) <= ROOM for part in parts)
    assert all(line in "\n".join(part.text for part in parts) for line in lesson(t, contents, topic).book)


async def test_a_long_topic_is_turned_page_by_page(table):
    await table.gm("/game import", file=toml(_largest("Large")))
    first = await table.ana("/rules topic:large attack")
    second = await table.ana.click(next(label for label in first.buttons if label.startswith("▶ 2/")), on=first)
    assert f"{'R' * 35}0*" not in second.text
    assert (await table.ana.click(next(iter(second.buttons)), on=second)).text == first.text
