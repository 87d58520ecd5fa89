"""Commands that queue up share a commit, and nothing else."""

import asyncio

import pytest
from sqlalchemy import event, exc

from bot.storage import notes, writer


@pytest.fixture
def database(table, monkeypatch):
    monkeypatch.setattr(writer, "OLDEST_GROUP", 3600)  # however slow the machine
    return table.bot.database


@pytest.fixture
async def commits(database):
    async with database.write() as db:
        event.listen(db.engine.sync_engine, "commit", (seen := []).append)
    seen.clear()
    return seen


async def write(database, name, then=None):
    async with database.write(sharing=True) as db:
        await notes.write(db, name, "kept")
        if then:
            await then(db)
    return name


async def kept(database, *names):
    async with database.read() as db:
        return [name for name in names if await notes.read(db, name)]


async def test_each_ends_in_its_order_and_only_once_it_is_stored(database, commits):
    ended, names = [], [f"n{number}" for number in range(writer.LARGEST_GROUP + 2)]

    async def one(name):
        ended.append(await write(database, name))
        assert await kept(database, name) == [name]

    await asyncio.gather(*map(one, names))
    assert (ended, len(commits)) == (names, 2)


@pytest.mark.parametrize("failing", "abc")
async def test_one_that_fails_is_taken_back_alone(database, failing):
    async def fail(db):
        await db.exec_driver_sql("select nothing from nowhere")

    tries = (write(database, name, fail if name == failing else None) for name in "abc")
    results = await asyncio.gather(*tries, return_exceptions=True)
    others = [name for name in "abc" if name != failing]
    assert [result for result in results if not isinstance(result, exc.DBAPIError)] == others
    assert await kept(database, *"abc") == others


async def test_none_is_called_stored_when_the_whole_transaction_is_lost(database):
    async def lose(db):
        await db.exec_driver_sql("rollback")  # as SQLite does on a full disk
        raise OSError

    results = await asyncio.gather(
        write(database, "a"), write(database, "b", lose), write(database, "c"), return_exceptions=True
    )
    assert [isinstance(result, Exception) for result in results] == [True, True, False]
    assert await kept(database, *"abc") == ["c"]


async def test_the_commit_comes_though_the_next_in_line_gives_up(database):
    async def leave_late(_):
        asyncio.get_running_loop().call_soon(second.cancel)

    first = asyncio.create_task(write(database, "a", leave_late))
    second = asyncio.create_task(write(database, "b"))
    await asyncio.wait([first, second])
    assert (first.result(), second.cancelled(), await kept(database, *"ab")) == ("a", True, ["a"])


async def test_long_work_holds_up_no_commit_before_it(database):
    async def long():
        async with database.write():
            return await kept(database, "a")

    assert await asyncio.gather(write(database, "a"), long()) == ["a", ["a"]]


async def test_a_slow_one_takes_nobody_after_it_along(database, commits, monkeypatch):
    monkeypatch.setattr(writer, "OLDEST_GROUP", 0)
    await asyncio.gather(write(database, "a"), write(database, "b"))
    assert len(commits) == 2


async def test_a_commit_that_fails_leaves_nothing_for_the_next(database):
    async def orphan(db):
        await db.exec_driver_sql(
            "create table orphans (id bigint references campaigns (id) deferrable initially deferred)"
        )
        await db.exec_driver_sql("insert into orphans values (99)")

    with pytest.raises(exc.IntegrityError):
        await write(database, "a", orphan)
    await write(database, "b")
    assert await kept(database, *"ab") == ["b"]
