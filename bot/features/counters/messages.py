"""A counter's history, and what can go wrong in naming one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.messages.sheets import counter_change
from bot.text.markup import bold, clip, dotted, escape, small, timestamp
from bot.text.post import Post, lines
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.counters import level_of
from rules.event_types import Counted, Earned, Spent
from rules.sheet import Sheet
from rules.views import Report


class NoSuchCounter(Refused):
    WORDS = N_("There is no counter “{text}” there, only: {choices}. A GM makes one by naming it.")
    text: str
    choices: list[str]


class NoCounterYet(Refused):
    WORDS = N_("There is no counter yet for {names}. A GM makes one with `/counter`, by naming it and giving a figure.")
    names: list[str]


class Entry(NamedTuple):
    step: int
    at: int
    report: Report
    gifts: Sequence[Report]  # of its step


def new_and_alike(t: Translator, name: str, like: str) -> Post:
    text = t(
        "{name} is a new counter. If you meant {other}, `/undo` takes it back.",
        name=bold(clip(name, 50)),
        other=bold(like),
    )
    return Post(f"💡 {text}")


def _line(t: Translator, entry: Entry, *, named: bool) -> str:
    report, told = entry.report, entry.report.read(Counted)
    if report.is_a(Earned, Spent):
        amount = report.read(Earned).amount or 0
        told = Counted(term=told.term, change=amount if report.is_a(Earned) else -amount, left=told.left, reason="")
    who = named and report.unit and bold(report.unit.name)
    pairs = ((gift.unit, gift.target) for gift in entry.gifts)
    gift = next((f"🎁 {escape(a.name)} → {escape(b.name)}" for a, b in pairs if a and b and report.unit in (a, b)), "")
    return dotted(timestamp(entry.at, "d"), who, counter_change(t, told), escape(told.reason) or gift)


def history(t: Translator, name: str, held: Sequence[Sheet], entries: Sequence[Entry], caveat: str) -> Post:
    levels = dotted(*(t.pair(escape(sheet.name), f"**{t.number(level_of(sheet, name).left)}**") for sheet in held))
    changes = [_line(t, entry, named=len(held) > 1) for entry in entries]
    return Post(lines(levels, changes or small(t("No recent change.")), caveat), title=f"🪙 {escape(name)}")
