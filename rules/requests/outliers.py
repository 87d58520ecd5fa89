"""What stands out on a new sheet: its figures that are far above those of every other."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.dice import Formula, Roll, parse
from rules.dice.formulas import Evaluated
from rules.dice.game_notation import with_names
from rules.dice.named import Name, Throw
from rules.events import Facts
from rules.forms import Value
from rules.names import fold
from rules.refusal import Refusal
from rules.requests.changes import MAX_HP
from rules.sheet import COUNTER, Sheet

FAR = 1.5  # times the best of the others
MOST = 6  # that are pointed out
# Wear, limits on use, and what the maximum HP already count.
_NO_EDGE = ("hp", "hp_change", "used", "uses", "ammo", "cooldown", "critical", "range", "rounds")


@dataclass(frozen=True)
class _AtBest:
    """The scope in which a sheet's formula comes to its most."""

    sheet: Sheet

    def read(self, name: Name) -> Evaluated:
        return self.sheet.figures[name.key], ""

    def throw(self, formula: Formula, part: Throw) -> Roll:
        return Roll(int(formula.bounds[1]), "")


def _at_best(sheet: Sheet, value: Value) -> float:
    if not isinstance(value, str):
        return value or 0
    named = with_names(value) if sheet.game_file else None
    try:
        if named and all(name.dotted in sheet.file.sheet_names for name in named.names):
            return int(named.work_out(_AtBest(sheet))[0])
        return int(parse(value).bounds[1])
    except Refusal:  # it would fail in play too
        return 0


def _figures(sheet: Sheet) -> Iterator[tuple[str, float, Facts]]:
    """Yield each figure: a key that its like on other sheets shares, its size, and where it is written."""
    yield MAX_HP, sheet.max_hp, {"kind": sheet.KIND, "term": MAX_HP}
    for key, level in sheet.counters.items():
        yield f"{COUNTER} {key}", level.left, {"kind": COUNTER, "term": level.name}
    counters = {fold(level.name) for level in sheet.counters.values()}
    for form in (sheet, *sheet.innate, *sheet.gear):
        values, where = form.part(sheet.all_custom).values, {} if form is sheet else {"gear": form.name}
        for name in (b.name for b in form.blanks(sheet.all_custom) if b.type in ("whole", "decimal", "dice")):
            if values[name] and not (name in _NO_EDGE or name.endswith("_lost") or fold(name) in counters):
                yield f"{form.KIND} {name}", _at_best(sheet, values[name]), {"kind": form.KIND, "term": name} | where


def best_of(sheets: Iterable[Sheet]) -> dict[str, float]:
    """Return the highest of each figure among these sheets."""
    return {key: size for size, key in sorted((size, key) for sheet in sheets for key, size, _ in _figures(sheet))}


def standing_out(sheet: Sheet, best: Mapping[str, float]) -> list[Facts]:
    """Return the figures that are far above the `best`, the furthest first. With no other sheet, none is."""
    found = [
        where | {"size": size, "best": best.get(key, 0)}
        for key, size, where in (_figures(sheet) if best else ())
        if size > FAR * max(best.get(key, 0), 0) and where.get("gear") not in sheet.issued
    ]
    return sorted(found, key=lambda each: -each["size"] / max(each["best"], 1))[:MOST]
