"""What hurts or heals a unit at the end of each of its turns."""

from rules import health
from rules.commands import Damage
from rules.encounter import U
from rules.event_types import Care, Healed
from rules.game import Play
from rules.gear.modifiers import Condition
from rules.health import adjustments


def take_effect(play: Play[U], unit_id: int) -> None:
    """Apply one turn's damage, then healing, from the unit's conditions and gear."""
    sources = [s for s in play[unit_id].modifier_sources if not isinstance(s, Condition) or s.since <= play.state.round]
    for source in sources:
        if source.hurts and play[unit_id].able:
            blow = Damage(targets=(unit_id,), amount=source.hurts, type=source.type)
            adjustments.deal(play, play[unit_id], adjustments.rolled_amount(play, source.hurts), blow, source.name)
    for source in sources:
        if source.heals and (unit := play[unit_id]).able and (room := play.state.healable(unit, unit.sheet.hp_lost)):
            roll = adjustments.rolled_amount(play, source.heals)
            given = Care(care="", amount=min(roll.total, room), dice=roll.text, condition=source.name)
            play.tell(Healed(given=given), unit)
            health.restore(play, unit, min(roll.total, room), temporary=False)
