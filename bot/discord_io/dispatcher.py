"""Every command and click comes in here: one transaction, then one answer, whatever goes wrong."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
from sqlalchemy.exc import IntegrityError

from bot.core.transactions import Keeper
from bot.core.work import Caller, Work
from bot.discord_io import error_replies as excuses
from bot.discord_io.callers import Throttle, caller_of
from bot.discord_io.failures import brief, database_trouble
from bot.discord_io.outbox_sender import Courier
from bot.discord_io.permissions import shortfall
from bot.discord_io.render import submitted
from bot.discord_io.responder import Exchange
from bot.discord_io.timer import Timer
from bot.storage import steps
from bot.text import markup as text
from bot.text import refusals
from bot.text.post import Dialog, Post, Reply
from rules import limits
from rules.refusal import Refusal

Handler = Callable[[Work], Awaitable[Reply]]
REMEMBERED = 4096
log = logging.getLogger(__name__)


class AlreadyTakenError(Exception):
    """Rolls back the second run of an interaction."""


class Door:
    def __init__(self, keeper: Keeper, courier: Courier, timer: Timer, commands_per_10s: int) -> None:
        self.keeper, self._courier, self._timer = keeper, courier, timer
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
            async with self.open(interaction) as exchange:
                await self.commit(exchange, handler)

    async def read(self, interaction: discord.Interaction, handler: Handler) -> None:
        if self._first_time(interaction.id):
            async with self.open(interaction) as exchange:
                async with self.keeper.read(self.admit(interaction)) as work:
                    reply = await handler(work)
                await self._answer(exchange, work, reply)

    async def relay(self, interaction: discord.Interaction) -> None:
        """A click whose answer carries what the channel itself refuses."""
        if self._first_time(interaction.id):
            async with self.open(interaction) as exchange:
                waiting = await self._courier.held_up(self.admit(interaction).channel, exchange)
                if waiting or not exchange.published:
                    post = excuses.held_up(exchange.t) if waiting else excuses.nothing_held_up(exchange.t)
                    await exchange.tell(post, replacing=True)

    def admit(self, interaction: discord.Interaction) -> Caller:
        self._throttle.admit(interaction.user.id)
        for value in _options(interaction).values():
            if isinstance(value, int | float) and abs(value) > limits.QUANTITY:
                raise Refusal("too-large", limit=limits.QUANTITY)
        return caller_of(interaction)

    @asynccontextmanager
    async def open(self, interaction: discord.Interaction) -> AsyncIterator[Exchange]:
        """Turns whatever is raised into a private answer. For work that `read` and `write` do not cover."""
        exchange = Exchange(interaction)
        try:
            yield exchange
        except Exception as error:
            await exchange.tell(_explain(exchange, error))
        finally:
            exchange.close()

    async def turn_away(self, interaction: discord.Interaction, error: Exception) -> None:
        """For a command that never reached its cog, such as one from an older version's list."""
        if interaction.type is discord.InteractionType.application_command:
            async with self.open(interaction):
                raise error

    async def commit(self, exchange: Exchange, handler: Handler) -> None:
        interaction = exchange.interaction
        caller = self.admit(interaction)
        try:
            async with self.keeper.write(caller) as work:
                reply = await handler(work)
                # A step is checked by its unique index, at no cost.
                if not work.stepped and await steps.already_taken(work.db, interaction.id):
                    raise AlreadyTakenError
        except (AlreadyTakenError, IntegrityError, Refusal):
            async with self.keeper.database.read() as db:
                if not await steps.already_taken(db, interaction.id):
                    raise
            # Delivered again, across a restart. Discord ignores this answer if it had the first.
            await exchange.tell(Post("✅ " + exchange.t("Done.")))
            return
        exchange.committed = True
        self._timer.wake_at(work.due_at)
        spoken = reply is None and not exchange.on_panel
        if self._courier.send(work.parcels, exchange if spoken else None):
            await exchange.settled.wait()
        await self._answer(exchange, work, reply)
        if work.parcels:
            await self._warn(exchange, caller)

    async def _warn(self, exchange: Exchange, caller: Caller) -> None:
        lacking = shortfall(exchange.t, exchange.interaction)
        if lacking and self._first_time((caller.channel, caller.user, lacking.text)):
            await exchange.tell(lacking)
        if await self._courier.held_up(caller.channel):
            await exchange.tell(excuses.held_up(exchange.t))

    async def _answer(self, exchange: Exchange, work: Work, reply: Reply) -> None:
        t = work.t
        if isinstance(reply, Dialog):
            if not await exchange.ask(reply):
                await exchange.tell(Post("⌛ " + t("That took too long to open. Click again.")))
        elif reply:
            await exchange.tell(reply, replacing=True)
        elif not exchange.published:
            channel = next((parcel.channel for parcel in work.parcels if parcel.post), None)
            done = Post("✅ " + t("Done."))
            if channel:
                done = replace(
                    done, text="✅ " + t("Done. The result goes to {channel}.", channel=text.channel(channel))
                )
            await exchange.tell(done, replacing=True)
        for aside in work.asides:
            await exchange.tell(aside)


def _explain(exchange: Exchange, error: Exception) -> Post:
    interaction, t = exchange.interaction, exchange.t
    if not exchange.committed:
        if trouble := database_trouble(error):
            log.warning("The database refused interaction %s: %s, %s", interaction.id, trouble, brief(error))
            error = Refusal(trouble)
        if isinstance(error, Refusal):
            return refusals.refusal_post(t, error, str(_options(interaction).get("say", "")))
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return excuses.saved_anyway(t, reference) if exchange.committed else refusals.apology(t, reference)


def _options(interaction: discord.Interaction) -> dict[str, object]:
    if interaction.type is discord.InteractionType.modal_submit and interaction.data:
        return dict(submitted(interaction.data.get("components")))
    return dict(iter(interaction.namespace))
