"""Answering one interaction, within Discord's three seconds."""

import asyncio
import logging

import aiohttp
import discord

from bot.gateway import render
from bot.ui.post import Dialog, Post

PATIENCE = 2.0
UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)
log = logging.getLogger(__name__)


class Exchange:
    """Answers at once where it can. When the answer is about to be late it defers, and then only privately."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.published = False
        self.settled = asyncio.Event()  # the first response has been given, or can no longer be
        self._lock = asyncio.Lock()
        self._deferred = False
        self._deferring: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(PATIENCE, self._running_late)

    @property
    def on_panel(self) -> bool:
        """Whether it comes from a private message of ours, which its answer replaces."""
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def _embeds(self) -> bool:
        return self.interaction.app_permissions.embed_links

    def _running_late(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    def close(self) -> None:
        self._alarm.cancel()
        self.settled.set()

    async def defer(self) -> None:
        async with self._lock:
            if not self.settled.is_set():
                try:
                    await self.interaction.response.defer(ephemeral=True, thinking=True)
                    self._deferred = True
                except UNREACHABLE as error:
                    log.warning("Could not defer interaction %s: %s", self.interaction.id, type(error).__name__)
                self.close()

    async def publish(self, post: Post) -> bool:
        """Say it publicly through the interaction, which no channel permission or global rate limit holds up."""
        async with self._lock:
            if self.settled.is_set() and not self.published:
                return False
            try:
                body = render.message(post, embeds=self._embeds)
                await (self.interaction.followup.send if self.published else self.interaction.response.send_message)(
                    **body
                )
            except UNREACHABLE as error:
                log.warning("Could not answer interaction %s: %s", self.interaction.id, type(error).__name__)
                return False
            else:
                self.published = True
                return True
            finally:
                self.close()

    async def tell(self, post: Post, *, replacing: bool = False) -> None:
        """Say it privately."""
        async with self._lock:
            try:
                for part in post.split():
                    await self._tell(part, replacing=replacing)
            except UNREACHABLE as error:
                log.warning("Could not answer interaction %s: %s", self.interaction.id, type(error).__name__)
            finally:
                self.close()

    async def _tell(self, post: Post, *, replacing: bool) -> None:
        interaction, first = self.interaction, not self.settled.is_set()
        self.close()
        if self._deferred:
            self._deferred = False
            await interaction.edit_original_response(**render.message(post, embeds=self._embeds, editing=True))
        elif first and replacing and self.on_panel:
            await interaction.response.edit_message(**render.message(post, embeds=self._embeds, editing=True))
        elif first:
            await interaction.response.send_message(**render.message(post, embeds=self._embeds), ephemeral=True)
        else:
            await interaction.followup.send(**render.message(post, embeds=self._embeds), ephemeral=True)

    async def progress(self, post: Post) -> None:
        """Show how long work is going, in the private message that its result will replace."""
        await self.defer()
        await self.tell(post)
        self._deferred = True

    async def ask(self, dialog: Dialog) -> bool:
        """False if it is too late: a dialog can only be the first response."""
        async with self._lock:
            if self.settled.is_set():
                return False
            try:
                await self.interaction.response.send_modal(render.modal(dialog))
            except UNREACHABLE as error:
                log.warning("Could not answer interaction %s: %s", self.interaction.id, type(error).__name__)
            self.close()
            return True
