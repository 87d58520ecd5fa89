"""The events of every game, and the facts that shared code reads from any event."""

from typing import Literal

from rules.events import Facts
from rules.facts import FactSet, Own, Seen, Theirs, TypedEvent

Hindrance = Literal[
    "prone", "held", "spent", "target-gone", "no-target", "weapon", "out-of-range", "target-far", "zone-gone"
]


class Prose(FactSet):
    """The words quoted under any event. An event that has a `say`, even an empty one, is a unit's move."""

    say: Seen[str | None] = None
    reason: Seen[str | None] = None


class Blow(FactSet):
    """What odds and the summary read from a game's own attacks."""

    hit: Seen[bool | None] = None
    damage: Seen[int | None] = None
    critical: Seen[bool | None] = None
    same_roll: Seen[bool | None] = None  # as the event before, for a further target


class Joined(TypedEvent, kind="joined"):
    side: Seen[str]
    to: Seen[str | None] = None


class Removed(TypedEvent, kind="removed"): ...


class Vanished(TypedEvent, kind="vanished"): ...


class Revealed(TypedEvent, kind="revealed"): ...


class SideSet(TypedEvent, kind="side-set"):
    side: Seen[str]


class HandedOver(TypedEvent, kind="handed-over"):
    player: Seen[int | None]
    post: Seen[str]


class RoundOpened(TypedEvent, kind="round"):
    round: Seen[int]


class Ended(TypedEvent, kind="ended"): ...


class Moved(TypedEvent, kind="moved"):
    to: Seen[str]
    say: Seen[str]
    within: Seen[bool | None] = None  # the zone that it was in


class StoodUp(TypedEvent, kind="stood-up"):
    say: Seen[str]


class Dropped(TypedEvent, kind="dropped"):
    weapon: Seen[str]


class PickedUp(TypedEvent, kind="picked-up"):
    weapon: Seen[str]
    say: Seen[str]


class EmptyHanded(TypedEvent, kind="empty-handed"): ...


class Triggered(TypedEvent, kind="triggered"):
    item: Seen[str]
    dice: Own[str]
    rolled: Own[int] = None  # their total


class Fled(TypedEvent, kind="fled"):
    say: Seen[str]


class Surrendered(TypedEvent, kind="surrendered"):
    say: Seen[str]


class Bound(TypedEvent, kind="bound"):
    """A condition or a modification keeps the unit from its move."""

    condition: Seen[str]
    stops: Seen[str]
    say: Seen[str | None] = None


class Hastened(TypedEvent, kind="hastened"): ...


class Used(TypedEvent, kind="used"):
    item: Seen[str]
    say: Seen[str]
    dice: Own[str]
    rolled: Own[int] = None  # their total


class Spoke(TypedEvent, kind="spoke"):
    say: Seen[str]


class Passed(TypedEvent, kind="passed"):
    say: Seen[str | None] = None


class HealthChanged(TypedEvent, kind="health"):
    """A unit's health as it now stands. The event's target is whoever struck the unit."""

    band: Seen[int]
    kind: Seen[str]
    hp: Own[int]
    max_hp: Own[int]
    temp_hp: Own[int]
    damage: Seen[int | None] = None
    felled: Seen[bool | None] = None


class PartsLost(TypedEvent, kind="losses"):
    part: Seen[str]
    lost: Seen[int]
    left: Own[int]


class Damaged(TypedEvent, kind="damaged"):
    """Damage from a GM or a condition. The game adds the facts of its `guard`."""

    damage: Seen[int]
    rolled: Seen[int]
    dice: Seen[str]
    reason: Seen[str]
    type: Seen[str]
    permanent: Seen[bool]
    scale: Seen[int | None] = None  # in percent, for a resistance, a weakness or an immunity
    scaled_by: Own[list[Facts]] = None
    condition: Seen[str | None] = None  # that hurts it, where it is no GM


class Scaled(FactSet):
    """The resistance, weakness or immunity of an attack's target, as `Damaged` has it for its unit."""

    scale: Seen[int | None] = None
    scaled_by: Theirs[list[Facts]] = None


class Care(FactSet):
    care: Seen[str]
    amount: Own[int]
    dice: Own[str]
    implied: Own[str] = None  # the care that the wound needed, where none was named
    condition: Seen[str | None] = None  # that heals it


class Healed(TypedEvent, kind="healed"):
    given: Care


class Boosted(TypedEvent, kind="boosted"):
    given: Care


class Toughened(TypedEvent, kind="toughened"):
    given: Care


class Repaired(TypedEvent, kind="repaired"):
    item: Own[str]
    dice: Own[str]
    was: Own[float | None] = None
    now: Own[float | None] = None
    percent: Own[bool | None] = None  # both are percentages


class ConditionAdded(TypedEvent, kind="condition-added"):
    condition: Seen[str]
    until: Seen[int | None]
    modifiers: Own[Facts]
    for_one_attack: Seen[bool | None] = None
    rounds: Seen[int | None] = None
    lasting: Seen[bool | None] = None


class ConditionEnded(TypedEvent, kind="condition-ended"):
    condition: Seen[str]


class Disabled(TypedEvent, kind="disabled"):
    joining: Seen[bool | None] = None


class Recovered(TypedEvent, kind="recovered"):
    abandoned: Seen[bool | None] = None


class Dying(TypedEvent, kind="dying"):
    kind: Seen[str | None] = None  # of sheet, unless it is the game's first


class Succumbed(TypedEvent, kind="succumbed"): ...


class Died(TypedEvent, kind="died"):
    kind: Seen[str]
    survivor: Seen[bool]
    approved: Seen[bool]
    reason: Seen[str | None] = None


class Spared(TypedEvent, kind="spared"):
    reason: Seen[str]
    status: Seen[str]
    hp: Own[int]


class Mishap(TypedEvent, kind="mishap"):
    duel: Seen[bool | None] = None  # no GM will tell it


class MishapTold(TypedEvent, kind="mishap-told"):
    reason: Seen[str]
    request: Seen[str | None] = None  # the kind of note, unless it is a mishap


class Petitioned(FactSet):
    """The fields of any petition, as the event that tells of it holds them."""

    amount: Seen[str | None]
    type: Seen[str | None]
    dodge: Seen[int | None]
    care: Seen[str | None]
    item: Seen[str | None]
    temporary: Seen[bool | None]
    permanent: Seen[bool | None]
    to: Seen[int | None]
    change: Seen[int | None]
    do: Seen[str | None]
    counter: Seen[str | None]
    quantity: Seen[int | None]


class Asked(TypedEvent, kind="asked"):
    """A player has made a request. The petition's other fields are seen with it."""

    kind: Seen[str]
    names: Seen[list[str]]
    parts: Own[list[Facts]]  # what a player wants written on a sheet is for those who may read that sheet


class Approved(TypedEvent, kind="approved"):
    request: Seen[str]
    reason: Seen[str]
    amount: Seen[str | None] = None  # as it was asked for


class Declined(Approved, kind="refused"): ...


class Lapsed(TypedEvent, kind="lapsed"):
    request: Seen[str]


class Kept(TypedEvent, kind="kept"):
    """A request follows its sheet out of the fight, and stays on the desk."""

    request: Seen[str]
    number: Seen[int]  # the request's, in this fight


class Changed(TypedEvent, kind="changed", audience="side"):
    """What a request does to one unit. `rules.requests.changes` works it out."""

    changes: Seen[list[Facts]]  # each has `removed`, `added`, or `before` and `after`
    deleted: Seen[bool | None] = None
    wound: Seen[str | None] = None  # that it eases
    care: Seen[str | None] = None  # that this wound needs
    serious: Seen[bool | None] = None
    status: Seen[str | None] = None  # that it is left in, where that is new
    maybe: Seen[bool | None] = None  # the status turns on dice
    survivor: Seen[bool | None] = None  # of a death
    refused: Seen[bool | None] = None
    outliers: Seen[list[Facts] | None] = None  # of a draft


class Vouched(TypedEvent, kind="vouched"):
    names: Seen[list[str]]


class Retouched(TypedEvent, kind="retouched"):
    """A player has changed a sheet that waits in a lobby."""

    changes: Own[list[Facts]]  # as in `Changed`


class Edited(TypedEvent, kind="edited", audience="controller"):
    do: Seen[str]
    parts: Seen[list[Facts]]
    owner: Seen[int | None]


class Deleted(TypedEvent, kind="deleted", audience="controller"): ...


class OrdersSet(TypedEvent, kind="orders-set", audience="controller"):
    """A unit has been given orders. The details of their main action are seen too, as exports have them."""

    do: Seen[str]
    aim: Seen[str]
    plan: Seen[list[Facts]]  # for each step: its `kind`, `aim` and `details`, and `targets` if it takes any
    standing: Seen[bool]


class OrdersDropped(OrdersSet, kind="orders-dropped", audience="controller"):
    """Orders have lapsed, or been replaced by later ones."""


class Hindered(TypedEvent, kind="hindered"):
    """Part of a move could not be made."""

    why: Seen[Hindrance]
    to: Seen[str | None] = None
    say: Seen[str | None] = None


class Thwarted(TypedEvent, kind="thwarted"):
    """A planned action met this refusal. If the plan `waits`, the move is still its player's."""

    waits: Seen[bool]
    code: Own[str]
    details: Own[Facts]


class Ignored(TypedEvent, kind="ignored", audience="controller"):
    """An option that does nothing where it was given."""

    option: Seen[str]


class LeftOut(TypedEvent, kind="left-out", audience="side"):
    """One of several targets, with the refusal that it would have met alone."""

    code: Seen[str]
    details: Seen[Facts]


class NeedsCare(TypedEvent, kind="needs-care", audience="side"):
    """The care that a wound needs. Like `Wipes`, it is only in requests that were stored without their effect."""

    wound: Seen[str]
    care: Seen[str]


class Wipes(TypedEvent, kind="wipes", audience="side"):
    """What replacing a whole sheet would take away."""

    gear: Seen[list[str]]
    hp: Seen[int]  # lost, and given back


class Renamed(TypedEvent, kind="renamed"):
    name: Seen[str]  # as it was


class OrdersCleared(TypedEvent, kind="orders-cleared", audience="controller"): ...


class WordsReturned(TypedEvent, kind="words-returned", audience="controller"):
    """Prose that was waiting for a move which will now never be made."""

    say: Seen[str]


class TargetGone(TypedEvent, kind="target-gone", audience="controller"):
    """What the unit has declared is aimed at no one who is still there."""


class Obeyed(TypedEvent, kind="obeyed"):
    why: Seen[str]


class Rolled(TypedEvent, kind="rolled"):
    total: Seen[int]
    dice: Seen[str]
    reason: Seen[str]
    secret: Seen[bool]
    doubts: Seen[list[str] | None] = None
    dice_: Own[str] = None  # the working, where it shows the unit's secret numbers


class ZoneSet(TypedEvent, kind="zone-set"):
    name: Seen[str]
    names: Seen[list[str]]  # of its neighbours
    cover: Seen[int]
    condition: Seen[str]


class ZoneRemoved(TypedEvent, kind="zone-removed"):
    name: Seen[str]


class Placed(TypedEvent, kind="placed"):
    """A unit has been put somewhere by a GM, not by a move."""

    to: Seen[str]


class Surprised(TypedEvent, kind="surprised"):
    side: Seen[str]


class FarOff(TypedEvent, kind="far-off", audience="controller"):
    """A warning: as things stand, the turn that is planned would not bring its target within range."""

    distance: Seen[int]


class Backlash(TypedEvent, kind="backlash"):
    """The result of the unit's own attack has hurt it."""

    backlash: Seen[int]
    dice: Own[str] = None


class Beaten(TypedEvent, kind="beaten"):
    """The unit has no HP left, in a game where nobody dies."""


class Spent(TypedEvent, kind="spent", audience="side"):
    term: Seen[str]  # the counter
    amount: Own[int]
    left: Own[int]


class Earned(TypedEvent, kind="earned", audience="side"):
    term: Seen[str]  # the counter
    amount: Own[int]
    left: Own[int]


class Counted(TypedEvent, kind="counted", audience="side"):
    """A counter has moved by someone's word, and not by a rule."""

    term: Seen[str]  # the counter
    change: Seen[int]
    left: Seen[int]
    reason: Seen[str]


class Received(TypedEvent, kind="received"):
    """The unit has been given gear, or an amount of a counter, by an NPC that is secret."""

    item: Seen[str | None] = None
    term: Seen[str | None] = None  # the counter
    amount: Seen[int | None] = None


class Given(Received, kind="given"):
    """The unit has made a gift to the target. With no target, that is a secret NPC."""

    taken: Seen[bool | None] = None  # as loot


class FormulaBroke(TypedEvent, kind="formula-broke"):
    """A move that nobody could be refused is lost, since one of the game's formulas failed."""

    code: Seen[str]
    details: Seen[Facts]


class Questioned(TypedEvent, kind="questioned"):
    names: Seen[list[str]]
    term: Seen[str | None] = None  # of a check
    against: Seen[int | None] = None


class Checked(TypedEvent, kind="checked"):
    total: Seen[int]
    dice: Seen[str]
    dice_: Own[str] = None  # the same, where it shows secret numbers
    term: Seen[str | None] = None
    against: Seen[int | None] = None
    outcome: Seen[str | None] = None
    success: Seen[bool | None] = None


class CheckedInSecret(TypedEvent, kind="checked-in-secret"): ...


class AllAnswered(TypedEvent, kind="all-answered"):
    number: Seen[int]  # of the question


class QuestionClosed(TypedEvent, kind="question-closed"):
    names: Seen[list[str]]  # of those who had not answered


class DuelBegun(TypedEvent, kind="duel-begun"): ...


class Relented(TypedEvent, kind="relented"):
    names: Seen[list[str]]  # of those who are asked to agree; none if it agrees to an offer


class Forfeited(TypedEvent, kind="forfeited"): ...
