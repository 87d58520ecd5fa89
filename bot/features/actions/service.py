"""An attack as it is typed, and as a released button holds it for later."""

import zlib

from bot.core import steps
from bot.core.fight import FightContext
from bot.core.refusals import Stale
from bot.features.actions.messages import NotForAbilities, QueueButton
from bot.text import refusals
from bot.text.post import Post
from rules.commands import Attack, Orders, SetOrders, Use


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


def _checksum(weapon: str) -> int:
    return zlib.crc32(weapon.encode())


async def queue(here: FightContext, button: QueueButton) -> Post | None:
    """For the buttons that earlier releases posted. `bot.core.turns` makes today's."""
    if not button.round <= here.state.round <= button.round + 1:
        raise Stale()
    names = ("", *(weapon.name for weapon in here.unit(button.unit).sheet.arsenal))
    weapon, say = (
        next((n for n in names if _checksum(n) == button.weapon), None),
        here.work.caller.clicked_card or refusals.prose_in(here.work.caller.clicked_on),
    )
    if weapon is None:
        raise Stale()
    orders = Orders(
        weapon=weapon,
        target=here.unit(button.target).id,
        aim="weakest",
        intent="disarm" if button.disarm else "damage",
        bonus=button.bonus,
        mba=button.mba,
    )
    return await steps.take(here, SetOrders(unit=button.unit, orders=orders, say=say))
