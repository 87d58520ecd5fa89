"""What only Discord can show, put into words for a file."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from bot.text.markup import escape
from bot.text.translator import Translator

_CODE = re.compile(
    r"<t:(?P<time>\d{1,10})(?::\w)?>|<a?(?P<emoji>:\w+:)\d+>|<@\u200b?!?(?P<user>\d{1,19})>|<(?:#|@\u200b?&)\d+>"
)  # a mention in prose may have been defused


def in_utc(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")


def in_words(t: Translator, text: str, people: Mapping[int, str], when: Callable[[int], str]) -> str:
    """Return the text with Discord's mentions, timestamps and emoji codes as plain words. `when` words a time."""

    def words(found: re.Match[str]) -> str:
        if found["time"]:
            return when(int(found["time"]))
        if found["user"]:
            return escape(people.get(int(found["user"])) or t("a player"))
        return found["emoji"] or "…"

    return _CODE.sub(words, text)
