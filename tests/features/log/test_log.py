import re
from html.parser import HTMLParser

import pytest

from tests.pictures import picture
from tests.prepared import prepared

SAY = "<script>alert(1)</script> [url=x]**bold**[/url]"


@prepared
async def played(table):
    await table.cybersuit()
    table.dice(d20=12, d8=6)
    await table.ana("/attack target:Drone", say=SAY)
    await table.gm("/undo steps:1")
    await table.gm("/init set unit:Drone initiative:3")


@pytest.mark.parametrize(
    ("form", "bold"), [("markdown", "**56**"), ("bbcode", "[b]56[/b]"), ("html", "<strong>56</strong>")]
)
async def test_every_die_override_and_undo_is_in_the_export(table, form, bold):
    await played(table)
    answer = await table.ana(f"/log export format:{form}")
    text = (await answer.file()).decode()
    assert answer.private
    for words in (bold, "d20 (12)", "d8 (6)", "gm takes back 1 step", "initiative is set to 3", "undone"):
        assert words in text
    assert "<@" not in text
    assert ("[url" if form == "bbcode" else "<script") not in text


async def test_the_html_page_is_self_contained(table):
    await played(table)
    page, tags = (await (await table.gm("/log export format:html")).file()).decode(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    assert {"style", "blockquote"} <= {tag for tag, _ in tags}
    assert not any({"src", "href"} & attributes.keys() for _, attributes in tags)


async def test_the_log_is_paged_with_nothing_missing_or_repeated(table):
    await table.ronde()
    for amount in range(101, 141):
        await table.gm(f"/roll dice:d1+{amount - 1}")
    page = await table.ana("/log show")
    totals = re.findall(r"rolls \*\*(\d+)", page.text)
    while "◀ Older" in page.buttons:
        page = await table.ana.click("◀ Older", page)
        totals = re.findall(r"rolls \*\*(\d+)", page.text) + totals
    assert totals == [str(amount) for amount in range(101, 141)]
    assert "opens a Ronde fight" in page.text


async def test_a_players_json_leaves_out_what_they_may_not_see(table):
    await table.fleet()
    aube, hydre = (await table.ana.state())["units"]
    assert (aube["cannons"], aube["fighters"]) == (4, {"hangar": 0, "deployed": 400})
    assert not {"hp", "max_hp", "cannons", "fighters", "bombers", "shield", "armour"} & hydre.keys()


async def test_the_summary_is_worth_reading_and_keeps_the_secrets(table):
    await table.ronde()
    await table.gm("/sheet person name:Ghost weight:50 npc:true")
    await table.gm("/init add sheet:Ghost hidden:true")
    await table.gm("/damage target:Ghost, Léa amount:40")
    await table.gm("/damage target:Merc amount:75")
    for face in (7, 9):
        await table.ana("/attack target:Merc")
        await table.wait(30)
        table.dice(d10=face)
        await table.gm("/round next force:true")
    await table.gm("/init end")
    assert "Ghost" not in table.last.content
    for words in (
        "2 rounds · 3 days",
        "Decisive blow: **Léa** on **Merc**, for 20",
        "**Léa** · dealt 30, took 40",
        "**Léa** · 60/100 HP · serious wound",
        "**Léa**: 8.0 on average over 2 d10 (expected 5.5)",
    ):
        assert words in table.last.content


async def test_a_secret_roll_is_in_its_roller_s_own_log_alone(table):
    await table.ronde()
    await table.ana("/roll dice:d1+914 secret:true")
    assert "**915** in secret" in (await table.ana("/log show")).text
    for form in ("markdown", "json"):
        answer = await table.ana(f"/log export format:{form}")
        assert b"d1 (1) + 914" in await answer.file() and "not every player may see" in answer.text
    assert "in secret" not in (await table.ana("/log show view:players")).text
    assert "in secret" not in (await table.bob("/log show")).text
    assert b"in secret" not in await (await table.ana("/log export view:players")).file()


@pytest.mark.parametrize("form", ["markdown", "json"])
async def test_a_face_that_the_channel_saw_is_no_secret(table, form):
    await table.ronde()
    await table.gm("/sheet portrait sheet:Merc", image=picture())
    await table.gm("/say as:Merc text:Halt.")
    await table.gm("/init set unit:Merc", controller=table.bob.actor)
    await table.gm("/init remove unit:Merc")
    assert "not every player" not in (await table.gm(f"/log export format:{form}")).text


async def test_a_portrait_s_link_is_a_secret_where_the_file_has_it(table):
    await table.ronde()
    await table.gm("/sheet edit sheet:Merc field:portrait value:https://example.org/traitor.png")
    await table.gm("/say as:Merc text:Halt.")
    await table.gm("/init remove unit:Merc")
    answer = await table.gm("/log export format:json")
    assert b"traitor" in await answer.file() and "not every player" in answer.text


async def test_a_file_has_words_for_discords_codes_and_a_secret_shield_has_a_direction(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Boss power:1 mobility:1 defense:1 npc:true")
    await table.gm("/init add sheet:Boss")
    await table.gm("/shield unit:Boss change:-1")
    await table.ana("/say", text=f"See you <t:1767398400:f>, <@{table.gm.id}>.")
    for form in ("markdown", "bbcode", "html"):
        told = (await (await table.ana(f"/log export format:{form}")).file()).decode()
        assert "See you 3 January 2026, 00:00 UTC, gm." in told and "shield weakens" in told


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("markdown", "> one [spoiler]two[/spoiler] &lt;b&gt; \\[b\\]"),
        ("bbcode", "[quote][u]one[/u] [spoiler]two[/spoiler] <\u200bb> [\u200bb][/quote]"),
        ("html", '<blockquote><u>one</u> <span class="spoiler" tabindex="0">two</span> &lt;b&gt; [b]</blockquote>'),
    ],
)
async def test_an_export_keeps_a_players_emphasis_and_escapes_their_tags(table, form, words):
    await table.cybersuit()
    await table.ana("/say", text="__one__ ||two|| <b> [b]")
    assert words in (await (await table.ana(f"/log export format:{form}")).file()).decode()
