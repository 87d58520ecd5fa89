"""A request that Discord throttles is waited out or given up, and takes no other request down with it."""

import asyncio

import pytest

from bot.discord_io import channel_access, voices
from tests.discord_io.live import LiveTable
from tests.discord_io.speaking import REVISING, SENDING, edit, posts, say
from tests.loopback import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_messages_flow_again_after_a_global_limit_that_outlasted_a_look_at_a_channel(discord, live):
    thread = LiveTable(discord, await discord.new_thread(live.channel))
    await say(thread, "One.", "Drone")
    await discord.set_thread(thread.channel, archived=True)  # so that the export has to ask about it
    limit = discord.fail(
        "GET", f"channels/{thread.channel}$", 429, retry_after=channel_access.SECONDS + 2, everywhere=True
    )
    export = await live.gm("/story export")
    await until(lambda: export.text and not export.text.startswith("⏳"))
    await live.add()
    await until(lambda: live.said("Drone 3 joins"))
    assert limit.hits == 1


async def test_a_post_that_the_webhook_took_too_long_over_is_not_sent_once_the_limit_ends(discord, live):
    await say(live, "One.")
    limit = discord.fail("POST", SENDING, 429, retry_after=voices.TIMEOUT + 1)
    await say(live, "Two.")
    await edit(live, posts(live)[0], "Uno.")  # it queues behind the post, on the same webhook
    await until(lambda: live.said("Uno."))
    assert (limit.hits, live.said("Two."), live.said("> Two.")) == (1, 1, 1)


@pytest.mark.parametrize("how", [429, "slow"])
async def test_a_result_does_not_wait_for_the_edit_of_an_old_notice(discord, live, how):
    await discord.slash("ana", live.channel, "/sheet suit name:Aegis power:4 mobility:4 defense:20")
    await discord.slash("ana", live.channel, "/init join")
    notice = await until(lambda: next((m for m in discord.public(live.channel) if "Refuse" in m.buttons), None))
    await live.drained()
    fault = discord.fail("PATCH", f"channels/{live.channel}/messages/{notice.id}", how, times=None, retry_after=2)
    await discord.click("gm", notice, "Refuse")
    await until(lambda: fault.hits)
    result = await live.hit(7)
    assert (result.deferred, live.said("takes 7 damage"), bool(notice.buttons)) == (False, 1, True)
    fault.mend()
    await live.drained()
    assert not notice.buttons


@pytest.mark.parametrize("how", [429, 502])
async def test_a_post_keeps_its_voice_while_the_edit_of_an_old_one_is_throttled(discord, live, how):
    await say(live, "One.")
    fault = discord.fail("PATCH", REVISING, how, times=None, retry_after=voices.TIMEOUT + 3)
    editing = asyncio.create_task(edit(live, posts(live)[0], "Uno."))
    await until(lambda: fault.hits)
    await live.gm("/say as:Drone 1 text:Two.")
    await until(lambda: live.said("Two."))
    assert [post.text for post in posts(live)] == ["One.", "Two."]
    answer = await editing
    await until(lambda: "will follow" in answer.text)
    fault.mend()
    await live.drained()
    assert [post.text for post in posts(live)] == ["Uno.", "Two."]
