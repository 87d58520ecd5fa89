"""Narrow, with large type and its own background, to read on a phone in either of Discord's themes."""

import warnings
from collections import Counter
from collections.abc import Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.features.forecast.messages import Forecast
from bot.text import terms
from bot.text.markup import clip
from bot.text.translator import Translator

PAPER, INK, TRACK, BLUE, ORANGE, GREY = "#23262e", "#f2f3f5", "#3a3f4b", "#6ea8fe", "#ff9e64", "#aab1bd"
MOST_BARS = 6


def _frame(axes: Axes, title: str) -> None:
    axes.set_facecolor(PAPER)
    axes.set_title(title, loc="left", color=INK, fontsize=15, fontweight="bold")
    axes.tick_params(colors=INK, labelsize=13, length=0)
    axes.set_yticks([])
    for spine in axes.spines.values():
        spine.set_visible(False)


def _bars(axes: Axes, t: Translator, rows: Sequence[tuple[str, float]], colour: str) -> None:
    for at, (label, share) in enumerate(rows):
        axes.barh([at + 0.75] * 2, [1, share], height=0.3, color=[TRACK, colour])
        axes.text(0, at + 0.52, clip(label, 26), color=INK, fontsize=14, va="bottom", parse_math=False)
        axes.text(1, at + 0.52, t.percent(share), color=INK, fontsize=14, va="bottom", ha="right")
    axes.set(xlim=(0, 1), ylim=(len(rows), 0), xticks=[])


def draw(t: Translator, forecast: Forecast) -> bytes:
    wins = [(terms.plain(t, terms.SIDES, side), share) for side, share, _ in forecast.wins][:MOST_BARS]
    wins += [(t("No end"), forecast.endless)] if forecast.endless else []
    perils = sorted(((name, dies) for name, dies, _ in forecast.perils), key=lambda row: -row[1])[:MOST_BARS]
    panels = [(t("Chance to win"), wins, BLUE), *([(t("Chance of dying"), perils, ORANGE)] if perils else [])]
    heights = [0.55 * len(rows) for _, rows, _ in panels] + [1.0] * bool(forecast.rounds)
    figure = Figure(figsize=(4.6, sum(heights) + 0.65 * len(heights) + 0.3), dpi=160, facecolor=PAPER)
    figure.set_layout_engine("constrained", w_pad=0.16, h_pad=0.1)
    grid = figure.add_gridspec(len(heights), height_ratios=heights)
    for index, (title, rows, colour) in enumerate(panels):
        _frame(axes := figure.add_subplot(grid[index]), title)
        _bars(axes, t, rows, colour)
    if forecast.rounds:
        _frame(axes := figure.add_subplot(grid[-1]), t("Length in rounds"))
        counts = Counter(forecast.rounds)
        axes.bar(list(counts), list(counts.values()), color=GREY)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    picture = BytesIO()
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a name may hold glyphs that the font lacks
        figure.savefig(picture, format="png")
    return picture.getvalue()
