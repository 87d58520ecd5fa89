"""What a person types is stored once, with its author, so that erasing or editing it rewrites no step."""

import json
import re

import pytest
from sqlalchemy import event, select

from bot.storage import extraction, tables, texts
from bot.storage.records import TextIndex
from tests.features.privacy.test_privacy import assert_it_imports, forget, written
from tests.files import archive_of, everything, filed


def markers(text):
    return set(re.findall(r"zq[a-z]+", text))


async def blobs(table):
    async with table.bot.database.read() as db:
        return (await db.execute(select(tables.steps.c.state, tables.steps.c.record).order_by("id"))).all()


async def type_everywhere(table):
    """Have Ana type a marker in each kind of free text, some of which the GM's steps then play. Return them."""
    gm, typed = table.gm, []

    async def ana(line):
        typed.append(line)
        await table.ana(line)

    await table.cybersuit(begin=False)
    await ana("/sheet weapon sheet:Aegis name:Lance damage:1d6 [zqsheet] + 1 zqtail type:melee")
    await ana("/say text:zqlobby")
    table.dice(d20=[20, 1])
    await gm("/init begin")
    await ana("/say text:zqpost [[1d20 zqinline]] and [[1d6 [zqlabel] ]]")
    await ana("/roll dice:1d6 [zqroll] + 2 zqloose + 1d4 # zqnote reason:zqreason")
    await ana("/roll dice:d20 reason:zqsecret secret:true")
    await ana("/action move to:zqplace say:zqmove")
    await ana("/action task what:zqtask say:zqtasked")
    for line in (
        "/damage target:Drone amount:1d4 [zqharm] zqwhy reason:zqrocks",
        "/heal target:Drone amount:1 [zqcure]",
    ):
        await ana(line)
        await gm("/gm approve request:Drone")
    await ana("/damage target:Drone amount:2 [zqpending] reason:zqwaits")
    if (await table.state())["turn"] == "Aegis":
        await ana("/turn end")
    typed.append(early := "/attack target:Drone say:zqdraft")
    await table.ana.tries(early)
    await ana("/orders set target:Drone weapon:Lance to:zqahead say:zqplan [[1d8 [zqlater] zqafter]]")
    table.dice(d20=19)
    await gm("/turn end")
    await gm("/undo")
    table.dice(d20=19)
    await gm("/turn end")
    await gm("/campaign gm", user=table.ana.actor)
    await ana("/narrate text:zqnarration")
    await ana("/init add sheet:Drone place:zqcorner")
    await ana("/orders set unit:Drone 2 do:pass when:turn say:zqstanding")
    await ana("/init save name:Ambush")
    await gm("/say text:Others stay [[1d6 [theirs] ]] as:Drone 2")
    return markers(" ".join(typed))


@pytest.mark.parametrize("moved", [False, True], ids=["here", "imported"])
async def test_no_word_that_a_person_typed_outlasts_their_erasure(table, moved):
    typed = await type_everywhere(table)
    ana, gm = table.ana, table.gm
    if moved:
        file, new = await archive_of(gm), table.second_server()
        question = await gm("/campaign delete")
        await gm.click("Delete it", on=question)
        await new.gm("/campaign import", file=file)
        ana, gm = type(ana)(new, new.server.guild.add_member(ana.actor.user)), new.gm
    history = await blobs(table)
    assert markers(await everything(table)) == typed
    assert not any(markers(texts.decompress(blob)) for step in history for blob in step)

    await forget(ana)
    if moved:
        await forget(table.ana)  # her draft stayed on the old server
    stored = await everything(table)
    assert markers(stored) == set() and str(ana.id) not in stored
    assert "Others stay" in stored and "[theirs]" in stored
    assert await blobs(table) == history
    assert (await written(gm, "dice"))[-1][1].startswith("d6 (")
    await gm("/gm approve request:Drone")
    await table.second_server().gm("/campaign import", file=await archive_of(gm))


async def test_a_sheet_still_matches_its_history_after_an_erasure(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Ana weight:60")
    await table.ana("/sheet weapon sheet:Ana name:Ana's bow damage:2*1d6 [yew] type:ballistic")
    await table.gm("/damage target:Ana amount:5")
    await forget(table.ana)
    await assert_it_imports(table)
    await table.gm("/undo")
    sheet = (await filed(table))["Anon 2"]
    assert (sheet.hp_lost, sheet.weapons[0].name, sheet.weapons[0].damage) == (0, "Anon 3", "2 * d6")


async def test_an_edit_changes_one_row_and_outlasts_a_restart_and_an_undo(table):
    await table.cybersuit()
    await table.ana("/turn end")
    await table.ana("/orders set do:pass say:First draft")
    await table.restart()
    await table.gm("/turn end")
    assert (await everything(table)).count("First draft") == 1
    history = await blobs(table)
    await table.ana.submit(await table.ana.menu("Edit post", table.posts()[-1]), say="Second draft")
    assert await blobs(table) == history and "First draft" not in await everything(table)
    await table.gm("/undo")
    await table.gm("/turn end")
    assert table.posts()[-1].content == "Second draft"


async def test_a_move_without_prose_sends_no_statement_for_texts(table):
    await table.cybersuit()
    await table.gm("/damage target:Drone amount:1")
    sent = []
    async with table.bot.database.write() as db:
        event.listen(db.sync_engine, "before_cursor_execute", lambda *call: sent.append(call[2]))
    await table.ana("/attack target:Drone end:true")
    await table.gm("/damage target:Aegis amount:1")
    assert sent and not [sql for sql in sent if re.search(r"(FROM|INTO) texts", sql)]
    await table.gm("/damage target:Aegis amount:1 reason:Sparks")
    assert len([sql for sql in sent if re.search(r"(FROM|INTO) texts", sql)]) == 1


def extracted(**facts):
    """Return the texts of a step with one event, and that event's facts as they read back."""
    told = {"kind": "new", "unit": None, "target": None, "seen": facts, "own": {}, "theirs": {}}
    plain = ([1, {"units": [], "requests": []}], [1, {"events": [told], "sheets": []}])
    packed = extraction.extract(*map(json.dumps, plain), TextIndex(), revision=1, actor=7)
    record = texts.expand_record(texts.decompress(packed.record), {text.number: text for text in packed.new})
    return packed.new, json.loads(record)[1]["events"][0]["seen"]


def test_a_field_that_no_list_names_is_prose_unless_it_looks_like_a_term():
    facts = {"oath": "By my beard", "wager": "2d6 [gold]", "result": "near-miss", "pool": "2d6 + 1"}
    new, read_back = extracted(**facts)
    assert [(text.value, text.residue, text.author) for text in new] == [
        ("By my beard", "", 7),
        ("2d6 [gold]", "2d6", 7),
    ]
    assert read_back == facts


def test_nothing_typed_passes_for_a_reference():
    _, read_back = extracted(say="Mine", side="\x011000000", type='a"\x011000000', what="\\u00011000000")
    assert read_back == {"say": "Mine", "side": "�1000000", "type": 'a"�1000000', "what": "\\u00011000000"}
