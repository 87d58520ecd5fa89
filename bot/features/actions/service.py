"""Building an attack from a command's options."""

from dataclasses import fields, replace
from typing import Any

from bot.core import suggestions
from bot.core.fight import FightContext
from bot.core.lookup import known_sheets
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.actions.messages import NotForAbilities
from bot.features.duels import challenges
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
    actor = here.actor(unit, attack.station)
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


async def suggest_targets(work: UnitOfWork, filled: Filled) -> Choices:
    """Return the fight's units or, with none, the other players' characters who could be challenged."""
    if fight := await work.fight_here():
        return suggestions.units_of(FightContext(work, fight))
    free = (s for s in await known_sheets(work, await work.campaign()) if not (s.dead or s.encounter))
    return [(sheet.name, sheet.name) for sheet in free if sheet.owner not in (None, work.actor)]


async def suggest_means(work: UnitOfWork, filled: Filled) -> Choices:
    if await work.fight_here():
        return await suggestions.means_of_attack(work, filled)
    own = [filed.sheet for filed in await challenges.challengers(work, await work.campaign(), filled.get("unit"))]
    return suggestions.translated(work, (w.name for sheet in own for w in sheet.arsenal if w.name), work.t.words.gear)
