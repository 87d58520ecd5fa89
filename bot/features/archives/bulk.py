"""Limits on JSON, checked before parsing: values take many times their text in memory, and pydantic's errors more."""

from bot.features.archives.messages import ArchiveDamaged

LINE = 1_750_000  # the heaviest that play can make is a step that replaces every sheet, each with all its gear
VALUE = 60_000  # what a codec is given at once: a sheet, or a few units, requests or events
_CONTAINER = 4
_PIECE = 128 << 10  # longer than any string, of which the longest is a whole sheet in a step's record


def _weight(text: bytes) -> int:
    return text.count(b",") + _CONTAINER * (text.count(b"[") + text.count(b"{"))


def _within(text: bytes, most: int) -> bool:
    """Return whether the JSON weighs at most that. A comma or a string weighs one, and a list or an object more."""
    if len(text) <= min(most // _CONTAINER, _PIECE):
        return True
    bare = text.replace(b"\\\\", b"..").replace(b'\\"', b"..")
    weight, inside = bare.count(b'"') // 2, 0
    for start in range(0, len(bare), _PIECE):
        runs = bare[start : start + _PIECE].split(b'"')
        weight += _weight(b"".join(runs[inside::2]))
        if weight > most or (inside and len(runs) == 1):
            return False
        inside ^= (len(runs) - 1) % 2
    return True


def checked(text: bytes, most: int) -> bytes:
    if not _within(text, most):
        raise ArchiveDamaged()
    return text
