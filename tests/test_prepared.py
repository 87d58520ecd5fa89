"""A test cannot tell a set-up that was copied from one that was played."""

from contextlib import asynccontextmanager

import pytest
import simcord

from bot.demo.server import SETTLE_SECONDS, simulated_bot
from tests.files import everything
from tests.prepared import allow_snapshots, install_commands, install_database, prepared
from tests.table import LoadedDice, Table, buttons_of, text_of


@pytest.fixture
def new_table(tmp_path_factory):
    @asynccontextmanager
    async def started():
        install_database(folder := tmp_path_factory.mktemp("bot"))
        async with simcord.run(simulated_bot(folder, dice := LoadedDice()), settle_timeout=SETTLE_SECONDS) as env:
            install_commands(env)
            allow_snapshots(table := Table(env, dice, {}, None), folder)
            yield table
            await table.bot.database.close()

    return started


async def test_a_copy_goes_on_like_the_original(new_table):
    played, outcomes = [], []

    @prepared
    async def set_up(table):
        played.append(table)
        await table.cybersuit()
        await table.ana("/attack target:Drone")
        await table.gm("/campaign set setting:deadline value:1h")
        return table.gm

    for _ in range(2):
        async with new_table() as table:
            assert await set_up(table) is table.gm
            await table.wait(1.55)  # not on a heartbeat, which the copy has a microsecond later
            assert (await table.state())["turn"] == "Drone"
            await table.gm("/attack target:Aegis")
            channel = [(each.id, text_of(each), buttons_of(each)) for each in table.channel.history()]
            outcomes.append((channel, (await everything(table)).splitlines(), table.dice.rolled))
    assert len(played) == 1
    for original, copy in zip(*outcomes, strict=True):
        assert copy == original


async def test_what_happened_before_a_set_up_is_kept(new_table):
    async with new_table() as table:
        await table.ronde()
    async with new_table() as table:
        await table.gm("/campaign create name:Saga")
        await table.ronde()
        assert "Saga" in await everything(table)
