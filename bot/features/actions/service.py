"""An attack as it is typed, and the offer to keep it when it comes out of turn."""

import zlib
from dataclasses import replace

from bot.core import steps
from bot.core.fight import FightContext
from bot.core.refusals import Stale
from bot.features.actions.messages import NotForAbilities, QueueButton
from bot.text import refusals
from bot.text.markup import size
from bot.text.post import CARD, Button, Post, row
from rules.commands import Attack, Orders, SetOrders, Use
from rules.refusals import NotYourTurn, RoundWaits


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


async def attack(here: FightContext, command: Attack) -> Post | None:
    t = here.work.t
    if isinstance(use := as_typed(here, command), Use):
        return await steps.take(here, use)
    try:
        return await steps.take(here, command)
    except (NotYourTurn, RoundWaits) as refusal:
        post = refusals.refusal_post(t, refusal, command.say)
        if len(post.split()) > 1:  # the button reads the prose back from its own message
            if not here.work.caller.may_embed or size(command.say) > CARD:
                raise
            post = replace(refusals.refusal_post(t, refusal), card=command.say)
    later = QueueButton(
        fight=here.fight.id,
        round=here.state.round,
        unit=command.unit,
        target=command.target,
        weapon=_checksum(command.weapon),
        disarm=command.intent == "disarm",
        bonus=command.bonus,
        mba=command.mba,
    )
    return replace(post, rows=row(Button(t("Do it when my turn comes"), later.id, "primary")))


async def queue(here: FightContext, button: QueueButton) -> Post | None:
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
