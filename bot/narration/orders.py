"""Orders in words: all of the command that will be played, and what became of it."""

from functools import reduce
from typing import Any

from bot.core.messages.telling import Telling
from bot.text import terms
from bot.text.markup import bold, dotted, escape, small
from bot.text.translator import N_
from rules import event_types as ev
from rules.commands import Attack, Move, Pass
from rules.events import Facts

_AIMS = {
    "weakest": N_("attack the weakest"),
    "attacker": N_("attack whoever hit it last, else the weakest"),
    "spread": N_("attack the enemy least attacked"),
    "pass": N_("pass"),
    "ask": N_("wait for me"),
}
_DISARMS = _AIMS | {
    "weakest": N_("disarm the weakest"),
    "attacker": N_("disarm whoever hit it last, else the weakest"),
    "spread": N_("disarm the enemy least attacked"),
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
    "target-far": N_("The target in {unit}'s orders is out of range"),
    "zone-gone": N_("{unit} stays put: the place in its orders ({to}) is not a zone"),
    "weapon": N_("{unit} cannot attack with the weapon in its orders"),
}


def _step(r: Telling[Any], step: Facts) -> str:
    """Return one step of a plan in words."""
    t, choice = r.t, r.choices[step["kind"]]
    action, aim = choice.action.with_details(step["details"]), step["aim"]
    targets = terms.short_list(t, [bold(target["name"]) for target in step.get("targets", ())])
    if isinstance(action, Attack):
        disarms = action.intent == "disarm"
        head = t((_DISARMS if disarms else _AIMS)[aim])
        named = N_("disarm {target} (if gone: {fallback})") if disarms else N_("attack {target} (if gone: {fallback})")
        head = t(named, target=targets, fallback=head) if targets else head
        head = dotted(head, action.weapon and terms.term(t, t.words.gear, action.weapon))
    elif isinstance(action, Move | Pass):
        head = t("move") if isinstance(action, Move) else t("pass")
    else:
        head, fallback = escape(choice.label(t, action)), t(_FALLBACKS[aim])
        if targets:
            head = t("{action} → {target} (if gone: {fallback})", action=head, target=targets, fallback=fallback)
        elif "targets" in step:
            head += f" → {fallback}"
    return dotted(head, *choice.details(t, action))


def text(r: Telling[ev.OrdersSet] | Telling[ev.OrdersDropped]) -> str:
    return reduce(
        lambda first, second: r.t("{first}, then {second}", first=first, second=second),
        (_step(r, step) for step in r.facts.plan),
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
    waits = N_("{unit}'s plan cannot be played, and waits for a new one")
    lost = N_("Part of {unit}'s plan cannot be played")
    why = terms.fill(r.t, r.t.words.refusals[plan.code], plan.details or {}) if plan.code else ""
    return ["🚧 " + r.say(waits if plan.waits else lost), why]
