"""What happens in Ronde."""

from rules.attacks.workings import Workings
from rules.event_types import Scaled
from rules.events import Facts
from rules.facts import FactSet, Marked, Own, Seen, Theirs, TypedEvent

CONDITION = "condition"  # the intent of an ability that deals no damage


class Craft(FactSet):
    fighters: Own[int]
    bombers: Own[int]


class ShipOrder(FactSet):
    """What Ronde adds to a declaration."""

    part: Seen[str | None] = None
    using: Seen[str | None] = None
    craft: Craft | None = None


class WingLate(TypedEvent, kind="wing-late"):
    wing: Seen[str]


class WingUnawaited(TypedEvent, kind="wing-unawaited"):
    wing: Seen[str]


class Holds(TypedEvent, kind="holds"):
    wing: Seen[str]


class D10(FactSet):
    result: Seen[str]
    hit: Seen[bool]
    total: Seen[int | None]  # not where a campaign's own table would give a figure away by it
    say: Seen[str]
    d10: Own[int]
    bonus: Marked[int]
    shares: Own[list[Facts]] = None
    ac_shares: Theirs[list[Facts]] = None
    cover: Seen[int | None] = None
    same_roll: Seen[bool | None] = None


class Protection(FactSet):
    """The facts of what the shield did, and then the armour."""

    shielded: Seen[bool | None] = None
    absorbed: Theirs[int] = None
    stopped: Seen[bool | None] = None
    armour: Theirs[str] = None
    d100: Theirs[int] = None
    stops: Theirs[int] = None
    condition: Theirs[float] = None


class Harm(FactSet):
    damage: Seen[int]
    dice: Own[str]
    extra: Own[int]
    percent: Own[int]
    rolled: Own[int]
    protection: Protection
    extra_shares: Own[list[Facts]] = None
    scaled: Scaled | None = None


class Fired(TypedEvent, kind="shot"):
    """An attack. A person's has a weapon and an intent, and a ship's has a part and what it used."""

    roll: D10
    harm: Harm | None = None
    weapon: Seen[str | None] = None
    intent: Seen[str | None] = None
    unarmed: Seen[bool | None] = None
    d6: Seen[int | None] = None
    part: Seen[str | None] = None
    using: Seen[str | None] = None
    screened: Seen[bool | None] = None
    mishap_die: Seen[int | None] = None  # where `d6` is of another size
    workings: Workings | None = None  # where the campaign has changed the rolls or the results


class Outpaced(TypedEvent, kind="outpaced"):
    roll: D10
    workings: Workings | None = None


class Fell(TypedEvent, kind="fell"): ...


class Dogfight(TypedEvent, kind="dogfight"):
    using: Seen[str]
    wing: Seen[str]
    say: Seen[str]
    hit: Seen[bool]
    total: Seen[int]
    their_total: Seen[int]
    d100: Own[int]
    craft: Own[int]
    bonus: Marked[int]
    their_d100: Theirs[int]
    their_craft: Theirs[int]
    their_bonus: Theirs[int] = None
    die: Seen[str | None] = None  # that a campaign rolls in place of the d100


class Deployed(TypedEvent, kind="deployed"):
    craft: Craft
    say: Seen[str]


class Recalled(TypedEvent, kind="recalled"):
    craft: Craft
    say: Seen[str]
