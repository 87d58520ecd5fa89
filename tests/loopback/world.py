"""What the loopback Discord knows, and how Discord writes it."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field
from typing import Any

from discord import Permissions

from tests.components import controls, texts, unlinked

Json = dict[str, Any]
APP = 100000000000000001
BOT = {"id": str(APP), "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
GRANTED = 2252075228580864 | 1 << 13  # what the invite link asks for, with Manage Messages
JOINED = "2026-01-01T00:00:00+00:00"
TEXT, THREAD, PRIVATE_THREAD = 0, 11, 12
_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


@dataclass
class Channel:
    guild: int
    parent: "Channel | None" = None  # makes it a thread
    id: int = field(default_factory=snowflake)
    denied: int = 0
    archived: bool = False
    locked: bool = False
    private: bool = False  # a thread
    joined: bool = True  # by the bot

    @property
    def permissions(self) -> Permissions:
        return self.parent.permissions if self.parent else Permissions(GRANTED & ~self.denied)

    def on_the_gateway(self) -> Json:
        """Which hides what the bot may not view. An interaction's own copy is whole."""
        if self.parent or self.permissions.view_channel:
            return self.payload()
        shut = {"id": str(self.guild), "type": 0, "allow": "0", "deny": str(Permissions(view_channel=True).value)}
        return self.payload() | {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [shut]}

    def payload(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild), "name": "table"}
        if self.parent is None:
            overwrite = {"id": str(APP), "type": 1, "allow": "0", "deny": str(self.denied)}
            return common | {"type": TEXT, "position": 0, "permission_overwrites": [overwrite], "parent_id": None}
        state = {"archived": self.archived, "locked": self.locked}
        return common | {
            "type": PRIVATE_THREAD if self.private else THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": state | {"auto_archive_duration": 1440, "archive_timestamp": JOINED},
        }


@dataclass
class Message:
    channel: int
    viewer: str | None  # who alone sees it; None when it is public
    body: Json
    files: list[bytes]
    id: int = field(default_factory=snowflake)
    pinned: bool = False
    webhook: int | None = None  # of the channel, if one sent it
    answers: Json | None = None  # the interaction, if it is the answer to one
    writer: Json | None = None  # the member who wrote it, or the fields of another bot's post

    @property
    def text(self) -> str:
        embeds = self.body.get("embeds") or ()
        cards = [
            part for e in embeds for part in (e.get("title"), e.get("description"), e.get("footer", {}).get("text"))
        ]
        return unlinked(
            "\n".join(filter(None, (self.body.get("content"), *cards, *texts(self.body.get("components")))))
        )

    def says(self, text: str) -> bool:
        """Whatever is in bold."""
        return text.replace("**", "") in self.text.replace("**", "")

    @property
    def buttons(self) -> dict[str, str]:
        return {button["label"]: button["custom_id"] for button in controls(self.body.get("components"))}

    @property
    def attachments(self) -> list[Json]:
        """Discord leaves out those that an embed shows."""
        embedded = [e.get("thumbnail", {}).get("url") for e in self.body.get("embeds") or ()]
        return [
            named | {"size": len(content), "url": "", "proxy_url": ""}
            for named, content in zip(self.body.get("attachments") or (), self.files, strict=False)
            if f"attachment://{named['filename']}" not in embedded
        ]

    def payload(self) -> Json:
        shown = {key: self.body.get(key) or [] for key in ("embeds", "components")}
        voice = BOT | {"id": str(self.webhook), "username": self.body.get("username")}
        origin = {"author": voice, "webhook_id": str(self.webhook), "application_id": str(APP)} if self.webhook else {}
        if self.answers:
            asked = {key: self.answers[key] for key in ("id", "type")} | {"user": self.answers["member"]["user"]}
            origin = {
                "interaction_metadata": asked | {"authorizing_integration_owners": {}},
                "application_id": str(APP),
            }
        return (
            shown
            | {
                "id": str(self.id),
                "channel_id": str(self.channel),
                "author": BOT,
                "type": 0,
                "content": self.body.get("content") or "",
                "flags": self.body.get("flags") or 0,
                "attachments": self.attachments,
                "mentions": [],
                "mention_roles": [],
                "mention_everyone": False,
                "pinned": self.pinned,
                "tts": False,
                "timestamp": JOINED,
                "edited_timestamp": None,
            }
            | origin
            | (self.writer or {})
        )


@dataclass
class Interaction:
    user: str
    channel: int
    source: Message | None = None  # the message whose button was clicked
    id: int = field(default_factory=snowflake)
    payload: Json = field(default_factory=dict, repr=False)
    sent_at: float = field(default_factory=time.perf_counter)
    waited: float | None = None  # seconds until the first response
    deferred: bool = False
    original: Message | None = None
    replies: list[Message] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    dialog: Json | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return "\n".join(reply.text for reply in self.replies)

    @property
    def refused(self) -> bool:
        return self.text.startswith("🚫")

    async def answer(self, seconds: float = 30) -> "Interaction":
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        return self


@dataclass
class World:
    guilds: list[int] = field(default_factory=list)  # those that the bot is in
    channels: dict[int, Channel] = field(default_factory=dict)
    messages: dict[int, Message] = field(default_factory=dict)
    interactions: dict[int, Interaction] = field(default_factory=dict)
    commands: list[Json] = field(default_factory=list)
    webhooks: dict[int, Json] = field(default_factory=dict)
    emoji: dict[int, Json] = field(default_factory=dict)  # the application's own, each with its `image`
    reading: bool = False  # Message Content Intent is on in the portal
    uploads: dict[int, bytes] = field(default_factory=dict)

    def guild_payload(self, guild: int) -> Json:
        channels = [channel for channel in self.channels.values() if channel.guild == guild and channel.joined]
        return {
            "id": str(guild),
            "name": "server",
            "owner_id": "1",
            "member_count": 1,
            "roles": [{"id": str(guild), "name": "@everyone", "permissions": str(GRANTED)}],
            "channels": [channel.on_the_gateway() for channel in channels if not channel.parent],
            "threads": [channel.payload() for channel in channels if channel.parent and not channel.archived],
            "members": [{"user": BOT, "roles": [], "flags": 0, "joined_at": JOINED}],
        }
