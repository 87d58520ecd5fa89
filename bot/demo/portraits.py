"""Faces for the sample characters, drawn here so that the package needs no artwork."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image, ImageDraw

SIDE = 512
INK = "#14171f"


def _helmet(pen: ImageDraw.ImageDraw, shell: str, glow: str) -> None:
    pen.rounded_rectangle((60, 400, 452, 600), 90, shell, INK, 10)
    pen.polygon([(130, 170), (256, 70), (382, 170), (366, 350), (256, 440), (146, 350)], shell, INK, 10)
    pen.polygon([(150, 205), (256, 245), (362, 205), (350, 275), (256, 315), (162, 275)], glow, INK, 8)
    pen.line([(256, 80), (256, 200)], INK, 10)


def _drone(pen: ImageDraw.ImageDraw, shell: str, glow: str) -> None:
    pen.polygon([(20, 330), (256, 170), (492, 330), (256, 290)], shell, INK, 10)
    pen.ellipse((126, 126, 386, 386), shell, INK, 10)
    pen.ellipse((190, 190, 322, 322), INK)
    pen.ellipse((220, 220, 292, 292), glow)


def _siege_machine(pen: ImageDraw.ImageDraw, shell: str, glow: str) -> None:
    for side in (-1, 1):
        pen.polygon([(256 + side * x, y) for x, y in ((60, 170), (215, 40), (180, 260))], shell, INK, 10)
        pen.polygon([(256 + side * x, y) for x, y in ((0, 400), (270, 350), (270, 520), (0, 520))], shell, INK, 10)
    pen.polygon([(150, 120), (362, 120), (420, 270), (340, 440), (172, 440), (92, 270)], shell, INK, 10)
    pen.polygon([(130, 215), (382, 215), (340, 310), (172, 310)], INK)
    pen.ellipse((216, 222, 296, 302), glow)
    for x in range(196, 317, 40):
        pen.line([(x, 350), (x, 420)], INK, 14)


def _person(pen: ImageDraw.ImageDraw, hair: str, skin: str) -> None:
    pen.rounded_rectangle((70, 410, 442, 640), 120, INK)
    pen.ellipse((120, 70, 392, 370), hair)
    pen.ellipse((150, 140, 362, 410), skin)
    pen.chord((135, 90, 377, 330), 175, 345, hair)
    for eye in (200, 288):
        pen.ellipse((eye, 255, eye + 24, 279), INK)
    pen.line([(228, 345), (284, 345)], INK, 8)


def _ship(pen: ImageDraw.ImageDraw, hull: str, glow: str) -> None:
    pen.polygon([(206, 400), (256, 500), (306, 400)], glow)
    pen.polygon([(256, 190), (440, 420), (256, 360), (72, 420)], hull, INK, 10)
    pen.polygon([(256, 40), (330, 400), (182, 400)], hull, INK, 10)
    pen.ellipse((238, 190, 274, 270), glow)


_FACES: dict[str, tuple[Callable[[ImageDraw.ImageDraw, str, str], None], str, str, str]] = {
    "Aegis": (_helmet, "#24467c", "#d9e1ec", "#4fd4ff"),
    "Kestrel": (_helmet, "#7c4a1e", "#e9b949", "#fff4d6"),
    "Drone": (_drone, "#4a1f27", "#8b909b", "#ff4b4b"),
    "Cerberus": (_siege_machine, "#8a1f1a", "#4d525e", "#ff4b3a"),
    "Léa": (_person, "#2a7b87", "#5a2a1c", "#e8b894"),
    "Marc": (_person, "#7d8a4a", "#1d1a19", "#94603e"),
    "Vargas": (_person, "#8c3a35", "#c4c4c4", "#cf9d78"),
    "Aube": (_ship, "#1c2b52", "#e6e9f0", "#ffc857"),
    "Hydre": (_ship, "#2d1838", "#6f9a73", "#ff5d73"),
}


def portrait(name: str) -> tuple[str, bytes]:
    """Return the character's portrait as an upload: its file name and its bytes."""
    draw, ground, *colours = _FACES[name]
    image = Image.new("RGB", (SIDE, SIDE), ground)
    draw(ImageDraw.Draw(image), *colours)
    image.save(out := BytesIO(), "PNG")
    return "portrait.png", out.getvalue()
