"""Posts in character, their edits and their deletions, while Discord or an admin gets in the way."""

import pytest

from bot.discord_io import voices
from tests.discord_io.live import LiveTable
from tests.discord_io.speaking import REVISING, SENDING, edit, hooks, posts, say
from tests.loopback import Message, until

pytestmark = pytest.mark.asyncio(loop_scope="module")
PASSING = [(429, False), (503, False), (503, True), ("reset", False), ("reset", True)]


@pytest.mark.parametrize(("how", "lands"), PASSING)
async def test_an_edit_and_a_deletion_outlast_a_passing_fault(discord, live, how, lands):
    await say(live, "One.")
    await say(live, "Two.")
    one, two = posts(live)
    discord.fail("PATCH", REVISING, how, lands=lands)
    discord.fail("DELETE", REVISING, how, lands=lands)
    answers = [await edit(live, one, "Uno."), await discord.menu("gm", two, "Delete post")]
    await say(live, "Three.")
    assert [post.text for post in posts(live)] == ["Uno.", "Three."]
    assert not [answer for answer in answers if "could not be" in answer.text]


@pytest.mark.parametrize(("how", "lands"), [(429, False), (503, True), ("reset", False)])
async def test_a_long_post_keeps_its_parts_in_order_and_all_can_be_deleted(discord, live, how, lands):
    parts = [letter * 1500 for letter in "abc"]
    parts[-1] = parts[-1][:900]
    discord.fail("POST", SENDING, how, lands=lands)
    await live.gm("/say as:Drone 1 text:" + "\n\n".join(parts))
    await say(live, "After.")
    assert live.order(*parts, "After.") == [*parts, "After."]
    await discord.menu("gm", posts(live, parts[1])[0], "Delete post")
    await until(lambda: live.order(*parts, "After.") == ["After."])


@pytest.mark.parametrize(("method", "how"), [("GET", 403), ("GET", 503), ("POST", 503), ("POST", "reset")])
async def test_with_no_webhook_to_be_had_the_bot_speaks_and_its_post_can_be_edited(discord, live, method, how):
    discord.fail(method, f"channels/{live.channel}/webhooks", how, code=50013 if how == 403 else 0, lands=True)
    await say(live, "One.")
    await say(live, "Two.")
    assert (live.order("> One.", "Two."), len(posts(live)), len(hooks(live))) == (["> One.", "Two."], 1, 1)
    await edit(live, next(m for m in discord.public(live.channel) if m.says("One.")), "Uno.")
    await until(lambda: live.said("> Uno."))


async def test_an_edit_of_a_message_that_is_gone_says_so_and_holds_nothing_up(discord, live):
    await say(live, "One.")
    (post,) = posts(live)
    form = await discord.menu("gm", post, "Edit post")
    del discord.world.messages[post.id]
    answer = await discord.submit(form, say="Uno.")
    await until(lambda: "could not be" in answer.text)
    await say(live, "Two.")
    assert "Uno." in (await live.gm("/log show")).text


async def test_posts_can_still_be_changed_once_manage_webhooks_is_lost(discord, live):
    await say(live, "One.")
    await say(live, "Two.")
    one, two = posts(live)
    await discord.deny(live.channel, "manage_webhooks")
    await edit(live, one, "Uno.")
    await discord.menu("gm", two, "Delete post")
    await live.drained()
    assert [post.text for post in posts(live)] == ["Uno."]


async def test_a_webhook_that_is_moved_takes_no_post_with_it(discord, live):
    await say(live, "One.")
    (hook,) = hooks(live)
    await discord.move_webhook(hook, await discord.new_channel(live.guild))
    await say(live, "Two.")
    sent = [path for method, path, _ in discord.rest.requests if method == "POST" and hook["token"] in path]
    assert (len(sent), len(posts(live))) == (1, 2)
    answer = await discord.menu("gm", posts(live, "One.")[0], "Delete post")
    await until(lambda: "could not be" in answer.text)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_nor_does_one_whose_move_the_bot_has_not_heard_of(discord, live, in_thread):
    table = LiveTable(discord, await discord.new_thread(live.channel)) if in_thread else live
    await say(table, "One.", "Drone")
    elsewhere = await discord.new_channel(live.guild)
    hooks(live)[0]["channel_id"] = str(elsewhere)
    await say(table, "Two.", "Drone")
    assert (len(posts(table)), discord.public(elsewhere)) == (2, [])


@pytest.mark.parametrize("how", [502, "reset"])
async def test_a_post_in_doubt_is_not_mistaken_for_another_under_the_same_name(discord, live, how):
    await say(live, "One.")
    stray = Message(
        live.channel, None, {"username": "Drone 1", "content": "Stray."}, [], webhook=posts(live)[0].webhook
    )
    discord.world.messages[stray.id] = stray
    discord.fail("POST", SENDING, how)
    await live.gm("/say as:Drone 1 text:Two.")
    await live.drained()
    assert live.order("One.", "Stray.", "Two.") == ["One.", "Stray.", "Two."]


async def test_a_post_that_uses_up_the_rate_limit_is_there_once_and_can_be_edited(discord, live):
    discord.fail("POST", SENDING, "spent", retry_after=voices.TIMEOUT + 2)
    await say(live, "One.")
    await edit(live, posts(live)[0], "Uno.")
    await say(live, "Two.")
    assert live.order("One.", "Uno.", "Two.") == ["Uno.", "Two."]


async def test_no_webhook_reopens_an_archived_thread_where_the_bot_may_not_post(discord, live):
    thread = LiveTable(discord, await discord.new_thread(live.channel))
    await say(thread, "One.", "Drone")
    await discord.deny(live.channel, "send_messages_in_threads")
    await discord.set_thread(thread.channel, archived=True)
    await say(thread, "Two.", "Drone")
    assert (len(posts(thread)), thread.said("> Two.")) == (1, 1)


async def test_posts_wait_in_order_for_a_locked_thread(discord):
    thread = await LiveTable.open(discord, await discord.new_thread(await discord.new_channel()))
    await say(thread, "One.")
    await discord.set_thread(thread.channel, locked=True)
    discord.fail("POST", "interactions", 404, code=10062, times=None)
    for text in ("Two.", "Three."):
        sent = await discord.send("gm", thread.channel, f"/say as:Drone 1 text:{text}")
        await until(lambda sent=sent: thread.steps_of(sent))
    await until(lambda: thread.trouble)
    await discord.set_thread(thread.channel)
    await thread.drained()
    assert thread.order("One.", "Two.", "Three.") == ["One.", "Two.", "Three."]


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
async def test_a_change_that_keeps_failing_holds_nothing_up_and_lands_in_the_end(discord, live, method):
    await say(live, "One.")
    await say(live, "Two.")
    one, two = posts(live)
    fault = discord.fail(method, rf"webhooks/.*/messages/{one.id}$", "reset", times=None)
    answer = await (edit(live, one, "Uno.") if method == "PATCH" else discord.menu("gm", one, "Delete post"))
    await live.gm("/say as:Drone 1 text:Three.")
    await edit(live, two, "Dos.")
    await until(lambda: [post.text for post in posts(live)] == ["One.", "Dos.", "Three."])
    await until(lambda: "will follow" in answer.text)
    fault.mend()
    await live.drained()
    assert [post.text for post in posts(live)] == ["Uno.", "Dos.", "Three."][method == "DELETE" :]


async def test_a_later_edit_is_not_overwritten_by_one_that_was_failing(discord, live):
    await say(live, "One.")
    (post,) = posts(live)
    fault = discord.fail("PATCH", REVISING, "reset", times=None)
    answer = await edit(live, post, "Uno.")
    await until(lambda: "will follow" in answer.text)
    fault.mend()
    await edit(live, post, "Eins.")
    await live.drained()
    assert post.text == "Eins."


async def test_a_deleted_campaign_s_tracker_goes_after_a_passing_fault(discord, live):
    discord.fail("DELETE", live.edits, "reset")
    await discord.click("gm", (await live.gm("/campaign delete")).replies[0], "Delete it")
    await until(lambda: not live.trackers)
    await live.drained()
    assert not [message for message in discord.public(live.channel) if message.buttons]
