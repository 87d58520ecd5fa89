"""Finds the message that was on its way when the bot was killed, so that it is not sent again.

An answer to an interaction takes no nonce, and Discord soon forgets a channel message's. The first names its
interaction. The second is told from an earlier one with the same words by the id of the last that was recorded.
"""

import time
from datetime import UTC, datetime
from functools import partial

import discord

from bot.discord_io import render
from bot.discord_io.delivery_log import DeliveryLog
from bot.discord_io.failures import UNREACHABLE
from bot.discord_io.voices import CLOCK_SLACK, MAX_SEARCHED
from bot.storage import notes
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.text.post import Post


def _words(content: str | None, cards: list[discord.Embed]) -> list[str]:
    return " ".join((content or "", *(card.description or "" for card in cards))).split()


class InFlight:
    def __init__(self, client: discord.Client, database: Database, deliveries: DeliveryLog) -> None:
        self._client, self._database, self._deliveries = client, database, deliveries

    def sent(self, channel: int, message: int) -> None:
        """Record a message that the bot sent to the channel by itself."""
        self._deliveries.record(partial(notes.write, key=f"sent:{channel}", value=str(message)))

    async def find(self, item: OutboxItem, post: Post, interaction: int) -> int | None:
        """Return the id of the message that an earlier run sent for the post. If in doubt, it is said again."""
        await self._deliveries.flush()
        async with self._database.read() as db:
            last = int(await notes.read(db, f"sent:{item.channel}") or 0)
        body = render.message(self._client, post, embeds=bool(post.card))
        words, me = _words(body.get("content"), body.get("embeds", [])), self._client.user
        channel = self._client.get_partial_messageable(item.channel, guild_id=item.guild)
        since = datetime.fromtimestamp(time.time() - item.age - CLOCK_SLACK, UTC)
        try:
            async for message in channel.history(limit=MAX_SEARCHED, after=since):
                answers = message.interaction_metadata
                could_be = answers.id == interaction if answers else message.author == me
                if could_be and message.id > last and _words(message.content, message.embeds) == words:
                    return message.id
        except UNREACHABLE:
            pass
        return None
