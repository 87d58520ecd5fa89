"""Building an attack from a command's options."""

from dataclasses import fields, replace
from typing import Any

from bot.core.fight import FightContext
from bot.features.actions.messages import NotForAbilities
from rules.commands import NOBODY, Attack, Use
from rules.encounter import Unit
from rules.refusals import OptionNotInGame


def means_of_attack(here: FightContext, unit: Unit, typed: str) -> str:
    """Return the name of the unit's weapon, or of its ability that attacks."""
    abilities = (item for item in unit.sheet.items if item.attacks)
    return here.gear(unit, typed, (each.name for each in (*unit.sheet.arsenal, *abilities)))


def build_attack(here: FightContext, unit: str | None, target: str, weapon: str | None, **options: Any) -> Attack:
    """Return the game's attack, with the options that were given. Its weapon may be an ability that attacks."""
    given = {name: value for name, value in options.items() if value}
    if foreign := given.keys() - {field.name for field in fields(here.game.attack)}:
        raise OptionNotInGame(option=min(foreign))
    attack = here.game.attack(unit=NOBODY, target=NOBODY, **given)
    actor = here.actor(unit, attack.slot)
    foe = here.named(target).id
    return replace(attack, unit=actor.id, target=foe, weapon=means_of_attack(here, actor, weapon) if weapon else "")


def attack_or_ability(here: FightContext, attack: Attack) -> Attack | Use:
    """Return the attack or, if its weapon is an ability, the use of that ability."""
    if not here.unit(attack.unit).sheet.item(attack.weapon):
        return attack
    if foreign := attack.details.keys() - {"weapon", "bonus", "end"}:
        raise NotForAbilities(item=attack.weapon, option=min(foreign))
    return Use(
        unit=attack.unit, item=attack.weapon, target=attack.target, bonus=attack.bonus, end=attack.end, say=attack.say
    )
