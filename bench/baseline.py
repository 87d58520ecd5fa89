"""The least that a durable bot can do on this stack: read a row, commit a row, reply. No rules and no tracker."""

import asyncio
import json
import tomllib
from pathlib import Path

import discord
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

FIRST = json.dumps([{"name": f"Drone {number}", "hp": 1000, "sheet": "x" * 250} for number in range(10)])
SCHEMA = (
    "pragma journal_mode = wal",
    "pragma synchronous = full",
    "create table states (id integer primary key, channel integer, units text)",
    "create index latest on states (channel, id)",
)
READ = text("select units from states where channel = :channel order by id desc limit 1")
WRITE = text("insert into states (channel, units) values (:channel, :units)")


class Baseline(discord.Client):
    def __init__(self, url: str) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self._engine = create_async_engine(url, pool_size=1, max_overflow=0)
        self._writer = asyncio.Lock()
        self._tree = discord.app_commands.CommandTree(self)

    async def setup_hook(self) -> None:
        async with self._engine.begin() as db:
            for statement in SCHEMA:
                await db.exec_driver_sql(statement)

        @self._tree.command()
        async def damage(interaction: discord.Interaction, target: str, amount: str) -> None:
            async with self._writer, self._engine.begin() as db:
                units = json.loads(await db.scalar(READ, {"channel": interaction.channel_id}) or FIRST)
                units[0]["hp"] -= int(amount)
                await db.execute(WRITE, {"channel": interaction.channel_id, "units": json.dumps(units)})
            await interaction.response.send_message(f"{target} takes {amount}")

        await self._tree.sync()


def create_bot(config: Path, *, dice: object = None) -> Baseline:
    return Baseline(tomllib.loads(config.read_text())["database"]["url"])
