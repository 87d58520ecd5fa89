"""Notes on sheets: who reads them, what an undo does to them, and where they are stored."""

import random

import pytest

from rules import limits
from rules.notes import with_note
from rules.refusals import TooLong, TooManyNotes
from tests.features.archives.test_archives import edited, elsewhere, last
from tests.features.privacy.test_privacy import forget
from tests.files import archive_of, everything
from tests.prepared import prepared
from tests.stale import deliver


@prepared
async def noted(table):
    await table.cybersuit()
    await table.ana("/sheet note sheet:Aegis name:Pilot text:Born on Ceres")
    await table.ana("/sheet note sheet:Aegis name:Hushed text:Saboteur secret:true")


async def card(player):
    return (await player("/sheet show sheet:Aegis")).text


async def all_that_is_read_by(player):
    lines = ["/sheet show sheet:Aegis", "/sheet export sheet:Aegis", "/catchup", "/privacy export", "/story export"]
    lines += ["/log show of:campaign", "/log export of:campaign format:json", "/log export format:json"]
    answers = [await player.tries(line) for line in lines]
    answers.append(notes := await player.click("📖 Notes", answers[0]))
    files = [await answer.file() for answer in answers if answer.messages[-1].message.attachments]
    return f"{answers} {files} {notes.choices} {await player.suggestions('sheet note', 'name', sheet='Aegis')}"


def test_the_limits_on_notes():
    full = ()
    for number in range(limits.SHEET_NOTES):
        full = with_note(full, f"Note, {number}", "x" * limits.SHEET_NOTE)
    assert with_note(full, "NOTE, 3", "a\x00\r\nb")[3].text == "a\nb"
    with pytest.raises(TooManyNotes):
        with_note(full, "One more", "x")
    with pytest.raises(TooLong):
        with_note((), "Long", "x" * (limits.SHEET_NOTE + 1))


async def test_a_note_needs_no_approval_in_a_fight_and_tells_nobody(table):
    await noted(table)
    before = len(table.public())
    answer = await table.ana("/sheet note sheet:Aegis name:Call text:@everyone [a](https://example.org)")
    assert answer.private and "@everyone" not in answer.text and "](" not in answer.text
    assert len(table.public()) == before and "Ceres" in await card(table.bob)
    assert "Mine now" in await table.bob.refused("/sheet note sheet:Aegis name:Pilot text:Mine now")
    assert "x" * 1500 in await table.ana.refused(f"/sheet note sheet:Aegis name:Pilot text:{'x' * 2001}")


async def test_a_secret_note_reaches_only_the_owner_of_the_day_and_the_gms(table):
    await noted(table)
    await table.ana("/sheet note sheet:Aegis name:hushed text:Saboteur still")
    assert "Saboteur still" in await card(table.gm) and "Saboteur still" in await all_that_is_read_by(table.ana)
    old = await table.ana.click("📖 Notes", await table.ana("/sheet show"))
    await table.gm(f"/sheet edit sheet:Aegis field:owner value:<@{table.bob.id}>")
    for player in (table.ana, table.cid):
        read = (await all_that_is_read_by(player) + (await deliver(player, old.choices["🔒 hushed"])).text).lower()
        assert "ceres" in read and "saboteur" not in read and "hushed" not in read
    assert "Saboteur" not in await table.ana.refused("/undo of:campaign")
    assert "Saboteur" in await card(table.bob)


async def test_the_form_edits_renames_and_removes_and_hands_back_what_goes(table):
    await noted(table)
    form = await table.ana("/sheet note sheet:Aegis name:hushed")
    assert form.fields["text"] == "Saboteur" and form.fields["secret"][1].startswith("*")
    assert "✉️" not in (await table.ana.submit(form, name="Past", text="Saboteur, once")).text
    assert "Hushed" not in await card(table.ana) and "Past" not in await card(table.bob)
    assert ">>> Born on Ceres" in (await table.ana("/sheet note sheet:Aegis name:Pilot text:Born on Io")).text
    assert (
        ">>> Born on Io"
        in (await table.ana.submit(await table.ana("/sheet note sheet:Aegis name:Pilot"), text="")).text
    )
    assert "Pilot" not in await card(table.ana)


async def test_undoing_moves_leaves_notes_and_undoing_a_note_hands_it_back(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:5")
    await table.ana("/sheet note sheet:Aegis name:Pilot text:Born on Ceres")
    await table.ana("/sheet note sheet:Aegis name:Pilot text:Born on Io")
    await table.gm("/undo")
    assert "150/150" in (shown := await card(table.ana)) and "Born on Io" in shown
    assert ">>> Born on Io" in (await table.ana("/undo")).text
    assert "Born on Ceres" in await card(table.ana)


async def test_an_undo_keeps_off_a_note_that_was_rewritten_elsewhere_and_a_deletion_keeps_notes(table):
    await noted(table)
    await table.ana("/sheet note sheet:Aegis name:Pilot text:Born on Io")
    await table.gm.at(await table.thread("Aside"))("/sheet note sheet:Aegis name:Pilot text:Born on Mars")
    assert "changed elsewhere" in await table.ana.refused("/undo")
    for line in ("/init end", "/sheet delete sheet:Aegis", "/undo"):
        await table.gm(line)
    assert "Born on Mars" in await card(table.ana)


async def test_notes_move_with_an_archive_and_go_with_their_author(table):
    await noted(table)
    await table.gm("/sheet note sheet:Aegis name:Pilot text:Born on Ceres in 2190")
    await table.gm("/sheet note sheet:Aegis name:Bounty text:Wanted")
    await table.ana("/sheet note sheet:Aegis name:Hushed text:Spy")
    name, content = await archive_of(table.gm)
    new = elsewhere(table)
    for spoil in (
        lambda lines: last(lines, "notes")["notes"][0].update(text="x" * 2001),
        lambda lines: last(lines, "notes")["notes"][0].update(name="hushed"),
        lambda lines: last(lines, "notes")["notes"].extend({"name": f"N{n}", "text": "x"} for n in range(18)),
        lambda lines: last(lines, "step")["record"][1]["notes"][0]["removed"][0].update(text="x" * 2001),
    ):
        await new.gm.refused("/campaign import", file=(name, edited(spoil)(content)))
    await new.gm("/campaign import", file=(name, content))
    await new.ana("/undo")
    assert "Saboteur" in await card(new.ana) and "Saboteur" not in await card(new.bob)
    for each in (table, new):
        await forget(each.ana)
    assert not [
        word for word in ("Ceres", "Saboteur", "Hushed", "Spy", table.ana.id) if str(word) in await everything(table)
    ]
    assert "Wanted" in await card(table.gm)
    await table.gm("/undo steps:3 of:campaign")
    assert "📖" not in await card(table.gm)
    await table.second_server().gm("/campaign import", file=await archive_of(table.gm))


async def test_twenty_full_notes_add_nothing_to_an_attack(table):
    async def stored():
        query = "select (select sum(length(state) + length(record)) from steps) + sum(length(value)) from texts"
        async with table.bot.database.read() as db:
            return (await db.exec_driver_sql(query)).scalar_one()

    async def attack():
        before = await stored()
        table.dice(d20=15, d8=[4] * 9)
        await table.gm("/attack target:Aegis")
        grown = await stored() - before
        await table.gm("/undo steps:1")
        return grown

    await table.cybersuit()
    await table.ana("/turn end")
    bare, rng = await attack(), random.Random(1)
    for number in range(limits.SHEET_NOTES):
        await table.ana(f"/sheet note sheet:Aegis name:Note {number} text:{rng.randbytes(1000).hex()}")
    full = await attack()
    print("GROWTH", bare, full)
    assert full < bare + 20
