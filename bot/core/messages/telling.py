"""One report being put into words, and the phrases that all games use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Generic

from bot.core.messages import effects
from bot.core.messages.choices import Choice
from bot.storage.records import NOBODY
from bot.text import terms
from bot.text.markup import bold, dotted, escape, mention, signed
from bot.text.translator import N_, Translator
from rules.events import Facts
from rules.facts import E, TypedEvent
from rules.gear.modifiers import summed
from rules.sheet import BANDS
from rules.views import Report, UnitView

_MACHINE = (N_("Wrecked"), N_("Critical"), N_("Badly damaged"), N_("Damaged"), N_("Scratched"), N_("Intact"))
_LIVING = (N_("Down"), N_("Critical"), N_("Badly hurt"), N_("Hurt"), N_("Grazed"), N_("Unhurt"))


def mention_or_someone(t: Translator, user: int) -> str:
    """Return a mention of a stored user, or "someone" if their data has been erased since."""
    return t("someone") if user == NOBODY else mention(user)


@dataclass(frozen=True)
class Telling(Generic[E]):
    t: Translator
    report: Report
    facts: E  # the report's; None where this reader may not learn one
    actor: int | None = None
    people: Mapping[int, str] | None = None  # names, where a mention would not show
    choices: Mapping[str, Choice] = field(default_factory=dict)  # the game's actions, by kind

    @property
    def played(self) -> bool:
        """Whether the unit is in a player's hands."""
        return bool(self.report.unit and self.report.unit.players)

    def person(self, user: int | None) -> str:
        if user is None:
            return self.t("the GM")
        if self.people is None or user == NOBODY:
            return mention_or_someone(self.t, user)
        return escape(self.people.get(user) or self.t("a player"))

    def say(self, message: str, **ready: str) -> str:
        """Return the message translated, and filled with `unit`, `target`, `actor`, `ready` and the event's facts."""
        unit, target = self.report.unit, self.report.target
        ready = {"unit": bold(unit.name) if unit else "", "target": bold(target.name) if target else "?"} | ready
        return terms.fill(self.t, message, self.report.facts, actor=self.person(self.actor), **ready)


class Role(Enum):
    """What an event is to someone who reads the story. The log has them all."""

    EVENT = auto()
    RESULT = auto()  # of the move before it, and told with it
    LEAD_IN = auto()  # to the unit's move after it
    DETAIL = auto()  # in small type
    INTENT = auto()  # not worth a line once it has been played
    BOOKKEEPING = auto()  # for the channel, but not for the book
    FILLER = auto()  # said only when there is nothing else to say


@dataclass(frozen=True)
class Teller:
    """How one kind of event is told: a headline, then any lines of working."""

    event: type[TypedEvent]
    tell: Callable[[Telling[Any]], list[str]]
    chapter: bool = False  # set off from what came before
    role: Role = Role.EVENT


def cast_as(role: Role, *tellers: Teller) -> list[Teller]:
    return [replace(teller, role=role) for teller in tellers]


def told_by(event: type[E], tell: Callable[[Telling[E]], list[str]]) -> Teller:
    return Teller(event, tell)


def told_as(event: type[TypedEvent], icon: str, message: str, *, chapter: bool = False) -> Teller:
    if unknown := terms.placeholders(message) - event.keys() - {"unit", "target", "actor"}:
        raise TypeError(f"{event.__name__} has no fact {min(unknown)}")
    return Teller(event, lambda r: [f"{icon} {r.say(message)}"], chapter)


def check(
    t: Translator,
    die: str,
    face: int | None,
    modifier: int | None,
    total: int | None,
    bonus: int | None = 0,
    shares: list[Facts] | None = None,
) -> str:
    """Return `d20 (15) + 2 = 17`, or the total alone if its parts are secret or it has no die. `shares` are in it."""
    if face is None or total is None or not die:
        return str(total)
    base = (modifier or 0) - summed(shares)
    sums = " ".join(filter(None, (signed(base) if base else "", effects.shares(t, shares), effects.bonus(t, bonus))))
    return f"{die} ({face}) {sums} = {t.number(total)}" if sums else f"{die} ({face})"


def with_parts(t: Translator, figure: str, total: int, shares: list[Facts] | None) -> str:
    """Return a figure, then the sum that gives it: `AC 10 (base 9 + 1 Targeting array)`."""
    if not shares:
        return figure
    base = t.number(total - summed(shares))
    return t("{figure} (base {base} {shares})", figure=figure, base=base, shares=effects.shares(t, shares))


def including(t: Translator, figure: str, parts: str) -> str:
    """Return a figure with some of what it already counts, where the rest is unknown."""
    return t("{figure} (including {parts})", figure=figure, parts=parts) if parts else figure


def bar(band: int) -> str:
    return "▰" * band + "▱" * (BANDS - band)


def health(t: Translator, kind: str, band: int, facts: Facts) -> str:
    """Return a health bar, then the figures for those who may see them, or a word for the others."""
    if "hp" not in facts:
        return f"{bar(band)} {t((_MACHINE if kind in t.words.machines else _LIVING)[band])}"
    hp = t("{hp}/{max} HP", hp=t.number(facts["hp"]), max=facts["max_hp"])
    temporary = t("+{number} temporary", number=facts["temp_hp"]) if facts["temp_hp"] else ""
    counters = (f"{icon} {facts[n]}" for n, icon in t.words.counters.items() if facts.get(n) or facts.get(f"max_{n}"))
    return dotted(f"{bar(band)} {hp}", temporary, *counters)


def status(t: Translator, unit: UnitView) -> str:
    """Return the unit's status in words, or an empty string if it is active."""
    if unit.status == "out" and "left" in unit.facts:
        return t("fled") if unit.facts["left"] == "fled" else t("surrendered")
    return terms.status(t, unit.kind, unit.status)


def estimated(t: Translator, trials: int) -> str:
    return t.n(
        "An estimate from {n} trial: too many dice to count exactly.",
        "An estimate from {n} trials: too many dice to count exactly.",
        trials,
    )
