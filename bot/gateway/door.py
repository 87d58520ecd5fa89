"""Every command and click comes in here: one transaction, then one answer, whatever goes wrong."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
from sqlalchemy.exc import IntegrityError, OperationalError

from bot.gateway.callers import Throttle, caller_of
from bot.gateway.courier import Courier
from bot.gateway.exchange import Exchange
from bot.gateway.permissions import shortfall
from bot.gateway.render import submitted
from bot.gateway.timer import Timer
from bot.service.keeper import Keeper
from bot.service.work import Caller, Work
from bot.storage import steps
from bot.ui import refusals, text
from bot.ui.post import Dialog, Post, Reply
from bot.ui.tongue import language_of, tongue
from rules import limits
from rules.refusal import Refusal

Handler = Callable[[Work], Awaitable[Reply]]
REMEMBERED = 4096
log = logging.getLogger(__name__)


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

    def admit(self, interaction: discord.Interaction) -> Caller:
        self._throttle.admit(interaction.user.id)
        for value in _options(interaction).values():
            if isinstance(value, int | float) and abs(value) > limits.QUANTITY:
                raise Refusal("too-large", limit=limits.QUANTITY)
        return caller_of(interaction)

    @asynccontextmanager
    async def open(self, interaction: discord.Interaction) -> AsyncIterator[Exchange]:
        """Turns whatever is raised into a private answer. For work that `read` and `write` do not cover."""
        exchange, t = Exchange(interaction), tongue(language_of(interaction.locale.value))
        try:
            yield exchange
        except Refusal as refusal:
            await exchange.tell(refusals.refusal_post(t, refusal, str(_options(interaction).get("say", ""))))
        except OperationalError as error:
            log.warning("The database refused interaction %s: %s", interaction.id, error.orig)
            full = "full" in str(error.orig) or "space" in str(error.orig)
            await exchange.tell(refusals.refusal_post(t, Refusal("disk-full" if full else "database-busy")))
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Unexpected error, reference %s", reference)
            await exchange.tell(refusals.apology(t, reference))
        finally:
            exchange.close()

    async def commit(self, exchange: Exchange, handler: Handler) -> None:
        interaction = exchange.interaction
        try:
            async with self.keeper.write(self.admit(interaction)) as work:
                reply = await handler(work)
        except IntegrityError:
            async with self.keeper.database.read() as db:
                if await steps.already_taken(db, interaction.id):  # delivered again, across a restart
                    return
            raise
        self._timer.wake_at(work.due_at)
        spoken = reply is None and not exchange.on_panel
        if self._courier.send(work.parcels, exchange if spoken else None):
            await exchange.settled.wait()
        await self._answer(exchange, work, reply)
        lacking = shortfall(work.t, interaction) if work.parcels else None
        if lacking and self._first_time((interaction.channel_id, interaction.user.id, lacking.text)):
            await exchange.tell(lacking)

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


def _options(interaction: discord.Interaction) -> dict[str, object]:
    if interaction.type is discord.InteractionType.modal_submit and interaction.data:
        return dict(submitted(interaction.data.get("components")))
    return dict(iter(interaction.namespace))
