"""What Ronde adds to the shared path of an attack, for people and ships alike."""

from collections.abc import Mapping
from dataclasses import replace

from rules import attacks, reach
from rules.actions import triggers
from rules.attacks import Blow, Volley, results
from rules.attacks.scope import UnitScope
from rules.attacks.workings import Workings, workings
from rules.commands import Attack, Use
from rules.dice.pools import Number
from rules.events import Event
from rules.game import Play
from rules.game_file import WEAPON
from rules.gear import Weapon, modifiers
from rules.refusals import FormulaFailed
from rules.requests import approvals
from rules.ronde import protection
from rules.ronde.book import EXCEPTIONAL_HIT, GRAZE
from rules.ronde.combatant import Combatant
from rules.ronde.events import D10, Fired, Harm, Protection
from rules.ronde.sheet import FIGHTERS, Ship
from rules.ronde.switches import EXCEPTIONAL

# The units as the dice were cast: a condition that one attack puts on does nothing to the others of its round.
Start = Mapping[int, Combatant]
SCREENED = replace(results.MISS)  # a graze that enemy fighters have taken away


def grazes_lost(start: Start, unit: Combatant, target: Combatant) -> int:
    """Return how many of the lowest grazes a ship loses, since the other side has more fighters out."""
    if not isinstance(unit.sheet, Ship):
        return 0
    ours, theirs = (
        sum(u.flying(FIGHTERS) for u in start.values() if u.side == side and not u.hidden)
        for side in (unit.side, target.side)
    )
    file = unit.sheet.file
    outnumbered = "grazes_at_ratio" if theirs >= file.number("superiority.ratio") * ours else "grazes"
    return 0 if theirs <= ours else file.number(f"superiority.{outnumbered}")


class RondeVolley(Volley[Combatant]):
    """One d10: a weapon's shot, or an ability's at each of its targets. The dice are cast as it is made."""

    MODIFIES_WEAPON = True
    NOTES_MISHAPS = False

    def __init__(self, play: Play[Combatant], start: Start, action: Attack | Use, weapon: Weapon) -> None:
        super().__init__(play, start[action.unit], weapon, action.bonus)
        self.start, self.action = start, action
        self.disarms = isinstance(action, Attack) and action.intent == "disarm"
        self.cancelled = self._failed = False
        area = weapon.area and not self.disarms
        targets = reach.caught(play.state.zones, start, action.unit, action.target_ids, area=area)
        self.blows = [self.cast(triggers.react(play, self.unit, start[target])) for target in targets]

    def names(self) -> dict[str, Number]:
        return {EXCEPTIONAL_HIT: int(EXCEPTIONAL.of(self.play.settings))}

    def give_up(self, failure: FormulaFailed) -> None:
        """Lose only this attack of the round, whose dice are all cast together, and tell the GM why."""
        if not self.play.round_rolled:
            raise failure
        if not self._failed:
            approvals.file_failure(self.play, self.play[self.unit.id], failure)
        self._failed = True

    def adjusted(self, blow: Blow[Combatant]) -> Blow[Combatant]:
        if GRAZE not in blow.result.marks or not (lost := grazes_lost(self.start, self.unit, blow.target)):
            return blow
        ranges = (result.on for result in self.rules.results if GRAZE in result.marks and result.on)
        lower = sum(max(min(end + 1, blow.total) - start, 0) for start, end in ranges)
        return replace(blow, result=SCREENED) if lower < lost else blow

    def d10(self, blow: Blow[Combatant]) -> D10:
        result = blow.result
        hits = EXCEPTIONAL_HIT if EXCEPTIONAL_HIT in result.marks else GRAZE if GRAZE in result.marks else "hit"
        return D10(
            result=hits if blow.hit else "fumble" if result.mishap else "miss",
            hit=blow.hit,
            total=blow.total if self.rules.rolls[self.rules.attack].dice and not blow.by_natural else None,
            say="" if blow.further else self.action.say,
            d10=None if self.rolls_on_secrets else blow.natural,
            bonus=self.bonus,
            shares=self.shares or None,
            ac_shares=[*blow.ac_shares] or None,
            same_roll=blow.further or None,
            cover=blow.cover or None,
        )

    def workings(self, blow: Blow[Combatant], harm: attacks.Harm | None = None) -> Workings | None:
        return None if self.file.attacks_by_the_book else workings(self, blow, harm)

    def with_harm(self, fired: Fired, blow: Blow[Combatant], *, guarded: bool = True) -> Fired:
        """Return the event with the blow's damage. Nothing guards a ship's cannons and craft."""
        if not (harm := self.harm(blow, resisted=guarded)):
            return fired
        damage, guard = harm.damage, Protection()
        if guarded:
            damage, guard = protection.withstand(self.play, blow.target.id, damage, self.weapon.type)
        dealt = Harm(
            damage=damage,
            dice=self.weapon_dice(blow),
            extra=modifiers.summed(self.damage_shares),
            percent=self._percent(blow),
            rolled=int(harm.amount),
            protection=guard,
            extra_shares=self.damage_shares or None,
            scaled=harm.scale.of_target,
        )
        return replace(fired, harm=dealt, workings=self.workings(blow, harm))

    def _percent(self, blow: Blow[Combatant]) -> int | None:
        """Return the share of the weapon's damage that one of the book's results deals."""
        if not (self.file.attacks_by_the_book and blow.result.damage):
            return None
        return UnitScope(self.play, self.play, self.unit, names=self.names() | {WEAPON: 100}).roll(blow.result.damage)[
            0
        ]

    def tell_and_land(self, fired: Fired, blow: Blow[Combatant]) -> None:
        """Tell a hit, and apply it. An exceptional one that deals no more goes to the GM, to narrate."""
        play = self.play
        told: Event = play.tell(fired, play[self.unit.id], play[blow.target.id])
        if EXCEPTIONAL_HIT in blow.result.marks and self.names()[EXCEPTIONAL_HIT] == 100 and not blow.further:
            approvals.file_note(play, play[self.unit.id], "feat", told)
        self.land(blow, fired.harm.damage if fired.harm else None, told)
