"""What a fight waits for from one of its players."""

from collections.abc import Iterator

from bot.core.fight_view import CrewSlotView, FightView
from bot.core.messages.buttons import ShowOrdersButton
from bot.features.waiting.items import Item, Kind, Place
from bot.narration import notices
from bot.text import markup, terms
from bot.text.post import Button
from bot.text.translator import Translator
from rules.event_types import OrdersSet


def last_chance(t: Translator, shown: FightView, unit: int) -> tuple[str, Button | None]:
    """Return what a dying unit's player can still do, if the game has anything."""
    request = next((r for r in shown.view.requests if r.kind == "death" and r.unit.id == unit), None)
    return shown.game.units.last_chance(t, shown.fight, shown.view, request) if request else ("", None)


def _crew_orders(t: Translator, shown: FightView, user: int) -> Iterator[str]:
    """Yield each crew slot that awaits the user's order. A unit's own player is asked once the unit has moved."""
    view = shown.view
    acting = {unit.id for unit in view.waiting if not isinstance(unit, CrewSlotView)}
    for unit in view.units:
        for station, player in unit.crew.items() if unit.id in acting and user in unit.deputies else ():
            if player == user and station not in unit.idle_slots:
                yield t(
                    "orders for {unit}'s {post}",
                    unit=markup.bold(unit.name),
                    post=terms.term(t, t.words.parts, station),
                )
        for slot in unit.idle_slots:
            if unit.crew.get(slot, unit.controller) == user and (slot in unit.crew or unit.id not in acting):
                part = terms.term(t, t.words.parts, slot)
                yield t("orders for {unit}'s {post}", unit=markup.bold(unit.name), post=part)


def of_fight(t: Translator, place: Place, shown: FightView, user: int) -> Iterator[Item]:
    view, playing = shown.view, shown.view.phase == "running" and not shown.decided
    own = [unit for unit in view.units if unit.controller == user]
    due = [unit for unit in view.waiting if unit.controller == user and not isinstance(unit, CrewSlotView)]
    if due and playing:
        yield Item(Kind.MOVE, place, t("your move with {names}", names=notices.names(t, due)))
    for order in filter(None, (*_crew_orders(t, shown, user), notices.misaimed_line(t, shown)) if playing else ()):
        yield Item(Kind.ORDER, place, order)
    for unit in own:
        if button := last_chance(t, shown, unit.id)[1]:
            choice = t("{action} now, or wait for the GM.", action=button.label)
            yield Item(Kind.LAST_CHANCE, place, t.pair(markup.bold(unit.name), choice), (button,))
    if planned := [unit for unit in own if any(not plan.read(OrdersSet).standing for plan in unit.orders)]:
        plans = (
            Button(t("{unit}'s plan", unit=unit.name), ShowOrdersButton(fight=shown.fight, unit=unit.id).id)
            for unit in planned
        )
        text = "📋 " + t("a move is posted ahead for {names}", names=notices.names(t, planned))
        yield Item(Kind.PLAN, place, text, tuple(plans))
