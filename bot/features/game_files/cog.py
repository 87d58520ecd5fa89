"""The `/game` commands and their buttons."""

from typing import ClassVar

import discord

from bot.core import suggestions
from bot.core.computing import computed
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.discord_io.responder import Responder
from bot.discord_io.uploads import download
from bot.features.game_files import messages, reading, refusals, service
from bot.features.game_files.messages import ConfirmGameButton, EditGameButton, GameForm, OwnGameButton, TemplateButton
from bot.text.post import Reply
from rules import limits

GAME = Option("By default, the one played here", suggestions.games)


class GameFilesCog(BaseCog):
    groups: ClassVar = {"game": "Change a book's rules, or write a game of your own"}

    @slash(
        "game set",
        "GM: change one number or formula of a game",
        rule=Option("Its key, such as figures.hp", service.suggest_rules),
        value=Option("A number or a formula; a dash puts the book's back", service.suggest_values),
        game=GAME,
    )
    async def set_rule(self, work: UnitOfWork, rule: str, value: str, game: str | None = None) -> Reply:
        return await service.set_rule(work, rule, value, game)

    @slash(
        "game edit",
        "GM: edit a game's rules in a form",
        game=Option("By default, the one played here; a new name starts a game", suggestions.games),
    )
    async def edit(self, work: ReadOnlyWork, game: str | None = None) -> Reply:
        return await service.edit(work, game)

    @slash("game import", "GM: add a game from a file, or replace the one of that name", file="A game's file, in TOML")
    async def import_(self, responder: Responder, file: discord.Attachment) -> None:
        async with self.dispatcher.transactions.read(responder.caller) as work:
            await service.admit(work)
        if file.size > reading.LARGEST_UPLOAD:
            raise refusals.GameTooLarge(limit=limits.GAME_FILE >> 10)
        text = await computed(reading.uploaded, await download(file, reading.LARGEST_UPLOAD))
        await self.dispatcher.commit(responder, lambda work: service.change(work, text))

    @slash("game export", "Get a game's whole file", game=GAME)
    async def export(self, work: ReadOnlyWork, game: str | None = None) -> Reply:
        return await service.export(work, game)

    @on_click
    async def choose_template(self, work: ReadOnlyWork, _: OwnGameButton) -> Reply:
        await service.admit(work)
        return messages.templates(work.t)

    @on_click
    async def start_from(self, work: UnitOfWork, button: TemplateButton) -> Reply:
        return await service.start_from(work, button.template)

    @on_click
    async def edit_clicked(self, work: ReadOnlyWork, button: EditGameButton) -> Reply:
        return await service.edit(work, button)

    @on_click
    async def edited(self, work: UnitOfWork, form: GameForm) -> Reply:
        return await service.edited(work, form)

    @on_click
    async def confirm(self, work: UnitOfWork, button: ConfirmGameButton) -> Reply:
        return await service.confirm(work, button)
