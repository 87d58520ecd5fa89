"""Orders in words: all of the command that will be played, and what became of it."""

from functools import reduce
from typing import Any

from bot.core.messages.telling import Telling
from bot.text import terms
from bot.text.markup import bold, dotted, escape, signed, small
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.commands import Deed
from rules.events import Facts

_AIMS = {
    "weakest": N_("attack the weakest"),
    "attacker": N_("attack whoever hit it last, else the weakest"),
    "spread": N_("attack the enemy least attacked"),
    "pass": N_("pass"),
    "ask": N_("wait for me"),
}
_DISARMS = {
    "weakest": N_("disarm the weakest"),
    "attacker": N_("disarm whoever hit it last, else the weakest"),
    "spread": N_("disarm the enemy least attacked"),
    "pass": N_("pass"),
    "ask": N_("wait for me"),
}
_FALLBACKS = {
    "weakest": N_("the weakest enemy"),
    "attacker": N_("whoever hit it last"),
    "spread": N_("the enemy least attacked"),
    "pass": N_("leave it out"),
    "ask": N_("wait for me"),
}
_HINDRANCES = {
    "prone": N_("Getting up took {unit}'s move: no time to reach {to}"),
    "held": N_("{unit} is held in a grapple, and goes nowhere"),
    "spent": N_("{unit} has no action left for the rest of its orders"),
    "target-gone": N_("The target in {unit}'s orders can no longer be attacked"),
    "no-target": N_("{unit} has nobody left to attack"),
    "out-of-range": N_("{unit} has no target in range"),
    "zone-gone": N_("{unit} stays put: the place in its orders ({to}) is not a zone"),
    "weapon": N_("{unit} cannot attack with the weapon in its orders"),
}


def _attack(t: Translator, leg: Facts, targets: str) -> str:
    disarms = leg.get("intent") == "disarm"
    aim = t((_DISARMS if disarms else _AIMS)[leg["aim"]])
    named = N_("disarm {target} (if gone: {fallback})") if disarms else N_("attack {target} (if gone: {fallback})")
    return dotted(
        t(named, target=targets, fallback=aim) if targets else aim,
        leg.get("weapon") and terms.term(t, t.words.gear, leg["weapon"]),
        *_figures(t, leg),
    )


def _figures(t: Translator, values: Facts) -> list[str]:
    messages = {"bonus": N_("{number} bonus"), "mba": N_("{number} MBA")}
    return [t(message, number=signed(values[name])) for name, message in messages.items() if values.get(name)]


def _deed(r: Telling[Any], leg: Facts, targets: str) -> str:
    t, deed = r.t, Deed(**leg["deed"])
    head = escape(r.deed_label(t, deed))
    if targets:
        head = t(
            "{action} → {target} (if gone: {fallback})", action=head, target=targets, fallback=t(_FALLBACKS[leg["aim"]])
        )
    elif deed.values.keys() & {"target", "targets"}:
        head += f" → {t(_FALLBACKS[leg['aim']])}"
    typed = (
        terms.term(t, t.words.fields, str(deed.values[name])) for name in ("to", "what", "check") if name in deed.values
    )
    counts = (t.pair(t(t.words.parts[name]), str(n)) for name, n in deed.values.items() if name in t.words.parts)
    return dotted(head, *typed, *counts, *_figures(t, deed.values))


def _leg(r: Telling[Any], leg: Facts) -> str:
    t, targets = r.t, terms.some(r.t, [bold(other["name"]) for other in leg.get("others", ())])
    match leg["do"]:
        case "attack":
            return _attack(t, leg, targets)
        case "deed":
            return _deed(r, leg, targets)
        case "move":
            return dotted(t("move"), escape(leg.get("to", "")))
    return t("pass")


def _legs(r: Telling[ev.OrdersSet] | Telling[ev.OrdersDropped]) -> list[Facts]:
    """An attack, a move or both are stored flat."""
    orders, target = r.facts, r.report.target
    if orders.legs:
        return orders.legs
    main, move = r.report.facts | {"others": [{"name": target.name}] if target else []}, {"do": "move", "to": orders.to}
    return [move, main] if orders.moves == "before" else [main, move] if orders.moves else [main]


def text(r: Telling[ev.OrdersSet] | Telling[ev.OrdersDropped]) -> str:
    return reduce(
        lambda first, second: r.t("{first}, then {second}", first=first, second=second),
        (_leg(r, leg) for leg in _legs(r)),
    )


def told(r: Telling[ev.OrdersSet]) -> list[str]:
    message = N_("{unit}'s standing orders: {orders}") if r.facts.standing else N_("{unit}'s next move: {orders}")
    return ["📋 " + r.say(message, orders=text(r))]


def dropped(r: Telling[ev.OrdersDropped]) -> list[str]:
    return ["🗑️ " + r.say(N_("No longer planned for {unit}: {orders}"), orders=text(r))]


def obeyed(r: Telling[ev.Obeyed]) -> list[str]:
    why = {
        "queued": N_("{unit} follows the orders posted ahead"),
        "away": N_("Whoever plays {unit} is away"),
        "late": N_("Time is up for {unit}"),
    }
    return [small("📋 " + r.say(why[r.facts.why]))]


def hindered(r: Telling[ev.Hindered]) -> list[str]:
    return ["🚧 " + r.say(_HINDRANCES[r.facts.why])]


def thwarted(r: Telling[ev.Thwarted]) -> list[str]:
    plan = r.facts
    waits, lost = (
        N_("{unit}'s plan cannot be played, and waits for a new one"),
        N_("Part of {unit}'s plan cannot be played"),
    )
    why = terms.fill(r.t, r.t.words.refusals[plan.code], plan.details or {}) if plan.code else ""
    return ["🚧 " + r.say(waits if plan.waits else lost), why]
