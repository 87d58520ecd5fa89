"""Using a healing item between fights."""

from rules import actions, health
from rules.actions import abilities
from rules.commands import Treat
from rules.encounter import U
from rules.event_types import Used
from rules.game import Play
from rules.refusals import ItemEmpty, NoCure, NoSuchGear, NotHurt, OtherSide, TooManyTargets


def treat(play: Play[U], command: Treat) -> None:
    """Spend one use of a healing item on units of the healer's side, with one roll for all. It costs no action."""
    healer, patients = play[command.healer], [play[target] for target in command.unique_targets]
    item = healer.sheet.item(command.item)
    actions.require_able(healer)
    if item is None:
        raise NoSuchGear(unit=healer.name, name=command.item)
    if not item.heal or item.when:
        raise NoCure(unit=healer.name, item=item.name)
    if item.left == 0:
        raise ItemEmpty(unit=healer.name, item=item.name)
    if len(patients) > item.most_targets:
        raise TooManyTargets(item=item.name, limit=item.most_targets)
    for patient in patients:
        health.require_alive(patient)
        play.game.check_target(healer, patient)
        if patient.side != healer.side:
            raise OtherSide(unit=healer.name, target=patient.name)
    if not (item.temporary or any(patient.sheet.hp_lost for patient in patients)):
        raise NotHurt(unit=patients[0].name)
    healer = abilities.spend(play, healer, item)
    roll = abilities.healing(play, healer, item)
    other = patients[0] if len(patients) == 1 and patients[0].id != healer.id else None
    play.tell(Used(item=item.name, say="", dice=roll.text), healer, other)
    for patient in patients:
        health.restore(play, play[patient.id], roll.total, temporary=item.temporary)
