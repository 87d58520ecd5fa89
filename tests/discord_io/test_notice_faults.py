"""Turn notices give up their buttons, and a private lobby keeps its secret, whatever Discord does meanwhile."""

import pytest

from tests.discord_io.live import OPENING, LiveTable
from tests.discord_io.speaking import say
from tests.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


def with_buttons(live):
    return [m for m in live.discord.public(live.channel) if m.buttons and m not in live.trackers]


async def next_turn(live):
    answer = await live.gm("/turn skip")
    assert not answer.refused
    return answer.original


@pytest.mark.parametrize(("how", "lands"), [(429, False), (502, False), (503, True), ("reset", False)])
async def test_an_old_notice_loses_its_buttons_after_a_passing_fault(discord, live, how, lands):
    (old,) = with_buttons(live)
    fault = discord.fail("PATCH", f"channels/{live.channel}/messages/{old.id}", how, lands=lands)
    new = await next_turn(live)
    await live.drained()
    assert (fault.hits, with_buttons(live)) == (1, [new])


async def test_a_deleted_notice_is_asked_for_once(discord, live):
    del discord.world.messages[with_buttons(live)[0].id]
    for _ in range(2):
        new = await next_turn(live)
        await live.drained()
    assert (with_buttons(live), len(live.refusals), live.trouble) == ([new], 1, "")


async def test_notices_catch_up_when_the_bot_can_see_the_channel_again(discord, live):
    await discord.deny(live.channel, "view_channel")
    for _ in range(2):
        new = await next_turn(live)
        await live.drained()
    await discord.deny(live.channel)
    await until(lambda: with_buttons(live) == [new])


async def test_notices_catch_up_when_an_archived_thread_is_reopened(discord):
    thread = await LiveTable.open(discord, await discord.new_thread(await discord.new_channel()))
    await discord.set_thread(thread.channel, archived=True)
    await next_turn(thread)
    await thread.drained()
    await discord.set_thread(thread.channel)
    new = await next_turn(thread)
    await until(lambda: with_buttons(thread) == [new])


async def test_a_tracker_that_discord_rejects_does_not_stop_the_notices(discord, live):
    tracker = f"channels/{live.channel}/messages/{live.trackers[0].id}"
    discord.fail("PATCH", tracker, 400, code=200000, times=None)
    new = await next_turn(live)
    await live.drained()
    assert with_buttons(live) == [new]


async def test_a_slow_tracker_does_not_retire_a_notice_that_came_meanwhile(discord, live):
    slow = discord.fail("PATCH", f"channels/{live.channel}/messages/{live.trackers[0].id}", "slow")
    await live.gm("/init end")
    await until(lambda: slow.hits)
    undone = await live.gm("/undo")
    assert not undone.refused
    await until(lambda: len(with_buttons(live)) == 2)
    new = with_buttons(live)[-1]
    slow.mend()
    await live.drained()
    assert with_buttons(live) == [new]


@pytest.mark.parametrize(("how", "code"), [(404, 10062), (503, 0), ("reset", 0)])
async def test_a_private_lobby_says_nothing_in_public_when_its_answers_fail(discord, how, code):
    table = LiveTable(discord, await discord.new_channel(await discord.new_guild()))
    for line in (f"{OPENING[0]} private:true", OPENING[1], "/zone add name:Vault"):
        await table.gm(line)
    fault = discord.fail("POST", "interactions", how, code=code)
    sent = await discord.send("gm", table.channel, "/init add sheet:Drone")
    await until(lambda: fault.hits and table.steps_of(sent))
    await say(table, "Soon.", "Quinn")
    assert [message.text for message in discord.public(table.channel)] == ["Soon."]
    assert not [path for _, path, _ in discord.rest.requests if path.startswith("channels/-")]


async def test_a_private_lobby_outlives_a_kill_and_opens_once_in_a_channel_that_refused_it(discord):
    table = LiveTable(discord, await discord.new_channel(await discord.new_guild()))
    for line in (f"{OPENING[0]} private:true", OPENING[1], "/zone add name:Draft", "/zone add name:Vault", OPENING[2]):
        await table.gm(line)
    await table.gm("/zone remove name:Draft")
    await discord.bots[0].kill()
    await discord.bots[0].start()
    await discord.deny(table.channel, "send_messages")
    assert discord.public(table.channel) == []
    await table.gm("/init open")
    await until(lambda: table.trouble)
    discord.fail("POST", table.messages, 503, lands=True)
    await discord.deny(table.channel)
    tracker = await until(lambda: discord.pinned(table.channel))
    assert (table.trackers, tracker.says("Vault"), len(tracker.files), table.said("Draft")) == ([tracker], True, 1, 0)
