"""Fights that a release left under way go on in this version, from its database or from its archive."""

from pathlib import Path

import pytest

from tests.released import mid_fight
from tests.released.test_released import assert_kept
from tests.table import text_of

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*/mid-fight")), ids=lambda path: path.parent.name
)


@pytest.fixture
def database_settings():
    return ""


@pytest.fixture(params=["database", "archive"])
async def channels(request, table, release, tmp_path):
    if request.param == "database":
        return await mid_fight.upgrade(table, release, tmp_path, migrated=True)
    return await mid_fight.move(table, release)


def published(table):
    return "\n".join(map(text_of, table.public()))


async def test_everyone_reads_the_logs_that_they_read_before(table, release, channels):
    for fight, channel in channels.items():
        for viewer in mid_fight.PEOPLE:
            assert_kept(mid_fight.stored_log(release, fight, viewer), await table.player(viewer).at(channel).state())


@pytest.mark.parametrize(("fight", "hidden"), [("dock", "Sniper"), ("street", "Ghost")])
async def test_a_hidden_unit_stays_hidden(table, channels, fight, hidden):
    table.channel = channels[fight]
    await table.ana("/action speak say:Who goes there?")
    assert hidden in (await table.gm("/status")).text
    read = [(await table.bob(line)).text for line in ("/status", "/log show", "/catchup", "/sheet list")]
    read += [str(await table.bob.state()), str(await table.bob.suggestions("attack", "target"))]
    assert [text for text in (*read, table.tracker, published(table)) if hidden in text] == []
    await table.ana.refused(f"/attack target:{hidden}")


async def test_the_plan_fires_with_its_prose(table, channels):
    before = (await table.unit("Drone 1"))["hp"]
    table.dice(d20=15, d10=2)
    answer = await table.ana("/turn end")
    assert "Kestrel dives in." in answer.text
    assert "Blade" in answer.text
    assert (await table.unit("Drone 1"))["hp"] == before - (2 + 6) * 3


async def test_the_condition_ends_on_time(table, channels):
    """It covers two rounds, of which the release left the first under way."""
    held = []
    for _ in range(2):
        table.dice(d20=[2, 2])
        await table.ana("/turn end")
        if (await table.state())["turn"] == "Kestrel":
            await table.bob("/turn end")
        await table.gm("/gm run")
        held.append((await table.unit("Aegis"))["conditions"])
    assert held == [["Jammed"], []]


async def test_the_request_and_the_death_are_decided(table, channels):
    before = (await table.unit("Drone 1"))["hp"]
    await table.gm("/gm approve request:Drone 1")
    await table.gm("/gm approve request:Drone 2")
    assert (await table.unit("Drone 1"))["hp"] == before - 7
    assert (await table.unit("Drone 2"))["status"] == "dead"
    assert (await table.state())["pending"] == []


async def test_the_sealed_declaration_resolves(table, channels):
    table.channel = channels["street"]
    assert "takes aim" not in str(await table.bob.state())
    table.dice(d10=9)
    await table.gm("/round next force:true")
    assert "Léa takes aim." in published(table)
    assert (await table.unit("Merc"))["hp"] == 100 - 10  # Dazed turns the hit into a graze
    assert (await table.unit("Léa"))["conditions"] == []


async def test_the_wings_attack(table, channels):
    table.channel = channels["orbit"]
    await table.ana("/attack target:Hydre using:fighters part:cannons")
    table.dice(d10=[9, 9])
    await table.gm("/round next force:true")
    hydre = await table.unit("Hydre")
    assert "Bombs away." in published(table)
    assert (hydre["hp"], hydre["cannons"]) == (1000 - 70, 3)


async def test_undo_reaches_back_to_what_the_release_wrote(table, channels):
    await table.ana("/turn end")
    await table.gm("/undo steps:3")
    state = await table.state()
    assert (state["turn"], state["pending"]) == ("Aegis", [])
    assert (await table.unit("Drone 2"))["hp"] == 100
    await table.gm("/undo steps:5")
    state = await table.state()
    assert (state["round"], state["turn"]) == (1, "Aegis")
    assert (await table.unit("Drone 1"))["hp"] == 100

    table.channel = channels["orbit"]
    await table.gm("/undo steps:3")
    assert (await table.unit("Aube"))["fighters"] == {"hangar": 400, "deployed": 0}
    await table.gm("/round next")
    assert (await table.unit("Aube"))["fighters"] == {"hangar": 100, "deployed": 300}


@pytest.mark.parametrize("name", ["sheets.toml", "sheets.csv"])
async def test_the_sheet_files(table, release, name):
    await table.gm("/campaign create name:Saga")
    await table.gm("/sheet import", file=(name, (release / name).read_bytes()))
    for sheet, words in (
        ("Kestrel", ("Mobility **7**", "Blade", "Mortar", "Ammunition 3/3")),
        ("Léa", ("60.5", "Ammunition 6/6")),
        ("Marc", ("55/100 HP", "Knife", "Maker: Acme", "Stim: mk2", "2 uses")),
        ("Ivo", ("30/100 HP",)),
        ("Aube", ("400/400", "20/20")),
        ("Sniper", ("NPC template",)),
    ):
        card = (await table.gm(f"/sheet show sheet:{sheet}")).text
        assert [word for word in words if word not in card] == []
