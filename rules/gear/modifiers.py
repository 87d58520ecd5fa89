"""One vocabulary for modifications and conditions, and the one place that adds them up."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple, Self

from rules import limits
from rules.event_types import Scaled
from rules.events import Facts
from rules.forms import Blank, CustomField, Form
from rules.gear import Weapon
from rules.names import fold

Stop = Literal["move", "attack", "all"]
EVERY_TYPE = "all"
NATURAL = 20


@dataclass(frozen=True)
class Modifiers:
    attack: int = 0
    ac: int = 0
    damage: int = 0
    _: KW_ONLY
    critical: int | None = None
    actions: int = 0
    only: str = ""  # a weapon's name, or a type of damage
    resist: str = ""  # types, with commas
    weak: str = ""
    immune: str = ""
    stops: str = ""
    hurts: str = ""
    type: str = ""  # of what `hurts`
    heals: str = ""
    custom: dict[str, int] = field(default_factory=dict, hash=False)  # of any game, since a campaign may play several

    @property
    def modifiers(self) -> dict[str, Any]:
        """The modifiers that are set, by name."""
        return {name: value for name in NAMES if (value := getattr(self, name))} | self.custom


NAMES = tuple(each.name for each in fields(Modifiers) if each.name != "custom")


@dataclass(frozen=True)
class _Timed:
    name: str
    until: int | None = None  # gone at the end of that round, at the latest


@dataclass(frozen=True)
class Condition(Modifiers, _Timed):
    holder: int | None = None
    since: int = 0  # the first round in which its bearer's turn counts
    awaits: tuple[int, ...] = ()  # in its last round it counts for these units alone, and ends once they have played


@dataclass(frozen=True, kw_only=True)
class NamedModifiers(Modifiers, Form):
    BLANKS = (
        Blank("name", "name"),
        Blank("attack", "whole", low=-limits.QUANTITY),
        Blank("ac", "whole", low=-limits.QUANTITY),
        Blank("damage", "whole", low=-limits.QUANTITY, qualified=True),
        Blank("critical", "whole", low=2, high=NATURAL, qualified=True),
        Blank("actions", "whole", high=limits.ACTIONS, qualified=True),
        Blank("only", "word", qualified=True),
        *(Blank(name, "words", qualified=True) for name in ("resist", "weak", "immune")),
        Blank("stops", "choice", choices=("move", "attack", "all"), qualified=True),
        Blank("hurts", "dice", qualified=True),
        Blank("type", "word", qualified=True),
        Blank("heals", "dice", qualified=True),
    )
    NEEDS: ClassVar = {"only": ("attack", "damage", "critical"), "type": ("hurts",)}

    @classmethod
    def of(cls, name: str, modifiers: Mapping[str, Any]) -> Self:
        """Return the form whose `modifiers` are these, unchecked."""
        shared = {key: value for key, value in modifiers.items() if key in NAMES}
        return cls(name=name, custom={key: value for key, value in modifiers.items() if key not in NAMES}, **shared)

    @property
    def as_condition(self) -> Condition:
        """The same modifiers, as a condition with no end."""
        return Condition(self.name, custom=self.custom, **{name: getattr(self, name) for name in NAMES})


def custom_modifiers(*names: str) -> list[CustomField]:
    """Return a field for each name that is not a shared modifier. Like `damage`, it adds up and obeys `only`."""
    added = (name for name in dict.fromkeys(names) if name not in NAMES)
    return [CustomField(name, low=-limits.QUANTITY, on=NamedModifiers, like="damage", default=0) for name in added]


@dataclass(frozen=True, kw_only=True)
class Modification(NamedModifiers):
    KIND = "mod"


@dataclass(frozen=True, kw_only=True)
class Affliction(NamedModifiers):
    """A condition that outlasts the fight, and so is on the sheet."""

    KIND = "lasting_condition"


@dataclass(frozen=True, kw_only=True)
class Definition(NamedModifiers):
    """What a campaign means by a condition's name."""

    KIND = "condition"


STANDARD = (
    Definition(name="stunned", stops="all"),
    Definition(name="immobilised", stops="move"),
    Definition(name="jammed", stops="attack"),
)


def defined(definitions: Iterable[Definition], name: str) -> Definition | None:
    return next((each for each in definitions if fold(each.name) == fold(name)), None)


Source = NamedModifiers | Condition


def _word(word: str) -> str:
    return fold(word).removesuffix("s")


def applies(source: Source, weapon: Weapon | None) -> bool:
    return not source.only or (weapon is not None and _word(source.only) in (_word(weapon.name), _word(weapon.type)))


def shares(sources: Iterable[Source], figure: str, weapon: Weapon | None = None) -> list[Facts]:
    """Return the name and value of what each source adds to the figure.

    One that is tied to a weapon counts only with that weapon, except for `ac` and `actions`.
    """
    return [
        {"name": source.name, "value": value}
        for source in sources
        if (value := getattr(source, figure) if figure in NAMES else source.custom.get(figure))
        and (figure in ("ac", "actions") or applies(source, weapon))
    ]


def summed(found: Iterable[Facts] | None) -> int:
    return sum(share["value"] for share in found) if found else 0


def total(sources: tuple[Source, ...], figure: str) -> int:
    return summed(shares(sources, figure)) if sources else 0


def best_critical(sources: Iterable[Source], weapon: Weapon) -> Source | None:
    """Return the source that makes the lowest natural roll critical."""
    keen = (source for source in sources if source.critical and applies(source, weapon))
    return min(keen, key=lambda s: s.critical or NATURAL, default=None)


def stopped_by(sources: Iterable[Source], doing: Stop) -> Source | None:
    return next((source for source in sources if source.stops in (doing, "all")), None)


class Scale(NamedTuple):
    """How much of one type of damage a unit takes, and why."""

    percent: int = 100
    by: tuple[str, ...] = ()

    @property
    def told(self) -> int | None:
        return None if self.percent == 100 else self.percent

    @property
    def shares(self) -> list[Facts] | None:
        return None if self.percent == 100 else [{"name": name} for name in self.by]

    @property
    def of_target(self) -> Scaled | None:
        """The scale as the facts of an attack's event."""
        return Scaled(scale=self.told, scaled_by=self.shares) if self.by else None


def scale(sources: tuple[Source, ...], damage_type: str) -> Scale:
    """Return how much of this type of damage gets through: none, half, all or double, and from which sources."""
    if not sources:
        return Scale()
    wanted = {_word(damage_type), EVERY_TYPE} - {""}
    immune, resist, weak = (
        tuple(s.name for s in sources if (types := getattr(s, trait)) and wanted & {*map(_word, types.split(","))})
        for trait in ("immune", "resist", "weak")
    )
    if immune:
        return Scale(0, immune)
    return Scale() if bool(resist) == bool(weak) else Scale(50, resist) if resist else Scale(200, weak)
