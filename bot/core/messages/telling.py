"""One report being put into words, and the phrases that all games use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.text import terms
from bot.text.markup import bold, dotted, escape, mention, signed
from bot.text.translator import N_, Translator
from rules.events import Facts
from rules.sheet import BANDS
from rules.views import Report, UnitView

_MACHINE = (N_("Wrecked"), N_("Critical"), N_("Badly damaged"), N_("Damaged"), N_("Scratched"), N_("Intact"))
_LIVING = (N_("Down"), N_("Critical"), N_("Badly hurt"), N_("Hurt"), N_("Grazed"), N_("Unhurt"))


@dataclass(frozen=True)
class Telling:
    t: Translator
    report: Report
    actor: int | None = None
    people: Mapping[int, str] | None = None  # names, where a mention would not show

    def __getitem__(self, fact: str) -> Any:
        """None for a fact that this reader may not learn."""
        return self.report.facts.get(fact)

    def person(self, user: int | None) -> str:
        if user is None:
            return self.t("the GM")
        return mention(user) if self.people is None else escape(self.people.get(user) or self.t("a player"))

    def say(self, message: str, **ready: str) -> str:
        unit, target = self.report.unit, self.report.target
        ready = {"unit": bold(unit.name) if unit else "", "target": bold(target.name) if target else "?"} | ready
        return terms.fill(self.t, message, self.report.facts, actor=self.person(self.actor), **ready)

    def check(self, die: str, modifier: str, total: str, bonus: int = 0) -> str:
        """`d20 (15) + 2 = 17`, or the total alone where the parts are secret."""
        if self[die] is None:
            return str(self[total])
        sums = [signed(self[modifier])] if self[modifier] else []
        sums += [self.t("{number} bonus", number=signed(bonus))] if bonus else []
        face = f"{die.removeprefix('their_')} ({self[die]})"
        return f"{face} {' '.join(sums)} = {self.t.number(self[total])}" if sums else face


# An icon and a message, or a function giving the headline and then the lines of working.
Teller = tuple[str, str] | Callable[[Telling], list[str]]


def bar(band: int) -> str:
    return "▰" * band + "▱" * (BANDS - band)


def health(t: Translator, kind: str, band: int, facts: Facts) -> str:
    """A bar, then every pool for those who may see numbers, and a word for the others."""
    if "hp" not in facts:
        return f"{bar(band)} {t((_LIVING if kind == 'person' else _MACHINE)[band])}"
    hp = t("{hp}/{max} HP", hp=t.number(facts["hp"]), max=facts["max_hp"])
    temporary = t("+{number} temporary", number=facts["temp_hp"]) if facts["temp_hp"] else ""
    shield = f"🛡️ {facts['shield']}" if facts.get("shield") or facts.get("max_shield") else ""
    return dotted(f"{bar(band)} {hp}", temporary, shield)


def status(t: Translator, unit: UnitView) -> str:
    """Nothing for a unit that is active."""
    if unit.status == "dead" and unit.kind != "person":
        return t("wreck")
    return t(terms.STATUSES[unit.status]) if unit.status in terms.STATUSES else ""


def modifiers(t: Translator, values: Mapping[str, int]) -> str:
    labels = {"attack": t("attack"), "ac": t("AC"), "damage": t("damage"), "mba": t("MBA")}
    return ", ".join(f"{labels[stat]} {signed(value).replace(' ', '')}" for stat, value in values.items() if value)
