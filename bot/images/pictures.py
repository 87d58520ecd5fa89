"""Pictures from users, made small and clean; and initials for those who have none. Call these off the event loop."""

import threading
import unicodedata
import zlib
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from bot.core.work import UnitOfWork
from bot.storage import pictures
from bot.storage.pictures import Picture
from bot.text.refusals import Refused
from bot.text.translator import N_

if TYPE_CHECKING:  # Pillow is loaded on first use, which spares an idle bot its memory
    from PIL import Image, ImageFont

UPLOAD_BYTES, UPLOAD_PIXELS = 8 << 20, 25_000_000
PORTRAIT, IMAGE = 256, 1024  # the longest side that is kept
EMOJI = 128  # the side that Discord asks for
CAMPAIGN_PICTURES, CAMPAIGN_BYTES = 2_000, 50 << 20
DECODING_BYTES, TILE = 64_000_000, 256
_DECODING_LOCK = threading.Lock()  # so that only one picture takes that much at a time
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


class NotAPicture(Refused):
    WORDS = N_("That file is not a picture, or it is damaged. Send a PNG, JPEG, WebP or GIF.")


class TooManyPixels(Refused):
    WORDS = N_("That picture is too large: the limit is {limit} megapixels.")
    limit: int


class TooHeavyToOpen(Refused):
    WORDS = N_("That kind of picture can have {limit} megapixels at most. Make it smaller, or save it as a plain JPEG.")
    limit: int


class NoRoomForPictures(Refused):
    WORDS = N_("A campaign holds {most} pictures at most, and {limit} MiB of them.")
    most: int
    limit: int


def _bytes_per_pixel(image: "Image.Image") -> int:
    """Return the memory that decoding takes per pixel. A plain JPEG shrinks as it is read; WebP keeps four copies."""
    if image.format in ("JPEG", "MPO"):
        return 2 * len(image.getbands()) + 1 if image.info.get("progressive") else 1
    return 16 if image.format == "WEBP" else 4


class Illustration(NamedTuple):
    """A cleaned picture that goes with a post."""

    data: bytes
    spoiler: bool


def _reduced(opened: "Image.Image") -> "Image.Image":
    """Return a smaller copy, made a tile at a time, since converting or scaling the whole would copy it."""
    from PIL import Image

    factor, mode = max(max(opened.size) // IMAGE, 1), "RGB" if opened.mode == "RGB" else "RGBA"
    small = Image.new(mode, (-(-opened.width // factor), -(-opened.height // factor)))
    tile = factor * max(TILE // factor, 1)
    for left, top in product(range(0, opened.width, tile), range(0, opened.height, tile)):
        box = left, top, min(left + tile, opened.width), min(top + tile, opened.height)
        small.paste(opened.crop(box).convert(mode).reduce(factor), (left // factor, top // factor))
    small.getexif().update(opened.getexif())
    return small


def _decoded(upload: bytes) -> "Image.Image":
    """Return the upload decoded at about the size that is kept. The full picture is freed on return."""
    from PIL import Image

    with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
        if opened.width * opened.height > UPLOAD_PIXELS:
            raise TooManyPixels(limit=UPLOAD_PIXELS // 10**6)
        if opened.width * opened.height > (most := DECODING_BYTES // _bytes_per_pixel(opened)):
            raise TooHeavyToOpen(limit=most // 10**6)
        longest = max(opened.size)
        opened.draft(None, (-(-opened.width * IMAGE // longest), -(-opened.height * IMAGE // longest)))
        return _reduced(opened)


def cleaned(upload: bytes, *, portrait: bool) -> bytes:
    """Return the picture as an upright WebP with no metadata. A portrait is cut square from the top, for the face."""
    from PIL import Image, ImageOps

    side = PORTRAIT if portrait else IMAGE
    try:
        with _DECODING_LOCK:
            image = _decoded(upload)
            image.thumbnail((IMAGE, IMAGE))
            image = ImageOps.exif_transpose(image)
            image = ImageOps.fit(image, (side, side), centering=(0.5, 0)) if portrait else image
    except Image.DecompressionBombError:
        raise TooManyPixels(limit=UPLOAD_PIXELS // 10**6) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise NotAPicture() from None
    Image.frombytes(image.mode, image.size, image.tobytes()).save(out := BytesIO(), "WEBP", quality=80)
    return out.getvalue()


def is_clean(data: bytes) -> bool:
    """Return whether `cleaned` could have made this data."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as image:
            bare = not (image.info.keys() & {"exif", "xmp", "icc_profile"} or getattr(image, "is_animated", False))
            return bare and max(image.size) <= IMAGE and image.load() is not None
    except (OSError, Image.DecompressionBombError):
        return False


async def store(work: UnitOfWork, campaign: int, data: bytes, *, shown: bool) -> str:
    """Store the picture and return its digest, or refuse for lack of room. `shown` means that a post uses it."""
    count, size = await pictures.total(work.db, campaign)
    if count >= CAMPAIGN_PICTURES or size + len(data) > CAMPAIGN_BYTES:
        raise NoRoomForPictures(most=CAMPAIGN_PICTURES, limit=CAMPAIGN_BYTES >> 20)
    picture = Picture(data, work.caller.user, int(shown))
    await pictures.add(work.db, campaign, picture)
    return picture.digest


@cache
def font(weight: str, size: int) -> "ImageFont.FreeTypeFont":
    """Return Source Sans Pro, which is under the SIL Open Font License."""
    from PIL import ImageFont

    return ImageFont.truetype(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"), size)


COLOURS = ("#3f6fb5", "#b0483f", "#3c7f58", "#8a55ad", "#a4661c", "#2a7b87")
NARRATOR = "¶", "#4b505c"


def initial(name: str) -> tuple[str, str]:
    """Return a letter and a colour for the name. They are few, so that all servers share a few hundred drawings."""
    letters = (c for c in unicodedata.normalize("NFKD", name).upper() if c.isalnum())
    first = next(letters, "")
    return first if first.isascii() and first else "•", COLOURS[zlib.crc32(name.encode()) % len(COLOURS)]


def as_emoji(portrait: bytes) -> bytes:
    """Return the portrait as a PNG: an emoji's link ends in `.png`, and Discord promises no conversion from WebP."""
    from PIL import Image

    with Image.open(BytesIO(portrait), formats=["WEBP"]) as image:
        image.resize((EMOJI, EMOJI), Image.Resampling.LANCZOS).save(out := BytesIO(), "PNG")
    return out.getvalue()


def draw_initial(letter: str, colour: str) -> bytes:
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (EMOJI, EMOJI), colour)
    ImageDraw.Draw(image).text((64, 62), letter, "white", font("Semibold", 80), anchor="mm")
    image.save(out := BytesIO(), "PNG")
    return out.getvalue()
