"""`roundkeeper game`: the bot's answer to a game's file, as plain text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.core.registry import Registry
from bot.features.game_files import editions, reading, service
from bot.features.game_files.refusals import BadGame, mistake_lines
from bot.text.markdown import plain
from bot.text.markup import bold
from bot.text.refusals import explain
from bot.text.translator import Translator
from rules import limits
from rules.gear.modifiers import STANDARD
from rules.refusal import Refusal

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a file could send its reader's terminal commands


class Verdict(NamedTuple):
    playable: bool
    text: str


def _for_a_terminal(blocks: Iterable[str]) -> str:
    """Return the blocks without Markdown. Small print is indented, and a block of several lines starts a paragraph."""
    spaced = "\n".join(f"\n{block}" if "\n" in block else block for block in blocks if block)
    lines = (f"    {plain(line[3:])}" if line.startswith("-# ") else plain(line) for line in spaced.split("\n"))
    return _CONTROL.sub("\ufffd", "\n".join(lines)).strip()


def check(games: Registry, t: Translator, content: bytes) -> Verdict:
    """Return what the file would do in a new campaign, or its mistakes."""
    try:
        edition = editions.read(games, reading.uploaded(content))
    except BadGame as bad:
        more = t("There may be more: the check stops at {limit} mistakes.", limit=limits.MISTAKES)
        cut_short = len(bad.found) >= limits.MISTAKES
        return Verdict(False, _for_a_terminal([*mistake_lines(t, bad.found), more if cut_short else ""]))
    except Refusal as refusal:
        return Verdict(False, _for_a_terminal([explain(t, refusal)]))
    game = games.under(edition.stored.based_on or (games.own or games.default).rules.id, edition.stored)
    blocks = service.describe(t, game, edition.shown, edition.settings, [each.name for each in STANDARD])
    return Verdict(True, _for_a_terminal([bold(game.title), *blocks]))
