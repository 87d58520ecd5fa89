"""Smooth shapes, and text that fits, for the picture."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from PIL import Image, ImageDraw

from bot.images.maps.board import Shape
from bot.images.pictures import font

Box = tuple[int, int, int, int]
_SUPERSAMPLING = 4  # Pillow's shapes have jagged edges, so masks are drawn larger and shrunk


@cache
def mask(shape: Shape, size: int) -> Image.Image:
    side = size * _SUPERSAMPLING
    pen = ImageDraw.Draw(image := Image.new("L", (side, side)))
    if shape == "circle":
        pen.ellipse((0, 0, side - 1, side - 1), 255)
    elif shape == "square":
        pen.rounded_rectangle((side // 24, side // 24, side - side // 24, side - side // 24), side // 9, 255)
    else:
        pen.regular_polygon((side / 2, side / 2, side / 2), 4, 45, 255)
    return image.reduce(_SUPERSAMPLING)


def _glyph(character: str) -> bytes:
    ImageDraw.Draw(image := Image.new("L", (24, 24))).text((0, 0), character, 255, font("Regular", 16))
    return image.tobytes()


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    return character == " " or (character.isprintable() and _glyph(character) != _glyph("\U0010fffd"))


def drawable(text: str) -> str:
    """Return the text with `?` for each letter that the font lacks, and without other missing characters."""
    kept = (c if _in_font(c) else "?" if c.isalnum() else "" for c in unicodedata.normalize("NFC", text))
    return " ".join("".join(kept).split()) or "?" * bool(text)


@lru_cache(maxsize=4096)
def width(text: str, weight: str, size: int) -> int:
    return round(font(weight, size).getlength(text))


def fitted(text: str, weight: str, size: int, room: int) -> str:
    """Return the text cut to fit. It is cut in the middle, since its end is what tells copies apart."""
    text = drawable(text)
    if width(text, weight, size) <= room:
        return text
    head, tail = re.split(r"(?= ×?\d{1,3}$| [A-Z]{1,2}$|$)", text, maxsplit=1)
    start, _, last = head.rpartition(" ")
    if start and width(f"… {last}{tail}", weight, size) < 0.8 * room:
        head, tail = start, f" {last}{tail}"
    keep = bisect(range(len(head)), room, key=lambda n: width(f"{head[:n]}…{tail}", weight, size)) - 1
    return f"{head[: max(keep, 0)].rstrip()}…{tail}"


class Canvas:
    def __init__(self, size: tuple[int, int], colour: str) -> None:
        self.image = Image.new("RGB", size, colour)
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self,
        at: tuple[int, int],
        text: str,
        colour: str,
        size: int,
        room: int,
        *,
        weight: str = "Semibold",
        anchor: str = "lm",
    ) -> int:
        """Draw the text, cut to fit `room`, and return its width."""
        text = fitted(text, weight, size, room)
        self.pen.text(at, text, colour, font(weight, size), anchor=anchor)
        return width(text, weight, size)

    def stamp(self, centre: tuple[int, int], shape: Shape, size: int, fill: str | Image.Image) -> None:
        left, top = centre[0] - size // 2, centre[1] - size // 2
        self.image.paste(fill, (left, top, left + size, top + size), mask(shape, size))

    def panel(self, box: Box, radius: int, colour: str) -> None:
        left, top, right, bottom = box
        for x, y in product((left + radius, right - radius), (top + radius, bottom - radius)):
            self.stamp((x, y), "circle", 2 * radius, colour)
        self.image.paste(colour, (left + radius, top, right - radius, bottom))
        self.image.paste(colour, (left, top + radius, right, bottom - radius))

    def stroke(self, points: Sequence[tuple[float, float]], colour: str, thickness: int = 0) -> None:
        """Draw a line through the points or, with no thickness, fill the shape that they enclose."""
        xs, ys = [round(x) for x, _ in points], [round(y) for _, y in points]
        left, top, margin = min(xs) - thickness - 1, min(ys) - thickness - 1, 2 * thickness + 2
        size = max(xs) - min(xs) + margin, max(ys) - min(ys) + margin
        pen = ImageDraw.Draw(fine := Image.new("L", (size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING)))
        scaled = [((x - left) * _SUPERSAMPLING, (y - top) * _SUPERSAMPLING) for x, y in points]
        if thickness:
            pen.line(scaled, 255, thickness * _SUPERSAMPLING, "curve")
        else:
            pen.polygon(scaled, 255)
        self.image.paste(colour, (left, top, left + size[0], top + size[1]), fine.reduce(_SUPERSAMPLING))
