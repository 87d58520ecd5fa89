"""A suit's own actions in the chooser."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast, get_args

from bot.core.messages.choices import Fields, attack_label, gear, offered_as, use_label
from bot.text import terms
from bot.text.post import Entry, Menu
from bot.text.translator import N_, Translator
from rules import limits
from rules.commands import Attack, Use
from rules.cybersuit.commands import Attribute, Eject, Hack, Manoeuvre, React, Task, Throw
from rules.cybersuit.sheet import SCENERY, Mecha
from rules.encounter import Unit

NO_CHECK = "none"
_MANOEUVRES = {
    "trip": N_("Trip"),
    "disarm": N_("Disarm"),
    "grapple": N_("Grapple"),
    "sunder": N_("Sunder a weapon"),
    "escape": N_("Break free"),
}


def afterwards(t: Translator, unit: Unit) -> Menu:
    """With a second attack to come, the turn goes on unless the player says otherwise."""
    if isinstance(unit, Mecha) and unit.standards > 1:
        return Menu("then", t("Afterwards"), (("keep", t("Go on with my turn")), ("end", t("End my turn"))), "keep")
    return Menu("then", t("Afterwards"), (("end", t("End my turn")), ("keep", t("Keep my move"))), "end")


def _use_fields(t: Translator, unit: Unit, use: Use) -> Fields:
    item = unit.sheet.item(use.item)
    return [afterwards(t, unit)] if item and item.cost in ("", "standard") else []


def _task_fields(t: Translator, unit: Unit, task: Task) -> Fields:
    checks = ((NO_CHECK, t("No roll")), *((name, terms.plain(t, t.words.fields, name)) for name in get_args(Attribute)))
    return Entry("what", t("The task, in a few words"), limits.NOTE), Menu(
        "check", t("Roll a d20 plus this attribute"), checks, NO_CHECK
    )


def _task(task: Task, sent: Mapping[str, str]) -> Task:
    return replace(task, what=sent["what"], check=None if sent["check"] == NO_CHECK else cast(Attribute, sent["check"]))


CHOICES = (
    offered_as(
        Attack,
        N_("Attack"),
        label=attack_label,
        asks=lambda t, unit, attack: [afterwards(t, unit)],
        filled=lambda attack, sent: replace(attack, end=sent.get("then") == "end"),
    ),
    offered_as(
        Use,
        N_("Use an item"),
        label=use_label,
        asks=_use_fields,
        filled=lambda use, sent: replace(use, to=sent.get("to", ""), end=sent.get("then") == "end"),
    ),
    offered_as(Manoeuvre, N_("Manoeuvre"), label=lambda t, manoeuvre: t(_MANOEUVRES[manoeuvre.kind])),
    offered_as(Throw, N_("Throw"), label=lambda t, throw: t.pair(t("Throw"), gear(t, throw.weapon or SCENERY.name))),
    offered_as(
        Hack, N_("Hack"), label=lambda t, hack: t("Hack from a distance") if hack.remote else t("Hack by contact")
    ),
    offered_as(Task, N_("Work on a task"), asks=_task_fields, filled=_task),
    offered_as(React, N_("React")),
    offered_as(Eject, N_("Eject")),
)
