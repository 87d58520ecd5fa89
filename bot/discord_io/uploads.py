"""Downloads a user's file, which is done before any transaction opens."""

from functools import partial

import discord

from bot.discord_io.deadlines import within
from bot.discord_io.failures import UNREACHABLE
from bot.discord_io.refusals import FileTooLarge, FileUnreachable
from bot.images import pictures
from bot.storage.workers import run_in_worker

TIMEOUT = 120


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
