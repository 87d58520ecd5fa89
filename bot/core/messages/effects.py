"""Modifiers, conditions and abilities in words."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any

from bot.text import terms
from bot.text.markup import bold, escape, signed
from bot.text.translator import N_, Translator
from rules.actions import effects
from rules.events import Facts
from rules.game.effect import Effect
from rules.game.turn_structure import Ending
from rules.gear import Item, Weapon
from rules.gear.modifiers import EVERY_TYPE, NAMES, Condition, Definition
from rules.reach import COVER
from rules.views import UnitView

_MAX_NAMES = 3
_STOPS = {"move": N_("cannot move"), "attack": N_("cannot attack"), "all": N_("cannot act")}
_TRAITS = {"resist": N_("resists {types}"), "weak": N_("weak to {types}"), "immune": N_("immune to {types}")}
_SCALES = {0: N_("immune"), 50: N_("halved by a resistance"), 200: N_("doubled by a weakness")}
_TARGETS = {2: N_("{effect} on up to two targets"), 3: N_("{effect} on up to three targets")}
_COSTS = {"move": N_("takes a move"), "free": N_("free, once a round")}
_TRIGGERS = {
    "start": N_("when the fight begins, {effect}"),
    "attacked": N_("when attacked, before the dice, {effect}"),
    "hit": N_("when hit, {effect}"),
    "kill": N_("on bringing an enemy down, {effect}"),
    "half": N_("on first falling to half HP, {effect}"),
}


def named(t: Translator, condition: str) -> str:
    return terms.term(t, t.words.conditions, condition)


def types(t: Translator, listed: str) -> str:
    words = {**t.words.gear, **terms.TYPES, EVERY_TYPE: N_("everything")}
    return ", ".join(terms.term(t, words, word.strip()) for word in listed.split(","))


def _damage(t: Translator, amount: str, kind: str, custom: Mapping[str, int] = {}) -> str:
    told = escape(amount) if "d" in amount.lower() else t("{amount} damage", amount=escape(amount))
    if factors := [f"{sign} {custom[name]}" for name, sign in t.words.multipliers.items() if custom.get(name, 1) != 1]:
        told = " ".join([escape(amount) if re.fullmatch(r"[0-9dD]+", amount) else f"({escape(amount)})", *factors])
    return f"{told} ({types(t, kind)})" if kind else told


def modifiers(t: Translator, values: Mapping[str, Any]) -> str:
    def figure(name: str, label: str) -> str:
        return f"{label} {signed(values[name]).replace(' ', '')}" if values.get(name) else ""

    attacking = [
        figure("attack", t("attack")),
        figure("damage", t("damage")),
        *(figure(name, terms.term(t, t.words.fields, name)) for name in values if name not in NAMES),
        values.get("critical") and t("critical on {number}+", number=values["critical"]),
    ]
    narrowed = ", ".join(filter(None, attacking))
    parts = [
        t("{figures} only with {means}", figures=narrowed, means=types(t, values["only"]))
        if values.get("only")
        else narrowed,
        figure("ac", t("AC")),
        values.get("actions") and t.n("{n} more action a turn", "{n} more actions a turn", values["actions"]),
        *(t(message, types=types(t, values[trait])) for trait, message in _TRAITS.items() if values.get(trait)),
        values.get("stops") and t(_STOPS[values["stops"]]),
        values.get("hurts")
        and t("takes {damage} each turn", damage=_damage(t, values["hurts"], values.get("type") or "")),
        values.get("heals") and t("regains {amount} HP each turn", amount=escape(values["heals"])),
    ]
    return ", ".join(filter(None, parts))


def defined(t: Translator, definition: Definition) -> str:
    return t.pair(f"**{named(t, definition.name)}**", modifiers(t, definition.modifiers))


def _short_list(t: Translator, names: list[str]) -> str:
    """Return a list of three names at most, for a condition's label. A unit may have ten such labels."""
    shown = names if len(names) <= _MAX_NAMES else names[: _MAX_NAMES - 1]
    others = [t.n("{n} other", "{n} others", len(names) - len(shown))] if shown != names else []
    return t.listed([*map(escape, shown), *others])


def _until(t: Translator, unit: UnitView, held: Condition) -> str:
    """Return when the condition ends, and for whom it is over sooner."""
    if not held.until:
        return t("lasting") if held.name in unit.facts.get("lasting", ()) else ""
    ending: Ending | None = unit.facts.get("endings", {}).get(held.name)
    if ending is None:
        return t("until the end of round {until}", until=held.until)
    after, over_for = ending["after"], ending["over_for"]
    if not after:
        message = N_("until its turn in round {round}") if over_for else N_("until round {round} begins")
        return t(message, round=held.until)
    if after == [unit.name]:
        end = t("through its turn in round {round}", round=held.until)
    else:
        end = t.n(
            "until {names} has played in round {round}",
            "until {names} have played in round {round}",
            len(after),
            names=_short_list(t, after),
            round=held.until,
        )
    if not over_for:
        return end
    return t("{end}, but over for {names} from that round", end=end, names=_short_list(t, over_for))


def condition_label(t: Translator, unit: UnitView, condition: Condition) -> str:
    """Return a unit's condition with its end and, for those who may know, what it does."""
    details = ", ".join(filter(None, (modifiers(t, condition.modifiers), _until(t, unit, condition))))
    return named(t, condition.name) + (f" ({details})" if details else "")


def bonus(t: Translator, number: int | None) -> str:
    return t("{number} bonus", number=signed(number)) if number else ""


def shares(t: Translator, found: Iterable[Facts] | None) -> str:
    """Return a modifier's parts with their sources: `+ 3 Focus − 1 Limp`."""
    words = {**t.words.conditions, COVER: N_("cover")}
    return " ".join(f"{signed(share['value'])} {terms.term(t, words, share['name'])}" for share in found or ())


def scaled(t: Translator, percent: int | None, by: Iterable[Facts] | None) -> str:
    if percent is None:
        return ""
    sources = ", ".join(named(t, share["name"]) for share in by or ())
    return t(_SCALES[percent]) + (f" ({sources})" if sources else "")


def inflicted(t: Translator, gear: Weapon | Item) -> str:
    name = named(t, gear.condition)
    if not gear.rounds:
        return name
    return t.n("{condition} for {n} round", "{condition} for {n} rounds", gear.rounds, condition=name)


def _striking(t: Translator, item: Item) -> str:
    if not item.damage:
        message = N_("{condition} unless dodged ({dodge})") if item.dodge else N_("{condition} on a hit")
        return t(message, condition=inflicted(t, item), dodge=item.dodge)
    told = _damage(t, item.damage, item.type, item.custom)
    told = t("{damage}, lessened by a dodge ({dodge})", damage=told, dodge=item.dodge) if item.dodge else told
    return t("{damage}, leaving {condition}", damage=told, condition=inflicted(t, item)) if item.condition else told


def _healing(t: Translator, item: Item) -> str:
    return t(N_("gives {amount} temporary HP") if item.temporary else N_("heals {amount} HP"), amount=escape(item.heal))


PHRASES: Mapping[type[Effect], Callable[[Translator, Item], str]] = {
    effects.Healing: _healing,
    effects.Giving: lambda t, item: t("puts on {condition}", condition=inflicted(t, item)),
    effects.Moving: lambda t, item: t("moves its user"),
    effects.Striking: _striking,
    effects.Haste: lambda t, item: t("gives one extra action"),
}


def _does(t: Translator, item: Item) -> str:
    phrases = [PHRASES[type(effect)](t, item) for effect in effects.of(item)]
    custom = [t(words, amount=item.custom[name]) for name, words in t.words.abilities.items() if name in item.custom]
    after_healing = int(bool(item.heal))
    told = t.listed([*phrases[:after_healing], *custom, *phrases[after_healing:]])
    if item.most_targets > 1:
        told = t(_TARGETS.get(item.most_targets, N_("{effect} on up to {n} targets")), effect=told, n=item.most_targets)
    elif item.when and item.attacks:
        told = t("{effect} on the attacker", effect=told)
    return t(_TRIGGERS[item.when], effect=told) if item.when else told


def reach(t: Translator, gear: Weapon | Item) -> str:
    """Return the gear's range and area, where they differ from the default."""
    limit = ""
    if gear.range is not None:
        limit = t.n("range {n} zone", "range {n} zones", gear.range) if gear.range else t("same zone only")
    return ", ".join(filter(None, (limit, t("reaches everyone else in the target's zone") if gear.area else "")))


def _uses_left(t: Translator, item: Item) -> str:
    if item.uses is None:
        return ""
    if item.per_fight:
        stock = t.n("{n} use a fight", "{n} uses a fight", item.uses)
    else:
        stock = t.n("{n} use", "{n} uses", item.uses)
    return f"{stock} ({t.n('{n} left', '{n} left', item.left or 0)})" if item.used else stock


def sentence(t: Translator, item: Item) -> str:
    """Return all that an ability does, without its name."""
    clauses = [
        _does(t, item),
        reach(t, item),
        item.spends and t("spends {price}", price=escape(item.spends.replace("_", " "))),
        t(_COSTS[item.cost]) if item.cost in _COSTS and not item.when else "",
        t("every other round")
        if item.cooldown == 1
        else item.cooldown and t("once in {n} rounds", n=item.cooldown + 1),
        _uses_left(t, item),
        item.auto and t("an NPC uses it unasked"),
    ]
    said = [clause for clause in clauses if isinstance(clause, str) and clause]
    return reduce(lambda first, second: t("{first}; {second}", first=first, second=second), said) if said else ""


def ability(t: Translator, item: Item) -> str:
    told = sentence(t, item)
    return "🧰 " + (t.pair(bold(item.name), told) if told else bold(item.name))
