"""The commands that export and import a campaign."""

from contextlib import AsyncExitStack
from tempfile import TemporaryFile

import discord

from bot.core.computing import computed
from bot.discord_io.cog import BaseCog, slash
from bot.discord_io.responder import Responder
from bot.discord_io.uploads import download
from bot.features.archives import archive, exporting, importing
from bot.features.archives.messages import UploadTooLarge


class ArchivesCog(BaseCog):
    @slash("campaign export", "GM: get the whole campaign as a file, to keep or to move")
    async def export(self, responder: Responder) -> None:
        async with self.dispatcher.long_work.running(responder) as progress:
            post = await exporting.export(self.dispatcher.transactions, responder.caller, progress)
        await responder.send_private(post)

    @slash(
        "campaign import",
        "Open an exported campaign in this channel, with you as GM",
        file="The file from /campaign export",
    )
    async def import_(self, responder: Responder, file: discord.Attachment) -> None:
        transactions, caller = self.dispatcher.transactions, responder.caller
        async with transactions.read(caller) as work:
            await importing.admit(work)
        if file.size > archive.LIMIT:
            raise UploadTooLarge(limit=archive.LIMIT >> 20)
        async with AsyncExitStack() as staging:
            async with self.dispatcher.long_work.running(responder) as progress:
                with TemporaryFile() as source:
                    await computed(source.write, await download(file, archive.LIMIT))
                    source.seek(0)
                    lines = archive.read(source, archive.UNPACKED_LIMIT, progress)
                    staged = await staging.enter_async_context(importing.staging(transactions, caller, lines))
            await self.dispatcher.commit(responder, lambda work: importing.finish(work, staged))
