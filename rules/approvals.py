"""Deaths and players' petitions wait for a GM."""

from dataclasses import asdict, replace

from rules import limits
from rules.commands import Decide, Heal, Join, Petition, Refit, Succumb, Treat
from rules.encounter import PARTY, Request, U, Unit
from rules.event_types import (
    Approved,
    Asked,
    Declined,
    Died,
    Dying,
    Lapsed,
    Mishap,
    MishapTold,
    NeedsCare,
    Spared,
    Succumbed,
    Wipes,
)
from rules.events import Event
from rules.game import Play
from rules.names import fold, tidy
from rules.refusal import Refusal
from rules.refusals import AlreadyAsked, AlreadyDecided, NotGrave, TooManyRequests, WoundWorse
from rules.sheet import Death, Sheet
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
    if isinstance(petition, Join | Refit | Treat) and any(request.petition == petition for request in asked):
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
    needs = [stake.about(unit.who) for unit in units if (stake := _at_stake(unit.sheet, petition))]
    _file(play, petition.kind, units[0], (play.tell(asking, units[0], seen=details), *needs), petition)


def _at_stake(sheet: Sheet, petition: Petition) -> NeedsCare | Wipes | None:
    """What the GM should know before approving, beyond what is asked."""
    if (isinstance(petition, Treat) or (isinstance(petition, Heal) and petition.treats)) and sheet.wound:
        return NeedsCare(wound=sheet.wound, care=sheet.care_needed)
    if isinstance(petition, Refit) and petition.do == "replace":
        kept = {fold(str(part.values["name"])) for part in petition.parts[1:]}
        gear = [piece.name for piece in sheet.gear if fold(piece.name) not in kept]
        hp = max(sheet.hp_lost - int(petition.parts[0].values.get("hp_lost") or 0), 0)
        return Wipes(gear=gear, hp=hp) if gear or hp else None
    return None


def _check_wounds(play: Play[U], request: Request) -> None:
    """An approval stands for the care that the request named, not for whatever the wound has since become."""
    if not (isinstance(heal := request.petition, Heal) and heal.treats and not heal.care):
        return
    named = {e.unit.id: NeedsCare.read(e.seen).care for e in request.evidence if e.kind == NeedsCare.KIND and e.unit}
    for unit in [play[target] for target in heal.each if target in named]:
        try:
            unit.sheet.check_care(named[unit.id])
        except Refusal:
            raise WoundWorse(unit=unit.name, wound=unit.sheet.wound or "") from None


def lapse_cured(play: Play[U]) -> None:
    for request in play.state.requests:
        heal = request.petition
        if (
            isinstance(heal, Heal)
            and heal.treats
            and all(t in play.units and not play[t].sheet.hp_lost for t in heal.targets)
        ):
            withdraw(play, request)
            play.events.append(Lapsed(request=request.kind).about(request.unit))


def decide(play: Play[U], decision: Decide) -> Petition | None:
    """Settles the request, and returns the petition to carry out, if any."""
    request = next((r for r in play.state.requests if r.id == decision.request), None)
    if request is None:
        raise AlreadyDecided()
    reason = tidy(decision.reason, limits.NOTE)
    if request.kind == "death" and decision.approve:
        approve_death(play, request, play.context.actor)
        return None
    if decision.approve:
        _check_wounds(play, request)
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
