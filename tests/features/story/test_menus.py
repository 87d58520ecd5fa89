"""Edit post, Delete post, Add to story and Who posted this."""

import gzip

import pytest

from tests.pictures import picture
from tests.table import text_of


async def book(player):
    return (await (await player("/story export format:markdown")).file()).decode()


async def everything(table):
    """An archive holds every state and every event."""
    return gzip.decompress(await (await table.gm("/campaign export")).file()).decode()


async def edit(player, post, say):
    return await player.submit(await player.menu("Edit post", post), say=say)


@pytest.mark.parametrize("voice", ["character", "bot"])
async def test_an_edit_changes_the_words_everywhere_and_the_outcome_nowhere(table, voice):
    await table.cybersuit()
    await table.gm.tries(f"/campaign set setting:voices value:{voice}")
    table.dice(d20=15, d4=3)
    await table.ana("/attack target:Drone say:Tpyo [[d4]] times.")
    post = table.last
    assert (await table.ana.menu("Edit post", post)).fields == {"say": "Tpyo [[d4]] times."}
    await edit(table.ana, post, "[[d4]] typos, @everyone.")
    assert table.last.content.endswith("[🎲\u00a03] typos, @\u200beveryone.")
    assert (table.last.id, table.last.embeds) == (post.id, post.embeds)
    assert "typos" in await book(table.bob)
    assert "Tpyo" not in await everything(table)


@pytest.mark.parametrize(
    ("say", "why"),
    [
        ("No roll.", "keeps a post's rolls"),
        ("[[d20]] [[d4]]", "keeps a post's rolls"),
        ("[[d4]] [[d20]] [[d20]]", "keeps a post's rolls"),
        ("[[d4]] [[d20+9]]", "keeps a post's rolls"),
        ("[[d4]] [[d20]]" + " word" * 500, "one more message"),
    ],
    ids=["removed", "swapped", "added", "changed", "long"],
)
async def test_an_edit_that_cannot_be_made_is_handed_back(table, say, why):
    await table.cybersuit()
    await table.ana("/say text:First [[d4]] then [[d20]].")
    post = table.last
    answer = await edit(table.ana, post, say)
    assert (answer.refused, why in answer.text, say[:30] in answer.text) == (True, True, True)
    assert (table.last.content, "First" in await book(table.ana)) == (post.content, True)


async def test_deleting_leaves_rolls_and_outcomes(table):
    await table.cybersuit()
    table.dice(d20=15, d8=6, d4=2)
    await table.ana("/attack target:Drone", say="Regret [[d4]].\n\n" + "Regret. " * 400)
    await table.ana("/say text:Regret.")
    first, *_, bare = table.posts()
    assert (await table.ana.menu("Delete post", bare)).text.endswith("stay.\n>>> Regret.")
    await table.gm.menu("Delete post", first)
    (left,) = table.posts()
    assert text_of(left).startswith("🎲 d4 (2) = **2**\n💥 **Aegis** hits **Drone** for **56**")
    assert "Regret" not in await everything(table)
    told = await book(table.bob)
    assert ("d4 (2)" in told, "**56**" in told) == (True, True)
    assert "already deleted" in (await table.ana.menu("Edit post", left)).text


async def test_an_edit_that_shortens_a_post_takes_its_spare_messages_away(table):
    await table.cybersuit()
    await table.ana("/attack target:Drone", say="Long. " * 600)
    await edit(table.ana, table.posts()[0], "Short.")
    assert [(post.content, len(post.embeds)) for post in table.posts()] == [("Short.", 1)]


async def test_a_plan_belongs_to_its_writer_whoever_played_it_and_an_undo_brings_no_old_words_back(table):
    await table.cybersuit()
    await table.ana("/turn end")
    await table.ana("/orders set target:Drone say:Regret.")
    await table.bob("/roll dice:d6")
    await table.gm("/turn end")
    (post,) = table.posts()
    assert f"<@{table.ana.id}>" in (await table.bob.menu("Who posted this", post)).text
    for entry in ("Edit post", "Delete post"):
        assert "Only its author" in (await table.bob.menu(entry, post)).text
    await edit(table.ana, post, "Better.")
    await table.gm("/undo")
    await table.gm("/turn end")
    assert [post.content for post in table.posts()] == ["Better.\n-# ↩️ This move was taken back.", "Better."]
    assert "Regret" not in await everything(table)
    assert (await book(table.ana)).count("Better.") == 1


@pytest.mark.parametrize("declarations", ["open", "sealed"])
async def test_no_copy_stays_in_a_declaration_or_a_death_request(table, declarations):
    await table.ronde()
    await table.gm.tries(f"/campaign set setting:declarations value:{declarations}")
    await table.gm("/damage target:Merc amount:95")
    await table.ana("/attack target:Merc say:Regret.")
    await table.gm("/action pass say:Regret.")
    table.dice(d10=9)
    await table.gm("/round next")
    await table.bob("/roll dice:d6")
    assert table.said("Regret.") == 2
    await table.ana.menu("Delete post", next(post for post in table.posts() if post.author.name == "Léa"))
    assert (await book(table.ana)).count("Regret.") == 1
    await table.gm.menu("Delete post", next(post for post in table.posts() if post.author.name == "Merc"))
    assert "Regret" not in await everything(table)


async def test_nobody_hides_behind_a_name(table):
    await table.cybersuit()
    await table.gm("/say as:Aegis text:I give up.")
    await table.ana("/say text:Never.")
    forged, own = table.posts()
    await edit(table.gm, own, "Soon.")
    assert f"Written by <@{table.gm.id}>" in (await table.bob.menu("Who posted this", forged)).text
    assert (await table.bob.menu("Who posted this", own)).text.endswith(f"Last changed by <@{table.gm.id}>")
    assert "not one of the story's posts" in (await table.bob.menu("Who posted this", table.public()[0])).text


async def test_a_deleted_narration_takes_its_picture_with_it(table):
    await table.cybersuit()
    await table.gm("/narrate text:Look [[d6]].", image=picture())
    asked = await table.gm.menu("Delete post", table.last)
    await edit(table.gm, table.last, "See [[d6]].")
    assert "edited since" in (await table.gm.click("Delete the post", asked)).text
    asked = await table.gm.menu("Delete post", table.last)
    assert '"picture"' in await everything(table)
    await table.gm.click("Delete the post", asked)
    assert (table.posts()[0].attachments, '"picture"' in await everything(table)) == ([], False)


async def test_an_ordinary_message_joins_the_story_where_it_was_written(table):
    await table.cybersuit()
    await table.wait(1)
    message = await table.ana.actor.send(table.channel, f"I wave at {table.gm.actor.mention} [[d20]].")
    await table.wait(1)
    await table.gm("/narrate text:Later.")
    await table.gm("/init end")
    assert "Only its author" in (await table.bob.menu("Add to story", message)).text
    assert "as **Aegis**" in (await table.gm.menu("Add to story", message)).text
    told = await book(table.bob)
    assert told.index("## A Cybersuit fight") < told.index("I wave at @\u200bgm \\[\\[d20") < told.index("Later.")
    assert "already in" in (await table.ana.menu("Add to story", message)).text
    assert "already in" in (await table.gm.menu("Add to story", table.posts()[0])).text

    await table.ana.actor.edit(message, "I bow.")
    assert "Edit it in Discord" in (await table.ana.menu("Edit post", message)).text
    await table.ana.menu("Add to story", message)
    assert ("I bow." in await book(table.bob), "I wave" in await everything(table)) == (True, False)
    await table.ana.menu("Delete post", message)
    assert ("I bow." in await everything(table), table.said("I bow.")) == (False, 1)


async def test_a_writer_with_no_character_is_kept_under_their_own_name(table):
    await table.cybersuit()
    await table.bob.menu("Add to story", await table.bob.actor.send(table.channel, "A poem."))
    await table.gm.menu("Add to story", await table.gm.actor.send(table.channel, "Dusk."))
    assert "### bob\n\nA poem.\n\n### Narrator\n\nDusk." in await book(table.ana)


async def test_an_edit_whose_webhook_is_gone_tells_its_author(table):
    await table.cybersuit()
    await table.ana("/say text:Tpyo")
    form = await table.ana.menu("Edit post", table.last)
    for webhook in list(table.env.backend.webhooks):
        table.env.backend.delete_webhook(webhook)
    assert "the message in the channel could not be" in (await table.ana.submit(form, say="Typo")).text
