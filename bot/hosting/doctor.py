"""Checks an installation. Safe while the bot runs: it opens no gateway connection."""

import os
import shutil
from collections.abc import AsyncIterator
from datetime import timedelta
from pathlib import Path

import discord
from sqlalchemy import func, make_url, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.config import Config, ConfigError
from bot.discord_io.permissions import NEEDED, REPOSTING, invite_link
from bot.hosting import channels, failures, holdings
from bot.hosting.backups import Backups, taken_at
from bot.hosting.failures import Finding
from bot.hosting.restore import is_sound
from bot.hosting.self_test import SelfTest
from bot.storage import campaigns as campaign_rows
from bot.storage import game_files, migrations
from bot.storage import servers as server_rows
from bot.storage.claims import sqlite_file
from bot.storage.database import require_recent_sqlite, snapshot
from bot.storage.errors import StorageError
from bot.storage.tables import campaigns, encounters
from rules.game_file.schema import digest_of

SPARE_BYTES = 100 << 20


async def examine(path: Path, config: Config, self_test: SelfTest | None = None) -> AsyncIterator[Finding]:
    """Yield the findings of every check. A check that fails does not stop the others."""
    in_use: list[tuple[int, int]] = []  # filled by the database's check, for Discord's
    for check in (
        _file(path, config),
        _database(config, in_use),
        _backups(config),
        _discord(config, in_use, self_test),
    ):
        try:
            async for finding in check:
                yield finding
        except Exception as error:
            if (explained := failures.explain(error)) is None:
                raise
            yield Finding("FAIL", *explained)


async def _file(path: Path, config: Config) -> AsyncIterator[Finding]:
    yield Finding("ok", f"Configuration: {path if path.exists() else 'defaults and the environment'}")
    if not config.privacy.policy:
        yield Finding("ok", "Privacy policy: none is linked. Discord's terms ask for one: see privacy.policy")
    token = config.discord.token.get_secret_value()
    if os.name == "posix" and path.exists() and path.stat().st_mode & 0o077:
        password = make_url(config.database.url).password
        if any(secret and secret.encode() in path.read_bytes() for secret in (token, password)):
            yield Finding("warn", f"Other users of this machine can read its secrets. Run: chmod 600 {path}")


async def _database(config: Config, in_use: list[tuple[int, int]]) -> AsyncIterator[Finding]:
    url = config.database.url
    require_recent_sqlite(url)
    file = sqlite_file(url)
    name = file or make_url(url).set(query={}).render_as_string(hide_password=True)
    if file:
        if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
            raise StorageError(f"database.url: cannot write to {file}. Does its folder exist, and is it this user's?")
        size = file.stat().st_size if file.exists() else 0
        if (free := shutil.disk_usage(file.parent).free) < size + SPARE_BYTES:
            yield Finding("warn", f"Only {free >> 20} MB are free beside the database.")
        if not file.exists():
            yield Finding("ok", f"Database: {name} will be created at the first start")
            return
        if not await is_sound(file):
            raise StorageError(f"The database {name} is damaged. `roundkeeper restore` a backup.")
    async with snapshot(url) as db:
        if revision := await db.run_sync(migrations.revision):
            in_use += await channels.in_use(db)
        if revision != migrations.known()[-1]:
            yield Finding("ok", f"Database: {name} will be migrated at the next start")
            return
        running = encounters.c.open & (encounters.c.status != "camp")
        count = await db.scalar(select(func.count()).select_from(campaigns))
        fights = await db.scalar(select(func.count()).where(running))
        yield Finding("ok", f"Database: {name} (campaigns: {count}, open fights: {fights})")
        stuck = select(encounters.c.channel_id, encounters.c.guild_id, encounters.c.trouble)
        for channel, guild, trouble in await db.execute(stuck.where(running, encounters.c.trouble != "").limit(20)):
            problem = f"cannot post in channel {channel} of" if channel else "has no channel on"
            yield Finding("warn", f"A fight {problem} server {guild}: {trouble}.")
        for finding in await _removed(db, config.privacy.erase_removed_after_days):
            yield finding
        async for campaign_id in _with_damaged_games(db):
            problem = f"A game file of campaign {campaign_id} is missing or damaged, so it cannot be played."
            yield Finding("FAIL", f"{problem} `roundkeeper restore` a backup.", failures.EXIT_PERMANENT)


async def _removed(db: AsyncConnection, days: int) -> list[Finding]:
    """Return what would be erased of each server that has removed the bot, and when."""
    removed, found = await server_rows.removed(db), []
    held = await server_rows.holdings(db) if removed else []
    for guild, since in removed.items():
        steps = [row[3] for row in held if row[0] == guild]
        what = f"{holdings.counted(len(steps), 'campaign')} and {holdings.counted(sum(steps), 'step')}"
        fate = (
            f"will be erased, after a backup, from {holdings.day(since + days * 86400)} on, unless the bot is back"
            if days
            else "stay until privacy.erase_removed_after_days is set"
        )
        found.append(
            Finding(
                "warn" if days else "ok",
                f"Server {guild} had removed the bot by {holdings.day(since)}. Its {what} {fate}.",
            )
        )
    return found


async def _with_damaged_games(db: AsyncConnection) -> AsyncIterator[int]:
    for campaign_id, games in (await campaign_rows.editions(db)).items():
        found = await game_files.texts(db, campaign_id, list(games.values()))
        if any(digest_of(found.get(digest, "")) != digest for digest in games.values()):
            yield campaign_id


async def _backups(config: Config) -> AsyncIterator[Finding]:
    backups = Backups(config)
    nearest = next(folder for folder in (backups.folder, *backups.folder.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise ConfigError(f"backups.folder: cannot write to {backups.folder}.")
    if not config.backups.daily:
        yield Finding("warn", "Daily backups are off.")
    elif not (daily := backups.of("daily")):
        yield Finding("ok", f"Backups: none yet in {backups.folder}; the first comes a minute after the bot starts")
    elif (age := backups.now() - taken_at(daily[-1])) > timedelta(days=2):
        yield Finding("warn", f"The last daily backup is {age.days} days old: {daily[-1]}")
    else:
        yield Finding("ok", f"Backups: the last is {daily[-1]}")


async def _discord(config: Config, in_use: list[tuple[int, int]], self_test: SelfTest | None) -> AsyncIterator[Finding]:
    if not (token := config.discord.token.get_secret_value()):
        raise ConfigError(failures.NO_TOKEN)
    async with discord.Client(intents=discord.Intents(guilds=True), max_ratelimit_timeout=30) as client:
        await client.login(token)
        assert client.user and client.application
        link = invite_link(client.application.id, reading=config.discord.read_messages)
        yield Finding("ok", f"Token: accepted for {client.user.name}. Invite link: {link}")
        if client.application.interactions_endpoint_url:
            problem = "Discord sends commands elsewhere. Clear Interactions Endpoint URL in the developer portal."
            yield Finding("FAIL", problem, failures.EXIT_PERMANENT)
        yield _reading(client.application.flags, wanted=config.discord.read_messages)
        wanted, _, starts = await client.http.get_bot_gateway()
        if wanted > config.sharding.count:
            yield Finding("warn", f"sharding.count is {config.sharding.count}; Discord recommends {wanted}.")
        if starts["remaining"] < starts["total"] / 2:
            yield Finding("warn", f"Only {starts['remaining']} connections are left for today. Is it crashing?")
        async for finding in _servers(client, in_use, NEEDED | (REPOSTING if config.discord.read_messages else {})):
            yield finding
        if client.application.bot_public:
            yield Finding("warn", "Anyone can add this bot. Unless that is meant, turn off Public Bot in the portal.")
        if self_test:
            async for finding in self_test.run(client):
                yield finding


def _reading(flags: discord.ApplicationFlags, *, wanted: bool) -> Finding:
    if not wanted:
        return Finding("ok", "Messages: none is read. discord.read_messages lets GMs add a channel's to the story")
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return Finding("ok", "Messages: Message Content Intent is on")
    return Finding("FAIL", failures.NO_INTENT, failures.EXIT_PERMANENT)


async def _servers(
    client: discord.Client, in_use: list[tuple[int, int]], needed: dict[str, str]
) -> AsyncIterator[Finding]:
    """Check the bot's permissions on each server, and what the channels in use override."""
    servers = problems = after = 0
    while True:
        # Client.fetch_guilds drops the permissions.
        page = await client.http.get_guilds(200, after=after or None, with_counts=False)
        for guild in page:
            held = discord.Permissions(int(guild.get("permissions", 0)))
            missing = [loss for name, loss in needed.items() if not (held.administrator or getattr(held, name))]
            servers, problems, after = servers + 1, problems + bool(missing), int(guild["id"])
            for loss in missing:
                yield Finding("warn", f"Server {guild['name']!r} withholds {loss}.")
            used = [channel for server, channel in in_use[: channels.MAX_CHECKED] if server == after]
            if used and not held.administrator:
                async for fault in channels.missing_permissions(client, after, used):
                    problems += 1
                    yield Finding("warn", fault)
        if len(page) < 200:
            break
    if len(in_use) > channels.MAX_CHECKED:
        yield Finding("ok", f"Channels: only the {channels.MAX_CHECKED} latest in use were looked at")
    if not servers:
        yield Finding("warn", "The bot is on no server yet. Open the invite link.")
    elif not problems:
        yield Finding("ok", f"Permissions: all granted (servers: {servers})")
