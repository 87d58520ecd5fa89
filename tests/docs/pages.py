"""The docs, and the code that they quote."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted((*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")))
}
_CODE = re.compile(r"```\w*\n(.*?)```|`([^`]+)`", re.S)


def quoted(page):
    """Each line of its blocks and each span, in order."""
    return [
        " ".join(line.split())
        for block, span in _CODE.findall(PAGES[page])
        for line in (block.splitlines() if block else [span])
    ]


def slash_commands(page):
    """A path has a second slash in its first word."""
    return [line for line in quoted(page) if re.match(r"/[a-z-]+( |$)", line)]


def language_of(page):
    return page.split(".")[1] if "/guides/" in page else "en"
