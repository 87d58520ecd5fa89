import re

import discord
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from bot.core.work import Caller
from bot.discord_io import callers
from tests.pictures import picture

FORMS = ["html", "markdown", "bbcode"]


async def book(player, form="markdown", more=""):
    return (await (await player(f"/story export format:{form}{more}")).file()).decode()


async def saga(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Lurker power:1 mobility:1 defense:1 npc:true")
    await table.gm("/init add sheet:Lurker hidden:true")
    await table.gm("/action move unit:Lurker say:Creeping.")
    await table.gm("/roll dice:d6 secret:true reason:Ambush")
    await table.ana("/attack target:Drone say:Undone.")
    await table.gm("/undo steps:1")
    table.dice(d20=15, d8=6)
    await table.ana("/attack target:Drone end:true say:First.")
    await table.gm("/init end")
    await table.wait(2)
    await table.gm("/narrate text:Second.")
    await table.wait(2)
    await table.gm("/init start name:The Bridge")
    await table.ana("/say text:Third.")


@pytest.mark.parametrize("form", FORMS)
async def test_the_book_is_the_players_story_even_for_a_gm(table, form):
    await saga(table)
    told = await book(table.gm, form)
    assert told == await book(table.ana, form)
    body = told.rpartition("</nav>")[2]
    assert re.findall("A Cybersuit fight|First|Interlude|Second|The Bridge|Third", body) == [
        "A Cybersuit fight",
        "First",
        "Interlude",
        "Second",
        "The Bridge",
        "Third",
    ]
    assert "d20 (15) + 2 = 17" in told
    assert not re.search("Lurker|Creeping|Ambush|Undone|takes back|AC 11|44/100", told)


async def test_it_can_start_at_a_fight(table):
    await saga(table)
    assert next(iter((await table.ana.suggestions("story export", "from")).values())).startswith("The Bridge #")
    assert re.findall("First|Second|Third", await book(table.ana, more=" from:the bridge")) == ["Third"]
    assert "Nothing here is called" in await table.ana.refused("/story export from:Nowhere")


async def test_the_page_needs_no_network_and_has_contents_portraits_and_folded_dice(table):
    await table.cybersuit()
    await table.ana("/sheet portrait sheet:Aegis", image=picture())
    await table.gm("/sheet edit sheet:Drone field:portrait", value="https://example.org/drone.png")
    await table.ana("/attack target:Drone", say="*One* __two__ ~~three~~ ||four||\n> five\nsix\n\nseven")
    await table.ana("/say text:Again.")
    await table.gm("/say as:Drone text:Beep.")
    await table.gm("/sheet portrait sheet:Drone", image=picture("blue"))  # a face that has not been shown
    text = await book(table.ana, "html")
    page = BeautifulSoup(text, "html.parser")
    assert ("http" in text.replace("http-equiv", ""), text.count("base64,")) == (False, 1)
    assert [page.select_one(link["href"]).name for link in page.select("nav a")] == ["h2"]
    post = page.article
    assert [post.select_one(tag).text for tag in ("em", "u", "s", ".spoiler", "blockquote")] == [
        "One",
        "two",
        "three",
        "four",
        "five",
    ]
    assert ("Energy rifle" in post.details.text, post.details.has_attr("open")) == (True, False)


@pytest.mark.parametrize("form", FORMS)
async def test_typed_text_stays_text(table, form):
    trap = "<img src=x onerror=a()> [url=x]y[/url] ![a](b) &amp; `<b>`"
    await table.gm("/init start", name="</h2><i>[b]x")
    await table.gm(
        "/say", text=f"{trap}\n## Fake chapter\n> 💥 **99**\n```\n<script>\n```\n[/quote]\n===", **{"as": "<u>[i]*Me"}
    )
    told = await book(table.gm, form)
    if form == "bbcode":
        assert set(re.findall(r"[\[<]/?([a-z]+)", told)) == {"b", "u", "i", "color", "code"}
        assert ("[i]*Me" in told, "[b]x" in told, "[quote]" in told) == (False, False, False)
        return
    page = BeautifulSoup(told if form == "html" else MarkdownIt("commonmark").render(told), "html.parser")
    assert not page.select("img, script, i, u, b, a[href=b], .outcome") + page.select(
        "blockquote" * (form == "markdown") or "hr"
    )
    assert (len(page.select("h2")), len(page.select("h1"))) == (1, 1)
    assert all(typed in page.text for typed in (trap.replace("`", ""), "</h2><i>[b]x", "<u>[i]*Me", "<script>"))


async def den(table):
    hidden = {table.server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    seen = discord.PermissionOverwrite(view_channel=True, manage_channels=True, manage_webhooks=True)
    channel = table.server.channel(
        "den", overwrites=hidden | dict.fromkeys((table.gm.actor, table.bob.actor, table.bot.user), seen)
    )
    await table.gm.at(channel)("/campaign link")
    return channel


async def test_a_channel_that_not_all_can_read_is_left_out_and_stays_out_of_an_archives_book(table):
    await saga(table)
    channel = await den(table)
    gm = table.gm.at(channel)
    await gm("/narrate text:Bob is the traitor.")
    await gm("/init start name:Treason")
    await gm("/say as:Spy text:Well done.")
    answer = await gm("/story export")
    assert (channel.mention in answer.text, re.search(b"traitor|Treason|Well done", await answer.file())) == (
        True,
        None,
    )
    assert channel.mention not in (await table.ana("/story export")).text
    assert "Nothing here is called" in await table.ana.refused("/story export from:Treason")
    assert "Treason" not in str(await table.ana.suggestions("log show", "fight"))

    new = table.second_server()
    await new.gm("/campaign import", file=("a.gz", await (await table.gm("/campaign export")).file()))
    answer = await new.gm("/story export format:markdown")
    assert re.findall(b"First|Second|Third|traitor|Well done", await answer.file()) == [b"First", b"Second", b"Third"]
    assert "Left out: 2 steps" in answer.text


async def test_a_book_too_large_for_one_file_comes_in_parts(table, monkeypatch):
    await table.cybersuit()
    for number in range(12):
        await table.ana("/say", text=f"post{number}x " + "word " * 350)
    monkeypatch.setattr(callers, "Caller", lambda **fields: Caller(**fields | {"upload_limit": 16_000}))
    answer, found, parts = await table.ana("/story export"), [], 0
    while True:
        content, parts = await answer.file(), parts + 1
        assert len(content) <= 16_000
        found += re.findall(rb"post(\d+)x", content)
        if not answer.buttons:
            break
        answer = await table.ana.click(f"Part {parts + 1}", answer)
    assert ([*map(int, found)], parts > 1) == ([*range(12)], True)


async def test_the_log_reaches_an_earlier_fight_and_the_players_view(table):
    await saga(table)
    first = list(await table.ana.suggestions("log show", "fight"))[-1]
    assert "First." in (await table.ana(f"/log show fight:{first}")).text
    own, players = [await table.gm(f"/log show fight:{first} view:{view}") for view in ("own", "players")]
    assert ("Creeping" in own.text, "Creeping" in players.text, "First." in players.text) == (True, False, True)
    exported = await (await table.gm(f"/log export fight:{first} view:players format:json")).file()
    assert (b"First." in exported, b"Lurker" in exported) == (True, False)
    assert "`fight`" in await table.gm.refused(f"/log show fight:{first} of:campaign")

    await table.gm.at(await den(table))("/narrate text:Bob is the traitor.")
    own, players = [(await table.gm(f"/log show of:campaign view:{view}")).text for view in ("own", "players")]
    assert ("traitor" in own, "traitor" in players, "Second." in players) == (True, False, True)


async def test_dice_stand_under_their_own_outcome_and_discords_codes_become_words(table):
    await table.cybersuit(drones=2)
    await table.ana(f"/turn end say:At <t:1767225600:f>, <@{table.gm.id}> waved <:wave:123>. ||Or not.||")
    table.dice(d20=[2, 3])
    await table.gm("/gm run")
    text = (await (await table.ana("/story export format:markdown")).file()).decode()
    assert "At 1 January 2026, 00:00 UTC, gm waved :wave:. [spoiler]Or not.[/spoiler]" in text
    order = [text.index(words) for words in ("Drone 1** misses", "roll 4", "Drone 2** misses", "roll 5")]
    assert order == sorted(order) and "Round 2" not in text, "nothing has happened in that round"


async def test_a_chapter_takes_the_posts_around_it_and_reads_without_bookkeeping(table):
    await table.cybersuit(drones=2)
    await table.gm("/condition add unit:enemy name:Burning rounds:2")
    await table.gm("/shield unit:Aegis change:-1")
    assert "1 round · under a day" in (await table.gm("/init end")).text
    await table.gm("/narrate text:Aftermath.")
    await table.wait(2)
    await table.gm("/damage target:Aegis amount:3")
    await table.gm("/narrate text:Overture.")
    await table.gm("/init start")
    await table.ana("/init join")
    told = await book(table.ana)
    assert re.findall("## (A Cyb.*|Interlude|Prologue)|(Aftermath|Overture)", told) == [
        ("A Cybersuit fight", ""),
        ("", "Aftermath"),
        ("A Cybersuit fight (2)", ""),
        ("", "Overture"),
    ]
    assert re.findall("Burning|for 2 rounds|shield is at", told) == ["Burning", "for 2 rounds"] * 2
    assert '<p class="small">for 2 rounds</p>' in await book(table.ana, "html")


async def closed_table(table):
    """A channel that only the GM, Ana and Bob can read, and a public one, in one campaign."""
    seen = discord.PermissionOverwrite(view_channel=True, manage_channels=True)
    hall = table.server.channel("hall", overwrites={table.gm.actor: seen})
    members = (table.gm.actor, table.ana.actor, table.bob.actor, table.bot.user)
    hidden = {table.server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    table.channel = table.server.channel("inn", overwrites=hidden | dict.fromkeys(members, seen))
    await table.ronde(begin=False)
    await table.gm.at(hall)("/campaign link")
    await table.gm("/narrate text:The inn is quiet.")
    return hall


@pytest.mark.parametrize("fought", [False, True])
async def test_a_passer_by_is_no_player(table, fought):
    hall = await closed_table(table)
    if fought:
        await table.gm("/init begin")
    await table.cid.at(hall)("/sheet person name:Tourist weight:70")
    assert "The inn is quiet" in await book(table.ana)
    answer = await table.cid.at(hall)("/story export")
    assert (table.channel.mention in answer.text, answer.buttons) == (False, {})
    assert "that you cannot read" in answer.text


@pytest.mark.parametrize("form", FORMS)
async def test_anyone_is_told_who_cannot_read_what_was_left_out_and_gets_a_marked_version(table, form):
    hall = await closed_table(table)
    await table.cid.at(hall)("/sheet person name:Inès weight:55")
    await table.gm("/init add sheet:Inès")
    await table.gm("/init begin")
    await table.gm.at(await den(table))("/narrate text:Bob is the traitor.")
    answer = await table.ana(f"/story export format:{form}")
    assert "No part of the story is open to every player" in answer.text
    assert f"{table.channel.mention}, which is closed to <@{table.cid.id}>." in answer.text
    own = await table.ana.click("All that I can read", answer)
    told = (await own.file()).decode()
    assert ("The inn is quiet" in told, "traitor" in told, own.buttons) == (True, False, {})
    assert all("check before you share it" in text for text in (own.text, told))

    await table.gm("/damage target:Inès amount:500")
    await table.gm("/gm approve request:Inès")
    assert "The inn is quiet" in await book(table.ana)


async def test_before_anyone_has_fought_a_closed_channel_is_still_left_out(table):
    await table.gm("/campaign create name:Saga")
    await table.gm("/narrate text:Dawn.")
    await table.gm.at(await den(table))("/narrate text:Bob is the traitor.")
    answer = await table.gm("/story export")
    assert re.findall(b"Dawn|traitor", await answer.file()) == [b"Dawn"]
    assert b"traitor" in await (await table.gm.click("All that I can read", answer)).file()
