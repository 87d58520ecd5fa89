"""Avatars, narration's pictures and the tracker's, when Discord refuses or loses them."""

from base64 import b64decode

import pytest

from tests.discord_io.speaking import SENDING, posts, say
from tests.loopback import until
from tests.pictures import opened, picture

pytestmark = pytest.mark.asyncio(loop_scope="module")
REFUSALS = [(400, 20009), (413, 40005), (403, 400001)]
SUPPRESS_EMBEDS = 4


async def portrait(live, colour):
    await live.gm(f"/sheet portrait sheet:Drone image:{live.discord.upload(picture(colour)[1])}")


def emoji_of(live, text):
    number = posts(live, text)[0].body["avatar_url"].rpartition("/")[2].partition(".")[0]
    return live.discord.world.emoji.get(int(number))


async def next_avatar(live):
    """A post waits only a moment for its avatar, so on a busy machine it can take a few."""
    for number in range(10):
        await say(live, f"Again {number}.")
        if emoji := emoji_of(live, f"Again {number}."):
            return emoji
    return None


async def zoned(live):
    for name in ("Gate", "Yard"):
        await live.gm(f"/zone add name:{name}")
    await live.drained()
    return live.discord.pinned(live.channel)


async def test_an_emoji_has_the_size_that_discord_asks_for_and_the_format_of_its_link(live):
    await portrait(live, "red")
    image = opened(b64decode((await next_avatar(live))["image"].partition(",")[2]))
    assert (image.size, image.format, posts(live)[-1].body["avatar_url"][-4:]) == ((128, 128), "PNG", ".png")


@pytest.mark.parametrize(("how", "colour"), [(429, "blue"), (503, "green"), ("reset", "yellow"), ("hang", "white")])
async def test_a_post_goes_without_an_avatar_that_cannot_be_made_and_a_later_one_has_it(discord, live, how, colour):
    before, fault = len(discord.world.emoji), discord.fail("POST", "applications", how, times=None, retry_after=600)
    await portrait(live, colour)
    await until(lambda: fault.hits)
    await say(live, "One.")
    fault.mend()
    assert (emoji_of(live, "One."), (await next_avatar(live))["name"][:5]) == (None, "rk_p_")
    assert len(discord.world.emoji) == before + 1


async def test_the_emoji_of_an_erased_portrait_is_deleted_at_the_next_start_if_not_before(discord):
    discord.world.emoji[1] = {"id": "1", "name": "rk_p_" + "0" * 24, "roles": []}
    discord.world.emoji[2] = {"id": "2", "name": "the_hosts_own", "roles": []}
    kept = discord.world.emoji.keys() - {1}
    await discord.bots[0].terminate()
    await discord.bots[0].start()
    await until(lambda: discord.world.emoji.keys() == kept)


async def test_a_link_to_an_attachment_is_sent_without_the_signature_that_expires(live):
    link = "https://cdn.discordapp.com/attachments/1/2/face.png"
    await live.gm(f"/sheet edit sheet:Drone field:portrait value:{link}?ex=65d903de&is=65c68ede&hm=2481f3&")
    await say(live, "One.", "Drone")
    (card,) = (await live.gm("/sheet show sheet:Drone")).replies[0].body["embeds"]
    assert (posts(live)[0].body["avatar_url"], card["thumbnail"]["url"]) == (link, link)


async def test_a_link_that_discord_refuses_costs_the_portrait_alone(live):
    assert not (await live.gm("/sheet edit sheet:Drone field:portrait value:https://a..b/face.png")).refused
    answer = await say(live, "One.", "Drone")
    assert (len(posts(live)), "refuses some names" in answer.text) == (1, False)


@pytest.mark.parametrize("how", [429, 502, "reset"])
async def test_a_narration_keeps_its_picture_through_a_passing_fault(discord, live, how):
    discord.fail("POST", SENDING, how)
    await live.gm(f"/narrate text:Look. image:{discord.upload(picture()[1])}")
    await until(lambda: live.said("Look."))
    await live.drained()
    (post,) = [message for message in discord.public(live.channel) if message.says("Look.")]
    assert opened(post.files[0]).size == (600, 400)


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_narration_whose_picture_is_refused_keeps_its_words(discord, live, status, code):
    discord.fail("POST", f"{SENDING}|{live.messages}", status, code=code, times=None, uploads=True)
    answer = await live.gm(f"/narrate text:Look. image:{discord.upload(picture()[1])}")
    await until(lambda: live.steps_of(answer))
    await live.drained()
    assert (live.said("Look."), live.trouble) == (1, "")


async def test_the_tracker_keeps_its_picture_through_an_edit_of_its_words(discord, live):
    tracker = await zoned(live)
    uploading = discord.fail("PATCH", live.edits, 500, uploads=True)
    await live.gm("/init set unit:Drone 1 initiative:2")
    await live.drained()
    assert (uploading.hits, len(tracker.files)) == (0, 1)


@pytest.mark.parametrize("how", [429, 502, 503, "reset"])
async def test_the_trackers_picture_catches_up_after_a_passing_fault(discord, live, how):
    tracker = await zoned(live)
    before = tracker.files
    discord.fail("PATCH", live.edits, how, uploads=True)
    await live.gm("/zone add name:Tower")
    await live.drained()
    assert (tracker.files != before, opened(tracker.files[0]).format, live.trackers) == (True, "WEBP", [tracker])


async def test_a_picture_that_landed_unknown_to_the_bot_goes_with_an_undo(discord, live):
    tracker = await zoned(live)
    before = tracker.files
    fault = discord.fail("PATCH", live.edits, "hang", lands=True, uploads=True)
    await live.gm("/zone add name:Tower")
    await until(lambda: fault.hits)
    await live.gm("/undo")
    await until(lambda: live.said("↩️"))
    fault.mend()
    await live.drained()
    assert tracker.files == before


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_tracker_whose_picture_is_refused_stays_true_without_it(discord, live, status, code, deleted):
    tracker = await zoned(live)
    if deleted:
        del discord.world.messages[tracker.id]
    where = ("POST", live.messages) if deleted else ("PATCH", live.edits)
    fault = discord.fail(*where, status, code=code, times=None, uploads=True)
    await live.gm("/zone add name:Tower")
    await live.drained()
    (tracker,) = live.trackers
    assert (tracker.says("Tower"), tracker.files, live.trouble) == (True, [], "")
    fault.mend()
    await live.hit(1)
    await live.drained()
    assert tracker.files


async def test_a_tracker_that_landed_unknown_to_the_bot_and_was_deleted_comes_back_with_its_picture(discord, live):
    del discord.world.messages[(await zoned(live)).id]
    fault = discord.fail("POST", live.messages, "hang", lands=True, uploads=True)
    await live.hit(1)
    await until(lambda: fault.hits)
    del discord.world.messages[live.trackers[0].id]
    fault.mend()
    await live.drained()
    assert opened(live.trackers[0].files[0]).format == "WEBP"


async def test_what_a_moderator_takes_off_the_tracker_comes_back(live):
    tracker = await zoned(live)
    tracker.files, tracker.body["flags"] = [], SUPPRESS_EMBEDS
    await live.hit(1)
    await live.drained()
    assert (len(tracker.files), tracker.body["flags"]) == (1, 0)


async def test_the_picture_leaves_and_returns_with_attach_files(discord, live):
    tracker = await zoned(live)
    await discord.deny(live.channel, "attach_files")
    await live.hit(1)
    await until(lambda: not tracker.files)
    await discord.deny(live.channel)
    await live.hit(2)
    await until(lambda: tracker.files)


@pytest.mark.parametrize("how", [502, "reset"])
async def test_a_private_map_arrives_whole_after_a_passing_fault(discord, live, how):
    await zoned(live)
    discord.fail("POST", "interactions", how, uploads=True)
    (reply,) = (await live.gm("/map")).replies
    assert (reply.viewer, opened(reply.files[0]).format) == ("gm", "WEBP")


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_an_answer_whose_file_is_refused_goes_without_it_and_says_why(discord, live, status, code):
    await zoned(live)
    await portrait(live, "red")
    for method in ("POST", "PATCH"):
        discord.fail(method, "interactions|webhooks", status, code=code, times=None, uploads=True)
    for line, words in (("/map", "Gate"), ("/sheet show sheet:Drone", "Drone"), ("/log export", "The record")):
        answer = await live.gm(line)
        await until(lambda answer=answer: "Discord refused" in answer.text)
        (reply,) = answer.replies
        assert words in reply.text and str(code) not in reply.text and "attachment://" not in str(reply.body)
