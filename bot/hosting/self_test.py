"""Does for real, in one channel, each thing that play depends on, and then cleans up."""

import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from io import BytesIO

import discord
from discord import app_commands
from discord.utils import MISSING

from bot.core.registry import Registry
from bot.discord_io import command_tree
from bot.discord_io.failures import UNREACHABLE, brief, is_temporary
from bot.features.cogs import cogs_of
from bot.hosting.failures import EXIT_PERMANENT, EXIT_TEMPORARY, Finding
from bot.images import pictures

TEXT = "Roundkeeper's self-test. This goes in a moment."
REMEDIES = {  # by Discord's code
    10003: "No channel has that id. Turn on Developer Mode in Discord's settings, then hold a channel to copy it.",
    30003: "The channel's pins are full. Unpin something.",
    30007: "The channel has 15 webhooks already. Delete one.",
    160005: "The thread is locked. Unlock it.",
}
Undo = Callable[[], Awaitable[object]]


class WrongResultError(Exception):
    """Discord took the request, but the result is not what play needs. It may bring its own remedy."""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise WrongResultError(otherwise)


class SelfTest:
    _client: discord.Client
    _channel: discord.TextChannel | discord.Thread
    _message: discord.Message
    _hook: discord.Webhook

    def __init__(self, channel: int, games: Registry, *, reading: bool) -> None:
        self._id, self._games, self._reading = channel, games, reading
        self._undos: list[tuple[str, Undo]] = []
        self._picture = pictures.draw_initial(*pictures.NARRATOR)
        self._avatar = ""

    async def run(self, client: discord.Client) -> AsyncIterator[Finding]:
        """Yield a finding for each trial."""
        self._client = client
        posting = "Give the bot Send Messages there or, for a thread, Send Messages in Threads."
        trials: list[tuple[str, Undo, str, str]] = [  # its name, itself, what it needs, and the remedy
            ("Commands", self._commands, "", "Start the bot once with `roundkeeper run`, which registers them."),
            ("Channel", self._open, "", "Give a text channel's or a thread's id, and give the bot View Channel there."),
            ("Message", self._send, "Channel", posting),
            ("Edit", self._edit, "Message", "Unarchive and unlock the thread."),
            ("History", self._history, "Message", "Give the bot Read Message History there."),
            ("Pin", self._pin, "Message", "Give the bot Pin Messages there."),
            ("Card", self._card, "Message", "Give the bot Embed Links there."),
            ("Picture", self._upload, "Message", "Give the bot Attach Files there."),
            ("Avatar", self._emoji, "", "Delete some of the application's emoji, in the developer portal."),
            ("Webhook", self._speak, "Message", "Give the bot Manage Webhooks there."),
            ("Thread", self._thread, "Message", "Give the bot Send Messages in Threads there."),
        ]
        if self._reading:
            trials.append(("Reposting", self._delete_others, "Webhook", "Give the bot Manage Messages there."))
        passed = {""}
        try:
            for name, trial, needs, remedy in trials:
                if needs in passed:
                    yield (finding := await _timed(name, trial, remedy))
                    passed |= {name} if finding.level == "ok" else set()
                else:
                    yield Finding("warn", f"{name}: not tried, since {needs} did not pass.")
        finally:
            left = [what for what, undo in reversed(self._undos) if not await _undone(undo)]
        if left:
            yield Finding("warn", f"Could not clean up. Delete by hand: {'; '.join(left)}.")

    def _later(self, what: str, undo: Undo) -> None:
        self._undos.append((what, undo))

    async def _post(self, place: discord.abc.Messageable, text: str = TEXT, **parts: object) -> discord.Message:
        message: discord.Message = await place.send(text, silent=True, **parts)  # type: ignore[call-overload]
        self._later(message.jump_url, message.delete)
        return message

    async def _commands(self) -> None:
        games = self._games
        ours = {
            each.name for each in (*command_tree.build(cogs_of(games), *games), *command_tree.menus(cogs_of(games)))
        }
        theirs = {each.name for each in await app_commands.CommandTree(self._client).fetch_commands()}
        _require(
            ours == theirs,
            f"Discord has {len(ours & theirs)} of this version's {len(ours)}, and {len(theirs - ours)} others",
        )

    async def _open(self) -> None:
        channel = await self._client.fetch_channel(self._id)
        if not isinstance(channel, discord.TextChannel | discord.Thread):
            raise WrongResultError("it takes no messages")
        self._channel = channel

    async def _send(self) -> None:
        self._message = await self._post(self._channel)

    async def _edit(self) -> None:
        _require((await self._message.edit(content=f"{TEXT} ✓")).content.endswith("✓"), "the text did not change")

    async def _history(self) -> None:
        found = [each.id async for each in self._channel.history(after=discord.Object(self._message.id - 1), limit=5)]
        _require(self._message.id in found, "the bot cannot find its own message")

    async def _pin(self) -> None:
        await self._message.pin()
        await self._message.unpin()
        async for each in self._channel.history(after=self._message, limit=5):
            if each.type is discord.MessageType.pins_add and each.author == self._client.user:
                self._later(each.jump_url, each.delete)

    async def _card(self) -> None:
        _require((await self._post(self._channel, embed=discord.Embed(description=TEXT))).embeds, "it was dropped")

    async def _upload(self) -> None:
        sent = await self._post(self._channel, file=discord.File(BytesIO(self._picture), "test.png"))
        _require(sent.attachments, "it was dropped")

    async def _emoji(self) -> None:
        emoji = await self._client.create_application_emoji(name=f"rk_test_{secrets.token_hex(4)}", image=self._picture)
        self._later(f"the emoji {emoji.name}, in the developer portal", emoji.delete)
        self._avatar = emoji.url

    async def _as_a_character(self, thread: discord.Thread) -> discord.WebhookMessage:
        avatar = self._avatar or "https://cdn.discordapp.com/embed/avatars/1.png"
        post = await self._hook.send(
            TEXT, username="Self-test", avatar_url=avatar, thread=thread, wait=True, silent=True
        )
        self._later(
            f"the post {post.id} in #{(thread or self._channel).name}",
            lambda: self._hook.delete_message(post.id, thread=thread),
        )
        return post

    async def _speak(self) -> None:
        thread = self._channel if isinstance(self._channel, discord.Thread) else MISSING
        parent = await self._client.fetch_channel(thread.parent_id) if thread else self._channel
        assert isinstance(parent, discord.TextChannel | discord.ForumChannel)
        self._hook = await parent.create_webhook(name="Roundkeeper's self-test")
        self._later(f"the webhook {self._hook.name!r} of #{parent.name}", self._hook.delete)
        self._spoken = await self._as_a_character(thread)
        _require(self._spoken.author.name == "Self-test", "the post lost its name")

    async def _thread(self) -> None:
        """Post in one of the channel's threads. Play never opens one, and the bot could not delete it."""
        threads = (
            [self._channel] if isinstance(self._channel, discord.Thread) else await self._channel.guild.active_threads()
        )
        own = (each for each in threads if self._id in (each.id, each.parent_id) and not each.locked)
        if (thread := next((each for each in own if each.id == self._id or not each.is_private()), None)) is None:
            raise WrongResultError("there is none to try", "Open a thread in that channel, or give a thread's id.")
        await self._post(thread)
        if hasattr(self, "_hook"):
            _require((await self._as_a_character(thread)).channel.id == thread.id, "the post went elsewhere")

    async def _delete_others(self) -> None:
        await self._channel.get_partial_message(self._spoken.id).delete()


async def _timed(name: str, trial: Undo, remedy: str) -> Finding:
    start = time.perf_counter()
    try:
        await trial()
    except WrongResultError as wrong:
        problem, remedy, *_ = *wrong.args, remedy
        return Finding("FAIL", f"{name}: {problem}. {remedy}", EXIT_PERMANENT)
    except UNREACHABLE as error:
        if is_temporary(error):
            return Finding("FAIL", f"{name}: Discord did not answer ({brief(error)}). Try again.", EXIT_TEMPORARY)
        remedy = REMEDIES.get(error.code, remedy) if isinstance(error, discord.HTTPException) else remedy
        return Finding("FAIL", f"{name}: Discord refused ({brief(error)}). {remedy}", EXIT_PERMANENT)
    return Finding("ok", f"{name}: {(time.perf_counter() - start) * 1000:.0f} ms")


async def _undone(undo: Undo) -> bool:
    try:
        await undo()
    except UNREACHABLE as error:
        return isinstance(error, discord.NotFound)
    return True
