"""The end of a fight, told from what the whole table saw."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

from bot.core.messages import effects
from bot.core.messages.events import Narrated, Said
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import status
from bot.text import terms
from bot.text.markup import bold, dotted, small
from bot.text.post import lines
from bot.text.translator import N_, Translator
from rules.event_types import Blow, HealthChanged, PartsLost, Prose, RoundOpened
from rules.sheet import BANDS
from rules.views import Report, UnitView, View


def summary(t: Translator, game: GamePresenter, view: View, reports: Sequence[Report], seconds: int) -> str:
    if not view.round:
        return ""
    days = max(-(-seconds // 86400), 1)
    moves = (report for report in reversed(reports) if not report.is_a(Said, Narrated))
    latest = takewhile(lambda report: not report.is_a(RoundOpened), moves)
    untouched = not any(report.read(Prose).say is not None or report.read(Blow).damage is not None for report in latest)
    length = dotted(t.n("{n} round", "{n} rounds", max(view.round - untouched, 1)), t.duration(days * 86400))
    blows = [report for report in reports if report.is_a(HealthChanged) and _lost(report)]
    return lines(
        length,
        _decisive(t, blows),
        _tallies(t, game, view, blows, _parts_lost(t, reports)),
        _care(t, game, view),
        _luck(t, game.die, view, reports) if game.die else (),
    )


def _lost(blow: Report) -> int:
    return blow.read(HealthChanged).damage or 0


def _decisive(t: Translator, blows: list[Report]) -> str:
    """The last blow that felled someone, else the heaviest."""
    struck = [blow for blow in blows if blow.target]
    felling = [blow for blow in struck if blow.read(HealthChanged).felled]
    blow = felling[-1] if felling else max(struck, key=_lost, default=None)
    if not (blow and blow.unit and blow.target):
        return ""
    facts = {"unit": bold(blow.target.name), "target": bold(blow.unit.name), "damage": _lost(blow)}
    message = (
        N_("Decisive blow: {unit} on {target}, for {damage}")
        if felling
        else N_("Heaviest blow: {unit} on {target}, for {damage}")
    )
    return "⭐ " + t(message, **facts)


def _parts_lost(t: Translator, reports: Sequence[Report]) -> dict[int, str]:
    lost = defaultdict[int, Counter[str]](Counter)
    for report in reports:
        if report.is_a(PartsLost) and report.unit:
            lost[report.unit.id][report.read(PartsLost).part] += report.read(PartsLost).lost
    return {
        unit: ", ".join(f"{terms.term(t, t.words.parts, part)} −{count}" for part, count in parts.items())
        for unit, parts in lost.items()
    }


def _tallies(t: Translator, game: GamePresenter, view: View, blows: list[Report], lost: Mapping[int, str]) -> list[str]:
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    for blow in blows:
        for tally, who in ((taken, blow.unit), (dealt, blow.target)):
            tally[who.id if who else 0] += _lost(blow)
    rows = [
        dotted(
            bold(unit.name),
            t("dealt {dealt}, took {taken}", dealt=dealt[unit.id], taken=taken[unit.id]),
            lost.get(unit.id),
            status(t, unit),
            *(game.remains(t, unit) if unit.status == "dead" else ()),
        )
        for unit in sorted(view.units, key=lambda unit: -dealt[unit.id])
        if dealt[unit.id] or taken[unit.id] or unit.id in lost or "left" in unit.facts
    ]
    return [f"\n⚔️ **{t('Damage')}**", *rows] if rows else []


def _care(t: Translator, game: GamePresenter, view: View) -> list[str]:
    """People need care, and machines repair."""
    groups: dict[bool, list[str]] = {False: [], True: []}
    for unit in view.units:
        if unit.controller is None or unit.status == "dead":
            continue
        facts, machine = unit.facts, unit.kind in t.words.machines
        hp = unit.band < BANDS and "hp" in facts and t("{hp}/{max} HP", hp=t.number(facts["hp"]), max=facts["max_hp"])
        wounds, wear = game.needs(t, unit)
        wear = [*wear, *_spent(t, unit)]
        lasting = [effects.named(t, name) for name in facts.get("lasting", ())]
        wear += lasting if machine else []
        if (unit.band < BANDS or lasting) and not machine:
            groups[False].append(dotted(bold(unit.name), hp, *wounds, *lasting))
        if wear or (machine and unit.band < BANDS):
            groups[True].append(dotted(bold(unit.name), machine and hp, *wear))
    care = [f"\n🩹 **{t('Needs care')}**", *groups[False], small(t("A GM gives it with `/heal`."))]
    repair = [f"\n🔧 **{t('Needs repair')}**", *groups[True], small(t("A GM sees to it with `/repair`."))]
    afflicted = any(u.controller and u.status != "dead" and "lasting" in u.facts for u in view.units)
    cure = [small(t("A lasting condition ends with `/condition remove`."))] if afflicted else []
    return [*(care if groups[False] else ()), *(repair if groups[True] else ()), *cure]


def _spent(t: Translator, unit: UnitView) -> list[str]:
    weapons = (w for w in unit.facts.get("weapons", ()) if w["broken"] or w.get("ammo") == 0)
    return [
        t.pair(terms.term(t, t.words.gear, w["name"]), t("broken") if w["broken"] else t("no ammunition"))
        for w in weapons
    ]


def _luck(t: Translator, sides: int, view: View, reports: Sequence[Report]) -> list[str]:
    played = {unit.id: unit.name for unit in view.units if unit.controller is not None}
    die, faces = f"d{sides}", defaultdict[int, list[int]](list)
    for report in reports:
        if report.unit and report.unit.id in played and die in report.facts and not report.read(Blow).same_roll:
            faces[report.unit.id].append(report.facts[die])
    rows = [
        t.n(
            "{unit}: {average} on {n} {die} (expected {expected})",
            "{unit}: {average} on average over {n} {die} (expected {expected})",
            len(rolled),
            unit=bold(played[unit]),
            die=die,
            average=t.number(sum(rolled) / len(rolled), 1),
            expected=t.number((sides + 1) / 2),
        )
        for unit, rolled in faces.items()
    ]
    return [f"\n🎲 **{t('Dice')}**", *rows] if rows else []
