import re

import pytest

from bot.core.fight import load_fight
from bot.core.work import Caller
from bot.play import steps
from bot.text.markup import DIVIDER, ROOM
from bot.text.post import Post
from rules.event_types import WordsReturned
from tests.prepared import prepared


async def test_catchup_tells_what_happened_what_it_cost_and_what_to_do(table):
    await table.cybersuit()
    await table.ana("/action move to:the ridge")
    await table.ana("/turn end")
    table.dice(d20=18, d8=5)
    await table.gm("/gm run")
    answer = await table.ana("/catchup")
    assert "ridge" not in answer.text
    for words in ("**Drone** hits **Aegis** for **14**", "136/150 HP · 🛡️ 0 · was 150 HP", "it is your turn"):
        assert words in answer.text
    await table.ana.click("End turn", answer)
    assert "Over to the GM" in table.last.content


@pytest.mark.parametrize(
    "aside", ["/roll dice:1d6", "/action speak say:Ouch", "/action react say:Ouch", "/heal target:Aegis amount:1"]
)
async def test_what_is_not_a_move_makes_nothing_count_as_seen(table, aside):
    await table.cybersuit()
    await table.ana("/turn end")
    table.dice(d20=18, d8=5)
    await table.gm("/attack target:Aegis say:It whirs closer.")
    await table.gm("/turn end")
    await table.ana(aside)
    text = (await table.ana("/catchup")).text
    assert "**Drone** hits **Aegis**" in text and "> It whirs closer." in text


async def test_a_declaration_is_a_move(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    await table.gm("/action pass unit:Merc say:He waits.")
    text = (await table.ana("/catchup")).text
    assert "He waits." in text and "joins the fight" not in text


async def test_the_fight_one_died_in_is_told_after_another_opens(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:500 reason:The roof falls")
    await table.gm("/gm approve request:Léa")
    await table.gm("/init end")
    await table.gm("/init start system:ronde name:Aftermath")
    text = (await table.ana("/catchup")).text
    told = ["> The roof falls", "**Léa** is dead", "The fight is over", "── Aftermath", "0/100 HP"]
    assert sorted(told, key=text.index) == told


async def test_the_state_is_the_sheets_once_the_fight_is_over(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:40")
    await table.gm("/init end")
    assert "60/100 HP · was 100 HP · serious wound" in (await table.ana("/catchup")).text
    await table.gm("/heal target:Léa amount:30")
    text = (await table.ana("/catchup")).text
    assert "Between fights" in text and "regains 30 HP" in text and "90/100 HP · was 60 HP" in text
    assert "takes" not in text


async def test_it_reaches_other_channels_and_needs_no_fight_here(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")
    thread = await table.thread("side quest")
    await table.gm.at(thread)("/init start system:ronde")
    await table.gm.at(thread)("/init add sheet:Léa")
    await table.gm.at(thread)("/condition add unit:Léa name:Soaked")
    text = (await table.ana("/catchup")).text
    assert f"<#{thread.id}>" in text and "100/100 HP · Soaked" in text


async def test_a_newcomer_is_spared_the_fights_before_their_time(table):
    await table.ronde()
    await table.gm("/init end")
    await table.gm("/init start system:cybersuit")
    assert "Merc" not in (await table.bob("/catchup")).text


async def test_an_undo_says_what_it_took_back_even_if_that_was_read(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:40")
    await table.ana("/catchup")
    await table.gm("/damage target:Léa amount:7")
    await table.gm("/undo steps:2")
    text = (await table.ana("/catchup")).text
    assert re.findall(r"(~~)?💥 \*\*Léa\*\* takes \*\*(\d+)", text) == [("~~", "40"), ("~~", "7")]
    assert "100/100 HP" in text


@prepared
async def long_absence(table):
    await table.ronde()
    await table.ana("/catchup")
    for number in range(101, 109):
        await table.gm("/action speak unit:Merc", say=f"Speech {number} " + "word " * 250)


def speeches(answer):
    return [int(number) for number in re.findall(r"Speech (\d+)", answer.text)]


async def test_a_long_absence_is_paged_and_can_be_read_again(table):
    await long_absence(table)
    read = speeches(await table.ana("/catchup"))
    await table.restart()
    read += speeches(answer := await table.ana("/catchup"))
    while "Read on ▶" in answer.buttons:
        read += speeches(answer := await table.ana.click("Read on ▶", answer))
    assert read == list(range(101, 109))

    answer, again = await table.ana("/catchup"), []
    assert "Nothing new" in answer.text
    while "◀ Earlier" in answer.buttons:
        again = speeches(answer := await table.ana.click("◀ Earlier", answer)) + again
    assert again == read and "opens a Ronde fight" in answer.text


async def test_a_long_absence_can_be_skipped(table):
    await long_absence(table)
    assert speeches(await table.ana.click("Skip to the end ⏭", await table.ana("/catchup"))) == [107, 108]
    assert "Nothing new" in (await table.ana("/catchup")).text


async def test_hidden_steps_change_nothing(table):
    await table.ronde()
    await table.gm("/sheet person name:Ghost weight:50 npc:true")
    await table.ana("/catchup")
    quiet = await table.ana("/catchup")
    await table.gm("/init add sheet:Ghost hidden:true")
    for _ in range(3):
        await table.gm("/action speak unit:Ghost", say="word " * 290)
    await table.gm("/roll dice:1d6 secret:true")
    after = await table.ana("/catchup")
    assert (after.text, after.buttons) == (quiet.text, quiet.buttons)


async def test_a_post_handed_back_is_shown_whole_to_its_player_even_after_their_move(table):
    await table.ronde()
    words = "First line\n" + "word " * 290 + "\nLast line"
    caller = Caller(guild=table.server.guild.id, scope=(table.channel.id,))
    async with table.bot.dispatcher.transactions.write(caller) as work:
        here = await load_fight(work)
        await steps.store_events(here, WordsReturned(say=words).about(here.units[0].who))
    await table.ana("/attack target:Merc")
    assert "First line" not in (await table.bob("/catchup")).text
    text = (await table.ana("/catchup")).text
    assert "> First line" in text and text.count("word") == 290 and "> Last line" in text
    assert "First line" not in (await table.ana("/catchup")).text


async def test_a_move_makes_old_news_of_the_fights_before_it_and_of_their_dead(table):
    await table.ronde()
    await table.gm("/campaign set setting:npc-turns value:auto")
    await table.gm("/damage target:Léa amount:500")
    await table.gm("/gm approve request:Léa")
    await table.ana("/say text:Tell my mother.")
    assert table.posts()[-1].author.name == "Léa"
    await table.gm("/init end")
    await table.ana("/sheet person name:Zoé weight:60")
    await table.gm("/init start system:ronde")
    await table.ana("/init join")
    await table.gm("/init add sheet:Merc")
    await table.gm("/init begin")
    await table.ana("/attack target:Merc say:With a tpyo.")
    await table.ana("/attack target:Merc say:With no typo.")
    await table.gm("/narrate text:Rain.")
    text = (await table.ana("/catchup")).text
    assert "> Rain." in text and not re.search("Léa|npc-turns|is over|tpyo|──", text)


def test_no_message_ends_on_a_heading():
    first, second = Post("x" * (ROOM - 30) + f"\n{DIVIDER}Between fights\n" + "y" * 50).split()
    assert "Between" not in first.text and second.text.startswith(DIVIDER)
