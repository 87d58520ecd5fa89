"""The forms that a card opens."""

from collections.abc import Mapping
from dataclasses import MISSING

from bot.core import definitions
from bot.core.work import UnitOfWork
from bot.features.cards import fields, recipes
from bot.features.cards.cards import Card, CardStale
from bot.features.sheets.buttons import CounterForm, FieldsForm, GearForm, NoteForm, key_of
from bot.text import terms
from bot.text.markup import dotted
from bot.text.post import MENU, Dialog, Menu, TextInput
from bot.text.translator import Translator
from rules import limits
from rules.forms import Blank, Form
from rules.notes import Note

Hints = Mapping[str, Mapping[str, str]]  # what the commands say of each kind of gear's blanks


async def _hint(work: UnitOfWork, card: Card, form: type[Form], blank: Blank, hints: Hints) -> str:
    t = work.t
    if form is type(card.sheet):
        return work.games.of_sheet(card.sheet).hint(t, blank.name)
    if (blank.name, blank.type) == ("condition", "word"):
        known = [*(each.name for each in await definitions.known(work, card.campaign)), *t.words.conditions]
        return ", ".join(dict.fromkeys(terms.plain(t, t.words.conditions, name) for name in known))
    if blank.name == "type" or blank.type == "words":
        return ", ".join(map(t, terms.TYPES.values())) + "…"
    return t(hint) if (hint := hints.get(form.KIND, {}).get(blank.name)) else ""


async def of_fields(work: UnitOfWork, card: Card, key: int, page: int, hints: Hints) -> Dialog:
    t, sheet, form = work.t, card.sheet, card.form(key)
    if page >= len(groups := fields.groups(sheet, form)):
        raise CardStale()
    held, defaults = form.part(sheet.all_custom).values, form.defaults(sheet.all_custom)
    entries = []
    for blank in groups[page]:
        hint, required = await _hint(work, card, type(form), blank, hints), defaults[blank.name] is MISSING
        entries.append(fields.entry(t, form.KIND, blank, held[blank.name], hint, required=required))
    sent = FieldsForm(scope=card.on.scope, sheet=card.on.sheet, key=key, shown=fields.checksum(sheet, form))
    return Dialog(terms.plain(t, t.words.gear, form.name), sent.id, tuple(entries))


def recipe(t: Translator, card: Card, key: int) -> recipes.Recipe:
    if found := recipes.of(t, card.sheet).get(key):
        return found
    raise CardStale()


async def of_gear(work: UnitOfWork, card: Card, key: int, hints: Hints) -> Dialog:
    t, sheet, made = work.t, card.sheet, recipe(work.t, card, key)
    blanks, defaults = fields.blanks_of(sheet, made.form), made.form.defaults(sheet.all_custom)
    entries = []
    for name in made.names(sheet):
        hint = await _hint(work, card, made.form, blanks[name], hints)
        if name == "uses" and made.ability and "per-fight" in blanks:
            hint = t("In each fight; by default, endless")
        required = name in made.needs or defaults[name] is MISSING
        entries.append(fields.entry(t, made.form.KIND, blanks[name], None, hint, required=required))
    return Dialog(made.label, GearForm(scope=card.on.scope, sheet=card.on.sheet, key=key).id, tuple(entries))


def of_note(t: Translator, card: Card, note: Note) -> Dialog:
    readers = (("no", t("Whoever can see the sheet")), ("yes", "🔒 " + t("Its owner and the GMs")))
    hint = t("Empty it to remove the note") if note.text else ""
    return Dialog(
        dotted(t("Note"), card.sheet.name),
        NoteForm(scope=card.on.scope, sheet=card.on.sheet, key=key_of(note.name) if note.text else 0).id,
        (
            TextInput("name", t("Heading"), limits.NAME, required=True, default=note.name),
            TextInput("text", t("Text"), limits.SHEET_NOTE, not note.text, long=True, hint=hint, default=note.text),
            Menu("secret", t("Who reads it"), readers, "yes" if note.secret else "no"),
        ),
    )


def of_counters(t: Translator, card: Card) -> Dialog:
    if not (
        options := tuple((each.name, dotted(each.name, t.number(each.left))) for each in card.sheet.counters.values())
    ):
        raise CardStale()
    which: Menu | TextInput = Menu("counter", t("Counter"), options, options[0][0])
    return Dialog(
        card.sheet.name,
        CounterForm(scope=card.on.scope, sheet=card.on.sheet).id,
        (
            which if len(options) <= MENU else TextInput(which.name, which.label, limits.NAME, required=True),
            Menu("way", t("Spend or gain"), (("spend", t("Spend")), ("gain", t("Gain"))), "spend"),
            TextInput("amount", t("Amount"), 10, required=True),
            TextInput("reason", t("Why, for the record"), limits.NOTE),
        ),
    )
