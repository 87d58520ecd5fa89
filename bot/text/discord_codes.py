"""What only Discord can show, put into words for a file."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.text.markup import escape
from bot.text.translator import Translator

_CODE = re.compile(
    r"<t:(?P<time>\d{1,10})(?::(?P<style>\w))?>|<a?(?P<emoji>:\w+:)\d+>|<@!?(?P<user>\d{1,19})>|<#(?P<channel>\d{1,19})>|<@&\d+>"
)


def in_utc(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")


def _time(t: Translator, at: int, style: str) -> str:
    """Return as much of a time as Discord's style shows. A file has no reader's time zone, and no “two days ago”."""
    hour = datetime.fromtimestamp(at, UTC).strftime("%H:%M:%S UTC" if style in "TS" else "%H:%M UTC")
    return hour if style in "tT" else t.date(at) if style in "dD" else f"{t.date(at)}, {hour}"


def in_words(t: Translator, text: str, names: Mapping[int, str]) -> str:
    """Return the text with Discord's mentions, timestamps and emoji codes as plain words. `names` are by id."""

    def words(found: re.Match[str]) -> str:
        if found["time"]:
            return _time(t, int(found["time"]), found["style"] or "f")
        if found["user"] or found["channel"]:
            return escape(
                names.get(int(found["user"] or found["channel"])) or (t("a player") if found["user"] else "…")
            )
        return escape(found["emoji"] or "…")

    return _CODE.sub(words, text)
