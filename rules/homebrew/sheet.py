"""A character of a game from a file, and its unit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from rules.forms import Form, Value
from rules.game_file.keys import BookKeys
from rules.game_file.schema import Schema
from rules.gear import NAME, Weapon
from rules.gear.modifiers import Affliction, Modification
from rules.sheet import COMMON_BLANKS, Sheet
from rules.turns.declared.unit import Declarer
from rules.turns.initiative.unit import TurnTaker

NO_WEAPON = Weapon(name="", damage="0")
SCHEMA = Schema(keys=BookKeys(foreign=frozenset({"critical", "dodge"})))


@dataclass(frozen=True, kw_only=True)
class Character(Sheet):
    KIND = "homebrew"
    BLANKS = (NAME, *COMMON_BLANKS)
    RACKS: ClassVar[Mapping[type[Form], str]] = {**Sheet.RACKS, Modification: "mods", Affliction: "afflictions"}
    FOREIGN = SCHEMA.keys.foreign

    game: str  # its id in the campaign
    kind: Literal["homebrew"] = "homebrew"

    @property
    def system(self) -> str:
        return self.game

    @property
    def innate(self) -> tuple[Weapon, ...]:
        """A nameless attack, for a character with no weapon that still works."""
        return () if any(not weapon.broken and weapon.left != 0 for weapon in self.weapons) else (NO_WEAPON,)

    def renewed(self, values: Mapping[str, Value]) -> Self:
        return self.new(values, self.game_file, game=self.game)


@dataclass(frozen=True, kw_only=True)
class Contender(TurnTaker, Declarer):
    """A character in a fight, by either turn structure, since its game's author may change that between fights."""

    sheet: Character
