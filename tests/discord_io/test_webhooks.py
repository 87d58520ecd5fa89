"""Posts in character, against a Discord that checks names, caps and threads."""

import pytest

from tests.discord_io.live import LiveTable
from tests.discord_io.speaking import SENDING, hooks, posts, say
from tests.loopback import until, webhooks
from tests.loopback.world import BOT, Message
from tests.pictures import picture

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def warnings(live, user="gm"):
    """What the next command is told beside its own result."""
    answer = await live.discord.slash(user, live.channel, "/roll dice:d6")
    await live.drained()
    await live.discord.slash(user, live.channel, "/status")
    return [reply.text for reply in answer.replies if reply.viewer]


async def test_a_post_has_a_name_an_avatar_and_no_ping_and_keeps_its_place(discord, live):
    answer = await live.gm("/attack target:Drone 1 unit:Drone 2 end:true say:Fire <@1> @everyone")
    if answer.refused:
        answer = await live.gm("/attack target:Drone 2 end:true say:Fire <@1> @everyone")
    await live.drained()
    post, notice = discord.public(live.channel)[-2:]
    assert (post.body["allowed_mentions"], post.body.get("components")) == ({"parse": [], "users": []}, None)
    assert (post.body["username"][:5], "/emojis/" in post.body["avatar_url"], bool(notice.buttons)) == (
        "Drone",
        True,
        True,
    )
    await until(lambda: answer.original.id not in discord.world.messages)


async def test_threads_share_their_channels_webhook_even_when_archived(discord, live):
    thread = LiveTable(discord, await discord.new_thread(live.channel))
    await say(live, "Outside.")
    await say(thread, "Inside.", "Drone")
    await discord.set_thread(thread.channel, archived=True)
    await say(thread, "Awake.", "Drone")
    assert (len(hooks(live)), len(posts(live)), len(posts(thread))) == (1, 1, 2)
    await discord.submit(await discord.menu("gm", posts(thread)[0], "Edit post"), say="Within.")
    await until(lambda: thread.said("Within."))
    await discord.menu("gm", posts(thread)[1], "Delete post")
    await until(lambda: not thread.said("Awake."))


async def test_without_the_permission_a_gm_is_told_once_and_no_player_ever(discord, live):
    await discord.deny(live.channel, "manage_webhooks")
    await discord.slash("ana", live.channel, "/sheet suit name:Aegis power:1 mobility:1 defense:1")
    await discord.slash("ana", live.channel, "/say text:Hello?")
    await until(lambda: live.said("**Aegis**\n> Hello?"))
    assert await warnings(live, "ana") == []
    (told,) = await warnings(live)
    assert "Manage Webhooks" in told
    await say(live, "Still here.")
    await discord.bots[0].terminate()
    await discord.bots[0].start()
    await say(live, "And here.")
    assert (await warnings(live), live.refusals, posts(live)) == ([], [], [])
    await discord.deny(live.channel)
    await say(live, "Mended.")
    assert posts(live, "Mended.")


async def test_with_no_room_for_a_webhook_others_are_never_used(discord, live):
    for _ in range(webhooks.PER_CHANNEL):
        webhooks.add(discord.world, discord.world.channels[live.channel], BOT | {"id": "7"})
    answer = await say(live, "Crowded.")
    await until(lambda: "no room for one more webhook" in answer.text)
    assert posts(live) == []


@pytest.mark.parametrize("name", ["Clyde", "Lord of DISCORD", "a```b"])
async def test_a_name_that_discord_refuses(live, name):
    answer = await say(live, "Me.", name)
    await until(lambda: "refuses some names" in answer.text)
    assert (posts(live), live.said("> Me.")) == ([], 1)


async def test_a_lost_webhook_is_made_again_and_its_posts_say_that_they_are_stuck(discord, live):
    await say(live, "One.")
    del discord.world.webhooks[int(hooks(live)[0]["id"])]
    await say(live, "Two.")
    assert len({post.webhook for post in posts(live)}) == 2
    answer = await discord.menu("gm", posts(live, "One.")[0], "Delete post")
    await until(lambda: "A moderator can delete it" in answer.text)
    assert "One." not in (await live.gm("/log show")).text


async def test_a_long_rate_limit_holds_up_neither_the_answer_nor_the_post(discord, live):
    discord.rest.deadline = 3
    limit = discord.fail("POST", SENDING, 429, times=None, retry_after=600)
    answer = await say(live, "One.")
    await say(live, "Two.")
    assert (answer.waited < 3, live.order("> One.", "> Two."), limit.hits) == (True, ["> One.", "> Two."], 1)


@pytest.mark.parametrize(("how", "lands"), [(502, True), (502, False), ("reset", True), ("reset", False)])
async def test_a_post_in_doubt_is_there_once(discord, live, how, lands):
    await say(live, "Earlier.")
    discord.fail("POST", SENDING, how, lands=lands)
    await say(live, "Doubtful.")
    assert (live.said("Earlier."), live.said("Doubtful.")) == (1, 1)
    (message,) = [message for message in discord.public(live.channel) if message.says("Doubtful.")]
    assert "Written by" in (await discord.menu("ana", message, "Who posted this")).text


@pytest.mark.parametrize("lands", [True, False])
async def test_after_a_kill_a_post_is_there_once_and_the_token_is_nowhere(discord, live, lands):
    (bot,) = discord.bots
    await say(live, "Earlier.")
    for _ in range(150):  # more than a page of history
        chat = Message(live.channel, None, {"content": "Chatter"}, [])
        discord.world.messages[chat.id] = chat
    sending = discord.fail("POST", SENDING, "hang", lands=lands)
    await discord.send("gm", live.channel, "/say as:Drone 1 text:Last words.")
    await until(lambda: sending.hits)
    await bot.kill()
    await bot.start()
    await live.drained()
    assert (len(posts(live, "Last words.")), len(hooks(live))) == (1, 1)
    token = hooks(live)[0]["token"].encode()
    assert not [file for file in discord.folder.iterdir() if file.is_file() and token in file.read_bytes()]


async def test_a_channel_where_the_bot_may_not_post_gets_no_webhook(discord, live):
    await discord.deny(live.channel, "send_messages", "embed_links")
    await say(live, "Psst.")
    await live.gm("/say as:Drone 1 text:[[d1000]]")
    await until(lambda: live.said("🎲 d1000 ("))
    assert (hooks(live), live.said("> Psst.")) == ([], 1)


async def test_a_portraits_link_is_made_when_it_first_speaks_and_again_when_it_dies(discord, live):
    def portraits():
        return [number for number, emoji in discord.world.emoji.items() if emoji["name"].startswith("rk_p_")]

    await live.gm(f"/sheet portrait sheet:Drone image:{discord.upload(picture()[1])}")
    assert portraits() == []
    await say(live, "One.")
    await say(live, "Two.", "Drone 2")
    (first,) = portraits()
    del discord.world.emoji[first]
    discord.world.emoji |= {
        n: {"id": str(n), "name": f"rk_i_{n}", "roles": []} for n in range(1, 2000 - len(discord.world.emoji) + 1)
    }
    await discord.bots[0].terminate()
    await discord.bots[0].start()
    await say(live, "Three.")
    (second,) = portraits()
    discord.fail("GET", "applications", 403, times=None)
    await say(live, "Four.", "Quinn")
    links = [post.body["avatar_url"].rpartition("/")[2] for post in posts(live)]
    assert (links, len(discord.world.emoji)) == ([f"{first}.png", f"{first}.png", f"{second}.png", "1.png"], 2000)


async def test_a_duel_in_a_thread_keeps_its_posts_there(discord, live):
    thread = LiveTable(discord, await discord.new_thread(live.channel))
    for user, name in (("ana", "Aegis"), ("bob", "Kestrel")):
        await discord.slash(user, thread.channel, f"/sheet suit name:{name} power:1 mobility:1 defense:9")
    await discord.slash("ana", thread.channel, "/attack target:Kestrel say:Have at you.")
    notice = await until(lambda: next((m for m in discord.public(thread.channel) if "Accept" in m.buttons), None))
    await discord.click("bob", notice, "Accept")
    await discord.slash("bob", thread.channel, "/action pass say:I wait.")
    await until(lambda: thread.said("Have at you.") and thread.said("I wait."))
    assert (sorted(post.body["username"] for post in posts(thread)), posts(live)) == (["Aegis", "Kestrel"], [])
