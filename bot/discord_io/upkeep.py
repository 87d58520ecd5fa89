"""Keeps messages up to date: requests' notices, mentions of a former GM, and a deleted campaign's messages."""

import logging
from dataclasses import replace

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.discord_io import render
from bot.discord_io.failures import UNREACHABLE, brief, is_temporary
from bot.storage import campaigns, fights, notices
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.storage.records import Campaign, Fight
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
            await notice.edit(**render.message(self._client, post, embeds=False, editing=True))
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
        """Return the post. If it pings a GM who has left or lost the GM role, hand their fights and the ping on."""
        for gm in post.gms_to_check:
            async with self._database.read() as db:
                fight = await fights.by_id(db, item.fight or 0)
            if fight and not await self._still_runs(fight.campaign, gm):
                post = await self._hand_on(fight, gm, post)
        return post

    async def _hand_on(self, fight: Fight, former: int, post: Post) -> Post:
        options = fight.campaign.options
        present = options.gms_present(fight.channel, int(discord.utils.utcnow().timestamp()))
        if (successor := next((gm for gm in (*present, *options.gms) if gm != former), None)) is None:
            return post
        async with self._database.write(fight.campaign.guild) as db:
            await fights.hand_over(db, fight.campaign.id, successor, previous=former)
            if campaign := await campaigns.by_id(db, fight.campaign.guild, fight.campaign.id):
                holders = tuple(gm for gm in campaign.options.role_gms if gm != former)
                await campaigns.save(db, replace(campaign, options=replace(campaign.options, role_gms=holders)))
        # Pings close a message; an earlier mention says who did something.
        text = ("" if successor in post.pings else mention(successor)).join(post.text.rsplit(mention(former), 1))
        return replace(post, text=text, pings=tuple(successor if user == former else user for user in post.pings))

    async def _still_runs(self, campaign: Campaign, user: int) -> bool:
        """Return whether the user is still a GM on the server. When Discord cannot say, assume that they are."""
        if (guild := self._client.get_guild(campaign.guild)) is None:
            return True
        try:
            member = await guild.fetch_member(user)
        except UNREACHABLE as error:
            return not isinstance(error, discord.NotFound)
        return user in campaign.options.gms or member.get_role(campaign.options.role or 0) is not None
