"""The picture that opens each scene, drawn here so that the package needs no artwork."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageOps

WIDTH, HEIGHT = 1440, 640  # twice the size that is sent, for smooth edges
INK = "#0b0d13"


def _sky(top: str, bottom: str, glow: str, box: tuple[int, int, int, int]) -> Image.Image:
    sky = ImageOps.colorize(Image.linear_gradient("L").resize((WIDTH, HEIGHT)), top, bottom)
    halo = Image.new("L", sky.size)
    ImageDraw.Draw(halo).ellipse(box, 230)
    sky.paste(glow, mask=halo.filter(ImageFilter.GaussianBlur(90)))
    return sky


def _mirrored(x: float, y: float, scale: float, half: list[tuple[int, int]]) -> list[tuple[float, float]]:
    return [(x + side * dx * scale, y + dy * scale) for side in (1, -1) for dx, dy in half[::side]]


_WALKER = [(0, -92), (9, -90), (22, -104), (15, -80), (40, -84), (56, -66), (58, -28), (46, -24), (40, -56)]
_WALKER += [(22, -44), (36, -20), (34, -4), (44, 0), (18, 0), (18, -18), (0, -34)]
_SUIT = [(0, -100), (8, -96), (9, -82), (27, -80), (32, -44), (24, -42), (19, -64), (14, -48), (23, 0), (9, 0)]
_SUIT += [(0, -38)]


def _hangar() -> Image.Image:
    image = _sky("#0d1020", "#27202e", "#c8402c", (440, 60, 1000, 560))
    pen = ImageDraw.Draw(image)
    for x in (60, 270, 1150, 1360):
        pen.rectangle((x, 0, x + 26, 520), "#12141f")
    for x in range(-40, WIDTH, 120):
        pen.line([(x, 20), (x + 60, 76), (x + 120, 20)], "#12141f", 9)
    for y in (20, 76):
        pen.line([(0, y), (WIDTH, y)], "#12141f", 14)
    pen.rectangle((0, 520, WIDTH, HEIGHT), "#2e222b")
    pen.polygon(_mirrored(720, 524, 3.9, _WALKER), INK)
    pen.ellipse((700, 196, 740, 236), "#ff4b3a")
    pen.ellipse((713, 209, 727, 223), "#ffe2c4")
    for x, top in ((0, 440), (96, 480), (1290, 430), (1200, 490)):
        pen.rectangle((x, top, x + 150, 570), "#1a1a26", INK, 5)
    for x, visor in ((380, "#4fd4ff"), (1060, "#e9b949")):
        pen.polygon(_mirrored(x, 630, 2.3, _SUIT), INK, visor, 3)
        pen.line([(x - 12, 418), (x + 12, 418)], visor, 7)
    return image


def _docks() -> Image.Image:
    image = _sky("#1d2a52", "#d9776a", "#ffd9a0", (620, 300, 1180, 700))
    pen = ImageDraw.Draw(image)
    for x in (120, 420):
        pen.line([(x, 520), (x, 120), (x + 230, 170), (x - 70, 170), (x, 120)], "#262238", 14)
        pen.line([(x + 200, 170), (x + 200, 290)], "#262238", 4)
    for x, top in ((0, 400), (170, 450), (330, 420)):
        pen.rectangle((x, top, x + 160, 530), "#1b1a2b", INK, 4)
    pen.polygon([(930, 410), (1040, 340), (1300, 330), (1400, 230), (1420, 440), (1020, 450)], INK)
    pen.line([(1060, 440), (930, 530)], INK, 16)
    pen.line([(1320, 440), (1340, 530)], INK, 16)
    pen.line([(1010, 385), (1080, 365)], "#ffd9a0", 10)
    pen.rectangle((0, 524, WIDTH, HEIGHT), INK)
    pen.polygon(_mirrored(860, 526, 1.1, _SUIT), INK)
    return image


def _orbit() -> Image.Image:
    image = _sky("#05060f", "#141a3a", "#3f7fd0", (-300, 440, 1300, 1100))
    pen, scatter = ImageDraw.Draw(image), Random(9)
    for _ in range(140):
        x, y, size = scatter.randrange(WIDTH), scatter.randrange(HEIGHT), scatter.choice((2, 2, 3, 5))
        pen.ellipse((x, y, x + size, y + size), "#dfe6ff")
    pen.ellipse((-700, 500, 1700, 1900), "#16335f", "#8cc4ff", 5)
    hull = [(0, 0), (40, -34), (90, -34), (104, -70), (140, -70), (156, -30), (440, 8), (150, 44), (30, 40)]
    for x, y, scale, paint, glow in ((130, 360, 1.2, "#c9cfdd", "#ffc857"), (1330, 170, -0.9, "#6f9a73", "#ff5d73")):
        pen.ellipse((x - 46, y - 14, x + 46, y + 22), glow)
        pen.polygon([(x + dx * scale, y + dy * abs(scale)) for dx, dy in hull], paint, INK, 5)
        pen.line([(x + 60 * scale, y + 6), (x + 300 * scale, y + 8)], INK, 6)
    return image


def backdrop(scene: str) -> tuple[str, bytes]:
    """Return the scene's picture as an upload: its file name and its bytes."""
    image = {"hangar": _hangar, "docks": _docks, "orbit": _orbit}[scene]()
    image.reduce(2).save(out := BytesIO(), "PNG")
    return f"{scene}.png", out.getvalue()
