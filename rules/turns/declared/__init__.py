"""Rounds in which every unit declares one action, and all land together. Nothing is rolled until then."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rules import actions
from rules import commands as c
from rules.actions import leaving, movement, triggers
from rules.encounter import Encounter
from rules.events import Event, Facts
from rules.facts import FactSet
from rules.game import Play, trials
from rules.game.turn_structure import Handler, Handlers, TurnStructure
from rules.gear import Weapon
from rules.offers import Cost
from rules.planner.playing import play_orders
from rules.refusals import AlreadyDeclared, CannotAttack, StillMissing
from rules.requests import approvals
from rules.switches import DECLARATIONS, DECLARED_ROUNDS
from rules.turns.declared import declarations, positions, resolution
from rules.turns.declared.events import Overtaken, Sealed
from rules.turns.declared.unit import FREE, SELF, D, Declaration


class DeclaredRounds(TurnStructure[D]):
    """Declared rounds, for a unit that is a `Declarer`.

    The handler of a game's own action runs as the round is resolved, before the attacks.
    """

    npcs_move_last = True
    plans_any_action = True
    switches = (DECLARATIONS, DECLARED_ROUNDS)
    after_attacks: ClassVar[tuple[type[c.Action], ...]] = ()  # own actions that are carried out last instead

    def check(self, play: Play[D], action: c.Action) -> c.Action:
        """Return the action with its defaults filled in, or refuse it if the unit cannot take it as things stand."""
        unit = play[action.unit]
        if isinstance(action, c.Flee) and actions.only_parts_left(unit):
            return action
        if action.slot not in unit.crew_slots:
            actions.require_free(unit)
        match action:
            case c.Attack():
                if name := unit.stopped("attack"):  # its crew too, as with any modifier
                    raise CannotAttack(unit=unit.name, condition=name)
                play.game.check_target(unit, play[action.target])
                return self.check_attack(play, action)
            case c.Flee():
                leaving.require_flight(unit)
            case c.Move():
                actions.require_free(unit, "move")
                return replace(action, to=movement.destination(play.state.zones, unit, action.to))
            case c.Use():
                item = actions.ready_item(play, action)
                for target in action.target_ids:
                    play.game.check_target(unit, play[target])
                if item.moves:
                    return replace(action, to=movement.destination(play.state.zones, unit, action.to, movement.LEAP))
            case c.PickUp():
                return replace(action, weapon=actions.dropped_weapon(unit, action.weapon))
            case c.Pass():
                pass
            case _:
                if why := trials.refused(lambda: play.game.handlers[type(action)](trials.copy_of(play), action)):
                    raise why
        return action

    def check_attack(self, play: Play[D], attack: c.Attack) -> c.Attack:
        """Return the attack with its weapon named, or refuse it."""
        unit = play[attack.unit]
        actions.require_target(unit, play[attack.target])
        if Weapon not in unit.sheet.RACKS:
            return attack
        return replace(attack, weapon=actions.ready_weapon(unit, attack.weapon).name)

    def strike(self, play: Play[D], attacks: Sequence[c.Attack | c.Use]) -> None:
        """Roll the round's attacks, in joining order. A unit that one brings down still makes its own."""
        for attack in attacks:
            item = play[attack.unit].sheet.item(attack.item) if isinstance(attack, c.Use) else None
            roll: Handler = partial(play.game.ability_attack, item=item) if item else play.game.strike
            if why := trials.refused(partial(roll, trials.copy_of(play), attack)):
                play.tell(Overtaken(say=attack.say, code=why.code, details=why.facts), play[attack.unit])
            else:
                with approvals.at_its_own_cost(play, attack.unit):
                    roll(play, attack)

    def own_facts(self, unit: D, action: c.Action) -> FactSet | None:
        """Return what the game adds to the event that tells of a declaration."""
        return None

    @property
    def handlers(self) -> Handlers:
        return {
            **dict.fromkeys((c.Attack, c.Move, c.Use, c.PickUp, c.Pass, c.Flee), self.declare),
            **dict.fromkeys((c.EndTurn, c.SkipTurn), self.sit_out),
            c.NextRound: self.next_round,
            c.ClearOrders: declarations.clear_orders,
        }

    def take(self, handler: Handler, play: Play[D], action: c.Action) -> None:
        (handler if play.game.cost(play[action.unit], action) == "anytime" else self.declare)(play, action)

    def declare(self, play: Play[D], action: c.Action) -> None:
        """Check an action, and record it as the unit's declaration, to be played when the round resolves."""
        play.require_running()
        action = self.check(play, action)
        declarations.require_the_right_to_replace(play, action)
        unit, sealed = play[action.unit], self.keeps_plans_secret(play)
        free = play.game.cost(unit, action) == "free"
        key = FREE + getattr(action, "item", action.KIND) if free else action.slot or SELF
        play.events.append(self._event(play.units, unit, key, Declaration(action, sealed)))
        if sealed and key == SELF:  # a line for a crew slot would tell that it attacks
            play.tell(Sealed(late=declarations.timed_out(play, unit) or None), unit)
        if isinstance(action, c.Use):
            item = actions.ready_item(play, action)
            actions.ignore(play, unit, to=not item.moves and action.to, bonus=not item.attacks and action.bonus)
        # Prose is posted once: now if the declaration is open, else with the action.
        kept = replace(action, say="") if action.say and not (sealed or unit.hidden) else action
        unit = play.put(unit.declaring(key, Declaration(kept, sealed, posted="" if kept is action else action.say)))
        if play.state.zones and action.target_ids:
            declarations.warn_of_range(play, unit, action)

    def sit_out(self, play: Play[D], command: c.EndTurn | c.SkipTurn) -> None:
        """Declare a pass for the unit, or refuse if it has already declared."""
        unit = play[command.unit]
        if SELF in unit.declared:
            raise AlreadyDeclared(unit=unit.name)
        self.declare(play, c.Pass(unit=unit.id, say=command.say if isinstance(command, c.EndTurn) else ""))
        self.finish(play, unit.id)

    def next_round(self, play: Play[D], command: c.NextRound) -> None:
        play.require_running()
        if (missing := declarations.undeclared(play.units)) and not command.force:
            raise StillMissing(names=[unit.name for unit in missing])
        self.resolve(play)

    def resolve(self, play: Play[D]) -> None:
        resolution.resolve(self, play)

    def begin(self, play: Play[D]) -> None:
        resolution.open_round(play)

    def advance(self, play: Play[D]) -> None:
        """Fire pending triggers, then resolve the round if nobody is awaited and the GM need not start it."""
        triggers.fire(play)
        declarations.redeclare_lost_targets(play)
        units = play.units.values()
        if DECLARED_ROUNDS.of(play.settings) == "gm" or declarations.undeclared(play.units):
            return
        if any(self.slots_due(unit, play.settings) for unit in units):
            return
        if any(SELF in unit.declared and not unit.hidden for unit in units):
            self.resolve(play)

    def waiting(self, state: Encounter[D], units: Mapping[int, D]) -> list[D]:
        return declarations.undeclared(units)

    def obey(self, play: Play[D], unit: D, orders: c.Orders) -> None:
        play_orders(play, unit, orders)

    def finish(self, play: Play[D], unit_id: int) -> None:
        if SELF not in play[unit_id].declared:
            self.declare(play, c.Pass(unit=unit_id))

    def after_npcs(self, play: Play[D]) -> None:
        if not declarations.undeclared(play.units):
            self.resolve(play)

    def actions_left(self, unit: D, cost: Cost) -> int:
        return cost == "free" or SELF not in unit.declared

    def bring_turn_forward(self, play: Play[D], unit: D) -> None:
        play.state = replace(play.state, round=play.state.round + (SELF in unit.declared))
        if SELF in unit.declared:
            play.put(positions.after_moves(play, [each.action for each in unit.declared.values()])[unit.id])

    def foresee(self, play: Play[D], unit: D) -> Play[D]:
        return positions.foreseen(play, unit)

    def times_attacked(self, play: Play[D], chooser: D, foe: D) -> int:
        return sum(
            foe.id in declared.action.target_ids and declarations.is_attack(unit, declared.action)
            for unit in play.units.values()
            if not unit.hidden and (declared := unit.declared.get(SELF))
            if positions.knows(chooser, unit, declared)
        )

    def keeps_plans_secret(self, play: Play[D]) -> bool:
        return DECLARATIONS.of(play.settings) == "sealed"

    def describe(self, state: Encounter[D], unit: D) -> tuple[Facts, Facts]:
        return {"declared": SELF in unit.declared}, {}

    def declarations(self, units: Mapping[int, D], unit: D) -> list[Event]:
        return [self._event(units, unit, key, declaration) for key, declaration in unit.declared.items()]

    def _event(self, units: Mapping[int, D], unit: D, key: str, declaration: Declaration) -> Event:
        action, sealed = declaration.action, declaration.sealed
        target = None if action.target_ids in ((), (unit.id,)) else units.get(action.target_ids[0])
        event = declarations.event_for(units, key, action).about(
            unit.who_for(action.station) if sealed else unit.who,
            target.who if target and not target.hidden else None,
            npc=unit.npc,
            audience="controller" if sealed else None,
        )
        seen, own, _ = added.by_visibility() if (added := self.own_facts(unit, action)) else ({}, {}, {})
        return replace(event, seen=event.seen | seen, own=event.own | own)
