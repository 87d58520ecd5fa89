"""Keeps messages up to date: requests' notices, mentions of a former GM, and a deleted campaign's messages."""

import logging
from dataclasses import replace

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.discord_io import render
from bot.discord_io.failures import UNREACHABLE, brief, is_temporary
from bot.storage import fights, notices
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.text.markup import mention
from bot.text.post import Leftover, Post

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database

    async def sent(self, item: OutboxItem, post: Post, message: int | None) -> None:
        """Record which message shows a request. A failure is only logged, or the message would be sent again."""
        if item.fight and post.request and message:
            try:
                async with self._database.write(item.guild) as db:
                    await notices.record(db, item.fight, post.request, item.channel, message)
            except (SQLAlchemyError, OSError) as error:
                log.warning("Could not record the notice of a request: %s", brief(error))

    async def notice_for(self, item: OutboxItem, post: Post) -> tuple[int, int] | None:
        """Return, as (channel, message), the request's notice that this post amends, if it still should."""
        async with self._database.read() as db:
            fight = None if post.rows else await fights.by_id(db, item.fight or 0)
            # After an undo the request is open again, and the notice on record may be its new one.
            waiting = (
                [*(r.id for r in fight.state.requests), *(q.id for q in fight.state.questions if q.owed)]
                if fight
                else []
            )
            if post.request in waiting:
                return None
            return await notices.find(db, item.fight or 0, post.request or 0)

    async def amend(self, item: OutboxItem, post: Post, channel: int, message: int) -> None:
        """Edit a request's notice. Raise only if another try may do better: its buttons answer correctly either way."""
        notice = self._client.get_partial_messageable(channel, guild_id=item.guild).get_partial_message(message)
        try:
            await notice.edit(**render.message(post, embeds=False, editing=True))
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            log.warning("Could not edit the notice of a request in channel %s: %s", channel, brief(error))
        if not post.rows:
            async with self._database.write(item.guild) as db:
                if await notices.find(db, item.fight or 0, post.request or 0) == (channel, message):
                    await notices.forget(db, item.fight or 0, post.request or 0)

    async def clear(self, item: OutboxItem, leftover: Leftover) -> None:
        """Delete a deleted campaign's tracker, or strip its notice's buttons. Raise only if another try may work."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)
        message = channel.get_partial_message(leftover.message)
        try:
            await (message.delete() if leftover.tracker else message.edit(view=None))
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            log.info("Could not clear a deleted campaign's message in channel %s: %s", item.channel, brief(error))

    async def readdressed(self, item: OutboxItem, post: Post) -> Post:
        """Return the post. If it pings a GM who has lost the GM role, hand their fights and the ping to a named GM."""
        if post.by_role is None:
            return post
        async with self._database.read() as db:
            fight = await fights.by_id(db, item.fight or 0)
        options = fight.campaign.options if fight else None
        if not (fight and options and options.gms) or await self._has_role(item.guild, post.by_role, options.role):
            return post
        former, successor = post.by_role, options.gms[0]
        async with self._database.write(item.guild) as db:
            await fights.hand_over(db, fight.campaign.id, successor, previous=former)
        # Pings close a message; an earlier mention says who did something.
        text = mention(successor).join(post.text.rsplit(mention(former), 1))
        return replace(post, text=text, pings=tuple(successor if user == former else user for user in post.pings))

    async def _has_role(self, guild_id: int, user: int, role: int | None) -> bool:
        """Return whether the user has the role. When Discord cannot say, assume that they do."""
        guild = self._client.get_guild(guild_id)
        try:
            return role is not None and (guild is None or (await guild.fetch_member(user)).get_role(role) is not None)
        except UNREACHABLE as error:
            return not isinstance(error, discord.NotFound)
