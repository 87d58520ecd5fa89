"""A forecast's chart: narrow, with large type and its own background, to read on a phone in either theme."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from bot.features.forecast.messages import Forecast
from bot.images.pictures import font
from bot.text import terms
from bot.text.translator import Translator
from rules.encounter import PARTY

PAPER, INK, TRACK, GREY = "#23262e", "#f2f3f5", "#3a3f4b", "#aab1bd"
BLUE, RED, ORANGE, YELLOW = "#6ea8fe", "#f2777a", "#ff9e64", "#e5c76b"
Row = tuple[str, float, str]  # label, share, colour
WIDTH, LEFT, RIGHT = 736, 28, 708
TITLE, ROW, BAR, HISTOGRAM = 72, 84, 24, 210  # heights
MOST_BARS, MOST_TICKS = 6, 6
TYPE = 36


def _title(pen: ImageDraw.ImageDraw, top: int, title: str) -> int:
    pen.text((LEFT, top + TITLE - 12), title, INK, font("Bold", TYPE), "ls")
    return top + TITLE


def _bars(pen: ImageDraw.ImageDraw, top: int, t: Translator, rows: Sequence[Row]) -> int:
    for label, share, colour in rows:
        room, line = RIGHT - LEFT - pen.textlength(f"  {t.percent(share)}", font("Regular", TYPE)), top + ROW - BAR - 20
        while pen.textlength(label, font("Regular", TYPE)) > room:
            label = label[:-2] + "…"
        pen.text((LEFT, line), label, INK, font("Regular", TYPE), "ls")
        pen.text((RIGHT, line), t.percent(share), INK, font("Regular", TYPE), "rs")
        pen.rectangle((LEFT, line + 12, RIGHT, line + 12 + BAR), TRACK)
        if share:
            pen.rectangle((LEFT, line + 12, LEFT + share * (RIGHT - LEFT), line + 12 + BAR), colour)
        top += ROW
    return top


def _histogram(pen: ImageDraw.ImageDraw, top: int, rounds: Sequence[int]) -> None:
    counts, lengths = Counter(rounds), range(min(rounds), max(rounds) + 1)
    step, floor = (RIGHT - LEFT - 30) / len(lengths), top + HISTOGRAM - 50
    for at, length in enumerate(lengths):
        middle, half = LEFT + 15 + (at + 0.5) * step, min(0.4 * step, 40)
        if counts[length]:
            height = (floor - top - 16) * counts[length] / max(counts.values())
            pen.rectangle((middle - half, floor - height, middle + half, floor), GREY)
        if at % -(-len(lengths) // MOST_TICKS) == 0:
            pen.text((middle, floor + 40), str(length), INK, font("Regular", TYPE), "ms")


def draw(t: Translator, forecast: Forecast) -> bytes:
    wins = [
        (terms.plain(t, terms.SIDES, side), share, BLUE if side == PARTY else RED) for side, share, _ in forecast.wins
    ][:MOST_BARS]
    wins += [(t("No end"), forecast.endless, GREY)] if forecast.endless else []
    worst = forecast.risks[:MOST_BARS]
    every = {
        t("Chance to win"): wins,
        t("Chance of going down"): [
            (name, down, YELLOW) for name, _, down in worst if any(p[1] != p[2] for p in worst)
        ],
        t("Chance of dying"): [(name, dies, ORANGE) for name, dies, _ in worst],
    }
    panels = [(title, rows) for title, rows in every.items() if rows]
    height = sum(TITLE + ROW * len(rows) for _, rows in panels) + (TITLE + HISTOGRAM) * bool(forecast.rounds)
    image, top = Image.new("RGB", (WIDTH, height + 20), PAPER), 0
    pen = ImageDraw.Draw(image)
    for title, rows in panels:
        top = _bars(pen, _title(pen, top, title), t, rows)
    if forecast.rounds:
        _histogram(pen, _title(pen, top, t("Length in rounds")), forecast.rounds)
    image.save(picture := BytesIO(), "png")
    return picture.getvalue()
