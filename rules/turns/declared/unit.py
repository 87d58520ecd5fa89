"""A unit that declares its actions, and what it has declared."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from rules.commands import Action
from rules.encounter import Unit

SELF = "self"  # the key of the unit's own action, beside those of its crew slots
FREE = "free "  # starts the key of an action that is declared beside the round's one thing


@dataclass(frozen=True)
class Declaration:
    action: Action
    sealed: bool = False
    posted: str = ""  # its prose, once the channel has had it
    aimless: bool = False  # its author has been told that its target is gone


@dataclass(frozen=True, kw_only=True)
class Declarer(Unit):
    """The base of a game's unit, where rounds are declared."""

    declared: dict[str, Declaration] = field(default_factory=dict)  # a new one replaces that of the same key
    came_from: str = ""  # the zone that it left in the last round

    @property
    def misaimed(self) -> Sequence[int]:
        players = (self.crew.get(key, self.controller) for key, each in self.declared.items() if each.aimless)
        return [player for player in players if player is not None and self.fighting]

    def is_bystander(self, units: Collection[Self]) -> bool:
        """Return whether the fight is among others, so that no round waits for this unit."""
        return False

    def declaring(self, key: str, declaration: Declaration) -> Self:
        """Return the unit with the declaration in place of any that it replaces."""
        return replace(self, declared=self.declared | {key: declaration})

    def without_declarations(self) -> Self:
        return replace(self, declared={})

    def without_prose(self, slot: str) -> Self:
        mute = {
            key: replace(each, action=replace(each.action, say=""), posted="")
            for key, each in self.declared.items()
            if (key == slot if slot else key not in self.crew)
        }
        return replace(self, declared=self.declared | mute)


D = TypeVar("D", bound=Declarer)
