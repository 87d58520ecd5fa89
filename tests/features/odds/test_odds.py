import re

import pytest


async def test_a_gm_gets_the_exact_odds(table):
    await table.cybersuit()
    await table.gm("/damage target:Drone amount:50")
    answer = await table.gm("/odds target:Drone unit:Aegis")
    assert answer.private
    # 11 faces hit for (4.5 + 8) × 4 and one for (9 + 8) × 4; 50 takes a d8 of 5 or more.
    for words in ("Hits: **60%**", "Brings it down: **32%**", "Expected damage: **30.9**", "Exact"):
        assert words in answer.text


async def test_a_players_odds_are_the_same_whatever_the_secret_numbers(table):
    await table.cybersuit()
    before = (await table.ana("/odds target:Drone")).text
    for field, value in (("mobility", 14), ("shield", 3), ("defense", 1)):
        await table.gm(f"/sheet edit sheet:Drone field:{field} value:{value}")
    assert (await table.ana("/odds target:Drone")).text == before
    assert "AC 11 · **60%** · 30.9" in before
    await table.ana.refused("/odds target:Aegis unit:Drone")


async def test_too_many_dice_give_a_labelled_estimate(table):
    await table.ronde()
    await table.gm("/sheet weapon sheet:Merc name:Storm damage:200d1000")
    assert "An estimate" in (await table.gm("/odds target:Léa")).text


async def test_a_dogfight_has_odds_only_for_those_who_know_both_wings(table, monkeypatch):
    monkeypatch.setattr("bot.features.odds.cog.SECONDS", 3600)  # however slow the machine
    await table.fleet()
    assert "secret" in await table.ana.refused("/odds target:Hydre using:fighters part:fighters")
    assert "Wins the dogfight: **0%**" in (await table.gm("/odds target:Aube using:fighters part:fighters")).text


async def test_the_odds_warn_of_what_would_stop_the_attack(table):
    await table.cybersuit()
    await table.gm("/sheet ability sheet:Aegis name:Mine damage:10 cooldown:2")
    assert "⚠️" not in (await table.ana("/odds target:Drone")).text
    await table.ana("/action use item:Mine target:Drone")
    assert re.search("⚠️ .*Mine.* round", (await table.ana("/odds target:Drone weapon:Mine")).text)
    await table.gm("/condition add unit:Aegis name:jammed")
    answer = await table.ana("/odds target:Drone")
    assert "⚠️ **Aegis** cannot attack: jammed." in answer.text and "**60%**" in answer.text


async def test_ronde_has_no_odds_for_a_jammed_weapon(table):
    await table.ronde()
    await table.gm("/condition add unit:Léa name:jammed")
    assert "**Léa** cannot attack: jammed." in await table.ana.refused("/odds target:Merc")


@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_an_npc_whose_first_weapon_falls_short_has_the_odds_of_the_one_it_would_use(table, game):
    sheet = "suit power:1 mobility:1 defense:9" if game == "cybersuit" else "person weight:70"
    for line in (
        f"/init start system:{game}",
        f"/sheet {sheet} name:Guard npc:true",
        "/sheet weapon sheet:Guard name:Knife damage:5 range:0",
        "/sheet weapon sheet:Guard name:Rifle damage:9 range:2",
        "/zone add name:Gate",
        "/zone add name:Tower",
        "/init add sheet:Guard count:2 place:Tower",
        "/init set unit:Guard 2 place:Gate side:party",
    ):
        await table.gm(line)
    asked = "/odds unit:Guard 1 target:Guard 2"
    assert (await table.gm(asked)).text == (await table.gm(f"{asked} weapon:Rifle")).text
    assert "range" in await table.gm.refused(f"{asked} weapon:Knife")
