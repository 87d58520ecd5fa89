"""Abilities in play: typed, by buttons, planned, and between fights."""

import re
from pathlib import Path

import pytest

from bot.core.messages.effects import PHRASES
from rules.actions import effects
from rules.game.effect import Effect
from tests.table import GAMES

MISSILES = "/sheet ability sheet:Aegis name:Missiles damage:2d6 mba:2 targets:2 cooldown:1"
RECIPES = re.findall(
    r"^## ([^\n]+)\n(?:[^#`]|`[^`])*?```text\n(.*?)```",
    (Path(__file__).parents[3] / "docs/recipes.md").read_text(),
    re.S | re.M,
)


def test_each_effect_has_words():
    assert set(PHRASES) == {effect for effect in Effect.__subclasses__() if effect.__module__ == effects.__name__}


async def test_an_ability_is_one_sentence_in_the_readers_language(table):
    await table.cybersuit(begin=False)
    assert "**Missiles**: 2d6 × 2 on up to two targets; every other round" in (await table.ana(MISSILES)).text
    table.ana.speaks("pt-BR")
    assert "2d6 × 2 em até dois alvos; rodada sim, rodada não" in (await table.ana("/sheet show sheet:Aegis")).text


async def test_a_volley_by_buttons_takes_two_targets_and_then_rests(table):
    await table.cybersuit(drones=3)
    await table.gm(MISSILES)
    form = await table.ana.pick("Use Missiles", await table.ana.click("More…"))
    assert form.dialog["components"][0]["component"]["max_values"] == 2
    table.dice(d20=15, d6=[3, 4])
    await table.ana.submit(form, targets=["Drone 1", "Drone 3"], say="Fox two.")
    assert [unit["hp"] for unit in (await table.state())["units"][1:]] == [70, 100, 70]
    await table.gm("/round next force:true")
    more = await table.ana.click("More…")
    assert "Use Missiles" not in more.choices and "ready again in round 3" in more.text
    assert await table.ana.suggestions("action use", "item") == {}


async def test_attack_and_odds_take_an_ability_for_a_weapon(table):
    await table.cybersuit()
    await table.gm(MISSILES)
    assert "Missiles" in (await table.ana("/odds target:Drone weapon:Missiles")).text
    assert "`mba`" in await table.ana.refused("/attack target:Drone weapon:Missiles mba:1")
    table.dice(d20=15, d6=[3, 4])
    await table.ana("/attack target:Drone weapon:Missiles")
    assert (await table.unit("Drone"))["hp"] == 70


async def test_a_planned_ability_is_confirmed_whole_and_played(table):
    await table.cybersuit(drones=2)
    await table.gm(MISSILES)
    await table.ana("/turn end")
    plan = await table.ana("/orders set item:Missiles target:enemy to:the ridge say:Now!")
    assert "move · the ridge, then Use Missiles → **Drone 1** and **Drone 2**" in plan.text
    table.dice(d20=[1, 1, 15, 1, 1], d6=[3, 4])
    await table.gm("/gm run")
    assert [(unit["hp"], unit.get("place")) for unit in (await table.state())["units"]] == [
        (150, "the ridge"),
        (70, None),
        (70, None),
    ]
    assert table.said("Now!") == 1


async def test_a_second_attack_keeps_the_form_from_ending_the_turn(table):
    await table.cybersuit()
    await table.gm("/sheet mod sheet:Aegis name:Twin actions:1")
    table.dice(d20=[1, 1])
    await table.ana.submit(await table.ana.click("Attack"))
    await table.ana.submit(await table.ana.click("Attack"))
    assert table.said("misses") == 2
    assert "Over to the GM" in table.last.content


async def test_rondes_form_aims_a_grenade_at_all_and_keeps_it_when_reopened(table):
    await table.ronde()
    await table.gm("/init add sheet:Merc")
    await table.gm("/sheet ability sheet:Léa name:Grenade damage:40 targets:2")
    await table.ana.submit(await table.ana.click("Declare"), self="Use Grenade on Merc and Merc 2")
    assert (await table.ana.click("Declare")).fields["self"][0] == "*Use Grenade on Merc and Merc 2"
    table.dice(d10=9)
    await table.gm("/round next force:true")
    assert [unit["hp"] for unit in (await table.state())["units"]] == [100, 60, 60]


async def test_an_enemys_ability_is_a_secret_until_it_is_used(table):
    await table.cybersuit()
    await table.gm("/sheet ability sheet:Drone name:Stinger damage:1 auto:true")
    await table.gm("/sheet mod sheet:Drone name:Mirror resist:energy")
    table.dice(d20=[15, 15])
    await table.ana("/attack target:Drone end:true")
    seen = repr(await table.ana.state()) + (await table.ana("/status unit:Drone")).text
    assert not any(table.said(name) or name in seen for name in ("Stinger", "Mirror"))
    assert table.said("halved by a resistance") == 1
    await table.gm("/gm run")
    assert table.said("Stinger") == 1


async def test_first_aid_is_free_for_a_scratch_and_a_request_for_a_bad_wound(table):
    await table.ronde()
    await table.gm("/sheet item sheet:Léa name:Kit heal:10 uses:2")
    await table.gm("/init end")
    await table.gm("/damage target:Léa amount:20")
    await table.ana("/action use item:kit say:Just a scratch.")
    assert "90/100" in (await table.ana("/sheet show sheet:Léa")).text
    await table.gm("/damage target:Léa amount:50")
    await table.ana("/action use item:Kit")
    assert "40/100" in (await table.ana("/sheet show sheet:Léa")).text
    await table.gm.click("Approve")
    assert "50/100" in (await table.ana("/sheet show sheet:Léa")).text
    assert "used that up" in await table.ana.refused("/action use item:Kit")


async def test_a_rolled_cure_shows_its_total_but_an_enemy_s_does_not(table):
    await table.cybersuit()
    await table.gm("/sheet item sheet:Aegis name:Patch heal:2d6+1")
    await table.gm("/sheet item sheet:Drone name:Welder heal:2d6+1")
    await table.gm("/damage target:Aegis amount:50")
    await table.gm("/damage target:Drone amount:50")
    table.dice(d6=[2, 5, 6, 6])
    assert "2d6 (2, 5) + 1 = 8 HP" in (await table.ana("/action use item:Patch end:true")).text
    told = (await table.gm("/action use item:Welder")).text
    assert "uses Welder" in told and "13" not in told


async def test_the_summary_tells_the_fled_and_the_surrendered(table):
    await table.cybersuit()
    await table.ana("/action flee")
    await table.gm("/action surrender")
    summary = (await table.gm("/init end")).text
    assert re.search(r"Aegis.*fled", summary) and re.search(r"Drone.*surrendered", summary)


@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_each_sample_npc_shows_off_its_abilities_unasked(table, game):
    await getattr(table, game)(begin=False)
    hero = "Aegis" if game == "cybersuit" else "Léa"
    await table.gm(f"/heal target:{hero} amount:5000 permanent:true")
    await table.gm.click("Load sample NPCs", await table.gm("/help"))
    t, presenter = GAMES.languages["en"], GAMES[game]
    gifted = [sheet for sheet in presenter.samples(t) if sheet.items]
    for sheet in gifted:
        await table.gm(f"/init add sheet:{sheet.name}")
    await table.gm("/init begin")
    await table.gm(f"/damage target:{gifted[0].name} amount:{gifted[0].max_hp * 3 // 4}")
    await table.ana("/away")
    for _ in range(3):
        await table.gm("/gm run")
    assert len(gifted) == 4
    assert [item.name for sheet in gifted for item in sheet.items if not table.said(item.name)] == []


@pytest.mark.parametrize(("title", "commands"), RECIPES, ids=[title for title, _ in RECIPES])
async def test_a_recipe_can_be_pasted(table, title, commands):
    await (table.ronde() if "Ronde" in title else table.cybersuit())
    for line in commands.splitlines():
        await table.gm(line)


def test_every_recipe_is_run():
    assert len(RECIPES) == (Path(__file__).parents[3] / "docs/recipes.md").read_text().count("\n## ") > 8
