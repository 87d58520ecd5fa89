"""Showing a card, and carrying out its forms by the paths that the typed commands take."""

from dataclasses import replace

from bot.core.lookup import known_sheets
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.cards import cards, fields, forms, messages
from bot.features.cards.cards import Card, CardStale
from bot.features.counters import service as counters
from bot.features.sheets import edits, portraits, submitting
from bot.features.sheets import messages as sheet_messages
from bot.features.sheets import service as sheets
from bot.features.sheets.buttons import CardButton, Face, FieldsForm, OnCard, front_row, key_of
from bot.play import notes
from bot.storage.records import SheetRow
from bot.text import values
from bot.text.markup import ROOM, size
from bot.text.post import Dialog, Picker, Post, Reply
from rules.commands import Refit
from rules.forms import Blank, Part, Value
from rules.names import fold
from rules.notes import Note, heading, named
from rules.refusals import GearNameTaken

AMOUNT = Blank("amount", "whole", low=1)


async def _face(work: UnitOfWork, card: Card, face: Face = Face.FRONT, key: int = 0, page: int = 0) -> Post:
    t, game = work.t, work.games.of_sheet(card.sheet)
    if face is Face.GEAR:
        return messages.gear(t, game, card, key, page)
    if face is Face.NOTES and card.sheet.notes:
        return messages.notes(t, card, key, page)
    if face is Face.FIELDS and card.changeable:
        return messages.field_groups(t, game, card, key)
    if face is Face.ABILITIES and card.changeable:
        return messages.abilities(t, card)
    front = sheet_messages.card(t, game, card.sheet, card.unit, brief=True)
    front = replace(front, rows=front_row(t, card.on, card.sheet, own=card.own))
    front = await submitting.with_offer(work, card.campaign, front, [SheetRow(card.number, card.sheet)])
    return await portraits.on_card(work, card.number, front)


async def show(work: UnitOfWork, typed: str | None) -> Post:
    """Show the named sheet, or else the likeliest of the caller's own, with a menu of their others."""
    if typed:
        return await _face(work, await cards.named(work, typed))
    campaign, fight = await work.campaign(), await work.fight_here()
    if not (own := [sheet for sheet in await known_sheets(work, campaign) if sheet.owner == work.actor]):
        raise messages.NoOwnSheet()
    here, system = fight.id if fight else 0, campaign.options.system
    first, *others = sorted(own, key=lambda s: (s.dead, s.encounter != here, work.games.system_of(s) != system))
    front = await _face(work, await cards.named(work, first.name))
    choices = tuple(OnCard(scope=campaign.id, sheet=each.number).opening(Face.FRONT, each.name) for each in others)
    return replace(front, picker=Picker(work.t("Your other sheets"), choices)) if choices else front


def _note_with(card: Card, key: int) -> Note | None:
    return next((note for note in card.sheet.notes if key_of(note.name) == key), None)


async def turn_to(work: UnitOfWork, button: CardButton, hints: forms.Hints) -> Reply:
    card = await cards.clicked(work, button)
    if button.face < Face.FIELDS_FORM:
        return await _face(work, card, button.face, button.key, button.page)
    card.require_own()
    match button.face:
        case Face.FIELDS_FORM:
            return await forms.of_fields(work, card, button.key, button.page, hints)
        case Face.GEAR_FORM:
            return await forms.of_gear(work, card, button.key, hints)
        case Face.NOTE_FORM:
            return forms.of_note(work.t, card, _note_with(card, button.key) or Note("", ""))
    return forms.of_counters(work.t, card)


async def _to_change(work: UnitOfWork, button: OnCard) -> Card:
    work.keep_private()
    (card := await cards.clicked(work, button)).require_own()
    return card


async def _after(work: UnitOfWork, card: Card, result: Post | None, face: Face = Face.FRONT, key: int = 0) -> Post:
    """Return the card as a change leaves it, with the change's answer under it if that fits."""
    try:
        post = await _face(work, await cards.clicked(work, card.on), face, key)
    except CardStale:  # a copy that has taken a sheet's name
        return result or Post("✅ " + work.t("Done."))
    if result and not result.rows and size(text := f"{post.text}\n\n{result.text}") <= ROOM - 100:
        return replace(post, text=text)
    work.followups[:0] = [result] if result else []
    return post


async def amend(work: UnitOfWork, form: FieldsForm) -> Post:
    card = await _to_change(work, form)
    if fields.checksum(card.sheet, held := card.form(form.key)) != form.shown:
        raise CardStale()
    result = None
    if changed := fields.changed(work.t, card.sheet, held, work.caller.fields):
        part = Part(held.KIND, {"name": held.name} | values.with_type(work.t, changed) if form.key else changed)
        command = Refit(targets=(), do="amend" if form.key else "set", parts=(part,))
        result = await sheets.edit(work, card.name, lambda _: command)
    return await _after(work, card, result, Face.GEAR if form.key else Face.FRONT, form.key)


async def add(work: UnitOfWork, form: OnCard) -> Post:
    card, t = await _to_change(work, form), work.t
    recipe = forms.recipe(t, card, form.key)
    typed: dict[str, Value] = {name: work.caller.fields.get(name, "").strip() for name in recipe.names(card.sheet)}
    if taken := next((piece for piece in card.sheet.gear if fold(piece.name) == fold(str(typed["name"]))), None):
        raise GearNameTaken(name=taken.name)  # the command would replace it
    if recipe.ability and typed.get("uses") and "per-fight" in fields.blanks_of(card.sheet, recipe.form):
        typed["per-fight"] = True
    result = await sheets.fit(work, card.name, recipe.form, **typed, **recipe.preset)
    return await _after(work, card, result, Face.GEAR, key_of(str(typed["name"])))


async def drop(work: UnitOfWork, button: OnCard) -> Post:
    card = await _to_change(work, button)
    name = card.form(button.key).name
    return await _after(
        work, card, await sheets.edit(work, card.name, lambda old: edits.drop(work.t, old, name)), Face.GEAR
    )


async def count(work: UnitOfWork, form: OnCard) -> Post:
    card, sent = await _to_change(work, form), work.caller.fields
    amount = AMOUNT.check(values.number(AMOUNT.name, sent.get("amount", "")))
    assert isinstance(amount, int)
    name, change = (
        counters.meant(sent.get("counter", ""), [card.sheet]),
        amount if sent.get("way") == "gain" else -amount,
    )
    return await _after(work, card, await counters.count(work, card.name, name, change, None, sent.get("reason", "")))


async def _write(work: UnitOfWork, card: Card, was: Note | None, name: str, text: str, secret: bool | None) -> Post:
    """Write a note, which takes the place of `was`, and hand back any words that it displaces."""
    sheet = card.sheet
    if was and not (text.strip() and named(sheet.notes, heading(name)) is was):
        sheet = sheet.with_note(was.name, "")
    if text.strip():
        sheet = sheet.with_note(name, text, secret)
    lost = await notes.store(work, card.campaign, {card.number: sheet})
    work.followups += notes.handed_back(work.t, lost.get(card.number, ()))
    return await _after(work, card, None, Face.NOTES if text.strip() else Face.FRONT, key_of(heading(name)))


async def note(work: UnitOfWork, typed: str, name: str, text: str, secret: bool | None) -> Post:
    (card := await cards.named(work, typed)).require_own()
    return await _write(work, card, None, name, text, secret)


async def open_note(work: UnitOfWork, typed: str, name: str, secret: bool | None) -> Dialog:
    (card := await cards.named(work, typed)).require_own()
    held = named(card.sheet.notes, heading(name)) or Note(heading(name), "")
    return forms.of_note(work.t, card, held if secret is None else replace(held, secret=secret))


async def note_sent(work: UnitOfWork, form: OnCard) -> Post:
    card, sent = await _to_change(work, form), work.caller.fields
    was = _note_with(card, form.key)
    return await _write(work, card, was, sent.get("name", ""), sent.get("text", ""), sent.get("secret") != "no")


async def suggest_notes(work: UnitOfWork, filled: Filled) -> Choices:
    return [(note.name, note.name) for note in (await sheets.find(work, filled.get("sheet", ""))).notes]
