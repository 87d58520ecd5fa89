"""A zone's units: as large tokens while they fit, then with copies grouped, then as small ones in lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps

from bot.images.maps.board import Shape, Token, grouped
from bot.images.maps.canvas import Box, Canvas, drawable, width
from bot.images.pictures import initial

TEXT, FAINT, DUE, NOTE, ESCORT, INK = "#f4f6fb", "#aab2c5", "#ffd84d", "#ffb870", "#8fdcff", "#14171f"
SIDES: Mapping[Shape, tuple[str, str]] = {  # its ring, and what its initial is drawn on
    "circle": ("#5aa9ff", "#23508a"),
    "square": ("#ff6b5e", "#872f2b"),
    "diamond": ("#ffa940", "#80511a"),
}
LARGE, NARROWEST, WIDEST = 188, 110, 200  # a large token's height, and its widths
SMALL, SMALL_WIDTH = 47, 164
MOST_BARS = 12


@dataclass(frozen=True)
class Crowd:
    tokens: Sequence[Token]
    columns: int = 0  # of small tokens; 0 for one line of large ones

    @property
    def height(self) -> int:
        return SMALL * -(-len(self.tokens) // self.columns) if self.columns else LARGE * bool(self.tokens)


def arranged(tokens: Sequence[Token], across: int, down: int) -> Crowd:
    """Return the most detailed arrangement that fits. If none does, the zone has to grow."""
    ways = [tokens, grouped(tokens, alike=True), grouped(tokens, alike=False)]
    large = [Crowd(way) for way in ways[:2] if len(way) * NARROWEST <= across]
    most = across // SMALL_WIDTH
    small = [Crowd(way, columns) for way in ways for columns in range((most + 1) // 2, most + 1)]
    return next((crowd for crowd in (*large[:1], *small) if crowd.height <= down), small[-1])


class Painter:
    def __init__(self, canvas: Canvas, portraits: Mapping[str, bytes]) -> None:
        self._canvas = canvas
        self._portraits = {digest: Image.open(BytesIO(data), formats=["WEBP"]) for digest, data in portraits.items()}

    def crowd(self, crowd: Crowd, box: Box) -> None:
        left, top, right, bottom = box
        if crowd.columns:
            each, deep = (right - left) // crowd.columns, crowd.height // SMALL
            for at, token in enumerate(crowd.tokens):
                self._small(token, left + at // deep * each, top + at % deep * SMALL, each - 8)
        elif crowd.tokens:
            each = min((right - left) // len(crowd.tokens), WIDEST)
            start, top = (left + right - each * len(crowd.tokens)) // 2, (top + bottom - LARGE) // 2
            for at, token in enumerate(crowd.tokens):
                self._large(token, start + at * each + each // 2, top, each - 6)

    def _face(self, token: Token, centre: tuple[int, int], size: int) -> None:
        canvas, shape, rim = self._canvas, token.shape, size // 16 + 1
        ring, ground = ("#6b7285", "#343a48") if token.down else SIDES[shape]
        size += size // 20 * 2 * (shape == "diamond")
        if token.due:
            canvas.stamp(centre, shape, size + 4 * rim - 4, DUE)
            canvas.stamp(centre, shape, size + 2 * rim - 4, INK)
        canvas.stamp(centre, shape, size, FAINT if token.hidden else ring)
        inner = size - 2 * rim - 2 * (shape == "diamond")
        canvas.stamp(centre, shape, inner, INK if token.hidden else ground)
        if token.portrait in self._portraits:
            picture = self._portraits[token.portrait].resize((inner, inner), reducing_gap=1.5).convert("RGBA")
            face = Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture).convert("RGB")
            canvas.stamp(centre, shape, inner, ImageOps.grayscale(face).convert("RGB") if token.down else face)
        else:
            first = drawable(token.name)[0].upper()[0]
            letter = first if first.isalnum() else initial(token.name)[0]
            canvas.write(centre, letter, FAINT if token.down else TEXT, size // 2, size, weight="Bold", anchor="mm")
        if token.down:
            x, y, arm = *centre, size // 3
            canvas.stroke([(x - arm, y + arm), (x + arm, y - arm)], TEXT, rim)

    def _bar(self, token: Token, left: int, top: int, across: int, thickness: int) -> None:
        """Draw a health bar for each copy, or one for their mean when there are many."""
        shares = token.health if len(token.health) <= MOST_BARS else [sum(token.health) / len(token.health)]
        for at, share in enumerate(shares):
            start, end = (left + (across + 3) * n // len(shares) for n in (at, at + 1))
            colour = "#4fd08a" if share > 0.6 else "#f0c24b" if share > 0.3 else "#ff6b5e"
            self._canvas.pen.rectangle((start, top, end - 4, top + thickness), INK)
            if share:
                filled = max(round((end - 4 - start) * share), 1)
                self._canvas.pen.rectangle((start, top, start + filled, top + thickness), colour)

    def _large(self, token: Token, x: int, top: int, room: int) -> None:
        canvas = self._canvas
        notes = (" · ".join(token.notes), FAINT if token.down else NOTE)
        details = [line for line in (notes, *((each, ESCORT) for each in token.escorts)) if line[0]]
        names = _wrapped(token.name, room) if len(details) < 2 else [token.name]
        if token.figures and not token.down and len(names) + len(details) < 4:
            details.insert(0, (token.figures, FAINT))
        size = 84 if len(names) + len(details) < 4 else 60
        self._face(token, (x, top + 6 + size // 2), size)
        for side, _ in zip((-1, 1), token.escorts, strict=False):
            _escort(canvas, x + side * (size // 2 + 14), top + size // 2)
        if token.due:
            pointer(canvas, x - size // 2 - 4, top + 12, 13)
        self._bar(token, x - 44, y := top + size + 16, 88, 8)
        y += 1
        for name in names:
            canvas.write((x, y := y + 24), name, _ink(token), 24, room, anchor="mm")
        for text, colour in details:
            canvas.write((x, y := y + 23), text, colour, 22, room, weight="Regular", anchor="mm")

    def _small(self, token: Token, left: int, top: int, room: int) -> None:
        canvas, start = self._canvas, left + 48
        self._face(token, (left + 21, top + 23), 36)
        if token.due:
            pointer(canvas, left + 2, top + 9, 8)
        canvas.write((start, top + 13), token.name, _ink(token), 22, room - 48)
        details = " · ".join((*token.notes, *token.escorts))
        across = min(room - 50, 40 if details and room < 250 else 110)
        self._bar(token, start, top + 31, across, 7)
        if details or (token.figures and room >= 250):
            colour = NOTE if details and not token.down else FAINT
            text = details or token.figures
            canvas.write((start + across + 6, top + 34), text, colour, 20, room - 54 - across, weight="Regular")


def _ink(token: Token) -> str:
    return DUE if token.due else FAINT if token.down else TEXT


def _wrapped(name: str, room: int) -> list[str]:
    """Return the name on two lines if it is too long for one and has a space, else on one."""
    words = drawable(name).split()
    splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    if not splits or width(" ".join(words), "Semibold", 24) <= room:
        return [name]
    return min(splits, key=lambda pair: max(width(line, "Semibold", 24) for line in pair))


def pointer(canvas: Canvas, x: int, y: int, size: int) -> None:
    """Draw the arrow that marks who is due, so that the mark has a shape as well as a colour."""
    for grown, colour in ((size + 4, INK), (size, DUE)):
        canvas.stroke([(x - grown * 0.7, y - grown), (x + grown * 1.1, y), (x - grown * 0.7, y + grown)], colour)


def _escort(canvas: Canvas, x: int, y: int) -> None:
    for down in (0, 20):
        canvas.stroke([(x, y + down - 10), (x + 9, y + down + 8), (x, y + down + 3), (x - 9, y + down + 8)], ESCORT)
