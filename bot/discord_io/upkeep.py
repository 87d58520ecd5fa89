"""What keeps a message true as it is sent, and afterwards."""

import logging
from dataclasses import replace

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.discord_io import render
from bot.discord_io.failures import UNREACHABLE, Failure, brief, failure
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
        """A failure here must not have the message sent again."""
        if item.fight and post.request and message:
            try:
                async with self._database.write(item.guild) as db:
                    await notices.record(db, item.fight, post.request, item.channel, message)
            except (SQLAlchemyError, OSError) as error:
                log.warning("Could not record the notice of a request: %s", brief(error))

    async def notice_for(self, item: OutboxItem, post: Post) -> tuple[int, int] | None:
        """The channel and the id of the request's notice that this post amends, if it still should."""
        async with self._database.read() as db:
            fight = None if post.rows else await fights.by_id(db, item.fight or 0)
            # After an undo the request is open again, and the notice on record may be its new one.
            if fight and any(request.id == post.request for request in fight.state.requests):
                return None
            return await notices.find(db, item.fight or 0, post.request or 0)

    async def amend(self, item: OutboxItem, post: Post, channel: int, message: int) -> None:
        """Edit a request's notice. Raises only where another try may do better: its buttons answer truly either way."""
        notice = self._client.get_partial_messageable(channel, guild_id=item.guild).get_partial_message(message)
        try:
            await notice.edit(**render.message(post, embeds=False, editing=True))
        except discord.HTTPException as error:
            if failure(error) in (Failure.PASSING, Failure.LIMITED):
                raise
            log.warning("Could not edit the notice of a request in channel %s: %s", channel, brief(error))
        if not post.rows:
            async with self._database.write(item.guild) as db:
                if await notices.find(db, item.fight or 0, post.request or 0) == (channel, message):
                    await notices.forget(db, item.fight or 0, post.request or 0)

    async def clear(self, item: OutboxItem, leftover: Leftover) -> None:
        """Raises only where another try may do better."""
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)
        message = channel.get_partial_message(leftover.message)
        try:
            await (message.delete() if leftover.tracker else message.edit(view=None))
        except discord.HTTPException as error:
            if failure(error) in (Failure.PASSING, Failure.LIMITED):
                raise
            log.info("Could not clear a deleted campaign's message in channel %s: %s", item.channel, brief(error))

    async def readdressed(self, item: OutboxItem, post: Post) -> Post:
        """A GM who has lost the campaign's role hands its fights to one of those that it names."""
        if post.by_role is None:
            return post
        async with self._database.read() as db:
            fight = await fights.by_id(db, item.fight or 0)
        options = fight.campaign.options if fight else None
        if not (fight and options and options.gms) or await self._holds(item.guild, post.by_role, options.role):
            return post
        was, heir = post.by_role, options.gms[0]
        async with self._database.write(item.guild) as db:
            await fights.hand_over(db, fight.campaign.id, heir, previous=was)
        # Pings close a message; an earlier mention says who did something.
        text = mention(heir).join(post.text.rsplit(mention(was), 1))
        return replace(post, text=text, pings=tuple(heir if user == was else user for user in post.pings))

    async def _holds(self, guild_id: int, user: int, role: int | None) -> bool:
        """When Discord cannot say, they keep the benefit of the doubt."""
        guild = self._client.get_guild(guild_id)
        try:
            return role is not None and (guild is None or (await guild.fetch_member(user)).get_role(role) is not None)
        except UNREACHABLE as error:
            return not isinstance(error, discord.NotFound)
