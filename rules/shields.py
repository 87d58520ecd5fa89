"""Energy shields, for a game that wants them.

Its unit is `Shielded`, its sheet's `CUSTOM` holds `RESTORES_SHIELD`, and its `Game` takes `Shielding` and `SetShield`.
What a shield stops is for the game to say.
"""

from dataclasses import dataclass
from typing import Any, Literal, Self

from rules.commands import Adjustment
from rules.encounter import Unit
from rules.facts import Own, Seen, TypedEvent
from rules.forms import CustomField
from rules.game import Play
from rules.game.effect import Effect, Using, keep_unseen
from rules.gear import Item
from rules.refusals import AboutUnit

RESTORES_SHIELD = CustomField("shield", low=1, qualified=True, on=Item, like="heal")


@dataclass(frozen=True, kw_only=True)
class Shielded(Unit):
    @property
    def shield(self) -> int:
        """What is left of its shield, in the game's own measure."""
        raise NotImplementedError

    @property
    def max_shield(self) -> int:
        raise NotImplementedError

    def with_shield(self, level: int) -> Self:
        raise NotImplementedError

    @property
    def counters(self) -> dict[str, int]:
        return super().counters | {"shield": self.shield}


@dataclass(frozen=True, kw_only=True)
class SetShield(Adjustment):
    to: int | None = None
    change: int = 0
    kind: Literal["shield"] = "shield"


class ShieldSet(TypedEvent, kind="shield-set"):
    shield: Own[int]
    max_shield: Own[int]
    rises: Seen[bool | None] = None  # only where the command itself says which way, since the level is secret


class ShieldRestored(ShieldSet, kind="shield-restored"): ...


class ShieldRange(AboutUnit, code="shield-range"):
    high: int


def set_shield(play: Play[Any], command: SetShield) -> None:
    """Set the level. A change stops at either end, and a given level must lie between them."""
    unit: Shielded = play[command.targets[0]]
    if command.to is not None and not 0 <= command.to <= unit.max_shield:
        raise ShieldRange(unit=unit.name, high=unit.max_shield)
    level = min(max((unit.shield if command.to is None else command.to) + command.change, 0), unit.max_shield)
    rises = command.change > 0 if command.change else None
    play.tell(ShieldSet(shield=level, max_shield=unit.max_shield, rises=rises), play.put(unit.with_shield(level)))


class Shielding(Effect):
    def of(self, item: Item) -> bool:
        return bool(RESTORES_SHIELD.of(item))

    def run(self, play: Play[Any], using: Using) -> None:
        for target in using.targets:
            before, first = play[target], len(play.events)
            level = min(before.shield + RESTORES_SHIELD.of(using.item), before.max_shield)
            play.tell(ShieldRestored(shield=level, max_shield=before.max_shield), play.put(before.with_shield(level)))
            keep_unseen(play, using, before, first, ShieldRestored)

    def serves(self, play: Play[Any], item: Item, user: Unit, target: Unit) -> bool:
        assert isinstance(target, Shielded)
        return target.side == user.side and target.able and target.shield < target.max_shield
