"""What a unit will do without its player, to be read, changed or withdrawn."""

import zlib
from collections.abc import Sequence

from bot.core.fight import FightContext
from bot.core.messages.buttons import Assumes, ShowOrdersButton, UnitButton
from bot.features.actions.messages import ActionsPage
from bot.narration.narration import narrate
from bot.text.markup import clip, defused, quoted, small
from bot.text.post import MENU, Button, Picker, Post, Rows, lines, row
from bot.text.translator import Translator
from rules.encounter import Unit
from rules.views import View, without_prose


class WithdrawButton(UnitButton, verb="withdraw"):
    """Clears a unit's orders. It is valid while they are those that were shown."""

    ASSUMES = Assumes.NOT_OVER
    keep_standing: bool
    orders: int  # see `checksum`


def checksum(unit: Unit, *, keep_standing: bool) -> int:
    return zlib.crc32(repr((unit.queued, None if keep_standing else unit.standing)).encode())


def _describe(here: FightContext, view: View, unit: Unit, *, whole: bool) -> list[str]:
    """Return a unit's plans and orders in words, with their prose whole or clipped."""
    t, seen = here.work.t, view.unit(unit.id)
    assert seen
    told = narrate(t, here.presenter, map(without_prose, seen.plans))
    held = [each for each in (unit.queued, unit.standing) if each] if here.gm or here.plays(unit) else []
    for report, each in zip(seen.orders, held, strict=False):
        words = (say if whole else clip(say, 80) for order in each.steps if (say := order.action.say))
        told.append(lines(narrate(t, here.presenter, [report]), (quoted(defused(say)) for say in words)))
    return told


def _buttons(t: Translator, here: FightContext, unit: Unit) -> Rows:
    fight = here.fight.id
    move, every = (
        WithdrawButton(fight=fight, unit=unit.id, keep_standing=keep, orders=checksum(unit, keep_standing=keep)).id
        for keep in (True, False)
    )
    change = here.state.phase == "running" and here.plays(unit)
    return row(
        Button(t("Change"), ActionsPage(fight=fight, unit=unit.id, page=0).id, "primary") if change else None,
        Button(t("Withdraw the move"), move) if unit.queued else None,
        Button(t("Clear all orders"), every) if unit.standing else None,
    )


def show(here: FightContext, units: Sequence[Unit]) -> Post:
    t, view = here.work.t, here.fight_view().view
    declaring = {unit.id for unit in view.units if unit.plans}
    planning = [unit for unit in units if unit.queued or unit.standing or unit.id in declaring]
    if not planning:
        return Post("📋 " + t("Nothing is planned. `/orders set` posts a move ahead."))
    if len(planning) == 1:
        return Post(lines(_describe(here, view, planning[0], whole=True)), _buttons(t, here, planning[0]))
    choices = tuple(
        Button(unit.name, ShowOrdersButton(fight=here.fight.id, unit=unit.id).id) for unit in planning[:MENU]
    )
    text = lines(*(_describe(here, view, unit, whole=False) for unit in planning[:MENU]))
    rest = small(t("Name any other with `unit`.")) if len(planning) > MENU else ""
    return Post(lines(text, rest), picker=Picker(t("Read, change or withdraw a plan"), choices))
