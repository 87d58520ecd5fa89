import pytest
from discord import Permissions

from bot.discord_io.permissions import NEEDED
from bot.storage.claims import sqlite_file
from tests.hosting import postgres
from tests.hosting.tools import execute, roundkeeper
from tests.loopback import world


@pytest.fixture
def doctor(discord, config_file):
    config_file.write_text(config_file.read_text() + '[discord]\ntoken = "made-up.token"\n')
    config_file.chmod(0o600)

    async def examine():
        code, lines = await roundkeeper(discord, "doctor", "--config", config_file)
        assert not any(secret in line for line in lines for secret in ("made-up.token", postgres.SERVER or "\0"))
        return code, [line for line in lines if not line.startswith("ok")], "\n".join(lines)

    return examine


async def test_a_running_bot_is_found_well_and_left_alone(doctor, discord, url):
    await discord.start(database=url)
    await discord.slash("gm", await discord.new_channel(), "/init start system:ronde")
    code, complaints, report = await doctor()
    assert (code, complaints, discord.gateway.identified) == (0, [], 1)
    assert "campaigns: 1, open fights: 1" in report
    assert "Permissions: all granted" in report


async def test_what_is_amiss_is_named(doctor, discord, config_file, config, monkeypatch):
    config_file.chmod(0o644)
    config.backups.folder.mkdir()
    name = "roundkeeper" if sqlite_file(config.database.url) else config.database.url.rpartition("/")[2]
    (config.backups.folder / f"{name}-daily-20200101-000000.db").touch()
    monkeypatch.setattr(world, "GRANTED", world.GRANTED & ~Permissions(pin_messages=True).value)
    discord.rest.shards = 3
    code, (mode, backup, shards, permission), _ = await doctor()
    assert code == 0
    assert "chmod 600" in mode
    assert "days old" in backup
    assert "recommends 3" in shards
    assert "Pin Messages" in permission
    assert not list(config_file.parent.glob("*.db"))


async def test_one_failure_does_not_hide_the_next(doctor, discord, open_database, url):
    await (await open_database()).close()
    await execute(url, "update alembic_version set version_num = '9999'")
    discord.fail("GET", "users/@me", 401)
    code, (database, token), _ = await doctor()
    assert code == 2
    assert "newer Roundkeeper" in database
    assert "rejected" in token


TRIALS = ["Commands", "Channel", "Message", "Edit", "History", "Pin", "Card", "Picture", "Avatar", "Webhook", "Thread"]


async def test_the_self_test_tries_all_that_play_needs_and_names_each_missing_permission(
    doctor, discord, config_file, url
):
    discord.world.reading = True
    await (await discord.start(database=url)).terminate()
    config_file.write_text(config_file.read_text() + "read_messages = true\n")
    channel = await discord.new_channel()
    await discord.new_thread(channel)
    code, lines = await roundkeeper(discord, "doctor", "--channel", channel, "--config", config_file)
    assert (code, [line[5:].partition(":")[0] for line in lines if line.endswith(" ms")]) == (0, [*TRIALS, "Reposting"])
    for permission in (*NEEDED, "read_message_history", "manage_messages"):
        await discord.deny(channel, permission)
        code, lines = await roundkeeper(discord, "doctor", "--channel", channel, "--config", config_file)
        failed = [line.lower() for line in lines if line.startswith("FAIL")]
        assert (code, len(failed)) == (2, 1) and permission.replace("_", " ") in failed[0], (permission, lines)
        assert not (discord.world.messages or discord.world.webhooks or discord.world.emoji), permission
        assert "made-up.token" not in "".join(lines)
