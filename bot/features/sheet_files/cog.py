import discord

from bot.core import suggestions
from bot.core.computing import computed
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.discord_io.responder import Responder
from bot.discord_io.uploads import download
from bot.features.sheet_files import keeping, reading, service
from bot.text.post import Reply


class SheetFilesCog(BaseCog):
    @slash(
        "sheet import",
        "Create or update sheets from a file",
        file="A spreadsheet (.xlsx, .ods or CSV), or a TOML file",
        npc="GM: make them all NPCs, which players cannot see",
        owner="GM: the player they all belong to",
        replace="Replace whole sheets, wiping the gear and wounds that the file leaves out",
    )
    async def import_(
        self,
        responder: Responder,
        file: discord.Attachment,
        npc: bool = False,
        owner: discord.User | None = None,
        replace: bool = False,
    ) -> None:
        user = owner.id if owner else None
        async with self.dispatcher.transactions.read(responder.caller) as work:
            destination = await service.admit(work, user, npc=npc)
        async with self.dispatcher.long_work.running(responder) as progress:
            content, progress.total = await download(file, reading.LIMIT), 2
            read = await computed(destination.read, file.filename, content, work.now)
            upload, progress.done = service.Upload(read, destination.campaign.options.games, user, npc, replace), 1
            async with self.dispatcher.transactions.snapshot(responder.caller) as work:
                await service.prepare(work, upload)
        await self.dispatcher.commit(responder, lambda work: service.import_(work, upload))

    @on_click
    async def keep_columns(self, work: UnitOfWork, button: keeping.KeepColumnsButton) -> Reply:
        return await keeping.keep(work, button)

    @slash(
        "sheet export",
        "Get sheets as a file",
        sheet=Option("By default, all of yours; for a GM, the whole campaign's", suggestions.any_sheets),
        format_=Option("By default, TOML", choices={"toml": "TOML", "csv": "CSV (spreadsheet)"}),
    )
    async def export(self, work: ReadOnlyWork, sheet: str | None = None, format_: str = "toml") -> Reply:
        return await service.export(work, sheet, format_)
