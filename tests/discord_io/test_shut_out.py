"""Places where commands reach the bot, though it cannot speak or see there."""

import pytest

from tests.discord_io.live import JOINS, OPENING, LiveTable
from tests.loopback import until
from tests.loopback.stored import stored
from tests.loopback.world import APP, Channel, snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")


def unannounced(discord, channel):
    discord.world.channels[channel.id] = channel
    return channel


def campaigns(discord, guild):
    return stored(discord.folder, "select name from campaigns where guild_id = ?", guild)


async def test_a_private_thread_says_how_to_add_the_bot_and_then_catches_up(discord):
    parent = discord.world.channels[await discord.new_channel(await discord.new_guild())]
    thread = unannounced(discord, Channel(parent.guild, parent, private=True, joined=False))
    live = LiveTable(discord, thread.id)
    opened = await live.gm(OPENING[0])
    await until(lambda: f"Mention <@{APP}> in a message to add it" in opened.text)
    for line in OPENING[1:]:
        await live.gm(line)
    await live.add()
    await until(lambda: live.trouble == "blocked")
    assert "mention the bot" in (await live.gm("/gm desk")).text
    assert not live.said(JOINS)

    thread.joined = True
    await discord.gateway.dispatch(thread.guild, "THREAD_CREATE", thread.payload())
    await until(lambda: live.said(JOINS) and discord.pinned(thread.id) and not live.trouble)


async def test_a_private_thread_that_the_bot_was_taken_out_of_says_the_same(discord):
    parent = discord.world.channels[await discord.new_channel(await discord.new_guild())]
    thread = unannounced(discord, Channel(parent.guild, parent, private=True)).id
    await discord.gateway.dispatch(parent.guild, "THREAD_CREATE", discord.world.channels[thread].payload())
    live = await LiveTable.open(discord, thread)
    assert not any(
        "is private" in message.text for message in discord.world.messages.values() if message.channel == thread
    )
    discord.world.channels[thread].joined = False
    added = await live.add()
    await until(lambda: "This thread is private" in added.text)


async def test_commands_without_the_bot_are_refused_with_its_invite_link(discord):
    channel = unannounced(discord, Channel(snowflake()))
    live = LiveTable(discord, channel.id)
    answer = await live.gm(OPENING[0])
    assert answer.refused
    assert "not a member of this server" in answer.text
    assert f"https://discord.com/oauth2/authorize?client_id={APP}&scope=bot+applications.commands&" in answer.text
    assert "\\" not in answer.text
    assert campaigns(discord, channel.guild) == []
    assert not (await live.gm("/help")).refused

    await discord.invite(channel.guild)
    assert not (await live.gm(OPENING[0])).refused


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_campaign_in_a_hidden_channel_has_a_real_name(discord, in_a_thread):
    guild = await discord.new_guild()
    await discord.deny(channel := await discord.new_channel(guild), "view_channel")
    if in_a_thread:
        channel = unannounced(discord, Channel(guild, discord.world.channels[channel])).id
    await discord.slash("gm", channel, OPENING[0])
    assert campaigns(discord, guild) == ["table"]
