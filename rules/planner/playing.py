"""Playing a plan, in any game, through the same handlers as typed commands.

Prose goes only with the action that it was written for. Where another takes its place, `unused_prose` hands it back.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from rules import actions, approach
from rules.actions import triggers
from rules.commands import NOBODY, Action, Attack, Move, Order, Orders, Pass, PickUp, Use
from rules.encounter import PRONE, U
from rules.encounter.zones import way
from rules.event_types import Bound, Hindered, Hindrance, Spoke
from rules.game import Play, trials
from rules.gear import Weapon
from rules.gear.modifiers import Stop
from rules.names import fold
from rules.offers import Cost, cost_of
from rules.orders import candidates, named_targets, tactics, without_stale_prose
from rules.planner import obstacles
from rules.refusal import Refusal
from rules.refusals import HeldFast, OutOfReach
from rules.switches import NPC_TURNS


def play_orders(play: Play[U], unit: U, orders: Orders) -> None:
    """Play the unit's whole move. It stays the player's if a step that says "wait for me" cannot be played."""
    plan = [(play.game.cost(unit, order.action), order) for order in orders.steps]
    together = not play.game.turns.moves_and_attacks
    if together:
        plan.sort(key=lambda each: each[0] != "free")
    steps = [_Step(play, order, [cost for cost, _ in plan[at:]]) for at, (_, order) in enumerate(plan, 1)]
    if together and any(step.waits_for_player() for step in steps):  # declare all of it, or none
        return
    for step in steps:
        if not step.is_free:
            break
        if step.waits_for_player():
            return
        step.run()
    _use_what_is_left(play, unit, orders)
    play.game.turns.finish(play, unit.id)


def _use_what_is_left(play: Play[U], unit: U, orders: Orders) -> None:
    """Spend spare standard actions on more of the same attack. An NPC that was given none has its default one."""
    attacks = [each for each in orders.steps if isinstance(each.action, Attack) and each.action.intent == "damage"]
    if not attacks and (unit.players or all(isinstance(each.action, Attack | Move | Pass) for each in orders.steps)):
        return
    step = _Step(play, attacks[-1].changed(say="") if attacks else tactics.default_order(play, unit), ())
    if not attacks and step.is_free and step.left("standard"):
        step.run()
    while step.is_free and step.left("standard") and not step.unit.stopped("attack") and step.attack_again():
        pass


@dataclass
class _Step(Generic[U]):
    """One order, as it is played."""

    play: Play[U]
    order: Order
    later: Sequence[Cost]  # of the steps after it

    @property
    def unit(self) -> U:
        return self.play[self.order.action.unit]

    @property
    def is_free(self) -> bool:
        return self.unit.able and not self.unit.stopped()

    def left(self, cost: Cost) -> int:
        return self.play.game.turns.actions_left(self.unit, cost)

    @property
    def has_spare_move(self) -> bool:
        """Whether the unit has a move beside this action, which no later step needs."""
        return self.play.game.turns.moves_and_attacks and "move" not in self.later and bool(self.left("move"))

    @property
    def can_move(self) -> bool:
        return not trials.refusal(self.play, Move(unit=self.unit.id))

    @property
    def can_step(self) -> bool:
        """Whether a spare move would take the unit into the next zone."""
        return self.has_spare_move and not self.unit.has(PRONE) and self.can_move

    def waits_for_player(self) -> bool:
        """Return whether the order says "wait for me" and cannot be played, and if so tell why."""
        why = self.order.aim == "ask" and obstacles.obstacle(self.play, self.unit, self.order, can_step=self.can_step)
        if why:
            obstacles.thwart(self.play, self.unit, self.order, why)
        return bool(why)

    def run(self) -> None:
        self.order = without_stale_prose(self.play, self.unit, self.order)
        match self.order.action:
            case Attack() as attack:
                self._attack(attack)
            case Move() as move:
                self._move(move)
            case Pass(say=say):
                self._do_nothing(say)
            case _:
                self._other_action()

    def _do(self, action: Action) -> None:
        trials.take(self.play, action)
        triggers.fire(self.play)

    def _do_nothing(self, say: str = "") -> None:
        if not self.later and (self.left("standard") or self.left("move")):
            self._do(Pass(unit=self.unit.id, say=say))
        elif say:
            self.play.tell(Spoke(say=say), self.unit)

    def _tell(self, told: Bound | Hindered) -> None:
        """Tell of something that anyone watching would see, unless declarations are sealed."""
        secret = self.play.game.turns.keeps_plans_secret(self.play)
        self.play.tell(told, self.unit, audience="controller" if secret else "table")

    def _explain(self, why: Hindrance) -> None:
        if not obstacles.is_routine(self.unit, self.order):
            obstacles.tell_outcome(self.play, self.unit, Hindered(why=why))

    def _move(self, move: Move) -> None:
        """Move, with the standard action if need be and no later step needs it."""
        unit, spare = self.unit, self.left("standard") and set(self.later) <= {"free"}
        why = trials.refusal(self.play, Move(unit=unit.id))
        if name := unit.stopped("move"):
            self._tell(Bound(condition=name, stops="move"))
        elif isinstance(why, HeldFast):
            self._tell(Hindered(why="held"))
        elif (to := approach.next_stop(self.play, unit, move.to)) is None:
            obstacles.tell_outcome(self.play, unit, Hindered(why="zone-gone", to=move.to))
        elif not (self.left("move") or spare):
            self._tell(Hindered(why="spent", say=""))
        elif unit.has(PRONE) and to and not spare:  # going on after getting up would take a later step's action
            self._do(replace(move, to=""))
            return self._tell(Hindered(why="prone", to=to))
        elif not why:
            return self._do(replace(move, to=to))
        return self._do_nothing()

    def _other_action(self) -> None:
        """Play an action that is no attack, move or pass, going towards its target if that is out of range."""
        play, order = self.play, self.order
        action = obstacles.as_due(play, self.unit, order)
        if isinstance(action, OutOfReach) and self.can_step:
            self._do(Move(unit=self.unit.id, to=way(play.state.zones, self.unit.place, action.zone)[0]))
            action = obstacles.as_due(play, self.unit, order)
        if isinstance(action, Refusal):
            return obstacles.thwart(play, self.unit, order, action)
        if len(named_targets(play, self.unit, order)) < len(order.targets):
            self._explain("target-gone")
        far = obstacles.out_of_range(play, action) if play.game.cost(self.unit, action) != "free" else []
        if far and len(far) == len(action.target_ids) and isinstance(far[0], OutOfReach) and self.can_move:
            action = Move(unit=action.unit, to=approach.next_stop(play, self.unit, far[0].zone) or "")
        return self._do(action)

    def _attack(self, attack: Attack) -> None:
        """Get ready with a spare move, use any abilities, then strike if they have left the action for it."""
        turns = self.play.game.turns
        if turns.moves_and_attacks:
            self._get_ready(attack)
        if self.unit.idle_slots and (target := self._target()):
            turns.order_crew(self.play, self.unit, target)
        standards, used = self.left("standard"), set[str]()
        while self.is_free and (use := self._ability(used)):
            if self.play.game.cost(self.unit, use) == "free":
                used.add(use.item)
            else:
                use, attack = replace(use, say=attack.say), replace(attack, say="")
            self._do(use)
        if self.is_free and self.left("standard") >= standards:
            self._strike(attack)

    def _target(self) -> U | None:
        return next(iter(candidates(self.play, self.unit, self.order)), None)

    @property
    def _too_far(self) -> Hindrance:
        """Why an attack is out of range. One with a named target takes no other that is nearer."""
        return "target-far" if named_targets(self.play, self.unit, self.order) else "out-of-range"

    def _way_in(self) -> tuple[str, ...]:
        return approach.way_in(self.play.game.turns.foresee(self.play, self.unit), self.unit, Orders((self.order,)))

    def _get_ready(self, attack: Attack) -> None:
        """Take back a weapon or get up, then close in: twice, only if that brings the blow a turn closer."""
        if self.left("turn"):
            if self.unit.dropped and isinstance(pick_up := self._nearest(attack, self._target()), PickUp):
                self._do(pick_up)
            elif self.unit.has(PRONE) and self.has_spare_move and not self.unit.stopped("move"):
                self._do(Move(unit=self.unit.id))
        while "move" not in self.later and (ahead := self._way_in()) and not self.unit.has(PRONE) and self.can_move:
            if not (self.left("move") or (not self.later and len(ahead) > 1)):
                return
            self._do(Move(unit=self.unit.id, to=ahead[0]))

    def _ability(self, used: set[str]) -> Use | None:
        """Return the next ability to use. One that costs no standard action comes first, as it may help the attack."""
        ready = [item for item in tactics.ready_abilities(self.play, self.unit, self.order) if item.name not in used]
        if not ready:
            return None
        turns = self.play.game.turns
        cheap = ("free", "move") if self.has_spare_move else ("free",)
        dear = () if not self.left("standard") else ("standard",) if turns.moves_and_attacks else ("standard", "move")
        items = (item for costs in (cheap, dear) for item in ready if cost_of(item) in costs)
        return tactics.choose_ability(turns.foresee(self.play, self.unit), self.unit, self.order, items)

    def _nearest(self, attack: Attack, target: U | None) -> Action:
        """Return the nearest thing to the attack that the unit can do, wherever its target stands."""
        unit, sheet = self.unit, self.unit.sheet
        if target is None:
            return Pass(unit=unit.id)
        if own := self.play.game.instead_of_attack(unit, replace(self.order, action=attack), target):
            return own
        if attack.by_hand or Weapon not in sheet.RACKS:
            return replace(attack, target=target.id, weapon="")
        wanted = sheet.weapon(attack.weapon) if attack.weapon else sheet.usual_weapon
        weapon = wanted if wanted and not actions.flaw(unit, wanted) else None
        if unit.dropped and (weapon is None or (weapon in sheet.innate and not attack.weapon)):
            return PickUp(unit=unit.id, weapon=wanted.name if wanted and wanted.name in unit.dropped else "")
        weapon = weapon or next((w for w in sheet.by_preference if not actions.flaw(unit, w)), None)
        return replace(attack, target=target.id, weapon=weapon.name) if weapon else Pass(unit=unit.id)

    def _in_range(self, attack: Attack) -> Attack | None:
        expected = self.play.game.turns.foresee(self.play, self.unit)
        return approach.within_range(expected, self.unit, Orders((self.order,)), attack)

    def _gets_up(self) -> bool:
        """Return whether the unit spends its round getting up, as only an NPC that no GM watches over does unasked."""
        unit, play = self.unit, self.play
        unwatched = NPC_TURNS.of(play.settings) == "auto" and not (unit.players or self.order.targets)
        prone = any(fold(held.name) == PRONE for held in unit.conditions)
        return prone and unwatched and not play.game.turns.moves_and_attacks and self.can_move

    def _strike(self, ordered: Attack) -> None:
        unit, target, one_action = self.unit, self._target(), not self.play.game.turns.moves_and_attacks
        if not self.left("standard"):
            if not self.left("move"):
                self._tell(Hindered(why=self._too_far if self._way_in() else "spent", say=""))
            return self._do_nothing()
        if self._gets_up():
            return self._do(Move(unit=unit.id))
        action = chosen = self._nearest(ordered, target)
        in_range = self._in_range(chosen) if isinstance(chosen, Attack) else chosen
        if in_range:
            action = in_range
        elif one_action and (ahead := self._way_in()) and self.can_move:
            action = Move(unit=unit.id, to=ahead[0])
        doing: Stop = "attack" if isinstance(action, Attack) else "all"
        if name := unit.stopped(doing):
            self._tell(Bound(condition=name, stops=doing))
            return self._do_nothing()
        as_armed = isinstance(chosen, Attack) and (ordered.by_hand or ordered.weapon in ("", chosen.weapon))
        if self.order.targets and (target is None or target.id != self.order.target):
            self._explain("target-gone")
        elif target is None and self.order.aim != "pass":
            self._explain("no-target")
        if target and not as_armed:
            self._explain("weapon")
        if not (in_range or one_action):
            self._tell(Hindered(why=self._too_far))
            return self._do_nothing()
        if isinstance(action, Pass):
            return self._do_nothing()
        return self._do(action if as_armed else replace(action, say=""))

    def attack_again(self) -> bool:
        """Make one more attack from where the unit stands, and return whether there was one to make."""
        ordered = self.order.action
        assert isinstance(ordered, Attack)
        if self.order.targets and not any(target.able for target in named_targets(self.play, self.unit, self.order)):
            self.order = replace(self.order, action=ordered.aimed_at(NOBODY))
        action: Action | None = self._ability(set()) or self._nearest(ordered, self._target())
        action = self._in_range(action) if isinstance(action, Attack) else action
        if action is None or isinstance(action, Pass | PickUp):
            return False
        self._do(action)
        return True
