"""What `/rules` shows."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

from bot.core.matching import ECHO
from bot.features.rulebook.contents import Contents, title
from bot.features.rulebook.lessons import Change, lesson
from bot.text.button_ids import ButtonId
from bot.text.markup import ROOM, bold, clip, dotted, escape, pages, size, small
from bot.text.paging import page_buttons
from bot.text.post import Button, Post, lines, row
from bot.text.settings import DurationSetting, Setting, label
from bot.text.topic import Chapter, Topic
from bot.text.translator import Translator

PER_ROW, WIDEST_ROW, MOST_CHOICES = 3, 5, 12
PART = 2**32  # more than any `tag`


class RulesButton(ButtonId, verb="rules"):
    page: int  # a `tag`, or 0 for the index. Each further part of a long topic adds `PART`


def tag(page: Topic | Chapter) -> int:
    """Return the number that a button carries for a page. A position would change with each new topic."""
    return zlib.crc32(page.key.encode())


def _to_index(t: Translator) -> Button:
    return Button(t("All topics"), RulesButton(page=0).id)


def _section(icon: str, heading: str, listed: Sequence[str]) -> list[str]:
    """Return the section's blocks. Its heading is part of the first, so that no page ends on it."""
    return [f"\n{icon} {bold(heading)}\n{listed[0]}", *listed[1:]] if listed else []


def _bullets(statements: Iterable[str]) -> list[str]:
    return [f"- {statement}" for statement in statements]


def _change(t: Translator, change: Change) -> list[str]:
    """Return the campaign's lines, the new ones marked, and under them the lines that they replace."""
    new = [line for line in change.lines if line not in change.originals]
    replaced = [line for line in change.originals if line not in change.lines] or ([] if new else change.originals)
    source = t("In the book") if change.of_book else t("By default")
    return [
        *_bullets(f"✏️ {line}" if line in new or not new else line for line in change.lines),
        *(small(t.pair(source, line)) for line in replaced),
    ]


def _setting(t: Translator, setting: Setting, value: str) -> str:
    return dotted(label(t, setting, None if isinstance(setting, DurationSetting) else value), setting.meaning(t, value))


def card(
    t: Translator, contents: Contents, topic: Topic, settings: Mapping[str, str], *, in_campaign: bool, part: int = 0
) -> Post:
    """Return the topic or, where a game's file makes it longer than a message, one part of it."""
    source = t("Set in this campaign") if in_campaign else t("By default, as there is no campaign here")
    chapter, taught, heading = (
        contents.chapter_of[topic],
        lesson(t, contents, topic),
        escape(contents.heading(t, topic)),
    )
    blocks = (
        *_section("🛠️", t("Changed in this campaign"), [line for each in taught.changes for line in _change(t, each)]),
        *_section("📖", t("The game says") if chapter.own else t("The book says"), _bullets(taught.book)),
        *_section("⚖️", t("Our ruling"), _bullets(taught.rulings)),
        *_section("⚙️", source, _bullets(_setting(t, setting, setting.of(settings)) for setting in topic.settings)),
    )
    texts = pages(blocks, ROOM - size(heading))
    part = min(part, len(texts) - 1)
    turns = page_buttons(lambda other: RulesButton(page=tag(topic) + other * PART), part, len(texts))
    buttons = row(*turns, Button(title(t, chapter), RulesButton(page=tag(chapter)).id), _to_index(t))
    return Post(texts[part].strip(), buttons, title=heading)


def index(t: Translator, contents: Contents) -> Post:
    listed: dict[str, list[str]] = {}  # a campaign's own games mostly have the same topics
    for chapter in contents.chapters:
        listed.setdefault(dotted(*(t(topic.title) for topic in chapter.topics)), []).append(bold(title(t, chapter)))
    chapters = (lines(", ".join(names), topics) for topics, names in listed.items())
    advice = t("Tap a chapter, or give `/rules` a word. Each topic tells the book (📖) from our rulings (⚖️).")
    each = [Button(title(t, chapter), RulesButton(page=tag(chapter)).id, "primary") for chapter in contents.chapters]
    buttons = tuple(tuple(each[at : at + WIDEST_ROW]) for at in range(0, len(each), WIDEST_ROW))
    return Post("\n\n".join((*chapters, small(advice))), buttons, title=t("The rules, topic by topic"))


def _menu(t: Translator, heading: str, labels: Mapping[Topic, str]) -> Post:
    buttons = [Button(label, RulesButton(page=tag(topic)).id, "primary") for topic, label in labels.items()]
    rows = tuple(tuple(buttons[at : at + PER_ROW]) for at in range(0, len(buttons), PER_ROW))
    return Post(t("Which topic?"), rows + row(_to_index(t)), title=heading)


def chapter_menu(t: Translator, chapter: Chapter) -> Post:
    return _menu(t, escape(title(t, chapter)), {topic: t(topic.title) for topic in chapter.topics})


def choice(t: Translator, contents: Contents, topics: Sequence[Topic]) -> Post:
    if len(topics) > MOST_CHOICES:
        return index(t, contents)
    return _menu(t, t("The rules, topic by topic"), {topic: contents.heading(t, topic) for topic in topics})


def unknown(t: Translator, typed: str) -> Post:
    message = t("No topic is called “{text}”. `/rules` alone lists them all.", text=escape(clip(typed, ECHO)))
    return Post(f"🚫 {message}", row(_to_index(t)))
