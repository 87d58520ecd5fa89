"""The commands that every game takes. A command's base class says who may give it."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from rules.dice import Formula
from rules.forms import Part, Value

NOBODY = 0  # the target of an action that is yet to be aimed; no unit has this id


@dataclass(frozen=True, kw_only=True)
class Command:
    pass


@dataclass(frozen=True, kw_only=True)
class Action(Command):
    """Something that a unit does. Offers, plans, declarations and drafts all hold it in this one form.

    Its kind is stored, and so never changes: `class Jam(Action, kind="jam")`. By default it is the class's name.
    """

    KIND: ClassVar[str]
    TYPED: ClassVar[tuple[str, ...]] = ("say", "to", "bonus", "end")  # the fields that a player adds to an offer

    unit: int
    say: str = ""

    def __init_subclass__(cls, kind: str = "") -> None:
        cls.KIND = kind or getattr(cls, "KIND", cls.__name__.lower())

    @property
    def slot(self) -> str:
        """The crew slot that acts, or nothing for the unit itself."""
        return ""

    @property
    def station(self) -> str:
        """The crew's station that may order it, beside the unit's own player."""
        return self.slot

    @property
    def target_ids(self) -> tuple[int, ...]:
        target = getattr(self, "target", None)
        return () if target is None else (target,)

    def aimed_at(self, *targets: int) -> Self:
        """Return the action with other targets. One that takes several overrides this and `target_ids`."""
        (target,) = targets
        return replace(self, **cast(dict[str, Any], {"target": target}))

    @property
    def details(self) -> dict[str, Any]:
        """The fields that are not at their defaults, leaving out the unit, the targets and the prose."""
        values = ((f.name, getattr(self, f.name), f.default) for f in fields(self) if f.name not in _NOT_DETAILS)
        return {name: value for name, value, default in values if value != default}

    @classmethod
    def with_details(cls, details: Mapping[str, Any]) -> Self:
        """Return an action of no unit and on no target, so that it can be put into words."""
        nobody: dict[str, Any] = {"unit": NOBODY, "target": NOBODY, "targets": ()}
        return cls(**{f.name: nobody[f.name] for f in fields(cls) if f.name in nobody}, **details)

    @property
    def key(self) -> int:
        """A number for the offer that the action was made from, whatever its targets. Menus and buttons carry it."""
        chosen = [(name, value) for name, value in self.details.items() if name not in self.TYPED]
        return zlib.crc32(ascii((self.KIND, chosen)).encode())


_NOT_DETAILS = ("unit", "say", "target", "targets", "others")


@dataclass(frozen=True, kw_only=True)
class Ruling(Command):
    """A command that only a GM may give."""


@dataclass(frozen=True, kw_only=True)
class Adjustment(Command):
    """A change that a GM makes at once, and that a player must request."""

    targets: tuple[int, ...]
    kind: str  # stored, and so never changed

    @property
    def unique_targets(self) -> list[int]:
        """The targets, without repeats."""
        return list(dict.fromkeys(self.targets))

    @property
    def involved(self) -> tuple[int, ...]:
        """Every unit that the command needs."""
        return self.targets


@dataclass(frozen=True, kw_only=True)
class Attack(Action, kind="attack"):
    """An attack on one target. A game adds its own fields in a subclass, which it names as `Game.attack`."""

    target: int
    weapon: str = ""
    intent: Literal["damage", "disarm"] = "damage"
    bonus: int = 0
    end: bool = False

    @property
    def by_hand(self) -> bool:
        """Whether the attack takes no weapon, and needs its target in the same zone."""
        return False


@dataclass(frozen=True, kw_only=True)
class Move(Action, kind="move"):
    to: str = ""


@dataclass(frozen=True, kw_only=True)
class Use(Action, kind="use"):
    item: str
    target: int | None = None
    others: tuple[int, ...] = ()  # further targets
    to: str = ""
    bonus: int = 0
    end: bool = False

    @property
    def target_ids(self) -> tuple[int, ...]:
        return () if self.target is None else tuple(dict.fromkeys((self.target, *self.others)))

    def aimed_at(self, *targets: int) -> Self:
        return replace(self, target=targets[0], others=targets[1:])


@dataclass(frozen=True, kw_only=True)
class Flee(Action, kind="flee"):
    pass


@dataclass(frozen=True, kw_only=True)
class Surrender(Action):
    pass


@dataclass(frozen=True, kw_only=True)
class PickUp(Action, kind="pickup"):
    weapon: str = ""


@dataclass(frozen=True, kw_only=True)
class Pass(Action, kind="pass"):
    pass


@dataclass(frozen=True, kw_only=True)
class Speak(Action):
    pass


@dataclass(frozen=True, kw_only=True)
class EndTurn(Action):
    pass


Aim = Literal["weakest", "attacker", "pass", "ask", "spread"]


@dataclass(frozen=True)
class Order:
    """One action of a plan. An action that is aimed at `NOBODY` finds its target when it is played."""

    action: Action
    aim: Aim = "weakest"  # how a target is found, when none is named or the named one is gone
    skips_fallen: bool = False  # its targets all stood when it was given, so one that has fallen since counts as gone
    by_default: bool = False  # nobody gave it, so the unit chooses how to fight

    @property
    def targets(self) -> tuple[int, ...]:
        """The targets that the order names."""
        return tuple(each for each in self.action.target_ids if each != NOBODY)

    @property
    def target(self) -> int | None:
        return next(iter(self.targets), None)

    def changed(self, **fields: Any) -> Self:
        """Return the order with these fields of its action changed."""
        return replace(self, action=replace(self.action, **fields))


@dataclass(frozen=True)
class Orders:
    """A plan for one turn or round. `do`, `bonus` and `say` are those of its main action."""

    steps: tuple[Order, ...]

    @classmethod
    def of(cls, *actions: Action, aim: Aim = "weakest") -> Self:
        """Return the plan of these actions, with `aim` for the last."""
        return cls((*map(Order, actions[:-1]), Order(actions[-1], aim)))

    @property
    def main(self) -> Order:
        """The first attack, or else the first step."""
        return next((step for step in self.steps if isinstance(step.action, Attack)), self.steps[0])

    @property
    def do(self) -> str:
        return self.main.action.KIND

    @property
    def bonus(self) -> int:
        return getattr(self.main.action, "bonus", 0)

    @property
    def say(self) -> str:
        return self.main.action.say

    def without_prose(self) -> Self:
        return replace(self, steps=tuple(step.changed(say="") for step in self.steps))


@dataclass(frozen=True, kw_only=True)
class SetOrders(Action):
    """Give a unit orders. The prose goes with their last step."""

    orders: Orders
    standing: bool = False  # kept for when the player is late or away, instead of used at once
    amending: bool = False  # it changes the planned action of its kind, even where the turn could pay for both
    ignored: tuple[str, ...] = ()  # options that were typed, and mean nothing for these orders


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
        """Whether the healing gives lost HP back, rather than adding temporary or permanent ones."""
        return not (self.temporary or self.permanent)


@dataclass(frozen=True, kw_only=True)
class Repair(Adjustment):
    item: str = ""
    amount: str = ""
    kind: Literal["repair"] = "repair"


@dataclass(frozen=True, kw_only=True)
class Refit(Adjustment):
    do: Literal["set", "add", "amend", "drop", "replace", "owner", "delete"]
    parts: tuple[Part, ...] = ()
    owner: int | None = None
    template: str = ""  # its name, when the targets are its copies and it is the template that was edited
    kind: Literal["edit"] = "edit"


@dataclass(frozen=True, kw_only=True)
class Join(Adjustment):
    """The entry of a sheet, which is the one target, into the fight as a unit."""

    count: int = 1
    side: str = ""
    hidden: bool = False
    place: str = ""
    kind: Literal["join"] = "join"


@dataclass(frozen=True, kw_only=True)
class Treat(Adjustment):
    """The use of a healing item between fights."""

    healer: int
    item: str
    kind: Literal["treat"] = "treat"

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.targets, self.healer)))


@dataclass(frozen=True, kw_only=True)
class Count(Adjustment):
    """A counter set `to` a level, or else moved by `change`."""

    counter: str
    change: int = 0
    to: int | None = None
    reason: str = ""
    kind: Literal["counter"] = "counter"


@dataclass(frozen=True, kw_only=True)
class Revise(Adjustment):
    """A player's changes to one sheet, which is the one target, gathered in one request."""

    edits: tuple[Refit | Count, ...]
    kind: Literal["revise"] = "revise"


@dataclass(frozen=True, kw_only=True)
class Vouch(Adjustment):
    """The approval of sheets as they are written."""

    best: dict[str, float] = field(default_factory=dict, compare=False)  # of other sheets, from `outliers.best_of`
    kind: Literal["vouch"] = "vouch"


@dataclass(frozen=True, kw_only=True)
class SetCrew(Adjustment):
    """The handing of a sheet's station to a player, or with none back to its owner. It is never a request."""

    station: str
    player: int | None
    kind: Literal["crew"] = "crew"


class Party(NamedTuple):
    """One side of a gift. A copy's id means something only in its own fight, so one that is looted names that too."""

    unit: int
    fell_in: int = 0


@dataclass(frozen=True, kw_only=True)
class Give(Adjustment):
    """A gift of the giver's `item`, or of a `quantity` of its `counter` to each target."""

    giver: int
    item: str = ""
    counter: str = ""
    quantity: int = 0
    kind: Literal["gift", "loot"] = "gift"

    @property
    def involved(self) -> tuple[int, ...]:
        return (*self.targets, self.giver)

    @property
    def parties(self) -> list[Party]:
        """The giver, then the targets."""
        return [Party(self.giver), *map(Party, self.unique_targets)]


@dataclass(frozen=True, kw_only=True)
class Loot(Give):
    """What is taken from a fallen NPC."""

    fell_in: int  # when its fight started: an archive keeps that, and not the fight's id
    kind: Literal["loot"] = "loot"

    @property
    def parties(self) -> list[Party]:
        return [Party(self.giver, self.fell_in if self.giver < 0 else 0), *super().parties[1:]]


ADJUSTMENTS = (Damage, Heal, Repair, Refit, Revise, Vouch, Join, Treat, Count, Give, Loot)  # those of every game


@dataclass(frozen=True, kw_only=True)
class Ask(Command):
    petition: Adjustment
    informed: bool = False  # the asker may see the targets' numbers, so a refusal gives nothing away


@dataclass(frozen=True, kw_only=True)
class Roll(Command):
    dice: str
    reason: str = ""
    secret: bool = False
    formula: Formula | None = None  # the dice as they were read for a sheet


@dataclass(frozen=True, kw_only=True)
class Batch(Command):
    """Several commands as one step. An empty batch lets the fight catch up with a change of setting."""

    commands: tuple[Command, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Relent(Command):
    """A duellist's offer to stop, or their agreement to another's."""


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
    slot: str = ""  # a crew slot, to hand over that alone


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
class GiveTurn(Ruling):
    unit: int


@dataclass(frozen=True, kw_only=True)
class NextRound(Ruling):
    force: bool = False


@dataclass(frozen=True, kw_only=True)
class RunNpcs(Ruling):
    pass


@dataclass(frozen=True, kw_only=True)
class Deadline(Ruling):
    """The end of the time allowed, for all who owe a move."""

    follow_orders: bool


@dataclass(frozen=True, kw_only=True)
class Decide(Ruling):
    request: int
    approve: bool
    reason: str = ""
    shown: int | None = None  # the fingerprint of the effect that the GM saw, which an approval must still have


@dataclass(frozen=True, kw_only=True)
class Lapse(Ruling):
    """The closing of a request that time alone, or another fight, has left with nothing to do."""

    request: int


@dataclass(frozen=True, kw_only=True)
class Succumb(Ruling):
    """A death from a grave wound that was left untreated."""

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
    """A new or changed zone. What is left out stays as it was, and a new zone is next to the last by default."""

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
