"""What happens where a round is declared, and then resolved."""

from rules.events import Facts
from rules.facts import Marked, Own, Seen, TypedEvent


class Declared(TypedEvent, kind="declared"):
    """A unit has declared an action. A game adds the facts of its own actions, and of its own fields."""

    do: Seen[str]
    say: Seen[str]
    weapon: Seen[str | None] = None
    intent: Seen[str | None] = None
    bonus: Marked[int] = None
    to: Seen[str | None] = None
    item: Seen[str | None] = None
    others: Seen[list[Facts] | None] = None
    free: Seen[bool | None] = None


class Sealed(TypedEvent, kind="sealed"):
    late: Seen[bool | None] = None


class Resolving(TypedEvent, kind="resolving"):
    round: Seen[int]


class Overtaken(TypedEvent, kind="overtaken"):
    say: Seen[str | None] = None
    code: Own[str] = None  # of the refusal that it met
    details: Own[Facts] = None


class TooFarYet(TypedEvent, kind="too-far-yet", audience="controller"):
    """A warning: the declaration stands, since its target may come closer."""

    distance: Seen[int]


class FellShort(TypedEvent, kind="fell-short"):
    """The target is still out of range after the round's moves."""

    distance: Seen[int]
    say: Seen[str | None] = None
