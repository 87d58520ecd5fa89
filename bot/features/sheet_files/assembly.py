"""Drafts as sheets, with every problem found on the way."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from functools import partial
from itertools import count
from typing import Any, TypeVar

from bot.features.sheet_files import cells, notes
from bot.features.sheet_files.drafts import Cell, Draft, Findings, Place
from bot.features.sheet_files.headings import BOOKKEEPING, CURRENT, KIND, NPC, OWNER, STANDARD, Headings, key
from bot.features.sheet_files.refusals import FileDerived, FileNoColumn, FileOverMaximum, FileWhichKind
from bot.text import terms, units
from bot.text import values as typed
from rules import limits
from rules.forms import Blank, Form, Part, Value
from rules.gear import Weapon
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


def _numbered(name: str, taken: Container[str]) -> str:
    return next(each for n in count(1) if fold(each := f"{name} {n}" if n > 1 else name) not in taken)


class _Reading:
    """One draft being read."""

    def __init__(self, words: Headings, draft: Draft, findings: Findings, now: int) -> None:
        self.words, self.draft, self.findings, self.now = words, draft, findings, now
        self.sound = True

    def fault(self, place: Place, refusal: Refusal) -> None:
        self.sound = False
        self.findings.add(place, refusal)

    def lacks(self, name: str, place: Place, refusal: Refusal) -> None:
        """A misspelt heading is the better thing to tell, and once is enough."""
        self.sound, near = False, self.findings.misspelt.get(name)
        if not near:
            self.findings.add(place, refusal)
        elif near not in self.findings.problems:
            self.findings.add(near.place, near.refusal)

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
            kinds = [kind for kind in self.words.games.sheets if clues & self.words.telling(kind)]
            if len(likely := self.likeliest(kinds, clues)) == 1:
                return likely[0]
            if kinds:
                break
        telling = (name for kind in self.words.games.sheets for name in self.words.telling(kind))
        misspelt = next((name for name in telling if name in self.findings.misspelt), "")
        self.lacks(misspelt, draft.at("name"), FileWhichKind(choices=list(self.words.games.sheets)))
        return ""

    def likeliest(self, kinds: list[str], clues: set[str]) -> list[str]:
        """A bestiary may give a person a `Level`, or a suit a `Weight`. The kind with most of what it needs wins."""

        def weight(kind: str) -> int:
            needed = {name for name, usual in defaults(self.words.games.sheets[kind]).items() if usual is MISSING}
            own = needed - {"name"} or self.words.telling(kind)
            found = len(clues & own)
            return 2 * found - (needed > {"name"} and found < len(own))

        return [kind for kind in kinds if weight(kind) == max(map(weight, kinds))] if len(kinds) > 1 else kinds

    def value(self, blank: Blank, cell: Cell) -> Value:
        """As `cells.value`, with what other people's files need on top."""
        text, heading = cell.text, cell.place.column
        if blank.type == "name" and "," in text and not cell.literal:
            name = cells.value(self.words, blank, replace(cell, text=text.replace(",", " ")))
            self.findings.assume(notes.CommaDropped(text=text[:50], name=str(name)))
            return name
        if blank.name == "weight":
            number, unit = units.split(text)
            if (factor := units.UNITS.get(unit or units.split(heading)[1], 1)) != 1:
                given = cells.value(self.words, replace(blank, low=0, high=float("inf")), replace(cell, text=number))
                if isinstance(given, float):
                    kilograms = round(given * factor, 2)
                    self.findings.assume(notes.Converted(field=heading, text=text[:50], number=kilograms))
                    return blank.check(kilograms)
            cell = replace(cell, text=number)
        found = cells.value(self.words, blank, cell)
        # A workbook stores 80 % as 0.8, and does not say that it is shown otherwise.
        if (
            blank.high == 100
            and blank.type == "decimal"
            and isinstance(found, float)
            and cell.exact
            and cell.place.row
            and 0 < found <= 1
        ):
            self.findings.assume(notes.AsPercent(field=heading, text=text, number=(found := round(100 * found, 6))))
        return found

    def values(self, form: type[Form], part: Draft) -> dict[str, Value]:
        read = {b.name: self.get(b.name, partial(self.value, b), part) for b in form.BLANKS if b.name in part.cells}
        found: dict[str, Value] = {name: value for name, value in read.items() if value is not None}
        try:
            return typed.with_type(self.words.t, found) if part.kind in self.words.gear else found
        except Refusal as refusal:
            self.fault(part.at("hurts" if "hurts" in found else "damage"), refusal)
            return found

    def complete(self, form: type[Form], part: Draft, values: dict[str, Value]) -> bool:
        lacking = [name for name, default in defaults(form).items() if default is MISSING and name not in values]
        for name in lacking:
            if self.sound or name not in part.cells:  # otherwise its own problem has been told
                if part.place.row and name not in part.headings:
                    self.lacks(name, part.at("name"), FileNoColumn(field=name))
                else:
                    self.lacks(name, part.at(name), FieldRequired(field=name))
        return not lacking

    def gear(self, form: type[Sheet], sheet: Sheet | None) -> Sheet | None:
        """Without a sheet to put it on, the gear is still checked."""
        if self.flag(STANDARD) is not False and sheet:
            sheet = self.words.games.of_kind[form.KIND].rules.equip(sheet)
        issued, seen = sheet.gear if sheet else [], set[str]()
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
                if draft.cells["name"].stand_in:
                    part.values["name"] = _numbered(str(part.values["name"]), seen)
                if (name := fold(str(part.values["name"]))) in seen:
                    raise GearNameTaken(name=str(part.values["name"]))
                seen.add(name)
                if sheet:
                    piece = _piece(self.words, sheet, issued, part)
                    sheet.fitted(piece)  # each is tried alone, so that the time does not grow with the square
                    carried[fold(piece.name)] = piece
                    if "mba" not in part.values:
                        self.note_mba(piece, issued)
                    if len(carried) > limits.GEAR:
                        raise TooMuchGear(limit=limits.GEAR)
            except Refusal as refusal:
                self.fault(draft.at("name"), refusal)
        unasked = [piece for piece in issued if carried[fold(piece.name)] is piece and fold(piece.name) not in seen]
        if sheet and unasked and STANDARD not in self.draft.cells:
            self.findings.assume(notes.StandardGear(name=sheet.name, weapon=unasked[0].name))
        racks: dict[str, Any] = {
            rack: tuple(piece for piece in carried.values() if type(piece) is kind) for kind, rack in form.RACKS.items()
        }
        return sheet and replace(sheet, **racks)

    def note_mba(self, piece: Form, issued: Sequence[Form]) -> None:
        """Beside the standard weapon, one with no multiplier is far weaker than its dice suggest."""
        for usual in issued:
            if isinstance(piece, Weapon) and isinstance(usual, Weapon) and piece.mba < usual.mba:
                self.findings.assume(
                    notes.UsualMba(name=piece.name, number=piece.mba, weapon=usual.name, expected=usual.mba)
                )

    def leftovers(self, form: type[Sheet], sheet: Sheet | None) -> Sheet | None:
        """A figure that this kind of sheet does not store is left out. The answer says where it works out another."""
        for name, cell in self.draft.cells.items():
            if name in defaults(form) or name in (*BOOKKEEPING, CURRENT) or cells.nothing(cell):
                continue
            if not hasattr(form, self.words.derived.get(name, "")):
                self.findings.leave_out(cell.place.column)
            elif sheet and self.sound:
                sheet = self.against_derived(sheet, name, cell)
        return sheet

    def against_derived(self, sheet: Sheet, name: str, cell: Cell) -> Sheet:
        expected = getattr(sheet, self.words.derived[name])
        if name != "hp":
            if not re.match(rf"\+?{expected}(?![0-9d])", cell.text):
                self.findings.assume(
                    notes.NotAsDerived(field=cell.place.column, name=sheet.name, expected=expected, text=cell.text[:50])
                )
            return sheet
        given = self.get(name, partial(cells.value, self.words, Blank(name, "whole", low=1)))
        if not isinstance(given, int) or given == expected:
            return sheet
        if "hp_change" in self.draft.cells:
            self.fault(cell.place, FileDerived(text=cell.text[:50], expected=expected))
        self.findings.assume(notes.HpKept(name=sheet.name, number=given, expected=expected))
        return replace(sheet, hp_change=given - expected)

    def split_health(self) -> None:
        """`30/120` is what is left, and the maximum. What is left, given alone, is also the maximum."""
        given = self.draft.cells
        for name in ("hp", CURRENT):
            if name in given and (both := re.fullmatch(r"(-?[0-9]+) ?/ ?([0-9]+)", given[name].text)):
                cell = given[name]
                given |= {CURRENT: replace(cell, text=both[1]), "hp": replace(cell, text=both[2])}
        if CURRENT in given and not {"hp", "hull", "defense"} & given.keys():
            given["hp"] = given.pop(CURRENT)

    def wounded(self, sheet: Sheet | None) -> Sheet | None:
        left = self.get(CURRENT, partial(cells.value, self.words, Blank("hp", "whole", low=-limits.QUANTITY)))
        if not (sheet and isinstance(left, int)):
            return sheet
        cell, lost = self.draft.cells[CURRENT], sheet.max_hp - left
        if lost < 0:
            self.fault(cell.place, FileOverMaximum(text=cell.text[:50], expected=sheet.max_hp))
        elif "hp_lost" in self.draft.cells and lost != sheet.hp_lost:
            self.fault(cell.place, FileDerived(text=cell.text[:50], expected=sheet.hp))
        self.draft.cells["hp_lost"] = cell  # so that it counts as stated
        return replace(sheet, hp_lost=max(lost, 0))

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
        flags = {name: bool(self.flag(name)) for name in ("fought", "treated")}
        return {"death": death, "last_weapon": text("last_weapon")} | flags | times

    def entry(self) -> Entry | None:
        if not (kind := self.kind()):
            return None
        form, draft = self.words.games.sheets[kind], self.draft
        self.split_health()
        if (
            (own := self.words.games.of_kind[kind].hp_fields.get(kind))
            and own not in draft.cells
            and "hp" in draft.cells
        ):
            draft.cells[own] = draft.cells.pop("hp")  # one HP column for every kind of sheet
        values = self.values(form, draft)
        sheet = self.gear(form, form.filled(values) if self.complete(form, draft, values) else None)
        sheet = self.wounded(self.leftovers(form, sheet))
        (owner, owned), past = self.owner(), self.past()
        return Entry(replace(sheet, owner=owner, **past), owned, draft) if sheet and self.sound else None


def assemble(words: Headings, drafts: Sequence[Draft], findings: Findings, now: int) -> list[Entry]:
    entries = (_Reading(words, draft, findings, now).entry() for draft in drafts if not findings.full)
    found = [entry for entry in entries if entry]
    usual = [e.sheet for e in found if "hp" in defaults(type(e.sheet)) and "hp" not in e.draft.cells]
    # With nothing left out, a file that never gives HP means the default.
    if usual and (findings.ignored or ("", "hp") in findings.read.values()):
        findings.assume(notes.UsualHp(names=[sheet.name for sheet in usual], number=usual[0].base_hp))
    return found
