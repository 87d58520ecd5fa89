"""One thing that an item or an ability can do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from rules.commands import Use
from rules.encounter import U
from rules.facts import TypedEvent
from rules.game.play import Play
from rules.gear import Item


@dataclass(frozen=True)
class Using:
    use: Use
    item: Item
    healing: int = 0  # rolled once, for all its targets
    targets: tuple[int, ...] = ()  # of all but its attack


class Effect(ABC):
    @abstractmethod
    def of(self, item: Item) -> bool: ...

    @abstractmethod
    def run(self, play: Play[U], using: Using) -> None: ...

    def serves(self, play: Play[U], item: Item, user: U, target: U) -> bool:
        """Return whether an NPC would find the item worth using on this target."""
        return False


def keep_unseen(play: Play[U], using: Using, before: U, first: int, kind: type[TypedEvent]) -> None:
    """Show only to GMs the events of this `kind` from index `first` on, if the item's user is hidden.

    A player whose unit changed from `before` still sees them.
    """
    if play[using.use.unit].hidden and not (before.players and play[before.id] != before):
        play.events[first:] = [replace(e, audience="gm") if e.kind == kind.KIND else e for e in play.events[first:]]
