"""A game that no file of the bot knows, with no turn code of its own, under each turn structure."""

from dataclasses import dataclass

import pytest

from bot.games.registry import installed_games
from examples.snowballs.presenter import GAME, SnowballsPresenter
from examples.snowballs.rules import Child, Snowballs
from rules.turns.declared import DeclaredRounds
from rules.turns.declared.unit import Declarer
from tests.files import archive_of, upload


@dataclass(frozen=True, kw_only=True)
class DeclaringThrower(Declarer):
    sheet: Child
    ducking: bool = False


class DeclaredSnowballs(Snowballs):
    unit = DeclaringThrower
    turns = DeclaredRounds()


class DeclaredSnowballsPresenter(SnowballsPresenter):
    __module__ = SnowballsPresenter.__module__  # where its cogs and words are
    rules = DeclaredSnowballs()


DECLARED = pytest.mark.parametrize("games", [[DeclaredSnowballsPresenter()]], ids=["declared"])
BESIDE_OURS = pytest.mark.parametrize("games", [[*installed_games(), GAME]], ids=["beside ours"])


@pytest.fixture
def games():
    return [GAME]


async def snowfight(table, *zones):
    """Ana's Zoé (aim 2), who wins any initiative, against a Bully (aim 1)."""
    await table.gm("/init start system:snowballs")
    await table.ana.submit(await table.ana.click("Join"), name="Zoé", aim="2")
    await table.gm("/sheet child name:Bully aim:1 npc:true")
    await table.gm("/init add sheet:Bully")
    for zone in zones:
        await table.gm(f"/zone add name:{zone}")
    if not isinstance(next(game for game in table.bot.games if game.title == "Snowballs"), DeclaredSnowballsPresenter):
        table.dice(d20=[20, 1])
    await table.gm.click("Begin")


async def test_a_whole_fight_by_initiative(table):
    await snowfight(table)
    await table.gm("/campaign set setting:snow value:slush")
    assert "turn" in await table.gm.refused("/action duck")

    table.dice(d6=2)
    thrown = await table.ana.submit(await table.ana.click("Attack"), say="Catch!")
    assert "Catch!\n❄️ **Zoé**'s snowball hits **Bully** for **3**" in thrown.told
    await table.ana.refused("/action duck say:Missed me!")
    assert "next move: Duck" in (await table.ana.click("Do it when my turn comes")).text

    await table.restart()
    table.dice(d6=[3, 6])
    played = (await table.gm.click("Play NPCs")).told
    assert played.index("hits **Zoé**") < played.index("**Zoé** ducks") < played.index("**Bully** misses **Zoé**")
    assert table.posts()[-1].content == "Missed me!"
    await table.ana("/action duck")
    assert "standard action" in await table.ana.refused("/attack target:Bully")


async def test_by_initiative_it_has_zones_and_the_lengths_of_conditions(table):
    await snowfight(table, "Fort", "Yard")
    await table.gm("/condition add unit:Bully name:stunned rounds:1")
    await table.ana("/action move to:Yard")
    assert "can do nothing" in (await table.ana("/turn end")).text
    zoe, bully = await table.unit("Zoé"), await table.unit("Bully")
    assert (zoe["place"], bully["conditions"], (await table.state())["round"]) == ("Yard", [], 2)


@DECLARED
async def test_a_whole_fight_in_declared_rounds(table):
    await snowfight(table)
    assert "declares: Duck" in (await table.ana.submit(await table.ana.click("Declare"), self="Duck")).text
    await table.restart()
    table.dice(d6=6)
    resolved = (await table.gm.click("Play NPCs and resolve")).text
    assert resolved.index("**Zoé** ducks") < resolved.index("**Bully** misses **Zoé**")

    await table.gm("/campaign set setting:ronde-rounds value:auto")
    await table.gm("/damage target:Bully amount:5")
    await table.gm("/orders set target:Zoé when:turn")
    table.dice(d6=[6, 6])
    await table.ana("/attack target:Bully")
    assert [(unit["hp"], unit["status"]) for unit in (await table.state())["units"]] == [(4, "active"), (0, "dying")]


@BESIDE_OURS
async def test_its_campaign_and_sheets_travel_as_files(table):
    await snowfight(table)
    await table.ana("/action duck")
    elsewhere = table.second_server()
    await elsewhere.gm("/campaign import", file=await archive_of(table.gm))
    assert (await elsewhere.state())["units"] == (await table.state())["units"]
    await table.gm("/sheet import npc:true", file=upload("Nom;Visée\nMax;3"))
    assert b'kind = "child"\nowner = "npc"\naim = 3' in await (await table.gm("/sheet export sheet:Max")).file()


@BESIDE_OURS
async def test_it_refuses_the_options_of_another_game(table):
    await snowfight(table)
    assert "`mba`" in await table.ana.refused("/attack target:Bully mba:1")
    assert "`part`" in await table.ana.refused("/attack target:Bully part:hull")


async def test_it_has_odds_a_forecast_help_and_its_own_translations(table, short_forecasts):
    await snowfight(table)
    assert "Hits: **83.3%**" in (await table.gm("/odds unit:Zoé target:Bully")).text
    assert "Win for party" in (await table.gm("/forecast")).text
    assert "it is your turn" in (await table.ana("/help")).text
    assert "Our ruling" in (await table.ana("/rules topic:undo")).text
    await table.gm("/campaign set setting:language value:fr")
    assert "**Zoé** se baisse" in (await table.ana("/action duck")).text
