"""What happens where units take turns by initiative."""

from rules.facts import Own, Seen, TypedEvent


class InitiativeRolled(TypedEvent, kind="initiative"):
    total: Seen[int]
    d20: Own[int]
    modifier: Own[int]
    die: Seen[str | None] = None  # with the whole working, where the formula is not a book's
    dice: Own[str] = None


class BySides(TypedEvent, kind="by-sides"): ...


class RollOff(TypedEvent, kind="roll-off", audience="side"):
    d20: Own[int]


class InitiativeSet(TypedEvent, kind="initiative-set"):
    total: Seen[int]


class TurnEnded(TypedEvent, kind="turn-ended"):
    say: Seen[str]


class Skipped(TypedEvent, kind="skipped"): ...


class TurnGiven(TypedEvent, kind="turn-given"): ...


class ActionGranted(TypedEvent, kind="action-granted"): ...
