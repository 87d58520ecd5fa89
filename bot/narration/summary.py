"""The summary of a finished fight, made from what the whole table saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.core.messages import effects
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import status
from bot.narration.events import Narrated, Said
from bot.narration.tallies import name_ranges
from bot.text import terms
from bot.text.markup import bold, dotted, small
from bot.text.post import lines
from bot.text.translator import N_, Translator
from rules.encounter import Encounter
from rules.event_types import Blow, HealthChanged, PartsLost, Prose, RoundOpened
from rules.sheet import BANDS
from rules.views import Report, Sight, UnitView, View
from rules.views import view as view_of

DAY = 86400


class Tally:
    """The running totals of a fight. It takes reports in order and keeps only totals, however long the fight."""

    def __init__(self, game: GamePresenter) -> None:
        self._game = game
        self._round_is_empty = True  # nothing has been played in the last round
        self._decisive: Report | None = None
        self._heaviest: Report | None = None
        self._dealt, self._taken = Counter[int](), Counter[int]()
        self._parts = defaultdict[int, Counter[str]](Counter)
        self._faces = defaultdict[int, Counter[int]](Counter)

    def add(self, reports: Iterable[Report]) -> None:
        die = f"d{self._game.die}"
        for report in reports:
            if report.is_a(RoundOpened):
                self._round_is_empty = True
            elif self._round_is_empty and not report.is_a(Said, Narrated):
                self._round_is_empty = report.read(Prose).say is None and report.read(Blow).damage is None
            if report.is_a(HealthChanged) and _lost(report):
                self._add_blow(report)
            if report.is_a(PartsLost) and report.unit:
                self._parts[report.unit.id][report.read(PartsLost).part] += report.read(PartsLost).lost
            if (
                report.unit
                and die in report.facts
                and report.facts.get("die", die) == die
                and not report.read(Blow).same_roll
            ):
                self._faces[report.unit.id][report.facts[die]] += 1

    def _add_blow(self, blow: Report) -> None:
        for tally, who in ((self._taken, blow.unit), (self._dealt, blow.target)):
            tally[who.id if who else 0] += _lost(blow)
        if blow.read(HealthChanged).felled:
            # If a hazard or the GM felled the last one, no earlier blow decided the fight.
            self._decisive = blow if blow.target else None
        if blow.target:
            self._heaviest = max(self._heaviest or blow, blow, key=_lost)

    def told(self, t: Translator, view: View, seconds: int) -> str:
        if not view.round:
            return ""
        game = self._game
        lasted = t.duration(-(-seconds // DAY) * DAY) if seconds >= DAY else t("under a day")
        return lines(
            dotted(t.n("{n} round", "{n} rounds", max(view.round - self._round_is_empty, 1)), lasted),
            _verdict(t, view),
            _blow(t, N_("Decisive blow: {unit} on {target}, for {damage}"), self._decisive)
            or _blow(t, N_("Heaviest blow: {unit} on {target}, for {damage}"), self._heaviest),
            self._damage_section(t, view),
            _care(t, game, view),
            _luck(t, game.die, view, self._faces) if game.die else (),
        )

    def _damage_section(self, t: Translator, view: View) -> list[str]:
        dealt, taken, lost = self._dealt, self._taken, self._parts
        rows = [
            dotted(
                bold(unit.name),
                t("dealt {dealt}, took {taken}", dealt=dealt[unit.id], taken=taken[unit.id]),
                ", ".join(f"{terms.term(t, t.words.parts, part)} −{n}" for part, n in lost.get(unit.id, {}).items()),
                status(t, unit),
                *(self._game.units.marks_when_dead(t, unit) if unit.status == "dead" else ()),
            )
            for unit in sorted(view.units, key=lambda unit: -dealt[unit.id])
            if dealt[unit.id] or taken[unit.id] or unit.id in lost or "left" in unit.facts
        ]
        return [f"\n⚔️ **{t('Damage')}**", *rows] if rows else []


def closing_view(game: GamePresenter, state: Encounter[Any], public: Sight) -> View:
    """Return the table's view of a fight that is over, when opposed players can read each other's sheets again."""
    return view_of(game.rules, state, replace(public, units=frozenset(u.id for u in state.units if not u.npc)))


def _verdict(t: Translator, view: View) -> list[str]:
    """Return who won, and who on a beaten side gave up. A fight with one side has no winner."""
    sides = defaultdict[str, list[UnitView]](list)
    for unit in view.units:
        sides[unit.side].append(unit)
    if len(sides) < 2:
        return []
    names = {side: f"**{terms.term(t, terms.SIDES, side)}**" for side in sides}
    standing = [side for side, units in sides.items() if any(unit.fighting for unit in units)]
    if len(standing) == 1:
        winners = terms.short_list(t, name_ranges(unit.name for unit in sides[standing[0]]))
        head = "🏆 " + t("Winning side: {side} ({names})", side=names[standing[0]], names=winners)
        head = "🏆 " + t("The duel goes to {names}", names=winners) if view.duel else head
    elif view.duel:
        head = "⚖️ " + t("The duel has no winner")
    elif standing:
        head = "⚖️ " + t("Sides still standing: {sides}", sides=terms.short_list(t, [names[side] for side in standing]))
    else:
        head = "⚖️ " + t("No side is left standing")
    beaten = (unit for side, units in sides.items() if side not in standing for unit in units)
    return [head, *_departures(t, [unit for unit in beaten if unit.status == "out" and "left" in unit.facts])]


def _departures(t: Translator, units: Sequence[UnitView]) -> Iterator[str]:
    for way, icon, message in (("fled", "🏃", N_("Fled: {names}")), ("surrendered", "🏳️", N_("Surrendered: {names}"))):
        if names := name_ranges(unit.name for unit in units if unit.facts["left"] == way):
            yield f"{icon} " + t(message, names=terms.short_list(t, names))


def _lost(blow: Report) -> int:
    return blow.read(HealthChanged).damage or 0


def _blow(t: Translator, message: str, blow: Report | None) -> str:
    if not (blow and blow.unit and blow.target):
        return ""
    return "⭐ " + t(message, unit=bold(blow.target.name), target=bold(blow.unit.name), damage=_lost(blow))


def _care(t: Translator, game: GamePresenter, view: View) -> list[str]:
    """Return the sections that list the people who need care and the machines that need repair."""
    hurt, worn = list[str](), list[str]()
    for unit in view.units:
        if unit.controller is None or unit.status == "dead":
            continue
        facts, machine = unit.facts, unit.kind in t.words.machines
        hp = unit.band < BANDS and "hp" in facts and t("{hp}/{max} HP", hp=t.number(facts["hp"]), max=facts["max_hp"])
        wounds, wear = game.units.wounds_and_wear(t, unit)
        wear = [*wear, *_unusable_weapons(t, unit)]
        lasting = [effects.named(t, name) for name in facts.get("lasting", ())]
        wear += lasting if machine else []
        if (unit.band < BANDS or lasting) and not machine:
            hurt.append(dotted(bold(unit.name), hp, *wounds, *lasting))
        if wear or (machine and unit.band < BANDS):
            worn.append(dotted(bold(unit.name), machine and hp, *wear))
    care = [f"\n🩹 **{t('Needs care')}**", *hurt, small(t("A GM gives it with `/heal`."))]
    repair = [f"\n🔧 **{t('Needs repair')}**", *worn, small(t("A GM sees to it with `/repair`."))]
    afflicted = any(u.controller and u.status != "dead" and "lasting" in u.facts for u in view.units)
    cure = [small(t("A lasting condition ends with `/condition remove`."))] if afflicted else []
    return [*(care if hurt else ()), *(repair if worn else ()), *cure]


def _unusable_weapons(t: Translator, unit: UnitView) -> list[str]:
    weapons = (w for w in unit.facts.get("weapons", ()) if w["broken"] or w.get("ammo") == 0)
    return [
        t.pair(terms.term(t, t.words.gear, w["name"]), t("broken") if w["broken"] else t("no ammunition"))
        for w in weapons
    ]


def _luck(t: Translator, sides: int, view: View, faces: Mapping[int, Counter[int]]) -> list[str]:
    played = {unit.id: unit.name for unit in view.units if unit.controller is not None}
    rows = [
        t(
            "{unit}: {average} on average over {n} {die} (expected {expected})",
            n=rolled.total(),
            unit=bold(played[unit]),
            die=f"d{sides}",
            average=t.number(sum(face * times for face, times in rolled.items()) / rolled.total(), 1),
            expected=t.number((sides + 1) / 2),
        )
        for unit, rolled in faces.items()
        if unit in played and rolled.total() > 1
    ]
    return [f"\n🎲 **{t('Dice')}**", *rows] if rows else []
