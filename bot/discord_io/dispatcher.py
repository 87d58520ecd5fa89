"""Every command and click comes in here: one transaction, then one answer, whatever goes wrong."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
from sqlalchemy.exc import IntegrityError

from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.discord_io import error_replies
from bot.discord_io.callers import Throttle, caller_of
from bot.discord_io.failures import brief, database_trouble
from bot.discord_io.outbox_sender import OutboxSender
from bot.discord_io.permissions import shortfall
from bot.discord_io.render import submitted
from bot.discord_io.responder import Responder
from bot.discord_io.timer import Timer
from bot.storage import steps
from bot.text import markup, refusals
from bot.text.post import Dialog, Post, Reply
from rules import limits
from rules.refusal import Refusal
from rules.refusals import TooLarge

Handler = Callable[[UnitOfWork], Awaitable[Reply]]
REMEMBERED = 4096
log = logging.getLogger(__name__)


class AlreadyTakenError(Exception):
    """Rolls back the second run of an interaction."""


class Dispatcher:
    def __init__(self, transactions: Transactions, sender: OutboxSender, timer: Timer, commands_per_10s: int) -> None:
        self.transactions, self._sender, self._timer = transactions, sender, timer
        self._throttle = Throttle(commands_per_10s)
        self._seen: dict[object, None] = {}

    def _first_time(self, key: object) -> bool:
        if key in self._seen:
            return False
        self._seen[key] = None
        if len(self._seen) > REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return True

    async def write(self, interaction: discord.Interaction, handler: Handler) -> None:
        if self._first_time(interaction.id):
            async with self.open(interaction) as responder:
                await self.commit(responder, handler)

    async def read(self, interaction: discord.Interaction, handler: Handler) -> None:
        if self._first_time(interaction.id):
            async with self.open(interaction) as responder:
                async with self.transactions.read(self.admit(interaction)) as work:
                    reply = await handler(work)
                await self._answer(responder, work, reply)

    async def relay(self, interaction: discord.Interaction) -> None:
        """A click whose answer carries what the channel itself refuses."""
        if self._first_time(interaction.id):
            async with self.open(interaction) as responder:
                waiting = await self._sender.held_up(self.admit(interaction).channel, responder)
                if waiting or not responder.published:
                    post = error_replies.held_up(responder.t) if waiting else error_replies.nothing_held_up(responder.t)
                    await responder.send_private(post, replacing=True)

    def admit(self, interaction: discord.Interaction) -> Caller:
        self._throttle.admit(interaction.user.id)
        for value in _options(interaction).values():
            if isinstance(value, int | float) and abs(value) > limits.QUANTITY:
                raise TooLarge(limit=limits.QUANTITY)
        return caller_of(interaction)

    @asynccontextmanager
    async def open(self, interaction: discord.Interaction) -> AsyncIterator[Responder]:
        """Turns whatever is raised into a private answer. For work that `read` and `write` do not cover."""
        responder = Responder(interaction)
        try:
            yield responder
        except Exception as error:
            await responder.send_private(_explain(responder, error))
        finally:
            responder.close()

    async def on_tree_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """For a command that never reached its cog, such as one from an older version's list."""
        if interaction.type is discord.InteractionType.application_command:
            async with self.open(interaction):
                raise error

    async def commit(self, responder: Responder, handler: Handler) -> None:
        interaction = responder.interaction
        caller = self.admit(interaction)
        try:
            async with self.transactions.write(caller) as work:
                reply = await handler(work)
                # A step is checked by its unique index, at no cost.
                if not work.stepped and await steps.already_taken(work.db, interaction.id):
                    raise AlreadyTakenError
        except (AlreadyTakenError, IntegrityError, Refusal):
            async with self.transactions.database.read() as db:
                if not await steps.already_taken(db, interaction.id):
                    raise
            # Delivered again, across a restart. Discord ignores this answer if it had the first.
            await responder.send_private(Post("✅ " + responder.t("Done.")))
            return
        responder.committed = True
        self._timer.wake_at(work.due_at)
        spoken = reply is None and not responder.on_panel
        if self._sender.send(work.outgoing, responder if spoken else None):
            await responder.settled.wait()
        await self._answer(responder, work, reply)
        if work.outgoing:
            await self._warn(responder, caller)

    async def _warn(self, responder: Responder, caller: Caller) -> None:
        lacking = shortfall(responder.t, responder.interaction)
        if lacking and self._first_time((caller.channel, caller.user, lacking.text)):
            await responder.send_private(lacking)
        if await self._sender.held_up(caller.channel):
            await responder.send_private(error_replies.held_up(responder.t))

    async def _answer(self, responder: Responder, work: UnitOfWork, reply: Reply) -> None:
        t = work.t
        if isinstance(reply, Dialog):
            if not await responder.open_dialog(reply):
                await responder.send_private(Post("⌛ " + t("That took too long to open. Click again.")))
        elif reply:
            await responder.send_private(reply, replacing=True)
        elif not responder.published:
            channel = next((item.channel for item in work.outgoing if item.post), None)
            done = Post("✅ " + t("Done."))
            if channel:
                done = replace(
                    done, text="✅ " + t("Done. The result goes to {channel}.", channel=markup.channel(channel))
                )
            await responder.send_private(done, replacing=True)
        for aside in work.followups:
            await responder.send_private(aside)


def _explain(responder: Responder, error: Exception) -> Post:
    interaction, t = responder.interaction, responder.t
    if not responder.committed:
        if trouble := database_trouble(error):
            log.warning("The database refused interaction %s: %s, %s", interaction.id, trouble.code, brief(error))
            error = trouble
        if isinstance(error, Refusal):
            return refusals.refusal_post(t, error, str(_options(interaction).get("say", "")))
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return error_replies.saved_anyway(t, reference) if responder.committed else refusals.apology(t, reference)


def _options(interaction: discord.Interaction) -> dict[str, object]:
    if interaction.type is discord.InteractionType.modal_submit and interaction.data:
        return dict(submitted(interaction.data.get("components")))
    return dict(iter(interaction.namespace))
