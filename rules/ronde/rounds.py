"""What ships and their wings add to declared rounds."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules import actions
from rules import commands as c
from rules.facts import FactSet
from rules.game import Play
from rules.game.turn_structure import Handlers, Settings
from rules.orders import foes, tactics
from rules.ronde import attack, fleet, wings
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Hold, Recall, RondeAttack
from rules.ronde.events import Craft, ShipOrder
from rules.ronde.refusals import PeopleOnly, ShipsOnly, StationCannotMove
from rules.ronde.sheet import BOMBERS, FIGHTERS, Ship
from rules.turns.declared import DeclaredRounds
from rules.turns.declared.unit import SELF


class RondeRounds(DeclaredRounds[Combatant]):
    after_attacks: ClassVar = (Deploy, Recall)

    @property
    def handlers(self) -> Handlers:
        return {**super().handlers, Hold: wings.hold}

    def check(self, play: Play[Combatant], action: c.Action) -> c.Action:
        unit = play[action.unit]
        if isinstance(action, Deploy | Recall):
            actions.require_free(unit)
            if not isinstance(unit.sheet, Ship):
                raise ShipsOnly(unit=unit.name)
            fleet.check_flight(unit, action)
            return action
        item = unit.sheet.item(action.item) if isinstance(action, c.Use) else None
        if unit.able and not unit.stopped() and (isinstance(action, c.Move | c.Flee) or (item and item.moves)):
            _require_mobile(unit)
        return super().check(play, action)

    def check_attack(self, play: Play[Combatant], attack: c.Attack) -> c.Attack:
        assert isinstance(attack, RondeAttack)
        if isinstance(play[attack.unit].sheet, Ship):
            return fleet.check(play, attack)
        if attack.part or attack.using:
            raise ShipsOnly(unit=play[attack.unit].name)
        return super().check_attack(play, attack)

    def check_order(self, unit: Combatant, action: c.Action) -> None:
        if isinstance(action, c.Move):
            _require_mobile(unit)
        elif isinstance(unit.sheet, Ship) and {"weapon", "intent"} & action.details.keys():
            raise PeopleOnly(unit=unit.name)

    def own_facts(self, unit: Combatant, action: c.Action) -> FactSet | None:
        if isinstance(action, Deploy | Recall):
            moved = fleet.craft_moved(unit, action)
            return ShipOrder(craft=Craft(fighters=moved[FIGHTERS], bombers=moved[BOMBERS]))
        return ShipOrder(part=action.part, using=action.using) if isinstance(action, RondeAttack) else None

    def strike(self, play: Play[Combatant], attacks: Sequence[c.Attack | c.Use]) -> None:
        """Roll people's attacks, then ships'."""
        attack.resolve(play, [a for a in attacks if not isinstance(play[a.unit].sheet, Ship)])
        ships = (a for a in attacks if isinstance(play[a.unit].sheet, Ship))
        fleet.resolve(play, [a for a in ships if isinstance(a, RondeAttack | c.Use)])

    def sit_out(self, play: Play[Combatant], command: c.EndTurn | c.SkipTurn) -> None:
        """Have the unit pass or, once it has declared, have the caller's wings hold."""
        unit = play[command.unit]
        due = wings.due(unit, play.settings) if SELF in unit.declared or not unit.able else {}
        held = [wing for wing in due if isinstance(command, c.SkipTurn) or due[wing] == play.context.actor]
        if not held:
            super().sit_out(play, command)
        for wing in held:
            say = command.say if isinstance(command, c.EndTurn) and wing == held[0] else ""
            wings.hold(play, Hold(unit=unit.id, wing=wing, say=say))

    def finish(self, play: Play[Combatant], unit_id: int) -> None:
        """End the unit's move. Its wings hold, but for those that were handed to other players."""
        super().finish(play, unit_id)
        unit = play[unit_id]
        if own := wings.due(unit, play.settings).keys() - unit.crew.keys():
            play.put(unit.holding_back(own))

    def advance(self, play: Play[Combatant]) -> None:
        wings.excuse_the_away(play)
        super().advance(play)

    def resolve(self, play: Play[Combatant]) -> None:
        for unit in list(play.units.values()):  # the wings of an NPC that is down need no order
            if unit.fighting and not (unit.able or unit.hidden) and unit.controller is None:
                for target in foes(play, unit, tactics.default_order(play, unit))[:1]:
                    wings.send_against(play, unit, target)
        super().resolve(play)

    def order_crew(self, play: Play[Combatant], unit: Combatant, target: Combatant) -> None:
        wings.send_against(play, unit, target)

    def slots_due(self, unit: Combatant, settings: Settings) -> Mapping[str, int]:
        return wings.due(unit, settings)

    def time_out_slots(self, play: Play[Combatant]) -> None:
        for unit in list(play.units.values()):
            wings.time_out(play, unit)


def _require_mobile(unit: Combatant) -> None:
    if isinstance(unit.sheet, Ship) and unit.sheet.station:
        raise StationCannotMove(unit=unit.name)
