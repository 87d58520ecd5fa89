"""Filing what waits for a GM, and deciding deaths and notes. `rules.engine.petitions` decides the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace

from rules import limits
from rules.commands import Adjustment, Give, Join, Refit, Revise, Succumb, Treat, Vouch
from rules.encounter import PARTY, Request, U, Unit
from rules.event_types import Asked, Died, Dying, FormulaBroke, Mishap, MishapTold, Spared, Succumbed
from rules.events import Event
from rules.game import Play
from rules.refusals import AlreadyAsked, FormulaFailed, NotGrave, TooManyRequests, TooMuchAsked
from rules.sheet import Death
from rules.switches import NPC_DEATHS

NOTES = 5  # of one kind for one unit; an older one stays in the log


def _file(
    play: Play[U],
    kind: str,
    unit: Unit,
    told: Event | None = None,
    petition: Adjustment | None = None,
    effect: tuple[Event, ...] | None = None,
) -> None:
    """Add a request, with `told` as evidence. Its prose stays with its own post, where its author can change it."""
    request = Request(
        id=play.serial(),
        kind=kind,
        unit=unit.who,
        at=play.context.now,
        npc=unit.npc,
        asker=play.context.actor if petition else None,
        petition=petition,
        evidence=() if told is None else (told if petition else replace(told, seen=told.seen | {"say": ""}),),
        effect=effect,
    )
    play.state = replace(play.state, requests=(*play.state.requests, request))


def withdraw(play: Play[U], request: Request) -> None:
    play.state = replace(play.state, requests=tuple(r for r in play.state.requests if r.id != request.id))


def file_death(play: Play[U], unit: U, blow: Event | None) -> None:
    """Ask the GM to decide the unit's death, or approve it at once if it is an NPC and such deaths are automatic."""
    _file(play, "death", unit, blow)
    if unit.npc and NPC_DEATHS.of(play.settings) == "auto":
        approve_death(play, play.state.requests[-1], approver=None)
    else:
        play.tell(Dying(kind=None if isinstance(unit.sheet, play.game.sheets[0]) else unit.sheet.KIND), unit)


def _keep_latest_notes(play: Play[U], unit: U, kind: str, count: int) -> None:
    own = [request for request in play.state.requests if (request.kind, request.unit.id) == (kind, unit.id)]
    for request in own[:-count]:
        withdraw(play, request)


def file_mishap(play: Play[U], unit: U) -> None:
    """Leave the GM a note of a mishap. Only a unit's latest is kept."""
    if not play.state.duel:
        _file(play, "mishap", unit)
        _keep_latest_notes(play, unit, "mishap", 1)
    play.tell(Mishap(duel=bool(play.state.duel) or None), unit)


def file_note(play: Play[U], unit: U, kind: str, told: Event, *, even_for_npcs: bool = False) -> None:
    """Leave the GM a note of a player's move whose outcome is theirs to tell. It blocks nothing."""
    if (unit.players or even_for_npcs) and not play.state.duel:
        _file(play, kind, unit, told)
        _keep_latest_notes(play, unit, kind, NOTES)


def file_failure(play: Play[U], unit: U, failure: FormulaFailed) -> None:
    """Tell that one of the game's formulas has cost the unit its move, and leave the GM a note of which."""
    _file(play, "formula", unit, play.tell(FormulaBroke(code=failure.code, details=failure.facts), unit))
    _keep_latest_notes(play, unit, "formula", 1)


@contextmanager
def at_its_own_cost(play: Play[U], unit_id: int) -> Iterator[None]:
    """Take back what a unit does in someone else's step if a formula fails in it, and file that failure."""
    try:
        with play.all_or_nothing():
            yield
    except FormulaFailed as failure:
        file_failure(play, play[unit_id], failure)


def file_petition(play: Play[U], petition: Adjustment, effect: tuple[Event, ...]) -> None:
    """File a request for the GM with its expected `effect`, or refuse a duplicate or one over the limits."""
    asked = [request for request in play.state.requests if request.petition]
    if isinstance(petition, Join | Refit | Treat | Vouch | Give) and any(
        request.petition == petition for request in asked
    ):
        raise AlreadyAsked()
    if len(asked) >= limits.REQUESTS:
        raise TooManyRequests(limit=limits.REQUESTS)
    own = (request.petition for request in asked if request.asker == play.context.actor)
    if sum(len(each.unique_targets) for each in (*own, petition) if each) > limits.ASKED_FOR:
        raise TooMuchAsked(limit=limits.ASKED_FOR)
    giver = None
    if isinstance(petition, Give):
        giver, *units = map(play.party, petition.parties)
    elif isinstance(petition, Join):
        number = petition.targets[0]
        sheet = play.context.sheets[number]
        units = [Unit(id=number, source=number, name=sheet.name, sheet=sheet, side=PARTY, controller=sheet.owner)]
    else:
        units = [play[target] for target in petition.targets]
    evidence = tell_asked(play, petition, units, giver)
    _file(play, petition.kind, units[0], evidence[0], petition, effect)
    amend(play, replace(play.state.requests[-1], evidence=evidence))


def tell_asked(
    play: Play[U], petition: Adjustment, units: Sequence[Unit], giver: Unit | None = None
) -> tuple[Event, ...]:
    """Tell what is asked for, with an event for each change, and return the events."""
    if isinstance(petition, Revise):
        return tuple(event for edit in petition.edits for event in tell_asked(play, edit, units))
    untold = ("targets", "template", "best", "giver", "fell_in")
    details = {key: value for key, value in asdict(petition).items() if key not in untold}
    asking = Asked(kind=petition.kind, names=[unit.name for unit in units], parts=list(details.pop("parts", ())))
    return (play.tell(asking, units[0], giver, seen=details),)


def amend(play: Play[U], request: Request) -> None:
    """Put the request in place of the one with its id."""
    play.state = replace(play.state, requests=tuple(request if r.id == request.id else r for r in play.state.requests))


def decide_death_or_note(play: Play[U], request: Request, reason: str, *, approve: bool) -> None:
    """Decide a death, or close a note."""
    if request.kind == "death" and approve:
        approve_death(play, request, play.context.actor, reason)
        return
    withdraw(play, request)
    if request.kind == "death":
        unit = play.put(play[request.unit.id].spared())
        play.tell(Spared(reason=reason, status=unit.status, hp=unit.sheet.hp), unit)
    else:
        told = MishapTold(reason=reason, request=None if request.kind == "mishap" else request.kind)
        play.events.append(told.about(request.unit))


def approve_death(play: Play[U], request: Request, approver: int | None, reason: str = "") -> None:
    withdraw(play, request)
    blow = request.evidence[0] if request.evidence else None
    striker = blow.unit.name if blow and blow.unit and blow.target else ""
    _kill(play, play[request.unit.id], Death(play.context.now, striker, approver), reason)


def succumb(play: Play[U], command: Succumb) -> None:
    """Kill a unit that has a grave wound, at once and with no request. Refuse any other."""
    unit = play[command.unit]
    if unit.sheet.wound != "grave" or unit.status in ("dying", "dead"):
        raise NotGrave(unit=unit.name)
    play.tell(Succumbed(), unit)
    unit = replace(unit, sheet=replace(unit.sheet, hp_lost=unit.sheet.max_hp))
    _kill(play, unit, Death(play.context.now, "", play.context.actor))


def _kill(play: Play[U], unit: U, death: Death, reason: str = "") -> None:
    unit = play.put(unit.killed(death))
    survivor = bool(unit.sheet.death and unit.sheet.death.survivor)
    approved = death.approved_by is not None
    play.tell(Died(kind=unit.sheet.KIND, survivor=survivor, approved=approved, reason=reason or None), unit)
