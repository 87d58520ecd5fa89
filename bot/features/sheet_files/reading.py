"""A user's file as drafts of sheets."""

import re
from collections.abc import Sequence

from bot.features.sheet_files import csv_reader, notes, toml_reader, workbook_reader
from bot.features.sheet_files.drafts import Draft, Findings
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.refusals import FileEmpty, FileNotText

LIMIT = 1 << 20
_UTF_8 = ("ascii", "utf-8", "utf-8-sig")
# What spreadsheets save in the bot's languages. The fewer there are, the surer the guess on a small file.
_ENCODINGS = (*_UTF_8, "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "latin-1", "mac-roman", "cp850")
FENCE = re.compile(r"\A\s{0,9}```\w*[ \t]*(?=\r?\n)|(?<=\n)```\s*\Z")  # around text that was copied from a chat
_LIKE_TOML = re.compile(r"^[ \t]*(?:\[\[?[^\n,;\t]+\]\s*$|(?!sep=)\w+ *=)", re.MULTILINE)
_ACCENTED_WORD = re.compile(r"[a-zA-Z]{0,20}[^\x00-\x7f][^\s,;|\"]{0,19}")


def read(words: Headings, filename: str, content: bytes) -> tuple[list[Draft], Findings]:
    """Return what the file says of each sheet, and what was wrong on the way. Refuses what is no sheet file at all."""
    findings = Findings()
    if workbook_reader.is_workbook(content):
        drafts = workbook_reader.read(words, content, LIMIT, findings)
    else:
        drafts = _from_text(words, filename, content, findings)
    if not (drafts or findings.problems):
        raise FileEmpty()
    return drafts, findings


def decoded(content: bytes) -> tuple[str, str]:
    """Return a file's text and its encoding, or refuse one that is empty or no text."""
    import chardet  # only now, which spares an idle bot its memory

    encoding = chardet.detect(content, max_bytes=LIMIT, include_encodings=_ENCODINGS)["encoding"]
    if not encoding:
        raise FileNotText()
    text = content.decode(encoding, errors="replace")
    if not text.strip():
        raise FileEmpty()
    return text, encoding


def _from_text(words: Headings, filename: str, content: bytes, findings: Findings) -> list[Draft]:
    text, encoding = decoded(content)
    text = FENCE.sub("", text)
    suffix = filename.lower().rpartition(".")[2]
    toml = suffix == "toml" or (suffix not in ("csv", "tsv") and _LIKE_TOML.search(text[:4000]))
    drafts = toml_reader.read(words, text, findings) if toml else csv_reader.read(words, text, findings)
    if encoding.lower() not in _UTF_8:
        findings.encoding = notes.OtherEncoding(encoding=encoding, name=_sample(drafts, text)[:40])
    return drafts


def _sample(drafts: Sequence[Draft], text: str) -> str:
    """Return what best shows a wrong encoding: an accented name, else any accented word, else the first name."""
    parts = (*drafts, *(piece for draft in drafts for piece in draft.gear))
    names = [part.cells["name"].text for part in parts if "name" in part.cells]
    if accented := next((name for name in names if not name.isascii()), None):
        return accented
    word = _ACCENTED_WORD.search(text)
    return word[0] if word else next(iter(names), text.split(maxsplit=1)[0])
