"""A message as Discord gives it, turned into one that the story can take."""

from contextlib import suppress

import discord

from bot.discord_io import reposts, uploads
from bot.discord_io.failures import UNREACHABLE
from bot.features.chat.service import Message
from bot.images.pictures import Illustration
from rules.refusal import Refusal

PICTURES = 4  # in one message
_STILL = (".png", ".jpg", ".jpeg", ".webp")
_ANIMATED = 1 << 5  # an attachment's flag
WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


async def member_of(message: discord.Message) -> discord.User | discord.Member:
    """Return the author with their roles and nickname. Only a live message comes with those."""
    author = message.author
    if message.guild and not (author.bot or isinstance(author, discord.Member)):
        with suppress(*UNREACHABLE):
            return await message.guild.fetch_member(author.id)
    return author


def can_be_carried(message: discord.Message) -> bool:
    """Return whether a copy could hold all that the message has."""
    files = message.attachments
    still = all(f.filename.lower().endswith(_STILL) and not (f.description or f.flags.value & _ANIMATED) for f in files)
    other = message.stickers or message.poll or message.message_snapshots or reposts.is_anchored(message)
    return still and len(files) <= PICTURES and not other and bool(message.content.strip() or not message.reference)


async def pictures_of(message: discord.Message, most: int) -> list[Illustration]:
    """Return the first pictures, as far as they can be opened."""
    found = []
    with suppress(Refusal):
        for file in [file for file in message.attachments if file.filename.lower().endswith(_STILL)][:most]:
            found.append(await uploads.illustration(file))
    return found


def read(message: discord.Message, writer: discord.User | discord.Member) -> Message:
    """Return the message, without its pictures. The `writer` of another bot's post may be a member."""
    reply = message.reference if message.type is discord.MessageType.reply else None
    return Message(
        id=message.id,
        text=message.clean_content,
        typed=message.content,
        at=int(message.created_at.timestamp()),
        author=None if writer.bot or (message.webhook_id and writer is message.author) else writer.id,
        name=writer.display_name,
        roles=frozenset(role.id for role in writer.roles) if isinstance(writer, discord.Member) else frozenset(),
        voice=message.author.display_name if message.author.bot or message.webhook_id else "",
        files=len(message.attachments),
        replies_to=f"{reply.guild_id}/{reply.channel_id}/{reply.message_id}" if reply else None,
        checksum=reposts.checksum(message),
    )
