"""A game as one campaign plays it, with the names that its author has added to sheets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.forms import Blank, FileField
from rules.game import Game
from rules.game_file import AC, HP
from rules.names import identifier, loose

AUTHORED = ":"  # before an author's name as a field, since a stat may be called `dead` or `npc`
PLAIN = "_"  # before a heading, it keeps its usual sense. No author's name starts so


def field_of(blank: Blank) -> str:
    """Return the name under which a draft holds this blank's cell."""
    if not isinstance(blank, FileField):
        return blank.name
    return HP if blank.slot == HP else AUTHORED + blank.name


@dataclass(frozen=True, eq=False)
class Ruleset:
    rules: Game[Any]
    title: str

    @property
    def is_own(self) -> bool:
        """Whether the game is all file."""
        return bool(self.rules.game_file and not self.rules.game_file.based_on)

    @property
    def is_statless(self) -> bool:
        return self.is_own and not (self.rules.game_file and self.rules.game_file.stats)

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The author's stats, counters and figures, by identifier. HP and a figure `ac` have the usual headings."""
        file, schema = self.rules.game_file, self.rules.schema
        if not (file and schema):
            return {}
        figures = (key for key in file.figures if key in file.labels and key != AC)
        usual = (HP, *schema.keys.stats)
        return {key: file.labels[key] for key in (*file.stats, *file.counters, *figures) if key not in usual}

    @cached_property
    def run_together(self) -> Mapping[str, str]:
        """The fields of the author's names, by their letters alone."""
        return {loose(name): self.field(name) for name in self.names}

    def field(self, heading: str) -> str:
        """Return the field of the author's name that this heading is, whatever its case and accents, or nothing."""
        label = self.names.get(identifier(heading[:80]))
        return AUTHORED + label if label else ""
