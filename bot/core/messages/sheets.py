"""What a game adds to a sheet's card, and to the reading of sheet files."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from bot.core.messages.telling import with_parts
from bot.text import terms
from bot.text.markup import dotted, escape
from bot.text.translator import Translator
from rules.event_types import Counted
from rules.events import Facts
from rules.forms import Form
from rules.game_file import AC, HP, GameFile
from rules.gear import modifiers
from rules.sheet import Sheet


class SheetPresenter:
    derived: ClassVar[Mapping[str, str]] = {}  # columns of a file that are checked against a property of the sheet
    hp_fields: ClassVar[Mapping[str, str]] = {}  # the blank that a file's HP column fills, by kind of sheet

    def statistics(self, t: Translator, sheet: Sheet) -> list[str]:
        """Return the card's lines below the health. With none, it shows the fields that Join asks for."""
        return []

    def gear_line(self, t: Translator, piece: Form) -> tuple[str, Iterable[object]]:
        """Return an icon and details, for a kind of gear that is the game's own."""
        return "•", ()

    def gear_warnings(self, t: Translator, piece: Form) -> list[str]:
        """Return what will not work as its author may think, in gear that was just added or changed."""
        return []


def figures(t: Translator, values: Mapping[str, object]) -> str:
    return dotted(*(f"{terms.plain(t, t.words.fields, name)} **{value}**" for name, value in values.items()))


def lasting_sources(sheet: Sheet) -> tuple[modifiers.Source, ...]:
    """Return what modifies the sheet in every fight: its modifications and its lasting conditions."""
    return (*sheet.mods, *sheet.afflictions)


def modified_figure(t: Translator, sheet: Sheet, name: str, total: int) -> str:
    """Return a total that counts the sheet's lasting modifiers, with its parts."""
    return with_parts(t, figures(t, {name: t.number(total)}), total, modifiers.shares(lasting_sources(sheet), name))


def _counter(level: int | None, most: int | None) -> str:
    return ("?" if level is None else str(level)) + ("" if most is None else f"/{most}")


def counter_change(t: Translator, moved: Counted) -> str:
    sign = "−" if moved.change < 0 else "+"
    return f"{escape(moved.term)} {sign}{t.number(abs(moved.change))} → **{t.number(moved.left)}**"


def counters_line(t: Translator, sheet: Sheet) -> str:
    return dotted(
        *(
            f"{escape(level.name)} **{t.number(level.left)}{'' if level.most is None else f'/{level.most}'}**"
            for level in sheet.counters.values()
        )
    )


def counter_marks(facts: Facts) -> list[str]:
    """Return a unit's counters, for a reader who may see its numbers."""
    most = facts.get("max_counters", {})
    return [f"{escape(name)} {_counter(level, most.get(name))}" for name, level in facts.get("counters", {}).items()]


def file_figures(t: Translator, sheet: Sheet, book: GameFile | None) -> list[str]:
    """Return lines for the stats and the figures that the sheet's game file has, and its book has not."""
    if not (file := sheet.game_file):
        return []
    known, values = {HP, *(book.labels if book else ())}, sheet.figures

    def shown(key: str) -> str:
        if (value := values.get(key)) is None or key != AC:
            return f"{escape(file.labels[key])} **{'?' if value is None else t.number(value)}**"
        way, shares = file.ac_sign(file.attack), modifiers.shares(lasting_sources(sheet), AC)
        added = [share | {"value": way * share["value"]} for share in shares]
        total = value + modifiers.summed(added)
        return with_parts(t, figures(t, {AC: t.number(total)}), total, added)

    own = (key for key in file.figures if key in file.labels)
    return [dotted(*(shown(key) for key in keys if key not in known)) for keys in (file.stats, own)]
