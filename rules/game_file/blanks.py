"""What a game file adds to the blanks of sheets and gear."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules import limits
from rules.forms import CustomField, FileField, Form, Redefinition
from rules.game_file import GameFile
from rules.gear import Item, Weapon


def sheet_blanks(form: type[Form], file: GameFile) -> Iterator[CustomField]:
    """Yield a blank for each stat and counter. A stat that a book's sheet has already takes its default and bounds."""
    own = {blank.name for blank in form.BLANKS}
    for key, stat in file.stats.items():
        added = FileField(stat.name, attribute=key, low=-limits.QUANTITY, on=form)
        blank = Redefinition.of_blank(form, key) if key in own else added
        low, high = blank.low if stat.low is None else stat.low, blank.high if stat.high is None else stat.high
        yield replace(blank, default=stat.default, low=low, high=high)
    yield from (FileField(each.name, attribute=key, high=limits.COUNT, on=form) for key, each in file.counters.items())


def gear_blanks(names: Iterable[str], counters: Iterable[str]) -> list[CustomField]:
    """Return the blanks of gear whose amounts may use these names of its bearer, and which may spend these counters."""
    known = frozenset(names)
    amounts = ((Weapon, "damage"), (Item, "damage"), (Item, "heal"))
    return [
        *(replace(Redefinition.of_blank(form, name), names=known) for form, name in amounts),
        replace(Redefinition.of_blank(Item, "spends"), names=known, choices=tuple(counters)),
    ]
