"""What can be asked of any game. The base class says who may ask; `kind` tells stored commands apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, cast

from rules.forms import Part, Value


@dataclass(frozen=True, kw_only=True)
class Command:
    pass


@dataclass(frozen=True, kw_only=True)
class Action(Command):
    """Something a unit does: for its controller or a GM."""

    unit: int
    say: str = ""

    @property
    def post(self) -> str:
        """The part of the unit that acts, when one can be handed to another player."""
        return ""

    @property
    def aims(self) -> tuple[int, ...]:
        """The targets that it names."""
        target = getattr(self, "target", None)
        return () if target is None else (target,)

    def aimed(self, *targets: int) -> Self:
        """The same action on other targets. One that has no `target` field, and takes any, says how."""
        (target,) = targets
        return replace(self, **cast(dict[str, Any], {"target": target}))


@dataclass(frozen=True, kw_only=True)
class Ruling(Command):
    """For GMs alone."""


@dataclass(frozen=True, kw_only=True)
class Adjustment(Command):
    """A GM's word; from a player, a request."""

    targets: tuple[int, ...]

    @property
    def each(self) -> list[int]:
        """A unit named twice counts once."""
        return list(dict.fromkeys(self.targets))

    @property
    def involved(self) -> tuple[int, ...]:
        """Every unit that it needs."""
        return self.targets


@dataclass(frozen=True, kw_only=True)
class Attack(Action):
    target: int
    weapon: str = ""
    intent: Literal["damage", "disarm"] = "damage"
    part: str = ""
    using: str = ""
    bonus: int = 0
    mba: int = 0
    end: bool = False
    kind: Literal["attack"] = "attack"

    @property
    def post(self) -> str:
        return self.using


@dataclass(frozen=True, kw_only=True)
class Move(Action):
    to: str = ""
    kind: Literal["move"] = "move"


@dataclass(frozen=True, kw_only=True)
class Use(Action):
    item: str
    target: int | None = None
    others: tuple[int, ...] = ()  # further targets
    to: str = ""
    bonus: int = 0
    end: bool = False
    kind: Literal["use"] = "use"

    @property
    def aims(self) -> tuple[int, ...]:
        return () if self.target is None else tuple(dict.fromkeys((self.target, *self.others)))

    def aimed(self, *targets: int) -> Self:
        return replace(self, target=targets[0], others=targets[1:])


@dataclass(frozen=True, kw_only=True)
class Flee(Action):
    kind: Literal["flee"] = "flee"


@dataclass(frozen=True, kw_only=True)
class Surrender(Action):
    pass


@dataclass(frozen=True, kw_only=True)
class PickUp(Action):
    weapon: str = ""
    kind: Literal["pickup"] = "pickup"


@dataclass(frozen=True, kw_only=True)
class Pass(Action):
    kind: Literal["pass"] = "pass"


@dataclass(frozen=True, kw_only=True)
class Speak(Action):
    pass


@dataclass(frozen=True, kw_only=True)
class EndTurn(Action):
    pass


Aim = Literal["weakest", "attacker", "pass", "ask", "spread"]


@dataclass(frozen=True)
class Deed:
    """Any action of the game, as orders keep it: the name of its class, and its fields but the unit and the prose."""

    kind: str
    values: dict[str, Value | list[int]]


@dataclass(frozen=True, kw_only=True)
class Orders:
    do: Literal["attack", "move", "pass", "deed"] = "attack"
    target: int | None = None
    aim: Aim = "attacker"  # with no target, or once it is gone
    weapon: str = ""
    intent: Literal["damage", "disarm"] = "damage"
    bonus: int = 0
    mba: int = 0
    to: str = ""  # beside an attack or a deed, a move that comes first
    say: str = ""
    then: "Orders | None" = None
    deed: Deed | None = None
    others: tuple[int, ...] = ()  # a deed's further targets
    spares: bool = False  # its targets all stood when it was made, so it passes over one that has fallen since

    @property
    def targets(self) -> tuple[int, ...]:
        return () if self.target is None else (self.target, *self.others)

    @property
    def legs(self) -> "list[Orders]":
        """One thing each, in the order in which they are played."""
        if self.then:
            return [*replace(self, then=None).legs, *self.then.legs]
        return (
            [Orders(do="move", to=self.to), replace(self, to="")]
            if self.do in ("attack", "deed") and self.to
            else [self]
        )


@dataclass(frozen=True, kw_only=True)
class SetOrders(Action):
    orders: Orders
    standing: bool = False  # kept for when the player is late or away, instead of used at once
    amending: bool = False  # it changes the planned action of its kind, even where the turn could pay for both


@dataclass(frozen=True, kw_only=True)
class ClearOrders(Action):
    keep_standing: bool = False


@dataclass(frozen=True, kw_only=True)
class Damage(Adjustment):
    amount: str
    type: str = ""
    dodge: int | None = None
    permanent: bool = False
    reason: str = ""
    kind: Literal["damage"] = "damage"


@dataclass(frozen=True, kw_only=True)
class Heal(Adjustment):
    amount: str = ""
    care: str = ""
    temporary: bool = False
    permanent: bool = False
    kind: Literal["heal"] = "heal"

    @property
    def treats(self) -> bool:
        """Whether it gives lost HP back, rather than adding to them."""
        return not (self.temporary or self.permanent)


@dataclass(frozen=True, kw_only=True)
class Repair(Adjustment):
    item: str = ""
    amount: str = ""
    kind: Literal["repair"] = "repair"


@dataclass(frozen=True, kw_only=True)
class SetShield(Adjustment):
    to: int | None = None
    change: int = 0
    kind: Literal["shield"] = "shield"


@dataclass(frozen=True, kw_only=True)
class Refit(Adjustment):
    do: Literal["set", "add", "amend", "drop", "replace", "owner", "delete"]
    parts: tuple[Part, ...] = ()
    owner: int | None = None
    template: str = ""  # its name, when the targets are its copies and it is the template that was edited
    kind: Literal["edit"] = "edit"


@dataclass(frozen=True, kw_only=True)
class Join(Adjustment):
    """The one target is a sheet, which becomes a unit."""

    count: int = 1
    side: str = ""
    hidden: bool = False
    place: str = ""
    kind: Literal["join"] = "join"


@dataclass(frozen=True, kw_only=True)
class Treat(Adjustment):
    """A healing item, used between fights."""

    healer: int
    item: str
    kind: Literal["treat"] = "treat"

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.targets, self.healer)))


Petition = Damage | Heal | Repair | SetShield | Refit | Join | Treat


@dataclass(frozen=True, kw_only=True)
class Ask(Command):
    petition: Petition
    informed: bool = False  # the asker may see the targets' numbers, so a refusal gives nothing away


@dataclass(frozen=True, kw_only=True)
class Roll(Command):
    dice: str
    reason: str = ""
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Batch(Command):
    """Several commands as one step; none lets the fight catch up with a change of setting."""

    commands: tuple[Command, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Begin(Ruling):
    surprised: str = ""  # a side


@dataclass(frozen=True, kw_only=True)
class End(Ruling):
    pass


@dataclass(frozen=True, kw_only=True)
class Remove(Ruling):
    unit: int


@dataclass(frozen=True, kw_only=True)
class SetSide(Ruling):
    unit: int
    side: str


@dataclass(frozen=True, kw_only=True)
class SetHidden(Ruling):
    unit: int
    hidden: bool


@dataclass(frozen=True, kw_only=True)
class SetController(Ruling):
    unit: int
    controller: int | None
    post: str = ""


@dataclass(frozen=True, kw_only=True)
class SkipTurn(Ruling):
    unit: int


@dataclass(frozen=True, kw_only=True)
class SetInitiative(Ruling):
    unit: int
    initiative: int


@dataclass(frozen=True, kw_only=True)
class GrantAction(Ruling):
    unit: int


@dataclass(frozen=True, kw_only=True)
class NextRound(Ruling):
    force: bool = False


@dataclass(frozen=True, kw_only=True)
class RunNpcs(Ruling):
    pass


@dataclass(frozen=True, kw_only=True)
class Deadline(Ruling):
    """Time is up for all who owe a move."""

    follow_orders: bool


@dataclass(frozen=True, kw_only=True)
class Decide(Ruling):
    request: int
    approve: bool
    reason: str = ""
    shown: int | None = None  # the fingerprint of the effect that the GM saw, which an approval must still have


@dataclass(frozen=True, kw_only=True)
class Lapse(Ruling):
    """The request has nothing left to do, through time alone or through another fight."""

    request: int


@dataclass(frozen=True, kw_only=True)
class Succumb(Ruling):
    """A grave wound left untreated kills."""

    unit: int


@dataclass(frozen=True, kw_only=True)
class PutCondition(Ruling):
    targets: tuple[int, ...]
    name: str
    rounds: int | None = None
    lasting: bool = False
    modifiers: Mapping[str, Value] = field(default_factory=dict)  # as typed: they win over the campaign's definition


@dataclass(frozen=True, kw_only=True)
class RemoveCondition(Ruling):
    unit: int
    name: str


@dataclass(frozen=True, kw_only=True)
class SetZone(Ruling):
    """What is left out stays as it was. A new zone is next to the last by default."""

    name: str
    next_to: tuple[str, ...] = ()
    cover: int | None = None
    condition: str | None = None  # empty for none


@dataclass(frozen=True, kw_only=True)
class RemoveZone(Ruling):
    name: str


@dataclass(frozen=True, kw_only=True)
class Place(Ruling):
    unit: int
    to: str
