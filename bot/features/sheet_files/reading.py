"""A user's file as sheets."""

import re

from bot.features.sheet_files import csv_reader, toml_reader, workbook_reader
from bot.features.sheet_files.assembly import Entry, assemble
from bot.features.sheet_files.drafts import Draft, Findings
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.refusals import FileEmpty, FileNotText

LIMIT = 1 << 20
_LIKE_TOML = re.compile(r"^[ \t]*(?:\[\[?[^\n,;\t]+\]\s*$|(?!sep=)\w+ *=)", re.MULTILINE)


def read(words: Headings, filename: str, content: bytes, now: int) -> tuple[list[Entry], Findings]:
    """The sheets that could be read, and what was wrong with the rest. Refuses what is no sheet file at all."""
    findings = Findings()
    if workbook_reader.is_workbook(content):
        drafts = workbook_reader.read(words, content, LIMIT, findings)
    else:
        drafts = _from_text(words, filename, content, findings)
    if not (drafts or findings.problems):
        raise FileEmpty()
    return assemble(words, drafts, findings, now), findings


def _from_text(words: Headings, filename: str, content: bytes, findings: Findings) -> list[Draft]:
    from bs4 import UnicodeDammit  # only now, which spares an idle bot its memory

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if re.search(r"[\x00-\x08]", text):
        raise FileNotText()
    if not text.strip():
        raise FileEmpty()
    suffix = filename.lower().rpartition(".")[2]
    toml = suffix == "toml" or (suffix not in ("csv", "tsv") and _LIKE_TOML.search(text[:4000]))
    return toml_reader.read(words, text, findings) if toml else csv_reader.read(words, text, findings)
