"""Messages written in the message box, against a Discord that fails and a bot that is killed."""

import asyncio

import pytest
import pytest_asyncio

from tests.discord_io.live import QUICK, LiveTable
from tests.discord_io.speaking import SENDING, posts
from tests.loopback import loopback, until
from tests.loopback.stored import stored
from tests.pictures import picture

pytestmark = pytest.mark.asyncio(loop_scope="module")
READING = QUICK + "[discord]\nread_messages = true\n"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with loopback(tmp_path_factory.mktemp("loopback")) as discord:
        discord.world.reading = True
        await discord.start(config=READING)
        yield discord


class Chat(LiveTable):
    async def write(self, text, user="ana", **more):
        return await self.discord.write(user, self.channel, text, **more)

    async def settled(self):
        """Once the bot has dealt with all that came before one more message."""
        last = await self.write("", "cid")
        await until(lambda: str(last.id) in stored(self.discord.folder, "select value from notes"))
        del self.discord.world.messages[last.id]
        await self.drained()

    def holding(self, text):
        """The name on each message that has the text."""
        found = (message for message in self.discord.public(self.channel) if message.says(text))
        return [m.writer["author"]["username"] if m.writer else m.body.get("username", "bot") for m in found]

    async def book(self):
        await self.settled()
        return (await self.gm("/story export format:markdown")).replies[-1].files[0].decode()

    def original(self):
        return rf"channels/{self.channel}/messages/\d+$"


@pytest_asyncio.fixture(loop_scope="module")
async def chat(discord):
    table, logged = Chat(discord, await discord.new_channel(await discord.new_guild())), len(discord.bots[0].log)
    await table.gm("/campaign create name:Saga")
    await discord.slash("ana", table.channel, "/sheet person name:Léa weight:60")
    await table.gm("/campaign set setting:chat value:character here:true")
    await table.drained()
    yield table
    for fault in discord.rest.faults:
        fault.mend()
    assert "Traceback" not in discord.bots[0].log[logged:]


async def test_a_message_is_posted_again_with_its_dice_pictures_and_reply(discord, chat):
    asked = await chat.write("Who goes there?", "gm")
    reply = {"message_id": str(asked.id), "channel_id": str(chat.channel), "guild_id": str(chat.guild)}
    files = {"a.png": picture()[1], "SPOILER_b.png": picture("blue")[1]}
    await chat.write("Me, <@12>. [[d1+6]]", files=files, type=19, message_reference=reply)
    book = await chat.book()
    narration, first, second = posts(chat)
    assert (chat.holding("Who goes"), chat.holding("Me, <@12>. [🎲\u00a07]")) == (["Narrator"], ["Léa"])
    assert f"/{chat.channel}/{asked.id}>" in first.text and first.body["allowed_mentions"]["parse"] == []
    assert [post.attachments[0]["filename"] for post in (first, second)] == ["image.webp", "SPOILER_image.webp"]
    assert not narration.files and not [message for message in discord.public(chat.channel) if message.writer]
    assert book.count("Me, ") == 1 and book.count("with a picture") == 2


async def test_a_name_picks_ones_own_speaker_and_an_aside_is_left_alone(discord, chat):
    await discord.slash("ana", chat.channel, "/sheet ship name:Aube")
    await chat.gm("/sheet person name:Merc weight:90 npc:true")
    for user, text in (
        ("ana", "aube: One."),
        ("ana", "Merc: Two."),
        ("gm", "Merc: Three."),
        ("gm", "Léa: Four."),
        ("ana", "(( Five."),
        ("bob", "Six."),
    ):
        await chat.write(text, user)
    book = await chat.book()
    words = ("One.", "Merc: Two.", "Three.", "Léa: Four.", "Five.", "Six.")
    assert [chat.holding(each) for each in words] == [["Aube"], ["Aube"], ["Merc"], ["Narrator"], ["ana"], ["bob"]]
    assert "Five" not in book and "### bob\n\nSix." in book


async def test_a_long_message_in_a_thread_goes_whole(discord, chat):
    thread = Chat(discord, await discord.new_thread(chat.channel))
    await thread.write("*" + "It rains. " * 390 + "End.*")
    await thread.settled()
    assert thread.holding("It rains") == ["Léa"] * 3 and not posts(chat)


@pytest.mark.parametrize(
    "more",
    [
        {"files": {"notes.pdf": b"%PDF"}},
        {"files": {"torn.png": b"not a picture"}},
        {"sticker_items": [{"id": "5", "name": "wave", "format_type": 1}]},
        {"text": "Hello [[d0]]"},
    ],
)
async def test_what_cannot_be_carried_stays_as_it_is_and_enters_the_story(chat, more):
    await chat.write(**{"text": "Hello"} | more)
    assert "### Léa\n\nHello" in await chat.book() and chat.holding("Hello") == ["ana"]
    assert chat.said("Your message stays as it is") == ("text" in more)


@pytest.mark.parametrize("lacking", ["manage_messages", "manage_webhooks", "read_message_history"])
async def test_without_a_permission_it_stays_and_a_gm_is_told(discord, chat, lacking):
    await discord.deny(chat.channel, lacking)
    message = await chat.write("Hello")
    await chat.settled()
    await discord.rewrite(message, "Hello again")
    assert "Hello again" in await chat.book() and chat.holding("Hello") == ["ana"]
    answer = await chat.gm("/roll dice:d6")
    await until(lambda: lacking.replace("_", " ").title() in answer.text)


@pytest.mark.parametrize(
    ("method", "how", "options", "left"),
    [
        ("DELETE", 403, {"code": 50013}, "ana"),
        ("DELETE", 429, {"times": 2}, "Léa"),
        ("DELETE", "reset", {"lands": True}, "Léa"),
        ("DELETE", 500, {"lands": True}, "Léa"),
        ("GET", 503, {}, "Léa"),
        ("POST", "reset", {"lands": True}, "Léa"),
        ("POST", 429, {"times": 2}, "Léa"),
        ("POST", 400, {"code": 200000}, "ana"),
    ],
)
async def test_under_a_fault_the_channel_has_it_once_and_so_has_the_story(discord, chat, method, how, options, left):
    fault = discord.fail(method, SENDING if method == "POST" else chat.original(), how, **options)
    await chat.write("Hello")
    assert ((await chat.book()).count("Hello"), chat.holding("Hello"), bool(fault.hits)) == (1, [left], True)


@pytest.mark.parametrize("edited", ["", "Goodbye"])
async def test_a_message_that_changes_in_flight_takes_its_copy_back(discord, chat, edited):
    fault, message = discord.fail("POST", SENDING, "slow"), await chat.write("Hello [[d1]]")
    await until(lambda: fault.hits)
    await (discord.rewrite(message, edited) if edited else discord.erase(message))
    fault.mend()
    book = await chat.book()
    assert ("Hello" in book, chat.holding("Hello"), chat.holding("Goodbye")) == (False, [], ["ana"] * bool(edited))
    assert edited in book and chat.holding("= 1") == ["Léa"], "its dice stay"


@pytest.mark.parametrize(("method", "lands"), [("POST", False), ("POST", True), ("DELETE", False), ("DELETE", True)])
@pytest.mark.parametrize("meanwhile", ["", "manage_webhooks", "manage_messages", "tidied"])
async def test_after_a_kill_the_channel_has_it_once(discord, chat, method, lands, meanwhile):
    fault = discord.fail(method, SENDING if method == "POST" else chat.original(), "hang", lands=lands)
    message = await chat.write("Hello")
    await until(lambda: fault.hits)
    await discord.bots[0].kill()
    fault.mend()
    if meanwhile == "tidied":
        for copy in posts(chat) if message.id in discord.world.messages else ():
            await discord.erase(copy)
    elif meanwhile:
        await discord.deny(chat.channel, meanwhile)
    await discord.bots[0].start()
    assert ((await chat.book()).count("Hello"), len(chat.holding("Hello"))) == (1, 1)


async def test_what_happened_while_the_bot_was_down_enters_the_story_and_stays_as_it_is(discord, chat):
    await chat.gm("/campaign set setting:chat value:story here:true")
    one, two = await chat.write("One."), await chat.write("Two.")
    await chat.settled()
    await chat.gm("/campaign set setting:chat value:character here:true")
    await discord.bots[0].kill()
    await discord.rewrite(one, "First.")
    await discord.erase(two)
    await chat.write("Three.")
    await discord.bots[0].start()
    book = await chat.book()
    assert [word in book for word in ("One.", "First.", "Two.", "Three.")] == [False, True, False, True]
    assert chat.holding("Three.") == ["ana"]


async def test_a_message_that_another_bot_replaces_is_kept_once_and_is_its_writers(discord, chat):
    await chat.gm("/campaign set setting:chat value:story here:true")
    message = await chat.write("v: Good evening.")
    voice = {"id": "77", "username": "Vera", "discriminator": "0000", "avatar": None, "bot": True}
    await chat.write("Good evening.", author=voice, webhook_id="77", application_id="78")
    await discord.erase(message)
    book = await chat.book()
    assert book.count("Good evening.") == 1 and "### Vera" in book and "Léa" not in book
    question = await discord.slash("ana", chat.channel, "/privacy forget")
    await discord.click("ana", question.replies[0], next(iter(question.replies[0].buttons)))
    await until(lambda: not stored(discord.folder, "select value from texts where value like '%Good evening%'"))


async def test_it_answers_a_question(discord, chat):
    await chat.gm("/ask who:Léa text:Well?")
    await chat.write("I run.")
    await until(lambda: chat.said("Everyone has answered"))


async def test_a_member_opts_out_and_no_other_channel_is_read(discord, chat):
    other = Chat(discord, await discord.new_channel(chat.guild))
    notice = next(message for message in discord.public(chat.channel) if "Leave mine alone" in message.buttons)
    await discord.click("ana", notice, "Leave mine alone")
    await chat.write("Private.")
    await other.write("Elsewhere.", "bob")
    await chat.settled()
    await discord.slash("ana", chat.channel, "/privacy messages read:true")
    await chat.gm("/campaign set setting:chat value:ignored here:true")
    assert (await chat.gm("/undo")).text and chat.said("reads no ordinary message")
    await chat.write("Unread.")
    await chat.gm("/campaign set setting:chat value:story here:true")
    await discord.bots[0].kill()
    await chat.write("Read.")
    await discord.bots[0].start()
    assert "Read." in (book := await chat.book())
    assert not [word for word in ("Private", "Elsewhere", "Unread") if word in book + discord.bots[0].log]
    assert not [path for _, path, _ in discord.rest.requests if str(other.channel) in path]


async def test_a_refused_intent_stops_the_bot_with_the_remedy(tmp_path):
    async with loopback(tmp_path) as discord:
        bot = discord.prepare(config=READING, cli=True)
        await bot.spawn()
        assert await asyncio.wait_for(bot.process.wait(), 60) == 2
    assert "turn on Message Content Intent" in bot.log
