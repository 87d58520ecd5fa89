"""Drafts as sheets, with every problem found on the way."""

from collections.abc import Callable, Container, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from functools import partial
from typing import Any, TypeVar

from bot.features.sheet_files import cells
from bot.features.sheet_files.drafts import Cell, Draft, Findings, Place
from bot.features.sheet_files.headings import BOOKKEEPING, KIND, NPC, OWNER, STANDARD, Headings, key
from bot.features.sheet_files.refusals import FileDerived, FileOtherKind, FileWhichKind
from bot.text import terms
from rules import limits
from rules.forms import Blank, Form, Part, Value
from rules.names import fold, tidy
from rules.refusal import Refusal
from rules.refusals import BadChoice, EitherOption, FieldRequired, GearNameTaken, TooMuchGear
from rules.sheet import Death, Sheet

T = TypeVar("T")
_NAME_ROOM = 60  # a unit's name is its sheet's and a number


@dataclass(frozen=True)
class Entry:
    sheet: Sheet
    owned: bool  # the file says whose it is
    draft: Draft

    def parts(self, sheet: Sheet) -> tuple[Part, ...]:
        """Without the defaults that the file did not state, so that the step records what it was silent about."""
        stated = {fold(piece.cells["name"].text): piece.cells for piece in self.draft.gear if "name" in piece.cells}
        gear = (given(piece, stated.get(fold(piece.name), ())) for piece in sheet.gear)
        return given(sheet, self.draft.cells), *gear


def given(form: Form, stated: Container[str] = ()) -> Part:
    """The blanks that are stated, or not at their default."""
    usual = defaults(type(form))
    return Part(form.KIND, {n: v for n, v in form.part().values.items() if n in stated or v != usual[n]})


def defaults(form: type[Form]) -> dict[str, Any]:
    """By blank; MISSING where a value is required."""
    slots = {field.name: field.default for field in fields(form)}
    return {blank.name: slots[blank.slot] for blank in form.BLANKS}


def _standard(words: Headings, issued: Sequence[Form], part: Part) -> Form | None:
    """The piece that every new sheet carries, if this is it under its name in any language."""
    if not issued:
        return None
    name = terms.recognise(
        words.t, {p.name: words.t.words.gear.get(p.name, p.name) for p in issued}, str(part.values.get("name", ""))
    )
    return next((piece for piece in issued if (piece.KIND, piece.name) == (part.kind, name)), None)


def _piece(words: Headings, sheet: Sheet, issued: Sequence[Form], part: Part) -> Form:
    if piece := _standard(words, issued, part):
        return piece.amended(part.values | {"name": piece.name})
    return sheet.gear_form(part.kind).filled(part.values)


def fit(words: Headings, sheet: Sheet, issued: Sequence[Form], part: Part) -> Sheet:
    return sheet.fitted(_piece(words, sheet, issued, part))


class _Reading:
    """One draft being read."""

    def __init__(self, words: Headings, draft: Draft, findings: Findings, now: int) -> None:
        self.words, self.draft, self.findings, self.now = words, draft, findings, now
        self.sound = True

    def fault(self, place: Place, refusal: Refusal) -> None:
        self.sound = False
        self.findings.add(place, refusal)

    def get(self, name: str, read: Callable[[Cell], T], part: Draft | None = None) -> T | None:
        cell = (part or self.draft).cells.get(name)
        try:
            return read(cell) if cell else None
        except Refusal as refusal:
            self.fault((part or self.draft).at(name), refusal)
            return None

    def flag(self, name: str) -> bool | None:
        return self.get(name, partial(cells.flag, self.words, name))

    def kind(self) -> str:
        draft = self.draft
        if cell := draft.cells.get(KIND):
            if kind := self.words.sheet_kinds.get(key(cell.text)):
                return kind
            # `station` is a kind to a GM, and a ship's flag to the rules.
            field = self.words.sheet_fields.get(key(cell.text), "")
            for kind, form in self.words.games.sheets.items():
                if field in self.words.telling(kind) and form.blank(field).type == "flag":
                    draft.cells.setdefault(field, replace(cell, text="yes"))
                    return kind
            self.fault(cell.place, BadChoice(field=KIND, text=cell.text[:50], choices=list(self.words.games.sheets)))
            return ""
        if draft.kind:
            return draft.kind
        filled = {name for name, cell in draft.cells.items() if not cells.nothing(cell)}
        for clues in (filled, set(draft.cells), set(draft.headings) if len(draft.cells) > 1 or draft.gear else set()):
            if len(kinds := [kind for kind in self.words.games.sheets if clues & self.words.telling(kind)]) == 1:
                return kinds[0]
            if kinds:
                break
        self.fault(draft.at("name"), FileWhichKind(choices=list(self.words.games.sheets)))
        return ""

    def values(self, form: type[Form], part: Draft) -> dict[str, Value]:
        read = {
            b.name: self.get(b.name, partial(cells.value, self.words, b), part)
            for b in form.BLANKS
            if b.name in part.cells
        }
        return {name: value for name, value in read.items() if value is not None}

    def complete(self, form: type[Form], part: Draft, values: dict[str, Value]) -> bool:
        lacking = [name for name, default in defaults(form).items() if default is MISSING and name not in values]
        for name in lacking:
            if self.sound or name not in part.cells:  # otherwise its own problem has been told
                self.fault(part.at(name), FieldRequired(field=name))
        return not lacking

    def gear(self, form: type[Sheet], sheet: Sheet | None) -> Sheet | None:
        """Without a sheet to put it on, the gear is still checked."""
        if self.flag(STANDARD) is not False and sheet:
            sheet = self.words.games.of_kind[form.KIND].rules.equip(sheet)
        issued, seen = sheet.gear if sheet else [], set()
        if len(self.draft.gear) > limits.GEAR:
            self.fault(self.draft.gear[limits.GEAR].at("name"), TooMuchGear(limit=limits.GEAR))
            return sheet
        carried = {fold(piece.name): piece for piece in issued}
        for draft in self.draft.gear:
            part = Part(draft.kind, self.values(self.words.gear[draft.kind], draft))
            if not (
                _standard(self.words, issued, part) or self.complete(self.words.gear[draft.kind], draft, part.values)
            ):
                continue
            try:
                if (name := fold(str(part.values["name"]))) in seen:
                    raise GearNameTaken(name=str(part.values["name"]))
                seen.add(name)
                if sheet:
                    piece = _piece(self.words, sheet, issued, part)
                    sheet.fitted(piece)  # each is tried alone, so that the time does not grow with the square
                    carried[fold(piece.name)] = piece
                    if len(carried) > limits.GEAR:
                        raise TooMuchGear(limit=limits.GEAR)
            except Refusal as refusal:
                self.fault(draft.at("name"), refusal)
        racks: dict[str, Any] = {
            rack: tuple(piece for piece in carried.values() if type(piece) is kind) for kind, rack in form.RACKS.items()
        }
        return sheet and replace(sheet, **racks)

    def leftovers(self, form: type[Sheet], sheet: Sheet | None) -> None:
        """A figure that this kind of sheet does not store must be nothing, or agree with what it works out."""
        for name, cell in self.draft.cells.items():
            if name in defaults(form) or name in BOOKKEEPING or cells.nothing(cell):
                continue
            if not hasattr(form, self.words.derived.get(name, "")):
                self.fault(cell.place, FileOtherKind(kind=form.KIND))
            elif sheet and self.sound:
                given = self.get(name, partial(cells.value, self.words, Blank(name, "whole")))
                if given not in (None, expected := getattr(sheet, self.words.derived[name])):
                    self.fault(cell.place, FileDerived(text=cell.text[:50], expected=expected))

    def owner(self) -> tuple[int | None, bool]:
        def role(cell: Cell) -> str | None:
            return self.words.roles.get(key(cell.text))

        npc = self.get(NPC, lambda cell: role(cell) == NPC if role(cell) else cells.flag(self.words, NPC, cell))
        if self.get(OWNER, role) == NPC:
            return None, True
        owner = self.get(OWNER, cells.member)
        if npc and owner:
            self.fault(self.draft.at(OWNER), EitherOption(first=NPC, second=OWNER))
        return owner, bool(npc or owner)

    def past(self) -> dict[str, Any]:
        def text(name: str) -> str:
            return self.get(name, lambda cell: tidy(cell.text, _NAME_ROOM)) or ""

        at, dead, death = self.get("died_at", cells.time), self.flag("dead"), None
        if dead or (dead is None and at is not None):
            approver = self.get("approved_by", cells.member)
            death = Death(self.now if at is None else at, text("struck_by"), approver, bool(self.flag("survivor")))
        times = {name: self.get(name, cells.time) for name in ("wounded_at", "resting_since")}
        return {"death": death, "fought": bool(self.flag("fought")), "last_weapon": text("last_weapon")} | times

    def entry(self) -> Entry | None:
        if not (kind := self.kind()):
            return None
        form, draft = self.words.games.sheets[kind], self.draft
        if (
            (own := self.words.games.of_kind[kind].hp_fields.get(kind))
            and own not in draft.cells
            and "hp" in draft.cells
        ):
            draft.cells[own] = draft.cells.pop("hp")  # one HP column for every kind of sheet
        values = self.values(form, draft)
        sheet = self.gear(form, form.filled(values) if self.complete(form, draft, values) else None)
        self.leftovers(form, sheet)
        (owner, owned), past = self.owner(), self.past()
        return Entry(replace(sheet, owner=owner, **past), owned, draft) if sheet and self.sound else None


def assemble(words: Headings, drafts: Sequence[Draft], findings: Findings, now: int) -> list[Entry]:
    entries = (_Reading(words, draft, findings, now).entry() for draft in drafts if not findings.full)
    return [entry for entry in entries if entry]
