"""The effect of a request in words: its warnings, then each thing before and after."""

from collections.abc import Iterator, Sequence

from bot.core.messages import effects
from bot.core.messages.telling import Telling, mention_or_someone
from bot.text import terms
from bot.text.markup import bold, dotted
from bot.text.translator import N_, Translator
from rules.event_types import Changed, Retouched
from rules.events import Facts
from rules.requests.changes import HP, MAX_HP
from rules.sheet import COUNTER
from rules.views import Report

HEADLINE_CHANGES = 6  # changes
_TOTALS = {HP: N_("HP"), MAX_HP: N_("Maximum HP")}
_STATUSES = {
    ("dying", False): N_("This brings {unit} down."),
    ("dying", True): N_("This may bring {unit} down."),
    ("disabled", False): N_("This disables {unit}."),
    ("disabled", True): N_("This may disable {unit}."),
    ("dead", False): N_("This kills {unit}."),
    ("dead", True): N_("This may kill {unit}."),
    ("active", False): N_("This lets {unit} fight again."),
    ("active", True): N_("This may let {unit} fight again."),
}


def label(t: Translator, kind: str, name: str) -> str:
    return t(_TOTALS[name]) if name in _TOTALS else terms.term(t, terms.fields_of(t, kind), name)


def value(t: Translator, name: str, held: object) -> str:
    """Return a field's value as a reader is shown it."""
    if name == "owner":
        return mention_or_someone(t, held) if isinstance(held, int) else t("the GM")
    if isinstance(held, bool):
        return t("yes") if held else t("no")
    if isinstance(held, int | float):
        return t.number(held)
    if not (isinstance(held, str) and held):
        return "—"
    if name in ("type", "covers", "resist", "weak", "immune", "only"):
        return effects.types(t, held)
    if name == "condition":
        return effects.named(t, held)
    return terms.term(t, t.words.gear if name == "name" else {} if name == "maker" else t.words.choices, held)


def _gear(t: Translator, change: Facts) -> str:
    if "gear" not in change:
        return ""
    name = change["gear"]
    return f"**{effects.named(t, name) if change['kind'] == 'condition' else terms.term(t, t.words.gear, name)}**"


def _after(t: Translator, change: Facts, name: str) -> str:
    ends = [change["after"][name], *([change["or_after"][name]] if name in change.get("or_after", ()) else [])]
    if len(ends) == 1:
        return value(t, name, ends[0])
    low, high = sorted(ends)
    return t("{low} to {high}", low=value(t, name, low), high=value(t, name, high))


def _added(t: Translator, change: Facts) -> str:
    kind, values = change["kind"], dict(change["added"])
    if kind == COUNTER and values:
        return "➕ " + t.pair(_gear(t, change), t.number(values["left"]))
    hp = HP in values and t("{hp}/{max} HP", hp=t.number(values.pop(HP)), max=values.pop(MAX_HP))
    filled = (t.pair(label(t, kind, name), value(t, name, held)) for name, held in values.items())
    named = "gear" in change and f"➕ {_gear(t, change)}"
    return dotted(named, named and values and terms.term(t, t.words.kinds, kind), hp, *filled)


def _lines(t: Translator, changes: Sequence[Facts]) -> Iterator[str]:
    for change in changes:
        if "removed" in change:
            yield f"➖ {_gear(t, change)}"
        elif "added" in change:
            yield _added(t, change)
        else:
            for name, was in change["before"].items():
                figures = f"{value(t, name, was)} → {_after(t, change, name)}"
                named = t.pair(label(t, change["kind"], name), figures)
                yield (
                    t.pair(_gear(t, change), figures) if change["kind"] == COUNTER else dotted(_gear(t, change), named)
                )


def _warnings(t: Translator, report: Report) -> Iterator[str]:
    told, unit = report.read(Changed), bold(report.unit.name) if report.unit else ""
    if told.deleted:
        yield "⚠️ " + t("This deletes {unit}, with all that is on the sheet.", unit=unit)
    for each in told.outliers or ():
        figure = t.pair(label(t, each["kind"], each["term"]), t.number(each["size"]))
        others = t("others: {number} at most", number=t.number(each["best"])) if each["best"] else t("others: none")
        yield "🔎 " + dotted(_gear(t, each), f"{figure} ({others})")
    if told.wound:
        wound, care = terms.term(t, t.words.wounds, told.wound), terms.term(t, t.words.care, told.care or "")
        needs = t("This eases {unit}'s {wound}. Care needed: {care}", unit=unit, wound=wound, care=care)
        yield f"{'⚠️' if told.serious else '🩹'} {needs}"
    if message := _STATUSES.get((told.status or "", bool(told.maybe))):
        yield f"{'✨' if told.status == 'active' else '⚠️'} {t(message, unit=unit)}"


def warnings(t: Translator, effect: Sequence[Report]) -> list[str]:
    return [line for report in effect for line in _warnings(t, report)]


def before_and_after(t: Translator, effect: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Return a line for each change, led by its unit's name unless the request `names` only that unit."""
    plain = len(names) == len(effect) == 1
    return [
        dotted(not plain and report.unit and bold(report.unit.name), line)
        for report in effect
        for line in _lines(t, report.read(Changed).changes)
    ]


def deletes(effect: Sequence[Report]) -> bool:
    return any(report.read(Changed).deleted for report in effect)


def told(r: Telling[Changed]) -> list[str]:
    t, every = r.t, list(_lines(r.t, r.facts.changes))
    head = dotted(r.say("{unit}"), r.facts.deleted and t("delete the sheet"), *every[:HEADLINE_CHANGES])
    return ["▫️ " + t.pair(t("Not done"), head) if r.facts.refused else f"📝 {head}", dotted(*every[HEADLINE_CHANGES:])]


def retouched(r: Telling[Retouched]) -> list[str]:
    return ["📝 " + r.say(N_("{actor} changes {unit} before the fight")), *_lines(r.t, r.facts.changes or ())]
