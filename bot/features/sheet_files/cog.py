import discord

from bot.core import suggestions
from bot.core.computing import computed
from bot.core.work import ReadOnlyWork
from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.discord_io.responder import Responder
from bot.discord_io.uploads import download
from bot.features.sheet_files import keeping, reading, service
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.messages import KeepButton
from bot.text.post import Reply


class SheetFilesCog(BaseCog):
    @slash(
        "sheet import",
        "Create or update sheets from a file",
        file="A spreadsheet (.xlsx, .ods or CSV), or a TOML file",
        npc="GM: make them all NPCs, which players cannot see",
        owner="GM: the player they all belong to",
    )
    async def import_(
        self, responder: Responder, file: discord.Attachment, npc: bool = False, owner: discord.User | None = None
    ) -> None:
        user = owner.id if owner else None
        async with self.dispatcher.transactions.read(responder.caller) as work:
            await service.admit(work, user, npc=npc)
        async with self.dispatcher.long_work.running(responder) as headway:
            content, headway.total = await download(file, reading.LIMIT), 2
            read = await computed(reading.read, work.games.derived(Headings), file.filename, content, work.now)
            upload, headway.done = service.Upload(*read, user, npc), 1
            async with self.dispatcher.transactions.snapshot(responder.caller) as work:
                await service.prepare(work, upload)
        await self.dispatcher.commit(responder, lambda work: service.import_(work, upload))

    @slash(
        "sheet export",
        "Get sheets as a file",
        sheet=Option("By default, all of yours; for a GM, the whole campaign's", suggestions.any_sheets),
        format_=Option("By default, TOML", choices={"toml": "TOML", "csv": "CSV (spreadsheet)"}),
    )
    async def export(self, work: ReadOnlyWork, sheet: str | None = None, format_: str = "toml") -> Reply:
        return await service.export(work, sheet, format_)

    @on_click
    async def keep(self, responder: Responder, button: KeepButton) -> None:
        async with (
            self.dispatcher.long_work.running(responder),
            self.dispatcher.transactions.snapshot(responder.caller) as work,
        ):
            plan = await keeping.prepare(work, button)
        await self.dispatcher.commit(responder, lambda work: keeping.keep(work, button, plan))
