"""A file that is put together on disk, since it may be far larger than what is sent in the end."""

import gzip
import io
import json
import secrets
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any, Literal

from bot.text.post import File

CHUNK = 1 << 20


@dataclass
class Span:
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start


Parts = Sequence[bytes | Span]


class Spool:
    def __init__(self, disk: IO[bytes]) -> None:
        self._disk = disk

    def begin(self) -> Span:
        """Return a new span, which can be added to until the next one begins."""
        return Span(self._disk.tell(), self._disk.tell())

    def add(self, span: Span, texts: Iterable[str]) -> None:
        span.end += self._disk.write("".join(texts).encode())

    def add_items(self, span: Span, items: Iterable[Any]) -> None:
        """Add JSON values to a span that stands for a list in `as_json`."""
        for item in items:
            self.add(span, [",\n  " if span else "\n  ", json.dumps(item, ensure_ascii=False)])

    def _chunks(self, parts: Parts) -> Iterator[bytes]:
        for part in parts:
            if isinstance(part, bytes):
                yield part
                continue
            self._disk.seek(part.start)
            for left in range(len(part), 0, -CHUNK):
                yield self._disk.read(min(left, CHUNK))

    def file(self, name: str, parts: Parts, limit: int, packing: Literal["zip", "gz"]) -> File | None:
        """Return the parts as a file, compressed if it must be, or None if it is over the limit even so."""
        if sum(map(len, parts)) <= limit:
            return File(name, b"".join(self._chunks(parts)))
        packed = io.BytesIO()
        with ExitStack() as opened:
            out: IO[bytes] | gzip.GzipFile
            if packing == "zip":
                out = opened.enter_context(zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED)).open(name, "w")
            else:
                out = gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6)
            with out:
                for chunk in self._chunks(parts):
                    out.write(chunk)
                    if packed.tell() > limit:
                        return None
        return File(f"{name}.{packing}", packed.getvalue()) if packed.tell() <= limit else None


@contextmanager
def spooling() -> Iterator[Spool]:
    with TemporaryFile() as disk:
        yield Spool(disk)


def as_json(value: Any) -> Parts:
    """Return the value as the parts of a JSON file. Each span in it becomes a list."""
    mark, spans = secrets.token_hex(), list[Span]()

    def set_aside(span: Span) -> list[str]:
        spans.append(span)
        return [mark]

    first, *rest = json.dumps(value, ensure_ascii=False, indent=1, default=set_aside).split(f'"{mark}"')
    parts: list[bytes | Span] = [first.encode()]
    for span, text in zip(spans, rest, strict=True):
        parts += [span, text.encode()]
    return parts
