"""The blanks of a sheet or a piece of gear as the entries of a form, and back."""

import zlib
from collections.abc import Mapping, Sequence

from bot.storage.workers import chunks
from bot.text import terms, values
from bot.text.post import MENU, Menu, TextInput
from bot.text.translator import Translator
from rules import limits
from rules.forms import URL_LENGTH, Blank, CustomField, FileField, Form, Value
from rules.sheet import COMMON_BLANKS, Sheet

ENTRIES = 5  # that Discord takes in one form
NONE = "—"


def blanks_of(sheet: Sheet, form: type[Form]) -> dict[str, Blank]:
    """Return, by name, the blanks that mean something on this sheet. Counters have a form of their own."""
    unused = ({"unique"} if sheet.owner else set()) if form is type(sheet) else sheet.foreign(form)
    return {
        blank.name: blank
        for blank in form.blanks(sheet.all_custom)
        if blank.name not in unused and not (isinstance(blank, CustomField) and blank.idle)
        if not (isinstance(blank, FileField) and blank.slot in sheet.counters)
    }


def groups(sheet: Sheet, form: Form) -> list[Sequence[Blank]]:
    """Return the blanks a form at a time: a sheet's stats before its losses, and of gear first those that it uses."""
    blanks = list(blanks_of(sheet, type(form)).values())
    if form is sheet:
        first = [b for b in blanks if b not in COMMON_BLANKS and b.high != limits.LOSS]
        return [*chunks(first, ENTRIES), *chunks([b for b in blanks if b not in first], ENTRIES)]
    held, defaults = form.part(sheet.all_custom).values, form.defaults(sheet.all_custom)
    return [*chunks(sorted(blanks[1:], key=lambda b: held[b.name] == defaults[b.name]), ENTRIES)]


def label(t: Translator, kind: str, blank: Blank) -> str:
    return terms.plain(t, terms.fields_of(t, kind), blank.name)


def checksum(sheet: Sheet, form: Form) -> int:
    return zlib.crc32(ascii(form.part(sheet.all_custom).values).encode())


def _as_text(t: Translator, blank: Blank, value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return t.number(value).replace("−", "-")
    words = {"type": terms.TYPES, "condition": t.words.conditions}.get(blank.name, {})
    return terms.plain(t, words, value)


def entry(t: Translator, kind: str, blank: Blank, value: Value, hint: str, *, required: bool) -> TextInput | Menu:
    """Return the blank's entry, filled with that value."""
    name, text = label(t, kind, blank), _as_text(t, blank, value)
    if blank.type == "flag":
        unset = [] if text else [("", NONE)]
        return Menu(blank.name, name, (*unset, ("yes", t("yes")), ("no", t("no"))), text, hint)
    choices = dict.fromkeys(filter(None, (*blank.choices, text)))  # its game may have dropped the one that it has
    if blank.type == "choice" and len(choices) < MENU:
        options = [(choice, terms.plain(t, t.words.choices, choice)) for choice in choices]
        options = options if required else [("", NONE), *options]
        return Menu(blank.name, name, tuple(options), text or options[0][0], hint)
    most = {"name": limits.NAME, "url": URL_LENGTH}.get(blank.type, limits.FORMULA)
    return TextInput(blank.name, name, max(most, len(text)), required, hint=hint, default=text)


def changed(t: Translator, sheet: Sheet, form: Form, sent: Mapping[str, str]) -> dict[str, Value]:
    """Return the values that a form changes. One that it leaves alone is not written, so a request never holds it."""
    held = form.part(sheet.all_custom).values
    return {
        name: values.value(t, blank, sent[name])
        for name, blank in blanks_of(sheet, type(form)).items()
        if name in sent and sent[name].strip() != _as_text(t, blank, held[name])
    }
