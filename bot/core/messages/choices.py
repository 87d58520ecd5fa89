"""How each action is named in the chooser, and what its form asks beside a target and prose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from bot.core.messages import effects
from bot.text import terms
from bot.text.markup import escape
from bot.text.post import Menu, TextInput
from bot.text.translator import N_, Translator
from rules import commands as c
from rules.encounter import Unit

Fields = Sequence[TextInput | Menu]
A = TypeVar("A", bound=c.Action)


def _by_name(action: A, sent: Mapping[str, str]) -> A:
    changes: dict[str, Any] = {field.name: sent[field.name] for field in fields(action) if sent.get(field.name)}
    return replace(action, **changes)


def usual_details(t: Translator, action: c.Action) -> list[str]:
    """Return the action's place and its bonus, in words."""
    to, bonus = (action.details.get(name) for name in ("to", "bonus"))
    return [escape(to) if to else "", effects.bonus(t, bonus)]


@dataclass(frozen=True)
class Choice:
    action: type[c.Action]
    verb: str  # for the list in `/help`
    label: Callable[[Translator, Any], str]
    asks: Callable[[Translator, Unit, Any], Fields]
    filled: Callable[[Any, Mapping[str, str]], c.Action]
    details: Callable[[Translator, Any], Sequence[str]]  # what was typed with it, as a plan tells it


def offered_as(
    action: type[A],
    verb: str,
    *,
    label: Callable[[Translator, A], str] | None = None,
    asks: Callable[[Translator, Unit, A], Fields] = lambda t, unit, action: (),
    filled: Callable[[A, Mapping[str, str]], c.Action] = _by_name,
    details: Callable[[Translator, A], Sequence[str]] = usual_details,
) -> Choice:
    """Return the action's `Choice`. By default, each form answer goes as text into the field of the same name."""
    return Choice(action, verb, label or (lambda t, _: t(verb)), asks, filled, details)


def gear(t: Translator, name: str) -> str:
    return terms.plain(t, t.words.gear, name)


def attack_label(t: Translator, attack: c.Attack) -> str:
    verb = t("Disarm") if attack.intent == "disarm" else t("Attack")
    return t.pair(verb, gear(t, attack.weapon)) if attack.weapon else verb


def use_label(t: Translator, use: c.Use) -> str:
    return t("Use {item}", item=use.item)


def _pick_up_label(t: Translator, pick_up: c.PickUp) -> str:
    return t.pair(t("Pick up"), gear(t, pick_up.weapon)) if pick_up.weapon else t("Pick up")


CHOICES = (
    offered_as(c.Attack, N_("Attack"), label=attack_label),
    offered_as(c.Move, N_("Move")),
    offered_as(c.Use, N_("Use an item"), label=use_label),
    offered_as(c.PickUp, N_("Pick up"), label=_pick_up_label),
    offered_as(c.Pass, N_("Pass")),
    offered_as(c.EndTurn, N_("End turn")),
    offered_as(c.Speak, N_("Speak")),
    offered_as(c.Flee, N_("Flee")),
    offered_as(c.Surrender, N_("Surrender")),
)
