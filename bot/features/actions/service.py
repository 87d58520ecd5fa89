"""An attack as it is typed."""

from bot.core.fight import FightContext
from bot.features.actions.messages import NotForAbilities
from rules.commands import Attack, Use


def aim(here: FightContext, unit: str | None, target: str, weapon: str | None, part: str, using: str) -> Attack:
    """Its weapon may be an ability that attacks."""
    actor = here.actor(unit, using)
    abilities, foe = [item.name for item in actor.sheet.items if item.attacks], here.named(target).id
    means = [*(held.name for held in actor.sheet.arsenal), *abilities]
    return Attack(
        unit=actor.id, target=foe, weapon=here.gear(actor, weapon, means) if weapon else "", part=part, using=using
    )


def as_typed(here: FightContext, attack: Attack) -> Attack | Use:
    if not here.unit(attack.unit).sheet.item(attack.weapon):
        return attack
    given = {"mba": attack.mba, "part": attack.part, "using": attack.using, "intent": attack.intent == "disarm"}
    if option := next(filter(given.get, given), None):
        raise NotForAbilities(item=attack.weapon, option=option)
    return Use(
        unit=attack.unit, item=attack.weapon, target=attack.target, bonus=attack.bonus, end=attack.end, say=attack.say
    )
