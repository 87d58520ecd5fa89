"""Downloads a user's file, which is done before any transaction opens."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.discord_io.deadlines import within
from bot.discord_io.failures import UNREACHABLE
from bot.discord_io.refusals import FileTooLarge, FileUnreachable
from bot.images import pictures
from bot.storage.workers import run_in_worker

TIMEOUT = 120


def in_form(interaction: discord.Interaction) -> discord.Attachment | None:
    """Return the file that came with a form, as if it were a command's option: no form is kept in memory."""
    data: Any = interaction.data or {}
    resolved, kind = data.get("resolved", {}), discord.AppCommandOptionType.attachment.value
    options: Any = [{"name": "file", "type": kind, "value": key} for key in resolved.get("attachments", ())]
    file: discord.Attachment | None = app_commands.Namespace(interaction, resolved, options).file
    return file


async def download(file: discord.Attachment, limit: int) -> bytes:
    if file.size > limit:
        raise FileTooLarge(limit=limit >> 20)
    try:
        return await within(TIMEOUT, file.read())
    except UNREACHABLE:
        raise FileUnreachable() from None


async def picture(file: discord.Attachment, *, portrait: bool) -> bytes:
    upload = await download(file, pictures.UPLOAD_BYTES)
    return await run_in_worker(partial(pictures.cleaned, upload, portrait=portrait))


async def illustration(file: discord.Attachment) -> pictures.Illustration:
    return pictures.Illustration(await picture(file, portrait=False), file.filename.startswith("SPOILER_"))
