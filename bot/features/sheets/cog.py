"""The `/sheet` commands that all games share. Each game adds those that make its own sheets and gear."""

from typing import ClassVar

import discord

from bot.core import suggestions
from bot.core.refusals import OneOptionNeeded
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io import uploads
from bot.discord_io.cog import SHEETS, BaseCog, Option, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.sheets import edits, npcs, portraits, samples, service, submitting
from bot.features.sheets.messages import MakeNpcsButton, SamplesButton, SheetsPage
from bot.text.post import Reply
from rules.refusals import EitherOption

GEAR = Option("A piece of its gear", service.suggest_gear)


class SheetsCog(BaseCog):
    groups: ClassVar = {"sheet": "Characters and NPCs, with their gear"}

    @slash(
        "sheet create",
        "Create a character for a game of your own",
        stats="Such as: strength 3, agility 1. The others keep their defaults",
        game=Option("By default, the one played here", suggestions.games),
    )
    async def create(
        self,
        work: UnitOfWork,
        name: str,
        stats: str = "",
        game: str | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> Reply:
        return await service.create_with_stats(work, name, stats, game, owner.id if owner else None, npc=npc)

    @slash("sheet drop", "Remove a piece of gear, or a counter", name=Option("Its name", service.suggest_droppable))
    async def drop(self, work: UnitOfWork, sheet: str, name: str) -> Reply:
        return await service.edit(work, sheet, lambda old: edits.drop(work.t, old, name))

    @slash(
        "sheet edit",
        "Change one field of a sheet, or of its gear",
        sheet=SHEETS,
        field=Option("Such as name, portrait, owner or unique", service.suggest_fields),
        value="The new value; +1 or -1 to change a figure, a dash for the default, an @mention for an owner",
        gear=GEAR,
    )
    async def edit(self, work: UnitOfWork, sheet: str, field: str, value: str, gear: str | None = None) -> Reply:
        return await service.edit(work, sheet, lambda old: edits.change(work.t, old, gear, field, value), several=True)

    @slash(
        "sheet portrait",
        "Give a sheet the picture that its posts show",
        image="A PNG, JPEG, WebP or GIF, up to 8 MiB",
        remove="Take its picture off instead",
    )
    async def portrait(
        self, responder: Responder, sheet: str, image: discord.Attachment | None = None, remove: bool = False
    ) -> None:
        if image and remove:
            raise EitherOption(first="image", second="remove")
        if not (image or remove):
            raise OneOptionNeeded(choices=["image", "remove"])
        async with self.dispatcher.transactions.read(responder.caller) as work:
            await portraits.own_sheet(work, sheet)
        picture = await uploads.picture(image, portrait=True) if image else None
        await self.dispatcher.commit(responder, lambda work: portraits.change(work, sheet, picture))
        if picture:
            self.dispatcher.prepare_avatar(picture)

    @slash("sheet list", "List the campaign's sheets")
    async def list_(self, work: ReadOnlyWork) -> Reply:
        return await service.index(work)

    @slash("sheet delete", "Delete a sheet")
    async def delete(self, work: UnitOfWork, sheet: str) -> Reply:
        return await service.edit(work, sheet, edits.delete)

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: SheetsPage) -> Reply:
        return await service.index(work, button.page)

    @on_click
    async def submit(self, work: UnitOfWork, button: submitting.SubmitButton) -> Reply:
        return await submitting.submit(work, button)

    @on_click
    async def make_npcs(self, work: UnitOfWork, button: MakeNpcsButton) -> Reply:
        return await npcs.make(work, button)

    @on_click
    async def load_samples(self, work: UnitOfWork, _: SamplesButton) -> Reply:
        return await samples.load(work)
