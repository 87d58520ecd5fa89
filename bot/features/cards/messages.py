"""What is behind a card's buttons: all of its gear, its notes, and the choice of what to change."""

from collections.abc import Iterable

from bot.core.messages.presenter import GamePresenter
from bot.features.cards import fields, recipes
from bot.features.cards.cards import Card
from bot.features.sheets.buttons import CardButton, DropButton, Face, key_of
from bot.features.sheets.messages import gear_line
from bot.storage.workers import chunks
from bot.text import prose, terms
from bot.text.markup import ROOM, dotted, escape, quoted, size, small
from bot.text.paging import page_buttons
from bot.text.post import Button, Picker, Post, Rows, lines, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.forms import Form
from rules.notes import Note

PIECES = 10  # on a page
IN_A_ROW = 5


class NoOwnSheet(Refused):
    WORDS = N_("You have no sheet here. Name one: `/sheet list` has them all.")


def _rows(buttons: Iterable[Button], width: int = IN_A_ROW) -> Rows:
    return tuple(map(tuple, chunks(list(buttons), width)))


def _back(t: Translator, card: Card, face: Face = Face.FRONT, key: int = 0) -> Button:
    return card.on.opening(face, "↩️ " + (t("Gear") if face is Face.GEAR else card.sheet.name), key)


def _turning(card: Card, face: Face, page: int, count: int) -> list[Button]:
    return page_buttons(
        lambda to: CardButton(scope=card.on.scope, sheet=card.on.sheet, face=face, page=to), page, count
    )


def _page_with(key: int, pages: Iterable[Iterable[Form | Note]], otherwise: int) -> int:
    return next((n for n, page in enumerate(pages) if any(key_of(each.name) == key for each in page)), otherwise)


def gear(t: Translator, game: GamePresenter, card: Card, key: int, page: int) -> Post:
    """Return a page of the gear: the one with that piece, if a key is given."""
    sheet, pages = card.sheet, [dict[Form, str]()]
    for piece in sheet.gear:
        line = gear_line(t, game, sheet, piece)
        if pages[-1] and (len(pages[-1]) == PIECES or size(lines(pages[-1].values(), line)) > ROOM - 100):
            pages.append({})
        pages[-1][piece] = line
    page = _page_with(key, pages, min(page, len(pages) - 1))
    offered = recipes.of(t, sheet) if card.changeable else {}
    adding = [card.on.opening(Face.GEAR_FORM, f"➕ {r.label}", key) for key, r in offered.items() if not r.ability]
    adding += [card.on.opening(Face.ABILITIES, "➕ " + t("Ability"))] if len(adding) < len(offered) else []
    choices = [card.on.opening(Face.FIELDS, terms.plain(t, t.words.gear, p.name), key_of(p.name)) for p in pages[page]]
    return Post(
        lines(pages[page].values()) or t("No gear yet."),
        (*_rows(adding), *row(_back(t, card), *_turning(card, Face.GEAR, page, len(pages)))),
        title=dotted(escape(sheet.name), t("Gear")),
        picker=Picker(t("Change or drop…"), tuple(choices)) if choices and card.changeable else None,
    )


def abilities(t: Translator, card: Card) -> Post:
    offered = recipes.of(t, card.sheet).items()
    kinds = (card.on.opening(Face.GEAR_FORM, each.label, key) for key, each in offered if each.ability)
    text = lines(t("What does the ability do?"), small(t("Once it is made, pick it under Gear for its other options.")))
    return Post(text, _rows((*kinds, _back(t, card, Face.GEAR)), 3))


def field_groups(t: Translator, game: GamePresenter, card: Card, key: int) -> Post:
    """Return the fields of the sheet or of a piece, with a button for each form that they fill."""
    form, on = card.form(key), card.on
    groups = list(enumerate(fields.groups(card.sheet, form)))
    listed = (
        f"**{n + 1}** · " + ", ".join(escape(fields.label(t, form.KIND, b)) for b in group) for n, group in groups
    )
    buttons = _rows(on.opening(Face.FIELDS_FORM, f"✏️ {n + 1}", key, n) for n, _ in groups)
    if not key:
        return Post(lines(listed), (*buttons, *row(_back(t, card))), title=dotted(escape(form.name), t("Edit")))
    drop = Button(t("Drop it"), DropButton(scope=on.scope, sheet=on.sheet, key=key).id, "danger")
    last = row(_back(t, card, Face.GEAR, key), None if form.name in card.sheet.issued else drop)
    return Post(lines(gear_line(t, game, card.sheet, form), listed), (*buttons, *last))


def notes(t: Translator, card: Card, key: int, page: int) -> Post:
    """Return a page of the notes: the first of that one, if a key is given."""
    sheet, on = card.sheet, card.on
    pages = [(note, part) for note in sheet.notes for part in prose.shown_parts(prose.for_discord(note.text))]
    note, text = pages[page := _page_with(key, ([note] for note, _ in pages), min(page, len(pages) - 1))]
    writing = row(
        on.opening(Face.NOTE_FORM, "✏️ " + t("Edit"), key_of(note.name)),
        on.opening(Face.NOTE_FORM, "➕ " + t("Note")),
    )
    choices = tuple(on.opening(Face.NOTES, "🔒 " * each.secret + each.name, key_of(each.name)) for each in sheet.notes)
    return Post(
        quoted(text),
        (*(writing if card.own else ()), *row(_back(t, card), *_turning(card, Face.NOTES, page, len(pages)))),
        title=("🔒 " if note.secret else "📖 ") + escape(note.name),
        picker=Picker(t("Notes"), choices) if len(choices) > 1 else None,
    )
