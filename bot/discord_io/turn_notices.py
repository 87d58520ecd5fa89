"""Keeps a fight's turn buttons on its latest notice alone, and cuts the earlier ones down to a line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.discord_io import failures, render
from bot.discord_io.delivery_log import DeliveryLog
from bot.narration.notices import checksum
from bot.storage import fights, turn_notices
from bot.storage.database import Database
from bot.storage.outbox import OutboxItem
from bot.storage.records import Fight
from bot.storage.turn_notices import TurnNotice
from bot.text.post import Post, Rows


class TurnNotices:
    def __init__(self, client: discord.Client, database: Database, deliveries: DeliveryLog) -> None:
        self._client, self._database, self._deliveries = client, database, deliveries

    def sent(self, item: OutboxItem, post: Post, message: int | None) -> None:
        if post.lead and item.fight and message:
            self._save(
                TurnNotice(
                    item.fight, message, item.channel, post.lead.buttons, post.lead.text_when_replaced(post.text)
                )
            )

    def _save(self, notice: TurnNotice) -> None:
        self._deliveries.record(partial(turn_notices.save, notice=notice))

    async def tidy(self, fight: Fight, buttons: Callable[[Fight], Rows]) -> None:
        """Edit the notices that are out of date. This runs with the tracker's update, so a burst of steps shares it."""
        await self._deliveries.flush()
        async with self._database.read() as db:
            found = await turn_notices.of_fight(db, fight.id)
            if not any(_changes(found, fight, buttons(fight))):
                return
            # A notice may have come while the tracker was edited, and must not be judged by an older state.
            fight = await fights.by_id(db, fight.id) or fight
        for notice, tidied, rows in _changes(found, fight, buttons(fight)):
            body: dict[str, Any] = {"view": render.view(Post("", rows)) if rows else None}
            body |= {"content": notice.spent} if notice.spent != tidied.spent else {}
            self._save(tidied if await self._edit(fight, notice, body) else replace(notice, buttons=0, spent=""))

    async def _edit(self, fight: Fight, notice: TurnNotice, body: dict[str, Any]) -> bool:
        """Edit the notice, or return False if that can never be done. Its buttons answer correctly either way."""
        channel = self._client.get_partial_messageable(notice.channel_id, guild_id=fight.campaign.guild)
        try:
            await channel.get_partial_message(notice.message_id).edit(
                **body, allowed_mentions=discord.AllowedMentions.none()
            )
        except discord.HTTPException as error:
            later = failures.is_temporary(error) or error.code == failures.ARCHIVED
            if later and notice.channel_id == fight.channel:
                raise
            return False
        return True


def _changes(found: list[TurnNotice], fight: Fight, rows: Rows) -> Iterator[tuple[TurnNotice, TurnNotice, Rows]]:
    """Yield each notice that is out of date, newest first, with what it becomes and the buttons that it keeps."""
    waits = rows and fight.state.phase == "running"
    standing = next((notice for notice in reversed(found) if notice.spent), None) if waits else None
    for notice in reversed(found):
        own = rows if notice is found[-1] and notice.channel_id == fight.channel else ()
        tidied = replace(notice, buttons=checksum(own), spent=notice.spent if notice is standing else "")
        if tidied != notice:
            yield notice, tidied, own
