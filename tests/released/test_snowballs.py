"""The example of a separate game, as the release showed it, still plays. So do the other names in its guide."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot.games.registry import installed_games
from tests.files import archive_of, upload

SHOWN_IN_THE_GUIDE = (
    "bot:create_bot",
    "bot.core.messages.presenter:GamePresenter.sample_scene",
    "bot.core.messages.presenter:GamePresenter.samples",
    "bot.core.messages.presenter:GamePresenter.starter",
    "bot.core.messages.telling:Role",
    "bot.core.messages.telling:cast_as",
    "bot.discord_io.cog:USUAL",
    "bot.discord_io.cog:numbers",
    "bot.discord_io.cog:public",
    "rules.approach:next_stop",
    "rules.approach:way_in",
    "rules.approach:within_range",
    "rules.facts:Marked",
    "rules.facts:Theirs",
    "rules.game:Game.has_zones",
    "rules.reach:require",
    "rules.repertoire",
)


@pytest.fixture
def games(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).with_name("0.3.0"))
    return [*installed_games(), resolve_name("snowballs.presenter:GAME")]


@pytest.mark.parametrize("name", SHOWN_IN_THE_GUIDE)
def test_a_name_in_the_guide_is_where_it_was(name):
    assert resolve_name(name) is not None


async def snowfight(table):
    """Ana's Zoé (aim 2) against a Bully (aim 1)."""
    await table.gm("/init start system:snowballs")
    await table.ana.submit(await table.ana.click("Join"), name="Zoé", aim="2")
    await table.gm("/sheet child name:Bully aim:1 npc:true")
    await table.gm("/init add sheet:Bully")
    await table.gm.click("Begin")


async def test_a_whole_fight(table):
    await snowfight(table)
    assert "Aim **2**" in (await table.ana("/sheet show sheet:Zoé")).text
    await table.gm("/campaign set setting:snow value:slush")

    table.dice(d6=[2, 3])
    thrown = await table.ana.submit(await table.ana.click("Attack"), say="Catch!")
    assert "Catch!\n❄️ **Zoé**'s snowball hits **Bully** for **3**" in thrown.told
    assert "d6 (2) + 2 = 4" in thrown.told
    assert "already played" in await table.ana.refused("/action duck")
    assert "Snowballs has no such action" in await table.gm.refused("/action move")
    await table.ana("/orders set do:pass say:Truce?")
    npcs = await table.gm.click("Play NPCs")
    assert "d6" not in npcs.told
    assert table.posts()[-1].content == "Truce?"

    await table.restart()
    table.dice(d6=6)
    await table.gm.click("Play NPCs")
    assert (await table.unit("Zoé"))["status"] == "dying"
    assert "**Zoé** is dead" in (await table.gm.click("Approve")).text
    await table.gm("/undo steps:2")
    assert ((await table.unit("Zoé"))["hp"], (await table.state())["round"]) == (3, 2)

    table.dice(d6=1)
    await table.gm("/attack target:Zoé")
    assert "**Zoé** ducks" in (await table.ana("/action duck")).text
    table.dice(d6=6)
    assert "misses" in (await table.gm("/attack target:Zoé")).text
    assert "**Zoé** · dealt 3, took 3" in (await table.gm("/init end")).text

    seen = {unit["name"]: unit.get("aim") for unit in (await table.ana.state())["units"]}
    assert seen == {"Zoé": 2, "Bully": None}
    assert "snowball hits" in (await (await table.ana("/log export format:html")).file()).decode()


async def test_its_campaign_and_sheets_travel_as_files(table):
    await snowfight(table)
    await table.ana("/action duck")
    elsewhere = table.second_server()
    await elsewhere.gm("/campaign import", file=await archive_of(table.gm))
    assert (await elsewhere.state())["units"] == (await table.state())["units"]
    await table.gm("/sheet import npc:true", file=upload("Nom;Visée\nMax;3"))
    assert b'kind = "child"\nowner = "npc"\naim = 3' in await (await table.gm("/sheet export sheet:Max")).file()


async def test_it_has_odds_a_forecast_help_and_its_own_translations(table, short_forecasts):
    await snowfight(table)
    assert "Hits: **83.3%**" in (await table.gm("/odds unit:Zoé target:Bully")).text
    assert "Win for party" in (await table.gm("/forecast")).text
    assert "it is your turn" in (await table.ana("/help")).text
    assert "Our ruling" in (await table.ana("/rules topic:undo")).text
    await table.gm("/campaign set setting:language value:fr")
    assert "**Zoé** se baisse" in (await table.ana("/action duck")).text
