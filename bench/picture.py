"""The tracker's picture, for ten units with portraits in five zones."""

import random
import statistics
import time
from io import BytesIO

from PIL import Image

from bench.tables import Figure
from bot.images import pictures
from bot.images.maps.board import Area, Board, Token
from bot.images.maps.drawing import draw

LINKS = ((1,), (0, 2, 3), (1, 3), (1, 2, 4), (3,))
RUNS = 21


def _portrait(rng: random.Random) -> bytes:
    """Blotches of colour, which pack about as badly as a painting."""
    blotches = Image.frombytes("RGB", (24, 24), rng.randbytes(24 * 24 * 3)).resize((256, 256))
    blotches.save(out := BytesIO(), "PNG")
    return pictures.cleaned(out.getvalue(), portrait=True)


def _token(number: int) -> Token:
    name, shape = f"Sentinelle {number}", "circle" if number % 2 else "square"
    return Token(name, name, shape, str(number), (0.7,), "105/150", ("jammed",), (), number < 2, False, False)


async def picture() -> list[Figure]:
    rng, times = random.Random(1), []
    portraits = {str(number): _portrait(rng) for number in range(10)}
    areas = tuple(
        Area(f"Zone {at}", near, "cover +2", "", (_token(at), _token(at + 5))) for at, near in enumerate(LINKS)
    )
    board = Board("Raid on the depot", "Round 3", areas, (("circle", "party"), ("square", "enemy")), "to act")
    for _ in range(RUNS):
        start = time.perf_counter()
        drawn = draw(board, portraits)
        times.append(1000 * (time.perf_counter() - start))
    return [
        Figure(
            "The picture, ten units in five zones",
            statistics.median(times),
            "ms",
            most=150,
            detail=f"{times[0]:.0f} ms the first time",
        ),
        Figure("Its size, with ten portraits", len(drawn) / 1000, "KB", most=150),
    ]
