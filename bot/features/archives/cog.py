import asyncio

import discord

from bot.discord_io.cog import BaseCog, slash
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.responder import Responder
from bot.discord_io.uploads import download
from bot.features.archives import archive, service, unpacking


class ArchivesCog(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._importing = asyncio.Lock()  # an unpacked archive is large, so only one is in memory at a time

    @slash("campaign export", "GM: get the whole campaign as a file, to keep or to move")
    async def export(self, responder: Responder) -> None:
        async with self.dispatcher.transactions.write(responder.caller) as work:
            taken = await service.snapshot(work)
        await responder.send_private(await asyncio.to_thread(service.export, await service.with_readers(taken)))

    @slash(
        "campaign import",
        "Open an exported campaign in this channel, with you as GM",
        file="The file from /campaign export",
    )
    async def import_(self, responder: Responder, file: discord.Attachment) -> None:
        async with self.dispatcher.transactions.read(responder.caller) as work:
            await service.admit(work)
        content = await download(file, archive.LIMIT)
        async with self._importing:
            whole = await asyncio.to_thread(unpacking.unpack, work.games, content)
            await self.dispatcher.commit(responder, lambda work: service.import_(work, whole))
