"""A campaign as one file: gzipped JSON lines, the first of which gives the format.

It holds no id of a server, channel, role or message, so there is none for it to claim on arrival.
"""

import gzip
import io
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic_core import from_json, to_json

from bot.core.refusals import ExportTooLarge
from bot.features.archives import bulk
from bot.features.archives.messages import ArchiveDamaged, ArchiveForeign, ArchiveNewer, ArchiveTooLarge
from bot.storage import codec
from bot.storage.pictures import Picture
from bot.storage.records import LATEST_TIME

FORMAT = 2  # which adds pictures, posts, scenes and `shared` to 1
LIMIT, UNPACKED_LIMIT = 10 << 20, 100 << 20
LINE_LIMIT = 20 << 20
MOST_LINES = UNPACKED_LIMIT // 400  # no step is shorter
PIECE = 64 << 10  # `bulk` takes no longer string
MOST_KEYS = 20  # on a line
SUFFIX = "roundkeeper.gz"
_MARK = "roundkeeper-campaign"

UnixTime = Annotated[int, Field(ge=0, lt=LATEST_TIME)]
Count = Annotated[int, Field(ge=0, lt=1 << 30)]
User = Annotated[int, Field(gt=0, lt=1 << 63)]
Stored = tuple[Annotated[int, Field(ge=1)], Any]  # as `codec` writes it, so that its upgrades apply


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class CampaignLine(_Line):
    line: Literal["campaign"] = "campaign"
    name: str
    charter: Stored


class FightLine(_Line):
    line: Literal["fight"] = "fight"
    key: Count
    system: str
    camp: bool
    here: bool  # in the channel that the export was made from
    started_at: UnixTime


class SheetLine(_Line):
    line: Literal["sheet"] = "sheet"
    number: Count
    kind: str
    fight: Count | None
    sheet: Stored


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
    webp: Annotated[
        list[Annotated[str, Field(max_length=PIECE)]], Field(max_length=64, fail_fast=True)
    ]  # Base64, in pieces
    uploader: User
    shown: Count
    sheets: Annotated[list[Count], Field(max_length=10_000, fail_fast=True)]  # whose portrait it is

    @classmethod
    def of(cls, picture: Picture, sheets: list[int]) -> Self:
        text = b64encode(picture.data).decode()
        pieces = [text[at : at + PIECE] for at in range(0, len(text), PIECE)]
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


Line = CampaignLine | FightLine | SheetLine | StepLine | PictureLine | SceneLine
_ANY: TypeAdapter[Line | EndLine] = TypeAdapter(Annotated[Line | EndLine, Field(discriminator="line")])


def stored(text: str | bytes) -> Any:
    return json.loads(text)


def text_of(value: Stored) -> str:
    if value[0] > codec.FORMAT:
        raise ArchiveNewer()
    return bulk.checked(to_json(value), bulk.VALUE).decode()


def write(lines: Iterable[Line], limit: int) -> bytes:
    """Refuses to make what could not be sent, or read back."""
    out, count = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=out, mode="wb", mtime=0) as file:
        file.write(json.dumps({"archive": _MARK, "format": FORMAT}).encode() + b"\n")
        for line in lines:
            count += 1
            if file.write(line.model_dump_json().encode() + b"\n") > LINE_LIMIT or file.tell() > UNPACKED_LIMIT - 100:
                raise ArchiveTooLarge(limit=UNPACKED_LIMIT >> 20)
        file.write(EndLine(lines=count).model_dump_json().encode() + b"\n")
    if out.tell() > min(limit, LIMIT):
        raise ExportTooLarge(limit=min(limit, LIMIT) >> 20)
    return out.getvalue()


def _measure(file: gzip.GzipFile) -> None:
    """A piece at a time, so that a bomb, or a file that is cut short, costs neither memory nor parsing."""
    head, tail, count = file.readline(10_000), b"", 0
    _check_head(head)
    while piece := file.read(1 << 20):
        if file.tell() > UNPACKED_LIMIT:
            raise ArchiveTooLarge(limit=UNPACKED_LIMIT >> 20)
        tail, count = (tail + piece[-200:])[-200:], count + piece.count(b"\n")
    try:
        end = EndLine.model_validate_json(tail.removesuffix(b"\n").rpartition(b"\n")[2])
    except ValueError:
        raise ArchiveDamaged() from None
    if end.lines != count - tail.endswith(b"\n") or end.lines > MOST_LINES:
        raise ArchiveDamaged()
    file.seek(len(head))


def _texts(content: bytes) -> Iterator[bytes]:
    """The lines after the first."""
    if not content.startswith(b"\x1f\x8b"):
        raise ArchiveForeign()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            _measure(file)
            while text := file.readline(LINE_LIMIT + 1):
                if len(text) > LINE_LIMIT:
                    raise ArchiveDamaged()
                yield text
    except (OSError, EOFError, zlib.error):
        raise ArchiveDamaged() from None


def _check_head(text: bytes) -> None:
    try:
        head = json.loads(text)
    except (ValueError, RecursionError):
        raise ArchiveForeign() from None
    if not isinstance(head, dict) or head.get("archive") != _MARK:
        raise ArchiveForeign()
    if (version := head.get("format")) not in range(1, FORMAT + 1):
        raise ArchiveNewer() if isinstance(version, int) and version > FORMAT else ArchiveDamaged()


def read(content: bytes) -> Iterator[Line]:
    """Each line has the right shape. Whether they agree with one another is for `unpacking`."""
    texts = _texts(content)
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
