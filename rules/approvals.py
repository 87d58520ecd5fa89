"""Deaths and players' petitions wait for a GM."""

from dataclasses import asdict, replace

from rules import limits
from rules.commands import Decide, Heal, Join, Petition, Refit, Succumb
from rules.encounter import PARTY, Request, U, Unit
from rules.event_types import Approved, Asked, Declined, Died, Dying, Mishap, MishapTold, NeedsCare, Spared, Succumbed
from rules.events import Event
from rules.game import Play
from rules.names import tidy
from rules.refusals import AlreadyAsked, AlreadyDecided, NotGrave, TooManyRequests
from rules.sheet import Death
from rules.switches import NPC_DEATHS


def _file(play: Play[U], kind: str, unit: Unit, evidence: tuple[Event, ...], petition: Petition | None = None) -> None:
    request = Request(
        id=play.serial(),
        kind=kind,
        unit=unit.who,
        at=play.context.now,
        npc=unit.npc,
        asker=play.context.actor if petition else None,
        petition=petition,
        evidence=evidence,
    )
    play.state = replace(play.state, requests=(*play.state.requests, request))


def withdraw(play: Play[U], request: Request) -> None:
    play.state = replace(play.state, requests=tuple(r for r in play.state.requests if r.id != request.id))


def file_death(play: Play[U], unit: U, blow: Event | None) -> None:
    evidence = () if blow is None else (replace(blow, seen=blow.seen | {"say": ""}),)
    _file(play, "death", unit, evidence)
    if unit.npc and NPC_DEATHS.of(play.settings) == "auto":
        approve_death(play, play.state.requests[-1], approver=None)
    else:
        play.tell(Dying(kind=None if isinstance(unit.sheet, play.game.sheets[0]) else unit.sheet.KIND), unit)


def file_mishap(play: Play[U], unit: U) -> None:
    """A note that blocks nothing. Only a unit's latest is kept."""
    for request in play.state.requests:
        if request.kind == "mishap" and request.unit.id == unit.id:
            withdraw(play, request)
    _file(play, "mishap", unit, ())
    play.tell(Mishap(), unit)


def file_petition(play: Play[U], petition: Petition) -> None:
    asked = [request for request in play.state.requests if request.petition]
    if isinstance(petition, Join | Refit) and any(request.petition == petition for request in asked):
        raise AlreadyAsked()
    if len(asked) >= limits.REQUESTS:
        raise TooManyRequests(limit=limits.REQUESTS)
    if isinstance(petition, Join):
        number = petition.targets[0]
        sheet = play.context.sheets[number]
        units = [Unit(id=number, source=number, name=sheet.name, sheet=sheet, side=PARTY, controller=sheet.owner)]
    else:
        units = [play[target] for target in petition.targets]
    details = {key: value for key, value in asdict(petition).items() if key not in ("targets", "template")}
    asking = Asked(kind=petition.kind, names=[unit.name for unit in units], parts=list(details.pop("parts", ())))
    needs = [
        NeedsCare(wound=unit.sheet.wound, care=unit.sheet.care_needed).about(unit.who)
        for unit in units
        if isinstance(petition, Heal) and petition.treats and unit.sheet.wound
    ]
    _file(play, petition.kind, units[0], (play.tell(asking, units[0], seen=details), *needs), petition)


def decide(play: Play[U], decision: Decide) -> Petition | None:
    """Settles the request, and returns the petition to carry out, if any."""
    request = next((r for r in play.state.requests if r.id == decision.request), None)
    if request is None:
        raise AlreadyDecided()
    reason = tidy(decision.reason, limits.NOTE)
    if request.kind == "death" and decision.approve:
        approve_death(play, request, play.context.actor)
        return None
    withdraw(play, request)
    if request.kind == "death":
        unit = play[request.unit.id]
        unit = play.put(play.game.when_spared(replace(unit, sheet=unit.sheet.spared(), status="out")))
        play.tell(Spared(reason=reason, status=unit.status, hp=unit.sheet.hp), unit)
    elif request.kind == "mishap":
        play.events.append(MishapTold(reason=reason).about(request.unit))
    else:
        kind = Approved if decision.approve else Declined
        play.events.append(kind(request=request.kind, reason=reason).about(request.unit))
    return request.petition if decision.approve else None


def approve_death(play: Play[U], request: Request, approver: int | None) -> None:
    withdraw(play, request)
    blow = request.evidence[0] if request.evidence else None
    striker = blow.unit.name if blow and blow.unit and blow.target else ""
    _kill(play, play[request.unit.id], Death(play.context.now, striker, approver))


def succumb(play: Play[U], command: Succumb) -> None:
    unit = play[command.unit]
    if unit.sheet.wound != "grave" or unit.status in ("dying", "dead"):
        raise NotGrave(unit=unit.name)
    play.tell(Succumbed(), unit)
    _kill(
        play,
        replace(unit, sheet=replace(unit.sheet, hp_lost=unit.sheet.max_hp)),
        Death(play.context.now, "", play.context.actor),
    )


def _kill(play: Play[U], unit: U, death: Death) -> None:
    sheet = replace(unit.sheet, death=death)
    unit = play.put(play.game.when_killed(replace(unit, sheet=sheet, status="dead", queued=None, standing=None)))
    survivor = bool(unit.sheet.death and unit.sheet.death.survivor)
    play.tell(Died(kind=sheet.KIND, survivor=survivor, approved=death.approved_by is not None), unit)
