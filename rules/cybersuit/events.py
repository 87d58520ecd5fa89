"""What happens in Cybersuit."""

from rules.attacks.workings import Workings
from rules.event_types import Scaled
from rules.events import Facts
from rules.facts import FactSet, Marked, Own, Seen, Theirs, TypedEvent


class DamageRoll(FactSet):
    dice: Own[str]
    power: Own[int]
    extra: Own[int]
    mba: Own[int]
    twice: Own[bool]
    extra_shares: Own[list[Facts]] = None
    mba_shares: Own[list[Facts]] = None
    times: Own[int] = None  # where `twice` is another number


class Impact(FactSet):
    critical: Seen[bool]
    rolled: Seen[int]
    halved: Seen[bool]
    damage: Seen[int]
    working: DamageRoll
    shield_stops: Seen[int | None] = None  # in percent, where `halved` is not by half
    scaled: Scaled | None = None


class Attacked(TypedEvent, kind="attack"):
    weapon: Seen[str]
    thrown: Seen[bool]
    say: Seen[str]
    bonus: Marked[int]
    extra_mba: Marked[int]
    d20: Own[int]
    modifier: Own[int]
    total: Own[int]
    total_: Seen[int | None] = None  # not beside a natural 1 or 20, which would give the modifier away
    natural: Seen[int | None] = None
    ac: Theirs[int]
    hit: Seen[bool]
    impact: Impact | None = None
    same_roll: Seen[bool | None] = None
    shares: Own[list[Facts]] = None  # of the modifier
    ac_shares: Theirs[list[Facts]] = None
    cover: Seen[int | None] = None
    keen: Own[Facts] = None  # what made a lower roll critical
    workings: Workings | None = None  # where the campaign has changed the rolls or the results


class Blasted(TypedEvent, kind="blast"):
    """An ability that its target dodges, or does not."""

    weapon: Seen[str]
    say: Seen[str]
    hit: Seen[bool]
    dodge: Seen[int]
    dodged: Seen[bool]
    their_total: Seen[int | None] = None  # None if it could not try
    their_d20: Theirs[int] = None
    their_modifier: Theirs[int] = None
    impact: Impact | None = None
    dodge_die: Seen[str | None] = None
    dodge_stops: Seen[int | None] = None
    workings: Workings | None = None


class Dodge(FactSet):
    dodge: Seen[int]
    total: Seen[int]
    dodged: Seen[bool]
    d20: Own[int]
    modifier: Own[int]
    die: Seen[str | None] = None  # here and elsewhere, the dice that a campaign rolls in place of the d20


class Guarded(FactSet):
    """The facts of how a suit met damage that a GM dealt."""

    halved: Seen[bool]
    attempt: Dodge | None = None
    shield_stops: Seen[int | None] = None


class Contested(TypedEvent, kind="contest"):
    manoeuvre: Seen[str]
    say: Seen[str]
    won: Seen[bool]
    total: Seen[int]
    their_total: Seen[int]
    d20: Own[int]
    modifier: Own[int]
    their_d20: Theirs[int]
    their_modifier: Theirs[int]
    bonus: Seen[int | None] = None
    remote: Seen[bool | None] = None
    their_shield: Theirs[int] = None  # the part of their modifier that the shield gave
    shares: Own[list[Facts]] = None
    their_shares: Theirs[list[Facts]] = None
    die: Seen[str | None] = None


class Sundered(TypedEvent, kind="sundered"):
    weapon: Seen[str]


class LetGo(TypedEvent, kind="let-go"): ...


class AttributeCheck(FactSet):
    check: Seen[str]
    total: Seen[int]
    d20: Own[int]
    modifier: Own[int]
    die: Seen[str | None] = None


class TaskDone(TypedEvent, kind="task"):
    what: Seen[str]
    say: Seen[str]
    roll: AttributeCheck | None = None


class Reacted(TypedEvent, kind="reacted"):
    say: Seen[str]


class Ejected(TypedEvent, kind="ejected"):
    say: Seen[str]


class Recharged(TypedEvent, kind="recharged", audience="side"):
    shield: Own[int]
