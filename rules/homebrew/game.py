"""A game from a file as the shared rules see it, with either turn structure."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar

from rules import actions, offers, reach
from rules import commands as c
from rules.encounter import Encounter
from rules.events import Facts
from rules.game import Game, Handlers, Play, trials
from rules.game_file import AC, GameFile
from rules.gear import Item, modifiers
from rules.homebrew import strikes
from rules.homebrew.sheet import SCHEMA, Character, Contender
from rules.offers import Offer
from rules.refusals import NoOdds
from rules.requests import approvals
from rules.turns.declared import DeclaredRounds
from rules.turns.initiative import Initiative, ranking, turn


class Homebrew(Game[Contender]):
    """The game as it is installed, with no file. `under` gives each of a campaign's own."""

    id = "own"
    unit = Contender
    sheets = (Character,)
    schema = SCHEMA
    turns: ClassVar[Any] = Initiative[Contender](rolls_off=False)
    has_zones = True

    def under(self, system: str, file: GameFile) -> "Homebrew":
        game = DeclaredHomebrew() if file.declared else Homebrew()
        game.id, game.game_file = system, file
        return game

    @cached_property
    def action_kinds(self) -> dict[str, type[c.Action]]:
        return super().action_kinds | {kind.KIND: kind for kind in (c.EndTurn, c.ClearOrders)}

    @property
    def sheet_fields(self) -> dict[str, Any]:
        return super().sheet_fields | {"game": self.id}

    def offers(self, unit: Contender) -> Iterable[Offer]:
        return (*super().offers(unit), Offer(c.EndTurn(unit=unit.id), "turn"), *offers.ways_out(unit))

    def strike(self, play: Play[Contender], attack: c.Attack) -> None:
        actions.require_target(play[attack.unit], play[attack.target])
        strikes.with_weapon(play, attack)

    def ability_attack(self, play: Play[Contender], use: c.Use, item: Item) -> None:
        strikes.with_ability(play, use, item)

    def check_odds(self, unit: Contender, attack: c.Attack) -> None:
        item = unit.sheet.item(attack.weapon)
        weapon = item.as_weapon if item else actions.ready_weapon(unit, attack.weapon)
        if not unit.sheet.file.attack_with(weapon).results:
            raise NoOdds()

    def describe(self, state: Encounter[Contender], unit: Contender) -> tuple[Facts, Facts]:
        file, figure = unit.sheet.file, unit.sheet.figures.get(AC)
        if figure is None:
            return {}, {}
        return {}, {AC: figure + modifiers.total(unit.modifier_sources, AC) * file.ac_sign(file.attack)}

    def stand_ins(self, unit: Contender, attack: c.Attack) -> list[tuple[int | None, Contender, c.Attack]]:
        sheet = unit.sheet.renewed({"name": unit.sheet.name})
        return [(None, Contender(id=unit.id, source=0, name=unit.name, side=unit.side, sheet=sheet), attack)]


class DeclaredTogether(DeclaredRounds[Contender]):
    """Declared rounds whose attacks are rolled by initiative, and all read the units as the round found them."""

    @property
    def handlers(self) -> Handlers:
        return {**super().handlers, c.SetInitiative: ranking.set_initiative, c.GrantAction: turn.grant_action}

    def begin(self, play: Play[Contender]) -> None:
        super().begin(play)
        for unit in [unit for unit in play.units.values() if not unit.hidden]:
            self.arrive(play, unit)

    def arrive(self, play: Play[Contender], unit: Contender) -> None:
        ranking.roll(play, unit)

    def check_attack(self, play: Play[Contender], attack: c.Attack) -> c.Attack:
        strikes.require_damage(attack)
        return super().check_attack(play, attack)

    def strike(self, play: Play[Contender], attacks: Sequence[c.Attack | c.Use]) -> None:
        """Roll every declared attack. Those who have more actions, or gain one, then attack again, all together."""
        wave = sorted(attacks, key=lambda each: -(play[each.unit].initiative or 0))
        attackers = list(dict.fromkeys(action.unit for action in wave))
        for unit in attackers:
            play.put(play[unit].with_whole_turn(play.state.round).paying("standard") or play[unit])
        while wave:
            start, landed = dict(play.units), list[c.Attack | c.Use]()
            for action in wave:
                with approvals.at_its_own_cost(play, action.unit):
                    strikes.declared(play, action, start)
                    landed.append(action)
            wave = [again for action in landed if (again := self._again(play, action))]
        for unit in attackers:
            play.put(replace(play[unit], extra=0))

    def _again(self, play: Play[Contender], action: c.Attack | c.Use) -> c.Attack | None:
        """Pay for one more attack on the same target and return it, if there can be one. An ability is used once."""
        unit, target = play[action.unit], play[action.target_ids[0]]
        if not (target.able and (paid := unit.paying("standard"))) or play.game.cost(unit, action) == "free":
            return None
        attack = replace(action, say="") if isinstance(action, c.Attack) else c.Attack(unit=unit.id, target=target.id)
        if trials.refused(partial(self.check, play, attack)):
            return None
        if not reach.reaches(play.state.zones, unit, target, reach.gear_of(unit, attack)):
            return None
        play.put(paid)
        return attack


class DeclaredHomebrew(Homebrew):
    turns = DeclaredTogether()

    def offers(self, unit: Contender) -> Iterable[Offer]:
        return (offer for offer in super().offers(unit) if not isinstance(offer.action, c.EndTurn))


HOMEBREW = Homebrew()
