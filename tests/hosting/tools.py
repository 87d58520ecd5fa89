import asyncio
import shutil
import sys

from sqlalchemy import insert, select

from bot.storage import migrations, tables
from bot.storage.codec import OPTIONS
from bot.storage.database import own_connection, snapshot
from bot.storage.records import CampaignOptions
from tests.loopback.process import ROOT

_REDIRECTED = """
import sys
from pathlib import Path
from bot.cli import app
from tests.loopback.launch import redirect
redirect(sys.argv[1], Path(sys.argv[2]))
app(sys.argv[3:])
"""


async def roundkeeper(discord, *arguments, encoding="utf-8"):
    """The command as a process that can only reach the loopback Discord. Returns its exit code and its lines."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _REDIRECTED, discord.host, discord.folder / "cli.ready", *map(str, arguments)),
        cwd=ROOT,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 90)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, output.decode(encoding).splitlines()


async def execute(url, statement):
    async with own_connection(url) as db, db.begin():
        result = await db.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


async def rows(url):
    """All but the notes, which a restore resets."""
    async with snapshot(url) as db:
        return {
            table.name: [tuple(row) for row in await db.execute(select(table).order_by(*table.primary_key))]
            for table in tables.metadata.sorted_tables
            if table is not tables.notes
        }


async def add_campaign(url, name="Dawn"):
    """With one linked channel. Returns its id."""
    async with own_connection(url) as db, db.begin():
        charter = OPTIONS.dumps(CampaignOptions(gms=(1,), system="ronde"))
        row = insert(tables.campaigns).values(guild_id=1, name=name, charter=charter)
        campaign = await db.scalar(row.returning(tables.campaigns.c.id))
        await db.execute(insert(tables.links).values(channel_id=campaign, campaign_id=campaign))
        return campaign


async def names(url):
    return [name for (name,) in await execute(url, "select name from campaigns order by id")]


def add_migration(monkeypatch, folder, *lines):
    """As if Roundkeeper had been upgraded to a version with one more."""
    head = migrations.known()[-1]
    copy = shutil.copytree(migrations.FOLDER, folder / "migrations")
    header = f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = '9000', '{head}'\n"
    (copy / "versions" / "9000_next.py").write_text(header + "\n    ".join(["def upgrade():", *lines]))
    monkeypatch.setattr(migrations, "FOLDER", copy)
