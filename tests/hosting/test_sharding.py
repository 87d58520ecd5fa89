import asyncio
import random

import pytest
from sqlalchemy import insert

from bot.core.work import POST
from bot.storage import outbox, tables
from bot.storage.database import own_connection
from bot.text.post import Post
from tests.hosting import postgres
from tests.hosting.tools import execute
from tests.loopback import until


@pytest.mark.parametrize("count", [1, 2, 3, 16, 1000])
async def test_the_database_assigns_a_server_to_the_same_shard_as_discord(open_database, count):
    # Ids just under a multiple of 2²² go wrong if the division rounds, or passes through a float.
    times = [0, 1, (1 << 41) - 1, *random.Random(count).sample(range(1 << 41), 50)]
    guilds = [moment << 22 | low for moment in times for low in (0, (1 << 22) - 1)]
    database = await open_database()
    async with database.write() as db:
        await outbox.add(db, [outbox.item(guild, 1, None, "") for guild in guilds])
        for shard in {(guild >> 22) % count for guild in guilds}:
            found = [item.guild for item in await outbox.undelivered(db, (count, [shard]))]
            assert found == [guild for guild in guilds if (guild >> 22) % count == shard]


@postgres.needed
async def test_two_processes_share_a_database_and_each_serves_only_its_own_servers(discord, url):
    channels = [await discord.new_channel(await discord.new_guild(shard, 2)) for shard in (0, 1)]
    guilds = [discord.world.channels[channel].guild for channel in channels]
    bots = [discord.prepare(database=url, config=f"[sharding]\ncount = 2\nshard = {shard}") for shard in (0, 1)]
    await asyncio.gather(*(bot.start() for bot in bots))  # together, on a database with no tables yet

    async def begin(channel):
        for user, line in [
            ("gm", "/init start system:ronde"),
            ("ana", "/sheet person name:Léa weight:60"),
            ("gm", "/sheet person name:Merc weight:90 npc:true"),
            ("ana", "/init join"),
            ("gm", "/init add sheet:Merc"),
            ("gm", "/init begin"),
        ]:
            assert not (await discord.slash(user, channel, line)).refused

    await asyncio.gather(*map(begin, channels))
    assert [await bot.terminate() for bot in bots] == [0, 0]
    assert all(map(discord.pinned, channels))

    # Each server is left a message to send and a timer that is overdue; shard 1's are the older.
    await execute(url, f"update encounters set due_at = 2 - (guild_id = {guilds[1]})::int where channel_id is not null")
    async with own_connection(url) as db, db.begin():
        for number in (1, 0):
            row = {"guild_id": guilds[number], "channel_id": channels[number], "post": POST.dumps(Post("Unsaid"))}
            await db.execute(insert(tables.outbox).values(id=2 - number, **row))

    async def overdue():
        return [guild for (guild,) in await execute(url, "select guild_id from encounters where due_at < 3")]

    for shard, left in ((0, [guilds[1]]), (1, [])):
        await bots[shard].start()
        await until(lambda shard=shard: discord.said(channels[shard], "Unsaid"))
        async with asyncio.timeout(30):
            while guilds[shard] in await overdue():
                await asyncio.sleep(0.05)
        assert await bots[shard].terminate() == 0
        assert await overdue() == left
        assert [discord.said(channel, "Unsaid") for channel in channels] == [1, shard]
    assert sum(method == "PUT" and path.endswith("/commands") for method, path, _ in discord.rest.requests) == 1
    assert not any("Traceback" in bot.log for bot in bots)
