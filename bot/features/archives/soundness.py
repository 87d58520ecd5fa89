"""What the codecs cannot know: whether values of the right shape are ones that play could have made."""

from collections.abc import Collection, Iterable
from typing import Any

from bot.core.registry import Registry
from bot.narration.events import Published
from bot.narration.narration import narrate
from bot.play import publishing
from bot.storage.records import LATEST_TIME
from rules import limits
from rules.encounter import Encounter, zones
from rules.encounter.zones import Zones
from rules.events import Event
from rules.forms import CustomFields, Form
from rules.gear.modifiers import Definition, NamedModifiers, custom_modifiers
from rules.names import fold, tidy, valid_name
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.views import Sight, Viewer, view

COUNTER, PILE = 1 << 53, 1 << 62
_ALL_SEEING = Sight(Viewer(gm=True), None)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent archive")


def distinct(items: Iterable[object]) -> None:
    listed = list(items)
    require(len(set(listed)) == len(listed))


def users(ids: Iterable[int | None]) -> None:
    """Nobody has the id 0, but release 0.1.0 let a sheet be given to it."""
    require(all(user is None or 0 <= user < 1 << 63 for user in ids))


def times(ats: Iterable[int | None]) -> None:
    require(all(at is None or 0 <= at < LATEST_TIME for at in ats))


def chosen_settings(games: Registry, chosen: dict[str, str]) -> None:
    require(all(games.settings[name].holds(value) for name, value in chosen.items()))


def _within_blanks(form: Form, custom: CustomFields = ()) -> None:
    custom = custom_modifiers(*form.custom) if isinstance(form, NamedModifiers) else custom
    filled = form.part(custom).values
    # Play can pile losses and bonuses past what anyone may type.
    piled = {name: limits.QUANTITY for name, n in filled.items() if isinstance(n, int) and limits.QUANTITY < n < PILE}
    piled |= {
        name: -limits.QUANTITY for name, n in filled.items() if isinstance(n, int) and limits.QUANTITY < -n < PILE
    }
    require(type(form).filled(filled | piled, custom).part(custom).values == filled | piled)


def conditions(defined: Collection[Definition]) -> None:
    require(len(defined) <= limits.DEFINITIONS)
    distinct(fold(each.name) for each in defined)
    for each in defined:
        _within_blanks(each)


class Sheets:
    """Remembers what it has passed, since most of a fight's sheets are the same at every step."""

    def __init__(self) -> None:
        self._sound: set[Sheet] = set()

    def check(self, sheet: Sheet) -> None:
        if sheet in self._sound:
            return
        require(len(sheet.gear) <= limits.GEAR)
        distinct(fold(piece.name) for piece in sheet.gear)
        for form in (sheet, *sheet.gear):
            _within_blanks(form, sheet.CUSTOM)
        users([sheet.owner, sheet.death.approved_by if sheet.death else None])
        times([sheet.wounded_at, sheet.resting_since, sheet.death.at if sheet.death else None])
        _label(sheet.last_weapon)
        _label(sheet.death.struck_by if sheet.death else "")
        if len(self._sound) >= limits.SHEETS:
            self._sound.clear()
        self._sound.add(sheet)


def _label(text: str) -> None:
    require(tidy(text, limits.NOTE) == text)


def events(games: Registry, system: str, told: Iterable[Event]) -> None:
    """Stored facts have no types, so the test of them is that they can be put into words."""
    reports = _ALL_SEEING.reports(told)
    narrate(games.languages["en"], games[system], reports)
    for published in (report.read(Published) for report in reports):
        require(isinstance(published.portrait or "", str) and isinstance(published.image or "", str))
        users([published.editor])


def _field(field: Zones) -> None:
    require(len(field) <= limits.ZONES)
    distinct(fold(zone.name) for zone in field)
    for zone in field:
        require(valid_name(zone.name) == zone.name and 0 <= zone.cover <= limits.COVER)
        require(zones.relinked(field, zone.name, zone.next_to) == field and not zones.cut_off(field, zone.name))
        conditions([Definition.of(held.name, held.modifiers) for held in [zone.condition] if held])


def scene(games: Registry, checked: Scene, last_sheet: int) -> None:
    require(valid_name(checked.name) == checked.name and len(checked.cast) <= limits.UNITS)
    _field(checked.zones)
    _label(checked.title)
    users([checked.author])
    for role in checked.cast:
        require(0 < role.sheet <= last_sheet and valid_name(role.side) == role.side)
        _label(role.name)
        require(tidy(role.place, limits.NAME) == role.place)
        require(role.orders is None or role.orders.steps)
        for order in role.orders.steps if role.orders else ():
            publishing.check(order.action.say)


def state(games: Registry, checked: Encounter[Any], sheets: Sheets, last_sheet: int) -> None:
    """Any revision may become the present one again, through an undo."""
    game, ids = games[checked.system].rules, {unit.id for unit in checked.units}
    require(len(ids) == len(checked.units) <= (limits.SHEETS if checked.phase == "camp" else limits.UNITS))
    require(ids.issuperset((*checked.order, *checked.turn)))
    require(all(0 <= n < COUNTER for n in (checked.round, checked.serial, checked.moment, checked.human_round)))
    _label(checked.name)
    _field(checked.zones)
    require(not checked.private or checked.phase in ("lobby", "ended"))
    names = {zone.name for zone in checked.zones}
    for unit in checked.units:
        require(not (names and checked.phase == "running") or unit.place in names)
        require(isinstance(unit.sheet, game.sheets) and 0 < unit.source <= last_sheet)
        require(unit.id == unit.source or -checked.serial <= unit.id < 0)
        require(unit.name and len(unit.conditions) <= 2 * limits.CONDITIONS)
        sheets.check(unit.sheet)
        for held in filter(None, (*unit.conditions, unit.ground)):
            _within_blanks(Definition.of(held.name, held.modifiers))
        users(unit.players)
        for text in (unit.name, unit.side, unit.place):
            _label(text)
    distinct(request.id for request in checked.requests)
    for request in checked.requests:
        require(0 < request.id <= checked.serial and (request.kind != "death" or request.unit.id in ids))
        require(
            request.kind == request.petition.kind
            if request.petition
            else request.kind in games.languages.words.requests
        )
        require(not request.petition or all(abs(target) < COUNTER for target in request.petition.involved))
        require(not request.petition or request.petition.targets)
        users((request.asker, *request.unit.players))
        times([request.at])
        events(games, checked.system, (*request.evidence, *(request.effect or ())))
    view(game, checked, _ALL_SEEING)
