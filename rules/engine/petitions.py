"""What a player asks of a GM: filing it, working out its effect in a dry run, and deciding it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import commands as c
from rules import counters, duels, gifts, limits, refusals, roster
from rules.actions import first_aid, triggers
from rules.dice import Dice, Formula, RandomDice, Roll, parse_amount
from rules.encounter import Encounter, Request, U, Unit
from rules.engine import gathering
from rules.event_types import Approved, Changed, Declined, Kept, Lapsed
from rules.events import Event
from rules.game import Game, Handlers, Play
from rules.game.play import Context, T, Thrower
from rules.health import adjustments
from rules.names import tidy
from rules.refusal import Refusal
from rules.requests import approvals, changes, outliers
from rules.roster import drafts, refits
from rules.views import PUBLIC, sight_of

HANDLERS: Handlers = {
    c.Join: roster.join,
    c.Damage: adjustments.damage,
    c.Heal: adjustments.heal,
    c.Repair: adjustments.repair,
    c.Refit: refits.refit_units,
    c.Treat: first_aid.treat,
    c.Count: counters.count,
    c.Revise: gathering.revise,
    c.Vouch: drafts.vouch,
    c.Give: gifts.give,
    c.Loot: gifts.give,
}
# These say that nothing is left to do. Any other refusal may pass.
_MOOT = (
    refusals.NothingToAsk,
    refusals.NotHurt,
    refusals.NoneHurt,
    refusals.NothingToRepair,
    refusals.NoneToRepair,
    refusals.NoSuchGear,
    refusals.AlreadyJoined,
    refusals.IsDead,
    refusals.UnitGone,
)


@dataclass(frozen=True)
class Preview:
    """What approving a request would do, as things stand."""

    effect: tuple[Event, ...] = ()  # a `Changed` for each unit
    obstacle: Refusal | None = None

    @property
    def moot(self) -> bool:
        return isinstance(self.obstacle, _MOOT)


def fingerprint(request: Request, effect: tuple[Event, ...]) -> int:
    return changes.fingerprint(effect, edit=isinstance(request.petition, c.Refit | c.Revise))


@dataclass(frozen=True)
class _Dodges:
    """Dice by which every dodge fails, or every one succeeds."""

    fail: bool

    def roll(self, sides: int) -> int:
        return 1 if self.fail else sides


class _DryRun(Play[U]):
    """A play that is thrown away, in which every amount comes out at its least, or at its most."""

    def __init__(self, game: Game[U], state: Encounter[U], context: Context, dice: Dice, *, most: bool) -> None:
        super().__init__(game, state, replace(context, dice=dice))
        self._most = most

    def roll_all(self, rolling: Callable[[Thrower], T], meaning: Callable[[T], Hashable]) -> T:
        """Roll a test, such as a dodge, with the run's own dice: it is no amount."""
        return rolling(Play(self.game, self.state, self.context))

    def throw(self, formula: Formula) -> Roll:
        return Roll(int(formula.bounds[self._most]), "")


def _carry_out(play: Play[U], petition: c.Adjustment) -> None:
    handler = play.game.handler(petition) or HANDLERS.get(type(petition))
    if handler is None:
        raise refusals.NotInGame(system=play.game.name)
    handler(play, petition)


def _units_after(
    game: Game[U], state: Encounter[U], petition: c.Adjustment, context: Context, *, most: bool
) -> dict[int, U]:
    dice = _Dodges(fail=most) if isinstance(petition, c.Damage) else RandomDice(0)
    play = _DryRun(game, state, context, dice, most=most)
    _carry_out(play, petition)
    if not isinstance(petition, c.Join):  # what a sheet does as it arrives is its first move
        triggers.fire(play)
    # A camp keeps only the sheets, and nothing that a fight counts beside them.
    for number in petition.involved if state.phase == "camp" else ():
        if number in play.units:
            play.put(roster.new_unit(game, number, play[number].sheet))
    return play.units


def _whole(unit: Unit, petition: c.Vouch) -> Event:
    """Return all that is written on a draft, with what stands out."""
    if unit.sheet.death:
        raise refusals.IsDead(unit=unit.name)
    unusual = outliers.standing_out(unit.sheet, petition.best) or None
    return Changed(changes=list(changes.differences(None, unit, unit)), outliers=unusual).about(unit.who)


def _effect(game: Game[U], state: Encounter[U], petition: c.Adjustment, context: Context) -> tuple[Event, ...]:
    if isinstance(petition, c.Give):
        return gifts.effect(Play(game, state, context), petition)
    before, least = {unit.id: unit for unit in state.units}, _units_after(game, state, petition, context, most=False)
    if isinstance(petition, c.Vouch):
        return tuple(_whole(before[target], petition) for target in petition.targets)
    certain = isinstance(petition, c.Join | c.Refit | c.Revise)
    most = least if certain else _units_after(game, state, petition, context, most=True)
    touched = (key for key in before | least if not before.get(key) is least.get(key) is most.get(key))
    found = (changes.diff_unit(before.get(key), least.get(key), most.get(key)) for key in touched)
    if effect := tuple(filter(None, found)):
        return effect
    raise refusals.NothingToAsk()


def _preview(game: Game[U], state: Encounter[U], petition: c.Adjustment, context: Context) -> Preview:
    try:
        return Preview(_effect(game, state, petition, context))
    except Refusal as refusal:
        return Preview(obstacle=refusal)


def preview(game: Game[U], state: Encounter[U], request: Request, context: Context) -> Preview:
    """Return what approving the request would change, by the real rules. No die is rolled."""
    if request.petition:
        return _preview(game, state, request.petition, context)
    if request.is_note:
        return Preview()
    play = Play(game, state, context)
    before = play[request.unit.id]
    approvals.approve_death(play, request, None)
    return Preview(tuple(filter(None, [changes.diff_unit(before, play[before.id])])))


def _gather(play: Play[U], petition: c.Adjustment) -> bool:
    """Add a change to the asker's request for that sheet. Return False if none waits that could take it."""
    state, unit = play.result(), play[petition.targets[0]]
    request = gathering.waiting(state.requests, unit.id, play.context.actor)
    if not request or (so_far := preview(play.game, state, request, play.context)).obstacle:
        return False
    if isinstance(petition, c.Refit):  # for its refusal: among others, an edit of missing gear is only left out
        refits.refit(gathering.as_asked(unit.sheet, request), petition)
    edits = (*gathering.edits_of(request.petition), *gathering.edits_of(petition))
    whole = c.Revise(targets=petition.targets, edits=edits)
    found = _preview(play.game, state, whole, play.context)
    if found.moot:  # it takes back all that was asked for
        lapse(play, request)
        return True
    if found.obstacle or found.effect == so_far.effect:
        raise found.obstacle or refusals.AlreadyAsked()
    if sum(len(edit.parts) if isinstance(edit, c.Refit) else 1 for edit in edits) > limits.GATHERED:
        raise refusals.TooManyChanges(limit=limits.GATHERED)
    evidence = (*request.evidence, *approvals.tell_asked(play, petition, [unit]))
    grown = replace(request, kind=whole.kind, petition=whole, evidence=evidence, effect=found.effect)
    approvals.amend(play, replace(grown, version=play.serial()))
    return True


def ask(play: Play[U], command: c.Ask) -> None:
    """File the petition for a GM, with its effect. An impossible one is refused only if the asker may know why."""
    petition = command.petition
    if isinstance(petition, c.Damage | c.Heal | c.Repair) and petition.amount:
        parse_amount(petition.amount)
    if isinstance(petition, c.Damage):
        tidy(petition.reason, limits.NOTE)
        tidy(petition.type, limits.NAME)
    if isinstance(petition, c.Count):
        tidy(petition.reason, limits.NOTE)
    if command.informed and gathering.edits_of(petition) and _gather(play, petition):
        return
    found = _preview(play.game, play.result(), petition, play.context)
    if found.obstacle and command.informed:  # to anyone else, a refusal would give a secret away
        raise found.obstacle
    deciders = duels.deciders(play, petition) if play.state.duel and isinstance(petition, c.Join) else ()
    approvals.file_petition(play, petition, found.effect)
    approvals.amend(play, replace(play.state.requests[-1], deciders=deciders))


def decide(play: Play[U], decision: c.Decide) -> None:
    """Approve and carry out a request, or decline it. Refuse an approval if its effect has changed since shown."""
    request = next((r for r in play.state.requests if r.id == decision.request), None)
    if request is None:
        raise refusals.AlreadyDecided()
    reason = tidy(decision.reason, limits.NOTE)
    turned_away = isinstance(request.petition, c.Join | c.Give) and not decision.approve  # a sheet may be gone, or busy
    found = Preview() if turned_away else preview(play.game, play.result(), request, play.context)
    if decision.approve and found.obstacle:
        raise found.obstacle
    if decision.approve and decision.shown not in (None, fingerprint(request, found.effect)):
        raise refusals.EffectChanged()
    if not (petition := request.petition):
        approvals.decide_death_or_note(play, request, reason, approve=decision.approve)
        return
    approvals.withdraw(play, request)
    amount = petition.amount if isinstance(petition, c.Damage | c.Heal | c.Repair) else ""
    verdict = Approved if decision.approve else Declined
    play.events.append(verdict(request=request.kind, reason=reason, amount=amount or None).about(request.unit))
    # Whatever else is approved tells its own result.
    edit = isinstance(petition, c.Refit | c.Revise)
    if not isinstance(petition, c.Join | c.Vouch) and (edit or not decision.approve):
        play.events += (changes.summarise(each, made=decision.approve) for each in found.effect or request.effect or ())
    if decision.approve:
        _carry_out(play, petition)
    else:
        duels.turn_away(play, request)


def lapse(play: Play[U], request: Request) -> None:
    approvals.withdraw(play, request)
    play.events.append(Lapsed(request=request.kind).about(request.unit))


def lapse_by_id(play: Play[U], command: c.Lapse) -> None:
    for request in [request for request in play.state.requests if request.id == command.request]:
        lapse(play, request)


def _about(request: Request, units: Sequence[Unit]) -> Request:
    asked = request.evidence[0]
    asked = replace(asked, unit=units[0].who, seen=asked.seen | {"names": [unit.name for unit in units]})
    return replace(request, unit=units[0].who, npc=units[0].npc, evidence=(asked,))


def _narrowed(request: Request, petition: c.Adjustment, targets: Sequence[int], known: Mapping[int, Unit]) -> Request:
    """Return the request for only some of its targets."""
    if len(targets) == len(petition.unique_targets):
        return request
    effect = request.effect and tuple(each for each in request.effect if each.unit and each.unit.id in targets)
    petition = replace(petition, targets=tuple(targets))
    return replace(_about(request, [known[target] for target in targets]), petition=petition, effect=effect)


def _outlives_the_fight(play: Play[U], petition: c.Adjustment) -> bool:
    """Return whether the petition is about players' sheets that have just left, and can be done between fights."""
    sheets = {number: play.released.get(number) for number in petition.involved}
    units = tuple(roster.new_unit(play.game, n, sheet) for n, sheet in sheets.items() if sheet and sheet.owner)
    camp: Encounter[Any] = Encounter(system=play.state.system, phase="camp", units=units)
    return not isinstance(petition, c.Join) and not _preview(play.game, camp, petition, play.context).obstacle


def _split_request(
    play: Play[U], request: Request, petition: c.Adjustment, known: Mapping[int, Unit]
) -> Request | None:
    """Split a request whose units have not all stayed. Return the part that leaves with its sheets, if any."""
    stays = {n for n in play.units if n not in play.released} if play.state.phase != "ended" else set()
    leaving = [n for n in petition.unique_targets if _outlives_the_fight(play, replace(petition, targets=(n,)))]
    staying = [n for n in petition.unique_targets if stays.issuperset(replace(petition, targets=(n,)).involved)]
    if staying:
        approvals.amend(play, _narrowed(request, petition, staying, known))
    elif leaving:
        approvals.withdraw(play, request)
    else:
        lapse(play, request)
    if not leaving:
        return None
    kept = _narrowed(request, petition, leaving, known)
    play.events.append(Kept(request=request.kind, number=request.id).about(kept.unit))
    return kept


def _carry_over(play: Play[U], request: Request, gift: c.Give) -> Request | None:
    """Return a gift's request as it leaves a fight that has ended. One for a copy lapses."""
    if min(gift.targets) < 0:
        lapse(play, request)
        return None
    approvals.withdraw(play, request)
    play.events.append(Kept(request=request.kind, number=request.id).about(request.unit))
    return request


def settle(play: Play[U], before: Encounter[U]) -> tuple[Request, ...]:
    """Lapse the requests that a step has left with nothing to do, and return those that leave with their sheets."""
    waiting = [(request, request.petition) for request in play.state.requests if request.petition]
    if not waiting:
        return ()
    old, kept = {unit.id: unit for unit in before.units}, list[Request | None]()
    public = sight_of(PUBLIC, play.units.values(), play.settings)
    for request, petition in waiting:
        units = [play.units.get(number) for number in petition.involved]
        gone = any(n in play.released or (n in old and n not in play.units) for n in petition.involved)
        if gone and play.state.phase == "camp":
            lapse(play, request)
        elif isinstance(petition, c.Give):  # it reaches sheets outside the fight, so it stays until the end
            kept += [_carry_over(play, request, petition)] if play.state.phase == "ended" else []
        elif gone or play.state.phase == "ended":
            kept.append(_split_request(play, request, petition, old | play.units))
        # A lapse tells the channel that there is nothing to mend, which of an enemy may be a secret.
        elif all(unit and public.knows_unit(unit) for unit in units) and any(
            unit is not old.get(unit.id) for unit in units if unit
        ):
            found = _preview(play.game, play.result(), petition, play.context)
            if found.moot:
                lapse(play, request)
            elif isinstance(petition, c.Vouch) and found.effect not in ((), request.effect):  # the draft was edited
                now = _about(request, [play[request.unit.id]])
                approvals.amend(play, replace(now, effect=found.effect, version=play.serial()))
    return tuple(filter(None, kept))
