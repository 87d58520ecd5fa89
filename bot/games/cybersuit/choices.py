"""A suit's own actions in the chooser."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core.messages.choices import Fields, gear, offered_as, usual_details
from bot.core.messages.turns.initiative import ATTACK
from bot.games.cybersuit.words import FILE_NAMES
from bot.text import terms
from bot.text.markup import escape, signed
from bot.text.post import MENU, Menu, TextInput
from bot.text.rule_words import RuleWords
from bot.text.translator import N_, Translator
from rules import limits
from rules.cybersuit.commands import Eject, Hack, Manoeuvre, React, SuitAttack, Task, Throw
from rules.cybersuit.sheet import SCENERY, attributes
from rules.encounter import Unit
from rules.game_file import GameFile
from rules.names import fold, identifier

NO_CHECK = "none"
_MANOEUVRES = {
    "trip": N_("Trip"),
    "disarm": N_("Disarm"),
    "grapple": N_("Grapple"),
    "sunder": N_("Sunder a weapon"),
    "escape": N_("Break free"),
}


def attribute_labels(t: Translator, file: GameFile) -> dict[str, str]:
    words = RuleWords(t, file, FILE_NAMES)
    return {key: words.name(key) for key in attributes(file)}


def attribute_meant(t: Translator, file: GameFile, typed: str) -> str:
    """Return the stat that is named in any language, or else what was typed, for the rules to refuse."""
    named = (
        key for each in t.languages for key, name in attribute_labels(each, file).items() if fold(name) == fold(typed)
    )
    return next(named, identifier(typed[: limits.NAME]))


def _task_fields(t: Translator, unit: Unit, task: Task) -> Fields:
    checks = ((NO_CHECK, t("No roll")), *attribute_labels(t, unit.sheet.file).items())[:MENU]
    what = TextInput("what", t("The task, in a few words"), limits.NOTE)
    return what, Menu("check", t("Roll a check with this stat"), checks, NO_CHECK)


def _with_task(task: Task, sent: Mapping[str, str]) -> Task:
    return replace(task, what=sent["what"], check=None if sent["check"] == NO_CHECK else sent["check"])


def _task_details(t: Translator, task: Task) -> list[str]:
    return [escape(task.what), terms.term(t, t.words.fields, task.check.replace("_", " ")) if task.check else ""]


def _attack_details(t: Translator, attack: SuitAttack) -> list[str]:
    return [*usual_details(t, attack), t("{number} MBA", number=signed(attack.mba)) if attack.mba else ""]


CHOICES = (
    replace(ATTACK, details=_attack_details),
    offered_as(Manoeuvre, N_("Manoeuvre"), label=lambda t, manoeuvre: t(_MANOEUVRES[manoeuvre.manoeuvre])),
    offered_as(Throw, N_("Throw"), label=lambda t, throw: t.pair(t("Throw"), gear(t, throw.weapon or SCENERY))),
    offered_as(
        Hack, N_("Hack"), label=lambda t, hack: t("Hack from a distance") if hack.remote else t("Hack by contact")
    ),
    offered_as(Task, N_("Work on a task"), asks=_task_fields, filled=_with_task, details=_task_details),
    offered_as(React, N_("React")),
    offered_as(Eject, N_("Eject")),
)
