"""Dice, names, labels and links as people type them, through the commands."""

import pytest
from discord import app_commands

from bot.core import suggestions
from bot.core.messages.settings import DEADLINE
from bot.games.registry import installed_games
from bot.locales.messages import wanted
from tests.table import text_of


async def test_a_roll_takes_a_reason_repeats_and_says_how_it_read_a_doubt(table):
    await table.cybersuit()
    table.dice(d20=[13, 1, 2, 3, 4])
    assert (
        "**19**\n> dex save · again\n-# d20 (13) + 6"
        in (await table.ana("/roll dice:1d20+6 dex save reason:again")).text
    )
    assert (await table.ana("/roll dice:3#d20")).text.count(" rolls ") == 3
    assert "add `adv` or `dis`" in (await table.ana("/roll dice:+d20")).text
    assert (await table.ana("/roll dice:2#d6 secret:true")).text.count("in secret") == 2
    assert "Did you mean `d20`?" in await table.ana.refused("/roll dice:20")
    assert "Did you mean `d20+5`?" in await table.ana.refused("/roll dice:+5")
    assert "“!!”" in await table.ana.refused("/roll dice:3d6!!")


async def test_the_notation_works_on_gear_in_amounts_in_odds_and_in_prose(table):
    await table.cybersuit()
    assert "energy" in (await table.gm("/sheet weapon sheet:Aegis name:Lance damage:(1d4+1)*2 énergie")).text
    assert "Expected damage: **9.2**" in (await table.gm("/odds unit:Aegis target:Drone weapon:Lance")).text
    await table.gm("/sheet weapon sheet:Aegis name:Wild damage:d6!")
    assert "estimate" in (await table.gm("/odds unit:Aegis target:Drone")).text.lower()
    table.dice(d6=[6, 2, 3, 4])
    assert "**8** damage" in (told := (await table.gm("/damage target:Aegis amount:d6! falling rocks")).text)
    assert "> falling rocks" in told
    assert "shield halves" in (await table.gm("/damage target:Aegis amount:20 energy")).text
    await table.ana("/say text:I jump [[2d6kh1 [legs] athletics]].")
    assert "2d6kh1 (3, 4) [legs] = **4**" in text_of(table.posts()[-1])
    assert "only `/roll` repeats" in await table.ana.refused("/say text:[[3#d6]]")


async def test_a_length_of_time_is_answered_with_its_end(table):
    await table.cybersuit()
    assert "<t:" in (await table.ana("/away for:lundi")).text
    assert "that ends <t:" in (await table.gm("/campaign set setting:deadline value:une semaine")).text


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Jean-Luc", "jean luc"),
        ("Jean Luc", "Jean‑Luc"),
        ("Cœur d'Acier", "coeur d’acier"),
        ('Bob "Ace" Lee', "bob “ace” lee"),
        ("Mk. II", "mk ii"),
        ("Jean-Luc Picard", "jean luc p"),
        ("Drone 2", "drone2"),
    ],
)
async def test_a_name_is_found_however_it_is_typed(table, name, typed):
    await table.ronde()
    await table.gm("/sheet person weight:70 npc:true", name=name)
    await table.gm("/init add", sheet=typed)
    await table.gm("/damage amount:1", target=typed)
    await table.gm("/say text:Ow", **{"as": typed if "Picard" not in name else name})
    assert ((await table.unit(name))["hp"], table.posts()[-1].author.name) == (99, name)
    assert name in await table.gm.suggestions("damage", "target", typed)


async def test_an_exact_name_wins_two_near_ones_are_asked_about_and_a_gone_one_finds_nobody(table):
    await table.ronde()
    for name in ("Ann-Marie", "Ann Marie", "Ann-Marie Roe"):
        await table.gm("/sheet person weight:70 npc:true", name=name)
        await table.gm("/init add", sheet=name)
    await table.gm("/damage target:ann marie amount:1")
    assert [(await table.unit(name))["hp"] for name in ("Ann Marie", "Ann-Marie")] == [99, 100]
    assert "**Ann-Marie** and **Ann Marie**" in await table.gm.refused("/damage target:annmarie amount:1")
    for name in ("Ann Marie", "Ann-Marie"):
        await table.gm("/init remove", unit=name)
    await table.gm.refused("/damage target:ann marie amount:1")


async def test_a_label_is_taken_even_when_it_is_out_of_date(table):
    await table.cybersuit(drones=2)
    await table.gm("/damage amount:30", target="Drone 1 ▰▰▰▰▰, Drone 2 ▰▰▰▰▰")
    await table.gm("/damage amount:30", target="Drone 1 ▰▰▰▰▰")
    assert [(await table.unit(name))["hp"] for name in ("Drone 1", "Drone 2")] == [40, 70]
    await table.gm("/init add", sheet="Drone · Cybersuit")


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "fr"])
async def test_every_suggestions_label_reaches_the_command_as_its_value_or_as_a_word_of_ours(
    table, locale, monkeypatch
):
    gm = table.gm
    await table.cybersuit(drones=2)
    for line in (
        "/zone add name:Pit",
        "/zone add name:Ramp",
        "/init save name:Brawl",
        "/sheet item sheet:Aegis name:Kit heal:5",
    ):
        await gm(line)
    await table.ana("/heal target:Aegis amount:1 temporary:true")
    gm.speaks(locale)
    seen, real = [], suggestions.matching

    async def watched(source, work, filled, *, several=False):
        found = await real(source, work, filled, several=several)
        seen.extend(
            [
                (value, label, await suggestions.unlabelled(source, work, filled, label, several=several))
                for value, label in found
            ]
        )
        return found

    monkeypatch.setattr(suggestions, "matching", watched)
    for command in (each for each in table.bot.tree.walk_commands() if isinstance(each, app_commands.Command)):
        names = [option.display_name for option in command.parameters]
        filled = {
            name: value
            for name, value in {"unit": "Aegis", "sheet": "Aegis", "setting": "deadline"}.items()
            if name in names
        }
        for option in (option for option in command.parameters if option.autocomplete):
            await gm.suggestions(
                command.qualified_name,
                option.display_name,
                **{k: v for k, v in filled.items() if k != option.display_name},
            )
    t = table.bot.games.languages[locale[:2]]
    ours = {
        t(key)
        for messages in wanted(installed_games()).values()
        for key in messages
        if isinstance(key, str) and "{" not in key
    }
    assert len(seen) > 300
    others = {(value, read) for value, label, read in seen if read.lower() != value.lower() and label not in ours}
    assert all(DEADLINE.parse(t, read) == value for value, read in others), others


async def test_a_link_with_an_at_sign_stays_whole_and_pings_nobody(table):
    await table.cybersuit()
    await table.ana("/say", text="See https://example.org/@band and @everyone")
    post = table.posts()[-1]
    assert post.content == "See <https://example.org/@band> and @\u200beveryone"
    assert not post.mention_everyone
