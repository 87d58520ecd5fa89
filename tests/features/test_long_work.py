"""Work that grows with a campaign: in pieces, beside other tables' play, and whole or not at all."""

import gzip
import io
import json
import zipfile
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from markdown_it import MarkdownIt
from sqlalchemy import exc

from bot.core.fight import load_fight
from bot.core.work import Caller
from bot.discord_io import background, callers, long_work
from bot.features.archives import archive, unpacking
from bot.features.catchup import service as catchup
from bot.features.log.service import Log
from bot.features.privacy.forgetting import Forgetter
from bot.features.sheet_files import reading
from bot.features.sheet_files import service as sheet_files
from bot.features.sheets import service as sheets
from bot.play import steps as step_path
from bot.play import summaries
from bot.storage import inactive_campaigns, people, steps, writer
from rules.commands import Damage
from tests.files import archive_of, everything, filed, upload


@pytest.fixture
def small_pieces(monkeypatch):
    for module, name in (
        (steps, "BATCH"),
        (steps, "PAGE"),
        (unpacking, "BATCH_STEPS"),
        (inactive_campaigns, "ROWS"),
        (people, "BATCH"),
    ):
        monkeypatch.setattr(module, name, 3)
    monkeypatch.setattr(background, "PAUSES", ())  # the simulator would wait out every try of a dead process


async def played(table):
    await table.cybersuit()
    for number in range(4):
        await table.ana(f"/say text:Line {number} of mine")
        await table.gm("/damage target:Aegis amount:1 reason:Sparks")


def dies_after(table, transactions):
    """As a killed process: from then on it stores nothing. Returns a list that is filled if that happened."""
    write, numbers, died = table.bot.database.write, count(), []

    @asynccontextmanager
    async def failing(guild=0, **options):
        if next(numbers) >= transactions:
            died.append(True)
            raise exc.TimeoutError
        async with write(guild, **options) as db:
            yield db

    table.bot.database.write = failing
    return died


async def rows(table, name):
    async with table.bot.database.read() as db:
        return (await db.exec_driver_sql(f"select count(*) from {name}")).scalar_one()


async def test_exports_are_the_same_however_they_are_cut(table, monkeypatch):
    await played(table)
    lines = [f"/log export format:{form}" for form in ("markdown", "html", "bbcode", "json")]
    lines += ["/story export", "/privacy export", "/campaign export"]
    whole = [await (await table.gm(line)).file() for line in lines]
    monkeypatch.setattr(steps, "BATCH", 3)
    monkeypatch.setattr(steps, "PAGE", 2)
    assert [await (await table.gm(line)).file() for line in lines] == whole
    assert b"Line 3 of mine" in whole[0]


async def test_a_file_over_the_limit_is_packed_or_refused(table, monkeypatch):
    await played(table)
    log, own = [await (await table.gm(line)).file() for line in ("/log export format:json", "/privacy export")]
    monkeypatch.setattr(callers, "Caller", lambda **fields: Caller(**fields | {"upload_limit": 2000}))
    packed = await (await table.gm("/log export format:json")).file()
    assert zipfile.ZipFile(io.BytesIO(packed)).read("log.json") == log
    assert json.loads(gzip.decompress(await (await table.gm("/privacy export")).file())) == json.loads(own)
    monkeypatch.setattr(callers, "Caller", lambda **fields: Caller(**fields | {"upload_limit": 100}))
    assert "even zipped" in await table.gm.refused("/log export")
    assert "`roundkeeper export-campaign 1 FILE`" in await table.gm.refused("/campaign export")


async def test_prose_makes_no_picture_or_link_in_markdown(table):
    await table.cybersuit()
    await table.ana("/say text:[p]: https://example.invalid/a.png")
    await table.ana("/say text:![p] and ![q](https://example.invalid/b.png) and \\![p] and \\\\![p] <img src=x>")
    for line in ("/log export", "/story export format:markdown"):
        page = MarkdownIt().render((await (await table.gm(line)).file()).decode())
        assert "example.invalid/a.png" in page and "<img" not in page and "<a " not in page


@pytest.mark.slow
@pytest.mark.parametrize("transactions", [1, 2, 4, 5, 6])
async def test_forgetting_is_finished_after_a_kill(table, small_pieces, transactions):
    await played(table)
    question = await table.ana("/privacy forget")
    died, table.expected_errors = dies_after(table, transactions), 1
    await table.ana.click("Forget me", on=question)
    assert died
    await table.restart()
    stored = await everything(table)
    assert str(table.ana.id) not in stored and "of mine" not in stored and "Sparks" in stored
    assert await rows(table, "forgettings") == 0
    await table.gm("/undo")


async def test_a_campaign_plays_on_between_the_transactions_of_an_erasure(table, small_pieces, monkeypatch):
    await played(table)
    transactions, moves = table.bot.dispatcher.transactions, count()
    write, gm = transactions.write, Caller(guild=table.server.guild.id, user=table.gm.id, scope=(table.channel.id,))

    @asynccontextmanager
    async def after_a_move(caller, **options):
        async with write(gm) as work:
            await step_path.take(await load_fight(work), Damage(targets=(1,), amount="1"))
            next(moves)
        async with write(caller, **options) as work:
            yield work

    question = await table.ana("/privacy forget")
    monkeypatch.setattr(transactions, "write", after_a_move)
    await table.ana.click("Forget me", on=question)
    monkeypatch.undo()
    stored, made = await everything(table), next(moves)
    assert str(table.ana.id) not in stored and "of mine" not in stored
    assert made > 5 and (await filed(table))["Aegis"].hp_lost == 4 + made


@pytest.mark.parametrize("transactions", [1, 3, 8])
async def test_a_killed_import_leaves_nothing(table, small_pieces, transactions):
    await played(table)
    file, new, before = await archive_of(table.gm), table.second_server(), await rows(table, "steps")
    dies_after(table, transactions)
    assert (await new.gm.tries("/campaign import", file=file)).refused
    assert await rows(table, "campaigns") == 2
    assert "no campaign" in (await new.gm.refused("/campaign show")).lower()
    await table.restart()
    assert (await rows(table, "campaigns"), await rows(table, "steps")) == (1, before)
    await new.gm("/campaign import", file=file)
    assert await new.state() == await table.state()


async def test_a_killed_deletion_is_finished(table, small_pieces):
    await played(table)
    question = await table.gm("/campaign delete")
    dies_after(table, 4)
    await table.gm.click(next(iter(question.buttons)), on=question)
    assert await rows(table, "steps")
    assert "no campaign" in (await table.gm.refused("/campaign show")).lower()
    await table.restart()
    assert [await rows(table, name) for name in ("campaigns", "encounters", "steps", "sheets")] == [0] * 4


@pytest.mark.parametrize("line", ["/log export", "/story export"])
async def test_a_file_is_not_cut_short_by_a_deletion(table, small_pieces, monkeypatch, line):
    await played(table)
    forwards = Log.forwards

    async def interrupted(log, known, ids):
        async for batch in forwards(log, known, ids):
            yield batch
            async with table.bot.database.write(table.server.guild.id) as db:
                await inactive_campaigns.mark_deleted(db, 1, table.server.guild.id)
            await inactive_campaigns.delete_rows(table.bot.database, 1, table.server.guild.id)

    monkeypatch.setattr(Log, "forwards", interrupted)
    answer = await table.ana.tries(line)
    assert answer.refused and "has just been deleted" in answer.text


async def test_every_kind_of_prose_comes_back_when_the_database_is_busy(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(writer, "BUSY_SECONDS", 0)
    for user, line in (
        (table.ana, "/action task what:First words say:Last words"),
        (table.ana, "/roll dice:d20 reason:First words, Last words"),
        (table.gm, "/damage target:Aegis amount:1 reason:First words, Last words"),
    ):
        async with table.bot.database.write(table.server.guild.id):
            refusal = await user.refused(line)
        assert "did not answer" in refusal and "First words" in refusal and "Last words" in refusal


async def test_a_copy_of_one_s_data_says_that_an_erasure_is_under_way(table):
    await played(table)
    dispatcher = table.bot.dispatcher
    forgetter = Forgetter(dispatcher.transactions, dispatcher.long_work.shards, dispatcher.announce)
    await forgetter.request(Caller(guild=table.server.guild.id, user=table.ana.id, scope=(table.channel.id,)))
    assert "under way" in (await table.ana("/privacy export")).text
    assert "under way" not in (await table.gm("/privacy export")).text


async def test_a_gm_is_forgotten_in_what_was_noted_for_the_host(table, monkeypatch):
    await played(table)
    monkeypatch.setattr(archive, "UNPACKED_LIMIT", 5000)
    assert "export-campaign" in await table.gm.refused("/campaign export")
    await table.gm.click("Forget me", on=await table.gm("/privacy forget"))
    assert str(table.gm.id) not in await everything(table)


async def test_a_long_fight_ends_with_the_same_summary(table, small_pieces, monkeypatch):
    await played(table)
    endings = []
    for limit in (summaries.SHORT_FIGHT, 2):
        monkeypatch.setattr(summaries, "SHORT_FIGHT", limit)
        before = len(table.public())
        await table.gm("/init end")
        told = "\n".join(message.content for message in table.public()[before:])
        endings.append(told[told.index("1 round") :])
        await table.gm("/undo")
    assert endings[0] == endings[1] and "dealt 0, took 4" in endings[0]


async def test_only_the_latest_steps_are_news(table, monkeypatch):
    await played(table)
    monkeypatch.setattr(catchup, "NEWS", 4)
    page = await table.bob("/catchup")
    assert "Line 2" in page.text and "Line 1" not in page.text
    assert "Line 1" in (await table.bob.click("◀ Earlier", page)).text


async def test_long_work_is_bounded(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(long_work, "QUEUE_SECONDS", 0)
    async with AsyncExitStack() as running:
        for user in (table.gm.id, *range(1, long_work.AT_ONCE)):
            other = SimpleNamespace(caller=Caller(guild=1, user=user), progress=AsyncMock(), t=lambda *_, **__: "")
            other.interaction, other.committed = SimpleNamespace(id=user, token="token"), False
            await running.enter_async_context(table.bot.dispatcher.long_work.running(other))
        assert "your last" in await table.gm.refused("/story export")
        assert "too many" in await table.ana.refused("/log export")
    await table.ana("/log export")


async def test_the_wait_for_the_database_counts_from_a_command_s_arrival(table, monkeypatch):
    await table.cybersuit()
    monkeypatch.setattr(writer, "BUSY_SECONDS", 0)
    async with table.bot.database.write(table.server.guild.id):
        refusal = await table.ana.refused("/say text:Hold the line")
    assert "did not answer" in refusal and "Hold the line" in refusal


async def test_co_gms_come_along_and_the_importer_takes_the_exporter_s_place(table):
    await table.cybersuit()
    await table.gm("/campaign gm", user=table.bob.actor)
    new = table.second_server()
    assert f"you and <@{table.bob.id}>" in (await new.gm("/campaign import", file=await archive_of(table.gm))).text
    assert f"GMs: <@{new.gm.id}>, <@{table.bob.id}>\n" in (await new.gm("/campaign show")).text


async def test_an_archive_that_unpacks_past_the_limit_is_for_the_host(table, monkeypatch):
    await played(table)
    file = await archive_of(table.gm)
    monkeypatch.setattr(archive, "UNPACKED_LIMIT", 5000)
    assert "export-campaign" in await table.gm.refused("/campaign export")
    assert "import-campaign" in await table.second_server().gm.refused("/campaign import", file=file)


async def test_sheets_too_many_for_one_file_come_in_files_that_import(table, monkeypatch):
    await table.gm("/init start system:ronde")
    await table.gm(
        "/sheet import npc:true",
        file=upload("name,weight,weapon,damage\n" + "".join(f"Extra {n},60,Gun,20\n" for n in range(30))),
    )
    monkeypatch.setattr(reading, "LIMIT", 1500)
    new = table.second_server()
    await new.gm("/init start system:ronde")
    parts = [await file.read() for file in (await table.gm("/sheet export")).messages[-1].message.attachments]
    for content in parts:
        await new.gm("/sheet import", file=("sheets.toml", content))
    assert len(parts) > 1 and await filed(new) == await filed(table)
    monkeypatch.setattr(sheet_files, "ATTACHMENTS", 1)
    assert "/campaign export" in await table.gm.refused("/sheet export")


async def test_figures_piled_past_the_limit_go_out_and_come_back(table):
    await table.gm("/init start system:cybersuit")
    await table.ana("/sheet suit name:Aegis power:4 mobility:4 defense:1000000")
    for _ in range(3):
        await table.gm("/damage target:Aegis amount:1000000")
    assert (await filed(table))["Aegis"].hp == 22_000_000
    moved, copied = table.second_server(), table.second_server()
    await moved.gm("/campaign import", file=await archive_of(table.gm))
    await copied.gm("/init start system:cybersuit")
    await copied.gm("/sheet import", file=("a.toml", await (await table.gm("/sheet export")).file()))
    assert await filed(moved) == await filed(copied) == await filed(table)


async def test_an_import_is_worked_out_again_if_someone_has_played_meanwhile(table, monkeypatch):
    await table.gm("/init start system:ronde")
    await table.gm("/sheet import npc:true", file=upload("name,weight\nMerc,60"))
    prepare, plans = sheet_files.prepare, []

    async def interrupted(work, given):
        plans.append(await prepare(work, given))
        if len(plans) == 1:
            async with table.bot.dispatcher.transactions.write(replace(work.caller, interaction=None)) as other:
                await sheets.store_new(other, plans[0].campaign, plans[0].new)
        return plans[-1]

    monkeypatch.setattr(sheet_files, "prepare", interrupted)
    answer = await table.gm("/sheet import npc:true", file=upload("name,weight\nMerc,70\nScout,50"))
    assert "Unchanged: **Scout**" in answer.text and "Updated: **Merc**" in answer.text


async def test_an_import_does_not_bring_back_someone_who_was_forgotten_meanwhile(table, monkeypatch):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet person name:Lise weight:60")
    prepare, dispatcher = sheet_files.prepare, table.bot.dispatcher

    async def interrupted(work, given):
        plan = await prepare(work, given)
        forgetter = Forgetter(dispatcher.transactions, dispatcher.long_work.shards, dispatcher.announce)
        await forgetter.request(replace(work.caller, user=plan.filed[0].sheet.owner, name="Ana"))
        await forgetter.finish_all()
        return plan

    monkeypatch.setattr(sheet_files, "prepare", interrupted)
    await table.gm("/sheet import", file=upload("name,weight\nLise,70"))
    lise = (await filed(table))["Lise"]
    assert (lise.owner, lise.weight) == (None, 70)
