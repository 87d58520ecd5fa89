"""The one path of an attack: its rolls, its result, its damage, and what it leaves on both units.

A game makes a `Volley`, and calls `cast`, `harm`, `land` and `rebound` for each target. It tells the attack in its own
event, and puts its own defences between `harm` and `land`. A book overrides what is particular to it.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple

from rules import conditions, counters, health, reach
from rules.attacks import results
from rules.attacks.scope import Rolled, UnitScope
from rules.dice import Roll
from rules.dice.formulas import Evaluated
from rules.dice.named import GameFormula, Name
from rules.dice.pools import Number
from rules.encounter import U
from rules.event_types import Backlash, Hastened
from rules.events import Event, Facts
from rules.game.play import Play, Thrower
from rules.game_file import AC, NATURAL, WEAPON, Result
from rules.gear import Weapon, modifiers
from rules.names import identifier
from rules.refusals import FormulaFailed
from rules.requests import approvals

_COMPOUND = re.compile("[+−×/%<>=]")


@dataclass(frozen=True, kw_only=True)
class Blow(Generic[U]):
    """An attack's rolls and result against one target."""

    target: U  # as the attacker finds it
    result: Result
    rolls: Mapping[str, Rolled]  # before modifiers
    totals: Mapping[str, int]  # after them
    natural: int = 0
    total: int = 0  # of the attack, as it was read on the ranges
    by_natural: bool = False  # the dice alone decided it
    ac_shares: tuple[Facts, ...] = ()
    cover: int = 0
    further: bool = False  # the volley has had a target before this one

    @property
    def hit(self) -> bool:
        return self.result.hit


class Harm(NamedTuple):
    """What a blow deals before the game's own defences."""

    amount: Number  # its fraction is dropped only after the target's resistance
    text: str
    before: int  # the `damage` modifier, and the floor at 0
    scale: modifiers.Scale

    @property
    def damage(self) -> int:
        return int(self.amount * self.scale.percent // 100)


class _AttackScope(UnitScope):
    """A scope in which the weapon is rolled the first time that a formula needs it."""

    volley: "Volley[Any]"
    weapon: Roll | None
    result: Result | None = None

    def read(self, name: Name) -> Evaluated:
        if name.dotted != WEAPON:
            return super().read(name)
        volley = self.volley
        if self.weapon is None:
            doubled = bool(self.result and volley.doubles_dice(self.result))
            self.weapon = self.amount(volley.weapon.damage or "0", volley.weapon.name, doubled=doubled)
        added = modifiers.summed(volley.damage_shares) if volley.MODIFIES_WEAPON else 0
        text = f"{self.weapon.text} {'+' if added > 0 else '−'} {abs(added)}" if added else self.weapon.text
        return self.weapon.total + added, f"({text})" if _COMPOUND.search(text) else text


class Volley(Generic[U]):
    """One attack with one weapon, on any number of targets. `unit` is the attacker as the dice are cast."""

    MODIFIES_WEAPON: ClassVar[bool] = False  # the `damage` modifier goes on the weapon, and not on the result
    NOTES_MISHAPS: ClassVar[bool] = True

    def __init__(self, play: Play[U], unit: U, weapon: Weapon, bonus: int = 0) -> None:
        self.play, self.unit, self.weapon, self.bonus = play, unit, weapon, bonus
        self.file = unit.sheet.file
        self.rules = self.file.attack_with(weapon)
        self.shares = modifiers.shares(sources := unit.modifier_sources, "attack", weapon)
        self.damage_shares = modifiers.shares(sources, "damage", weapon)
        self.weapon_roll: Roll | None = None
        self._shared: dict[str, Rolled] | None = None
        self._rebounded: set[Result] = set()

    def names(self) -> dict[str, Number]:
        """Return the names that a book adds to an attack's formulas."""
        return {}

    def ac_margin(self) -> int:
        """Return what a book adds to the AC that formulas read, and does not show."""
        return 0

    def doubles_dice(self, result: Result) -> bool:
        return False

    def adjusted(self, blow: Blow[U]) -> Blow[U]:
        """Return the blow once a book's own rules have had their say on its result."""
        return blow

    def give_up(self, failure: FormulaFailed) -> None:
        """Refuse the move. Where a book lets the failure pass instead, the blow misses or deals nothing."""
        raise failure

    @property
    def rolls_on_secrets(self) -> bool:
        """Whether the attack's roll reads its target, so that its parts would tell the attacker of those figures."""
        return self.rules.attack in self.rules.per_target

    def weapon_dice(self, blow: Blow[U]) -> str:
        """Return the weapon's working, unless with the damage it would tell the attacker a figure of the target."""
        secret = blow.result.damage and self.rules.reads_target(blow.result.damage)
        return self.weapon_roll.text if self.weapon_roll and not secret else ""

    def ac_of(self, blow: Blow[U]) -> int | None:
        figure = blow.target.sheet.figures.get(AC)
        return None if figure is None else figure + modifiers.summed(blow.ac_shares) * self.file.ac_sign(self.rules)

    def _scope(self, dice: Thrower, target: U, guard: int) -> _AttackScope:
        shift = guard * self.file.ac_sign(self.rules) + self.ac_margin()
        scope = _AttackScope(self.play, dice, self.unit, target, self.names(), shift)
        scope.volley, scope.weapon = self, self.weapon_roll
        return scope

    def cast(self, target: U) -> Blow[U]:
        """Make the rolls, and find the result. Rolls that read nothing of a target are made once for all."""
        zones = self.play.state.zones
        guards = tuple(modifiers.shares(reach.defences(zones, self.unit, target), AC))
        cover = reach.cover(zones, self.unit, target)
        met = partial(Blow, target=target, ac_shares=guards, cover=cover, further=self._shared is not None)
        guard = modifiers.summed(guards)
        try:
            blow, scope = self.play.roll_all(lambda dice: self._cast(dice, target, guard, met), self._what_matters)
        except FormulaFailed as failure:
            self.give_up(failure)
            return met(result=results.MISS, rolls={}, totals={})
        self._shared = {key: roll for key, roll in blow.rolls.items() if key not in self.rules.per_target}
        self._keep(scope)
        return blow

    def _shifts(self, guard: int) -> dict[str, int]:
        """Return what goes on each roll: the attacker's bonuses, and the target's guard where it has no AC."""
        rules, way = self.rules, -1 if self.file.low_is_better else 1
        bonus, guard = way * (self.bonus + modifiers.summed(self.shares)), way * guard
        if rules.guarded == rules.attack:
            return {rules.attack: guard - bonus if rules.defence else bonus - guard}
        return {rules.attack: bonus} if rules.reads_ac else {rules.attack: bonus, rules.defence: guard}

    def _cast(self, dice: Thrower, target: U, guard: int, met: Callable[..., Blow[U]]) -> tuple[Blow[U], _AttackScope]:
        rules, shifts = self.rules, self._shifts(guard)
        scope, rolls, totals = self._scope(dice, target, guard), dict(self._shared or {}), {}
        for key, formula in rules.rolls.items():
            rolls[key] = roll = rolls.get(key) or scope.roll(formula)
            scope.names[key] = totals[key] = roll.total + shifts.get(key, 0)
            if key == rules.attack:
                scope.names[NATURAL] = roll.natural
        plain, natural, _ = rolls.get(rules.attack) or (0, 0, "")
        result, total = results.first_that_holds(rules, scope, plain, low=self.file.low_is_better)
        blow = met(
            result=result, rolls=rolls, totals=totals, natural=natural, total=total, by_natural=result.by_natural
        )
        return self.adjusted(blow), scope

    @staticmethod
    def _what_matters(cast: tuple[Blow[U], _AttackScope]) -> Hashable:
        blow, scope = cast
        later = (name for each in (blow.result.damage, blow.result.backlash) if each for name in each.names)
        return blow.result, scope.weapon and scope.weapon.total, *(scope.names.get(name.dotted) for name in later)

    def _keep(self, scope: _AttackScope) -> None:
        self.weapon_roll = scope.weapon
        self.play.effort += scope.effort

    def _amount(self, blow: Blow[U], formula: GameFormula) -> tuple[Number, str]:
        def rolled(dice: Thrower) -> tuple[Number, str, _AttackScope]:
            scope = self._scope(dice, blow.target, modifiers.summed(blow.ac_shares))
            scope.result = blow.result
            scope.names |= {**blow.totals, NATURAL: blow.natural}
            return *scope.work_out(formula), scope

        # A fraction can still count, where a weakness doubles it.
        def what_matters(found: tuple[Number, str, _AttackScope]) -> Hashable:
            return found[0] * 2 // 1, blow.result.backlash and found[2].weapon and found[2].weapon.total

        try:
            amount, text, scope = self.play.roll_all(rolled, what_matters)
        except FormulaFailed as failure:
            self.give_up(failure)
            return 0, ""
        self._keep(scope)
        return amount, text

    def harm(self, blow: Blow[U], *, resisted: bool = True) -> Harm | None:
        """Roll the blow's damage. A result may have none, and so has an ability that only gives a condition."""
        if not (blow.result.damage and self.weapon.damage):
            return None
        amount, text = self._amount(blow, blow.result.damage)
        added = 0 if self.MODIFIES_WEAPON else modifiers.summed(self.damage_shares)
        scale = modifiers.scale(blow.target.modifier_sources if resisted else (), self.weapon.type)
        return Harm(max(amount + added, 0), text, int(amount), scale)

    def land(self, blow: Blow[U], damage: int | None, told: Event) -> None:
        """Apply a hit: the damage that got through, then the conditions of the weapon and of the result."""
        play, target = self.play, blow.target.id
        if damage is not None:
            health.hurt(play, play[target], damage, told, by=play[self.unit.id])
        if damage != 0:
            conditions.inflict(play, target, self.weapon.condition, self.weapon.rounds)
        conditions.inflict(play, target, blow.result.condition, blow.result.rounds)

    def rebound(self, blow: Blow[U]) -> None:
        """Apply what the result does to the attacker, once however many targets it had."""
        play, result, unit = self.play, blow.result, self.unit.id
        if result in self._rebounded or blow.target.hidden:  # which nothing may give away
            return
        if self.file.counters and not self._rebounded:
            play.put(play[unit].refilled("attack"))
        self._rebounded.add(result)
        # A duel earns nothing that lasts, or two friends could spar their way to riches.
        if result.earns and not (play.state.duel and not counters.level_of(self.unit.sheet, result.counter).renews):
            try:
                earned = int(self._amount(blow, result.earns)[0])
                counters.add(play, play[unit], identifier(result.counter), earned)
            except FormulaFailed as failure:
                self.give_up(failure)
        if result.backlash and (found := self._amount(blow, result.backlash))[0] >= 1:
            secret = self.rules.reads_target(result.backlash)
            told = Backlash(backlash=int(found[0]), dice=None if secret else found[1])
            health.hurt(play, play[unit], int(found[0]), play.tell(told, play[unit]))
        conditions.inflict(play, unit, result.own_condition, result.rounds)
        if result.again and play[unit].able and (hastened := play[unit].going_again()):
            play.tell(Hastened(), play.put(hastened))
        if result.mishap and self.NOTES_MISHAPS:
            approvals.file_mishap(play, play[unit])
