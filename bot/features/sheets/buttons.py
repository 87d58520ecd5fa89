"""The buttons and forms of a sheet's card."""

from enum import IntEnum

from bot.text.button_ids import ButtonId
from bot.text.post import Button, Rows, row
from bot.text.translator import Translator
from rules.names import Gone
from rules.sheet import Sheet


class Face(IntEnum):
    """What a button on a card opens."""

    FRONT = 0
    GEAR = 1
    NOTES = 2
    FIELDS = 3
    ABILITIES = 4
    FIELDS_FORM = 5
    GEAR_FORM = 6
    NOTE_FORM = 7
    COUNTER_FORM = 8


class OnCard(ButtonId):
    scope: int  # the campaign, or for a template's copy its fight
    sheet: int  # its number, or the copy's id
    key: int = 0  # of a piece of gear, a note or a recipe

    def opening(self, face: Face, label: str, key: int = 0, page: int = 0) -> Button:
        return Button(label, CardButton(scope=self.scope, sheet=self.sheet, key=key, face=face, page=page).id)


class CardButton(OnCard, verb="card"):
    face: Face
    page: int = 0


class FieldsForm(OnCard, verb="card-edit"):
    shown: int  # a checksum of the values that it was filled with


class GearForm(OnCard, verb="card-add"): ...


class DropButton(OnCard, verb="card-drop"): ...


class CounterForm(OnCard, verb="card-count"): ...


class NoteForm(OnCard, verb="card-note"): ...


def key_of(name: str) -> int:
    """Return a number for a name. A place in a list would change with the list, and show where secrets are."""
    return Gone.of(name).checksum


def can_change(sheet: Sheet) -> bool:
    return not sheet.death and sheet.status != "dying"


def front_row(t: Translator, on: OnCard, sheet: Sheet, *, own: bool) -> Rows:
    """Return the buttons under a card. `own` is for its owner and the GMs."""
    changes = own and can_change(sheet)
    return row(
        on.opening(Face.FIELDS, "✏️ " + t("Edit")) if changes else None,
        on.opening(Face.GEAR, "🎒 " + t("Gear")) if changes or sheet.gear else None,
        on.opening(Face.NOTES if sheet.notes else Face.NOTE_FORM, "📖 " + t("Notes")) if own or sheet.notes else None,
        on.opening(Face.COUNTER_FORM, "🪙 " + t("Counters")) if changes and sheet.counters else None,
    )
