"""What a host owes to those whose data the bot holds."""

import os
import sqlite3

from bot.storage.claims import sqlite_file
from tests.hosting.tools import roundkeeper
from tests.loopback import until


async def played(discord, url, config=""):
    bot = await discord.start(database=url, config=config)
    channels = [await discord.new_channel(await discord.new_guild()) for _ in range(2)]
    for channel in channels:
        await discord.slash("gm", channel, "/campaign create name:Saga")
        await discord.slash("ana", channel, "/sheet person name:Léa weight:60")
        await discord.slash("ana", channel, "/say text:A secret past.")
    return bot, channels, [discord.world.channels[channel].guild for channel in channels]


async def test_a_host_lists_and_erases_a_person_a_campaign_and_a_server(discord, url, config_file, config):
    async def run(*arguments):
        code, lines = await roundkeeper(discord, *arguments, "--config", config_file)
        return code, "\n".join(lines)

    bot, channels, guilds = await played(discord, url)
    ana = discord.users["ana"]
    assert f"user {ana} 'ana': 2 steps" in (await run("list", "--server", guilds[0]))[1]
    assert (await run("erase", "--user", ana, "--yes"))[0] == 1, "not beside a running bot"
    await bot.terminate()
    assert f"user {discord.users['gm']}, a GM" in (await run("list", "--server", guilds[0]))[1]
    assert (await run("erase", "--user", ana + 1, "--yes"))[0] == (await run("list", "--server", 5))[0] == 2
    assert (await run("erase", "--user", ana, "--yes"))[0] == 0
    assert str(ana) not in (await run("list", "--server", guilds[1]))[1]
    assert (await run("erase", "--campaign", 999, "--yes"))[0] == 2
    assert (await run("erase", "--server", guilds[0], "--yes"))[0] == 0
    listed = (await run("list"))[1]
    assert (str(guilds[0]) in listed, str(guilds[1]) in listed) == (False, True)
    assert len(list(config.backups.folder.glob("*before-erasure*"))) == 1
    await bot.start()
    book = (await discord.slash("gm", channels[1], "/log export of:campaign format:markdown")).replies[-1].files[0]
    assert b"secret past" not in book


async def test_the_hosts_policy_is_shown(discord, url):
    _, channels, _ = await played(discord, url, '[privacy]\npolicy = "https://example.org/policy"\n')
    assert "<https://example.org/policy>" in (await discord.slash("ana", channels[0], "/privacy forget")).text


async def test_an_import_beside_a_running_bot_is_refused_where_sqlite_could_corrupt(
    discord, url, config_file, tmp_path
):
    await played(discord, url)
    await roundkeeper(discord, "export-campaign", 1, tmp_path / "a.gz", "--config", config_file)
    arguments = (
        "import-campaign",
        tmp_path / "a.gz",
        "--server",
        await discord.new_guild(),
        "--gm",
        discord.users["gm"],
    )
    unsafe = bool(sqlite_file(url)) and sqlite3.sqlite_version_info < (3, 51, 3)
    assert (await roundkeeper(discord, *arguments, "--config", config_file))[0] == unsafe


async def test_a_start_sweeps_a_killed_backup_and_restores_commands_that_discord_lost(discord, url, config):
    bot = await discord.start(database=url, config=f'[backups]\nfolder = "{config.backups.folder}"\n')
    await bot.kill()
    config.backups.folder.mkdir(exist_ok=True)
    name = "roundkeeper" if sqlite_file(url) else url.rpartition("/")[2]
    old, fresh = (config.backups.folder / f"{name}-manual-{each}.partial" for each in "ab")
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    registered, discord.world.commands = len(discord.world.commands), []
    await bot.start()
    await until(lambda: not old.exists())
    assert (fresh.exists(), len(discord.world.commands)) == (True, registered)
