"""Checks that an archive's values are ones that play could have made. The codecs check only their shape."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.narration.events import Published
from bot.narration.narration import narrate
from bot.play import publishing
from bot.storage.records import LATEST_TIME
from rules import limits
from rules.commands import Loot
from rules.dice.game_notation import split_price, with_names
from rules.encounter import Encounter, zones
from rules.encounter.questions import Question
from rules.encounter.zones import Zones
from rules.events import Event
from rules.forms import Blank, CustomFields, FileField, Form, Redefinition, Value
from rules.gear.modifiers import Definition, NamedModifiers, custom_modifiers
from rules.names import fold, identifier, tidy, valid_name
from rules.notes import Notes, with_note
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.views import Sight, Viewer, view

MAX_COUNTER, MAX_PILED = 1 << 53, 1 << 62
_GM_SIGHT = Sight(Viewer(gm=True), None)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent archive")


def distinct(items: Iterable[object]) -> None:
    listed = list(items)
    require(len(set(listed)) == len(listed))


def users(ids: Iterable[int | None]) -> None:
    """Check user ids. Nobody has the id 0, but release 0.1.0 let a sheet be given to it."""
    require(all(user is None or 0 <= user < 1 << 63 for user in ids))


def times(ats: Iterable[int | None]) -> None:
    require(all(at is None or 0 <= at < LATEST_TIME for at in ats))


def chosen_settings(games: Registry, chosen: dict[str, str]) -> None:
    require(all(games.settings[name].is_valid(value) for name, value in chosen.items()))


def _in_any_edition(blank: Blank, value: Value) -> Blank:
    """Return the blank as the game's file could have had it when the value was written."""
    if blank.type == "whole":
        return replace(blank, low=-limits.QUANTITY, high=limits.QUANTITY)
    if blank.type == "choice":
        return replace(blank, choices=(valid_name(str(value)),))
    amount, counter = split_price(str(value)) if blank.type == "price" else (str(value), "")
    named = with_names(amount)
    return replace(
        blank, names=frozenset(name.dotted for name in named.names) if named else frozenset(), choices=(counter,)
    )


def _check_form(form: Form, custom: CustomFields = (), *, any_edition: bool = False) -> None:
    custom = custom_modifiers(*form.custom) if isinstance(form, NamedModifiers) else custom
    filled, defaults = form.part(custom).values, form.defaults(custom)
    for blank in form.blanks(custom):
        if (value := filled[blank.name]) in (None, ""):
            require(value == defaults[blank.name] or (value is None and any_edition))  # it may follow a formula
            continue
        # Play can pile losses and bonuses past what anyone may type.
        if isinstance(value, int) and limits.QUANTITY < abs(value) < MAX_PILED:
            value = limits.QUANTITY if value > 0 else -limits.QUANTITY
        loose = _in_any_edition(blank, value) if any_edition and isinstance(blank, Redefinition | FileField) else blank
        require(loose.check(value) == value)
    form.validated(custom)


def conditions(defined: Collection[Definition]) -> None:
    require(len(defined) <= limits.DEFINITIONS)
    distinct(fold(each.name) for each in defined)
    for each in defined:
        _check_form(each)


def notes(checked: Notes) -> None:
    distinct(fold(note.name) for note in checked)
    require(all(with_note((), note.name, note.text, note.secret) == (note,) for note in checked))
    users(note.author for note in checked)


class SheetChecker:
    """Checks sheets, and remembers those that passed: most of a fight's sheets are the same at every step."""

    def __init__(self, was_changed: Callable[[Sheet], bool]) -> None:
        """`was_changed` says whether a sheet may hold what only an earlier edition of its game allowed."""
        self._was_changed = was_changed
        self._passed: set[Sheet] = set()

    def check(self, sheet: Sheet) -> None:
        if sheet in self._passed:
            return
        changed = self._was_changed(sheet)
        # A game's weapons and abilities take no room, and become the sheet's own when they are edited.
        require(len(sheet.gear) - len(sheet.issued) <= limits.GEAR + 2 * limits.GAME_GEAR * changed)
        require(all(abs(value) < MAX_PILED for value in sheet.custom.values()))
        distinct(fold(piece.name) for piece in sheet.gear)
        for form in (sheet, *sheet.gear):
            _check_form(form, sheet.all_custom, any_edition=changed)
        _check_counters(sheet.added_counters, any_edition=changed)
        require(sheet.crew.keys() <= set(sheet.STATIONS))
        users([*sheet.crew.values(), sheet.owner, sheet.death.approved_by if sheet.death else None])
        times([sheet.wounded_at, sheet.resting_since, sheet.death.at if sheet.death else None])
        _check_label(sheet.last_weapon)
        _check_label(sheet.death.struck_by if sheet.death else "")
        if len(self._passed) >= limits.SHEETS:
            self._passed.clear()
        self._passed.add(sheet)


def _check_counters(levels: Mapping[str, int], *, any_edition: bool) -> None:
    """Check the counters that a GM has added. One that a game has taken over has had that game's bounds."""
    require(len(levels) <= limits.COUNTERS)
    distinct(map(identifier, levels))
    for name, level in levels.items():
        require(valid_name(name) == name and name[0].isalpha())
        require(abs(level) < MAX_PILED if any_edition else 0 <= level <= limits.COUNT)


def _check_label(text: str) -> None:
    require(tidy(text, limits.NOTE) == text)


def events(games: Registry, game: GamePresenter, told: Iterable[Event]) -> None:
    """Check events by putting them into words, since stored facts have no types."""
    reports = _GM_SIGHT.reports(told)
    narrate(games.languages["en"], game, reports)
    for published in (report.read(Published) for report in reports):
        require(isinstance(published.portrait or "", str) and isinstance(published.image or "", str))
        users([published.editor])


def _check_zones(all_zones: Zones) -> None:
    require(len(all_zones) <= limits.ZONES)
    distinct(fold(zone.name) for zone in all_zones)
    for zone in all_zones:
        require(valid_name(zone.name) == zone.name and 0 <= zone.cover <= limits.COVER)
        require(
            zones.relinked(all_zones, zone.name, zone.next_to) == all_zones and not zones.cut_off(all_zones, zone.name)
        )
        conditions([Definition.of(held.name, held.modifiers) for held in [zone.condition] if held])


def scene(games: Registry, checked: Scene, last_sheet: int) -> None:
    require(valid_name(checked.name) == checked.name and len(checked.cast) <= limits.UNITS)
    _check_zones(checked.zones)
    _check_label(checked.title)
    users([checked.author])
    for role in checked.cast:
        require(0 < role.sheet <= last_sheet and valid_name(role.side) == role.side)
        _check_label(role.name)
        require(tidy(role.place, limits.NAME) == role.place)
        require(role.orders is None or role.orders.steps)
        for order in role.orders.steps if role.orders else ():
            publishing.check(order.action.say)


def _check_question(question: Question, serial: int) -> None:
    asked = (*question.owed, *(result.unit for result in question.results))
    require(0 < question.id <= serial and len(asked) <= limits.QUESTIONED and abs(question.against or 0) < MAX_COUNTER)
    require(all(0 < who.id < MAX_COUNTER for who in asked))
    publishing.check_length(question.say)
    users((question.asker, *question.players))
    for text in (question.term, question.dice, *(who.name for who in asked), *(r.outcome for r in question.results)):
        _check_label(text)


def state(games: Registry, game: GamePresenter, checked: Encounter[Any], sheets: SheetChecker, last_sheet: int) -> None:
    """Check a state. Old revisions need it too, since an undo can bring any of them back."""
    ids = {unit.id for unit in checked.units}
    require(len(ids) == len(checked.units) <= (limits.SHEETS if checked.phase == "camp" else limits.UNITS))
    require(ids.issuperset((*checked.order, *checked.turn)))
    require(all(0 <= n < MAX_COUNTER for n in (checked.round, checked.serial, checked.moment, checked.human_round)))
    _check_label(checked.name)
    _check_zones(checked.zones)
    require(not checked.private or checked.phase in ("lobby", "ended"))
    names = {zone.name for zone in checked.zones}
    for unit in checked.units:
        require(not (names and checked.phase == "running") or unit.place in names)
        require(isinstance(unit.sheet, game.rules.sheets) and 0 < unit.source <= last_sheet)
        require(games.system_of(unit.sheet) == checked.system)
        require(unit.id == unit.source or -checked.serial <= unit.id < 0)
        require(unit.name and len(unit.conditions) <= 2 * limits.CONDITIONS)
        sheets.check(unit.sheet)
        for orders in filter(None, (unit.queued, unit.standing)):
            require(orders.steps and all(order.action.unit == unit.id for order in orders.steps))
        for held in filter(None, (*unit.conditions, unit.ground)):
            _check_form(Definition.of(held.name, held.modifiers))
        users(unit.players)
        for text in (unit.name, unit.side, unit.place):
            _check_label(text)
    distinct(request.id for request in checked.requests)
    for request in checked.requests:
        require(0 < request.id <= checked.serial and (request.kind != "death" or request.unit.id in ids))
        require(
            request.kind == request.petition.kind
            if request.petition
            else request.kind in games.languages.words.requests
        )
        require(not request.petition or all(abs(target) < MAX_COUNTER for target in request.petition.involved))
        require(not request.petition or request.petition.targets)
        users((request.asker, *request.unit.players, *request.deciders))
        times([request.at, request.petition.fell_in if isinstance(request.petition, Loot) else None])
        events(games, game, (*request.evidence, *(request.effect or ())))
    require(len(checked.questions) <= limits.QUESTIONS * (checked.phase == "camp"))
    distinct(question.id for question in checked.questions)
    for question in checked.questions:
        _check_question(question, checked.serial)
    require(checked.phase == "camp" or not (checked.challenges or checked.truces))
    for challenge in checked.challenges:
        require(0 < challenge.id <= checked.serial and challenge.orders.steps)
        require(all(0 < who.id < MAX_COUNTER for who in (challenge.by, challenge.to)))
        publishing.check_length(challenge.orders.say)
        users((*challenge.by.players, *challenge.to.players))
    times(truce.until for truce in checked.truces)
    view(game.rules, checked, _GM_SIGHT)
