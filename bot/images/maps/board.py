"""What the picture shows, in words and figures. It is made from a view alone, so it can hold no secret."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.fight_view import FightView
from bot.core.messages.telling import status
from bot.narration import tracker
from bot.text import terms
from bot.text.markup import clip, dotted, escape, small
from bot.text.translator import Translator
from rules.encounter import ENEMY, PARTY
from rules.names import fold
from rules.sheet import BANDS
from rules.views import UnitView

Shape = Literal["circle", "square", "diamond"]  # as in the text tracker
_SHAPES: Mapping[str, Shape] = {PARTY: "circle", ENEMY: "square"}
_DRAWN = re.compile("[\0-\u052f\u1e00-\u1fff]+")  # Latin, Greek and Cyrillic
KEY_ROOM = 300


@dataclass(frozen=True)
class Token:
    name: str
    kin: str  # the name that its copies share
    shape: Shape
    portrait: str  # a digest
    health: tuple[float, ...]  # a share, for each copy that it stands for
    figures: str  # its HP, for those who may know them
    notes: tuple[str, ...]
    escorts: tuple[str, ...]
    due: bool
    down: bool
    hidden: bool
    source: int = 0  # its sheet's number


@dataclass(frozen=True)
class Area:
    """A zone or, in a fight with none, a side."""

    name: str
    next_to: tuple[int, ...] = ()
    cover: str = ""
    hazard: str = ""
    tokens: tuple[Token, ...] = ()


@dataclass(frozen=True)
class Board:
    title: str
    phase: str
    areas: tuple[Area, ...]
    key: tuple[tuple[Shape, str], ...]
    due: str  # what the mark on those who are due means
    numbered: tuple[str, ...] = ()  # the names that are drawn as #1, #2 and so on

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:24]


def _token(t: Translator, shown: FightView, unit: UnitView, kin: str, portrait: str) -> Token:
    view, facts = shown.view, unit.facts
    known = "hp" in facts
    hazards = {zone.condition.name for zone in view.zones if zone.condition and zone.name == unit.place}
    notes = (
        status(t, unit),
        t("hidden") if unit.hidden else "",
        *(terms.plain(t, t.words.conditions, c.name) for c in unit.conditions if unit.able and c.name not in hazards),
        "" if view.zones else unit.place,
        unit.side if view.zones and unit.side not in _SHAPES else "",
    )
    return Token(
        name=unit.name,
        source=unit.source,
        kin=kin,
        shape=_SHAPES.get(unit.side, "diamond"),
        portrait=portrait,
        health=(max(facts["hp"], 0) / facts["max_hp"] if known else unit.band / BANDS,),
        figures=f"{facts['hp']}/{facts['max_hp']}" if known else "",
        notes=tuple(filter(None, notes)),
        escorts=tuple(shown.game.units.escorts(t, unit)),
        due=any(waiting.id == unit.id for waiting in view.waiting) and not shown.decided,
        down=not unit.able,
        hidden=unit.hidden,
    )


def _shared_names(units: Sequence[UnitView]) -> dict[int, str]:
    """Return each copy's name without its number or letter. The first may have none, whatever it ends in."""
    stems = {unit.id: re.sub(r" (\d+|[A-Z]{1,2})$", "", unit.name) if unit.id < 0 else unit.name for unit in units}
    numbered = {(unit.source, stems[unit.id]) for unit in units}
    return {unit.id: unit.name if (unit.source, unit.name) in numbered else stems[unit.id] for unit in units}


def _tokens(t: Translator, shown: FightView, portraits: Mapping[int, str]) -> list[tuple[UnitView, Token]]:
    """Return each unit with its token: the party first, then by name, as the order of play would shuffle them."""
    stems = _shared_names(shown.view.units)
    units = sorted(shown.view.units, key=lambda u: (u.side != PARTY, u.side, fold(stems[u.id]), len(u.name), u.name))
    return [(unit, _token(t, shown, unit, stems[unit.id], portraits.get(unit.source, ""))) for unit in units]


def board_of(t: Translator, shown: FightView, portraits: Mapping[int, str]) -> Board:
    view, tokens = shown.view, _tokens(t, shown, portraits)
    places, sides = [zone.name for zone in view.zones], list(dict.fromkeys(unit.side for unit, _ in tokens))
    areas = [
        Area(
            zone.name,
            tuple(map(places.index, zone.next_to)),
            t("cover +{number}", number=zone.cover) if zone.cover else "",
            terms.plain(t, t.words.conditions, zone.condition.name) if zone.condition else "",
            tuple(token for unit, token in tokens if unit.place == zone.name),
        )
        for zone in view.zones
    ]
    named = {side: terms.plain(t, terms.SIDES, side) for side in sides}
    if not areas:  # there may be a hundred sides, so those past the first few share an area
        for group in [*([side] for side in sides[:5]), *([sides[5:]] if sides[5:] else [])]:
            own = tuple(token for unit, token in tokens if unit.side in group)
            areas.append(Area(", ".join(named[side][:1].upper() + named[side][1:] for side in group), tokens=own))
    key: dict[Shape, str] = {_SHAPES[side]: named[side] for side in sides if side in _SHAPES}
    if others := [side for side in sides if side not in _SHAPES]:
        key["diamond"] = others[0] if len(others) == 1 else t("other sides")
    board = Board(
        view.name or shown.game.title,
        tracker.phase(t, view),
        tuple(areas) or (Area(t("Nobody has joined yet.")),),
        tuple(key.items()),
        t("to act") if any(token.due for _, token in tokens) else "",
    )
    return _with_numbers(board)


def _with_numbers(board: Board) -> Board:
    """Return the board with a number for each name in a script that the font lacks."""
    names = (name for area in board.areas for name in (area.name, *(token.kin for token in area.tokens)))
    numbered = tuple(name for name in dict.fromkeys(names) if not _DRAWN.fullmatch("".join(filter(str.isalnum, name))))

    def drawn(name: str, stem: str) -> str:
        return name.replace(stem, f"#{numbered.index(stem) + 1}", 1) if stem in numbered else name

    def renamed(area: Area) -> Area:
        tokens = (replace(each, name=drawn(each.name, each.kin), kin=drawn(each.kin, each.kin)) for each in area.tokens)
        return replace(area, name=drawn(area.name, area.name), tokens=tuple(tokens))

    return replace(board, areas=tuple(map(renamed, board.areas)), numbered=numbered) if numbered else board


def key_to_numbers(board: Board) -> str:
    key = dotted(*(f"#{number} {escape(name)}" for number, name in enumerate(board.numbered, 1)))
    return small(clip(f"🗺️ {key}", KEY_ROOM)) if key else ""


def grouped(tokens: Sequence[Token], *, alike: bool) -> list[Token]:
    """Return one token for the copies of each sheet or, with `alike`, for those that differ only in health."""
    groups: dict[object, list[Token]] = {}
    for token in tokens:
        state = (token.notes, token.escorts, token.due) if alike else ()
        looks = (token.kin, token.shape, token.portrait, token.down, token.hidden)
        groups.setdefault((token.source, looks, state), []).append(token)
    return [_merged(group) if len(group) > 1 else group[0] for group in groups.values()]


def _merged(copies: Sequence[Token]) -> Token:
    counts = Counter(note for token in copies for note in token.notes)
    return replace(
        copies[0],
        name=f"{copies[0].kin} ×{len(copies)}",
        health=tuple(share for token in copies for share in token.health),
        figures="",
        notes=tuple(note if count == len(copies) else f"{count} {note}" for note, count in counts.items()),
        escorts=max((token.escorts for token in copies), key=len),
        due=any(token.due for token in copies),
    )


def described(board: Board) -> str:
    """Return the picture's description for a screen reader."""
    areas = (
        f"{area.name}: {', '.join(token.name for token in grouped(area.tokens, alike=False)) or '–'}"
        for area in board.areas
    )
    return ". ".join((board.title, board.phase, *areas, *(f"#{n} {name}" for n, name in enumerate(board.numbered, 1))))
