"""A campaign as one file: gzipped JSON lines, the first of which gives the format.

It holds no id of a server, channel, role or message, so there is none for it to claim on arrival.
"""

import gzip
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import IO, Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic_core import from_json, to_json

from bot.features.archives import bulk
from bot.features.archives.messages import (
    ArchiveDamaged,
    ArchiveForeign,
    ArchiveNewer,
    ArchiveTooLarge,
    ArchiveTooLong,
    TooManyEditions,
)
from bot.play.summaries import JobProgress
from bot.storage import codec
from bot.storage.pictures import Picture
from bot.storage.records import LATEST_TIME
from rules import limits
from rules.notes import Notes

FORMAT = 4  # 3 has no notes, 2 no games, and 1 no pictures, posts, scenes or `shared` either. All are still read
LIMIT, UNPACKED_LIMIT = 25 << 20, 2048 << 20  # through Discord. The command line has neither
LINE_LIMIT = 20 << 20
MOST_LINES = 1_000_000
SHORTEST_LINE = 20
LONGEST_STRING = 64 << 10  # `bulk` takes no longer string
MOST_KEYS = 40  # on a line, or in a state
MOST_GAME_TEXTS, GAME_BYTES = 5_000, 16 << 20  # every edition of every game, which an import keeps in memory
GAME_PIECE = 8 << 10  # characters, which JSON may write with six each
SUFFIX = "roundkeeper.gz"
_MAGIC = "roundkeeper-campaign"

UnixTime = Annotated[int, Field(ge=0, lt=LATEST_TIME)]
Count = Annotated[int, Field(ge=0, lt=1 << 30)]
SheetNumber = Annotated[int, Field(ge=0, lt=1 << 53)]  # a restore makes them skip ahead
User = Annotated[int, Field(gt=0, lt=1 << 63)]
Stored = tuple[Annotated[int, Field(ge=1)], Any]  # as `codec` writes it, so that its upgrades apply


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class CampaignLine(_Line):
    line: Literal["campaign"] = "campaign"
    name: str
    charter: Stored


class GameLine(_Line):
    """One text that one of the campaign's games has had."""

    line: Literal["game"] = "game"
    digest: str
    text: Annotated[
        list[Annotated[str, Field(max_length=GAME_PIECE)]],
        Field(max_length=limits.GAME_FILE // GAME_PIECE, fail_fast=True),
    ]

    @classmethod
    def of(cls, digest: str, text: str) -> Self:
        return cls(digest=digest, text=[text[at : at + GAME_PIECE] for at in range(0, len(text), GAME_PIECE)])


class FightLine(_Line):
    line: Literal["fight"] = "fight"
    key: Count
    system: str
    camp: bool
    here: bool  # in the channel that the export was made from
    started_at: UnixTime


class SheetLine(_Line):
    line: Literal["sheet"] = "sheet"
    number: SheetNumber
    kind: str
    fight: Count | None
    sheet: Stored


class NotesLine(_Line):
    line: Literal["notes"] = "notes"
    sheet: SheetNumber  # which may be deleted, until an undo
    notes: Annotated[Notes, Field(max_length=limits.SHEET_NOTES, fail_fast=True)]


class StepLine(_Line):
    line: Literal["step"] = "step"
    fight: Count
    revision: Count
    parent: Count
    shows: Count
    voided: bool
    here: bool
    shared: bool = False  # all the players could read where it happened
    actor: User | None
    actor_name: str
    at: UnixTime
    state: Stored
    record: Stored


class PictureLine(_Line):
    line: Literal["picture"] = "picture"
    # Base64, in pieces.
    webp: Annotated[list[Annotated[str, Field(max_length=LONGEST_STRING)]], Field(max_length=64, fail_fast=True)]
    uploader: User
    shown: Count
    sheets: Annotated[list[SheetNumber], Field(max_length=10_000, fail_fast=True)]  # whose portrait it is

    @classmethod
    def of(cls, picture: Picture, sheets: list[int]) -> Self:
        text = b64encode(picture.data).decode()
        pieces = [text[at : at + LONGEST_STRING] for at in range(0, len(text), LONGEST_STRING)]
        return cls(webp=pieces, uploader=picture.uploader, shown=picture.shown, sheets=sheets)

    @property
    def picture(self) -> Picture:
        return Picture(b64decode("".join(self.webp), validate=True), self.uploader, self.shown)


class SceneLine(_Line):
    line: Literal["scene"] = "scene"
    scene: Stored


class EndLine(_Line):
    line: Literal["end"] = "end"
    lines: Count


Line = CampaignLine | GameLine | FightLine | SheetLine | NotesLine | StepLine | PictureLine | SceneLine
_ANY: TypeAdapter[Line | EndLine] = TypeAdapter(Annotated[Line | EndLine, Field(discriminator="line")])


def json_of(value: Stored) -> str:
    if value[0] > codec.FORMAT:
        raise ArchiveNewer()
    return bulk.checked(to_json(value), bulk.VALUE).decode()


def check_room_for_games(texts: int, size: int) -> None:
    if texts > MOST_GAME_TEXTS or size > GAME_BYTES:
        raise TooManyEditions(limit=MOST_GAME_TEXTS, size=GAME_BYTES >> 20)


class Writer:
    def __init__(self, out: IO[bytes]) -> None:
        self._file, self._count = gzip.GzipFile("", "wb", 6, out, mtime=0), 0
        self._file.write(json.dumps({"archive": _MAGIC, "format": FORMAT}).encode() + b"\n")

    @property
    def unpacked(self) -> int:
        return self._file.tell()

    def add(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._write_line(line.model_dump_json().encode())

    def add_step(self, state: bytes, record: bytes, **fields: object) -> None:
        """Add a `StepLine` whose state and record are JSON already. Parsing them would take most of the time."""
        head = to_json({"line": "step"} | fields).removesuffix(b"}")
        self._write_line(b'%s,"state":%s,"record":%s}' % (head, state, record))

    def _write_line(self, text: bytes) -> None:
        """Write one line, or refuse it if it could not be read back."""
        self._count += 1
        if len(text) >= LINE_LIMIT or self._count > MOST_LINES:
            raise ArchiveTooLong(limit=MOST_LINES, size=LINE_LIMIT >> 20)
        self._file.write(text + b"\n")

    def finish(self) -> None:
        self._file.write(EndLine(lines=self._count).model_dump_json().encode() + b"\n")

    def close(self) -> None:
        self._file.close()


def _count_lines(file: gzip.GzipFile, limit: int | None) -> int:
    """Return the end line's count, once checked. A gzip bomb or a truncated file is refused without being parsed."""
    head, tail, count, unbroken = file.readline(10_000), b"", 0, 0
    _check_header(head)
    while piece := file.read(1 << 20):
        if limit and file.tell() > limit:
            raise ArchiveTooLarge(limit=limit >> 20)
        breaks = piece.count(b"\n")
        tail, count, unbroken = (tail + piece[-200:])[-200:], count + breaks, 0 if breaks else unbroken + len(piece)
        if unbroken > LINE_LIMIT or count > min(MOST_LINES + 1, file.tell() // SHORTEST_LINE):
            raise ArchiveDamaged()
    try:
        end = EndLine.model_validate_json(tail.removesuffix(b"\n").rpartition(b"\n")[2])
    except ValueError:
        raise ArchiveDamaged() from None
    if end.lines != count - tail.endswith(b"\n"):
        raise ArchiveDamaged()
    file.seek(len(head))
    return end.lines


def _raw_lines(source: IO[bytes], limit: int | None, progress: JobProgress) -> Iterator[bytes]:
    """Yield the lines after the first, unparsed."""
    if source.read(2) != b"\x1f\x8b":
        raise ArchiveForeign()
    source.seek(0)
    try:
        with gzip.GzipFile(fileobj=source, mode="rb") as file:
            progress.total += _count_lines(file, limit)
            while text := file.readline(LINE_LIMIT + 1):
                if len(text) > LINE_LIMIT:
                    raise ArchiveDamaged()
                progress.done += 1
                yield text
    except (OSError, EOFError, zlib.error):
        raise ArchiveDamaged() from None


def _check_header(text: bytes) -> None:
    try:
        head = json.loads(text)
    except (ValueError, RecursionError):
        raise ArchiveForeign() from None
    if not isinstance(head, dict) or head.get("archive") != _MAGIC:
        raise ArchiveForeign()
    if (version := head.get("format")) not in range(1, FORMAT + 1):
        raise ArchiveNewer() if isinstance(version, int) and version > FORMAT else ArchiveDamaged()


def read(source: IO[bytes], limit: int | None, progress: JobProgress) -> Iterator[Line]:
    """Yield the lines, each checked alone; `unpacking` checks that they agree. `limit` is on the unpacked size."""
    texts = _raw_lines(source, limit, progress)
    for count, text in enumerate(texts):
        try:
            fields = from_json(bulk.checked(text, bulk.LINE), allow_inf_nan=False)
            if not isinstance(fields, dict) or len(fields) > MOST_KEYS:
                break
            line = _ANY.validate_python(fields)
        except ValueError:
            break
        if isinstance(line, EndLine):
            if line.lines == count and next(texts, None) is None:
                return
            break
        yield line
    raise ArchiveDamaged()
