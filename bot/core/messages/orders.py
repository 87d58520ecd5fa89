"""Orders in words: all of the command that will be played, and what became of it."""

from bot.core.messages.telling import Telling
from bot.text.markup import dotted, escape, signed, small
from bot.text.translator import N_
from rules import event_types as ev

_AIMS = {
    "weakest": N_("attack the weakest"),
    "attacker": N_("attack whoever hit it last, else the weakest"),
    "pass": N_("pass"),
}
_DISARMS = {
    "weakest": N_("disarm the weakest"),
    "attacker": N_("disarm whoever hit it last, else the weakest"),
    "pass": N_("pass"),
}
_HINDRANCES = {
    "prone": N_("Getting up took {unit}'s move: no time to reach {to}"),
    "held": N_("{unit} is held in a grapple, and goes nowhere"),
    "spent": N_("{unit} has no action left for the rest of its orders"),
    "target-gone": N_("The target in {unit}'s orders can no longer be attacked"),
    "no-target": N_("{unit} has nobody left to attack"),
    "weapon": N_("{unit} cannot attack with the weapon in its orders"),
}


def text(r: Telling[ev.OrdersSet] | Telling[ev.OrdersDropped]) -> str:
    t, orders = r.t, r.facts
    move = dotted(t("move"), escape(orders.to))
    if orders.do != "attack":
        return move if orders.do == "move" else t("pass")
    aim = t((_DISARMS if orders.intent else _AIMS)[orders.aim])
    named = (
        N_("disarm {target} (if gone: {fallback})") if orders.intent else N_("attack {target} (if gone: {fallback})")
    )
    attack = dotted(
        r.say(named, fallback=aim) if r.report.target else aim,
        orders.weapon and r.say("{weapon}"),
        orders.bonus and t("{number} bonus", number=signed(orders.bonus)),
        orders.mba and t("{number} MBA", number=signed(orders.mba)),
    )
    if not orders.moves:
        return attack
    first, second = (move, attack) if orders.moves == "before" else (attack, move)
    return t("{first}, then {second}", first=first, second=second)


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
