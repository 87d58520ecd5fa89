"""A simcord server with a GM and players, on which commands are typed as in Discord."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import interactions
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle, RoleHandle
from simcord.results import InteractionResult

from bot import create_bot
from bot.client import Roundkeeper
from bot.core.messages.presenter import GamePresenter
from bot.discord_io.permissions import INVITE
from rules.dice import Dice

SETTLE_SECONDS = 60
# Tracker edits are not merged, since simulated time stands still between commands.
CONFIG = "[limits]\ncommands_per_10s = 0\n[delivery]\nmerge_seconds = 0\n[backups]\ndaily = false\n"


def simulated_bot(
    folder: Path, dice: Dice | None, extra: str = "", games: Sequence[GamePresenter] | None = None
) -> Roundkeeper:
    """Return a bot whose database is in the folder, whatever the environment says of the real bot's."""
    (folder / "config.toml").write_text(CONFIG + extra)
    with patch.dict("os.environ", clear=True):
        return create_bot(folder / "config.toml", dice=dice, games=games)


class Server:
    def __init__(self, env: simcord.Env, name: str = "Play by post") -> None:
        self.env = env
        env.backend.bot_user.name = "Roundkeeper"
        self.guild = env.create_guild(name)
        self.members: dict[str, MemberActor] = {}

    def member(
        self, name: str, permissions: discord.Permissions | None = None, roles: Sequence[RoleHandle] = ()
    ) -> MemberActor:
        if name not in self.members:
            roles = [self.guild.create_role(f"{name}'s role", permissions=permissions)] if permissions else roles
            self.members[name] = self.guild.add_member(self.env.create_user(name), roles=roles)
        return self.members[name]

    def channel(self, name: str, **options: Any) -> ChannelHandle:
        # simcord still wants Manage Messages for a pin, where Discord wants Pin Messages.
        allowed = discord.PermissionOverwrite.from_pair(
            INVITE | discord.Permissions(manage_messages=True), discord.Permissions.none()
        )
        assert self.env.bot.user
        options.setdefault("overwrites", {self.env.bot.user: allowed})
        return self.guild.create_text_channel(name, **options)

    async def type(self, member: MemberActor, channel: ChannelHandle, line: str, /, **given: Any) -> InteractionResult:
        """Run a line such as `/attack target:Drone 1 bonus:2`. Members, roles, channels and files go as keywords."""
        name, *pairs = re.split(r" ([a-z][a-z_-]*):(?!//)", line.removeprefix("/"))
        bot = self.env.bot
        assert isinstance(bot, Roundkeeper)
        command = next(command for command in bot.tree.walk_commands() if command.qualified_name == name)
        kinds = {option.display_name: option.type.name for option in getattr(command, "parameters", ())}
        readers: dict[str, Any] = {
            "integer": int,
            "number": float,
            "boolean": lambda text: text.lower() == "true",
            "user": self.member,
        }
        options = {key: readers.get(kinds[key], str)(text) for key, text in zip(pairs[::2], pairs[1::2], strict=True)}
        return await member.slash(channel, name, **options, **given)


@contextmanager
def speaking(locales: dict[int | None, str]) -> Iterator[None]:
    """Give users a client language, by id; the key None is everyone else. simcord's users are all en-US."""
    original = interactions.base_payload

    def localised(*args: Any, **kwargs: Any) -> Any:
        record, payload = original(*args, **kwargs)
        return record, payload | {"locale": locales.get(kwargs["user_id"]) or locales.get(None) or "en-US"}

    with patch.object(interactions, "base_payload", localised):
        yield


def emoji_link(name: str) -> str:
    return f"https://emoji.invalid/{name}"


@contextmanager
def hosting_portraits() -> Iterator[None]:
    """Make an emoji's link follow from its name, since simcord's page shows only avatars that it knew beforehand."""
    with patch.object(discord.Emoji, "url", property(lambda emoji: emoji_link(emoji.name))):
        yield
