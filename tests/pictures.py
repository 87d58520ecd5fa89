"""Pictures as people upload them."""

import struct
import zlib
from io import BytesIO

from PIL import Image


def picture_of(image, form="PNG", **options):
    image.save(out := BytesIO(), form, **options)
    return f"upload.{form.lower()}", out.getvalue()


def picture(colour="red", size=(600, 400), form="PNG", mode="RGB", **options):
    return picture_of(Image.new(mode, size, colour), form, **options)


def blank(width, height):
    """A black PNG of one bit a pixel. Pillow would hold a byte for each, and take a second over a huge one."""

    def chunk(kind, data=b""):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height), 1)
    return "upload.png", b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND")


def opened(data):
    return Image.open(BytesIO(data))
