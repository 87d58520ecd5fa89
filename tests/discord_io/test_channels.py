"""Admins delete things, lock them, and take permissions away."""

import asyncio

import pytest

from tests.discord_io.live import JOINS, OPENING, LiveTable
from tests.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_deleted_tracker_is_posted_and_pinned_again_each_time(discord, live):
    for amount in (1, 2):
        del discord.world.messages[discord.pinned(live.channel).id]
        await live.hit(amount)
        await live.drained()
        assert live.trackers == [discord.pinned(live.channel)]


async def test_a_tracker_whose_posting_failed_but_landed_is_not_doubled_or_left_stale(discord, live):
    del discord.world.messages[discord.pinned(live.channel).id]
    fault = discord.fail("POST", live.messages, 503, lands=True)
    await live.hit(1)
    await until(lambda: fault.hits)
    await live.gm("/condition add unit:Drone 1 name:soaked")
    await live.drained()
    assert live.trackers == [discord.pinned(live.channel)]
    assert "soaked" in live.trackers[0].text


async def test_a_tracker_that_landed_unknown_to_the_bot_and_was_deleted_is_posted_again(discord, live):
    del discord.world.messages[discord.pinned(live.channel).id]
    discord.fail("POST", live.messages, 503, lands=True)
    await live.hit(1)
    del discord.world.messages[(await until(lambda: live.trackers))[0].id]
    await live.hit(2)
    await live.drained()
    assert live.trackers == [discord.pinned(live.channel)]


async def test_a_failed_tracker_edit_is_tried_again_with_no_further_command(discord, live):
    fault = discord.fail("PATCH", live.edits, 503)
    await live.gm("/condition add unit:Drone 1 name:soaked")
    await live.drained()
    assert fault.hits == 1
    assert "soaked" in discord.pinned(live.channel).text


async def test_when_edits_to_an_old_tracker_are_throttled_a_new_one_replaces_it(discord, live):
    old = discord.pinned(live.channel)
    discord.fail("PATCH", f"channels/{live.channel}/messages/{old.id}", 429, code=30046, times=None)
    await live.hit(1)
    await live.drained()
    assert live.trackers == [discord.pinned(live.channel)] != [old]


async def test_a_failed_pin_is_tried_again_on_the_same_tracker(discord):
    channel = await discord.new_channel()
    discord.fail("PUT", f"channels/{channel}/messages/pins", 503)
    live = await LiveTable.open(discord, channel)
    assert live.trackers == [discord.pinned(channel)]


async def test_with_the_pins_full_the_fight_carries_on_unpinned(discord):
    channel = await discord.new_channel()
    fault = discord.fail("PUT", f"channels/{channel}/messages/pins", 400, code=30003, times=None)
    live = await LiveTable.open(discord, channel)
    await live.hit(1)
    await live.drained()
    assert (len(live.trackers), discord.pinned(channel), fault.hits, live.trouble) == (1, None, 1, "")


@pytest.mark.parametrize(
    ("permission", "named", "tracked"),
    [
        ("view_channel", "View Channel", False),
        ("send_messages", "Send Messages:", False),
        ("send_messages_in_threads", "Send Messages in Threads", False),
        ("embed_links", "Embed Links", True),
        ("attach_files", "Attach Files", True),
        ("pin_messages", "Pin Messages", True),
    ],
)
async def test_a_missing_permission_is_named_and_play_goes_on(discord, permission, named, tracked):
    channel = await discord.new_channel(await discord.new_guild())
    await discord.deny(channel, permission)
    live = LiveTable(discord, await discord.new_thread(channel) if "threads" in permission else channel)
    started, *_ = [await live.gm(line) for line in OPENING]
    await live.add()
    await live.hit(7)
    await live.drained()
    assert named in started.text
    story = ["opens a Cybersuit fight", "Round 1", JOINS, "takes 7 damage"]
    assert live.order(*story) == story
    assert (len(live.trackers), live.trouble) == ((1, "") if tracked else (0, "blocked"))
    assert len(live.refusals) == (0 if tracked else 1)


async def test_a_private_command_offers_a_click_to_post_what_the_channel_refuses(discord, live):
    await discord.deny(live.channel, "send_messages")
    added = await live.add()
    offer = await until(lambda: next((reply for reply in added.replies if "Post it" in reply.buttons), None))
    assert {reply.viewer for reply in added.replies} == {"gm"}, "its options must stay private"
    await discord.click("gm", offer, "Post it")
    assert live.said(JOINS) == 1
    assert "Nothing is waiting" in (await discord.click("gm", offer, "Post it")).text


async def test_when_a_permission_comes_back_the_channel_catches_up_by_itself(discord, live):
    await discord.deny(live.channel, "view_channel")
    await live.add()
    await until(lambda: live.trouble == "blocked")
    assert "cannot post there" in (await live.gm("/gm desk")).text
    await discord.deny(live.channel)
    await live.drained()
    await until(lambda: not live.trouble)
    assert live.said(JOINS) == 1
    assert "Drone 3" in discord.pinned(live.channel).text


async def test_trouble_clears_though_interactions_carried_every_message(discord, live):
    await discord.deny(live.channel, "view_channel")
    await live.hit(250)
    await until(lambda: live.trouble == "blocked")
    before = discord.pinned(live.channel).text
    await discord.deny(live.channel)
    await until(lambda: not live.trouble)
    assert discord.pinned(live.channel).text != before


@pytest.fixture
def in_thread(discord):
    async def open_table():
        parent = await discord.new_channel(await discord.new_guild())
        live = await LiveTable.open(discord, await discord.new_thread(parent))
        (fight,) = await discord.suggest("gm", parent, "/init end encounter:")
        return live, lambda: discord.slash("gm", parent, f"/init end encounter:{fight}")

    return open_table


async def test_an_archived_thread_is_reopened_by_the_result(discord, in_thread):
    live, end_from_outside = await in_thread()
    await discord.set_thread(live.channel, archived=True)
    await end_from_outside()
    await live.drained()
    assert "Over" in live.trackers[0].text
    assert (live.refusals, discord.pinned(live.channel)) == ([], None)


async def test_a_locked_thread_gets_its_messages_once_unlocked(discord, in_thread):
    live, end_from_outside = await in_thread()
    await discord.set_thread(live.channel, archived=True, locked=True)
    told = len(discord.public(live.channel))
    await end_from_outside()
    await until(lambda: live.trouble == "blocked")
    await discord.set_thread(live.channel)
    await live.drained()
    assert len(discord.public(live.channel)) > told
    assert len(live.refusals) == 1


async def test_a_fight_whose_channel_is_deleted_is_not_retried_and_can_be_ended(discord, in_thread):
    live, end_from_outside = await in_thread()
    await discord.delete_channel(live.channel)
    await until(lambda: live.trouble == "gone")
    assert not (await end_from_outside()).refused
    await live.drained()
    assert len(live.refusals) == 1


async def test_a_removed_bot_drops_its_messages_and_takes_the_fight_up_when_invited_again(discord, live):
    fault = discord.fail("POST", live.messages, "hang")
    await live.add()
    await until(lambda: fault.hits)
    await discord.kick(live.guild)
    await until(lambda: live.trouble == "gone")
    fault.mend()
    await live.drained()
    assert len(live.refusals) == 1
    await discord.invite(live.guild)
    await until(lambda: not live.trouble)
    assert "Drone 3" in discord.pinned(live.channel).text


async def test_a_result_gets_past_automod_without_the_players_words(discord, live):
    discord.fail("POST", "interactions", 400, code=200000)
    discord.fail("POST", live.messages, 400, code=200000)
    await live.gm("/roll dice:d20 reason:forbidden words")
    await live.drained()
    assert (live.said("forbidden words"), live.said(" rolls "), live.said("A message filter blocked")) == (0, 1, 1)


async def test_a_message_that_discord_rejects_holds_up_no_other(discord, live):
    discord.fail("POST", live.messages, 400, code=50035)
    await live.add()
    await live.hit(7)
    await live.drained()
    assert live.order(JOINS, "takes 7 damage") == ["takes 7 damage"]


async def test_a_private_answer_that_discord_rejects_is_not_met_with_silence(discord, live):
    discord.fail("POST", "interactions", 400, code=50035)
    assert "code 50035" in (await live.gm("/log export")).text


async def test_a_gm_role_counts_before_the_cache_knows_it(discord, live):
    role, line, guild = 424242, "/init add sheet:Drone", discord.world.channels[live.channel].guild
    await discord.slash("gm", live.channel, f"/campaign gm role:{role}")
    assert (await discord.slash("ana", live.channel, line)).refused
    # As just after connecting: the command comes first, and then its server with the roles.
    await discord.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild), "unavailable": True})
    command = asyncio.create_task(discord.slash("ana", live.channel, line, roles=[role]))
    await asyncio.sleep(0.2)
    server = discord.world.guild_payload(guild) | {"unavailable": False}
    server["roles"].append({"id": str(role), "name": "GMs", "permissions": "0"})
    await discord.gateway.dispatch(guild, "GUILD_CREATE", server)
    assert not (await command).refused


async def test_commands_at_once_are_told_in_the_order_of_their_steps(discord, live):
    amounts = range(1, 21)
    lines = (f"/damage target:{'Drone 1' if amount % 5 else 'Nobody'} amount:{amount}" for amount in amounts)
    sent = [await discord.send("gm", live.channel, line) for line in lines]
    assert [(await each.answer()).refused for each in sent] == [not amount % 5 for amount in amounts]
    await live.drained()
    told = [f"takes {amount} damage" for amount in amounts if amount % 5]
    assert live.order(*told) == told
