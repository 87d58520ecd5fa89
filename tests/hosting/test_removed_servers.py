"""A server that has removed the bot is kept, unless the host has set a time."""

import pytest

from bot.hosting.hourly import Hourly
from bot.storage import servers

DAYS = "[privacy]\nerase_removed_after_days = 3\n"


@pytest.fixture(autouse=True)
def _first_check_in_an_hour(monkeypatch):
    """The simulator would wait out a minute in real time."""
    monkeypatch.setattr(Hourly.start, "__defaults__", (3600,))


@pytest.mark.parametrize(("database_settings", "erased"), [("", False), (DAYS, True)])
async def test_it_is_erased_after_that_time_and_a_backup(table, tmp_path, erased, monkeypatch):
    async def held():
        async with table.bot.database.read() as db:
            return await servers.all_ids(db), set(await servers.removed(db))

    other, get_guild = table.second_server(), table.bot.get_guild
    for each in (table, other):
        await each.gm("/campaign create name:Saga")
    kept, gone = table.server.guild.id, other.server.guild.id
    for _ in range(2):  # the time starts again when the bot is invited back
        monkeypatch.setattr(table.bot, "get_guild", get_guild)
        await table.bot.get_cog("RemovedServers").note()
        assert await held() == ({kept, gone}, set())
        monkeypatch.setattr(table.bot, "get_guild", lambda guild: None if guild == gone else get_guild(guild))
        await table.bot.get_cog("RemovedServers").note()
        await table.wait(70)
        assert await held() == ({kept, gone}, {gone})
    await table.wait(4)
    assert await held() == (({kept}, set()) if erased else ({kept, gone}, {gone}))
    assert len(list(tmp_path.glob("backups/*before-erasure*"))) == erased
