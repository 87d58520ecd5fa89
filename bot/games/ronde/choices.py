"""A ship's actions in the chooser."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.core.messages.choices import Fields, attack_label, offered_as
from bot.core.refusals import OneOptionNeeded
from bot.text import terms, values
from bot.text.post import TextInput
from bot.text.translator import N_, Translator
from rules.encounter import Unit
from rules.refusals import NotWhole
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Hold, Recall, RondeAttack
from rules.ronde.fleet import craft_moved
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL

Flight = TypeVar("Flight", Deploy, Recall)
_STRIKES = {
    HULL: N_("Attack {target}'s hull"),
    CANNONS: N_("Attack {target}'s cannons"),
    FIGHTERS: N_("Attack {target}'s craft"),
}
_AIMS = {HULL: N_("attack a hull"), CANNONS: N_("attack cannons"), FIGHTERS: N_("attack craft in flight")}


def strike_label(t: Translator, part: str, target: str) -> str:
    return t(_STRIKES[part], target=target)


def _slot_label(t: Translator, slot: str, order: str) -> str:
    return t.pair(terms.plain(t, t.words.fields, slot), order)


def _attack_label(t: Translator, attack: RondeAttack) -> str:
    return _slot_label(t, attack.using, t(_AIMS[attack.part])) if attack.using else attack_label(t, attack)


def _count_fields(t: Translator, unit: Unit, order: Deploy | Recall) -> Fields:
    assert isinstance(unit, Combatant)
    return [
        TextInput(
            wing, terms.plain(t, t.words.fields, wing), 10, hint=t("From 0 to {high}", high=most), default=str(most)
        )
        for wing, most in craft_moved(unit, order).items()
        if most
    ]


def _parse_count(wing: str, typed: str) -> int:
    number = values.number(wing, typed) if typed.strip() else 0
    if number != int(number):
        raise NotWhole(field=wing, text=typed)
    return int(number)


def _with_counts(order: Flight, sent: Mapping[str, str]) -> Flight:
    fighters, bombers = (_parse_count(wing, sent.get(wing, "")) for wing in (FIGHTERS, BOMBERS))
    if not (fighters or bombers):
        raise OneOptionNeeded(choices=[wing for wing in (FIGHTERS, BOMBERS) if wing in sent])
    return replace(order, fighters=fighters, bombers=bombers)


CHOICES = (
    offered_as(RondeAttack, N_("Attack"), label=_attack_label),
    offered_as(Hold, N_("Hold"), label=lambda t, hold: _slot_label(t, hold.wing, t("hold position"))),
    offered_as(Deploy, N_("Launch craft"), asks=_count_fields, filled=_with_counts),
    offered_as(Recall, N_("Recall craft"), asks=_count_fields, filled=_with_counts),
)
