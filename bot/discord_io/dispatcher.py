"""Runs every command and click: one transaction, then one answer, whatever goes wrong."""

import asyncio
import inspect
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from types import MethodType
from typing import Any, Self, cast

import discord
from sqlalchemy.exc import IntegrityError

from bot.core.fight import FightContext, load_fight
from bot.core.refusals import Stale
from bot.core.transactions import Transactions
from bot.core.work import Caller, Exposure, ReadOnlyWork, UnitOfWork
from bot.discord_io import error_replies
from bot.discord_io.callers import Throttle, caller_of
from bot.discord_io.error_replies import RelayButton
from bot.discord_io.failures import brief, database_trouble
from bot.discord_io.long_work import LongWork
from bot.discord_io.outbox_sender import OutboxSender
from bot.discord_io.permissions import permission_warning, require_membership
from bot.discord_io.refusals import TooManyAtOnce
from bot.discord_io.refused_forms import RefusedForms, ReopenButton
from bot.discord_io.render import submitted
from bot.discord_io.responder import Responder
from bot.discord_io.timer import Timer
from bot.play import broken_formulas, questions, turns
from bot.storage import campaigns
from bot.storage import steps as step_rows
from bot.storage.recent import BoundedDict
from bot.storage.workers import working_for
from bot.text import markup, refusals
from bot.text.post import Dialog, Post, Reply
from rules import limits
from rules.refusal import Refusal
from rules.refusals import FormulaFailed, TooLarge

MAX_SEEN = 4096
SLOW_AT_ONCE = 4  # for each person
PROSE = ("what", "reason", "say", "text")  # the options and entries that hold a person's own words
log = logging.getLogger(__name__)


class AlreadyTakenError(Exception):
    """Rolls back the second run of an interaction."""


@cache
def parameters_of(method: Callable[..., Any]) -> tuple[inspect.Parameter, ...]:
    """Return the parameters of an unbound method, without `self`."""
    return tuple(inspect.signature(method, eval_str=True).parameters.values())[1:]


@dataclass(frozen=True)
class Handler:
    """A cog's method, with the type of its first argument; `bot.discord_io.cog` explains the four kinds."""

    takes: object
    call: Callable[..., Any]

    @classmethod
    def of(cls, method: Callable[..., Any]) -> Self:
        first, *_ = parameters_of(method)
        if first.annotation not in (FightContext, UnitOfWork, ReadOnlyWork, Responder):
            raise TypeError(
                f"{method.__qualname__} must take a FightContext, UnitOfWork, ReadOnlyWork or Responder first"
            )
        return cls(first.annotation, method)

    def bound_to(self, instance: object) -> Self:
        """Return the handler with its method bound to the instance."""
        return replace(self, call=MethodType(self.call, instance))

    def with_arguments(self, /, *arguments: object, **options: object) -> Self:
        return replace(self, call=lambda first: self.call(first, *arguments, **options))

    async def in_transaction(self, work: UnitOfWork) -> Reply:
        if self.takes is FightContext:
            here = await load_fight(work)
            return await turns.take(here, self.call(here))
        return cast(Reply, await self.call(work))


class Dispatcher:
    def __init__(
        self, transactions: Transactions, sender: OutboxSender, timer: Timer, long_work: LongWork, commands_per_10s: int
    ) -> None:
        self.transactions, self._sender, self._timer = transactions, sender, timer
        self._throttle = Throttle(commands_per_10s)
        self.long_work, self.reposts, self.voices = long_work, sender.reposts, sender.voices
        self.read_channels: dict[int, int] = {}  # as in `chat.read_channels`, so that no other's message costs a query
        self.privacy_policy = ""  # the address of the host's
        self._seen = BoundedDict[object, None](MAX_SEEN)
        self._forms = RefusedForms(transactions)
        self._slow = Counter[int]()  # by user
        self._running: set[asyncio.Task[Any]] = set()

    def _first_time(self, key: object) -> bool:
        if key in self._seen:
            return False
        self._seen[key] = None
        return True

    async def dispatch(
        self,
        interaction: discord.Interaction,
        handler: Handler,
        exposure: Exposure = Exposure.PUBLIC,
        mend: Callable[[UnitOfWork], Awaitable[Handler]] | None = None,
    ) -> None:
        """Run the handler and answer, once per interaction. `mend` returns a handler with corrected options."""
        if not self._first_time(interaction.id):
            return
        async with self._answering(interaction) as responder:
            responder.caller, responder.exposure = await self._admit(interaction), exposure
            if mend:
                async with self.transactions.read(responder.caller) as work:
                    handler = await mend(work)
            if handler.takes is Responder:
                await self._run_slow(handler, responder)
            elif handler.takes is ReadOnlyWork:
                await self._answer(responder, *await self.transactions.run_read(responder.caller, handler.call))
            else:
                await self.commit(responder, handler.in_transaction)

    async def _run_slow(self, handler: Handler, responder: Responder) -> None:
        """Run a handler that answers by itself, unless its caller has too many under way."""
        if self._slow[user := responder.caller.user] >= SLOW_AT_ONCE:
            raise TooManyAtOnce(limit=SLOW_AT_ONCE)
        self._slow[user] += 1
        try:
            await handler.call(responder)
        finally:
            self._slow -= Counter([user])

    async def refuse(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer with an error an interaction that never reached a cog, such as a command from an older version."""
        if interaction.type is not discord.InteractionType.autocomplete:
            async with self._answering(interaction):
                raise error

    async def relay(self, responder: Responder, _: RelayButton) -> None:
        """Post, as the answer to this click, the messages that the bot may not send to the channel by itself."""
        waiting, t = await self._sender.held_up(responder.caller.channel, responder), responder.t
        if waiting or not responder.published:
            post = error_replies.held_up(t) if waiting else error_replies.nothing_held_up(t)
            await responder.send_private(post, replacing=True)

    async def reopen(self, work: ReadOnlyWork, button: ReopenButton) -> Reply:
        return await self._forms.reopen(work, button.draft)

    def announce(self, work: UnitOfWork) -> None:
        """Send the messages and set the timer of a transaction that long work has committed by itself."""
        self._timer.wake_at(work.due_at)
        self._sender.send(work.outgoing)
        if work.erased_pictures:
            self.sweep_avatars()

    def prepare_avatar(self, portrait: bytes) -> None:
        self._sender.avatars.prepare(portrait)

    def sweep_avatars(self) -> None:
        self._sender.avatars.sweep.request()

    async def drain(self, seconds: float) -> None:
        """Wait for the commands that are running, and cancel those that outlast the time."""
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=seconds)
            for task in late:
                task.cancel()

    async def _admit(self, interaction: discord.Interaction) -> Caller:
        self._throttle.admit(interaction.user.id)
        working_for(interaction.user.id)
        for value in _options(interaction).values():
            if isinstance(value, int | float) and abs(value) > limits.QUANTITY:
                raise TooLarge(limit=limits.QUANTITY)
        return await caller_of(interaction)

    @asynccontextmanager
    async def _answering(self, interaction: discord.Interaction) -> AsyncIterator[Responder]:
        """Yield the interaction's responder, and turn whatever is raised into a private answer."""
        responder = Responder(interaction, self.transactions.games.languages)
        if task := asyncio.current_task():
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        try:
            yield responder
        except Exception as error:
            await responder.send_private(await self._error_reply(responder, error))
        finally:
            responder.close()
            if responder.asked:
                self._forms.opened(interaction.user.id, responder.asked)

    async def _error_reply(self, responder: Responder, error: Exception) -> Post:
        """Return the error in words. A form that may be taken once it is mended gets a button that opens it again."""
        interaction, refusal = responder.interaction, _explain(responder, error)
        form = interaction.type is discord.InteractionType.modal_submit
        if not form or responder.committed or isinstance(error, Stale) or database_trouble(error):
            return refusal
        return replace(refusal, rows=await self._forms.keep(interaction))

    async def commit(self, responder: Responder, handler: Callable[[UnitOfWork], Awaitable[Reply]]) -> None:
        """Run the handler in a write transaction, and answer. It may be rolled back and run again: see `computed`."""
        interaction, caller = responder.interaction, responder.caller

        async def attempt(work: UnitOfWork) -> Reply:
            work.exposure = responder.exposure
            reply = await handler(work)
            await questions.answer_by_posts(work)
            await self._forms.discard_draft(work, interaction.custom_id)
            if any(item.post for item in work.outgoing):
                require_membership(interaction)
            # A step is checked by its unique index, at no cost.
            if not work.stepped and await step_rows.already_taken(work.db, interaction.id):
                raise AlreadyTakenError
            await write_deliveries(work.db)
            return reply

        try:
            async with self._sender.deliveries.joining_commit(caller.channel) as write_deliveries:
                work, reply = await self.transactions.run_write(caller, attempt, sharing=True)
        except FormulaFailed as failure:
            told, _ = await self.transactions.run_write(caller, partial(broken_formulas.tell_the_gm, failure=failure))
            self.announce(told)
            raise
        except (AlreadyTakenError, IntegrityError, Refusal):
            async with self.transactions.database.read() as db:
                if not await step_rows.already_taken(db, interaction.id):
                    raise
            # Delivered again, across a restart. Discord ignores this answer if it had the first.
            await responder.send_private(Post("✅ " + responder.t("Done.")))
            return
        responder.committed = True
        self.read_channels |= work.read_channels
        self._timer.wake_at(work.due_at)
        public = not (reply or work.panel) and work.exposure is Exposure.PUBLIC and not responder.on_panel
        responder.quiet, shown = work.voiced, False
        if self._sender.send(work.outgoing, responder if public and caller.channel in work.posted_channels else None):
            # Where the bot may not post, the first answer is kept to carry the post.
            if work.voiced and not (
                self._sender.is_blocked(caller.channel) or permission_warning(work.t, interaction, refused=False)
            ):
                await responder.acknowledge()
            if not work.voiced:
                await responder.settled.wait()
            elif shown := await self._sender.wait_until_empty(caller.channel):
                # Only then is the answer deleted, since it may have to say that an edit failed.
                if not await self._sender.wait_for_edits(work.outgoing):
                    work.followups.append(error_replies.revised_later(work.t))
                work.followups += await self._warnings(responder, caller)
                if not work.followups:
                    await responder.dismiss()
        if work.panel:
            _, reply = await self.transactions.run_read(caller, work.panel)
        await self._answer(responder, work, reply, shown=shown)
        if work.erased_pictures:
            self.sweep_avatars()
        for warning in await self._warnings(responder, caller) if work.outgoing and not shown else ():
            await responder.send_private(warning)

    async def _warnings(self, responder: Responder, caller: Caller) -> list[Post]:
        """Return what the caller should know of how this channel's messages went out."""
        held_up, troubles, t = await self._sender.held_up(caller.channel), self.voices.troubles, responder.t
        lacking = permission_warning(t, responder.interaction, refused=held_up)
        found = [lacking] if lacking and self._first_time((caller.channel, caller.user, lacking.text)) else []
        found += [error_replies.held_up(t)] if held_up else []
        if troubles.untold(caller.scope):
            async with self.transactions.read(caller) as work:
                covering = await campaigns.covering(work.db, caller.scope)
            if covering and caller.runs(covering[0]):
                found += [troubles.tell(t, channel) for channel in troubles.untold(caller.scope)]
        return found

    async def _answer(self, responder: Responder, work: UnitOfWork, reply: Reply, *, shown: bool = False) -> None:
        t = work.t
        if isinstance(reply, Dialog):
            await responder.ask(reply)
        elif reply:
            await responder.send_private(reply, replacing=True)
        elif not (responder.published or shown):
            channel = next(iter(work.posted_channels), None)
            done = Post("✅ " + t("Done."))
            if channel and channel != work.caller.channel:
                done = replace(
                    done, text="✅ " + t("Done. The result goes to {channel}.", channel=markup.channel(channel))
                )
            await responder.send_private(done, replacing=True)
        for followup in work.followups:
            await responder.send_private(followup)


def _explain(responder: Responder, error: Exception) -> Post:
    interaction, t = responder.interaction, responder.t
    if not responder.committed:
        if trouble := database_trouble(error):
            log.warning("The database refused interaction %s: %s, %s", interaction.id, trouble.code, brief(error))
            error = trouble
        if isinstance(error, Refusal):
            return refusals.refusal_post(t, error, _prose(interaction))
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    if responder.committed:
        return error_replies.saved_anyway(t, reference)
    return refusals.with_returned_prose(refusals.apology(t, reference), _prose(interaction))


def _prose(interaction: discord.Interaction) -> str:
    options = _options(interaction)
    picked = {each.display_name for each in getattr(interaction.command, "parameters", ()) if each.autocomplete}
    return "\n\n".join(str(options[name]) for name in PROSE if options.get(name) and name not in picked)


def _options(interaction: discord.Interaction) -> dict[str, object]:
    if interaction.type is discord.InteractionType.modal_submit and interaction.data:
        return dict(submitted(interaction.data.get("components")))
    return dict(iter(interaction.namespace))
