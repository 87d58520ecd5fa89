"""Many blows as a short list, with a row for each target or for each group of like targets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import health
from bot.text import terms
from bot.text.markup import bold, dotted
from bot.text.translator import Translator
from rules.encounter import PARTY
from rules.event_types import Blow, HealthChanged
from rules.events import Who
from rules.views import Report

OWN_ROWS = 8  # with more targets than this, like ones share a row; players' units are counted apart
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")


def name_ranges(names: Iterable[str]) -> list[str]:
    """Return the names in bold, with three or more that differ only in their number as one: `Drone 1–4, 7`."""
    numbers = defaultdict[str, set[int]](set)
    for name in names:
        numbered = _NUMBERED.fullmatch(name)
        numbers[numbered[1] if numbered else name].add(int(numbered[2]) if numbered else 0)
    listed: list[str] = []
    for stem, found in numbers.items():
        listed += [stem] if 0 in found else []
        ordered = sorted(found - {0})
        listed += [f"{stem} {_ranges(ordered)}"] if len(ordered) > 2 else [f"{stem} {n}" for n in ordered]
    return [*map(bold, listed)]


def _ranges(ordered: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for number in ordered:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ", ".join("–".join(map(str, run)) for run in runs)


@dataclass
class _Target:
    who: Who
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    health: Report | None = None  # the latest

    @property
    def icon(self) -> str:
        return "💥" if self.damage else "💚" if self.health else "🎯" if self.hits else "💨"


def target_rows(t: Translator, game: GamePresenter, reports: Iterable[Report]) -> list[str]:
    """Return what the blows and the changes of health among these reports came to for each unit."""
    targets: dict[int, _Target] = {}
    for report in reports:
        if report.unit and report.is_a(HealthChanged):
            target = targets.setdefault(report.unit.id, _Target(report.unit))
            target.damage, target.health = target.damage + (report.read(Blow).damage or 0), report
        elif report.target and game.attacks.is_blow(report):
            target = targets.setdefault(report.target.id, _Target(report.target))
            target.attacks, target.hits = target.attacks + 1, target.hits + bool(report.read(Blow).hit)
    played = [target for target in targets.values() if target.who.players]
    others = [target for target in targets.values() if not target.who.players]
    return [row for kind in (played, others) for row in _rows(t, kind)]


def _rows(t: Translator, targets: Sequence[_Target]) -> list[str]:
    groups = defaultdict[object, list[_Target]](list)
    for target in targets:
        like = (target.who.side == PARTY, target.icon, _health(t, target, figures=False))
        groups[like if len(targets) > OWN_ROWS else target.who.id].append(target)
    return [_row(t, group) for group in groups.values()]


def _health(t: Translator, target: _Target, *, figures: bool) -> str:
    if target.health is None:
        return ""
    now = target.health.read(HealthChanged)
    return health(t, now.kind, now.band, target.health.facts if figures else {})


def _row(t: Translator, group: Sequence[_Target]) -> str:
    first, alone = group[0], len(group) == 1
    least, most = min(each.damage for each in group), max(each.damage for each in group)
    if not most:
        harm = "" if first.health else t("no HP lost") if first.hits else t("not hit")
    elif alone:
        harm = t("**{damage}** damage", damage=most)
    elif least == most:
        harm = t("**{damage}** damage each", damage=most)
    else:
        harm = t("**{least}** to **{most}** damage each", least=least, most=most)
    hits = t.n("{n} hit out of {attacks}", "{n} hits out of {attacks}", first.hits, attacks=first.attacks)
    result = dotted(harm, alone and first.hits and first.attacks > 1 and hits, _health(t, first, figures=alone))
    return f"{first.icon} " + t.pair(terms.short_list(t, name_ranges(each.who.name for each in group)), result)
