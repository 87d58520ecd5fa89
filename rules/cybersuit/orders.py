"""A suit's turn, played from its orders through the same handlers as a typed one."""

from dataclasses import replace

from rules import approach, plans, reach, tactics
from rules.actions import triggers
from rules.commands import Action, Attack, Move, Orders, Pass, PickUp
from rules.cybersuit import attack, deeds, turns
from rules.cybersuit.sheet import Mecha
from rules.encounter import GRAPPLED, PRONE
from rules.encounter.zones import way
from rules.event_types import Bound, Hindered, Spoke, WordsReturned
from rules.game import Play, trials
from rules.orders import account_for, choose_action, choose_target
from rules.refusal import Refusal
from rules.refusals import OutOfReach
from rules.tactics import default_orders


def obey(play: Play[Mecha], unit: Mecha, orders: Orders) -> None:
    legs = orders.legs
    for at, leg in enumerate(legs, 1):
        if not _free(play[unit.id]):
            break
        if leg.aim == "ask" and (obstacle := plans.obstacle(play, play[unit.id], leg)):
            plans.thwart(play, unit, leg, obstacle)
            return
        later = [plans.cost(play.game, unit, each) for each in legs[at:]]
        if leg.deed:
            if isinstance(action := _deed(play, play[unit.id], leg, spare="move" not in later), Action):
                _do(play, action)
            elif plans.thwart(play, unit, leg, action):
                return
        elif leg.do == "move":
            _move(play, play[unit.id], leg, last=not later, spare=set(later) <= {"free"})
        else:
            if leg.aim == "ask" and (why := _beyond_reach(play, play[unit.id], leg, spare="move" not in later)):
                plans.thwart(play, unit, leg, why)
                return
            _attack(play, play[unit.id], leg, last=not later, spare="move" not in later)
    _use_the_rest(play, unit, legs)
    turns.finish(play, unit.id)


def _free(unit: Mecha) -> bool:
    return unit.able and not unit.stopped()


def _do(play: Play[Mecha], action: Action) -> None:
    play.game.handlers[type(action)](play, action)
    triggers.fire(play)


def _use_the_rest(play: Play[Mecha], unit: Mecha, legs: list[Orders]) -> None:
    """Standard actions that are left go to more of the same attack. An NPC that was given none has its usual one."""
    attacks = [leg for leg in legs if leg.do == "attack" and leg.intent == "damage"]
    if not attacks and (unit.players or not any(leg.deed for leg in legs)):
        return
    leg = attacks[-1] if attacks else default_orders(play, unit)
    while _free(unit := play[unit.id]) and unit.standards and not unit.stopped("attack"):
        if leg.target is not None and not (leg.target in play.units and play[leg.target].able):
            leg = replace(leg, target=None)
        target = choose_target(play, unit, leg)
        action = _ability(play, unit, leg, spare=True) or choose_action(unit, leg, target)
        more = approach.within_range(play, unit, leg, action) if isinstance(action, Attack) else action
        if more is None or isinstance(more, Pass | PickUp):
            return
        _do(play, replace(more, say=""))


def _ability(play: Play[Mecha], unit: Mecha, leg: Orders, *, spare: bool) -> Action | None:
    """One that costs no standard action comes first, since it may be for the attack. `spare` lets it take the move."""
    if not tactics.left_to_itself(unit, leg):
        return None
    cheap = ("free", "move") if unit.moves and spare else ("free",)
    use = tactics.choose_ability(play, unit, leg, lambda item: item.cost in cheap)
    return use or tactics.choose_ability(play, unit, leg, lambda item: item.cost in ("", "standard"))


def _move(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool, spare: bool) -> None:
    """It takes a standard action only if that is `spare`."""
    if name := unit.stopped("move"):
        play.tell(Bound(condition=name, stops="move"), unit)
        _do_nothing(play, unit, leg, last=last)
    elif deeds.held_fast(unit):
        play.tell(Hindered(why="held"), unit)
        _do_nothing(play, unit, leg, last=last)
    elif (to := approach.next_stop(play, unit, leg.to)) is None:
        play.tell(Hindered(why="zone-gone", to=leg.to), unit)
        _do_nothing(play, unit, leg, last=last)
    elif unit.moves or (spare and unit.standards):
        deeds.move(play, Move(unit=unit.id, to=to, say=leg.say), twice=spare)
    else:
        play.tell(Hindered(why="spent", say=leg.say), unit)


def _mobile(unit: Mecha) -> bool:
    return _free(unit) and not (unit.stopped("move") or unit.has(PRONE) or unit.has(GRAPPLED))


def _way_in(play: Play[Mecha], unit: Mecha, leg: Orders) -> tuple[str, ...]:
    return approach.way_in(play, unit, leg, limit=reach.TOUCH if leg.intent == "disarm" else None)


def _close_in(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool) -> None:
    """Its standard action goes on a second move only where that brings its first blow a turn closer."""
    while (ahead := _way_in(play, unit, leg)) and _mobile(unit):
        if not (unit.moves or (last and unit.standards and len(ahead) > 1)):
            return
        deeds.move(play, Move(unit=unit.id, to=ahead[0]))
        unit = play[unit.id]


def _beyond_reach(play: Play[Mecha], unit: Mecha, leg: Orders, *, spare: bool) -> Refusal | None:
    """Why this turn cannot bring the named target within range."""
    short = len(_way_in(play, unit, leg))
    if leg.target is None or short <= (spare and bool(unit.moves) and _mobile(unit)):
        return None
    field, target = play.state.zones, play[leg.target]
    return trials.refused(lambda: reach.require(field, unit, target, reach.distance(field, unit, target) - short))


def _deed(play: Play[Mecha], unit: Mecha, leg: Orders, *, spare: bool) -> Action | Refusal:
    """A `spare` move takes it towards a target that is out of range. A plan that asks moves only if that is enough."""
    why = plans.due(play, unit, leg)
    if not (isinstance(why, OutOfReach) and spare and unit.moves and _mobile(unit)):
        return why
    if leg.aim == "ask" and why.distance > why.range + 1:
        return why
    deeds.move(play, Move(unit=unit.id, to=way(play.state.zones, unit.place, why.zone)[0]))
    return plans.due(play, play[unit.id], leg)


def _attack(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool, spare: bool) -> None:
    """A `spare` move is spent taking back a weapon or getting up, if need be."""
    target = choose_target(play, unit, leg)
    if leg.do == "attack" and unit.standard and unit.moves:
        if leg.intent != "disarm" and isinstance(choose_action(unit, leg, target), PickUp):
            deeds.pick_up(play, _retrieval(unit, leg))
        elif unit.has(PRONE) and spare and not unit.stopped("move"):
            deeds.move(play, Move(unit=unit.id))
    if spare:
        _close_in(play, play[unit.id], leg, last=last)
    said, standards = leg.say, play[unit.id].standards
    while _free(unit := play[unit.id]) and (use := _ability(play, unit, leg, spare=spare)):
        _do(play, replace(use, say=said))
        said = ""
    if _free(unit) and unit.standards >= standards:
        _strike(play, unit, replace(leg, say=said) if said != leg.say else leg, last=last)


def _strike(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool) -> None:
    target = choose_target(play, unit, leg)
    disarm = target and leg.intent == "disarm" and Attack(unit=unit.id, target=target.id, intent="disarm")
    action = replace(disarm, bonus=leg.bonus, say=leg.say) if disarm else choose_action(unit, leg, target)
    if leg.do == "attack" and (name := unit.stopped("attack")):
        play.tell(Bound(condition=name, stops="attack"), unit)
        action = Pass(unit=unit.id)
    elif not unit.standards:
        action = Pass(unit=unit.id)
    else:
        account_for(play, unit, replace(leg, weapon="") if disarm else leg, action, target)
    if isinstance(action, Attack):
        in_range = (
            (None if _way_in(play, unit, leg) else action) if disarm else approach.within_range(play, unit, leg, action)
        )
        if in_range is None:
            play.tell(Hindered(why="out-of-range"), unit)
        action = in_range or Pass(unit=unit.id)
    if isinstance(action, Attack):
        attack.attack(play, action)
    elif isinstance(action, PickUp):
        deeds.pick_up(play, replace(_retrieval(unit, leg), say=leg.say))
    elif not (unit.standards or unit.moves):
        play.tell(Hindered(why="out-of-range" if _way_in(play, unit, leg) else "spent", say=leg.say), unit)
    else:
        _do_nothing(play, unit, leg, last=last)


def _do_nothing(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool) -> None:
    if leg.do == "attack" and leg.say and leg.aim != "pass":  # it tells of a blow that was never struck
        play.events.append(WordsReturned(say=leg.say).about(unit.who_for()))
        leg = replace(leg, say="")
    if last and (unit.standards or unit.moves):
        turns.end_turn(play, Pass(unit=unit.id, say=leg.say))
    elif leg.say:
        play.tell(Spoke(say=leg.say), unit)


def _retrieval(unit: Mecha, leg: Orders) -> PickUp:
    usual = unit.sheet.usual_weapon
    wanted = leg.weapon or (usual.name if usual else "")
    return PickUp(unit=unit.id, weapon=wanted if wanted in unit.dropped else "")
