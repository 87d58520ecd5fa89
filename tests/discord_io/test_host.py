"""The disk, the database or the bot's own code fails."""

import sqlite3

import pytest
from sqlalchemy.exc import OperationalError

from bot.discord_io import background, dispatcher
from bot.storage import outbox


async def sql(table, statement):
    async with table.bot.database.write() as db:
        result = await db.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


async def test_a_full_disk_is_refused_clearly_with_nothing_half_done(table):
    if not table.bot.database.sqlite:
        pytest.skip("fills an SQLite file")
    await table.cybersuit()
    before, told = await table.state(), len(table.public())
    await sql(table, "create table ballast (x)")
    await sql(table, "pragma max_page_count = 1")  # no page more than it has
    await sql(table, "insert into ballast select zeroblob(4092 * freelist_count) from pragma_freelist_count")
    say = "".join(chr(0x4E00 + n * 7919 % 20000) for n in range(3900))  # too much for any page's spare room

    refusal = await table.ana.refused("/attack target:Drone", say=say)

    assert "disk is full" in refusal
    assert say in "".join(char for char in refusal if char in say)  # over two messages
    assert (await table.state(), len(table.public()), await sql(table, "select count(*) from outbox")) == (
        before,
        told,
        0,
    )
    await sql(table, "pragma max_page_count = 1000000")
    await table.ana("/attack target:Drone", say=say)
    assert table.said(say[:100]) == 1


def locked():
    error = sqlite3.OperationalError("database is locked")
    error.sqlite_errorname = "SQLITE_BUSY"
    return OperationalError("", None, error)


def failing_once(function, error):
    errors = [error]

    async def call(*arguments):
        if errors:
            raise errors.pop()
        return await function(*arguments)

    return call


async def test_a_database_that_stays_busy_refuses_the_whole_step(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(outbox, "add", failing_once(outbox.add, locked()))
    assert "nothing was saved" in await table.gm.refused("/damage target:Aegis amount:5")
    assert (await table.unit("Aegis"))["hp"] == 150


async def test_marks_of_delivery_that_fail_are_written_later(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(outbox, "remove", failing_once(outbox.remove, locked()))
    await table.gm("/roll dice:d20 reason:once")
    await table.restart()
    assert table.said("once") == 1


async def test_an_error_before_the_commit_says_that_nothing_changed(table, monkeypatch):
    await table.cybersuit()
    table.expected_errors = 1
    monkeypatch.setattr(outbox, "add", failing_once(outbox.add, RuntimeError("private detail")))
    answer = await table.gm("/damage target:Aegis amount:5")
    assert answer.private
    assert "nothing was changed" in answer.text
    assert "private detail" not in answer.text
    assert (await table.unit("Aegis"))["hp"] == 150


async def test_an_error_after_the_commit_says_that_it_was_saved(table, monkeypatch):
    await table.cybersuit()
    table.expected_errors = 1
    monkeypatch.setattr(dispatcher.Dispatcher, "_answer", failing_once(dispatcher.Dispatcher._answer, RuntimeError()))
    assert "That was saved" in (await table.gm("/init add sheet:Drone")).text
    assert len((await table.state())["units"]) == 3


async def test_a_channel_that_keeps_failing_is_left_alone_until_its_next_command(table, monkeypatch, caplog):
    await table.cybersuit()
    monkeypatch.setattr(background, "PAUSES", (3600, 3600))
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=503, times=3)
    await table.gm("/campaign pause")
    told = len(table.public())
    await table.gm("/init add sheet:Drone")
    for _ in range(5):
        await table.wait(hours=2)
    assert (caplog.text.count("Could not post"), len(table.public())) == (3, told)
    await table.gm("/roll dice:d20")
    assert ["joins" in message.content for message in table.public()[told:]] == [True, False]


async def test_messages_that_a_channel_has_refused_for_weeks_are_dropped(table, monkeypatch):
    await table.cybersuit()
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None)
    await table.gm("/init add sheet:Drone")
    await table.restart()
    assert await sql(table, "select count(*) from outbox") > 0
    monkeypatch.setattr(outbox.OutboxItem, "age", 15 * 86400)
    await table.restart()
    assert await sql(table, "select count(*) from outbox") == 0


async def test_nobody_is_timed_out_in_a_channel_that_refused_their_reminder(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:deadline value:3d")
    before = await table.steps()
    for method in ("POST", "PATCH"):
        table.env.inject_error(method, f"/channels/{table.channel.id}/messages*", status=403, code=160005, times=None)
    for _ in range(6):
        await table.wait(hours=24)
    assert await table.steps() == before
    assert "cannot post there" in (await table.gm("/gm desk")).text


async def test_a_command_that_this_version_lacks_is_still_answered(table):
    table.expected_errors = 1
    table.bot.tree.remove_command("inbox")
    result = await table.ana.actor.slash(table.channel, "inbox")
    assert "nothing was changed" in result.response.content
    assert len(table.env.errors) == 1
