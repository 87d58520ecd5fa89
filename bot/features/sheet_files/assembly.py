"""Drafts as sheets, with every problem found on the way."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial, reduce
from itertools import count, product
from typing import Any

from bot.features.sheet_files import cells, extras, notes
from bot.features.sheet_files.drafts import Cell, Draft, Findings
from bot.features.sheet_files.entries import Entry, Identity, standard_gear
from bot.features.sheet_files.field_reader import FieldReader
from bot.features.sheet_files.headings import BOOKKEEPING, CURRENT, GAME, KIND, NPC, OWNER, STANDARD, Headings, key
from bot.features.sheet_files.refusals import FileDerived, FileNoSuchGame, FileOverMaximum, FileWhichGame, FileWhichKind
from bot.features.sheet_files.rulesets import AUTHORED, Ruleset, field_of
from bot.text import terms
from rules import limits
from rules.forms import Blank, CustomFields, Form, Part, Value
from rules.game_file import AC, GameFile
from rules.gear import NAME, modifiers
from rules.names import fold, identifier, tidy
from rules.refusal import Refusal
from rules.refusals import BadChoice, EitherOption, GearNameTaken, TooMuchGear
from rules.sheet import Death, Sheet

_NAME_ROOM = 60  # a unit's name is its sheet's and a number


def _hp_field(words: Headings, kind: str) -> str:
    return words.games.of_kind[kind].sheets.hp_fields.get(kind, "hp")


def _fields(form: type[Sheet], custom: CustomFields) -> dict[str, Blank]:
    return {field_of(blank): blank for blank in form.blanks(custom)}


def _standard(words: Headings, issued: Sequence[Form], part: Part) -> Form | None:
    """Return the standard piece of gear that this part names, in any language, if it names one."""
    if not issued:
        return None
    name = terms.recognise(
        words.t, {p.name: words.t.words.gear.get(p.name, p.name) for p in issued}, str(part.values.get("name", ""))
    )
    return next((piece for piece in issued if (piece.KIND, piece.name) == (part.kind, name)), None)


def fit(words: Headings, sheet: Sheet, issued: Sequence[Form], part: Part) -> Sheet:
    if piece := _standard(words, issued, part):
        return sheet.with_gear(piece.amended(part.values | {"name": piece.name}, sheet.all_custom))
    return sheet.with_gear(sheet.written(sheet.gear_form(part.kind), part.values))


def _figure(words: Headings, sheet: Sheet, name: str) -> int | None:
    """Return the figure that the sheet works out for this field, or None if it has none such."""
    if name in words.derived and hasattr(sheet, words.derived[name]):
        return int(getattr(sheet, words.derived[name]))
    figure = identifier(name.removeprefix(AUTHORED))
    if not (sheet.game_file and figure in sheet.file.figures):
        return None
    bonus = modifiers.total(sheet.mods, AC) * sheet.file.ac_sign(sheet.file.attack) if figure == AC else 0
    return (sheet.figures.get(figure) or 0) + bonus


def _numbered(name: str, taken: Container[str]) -> str:
    return next(each for n in count(1) if fold(each := f"{name} {n}" if n > 1 else name) not in taken)


class _SheetBuilder(FieldReader):
    """Makes one draft into a sheet."""

    def identity(self) -> Identity:
        name = self.get("name", partial(self.value, NAME))
        return Identity(str(name or ""), *self.owner())

    def game_and_kind(self, system: str, base: Sheet | None) -> tuple[Ruleset, str] | None:
        """Return the sheet's game and its kind, or None if either is in doubt. `system` is the campaign's last game."""
        words, draft = self.words, self.draft
        if (cell := draft.cells.get(GAME)) and not words.game_named(cell.text):
            titles = [game.title for game in words.rulesets.values()]
            self.findings.add_once(cell.place, FileNoSuchGame(text=cell.text[:50], choices=titles))
            return None
        if len(draft.games) > 1:
            self.reject(draft.at("name"), FileWhichGame(choices=[words.rulesets[each].title for each in draft.games]))
            return None
        if not draft.games:
            kinds = [kind for kind in words.games.sheets if kind not in words.own_kinds]
            kind = self.kind(kinds, system, base)
            return (words.rulesets[words.game_of(kind)], kind) if kind else None
        game = words.rulesets[draft.games[0]]
        kinds = [form.KIND for form in game.rules.sheets]
        if cell := draft.cells.get(KIND):
            foreign = words.sheet_kinds.get(key(cell.text)) not in kinds
            if foreign and words.game_named(cell.text) == game.rules.id:
                del draft.cells[KIND]
            elif foreign and game.is_own and key(cell.text) in words.sheet_kinds.keys() - words.games.sheets.keys():
                self.findings.leave_out(draft.cells.pop(KIND).place.column)  # as `character`, which a book has too
        kind = self.kind(kinds, game.rules.id, base if base and base.KIND in kinds else None)
        return (game, kind) if kind else None

    def kind(self, among: Sequence[str], system: str, base: Sheet | None) -> str:
        """Return the kind of sheet. Where the figures leave a doubt, it is `base`'s, or else the usual of `system`."""
        draft, games = self.draft, self.words.games
        if cell := draft.cells.get(KIND):
            if (kind := self.words.sheet_kinds.get(key(cell.text), "")) in among:
                return kind
            # What a GM calls a kind may be a flag to the rules.
            field = self.words.sheet_fields.get(key(cell.text), "")
            for kind in among:
                if field in self.words.distinctive_fields(kind) and games.sheets[kind].blank(field).type == "flag":
                    draft.cells.setdefault(field, replace(cell, text="yes"))
                    return kind
            choices = among if GAME in draft.cells else self.words.kinds_and_games()
            self.reject(cell.place, BadChoice(field=KIND, text=cell.text[:50], choices=list(choices)))
            return ""
        if draft.games and len(among) == 1:
            return among[0]
        if draft.kind in among:
            return draft.kind
        filled = {name for name, cell in draft.cells.items() if not cells.means_nothing(cell)}
        if base:
            told = [kind for kind in among if filled & self.words.distinctive_fields(kind)]
            whole = [kind for kind in told if self.words.required(games.sheets[kind]) <= filled]
            return whole[0] if whole and base.KIND not in told else base.KIND
        likely: list[str] = []
        for clues in (filled, set(draft.cells), set(draft.headings) if len(draft.cells) > 1 or draft.gear else set()):
            kinds = [kind for kind in among if clues & self.words.distinctive_fields(kind)]
            if likely := self.likeliest(kinds, clues):
                break
        own = [form.KIND for game in games if game.rules.id == system for form in game.rules.sheets]
        telling = (name for kind in among for name in self.words.distinctive_fields(kind))
        misspelt = next((name for name in telling if name in self.findings.misspelt), "")
        if own and (likely or not misspelt) and not any(kind in own or self.has_most_columns(kind) for kind in likely):
            return own[0]
        if len(likely) == 1:
            return likely[0]
        self.reject_missing(misspelt, draft.at("name"), FileWhichKind(choices=list(among)))
        return ""

    def has_most_columns(self, kind: str) -> bool:
        """Whether the file has at least half the columns that this kind needs. One alone proves little."""
        needed = self.words.required(self.words.games.sheets[kind]) - {"name"}
        return 2 * len(needed & {*self.draft.headings, *self.findings.misspelt}) >= len(needed)

    def likeliest(self, kinds: list[str], clues: set[str]) -> list[str]:
        """Return the kinds with most of what they need. A bestiary may give a person a `Level`."""

        def score(kind: str) -> int:
            needed = self.words.required(self.words.games.sheets[kind])
            own = needed - {"name"} or self.words.distinctive_fields(kind)
            found = len(clues & own)
            return 2 * found - (needed > {"name"} and found < len(own))

        return [kind for kind in kinds if score(kind) == max(map(score, kinds))] if len(kinds) > 1 else kinds

    def gear(self, form: type[Sheet], file: GameFile | None, sheet: Sheet | None, *, new: bool) -> Sheet | None:
        """Return the sheet with the file's gear written on it. Without a sheet, the gear is still checked."""
        wanted = self.flag(STANDARD) is not False
        issued = (
            standard_gear(self.words.games.of_kind[form.KIND].rules, sheet) if sheet and (wanted or not new) else []
        )
        of_the_game = {fold(piece.name): piece for piece in file.gear if type(piece) in form.RACKS} if file else {}
        if sheet and new:
            sheet = reduce(form.with_gear, issued, sheet.with_its_own_gear())
        if len(self.draft.gear) > (room := limits.GEAR + len(of_the_game)):
            self.reject(self.draft.gear[room].at("name"), TooMuchGear(limit=limits.GEAR))
            return sheet
        carried, seen = {fold(piece.name): piece for piece in (sheet.gear if sheet else ())}, set[str]()
        for draft in self.draft.gear:
            kind = self.words.gear[draft.kind]
            self.cut_remarks(kind, draft)
            name = self.name_of(draft, seen)
            standard = _standard(self.words, issued, Part(draft.kind, {"name": name}))
            held = carried.get(fold(name), of_the_game.get(fold(name)))
            if standard and not held:
                held = carried.get(fold(standard.name), standard if wanted else None)
            held = held if type(held) is kind and fold(name) not in seen else None
            values = self.values(kind, draft, new=not held)
            if not (held or self.complete(kind, draft, values)):
                continue
            try:
                if fold(name) in seen:
                    raise GearNameTaken(name=name)
                seen.add(fold(name))
                if sheet:
                    values["name"] = held.name if held else name
                    piece = sheet.written(sheet.gear_form(draft.kind), values, held)
                    sheet.with_gear(piece)  # each is tried alone, so that the time does not grow with the square
                    carried[fold(piece.name)] = piece
                    if wanted and not held:
                        self.note_weaker(piece, issued, [each for each in form.CUSTOM if each.name not in values])
                    if len(carried.keys() - of_the_game.keys()) > limits.GEAR:
                        raise TooMuchGear(limit=limits.GEAR)
            except Refusal as refusal:
                self.reject(draft.at("name"), refusal)
        if sheet and new and STANDARD not in self.draft.cells:
            for piece in (piece for piece in issued if carried[fold(piece.name)] is piece):
                self.findings.assume(notes.StandardGear(name=sheet.name, weapon=piece.name))
        racks: dict[str, Any] = {
            rack: tuple(piece for piece in carried.values() if type(piece) is kind) for kind, rack in form.RACKS.items()
        }
        return sheet and replace(sheet, **racks).after_an_edit()

    def name_of(self, piece: Draft, seen: Container[str]) -> str:
        """Return a piece of gear's name, or nothing where `values` will tell what is wrong with it."""
        if cell := piece.cells.get("name"):
            with suppress(Refusal):
                name = str(self.value(NAME, cell) or "")
                return _numbered(name, seen) if cell.stand_in else name
        return ""

    def note_weaker(self, piece: Form, issued: Sequence[Form], unstated: CustomFields) -> None:
        """Note each custom field that the file leaves lower than on the standard gear of the same kind."""
        for field, usual in product(piece.custom_fields(unstated), issued):
            if usual.KIND == piece.KIND and (number := field.of(piece)) < (expected := field.of(usual)):
                note = notes.BelowStandard(
                    name=piece.name,
                    label=field.name,
                    field=field.name,
                    number=number,
                    weapon=usual.name,
                    expected=expected,
                )
                self.findings.assume(note)

    def with_other_figures(self, form: type[Sheet], sheet: Sheet | None) -> Sheet | None:
        """Return the sheet after checking the figures that it derives. Those that it lacks are left out."""
        fields = _fields(form, self.custom)
        for name, cell in self.draft.cells.items():
            if name in fields or name in (*BOOKKEEPING, CURRENT) or cells.means_nothing(cell) or not sheet:
                continue
            if (expected := _figure(self.words, sheet, name)) is None:
                self.findings.leave_out(cell.place.column)
            elif self.valid:
                sheet = self.checked_against_derived(sheet, name, cell, expected)
        return sheet

    def checked_against_derived(self, sheet: Sheet, name: str, cell: Cell, expected: int) -> Sheet:
        if name != "hp":
            if not re.match(rf"\+?{expected}(?![0-9d])", cell.text.replace("−", "-")):
                self.findings.assume(
                    notes.NotAsDerived(field=cell.place.column, name=sheet.name, expected=expected, text=cell.text[:50])
                )
            return sheet
        given = self.get(name, partial(cells.value, self.words, Blank(name, "whole", low=1)))
        if not isinstance(given, int) or given == expected:
            return sheet
        if "hp_change" in self.draft.cells:
            self.reject(cell.place, FileDerived(text=cell.text[:50], expected=expected))
        self.findings.assume(notes.HpKept(name=sheet.name, number=given, expected=expected))
        return replace(sheet, hp_change=given - sheet.base_hp)

    def split_health(self, own: str, *, sets_maximum: bool) -> None:
        """Split `30/120` into current and maximum HP. Current HP alone is also the maximum, if it `sets_maximum`."""
        given = self.draft.cells
        for name in ("hp", own, CURRENT):
            if name in given and (both := re.fullmatch(r"(-?[0-9]+) ?/ ?([0-9]+)", given[name].text)):
                cell, maximum = given[name], "hp" if name == CURRENT else name
                given |= {CURRENT: replace(cell, text=both[1]), maximum: replace(cell, text=both[2])}
        if sets_maximum and CURRENT in given and not {"hp", own, *self.words.hp_sources} & given.keys():
            given["hp"] = given.pop(CURRENT)

    def split_counters(self, file: GameFile | None) -> None:
        """Read `3/8` as a counter's level. Its maximum follows from the game."""
        for field in (AUTHORED + counter.name for counter in file.counters.values()) if file else ():
            if (cell := self.draft.cells.get(field)) and (both := re.fullmatch(r"([0-9]+) ?(/ ?[0-9]+)", cell.text)):
                self.findings.assume(notes.RestLeftOut(field=cell.place.column, figure=both[1][:50], text=both[2][:50]))
                self.draft.cells[field] = replace(cell, text=both[1])

    def drop_unchanged_stats(self, base: Sheet) -> None:
        """Leave out each stat that the file only repeats, since its game's bounds may have moved past it."""
        held, stats = base.part().values, base.file.stats if base.game_file else {}
        for field, blank in _fields(type(base), self.custom).items():
            if blank.slot in stats and (cell := self.draft.cells.get(field)) and cell.text == str(held[blank.name]):
                del self.draft.cells[field]

    def written(self, game: Ruleset, form: type[Sheet], values: dict[str, Value], base: Sheet | None) -> Sheet | None:
        """Return the sheet with these values. Its game refuses a counter past its most, or a figure that fails."""
        try:
            if base:
                return base.amended(values | {"name": base.name})
            return game.rules.new_sheet(form, values) if self.complete(form, self.draft, values) else None
        except Refusal as refusal:
            field = AUTHORED + str(refusal.facts.get("field"))
            self.reject(self.draft.at(field if field in self.draft.cells else "name"), refusal)
            return None

    def with_current_hp(self, sheet: Sheet | None) -> Sheet | None:
        left = self.get(CURRENT, partial(cells.value, self.words, Blank("hp", "whole", low=-limits.QUANTITY)))
        if not (sheet and isinstance(left, int)):
            return sheet
        cell, lost = self.draft.cells[CURRENT], sheet.max_hp - left
        if lost < 0:
            self.reject(cell.place, FileOverMaximum(text=cell.text[:50], expected=sheet.max_hp))
        elif "hp_lost" in self.draft.cells and lost != sheet.hp_lost:
            self.reject(cell.place, FileDerived(text=cell.text[:50], expected=sheet.hp))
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
            self.reject(self.draft.at(OWNER), EitherOption(first=NPC, second=OWNER))
        return owner, bool(npc or owner)

    def death(self) -> Death | None:
        at, dead = self.get("died_at", cells.time), self.flag("dead")
        if dead or (dead is None and at is not None):
            approver, survivor = self.get("approved_by", cells.member), bool(self.flag("survivor"))
            return Death(self.now if at is None else at, self.unit_name("struck_by"), approver, survivor)
        return None

    def unit_name(self, name: str) -> str:
        return self.get(name, lambda cell: tidy(cell.text, _NAME_ROOM)) or ""

    def history(self, base: Sheet | None) -> dict[str, Any]:
        """Return the fields that play writes. Of a sheet that exists, only a claim of life or death is taken up."""
        times = {name: self.get(name, cells.time) for name in ("wounded_at", "resting_since")}
        flags = {name: bool(self.flag(name)) for name in ("fought", "was_hurt", "treated")}
        past = (
            {
                "death": self.death(),
                "last_weapon": terms.recognise(self.words.t, self.words.t.words.gear, self.unit_name("last_weapon")),
            }
            | flags
            | times
        )
        if base:
            return {"death": past["death"]} if {"dead", "died_at"} & self.draft.cells.keys() else {}
        return past

    def entry(self, system: str, base: Sheet | None) -> Entry | None:
        if not (found := self.game_and_kind(system, base)):
            return None
        (game, kind), draft = found, self.draft
        form, file = self.words.games.sheets[kind], game.rules.game_file
        base = base if base and (kind, game.rules.id) == (base.KIND, self.words.games.system_of(base)) else None
        self.custom = (*self.words.custom, *form.custom_under(file)[len(form.CUSTOM) :])
        self.cut_remarks(form, draft)
        own = _hp_field(self.words, kind)
        self.split_health(own, sets_maximum=not base and (not game.is_own or own in _fields(form, self.custom)))
        self.split_counters(file)
        if own not in draft.cells:  # one HP column serves every kind of sheet
            draft.placeholders = tuple((own if name == "hp" else name, cell) for name, cell in draft.placeholders)
            if "hp" in draft.cells:
                draft.cells[own] = draft.cells.pop("hp")
        if base:
            self.drop_unchanged_stats(base)
        values = self.values(form, draft, new=not base)
        sheet = self.written(game, form, values, base)
        sheet = self.with_current_hp(self.with_other_figures(form, self.gear(form, file, sheet, new=not base)))
        (owner, _), past = self.owner(), self.history(base)
        added = extras.read(self, sheet) if sheet else extras.Extras()
        return Entry(replace(sheet, owner=owner, **past), draft, base, added) if sheet and self.valid else None


def _copy(draft: Draft) -> Draft:
    """Return a copy whose own cells can be moved about. Those of its gear read the same over any base."""
    return replace(draft, cells=dict(draft.cells))


class Assembler:
    """Makes sheets of a file's drafts. Asked again, it works out only those whose base has changed."""

    def __init__(self, words: Headings, drafts: Sequence[Draft], findings: Findings, now: int) -> None:
        self.words, self._drafts, self._now, self.findings = words, drafts, now, findings
        self._done: dict[int, tuple[Sheet | None, Entry | None]] = {}

    @cached_property
    def identities(self) -> list[Identity]:
        """Each draft's name and owner. What is wrong with them is told by `entries`."""
        return [_SheetBuilder(self.words, draft, Findings(), self._now).identity() for draft in self._drafts]

    def entries(self, system: str, bases: Sequence[Sheet | None]) -> list[Entry | None]:
        """Return each draft written over its base, or as a whole sheet if it has none; None where it has a problem.

        `system` is the campaign's game, if there is one.
        """
        for at, (draft, base) in enumerate(zip(self._drafts, bases, strict=True)):
            if at not in self._done or self._done[at][0] != base:
                builder = _SheetBuilder(self.words, _copy(draft), self.findings, self._now)
                self._done[at] = base, None if self.findings.full else builder.entry(system, base)
        found = [entry for _, entry in self._done.values()]
        self._note_usual_hp([entry for entry in found if entry and not entry.base])
        return found

    def _note_usual_hp(self, entries: Sequence[Entry]) -> None:
        findings, usual = self.findings, defaultdict(list)
        for entry in entries:
            name, draft = _hp_field(self.words, entry.sheet.KIND), entry.draft
            # With nothing left out, a file that never gives HP means the default.
            expected = findings.ignored or {"hp", name} & draft.headings.keys()
            typed = expected and name in _fields(type(entry.sheet), entry.sheet.all_custom)
            if typed and name not in (*draft.cells, *dict(draft.placeholders)):
                usual[name].append(entry.sheet)
        for name, sheets in usual.items():
            findings.assume(notes.UsualHp(field=name, names=[each.name for each in sheets], number=sheets[0].base_hp))
