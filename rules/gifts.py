"""Moving gear, or an amount of a counter, from one sheet to others. A template gives copies."""

from dataclasses import replace

from rules import counters, health, limits, refusals
from rules.commands import Give, Loot, Party
from rules.encounter import U, Unit
from rules.event_types import Counted, Given, Received
from rules.events import Event
from rules.forms import Form
from rules.game import Play
from rules.gear import Weapon
from rules.gear.modifiers import Affliction
from rules.names import Gone, fold, identifier, retired
from rules.refusal import Refusal
from rules.requests.changes import diff_unit
from rules.sheet import Sheet


def has_fallen(unit: Unit) -> bool:
    """Return whether the unit is an NPC that went down in plain sight, and so can be looted."""
    return unit.npc and unit.status != "active" and not (unit.hidden or unit.left)


def movable(sheet: Sheet) -> list[Form]:
    """Return the gear that is the sheet's own to give."""
    return [piece for piece in sheet.gear if piece.name not in sheet.issued and not isinstance(piece, Affliction)]


def _piece(giver: Unit, name: str) -> Form:
    sheet = giver.sheet
    if piece := next((piece for piece in movable(sheet) if piece.name == name), None):
        return piece
    if name in sheet.issued:
        raise refusals.GivenToAll(item=name)
    if any(piece.name == name for piece in (*sheet.innate, *sheet.gear)):
        raise refusals.PartOfIt(unit=giver.name, item=name)
    raise refusals.NoSuchGear(unit=giver.name, name=name)


def holding(unit: Unit, piece: Form, source: Sheet) -> Sheet:
    """Return the unit's sheet with a piece from `source`, and the same usual weapon. Refuse one that it cannot hold."""
    sheet, custom = unit.sheet, source.all_custom
    defaults = piece.defaults(custom)
    values = {name: value for name, value in piece.part(custom).values.items() if value != defaults[name]}
    try:
        sheet.require_supported(sheet.written(sheet.gear_form(piece.KIND), values))
    except Refusal:
        raise refusals.CannotHold(unit=unit.name, item=piece.name) from None
    if fold(piece.name) in map(fold, (*sheet.repairs(), *(each.name for each in (*sheet.innate, *sheet.gear)))):
        raise refusals.HasOneAlready(unit=unit.name, item=piece.name)
    try:
        after = sheet.with_gear(piece)
    except refusals.TooMuchGear:
        raise refusals.NoRoomForGear(unit=unit.name, limit=limits.GEAR) from None
    if not isinstance(piece, Weapon):
        return after
    issued = len([weapon for weapon in sheet.weapons if weapon.name in sheet.issued])
    after = replace(after, weapons=(*sheet.weapons[:issued], piece, *sheet.weapons[issued:]))  # the last is preferred
    usual = sheet.usual_weapon
    keeps = usual not in sheet.innate and usual != after.usual_weapon  # bare hands give way to a first weapon
    return replace(after, last_weapon=usual.name) if usual and keeps else after


def _refitted(unit: Unit, sheet: Sheet) -> Unit:
    names = ([Gone.of(piece.name) for piece in each.gear] for each in (unit.sheet, sheet))
    dropped = tuple(name for name in unit.dropped if sheet.weapon(name))
    return replace(unit, sheet=replace(sheet, gone=retired(sheet.gone, *names)), dropped=dropped)


def _move_gear(play: Play[U], gift: Give, *, copied: bool) -> None:
    (source, *others), giver = gift.parties, play.party(gift.parties[0])
    piece = _piece(giver, gift.item)
    if len(others) > 1 and not copied:
        raise refusals.OnlyOneToGive(unit=giver.name, item=piece.name)
    for party in others:
        unit = play.party(party)
        play.put_party(party, _refitted(unit, holding(unit, piece, giver.sheet)))
    if not copied:
        play.put_party(source, _refitted(giver, giver.sheet.without(piece.name).after_an_edit()))


def _count(play: Play[U], party: Party, name: str, change: int) -> None:
    unit = play.party(party)
    level = counters.level_of(unit.sheet, name)
    try:
        sheet = counters.set_to(unit.sheet, name, level.left + change)
    except refusals.CounterFull:  # which would tell the giver its level
        raise refusals.NoRoomForAmount(unit=unit.name, term=level.name, amount=change) from None
    play.tell(Counted(term=level.name, change=change, left=level.left + change, reason=""), unit)
    play.put_party(party, replace(unit, sheet=sheet))


def _move_amount(play: Play[U], gift: Give, *, copied: bool) -> None:
    (source, *others), giver = gift.parties, play.party(gift.parties[0])
    if identifier(gift.counter) not in giver.sheet.counters:
        raise refusals.NoSuchGear(unit=giver.name, name=gift.counter)
    if any(counters.level_of(play.party(party).sheet, gift.counter).renews for party in gift.parties):
        raise refusals.CounterRenews(term=gift.counter)
    if not 1 <= gift.quantity <= limits.COUNT:
        raise refusals.OutOfRange(field="amount", low=1, high=limits.COUNT)
    if not copied:
        _count(play, source, gift.counter, -gift.quantity * len(others))
    for party in others:
        _count(play, party, gift.counter, gift.quantity)


def _tell(play: Play[U], gift: Give, giver: Unit, recipient: Unit) -> None:
    """Tell of the gift. The table learns only its own half of one that passes to or from a secret NPC."""
    item, term, amount = gift.item or None, gift.counter or None, gift.quantity or None
    given = Given(item=item, term=term, amount=amount, taken=isinstance(gift, Loot) or None)
    play.tell(given, giver, recipient, audience="gm" if giver.npc and recipient.npc else "table")
    if giver.hidden and not recipient.npc:
        play.tell(Received(item=item, term=term, amount=amount), recipient)
    if recipient.hidden and not giver.npc:
        play.tell(given, giver)


def give(play: Play[U], gift: Give) -> None:
    """Make the gift to all its targets, or to none."""
    giver, *recipients = map(play.party, gift.parties)
    if gift.parties[0] in gift.parties[1:]:
        raise refusals.OwnTarget(unit=giver.name)
    for recipient in recipients:
        health.require_alive(recipient)
        _tell(play, gift, giver, recipient)
    (_move_amount if gift.counter else _move_gear)(play, gift, copied=giver.id > 0 and not giver.sheet.lasting)


def effect(play: Play[U], gift: Give) -> tuple[Event, ...]:
    """Make the gift, and return what it changes. The figures of loot are for GMs until it is taken."""
    before = [play.party(party) for party in gift.parties]
    give(play, gift)
    changed = filter(None, map(diff_unit, before, map(play.party, gift.parties)))
    return tuple(replace(event, audience="gm") if isinstance(gift, Loot) else event for event in changed)
