"""The state of one fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, Protocol, Self, TypeVar

from rules.commands import Adjustment, Orders
from rules.encounter.duels import Challenge, Duel, Truce
from rules.encounter.questions import Question
from rules.encounter.zones import Zone, Zones, exact
from rules.events import Event, Who
from rules.game_file import GameFile, Moment
from rules.gear import Weapon, modifiers
from rules.gear.modifiers import Affliction, Condition
from rules.names import Gone, fold
from rules.sheet import Death, Sheet, Status

PARTY, ENEMY = "party", "enemy"
PRONE, GRAPPLED = "prone", "grappled"
# A camp is where sheets wait between fights: the same adjustments and approvals, with no rounds.
Phase = Literal["lobby", "running", "ended", "camp"]


@dataclass(frozen=True, kw_only=True)
class Unit:
    id: int  # a lasting sheet's own number; negative for the copy of a template
    source: int  # the number of the sheet it came from
    name: str
    sheet: Sheet
    side: str
    controller: int | None = None  # None leaves it to the GMs
    crew: dict[str, int] = field(default_factory=dict)  # by crew slot, the players that they were handed to
    status: Status = "active"
    hidden: bool = False
    conditions: tuple[Condition, ...] = ()
    place: str = ""
    dropped: tuple[str, ...] = ()
    last_hit_by: int | None = None
    queued: Orders | None = None
    standing: Orders | None = None
    used_in: dict[str, int] = field(default_factory=dict)  # the last round in which each ability that rests was used
    left: Literal["", "fled", "surrendered"] = ""
    missed: int = 0  # moves in a row that its player let go by
    ground: Condition | None = None  # its zone's condition
    released: bool = False  # it is out, and its sheet is free: the fight keeps it as it left

    @property
    def npc(self) -> bool:
        return self.sheet.owner is None

    @property
    def players(self) -> tuple[int, ...]:
        crew = tuple(self.crew.values()) if self.crew else ()
        return crew if self.controller is None else (self.controller, *crew)

    @property
    def able(self) -> bool:
        """Whether the unit can still fight."""
        return self.status == "active"

    @property
    def fighting(self) -> bool:
        """Whether the unit keeps its side in the fight, if only through a part that outlasts it."""
        return self.able

    @property
    def exposed(self) -> bool:
        """Whether any part of the unit can be attacked."""
        return not self.hidden and (self.fighting or self.status in ("active", "disabled"))

    @property
    def counters(self) -> dict[str, int]:
        """What is left of each reserve that the unit has beside HP, by name."""
        return {}

    @property
    def default_weapon(self) -> Weapon | None:
        """The usual weapon or, if that is empty or broken, the next that works and is not for throwing."""
        usual = self.sheet.usual_weapon
        if usual is None or not (usual.broken or usual.left == 0):
            return usual
        held = (w for w in self.sheet.by_preference if not w.thrown and w.name not in self.dropped)
        return next((w for w in held if not w.broken and w.left != 0), usual)

    def hastened(self) -> Self:
        """Return the unit with one extra action."""
        return self

    def going_again(self) -> Self | None:
        """Return the unit with the action that an attack's result gives, or None if it can have no more."""
        return None

    def refilled(self, moment: Moment = "turn") -> Self:
        """Return the unit with its counters as that moment leaves them."""
        return self if (sheet := self.sheet.refilled(moment)) is self.sheet else replace(self, sheet=sheet)

    def noting_harm(self, round_: int) -> Self:
        """Return the unit as it is once it has lost HP in that round."""
        return self

    def within_sheet(self) -> Self:
        """Return the unit with the fight's own counts brought back within its edited sheet."""
        return self

    def without_prose(self, slot: str) -> Self:
        """Return the unit without the prose that the player of that crew slot, or else its own, had waiting."""
        return self

    def without_declarations(self) -> Self:
        return self

    def spared(self) -> Self:
        """Return the unit as a death that the GM refused leaves it."""
        return replace(self, sheet=self.sheet.spared(), status="out")

    def killed(self, death: Death) -> Self:
        return replace(self, sheet=replace(self.sheet, death=death), status="dead", queued=None, standing=None)

    @property
    def crew_slots(self) -> Sequence[str]:
        """The parts of the unit that can be handed to other players."""
        return ()

    @property
    def deputies(self) -> tuple[int, ...]:
        """The crew whose station has no slot of its own, and who so make the unit's own move."""
        return tuple(player for station, player in self.crew.items() if station not in self.crew_slots)

    @property
    def idle_slots(self) -> Sequence[str]:
        """The crew slots that could take an order now, and have none."""
        return ()

    @property
    def misaimed(self) -> Sequence[int]:
        """The players whose declaration has lost its target, and can still be changed."""
        return ()

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.side, self.hidden, self.players)

    def who_for(self, slot: str = "") -> Who:
        """Return the unit's `Who` for a secret: its controller and that slot's player, without the other crew."""
        players = (self.controller, self.crew.get(slot))
        return replace(self.who, players=tuple(player for player in players if player is not None))

    def has(self, condition: str) -> bool:
        return any(fold(held.name) == fold(condition) for held in self.all_conditions)

    @property
    def all_conditions(self) -> tuple[Condition | Affliction, ...]:
        """All the unit's conditions, the lasting ones first. Its zone's does not add to one of the same name."""
        own = self.sheet.afflictions + self.conditions
        if self.ground is None or any(fold(held.name) == fold(self.ground.name) for held in own):
            return own
        return (*own, self.ground)

    @property
    def modifier_sources(self) -> tuple[modifiers.Source, ...]:
        return self.sheet.mods + (self.all_conditions if self.ground else self.sheet.afflictions + self.conditions)

    def modifier(self, stat: Literal["attack", "ac", "damage"]) -> int:
        """Return what its conditions add to the figure, whatever the weapon."""
        return modifiers.total(self.all_conditions, stat)

    def stopped(self, doing: modifiers.Stop = "all") -> str:
        """Return the name of the condition or modification that keeps the unit from `doing`, if any."""
        source = modifiers.stopped_by(sources, doing) if (sources := self.modifier_sources) else None
        return source.name if source else ""


U = TypeVar("U", bound=Unit)


def zone_of(zones: Zones, unit: Unit) -> Zone:
    """Return the zone where the unit is or, in a lobby, where it would start."""
    return exact(zones, unit.place) or zones[0 if unit.side == PARTY else -1]


class Standing(Protocol):
    """A unit, or a view of one."""

    @property
    def side(self) -> str: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def fighting(self) -> bool: ...


def unopposed(units: Iterable[Standing]) -> bool:
    """Return whether at most one side stands in plain sight, even if no other ever came."""
    return len({unit.side for unit in units if unit.fighting and not unit.hidden}) < 2


def won(units: Iterable[Standing]) -> bool:
    """Return whether a side has fallen and at most one stands. Counting the hidden would give them away."""
    seen = [unit for unit in units if not unit.hidden]
    return len({unit.side for unit in seen if unit.fighting}) < min(len({unit.side for unit in seen}), 2)


@dataclass(frozen=True, kw_only=True)
class Request:
    """Something that waits on a GM: a death, a player's petition, or a note of something to narrate."""

    id: int
    kind: str
    unit: Who
    at: int
    npc: bool = False
    asker: int | None = None
    petition: Adjustment | None = None
    evidence: tuple[Event, ...] = ()
    effect: tuple[Event, ...] | None = None  # of a petition, as its notice showed it
    deciders: tuple[int, ...] = ()  # in a duel, the players who are asked in place of a GM
    version: int = 0  # a serial number, once it has grown or changed since it was filed

    @property
    def names(self) -> list[str]:
        """The names of all the units that the request is for."""
        listed: list[str] = self.evidence[0].seen.get("names", []) if self.petition and self.evidence else []
        return listed or [self.unit.name]

    @property
    def is_note(self) -> bool:
        """Whether the request takes no yes or no, and blocks nothing."""
        return self.kind != "death" and self.petition is None

    @property
    def personal(self) -> bool:
        """Whether the request is a player's death, which takes a decision of its own."""
        return self.kind == "death" and not self.npc


@dataclass(frozen=True, kw_only=True)
class Encounter(Generic[U]):
    system: str
    name: str = ""
    phase: Phase = "lobby"
    round: int = 0
    units: tuple[U, ...] = ()  # in joining order
    order: tuple[int, ...] = ()  # of initiative, in a game that has turns
    turn: tuple[int, ...] = ()
    requests: tuple[Request, ...] = ()
    questions: tuple[Question, ...] = ()  # only a camp has these three
    challenges: tuple[Challenge, ...] = ()
    truces: tuple[Truce, ...] = ()
    duel: Duel | None = None
    serial: int = 0  # the last number handed out; undo never takes it back
    moment: int = 0  # names this turn or round, for buttons and timers
    human_round: int = 0  # the last in which a person did something
    gone: tuple[Gone, ...] = ()  # names that its units no longer answer to
    npcs_held: bool = False  # those now due wait for a GM, even where they play by themselves
    opened_at: tuple[int, ...] = ()  # when its last few rounds began
    zones: Zones = ()
    private: bool = False  # a lobby that exists only for GMs
    edition: str = ""  # the digest of its game's file, with which an ended fight stays

    def healable(self, unit: Unit, amount: int) -> int:
        """Return how much of the healing counts. With no GM to see it, a duel mends only the harm that it has done."""
        return min(amount, max(unit.sheet.hp_lost - self.duel.hurt.get(unit.id, 0), 0)) if self.duel else amount

    def under(self, file: GameFile | None) -> Self:
        """Return the fight with its sheets as that file of its game has them."""
        if file is None or (self.edition == file.digest and all(unit.sheet.game_file is file for unit in self.units)):
            return self
        units = (u if (sheet := u.sheet.under(file)) is u.sheet else replace(u, sheet=sheet) for u in self.units)
        return replace(self, edition=file.digest, units=tuple(units))
