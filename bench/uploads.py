"""Files built to cost as much memory as their size allows."""

import gzip
import random
from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from bench.tables import Figure, fresh_discord, megabytes, play, reset_peak
from bot.features.archives import archive, bulk
from bot.features.sheet_files import reading
from bot.images import pictures
from tests.loopback import until

SHEETS, ARCHIVE, PORTRAIT = "/sheet import file:", "/campaign import file:", "/narrate text:Look image:"


def _archive(line: bytes) -> bytes:
    head = b'{"archive":"roundkeeper-campaign","format":1}\n'
    return gzip.compress(head + line + b'\n{"line":"end","lines":1}\n', 1)


def _picture(mode: str, pixels: int, form: str, **options: object) -> bytes:
    side = int(pixels**0.5)
    Image.new(mode, (side, side)).save(out := BytesIO(), form, **options)
    return out.getvalue()


def _files() -> Iterator[tuple[str, str, bytes]]:
    room = reading.LIMIT - 100
    yield "a dotted key", SHEETS, b"[[sheet]]\n" + b"a." * (room // 2) + b"a = 1"
    yield "TOML tables", SHEETS, b"[[person]]\n" * (room // 11)
    yield "commas", SHEETS, b"name,weight\n" + (b"," * 400 + b"\n") * (room // 401)
    yield "short rows", SHEETS, b"name,weight\n" + b"a,x\n" * (room // 4)
    gear = "".join(f",,Gun {n},20\n" for n in range(50))
    yield (
        "a crowd with all its gear",
        SHEETS,
        ("name,weight,weapon,damage\n" + "".join(f"Extra {n},60\n{gear}" for n in range(1000))).encode(),
    )
    yield "noise", ARCHIVE, b"\x1f\x8b" + random.Random(1).randbytes(archive.LIMIT - 2)
    yield "a line of lists", ARCHIVE, _archive(b"[" + b"[]," * 6_000_000 + b"[]]")
    yield "the heaviest line allowed", ARCHIVE, _archive(b'{"line":[' + b"{}," * (bulk.LINE // 5 - 10) + b"{}]}")
    yield "a line of strings", ARCHIVE, _archive(b'{"line":[' + (b'"' + b"a" * 60_000 + b'",') * 340 + b"0]}")
    yield "a bomb", ARCHIVE, _archive(b"{}") + gzip.compress((b"a" * 4095 + b"\n") * 4096) * 200
    for mode, cost, form, options in (
        ("RGBA", 4, "PNG", {}),
        ("P", 4, "GIF", {}),
        ("RGBA", 16, "WEBP", {"lossless": True}),
        ("RGB", 7, "JPEG", {"progressive": True, "subsampling": 0}),
        ("CMYK", 1, "JPEG", {}),
    ):
        pixels = min(pictures.DECODING_BYTES // cost, pictures.UPLOAD_PIXELS)
        yield f"a {form} in {mode} at its limit", PORTRAIT, _picture(mode, pixels, form, **options)


async def uploads() -> list[Figure]:
    costs = {}
    for name, line, content in _files():
        async with fresh_discord() as discord:  # a process of its own, or one file's freed memory would hide another's
            pid, channel = (await discord.start()).process.pid, await discord.new_channel()
            if line != ARCHIVE:
                await play(discord, channel, "/campaign create name:Saga")
            before = reset_peak(pid)
            sent = await discord.slash("gm", channel, f"{line}{discord.upload(content)}")
            await until(lambda: discord.said(channel, "Look") or (sent.text and "⏳" not in sent.text), 120)  # noqa: B023
            if "reference" in sent.text:
                raise RuntimeError(f"{name}: {sent.text}")
            costs[name] = megabytes(pid) - before
    worst = sorted(costs, key=costs.__getitem__, reverse=True)
    detail = f"of {len(costs)}: " + ", ".join(f"{name} {costs[name]:.0f}" for name in worst[:3])
    return [Figure("More memory for the costliest upload", costs[worst[0]], "MB", most=100, detail=detail)]
