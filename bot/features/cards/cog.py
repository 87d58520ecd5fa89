"""`/sheet show`, `/sheet note`, and the buttons of a card."""

from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import USUAL, BaseCog, Option, Slash, on_click, slash
from bot.discord_io.responder import Responder
from bot.features.cards import service
from bot.features.sheets.buttons import CardButton, CounterForm, DropButton, FieldsForm, GearForm, NoteForm
from bot.features.sheets.gear_cog import GearCog
from bot.text.post import Reply
from rules.gear import Item

_DESCRIBED = {
    command.path.removeprefix("sheet "): {
        name: option if isinstance(option, str) else option.description for name, option in command.options.items()
    }
    for command, _ in GearCog.handlers(Slash)
}
HINTS = _DESCRIBED | {Item.KIND: _DESCRIBED["ability"]}


class CardsCog(BaseCog):
    @slash(
        "sheet show",
        "Show a sheet, with buttons to change it",
        sheet=Option("By default, yours", USUAL["sheet"].suggest),
    )
    async def show(self, work: ReadOnlyWork, sheet: str | None = None) -> Reply:
        return await service.show(work, sheet)

    @slash(
        "sheet note",
        "Write on a sheet: a biography, a faction, a secret",
        name=Option("Its heading", service.suggest_notes),
        text="Leave it out for a form, where you can also remove the note",
        secret="Only for the sheet's owner and the GMs",
    )
    async def note(
        self, responder: Responder, sheet: str, name: str, text: str = "", secret: bool | None = None
    ) -> None:
        if text.strip():
            await self.dispatcher.commit(responder, lambda work: service.note(work, sheet, name, text, secret))
            return
        async with self.dispatcher.transactions.read(responder.caller) as work:
            form = await service.open_note(work, sheet, name, secret)
        await responder.ask(form)

    @on_click
    async def turn_to(self, work: ReadOnlyWork, button: CardButton) -> Reply:
        return await service.turn_to(work, button, HINTS)

    @on_click
    async def amend(self, work: UnitOfWork, form: FieldsForm) -> Reply:
        return await service.amend(work, form)

    @on_click
    async def add(self, work: UnitOfWork, form: GearForm) -> Reply:
        return await service.add(work, form)

    @on_click
    async def drop(self, work: UnitOfWork, button: DropButton) -> Reply:
        return await service.drop(work, button)

    @on_click
    async def count(self, work: UnitOfWork, form: CounterForm) -> Reply:
        return await service.count(work, form)

    @on_click
    async def note_sent(self, work: UnitOfWork, form: NoteForm) -> Reply:
        return await service.note_sent(work, form)
