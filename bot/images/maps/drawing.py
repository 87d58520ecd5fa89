"""The drawing of the map, at twice a phone's width and on its own background, so that it reads on any theme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import product

from bot.images.maps import tokens
from bot.images.maps.board import Area, Board
from bot.images.maps.canvas import Box, Canvas, drawable, width
from bot.images.maps.layout import Rows, rows_of
from bot.images.maps.tokens import DUE, FAINT, INK, LARGE, SIDES, SMALL, TEXT, Crowd

WIDTH, MARGIN, GAP, PAD = 780, 16, 30, 12
TITLE, HEAD, LINE, KEY = 66, 48, 34, 54
GROUND, PATH, TILE = INK, "#8b97b5", 48
# An area's edge, floor and grid.
OPEN, COVERED, HAZARD = (
    ("#46506a", "#262c3b", "#2c3344"),
    ("#3f7f8f", "#21313c", "#273a47"),
    ("#b5622d", "#3d2a26", "#48312b"),
)
TAG = 22  # the type of a tag
Tag = tuple[str, str]  # its kind, and its words
_TAGS = {"cover": ("#1f4a55", "#a5ecff"), "hazard": ("#6e3a1c", "#ffd9a8"), "door": ("#3b4358", TEXT)}


@dataclass(frozen=True)
class _Card:
    """One area, measured."""

    area: Area
    across: int
    tags: Sequence[tuple[Tag, int, int, int]]  # each with its line, its offset and its width; line 0 is the name's
    name_room: int

    @property
    def head(self) -> int:
        return HEAD + LINE * max((line for _, line, _, _ in self.tags), default=0)


def _measured(area: Area, doors: Sequence[str], across: int) -> _Card:
    """Return the area's card. Tags go beside the name if they fit, and otherwise on lines of their own."""
    tags = [
        tag for tag in (("cover", area.cover), ("hazard", area.hazard), *(("door", name) for name in doors)) if tag[1]
    ]
    room, placed = across - 2 * PAD - 4, list[tuple[Tag, int, int, int]]()
    sizes = [
        min(width(drawable(text), "Semibold", TAG) + 46, room if kind != "door" else room // 2 - 4)
        for kind, text in tags
    ]
    if sum(sizes) + 6 * len(sizes) + width(drawable(area.name), "Bold", 30) <= room:
        line, x = 0, room - sum(sizes) - 6 * (len(sizes) - 1)
    else:
        line, x = 1, 0
    for tag, size in zip(tags, sizes, strict=True):
        line, x = (line + 1, 0) if x + size > room else (line, x)
        placed.append((tag, line, x, size))
        x += size + 6
    return _Card(area, across, placed, room)


def _cards(board: Board, rows: Rows) -> dict[int, _Card]:
    """Return each area's card. A neighbour that is too far away for a path is named on a tag."""
    row_of = {zone: at for at, row in enumerate(rows) for zone in row}
    return {
        zone: _measured(
            board.areas[zone],
            [board.areas[other].name for other in board.areas[zone].next_to if abs(row_of[other] - at) > 1],
            (WIDTH - 2 * MARGIN - GAP * (len(row) - 1)) // len(row),
        )
        for at, row in enumerate(rows)
        for zone in row
    }


def _tag(canvas: Canvas, tag: Tag, x: int, y: int, size: int) -> None:
    (kind, text), (ground, ink) = tag, _TAGS[tag[0]]
    canvas.panel((x, y - 15, x + size, y + 15), 14, ground)
    x += 19
    if kind == "cover":
        canvas.stroke([(x - 8, y - 8), (x, y - 11), (x + 8, y - 8), (x + 7, y + 4), (x, y + 11), (x - 7, y + 4)], ink)
    elif kind == "hazard":
        canvas.stroke([(x, y - 11), (x + 11, y + 9), (x - 11, y + 9)], ink)
        canvas.write((x, y + 1), "!", ground, 17, 20, weight="Bold", anchor="mm")
    else:
        canvas.stroke([(x - 9, y), (x + 7, y)], ink, 3)
        canvas.stroke([(x + 1, y - 7), (x + 8, y), (x + 1, y + 7)], ink, 3)
    canvas.write((x + 15, y - 1), text, ink, TAG, size - 44)


def _path(canvas: Canvas, one: Box, other: Box) -> None:
    """Draw a path straight across the gap between two areas, or from corner to corner."""
    left, right = max(one[0], other[0]), min(one[2], other[2])
    upper, lower = sorted((one, other), key=lambda box: box[1])
    if one[1] == other[1]:
        y = (one[1] + one[3]) // 2
        ends = [(right - 8, y), (left + 8, y)]
    elif left < right:
        ends = [((left + right) // 2, upper[3] - 8), ((left + right) // 2, lower[1] + 8)]
    else:
        start, end = (right - 16, left + 16) if upper[0] < lower[0] else (left + 16, right - 16)
        ends = [(start, upper[3] - 16), (end, lower[1] + 16)]
    canvas.stroke(ends, PATH, 26 if left < right or one[1] == other[1] else 16)


def _floor(canvas: Canvas, area: Area, box: Box) -> None:
    (left, top, right, bottom), (edge, floor, grid) = box, HAZARD if area.hazard else COVERED if area.cover else OPEN
    canvas.panel(box, 20, edge)
    canvas.panel((left + 2, top + 2, right - 2, bottom - 2), 18, floor)
    for x in range(left + TILE // 2, right - TILE // 3, TILE):
        canvas.pen.line((x, top + 2, x, bottom - 3), grid, 2)
    for y in range(top + TILE, bottom - TILE // 3, TILE):
        canvas.pen.line((left + 2, y, right - 3, y), grid, 2)


def _frame(canvas: Canvas, board: Board) -> None:
    taken = canvas.write((WIDTH - MARGIN - 4, 36), board.phase, FAINT, 28, 300, anchor="rm")
    canvas.write((MARGIN + 4, 36), board.title, TEXT, 34, WIDTH - 2 * MARGIN - taken - 30, weight="Bold")
    x, y = MARGIN + 18, canvas.image.height - KEY // 2 - 2
    for shape, side in board.key:
        canvas.stamp((x, y), shape, 24, SIDES[shape][0])
        x += canvas.write((x + 20, y - 1), side, FAINT, 22, 140, weight="Regular") + 58
    if board.due:
        tokens.pointer(canvas, x, y, 10)
        canvas.write((x + 20, y - 1), board.due, DUE, 22, 140, weight="Regular")


def draw(board: Board, portraits: Mapping[str, bytes]) -> bytes:
    """Return the map as WebP. An area has the same room whoever is in it, unless a crowd overflows it."""
    links = tuple(area.next_to for area in board.areas)
    rows = rows_of(links) if any(links) or len(links) > 3 else tuple((n,) for n in range(len(links)))
    cards, floor = _cards(board, rows), LARGE if len(rows) <= 4 else 2 * SMALL
    boxes, crowds, top = dict[int, Box](), dict[int, Crowd](), TITLE
    for row in rows:
        head = max(cards[zone].head for zone in row)
        for zone in row:
            crowds[zone] = tokens.arranged(cards[zone].area.tokens, cards[zone].across - 2 * PAD, floor)
        bottom = top + head + max(floor, *(crowds[zone].height for zone in row)) + PAD
        for at, zone in enumerate(row):
            left = MARGIN + at * (cards[zone].across + GAP)
            boxes[zone] = left, top, left + cards[zone].across, bottom
        top = bottom + GAP
    canvas = Canvas((WIDTH, top - GAP + KEY), GROUND)
    _frame(canvas, board)
    for upper, lower in zip(rows, (*rows[1:], ()), strict=True):
        for one, other in product(upper, (*upper, *lower)):
            if other in board.areas[one].next_to and (other in lower or one < other):
                _path(canvas, boxes[one], boxes[other])
    painter = tokens.Painter(canvas, portraits)
    for zone, (left, top, right, bottom) in boxes.items():
        card = cards[zone]
        _floor(canvas, card.area, boxes[zone])
        canvas.write((left + PAD + 4, top + 27), card.area.name, TEXT, 30, card.name_room, weight="Bold")
        for tag, line, x, size in card.tags:
            _tag(canvas, tag, left + PAD + 2 + x, top + 28 + LINE * line, size)
        painter.crowd(crowds[zone], (left + PAD, top + card.head, right - PAD, bottom - PAD))
    canvas.image.save(out := BytesIO(), "WEBP", quality=90, method=0)  # as a PNG, ten portraits would triple it
    return out.getvalue()
