"""The posts, abilities, zones and scenes that a release stored go on working."""

import json
from pathlib import Path

import pytest

from tests.games_from_files import add_game
from tests.released import mid_fight
from tests.released.test_released import assert_kept

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*/staged")), ids=lambda path: path.parent.name
)


@pytest.fixture
def database_settings():
    return ""


@pytest.mark.parametrize("source", ["database", "archive"])
async def test_the_story_goes_on(table, release, tmp_path, source):
    if source == "database":
        await mid_fight.upgrade(table, release, tmp_path)
    else:
        mid_fight.seat(table)
        archive = ("campaign.gz", (release / "campaign.roundkeeper.gz").read_bytes())
        await table.gm("/campaign import", file=archive)
    assert_kept(json.loads((release / "log.json").read_text(encoding="utf-8")), await table.state())
    book = (await (await table.bob("/story export format:html")).file()).decode()
    assert "Rain on the dock." in book and "I count" in book and book.count("data:image/") == 2

    table.dice(d20=15, d10=10)
    await table.ana("/turn end")
    assert table.said("Kestrel climbs.")
    assert ((await table.unit("Kestrel"))["place"], (await table.unit("Warden"))["hp"]) == ("Crane", 200 - 28)
    await table.gm("/damage target:Warden amount:80")
    assert (await table.unit("Warden"))["conditions"] == ["Enraged"]

    await table.gm("/init end")
    await table.gm("/init start scene:Ambush")
    assert (await table.unit("Warden"))["place"] == "Crane"


async def test_the_private_lobby_stays_private_until_it_opens(table, release, tmp_path):
    table.channel = (await mid_fight.upgrade(table, release, tmp_path))["street"]
    await table.ana.refused("/status")
    await table.gm("/init open")
    assert "Warden" in (await table.ana("/status")).text


@pytest.mark.parametrize("name", ["sheets.toml", "sheets.csv"])
async def test_the_sheet_files(table, release, name):
    await table.gm("/campaign create name:Saga")
    await table.gm("/condition define name:Enraged attack:2 ac:-2")
    await add_game(table.gm)
    await table.gm("/sheet import", file=(name, (release / name).read_bytes()))
    card = (await table.gm("/sheet show sheet:Warden")).text
    assert [word for word in ("Missiles", "2d6", "Fury", "Enraged", "Mirror plating") if word not in card] == []
