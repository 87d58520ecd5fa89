"""Named conditions, and the passing of rounds that ends them."""

from dataclasses import replace

from rules import limits, refusals
from rules.commands import PutCondition, RemoveCondition
from rules.encounter import U
from rules.event_types import ConditionAdded, ConditionEnded, Ignored, LeftOut, RoundOpened
from rules.game import Play
from rules.gear import modifiers
from rules.gear.modifiers import Affliction, Condition, Definition
from rules.names import fold, valid_name

_ALWAYS_TOLD = dict.fromkeys(("attack", "ac", "damage", "mba"), 0)  # released fields of an export


def impose(play: Play[U], unit: U, condition: Condition) -> U:
    """Put the condition on, in place of one with the same name and holder, and return the unit."""
    others = (c for c in unit.conditions if (fold(c.name), c.holder) != (fold(condition.name), condition.holder))
    return play.put(replace(unit, conditions=(*others, condition)))


def end(play: Play[U], unit: U, condition: Condition) -> U:
    unit = play.put(replace(unit, conditions=tuple(held for held in unit.conditions if held != condition)))
    if not unit.has(condition.name):
        play.tell(ConditionEnded(condition=condition.name), unit)
    return unit


def lift(play: Play[U], unit: U, name: str) -> U:
    """Take the named condition off, and return the unit. A lasting one stays: only a GM removes that."""
    return play.put(replace(unit, conditions=tuple(c for c in unit.conditions if fold(c.name) != fold(name))))


def _affliction(unit: U, name: str) -> Affliction | None:
    return next((held for held in unit.sheet.afflictions if fold(held.name) == fold(name)), None)


def _require_room(unit: U, name: str) -> None:
    if not unit.has(name) and len(unit.all_conditions) >= limits.CONDITIONS:
        raise refusals.TooManyConditions(limit=limits.CONDITIONS)


def _put_on(play: Play[U], unit: U, meant: Definition, rounds: int | None) -> None:
    _require_room(unit, meant.name)
    # It is on before its length is worked out, since an action that it gives makes this turn count.
    unit = impose(play, unit, condition := meant.as_condition)
    span = play.game.turns.span(play, unit, rounds or 1)
    until, awaits = (span.until, span.awaits) if rounds else (None, ())
    unit = impose(play, unit, replace(condition, since=span.since, until=until, awaits=awaits))
    told = ConditionAdded(condition=meant.name, until=until, modifiers=_ALWAYS_TOLD | meant.modifiers, rounds=rounds)
    play.tell(told, unit)


def _afflict(play: Play[U], unit: U, meant: Definition) -> None:
    _require_room(unit, meant.name)
    form = unit.sheet.gear_form(Affliction.KIND)
    usable = form.defaults(unit.sheet.all_custom).keys() - (unit.sheet.FOREIGN or ())
    kept = {name: value for name, value in meant.modifiers.items() if name in usable}
    sheet = unit.sheet.with_gear(unit.sheet.written(form, {"name": meant.name} | kept))
    unit = lift(play, replace(unit, sheet=sheet.marked_as_hurt()), meant.name)
    play.tell(ConditionAdded(condition=meant.name, until=None, modifiers=_ALWAYS_TOLD | kept, lasting=True), unit)


def meaning(play: Play[U], name: str) -> Definition:
    """Return the campaign's definition of the condition. One that it does not define is only a label."""
    return modifiers.defined(play.context.conditions, name) or Definition(name=name)


def inflict(play: Play[U], unit_id: int, condition: str, rounds: int | None) -> None:
    """Put on the condition of gear or of a result, if there is one. The dice are cast, so nothing is refused."""
    if not condition or not (unit := play[unit_id]).able or _affliction(unit, condition):
        return
    try:
        _put_on(play, unit, meaning(play, condition), rounds)
    except refusals.TooManyConditions as full:
        play.tell(LeftOut(code=full.code, details=full.facts), unit)


def put(play: Play[U], command: PutCondition) -> None:
    """Put a condition on the targets. Between fights, or if it is lasting, it goes on their sheets."""
    between_fights, meant = play.state.phase == "camp", meaning(play, valid_name(command.name))
    if command.rounds is not None:
        if between_fights or command.lasting:
            raise (
                refusals.NoRoundsBetweenFights()
                if between_fights
                else refusals.EitherOption(first="rounds", second="lasting")
            )
        if not 1 <= command.rounds <= limits.QUANTITY:
            raise refusals.OutOfRange(field="rounds", low=1, high=limits.QUANTITY)
    if command.modifiers and modifiers.defined(modifiers.STANDARD, meant.name):
        meant = Definition(name=valid_name(command.name))  # typed modifiers replace a standard one's meaning
    meant = meant.amended(command.modifiers, modifiers.custom_modifiers(*meant.custom, *command.modifiers))
    typed = {name: getattr(meant, name) for name in command.modifiers if name in modifiers.NAMES}
    for unit in [play[target] for target in dict.fromkeys(command.targets)]:
        unit.sheet.require_supported(Definition(name=meant.name, **typed))
        if between_fights or command.lasting or _affliction(unit, meant.name):
            _afflict(play, unit, meant)
        else:
            _put_on(play, unit, meant, command.rounds)
    for option in sorted(meant.custom.keys() - Definition.defaults(play.game.sheets[0].CUSTOM).keys()):
        play.tell(Ignored(option=option), play[command.targets[0]], audience="gm")


def remove(play: Play[U], command: RemoveCondition) -> None:
    """End a unit's condition, even a lasting one. Refuse one that only its zone gives."""
    unit = play[command.unit]
    if not unit.has(command.name):
        raise refusals.NoSuchCondition(unit=unit.name, name=command.name)
    if not replace(unit, ground=None).has(command.name):
        raise refusals.HeldByZone(unit=unit.name, condition=command.name, zone=unit.place)
    if lasting := _affliction(unit, command.name):
        unit = replace(unit, sheet=unit.sheet.without(lasting.name))
    play.tell(ConditionEnded(condition=command.name), lift(play, unit, command.name))


def open_round(play: Play[U]) -> None:
    """End the conditions that ran out with the last round, and start the next."""
    for unit in list(play.units.values()):
        for condition in unit.conditions:
            if condition.until is not None and condition.until <= play.state.round:
                unit = end(play, unit, condition)
    opened_at = (*play.state.opened_at[-3:], play.context.now)
    play.state = replace(play.state, round=play.state.round + 1, opened_at=opened_at)
    play.round_rolled = False
    play.new_moment()
    play.tell(RoundOpened(round=play.state.round))
