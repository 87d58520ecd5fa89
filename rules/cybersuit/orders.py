"""A suit's turn, played from its orders through the same handlers as a typed one."""

from dataclasses import replace

from rules.commands import Attack, Move, Orders, Pass, PickUp
from rules.cybersuit import attack, deeds, turns
from rules.cybersuit.sheet import Mecha
from rules.encounter import PRONE
from rules.event_types import Hindered, Spoke
from rules.game import Play
from rules.orders import account_for, choose_action, choose_target


def obey(play: Play[Mecha], unit: Mecha, orders: Orders) -> None:
    legs = orders.legs
    for at, leg in enumerate(legs, 1):
        if leg.do == "move":
            _move(play, play[unit.id], leg, last=at == len(legs))
        else:
            _attack(play, play[unit.id], leg, last=at == len(legs))
    turns.finish(play, unit.id)


def _move(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool) -> None:
    """It never takes the action that an attack after it needs."""
    if deeds.held_fast(unit):
        play.tell(Hindered(why="held"), unit)
        _do_nothing(play, unit, leg, last=last)
    elif unit.moves or (last and (unit.standard or unit.extra)):
        deeds.move(play, Move(unit=unit.id, to=leg.to, say=leg.say), twice=last)
    else:
        play.tell(Hindered(why="spent", say=leg.say), unit)


def _attack(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool) -> None:
    """A spare move is spent taking back a weapon or getting up, if need be."""
    target = choose_target(play, unit, leg)
    disarm = target and leg.intent == "disarm" and Attack(unit=unit.id, target=target.id, intent="disarm")
    if leg.do == "attack" and unit.standard and unit.moves:
        if not disarm and isinstance(choose_action(unit, leg, target), PickUp):
            deeds.pick_up(play, _retrieval(unit, leg))
        elif unit.has(PRONE) and last:
            deeds.move(play, Move(unit=unit.id))
    unit = play[unit.id]
    action = replace(disarm, bonus=leg.bonus, say=leg.say) if disarm else choose_action(unit, leg, target)
    if not (unit.standard or unit.extra):
        action = Pass(unit=unit.id, say=leg.say)
    else:
        account_for(play, unit, replace(leg, weapon="") if disarm else leg, action, target)
    if isinstance(action, Attack):
        attack.attack(play, action)
    elif isinstance(action, PickUp):
        deeds.pick_up(play, replace(_retrieval(unit, leg), say=leg.say))
    elif unit.finished_in == play.state.round:
        play.tell(Hindered(why="spent", say=leg.say), unit)
    else:
        _do_nothing(play, unit, leg, last=last)


def _do_nothing(play: Play[Mecha], unit: Mecha, leg: Orders, *, last: bool) -> None:
    if last and unit.finished_in < play.state.round:
        turns.end_turn(play, Pass(unit=unit.id, say=leg.say))
    elif leg.say:
        play.tell(Spoke(say=leg.say), unit)


def _retrieval(unit: Mecha, leg: Orders) -> PickUp:
    usual = unit.sheet.usual_weapon
    wanted = leg.weapon or (usual.name if usual else "")
    return PickUp(unit=unit.id, weapon=wanted if wanted in unit.dropped else "")
