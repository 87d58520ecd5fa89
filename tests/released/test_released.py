"""Whatever a release stored opens whole in this version."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/log.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture
def database_settings():
    return ""


def assert_kept(old, new):
    """Fields may have been added since."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key])
    elif isinstance(old, list):
        for value, counterpart in zip(old, new, strict=True):
            assert_kept(value, counterpart)
    else:
        assert old == new


async def assert_the_fight_goes_on(table, release):
    stored, state = json.loads((release / "log.json").read_text(encoding="utf-8")), await table.state()
    stored["waiting"] = [name for name in stored["waiting"] if name != "Léa"]  # a person in a battle of ships
    assert_kept(stored, state | {"events": state["events"][: len(stored["events"])]})
    assert "**Dead**" in (await table.gm("/sheet show sheet:Aegis")).text
    await table.gm("/undo steps:1")
    assert (await table.unit("Léa"))["hp"] == 100
    await table.gm("/gm approve request:Hydre")
    table.dice(d10=9)
    assert "Fire!" in (await table.gm("/round next force:true")).text
    assert (await table.unit("Hydre"))["hp"] == 1000 - 7 - 100


async def test_the_database(table, tmp_path, release):
    await table.env.settle()
    await table.bot.database.close()
    for fresh in tmp_path.glob("roundkeeper.db*"):
        fresh.unlink()
    shutil.copy(release / "database.sqlite", tmp_path / "roundkeeper.db")
    guild, channel = table.server.guild.id, table.channel.id
    with closing(sqlite3.connect(tmp_path / "roundkeeper.db")) as database, database:
        # The simulator gives this run's server other ids.
        database.execute("update campaigns set guild_id = ?", [guild])
        database.execute("update links set channel_id = ?", [channel])
        database.execute("update encounters set guild_id = ?, tracker_id = null", [guild])
        database.execute("update encounters set channel_id = ? where channel_id is not null", [channel])
        database.execute("update steps set interaction_id = null")
    await table.restart()
    await table.player("admin", discord.Permissions(manage_guild=True))("/campaign gm user:newcomer")
    table.gm = table.player("newcomer")
    await assert_the_fight_goes_on(table, release)


async def test_the_archive(table, release):
    await table.gm("/campaign import", file=("campaign.gz", (release / "campaign.roundkeeper.gz").read_bytes()))
    await assert_the_fight_goes_on(table, release)


@pytest.mark.parametrize("name", ["sheets.toml", "sheets.csv"])
async def test_the_sheet_files(table, release, name):
    await table.gm("/campaign create name:Saga")
    await table.gm("/sheet import", file=(name, (release / name).read_bytes()))
    for sheet, words in (
        ("Léa", ("55/100 HP", "60.5", "2d10+9", "Ammunition 6/6", "Maker: Acme", "2 uses")),
        ("Aegis", ("**Dead**", "Sights")),
        ("Aube", ("400/400",)),
        ("Ghost", ("NPC template",)),
    ):
        card = (await table.gm(f"/sheet show sheet:{sheet}")).text
        assert [word for word in words if word not in card] == []
