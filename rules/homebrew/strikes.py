"""An attack by the rules of a file, which has no defence of its own between the damage and the target."""

from collections.abc import Mapping

from rules import actions, reach, roster
from rules.actions import triggers
from rules.attacks import Volley
from rules.attacks.scope import require_effort
from rules.attacks.workings import Workings, workings
from rules.commands import Attack, Use
from rules.event_types import Scaled
from rules.facts import Marked, Seen, TypedEvent
from rules.game import Play
from rules.gear import Item
from rules.homebrew.sheet import Contender
from rules.refusals import OptionNotInGame
from rules.requests import approvals
from rules.turns.initiative import lengths

BLOW = 80  # of effort, for the events of each, even where there is no formula
Start = Mapping[int, Contender]  # the units as a declared round's dice are cast


class Struck(TypedEvent, kind="struck"):
    weapon: Seen[str]
    say: Seen[str]
    bonus: Marked[int]
    hit: Seen[bool | None] = None  # None where the game has no results, and a GM rules
    rolled: Seen[int | None] = None
    damage: Seen[int | None] = None
    cover: Seen[int | None] = None
    same_roll: Seen[bool | None] = None
    scaled: Scaled | None = None
    workings: Workings


def require_damage(attack: Attack) -> None:
    if attack.intent != "damage":
        raise OptionNotInGame(option="intent")


def with_weapon(play: Play[Contender], attack: Attack, start: Start | None = None) -> None:
    require_damage(attack)
    weapon = actions.ready_weapon(play[attack.unit], attack.weapon)
    actions.fire(play, play[attack.unit], weapon)
    _strike(play, attack, Volley(play, (start or play.units)[attack.unit], weapon, attack.bonus), start)


def with_ability(play: Play[Contender], use: Use, item: Item, start: Start | None = None) -> None:
    _strike(play, use, Volley(play, (start or play.units)[use.unit], item.as_weapon, use.bonus), start)


def declared(play: Play[Contender], action: Attack | Use, start: Start) -> None:
    if isinstance(action, Attack):
        with_weapon(play, action, start)
    elif item := play[action.unit].sheet.item(action.item):
        with_ability(play, action, item, start)


def _strike(play: Play[Contender], action: Attack | Use, volley: Volley[Contender], start: Start | None) -> None:
    units, weapon = start or play.units, volley.weapon
    targets = reach.caught(play.state.zones, units, action.unit, action.target_ids, area=weapon.area)
    play.effort += BLOW * len(targets)
    require_effort(play, "results")
    blows = [
        volley.cast(triggers.react(play, volley.unit, lengths.as_met_by(play, volley.unit, units[target])))
        for target in targets
    ]
    roster.reveal(play, play[action.unit])
    for blow in blows:
        harm, unit = volley.harm(blow), play[action.unit]
        target = play.put(play[blow.target.id].under_fire(play.state.round))
        struck = Struck(
            weapon=weapon.name,
            say="" if blow.further else action.say,
            bonus=action.bonus if volley.rules.rolls else 0,
            hit=blow.hit if volley.rules.results else None,
            rolled=int(harm.amount) if harm else None,
            damage=harm.damage if harm else None,
            cover=blow.cover or None,
            same_roll=blow.further or None,
            scaled=harm.scale.of_target if harm else None,
            workings=workings(volley, blow, harm),
        )
        told = play.tell(struck, unit, target)
        if not volley.rules.results and not blow.further:
            approvals.file_note(play, unit, "ruling", told, even_for_npcs=True)
        if blow.hit:
            play.cue("hit", target, unit)
            volley.land(blow, struck.damage, told)
    for blow in blows:
        volley.rebound(blow)
    if not volley.rules.rolls:
        actions.ignore(play, play[action.unit], bonus=action.bonus)
