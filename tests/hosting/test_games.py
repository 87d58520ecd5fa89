"""Campaigns' game files in backups and copies, and what a damaged one does. With TEST_POSTGRES, across databases."""

import shutil
from pathlib import Path

import pytest

from bot.features.privacy import cog as privacy
from bot.hosting import doctor, transfer
from bot.hosting.backups import Backups, url_of
from bot.hosting.restore import restore
from bot.storage import fights, inactive_campaigns
from bot.storage.errors import StorageError
from tests.files import archive_of, everything, filed
from tests.games_from_files import hp, joust, set_rule, strike
from tests.hosting.test_damage import change
from tests.hosting.tools import execute, roundkeeper, rows
from tests.table import GAMES


@pytest.fixture
async def played(table):
    await joust(table)
    await table.gm("/init save name:Lists")
    await set_rule(table.gm, "figures.hp", "50")
    return table


async def assert_it_plays_on(table):
    await strike(table, table.ana)
    assert (await hp(table.gm))["Squire"] == (45, 50)
    await table.gm("/undo steps:2")
    assert (await hp(table.gm))["Squire"] == (20, 20)


async def test_games_survive_a_copy_a_backup_and_a_restore(played, config, url, tmp_path):
    await played.bot.database.close()
    before, backup = await rows(url), await Backups(config).take("manual")
    await transfer.move(url, copy := url_of(tmp_path / "copy.db"))
    assert await rows(copy) == before and len(before["game_files"]) == 2
    await execute(url, "delete from game_files")
    await restore(Backups(config), backup, GAMES)
    assert await rows(url) == before
    await played.restart()
    await assert_it_plays_on(played)


async def test_the_command_line_moves_them(played, discord, config_file, tmp_path):
    file, new = tmp_path / "saga.gz", played.second_server()
    assert (await roundkeeper(discord, "export-campaign", "1", file, "--config", config_file))[0] == 0
    where = "--server", str(new.server.guild.id), "--gm", str(new.gm.id), "--config", config_file
    await played.bot.database.claim.release()  # as if it were stopped
    assert (await roundkeeper(discord, "import-campaign", file, *where))[0] == 0
    await new.gm("/campaign link fight:Joust")
    assert (await new.state(), await filed(new)) == (await played.state(), await filed(played))


async def test_a_backup_whose_games_are_damaged_is_refused(played, config, tmp_path):
    await played.bot.database.close()
    backup = await Backups(config).take("manual")
    for statement, place in (
        ("update game_files set text = replace(text, 'd20', 'd21')", "game_files.text"),
        ("delete from game_files where text like '%50%'", "campaigns.charter"),
        ("delete from game_files where text not like '%50%'", "steps."),
        ("update scenes set data = replace(data, 'cast', 'kast')", "scenes.data"),
        ("update sheets set data = replace(data, 'issued', 'issuex')", "sheets.data"),
    ):
        change(copy := Path(shutil.copy(backup, tmp_path / "copy.db")), statement)
        with pytest.raises(StorageError, match=f"cannot read {place}"):
            await restore(Backups(config), copy, GAMES)


async def test_a_deleted_campaign_and_a_killed_import_leave_no_text(played, url):
    await played.second_server().gm("/campaign import", file=await archive_of(played.gm))
    await played.gm.click("Delete it", on=await played.gm("/campaign delete"))
    assert await execute(url, "select distinct campaign_id from game_files") == [(2,)]
    async with played.bot.database.write() as db:
        await inactive_campaigns.mark_deleted(db, 2, played.server.guild.id)
    await played.restart()
    assert "Joust" not in await everything(played)


async def test_a_start_asks_for_each_game_of_which_a_campaign_has_a_file(played):
    await set_rule(played.gm, "figures.hp", "120", game="ronde")
    async with played.bot.database.read() as db:
        assert await fights.systems(db) == {"cybersuit", "own", "ronde"}


async def test_a_damaged_game_stops_its_own_campaign_alone(played, config, config_file, url, monkeypatch):
    monkeypatch.setattr(privacy, "PAUSES", (3600,))
    broken, played.channel = played.channel, played.server.channel("sound")
    await played.cybersuit()
    await played.ana("/say text:zqwords")
    await execute(url, "update game_files set text = replace(text, 'd20', 'd21')")
    await played.restart()
    found = [finding.text async for finding in doctor.examine(config_file, config) if finding.level == "FAIL"]
    assert "A game file of campaign 1 is missing or damaged" in found[0]

    assert "Aegis" in (await played.ana("/inbox")).text
    for line in ("/help", "/away", "/away", "/privacy export", "/say text:Still here"):
        assert not (await played.ana(line)).text.startswith("⚠️")
    await played.bob.at(played.server.channel("third"))("/campaign create name:Third")
    played.expected_errors = 2
    assert (await played.ana.at(broken)("/turn end")).text.startswith("⚠️")
    answer = await played.ana.click("Forget me", on=await played.ana("/privacy forget"))
    assert "has forgotten" not in answer.text and "zqwords" not in await everything(played)

    await execute(url, "update game_files set text = replace(text, 'd21', 'd20')")
    await played.wait(hours=2)
    assert str(played.ana.id) not in await everything(played)
