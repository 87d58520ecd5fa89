"""Opposed rolls: manoeuvres and hacks."""

from rules import actions, conditions, roster
from rules.cybersuit import shield, turns
from rules.cybersuit.commands import Hack, Manoeuvre
from rules.cybersuit.refusals import NotGrappled
from rules.cybersuit.sheet import Mecha
from rules.encounter import PRONE, Condition
from rules.events import Facts
from rules.frozen import replace
from rules.play import Play
from rules.refusals import FieldRequired

GRAPPLED = "grappled"


def _oppose(play: Play[Mecha], unit: Mecha, target: Mecha, modifiers: tuple[int, int], seen: Facts) -> bool:
    """The attacker rolls first, and ties go to the defender."""
    face, their_face = play.roll(20), play.roll(20)
    total, their_total = face + modifiers[0], their_face + modifiers[1]
    play.tell(
        "contest",
        roster.reveal(play, unit),
        target,
        seen=seen | {"won": total > their_total, "total": total, "their_total": their_total},
        own={"d20": face, "modifier": modifiers[0]},
        theirs={"their_d20": their_face, "their_modifier": modifiers[1]},
    )
    return total > their_total


def _opponent(play: Play[Mecha], unit: Mecha, command: Manoeuvre) -> Mecha:
    target = command.target
    if command.kind == "escape":
        if not unit.has(GRAPPLED):
            raise NotGrappled(unit=unit.name)
        target = next((held.holder for held in unit.conditions if held.holder), target)
    if target is None:
        raise FieldRequired(field="target")
    actions.require_target(unit, play[target])
    return play[target]


def manoeuvre(play: Play[Mecha], command: Manoeuvre) -> None:
    unit = turns.spend(play, command.unit)
    target = _opponent(play, unit, command)
    seen = {"manoeuvre": command.kind, "say": command.say, "bonus": 0 if unit.npc else command.bonus}
    if not _oppose(play, unit, target, (unit.attack_bonus + command.bonus, target.attack_bonus), seen):
        return
    weapon = actions.held_weapon(target)
    match command.kind:
        case "trip":
            conditions.impose(play, target, Condition(PRONE))
        case "grapple":
            conditions.impose(play, target, Condition(GRAPPLED, holder=unit.id))
        case "escape":
            conditions.lift(play, play[unit.id], GRAPPLED)
        case _ if weapon is None:
            play.tell("empty-handed", target)
        case "disarm":
            actions.drop_weapon(play, target)
        case "sunder":
            play.put(replace(target, sheet=target.sheet.fitted(replace(weapon, broken=True))))
            play.tell("sundered", target, seen={"weapon": weapon.name})


def release_holds(play: Play[Mecha]) -> None:
    """A grapple ends when its holder is out."""
    for unit in list(play.units.values()):
        for held in unit.conditions:
            holder = play.units.get(held.holder) if held.holder is not None else unit
            if held.holder is not None and (holder is None or not holder.able or holder.hidden):
                play.tell("condition-ended", conditions.lift(play, unit, held.name), seen={"condition": held.name})


def hack(play: Play[Mecha], command: Hack) -> None:
    unit, target = turns.spend(play, command.unit), play[command.target]
    actions.require_target(unit, target)
    resistance = shield.AGAINST_REMOTE_HACKS if command.remote and target.shield else 0
    seen = {"manoeuvre": "hack", "remote": command.remote, "say": command.say}
    _oppose(play, unit, target, (unit.sheet.scanner, target.sheet.scanner + resistance), seen)
