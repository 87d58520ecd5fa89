"""Answers one interaction, within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.core.work import Caller, Exposure
from bot.discord_io import error_replies, failures, render
from bot.discord_io.deadlines import on_request, within
from bot.discord_io.failures import CUT_OFF, UNREACHABLE, Failure, brief, failure
from bot.discord_io.permissions import allows_posting
from bot.text.post import Dialog, Post
from bot.text.translator import Languages, language_of

DEFER_AFTER = 2.0
REQUEST_TIMEOUT = 3.0  # discord.py would go on for 25 s, long after the token has died, and hold up the channel
SLOW_UPLOAD = 256 << 10
log = logging.getLogger(__name__)


class Responder:
    """Answers at once where it can. When the answer is about to be late it defers, and then only privately."""

    caller: Caller  # once admitted
    exposure = Exposure.PUBLIC

    def __init__(self, interaction: discord.Interaction, languages: Languages) -> None:
        self.interaction = interaction
        self.t = languages[language_of(interaction.locale.value)]
        self.committed = False
        self.published = False
        self.asked: Dialog | None = None
        self.quiet = False  # the result is a post in character, so it speaks only where nothing else can
        self.posted: int | None = None  # the id of its latest public message, where Discord gave it
        self.settled = asyncio.Event()  # the first response has been tried, and can no longer be the public result
        self._lock = asyncio.Lock()
        self._acknowledged = False
        self._thinking = False  # a private placeholder is to be replaced
        self._expired = False
        self._deferring: asyncio.Task[None] | None = None
        self._requests = 0
        on_request.set(self._count_request)
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    @property
    def on_panel(self) -> bool:
        """Whether the interaction comes from a private message of ours, which its answer replaces."""
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    def _body(self, post: Post, *, editing: bool = False) -> dict[str, Any]:
        embeds = self.interaction.app_permissions.embed_links
        return render.message(self.interaction.client, post, embeds=embeds, editing=editing)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    def _count_request(self) -> None:
        """Defer when the work makes its second request: on a slow network, a few in a row would pass the deadline."""
        self._requests += 1
        place = self.interaction.channel
        # Where the bot may not post, the first answer is kept to carry the result.
        may_post = allows_posting(
            self.interaction.app_permissions, place if isinstance(place, discord.Thread) else None
        )
        if self._requests == 2 and may_post and not self.settled.is_set():
            self._start_deferring()

    def close(self) -> None:
        self._alarm.cancel()
        self.settled.set()

    def _note_failure(self, error: Exception) -> None:
        self._expired |= failures.code(error) in failures.EXPIRED
        log.warning("Could not answer interaction %s: %s", self.interaction.id, brief(error))

    async def _respond(self, respond: Callable[[], Awaitable[object]]) -> None:
        """Send the first response, and raise unless Discord has it: a request can fail and arrive all the same."""
        tried_before = self.settled.is_set()
        try:
            await within(REQUEST_TIMEOUT, _retry_once(respond))
        except UNREACHABLE as error:
            if tried_before or not await self._arrived(error):
                raise
        finally:
            self.close()
        self._acknowledged = True

    async def _arrived(self, error: Exception) -> bool:
        if failures.code(error) == failures.ACKNOWLEDGED:
            return True
        try:
            await within(REQUEST_TIMEOUT, self.interaction.original_response())
        except UNREACHABLE:
            return False
        return True

    async def defer(self) -> None:
        async with self._lock:
            if not self.settled.is_set():
                try:
                    await self._respond(lambda: self.interaction.response.defer(ephemeral=True, thinking=True))
                    self._thinking = True
                except UNREACHABLE as error:
                    self._note_failure(error)

    async def acknowledge(self) -> None:
        """Tell Discord that it was heard, and show as little as it allows."""
        if self.interaction.message is None:
            await self.defer()
        async with self._lock:
            try:
                if not self.settled.is_set():
                    await self._respond(self.interaction.response.defer)
            except UNREACHABLE as error:
                self._note_failure(error)

    async def dismiss(self) -> None:
        """Answer with nothing, where the result speaks for itself. A command can only do so by deleting its answer."""
        await self.acknowledge()
        async with self._lock:
            try:
                if self._thinking:
                    await _retry_once(self.interaction.delete_original_response)
                    self._thinking = False
            except UNREACHABLE as error:
                self._note_failure(error)

    async def send_public(self, post: Post) -> bool:
        """Post through the interaction, which no permission or global rate limit blocks. Return whether it worked."""
        async with self._lock:
            if self._expired or (self.settled.is_set() and not self.published):
                return False
            self.posted = None
            try:
                if self.published:
                    sending = self.interaction.followup.send(**self._body(post), wait=True)
                    self.posted = (await within(REQUEST_TIMEOUT, sending)).id
                else:
                    await self._respond(partial(self._answer_publicly, post))
            except UNREACHABLE as error:
                self._note_failure(error)
                return False
            self.published = True
            return True

    async def _answer_publicly(self, post: Post) -> None:
        self.posted = (await self.interaction.response.send_message(**self._body(post))).message_id

    async def send_private(self, post: Post, *, replacing: bool = False) -> None:
        """Answer the caller alone. `replacing` edits the private message that they clicked on."""
        if sum(len(file.content) for file in post.files) > SLOW_UPLOAD:
            await self.defer()
        async with self._lock:
            error = await self._send_all(post, replacing=replacing)
            if error and post.files and (code := failures.code(error)) in failures.FILE_REFUSED:
                bare = error_replies.without_files(self.t, post.split()[-1], code)  # the others have gone
                error = await self._send_all(bare, replacing=replacing)
            if error and failure(error) in (Failure.REJECTED, Failure.FILTERED, Failure.BLOCKED):
                await self._send_all(error_replies.rejected(self.t, failures.code(error)), replacing=False)

    async def _send_all(self, post: Post, *, replacing: bool) -> Exception | None:
        try:
            for part in () if self._expired else post.split():
                await self._send(part, replacing=replacing)
        except UNREACHABLE as error:
            self._note_failure(error)
            return error
        return None

    async def _send(self, post: Post, *, replacing: bool) -> None:
        if self._thinking:
            await _retry_once(lambda: self.interaction.edit_original_response(**self._body(post, editing=True)))
            self._thinking = False
        elif self._acknowledged or not await self._send_first(post, replacing=replacing):
            await _retry_once(lambda: self.interaction.followup.send(**self._body(post), ephemeral=True))

    async def _send_first(self, post: Post, *, replacing: bool) -> bool:
        """Send the post as the first response. Return False if an earlier try turns out to have arrived."""
        response, panel = self.interaction.response, self.interaction.message
        # A message that has had blocks can never hold anything else, and its other items still need their buttons.
        replacing = replacing and not (panel and panel.flags.components_v2 and not post.blocks)
        try:
            if replacing and self.on_panel:
                await self._respond(lambda: response.edit_message(**self._body(post, editing=True)))
            else:
                await self._respond(lambda: response.send_message(**self._body(post), ephemeral=True))
        except discord.HTTPException as error:
            if error.code != failures.ACKNOWLEDGED:
                raise
            self._acknowledged = True
            return False
        return True

    async def progress(self, post: Post) -> None:
        """Show how long work is going, in the private message that its result will replace."""
        await self.defer()
        await self.send_private(post)
        self._thinking = self._acknowledged

    async def ask(self, dialog: Dialog) -> None:
        self.asked = dialog
        if not await self._open(dialog):
            await self.send_private(Post("⌛ " + self.t("That took too long to open. Click again.")))

    async def _open(self, dialog: Dialog) -> bool:
        """Open the form, or return False if that fails or is too late: a form can only be the first response."""
        async with self._lock:
            if self.settled.is_set():
                return False
            try:
                await self._respond(lambda: self.interaction.response.send_modal(render.modal(dialog)))
            except UNREACHABLE as error:
                self._note_failure(error)
                return False
            return True


async def _retry_once(request: Callable[[], Awaitable[object]]) -> None:
    """Make the request, and once more if the connection breaks: discord.py does not retry Linux's reset."""
    try:
        await request()
    except CUT_OFF:
        await request()
