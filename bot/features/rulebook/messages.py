"""What `/rules` shows."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

from bot.core.matching import ECHO
from bot.features.rulebook.contents import Contents
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, clip, dotted, escape, small
from bot.text.post import Button, Post, lines, row
from bot.text.settings import DurationSetting, Setting
from bot.text.topic import Chapter, Topic
from bot.text.translator import Translator

PER_ROW, WIDEST_ROW, MOST_CHOICES = 3, 5, 12


class RulesButton(ButtonId, verb="rules"):
    page: int  # a `tag`, or 0 for the index


def tag(page: Topic | Chapter) -> int:
    """Return the number that a button carries for a page. A position would change with each new topic."""
    return zlib.crc32(page.key.encode())


def _to_index(t: Translator) -> Button:
    return Button(t("All topics"), RulesButton(page=0).id)


def _section(icon: str, title: str, statements: Iterable[str]) -> str:
    listed = lines(f"- {statement}" for statement in statements)
    return listed and lines(f"{icon} {bold(title)}", listed)


def _setting(t: Translator, setting: Setting, value: str) -> str:
    label = f"`{setting.name}`" if isinstance(setting, DurationSetting) else f"`{setting.name}` **{value}**"
    return dotted(label, setting.meaning(t, value))


def card(t: Translator, contents: Contents, topic: Topic, settings: Mapping[str, str], *, in_campaign: bool) -> Post:
    source = t("Set in this campaign") if in_campaign else t("By default, as there is no campaign here")
    sections = (
        _section("📖", t("The book says"), map(t, topic.book)),
        _section("⚖️", t("Our ruling"), map(t, topic.rulings)),
        _section("⚙️", source, (_setting(t, setting, setting.of(settings)) for setting in topic.settings)),
    )
    chapter = contents.chapter_of[topic]
    buttons = row(Button(t(chapter.title), RulesButton(page=tag(chapter)).id), _to_index(t))
    return Post("\n\n".join(filter(None, sections)), buttons, title=contents.heading(t, topic))


def index(t: Translator, contents: Contents) -> Post:
    chapters = (lines(bold(t(c.title)), dotted(*(t(topic.title) for topic in c.topics))) for c in contents.chapters)
    advice = t("Tap a chapter, or give `/rules` a word. Each topic tells the book (📖) from our rulings (⚖️).")
    each = [Button(t(chapter.title), RulesButton(page=tag(chapter)).id, "primary") for chapter in contents.chapters]
    buttons = tuple(tuple(each[at : at + WIDEST_ROW]) for at in range(0, len(each), WIDEST_ROW))
    return Post("\n\n".join((*chapters, small(advice))), buttons, title=t("The rules, topic by topic"))


def _menu(t: Translator, title: str, labels: Mapping[Topic, str]) -> Post:
    buttons = [Button(label, RulesButton(page=tag(topic)).id, "primary") for topic, label in labels.items()]
    rows = tuple(tuple(buttons[at : at + PER_ROW]) for at in range(0, len(buttons), PER_ROW))
    return Post(t("Which topic?"), rows + row(_to_index(t)), title=title)


def chapter_menu(t: Translator, chapter: Chapter) -> Post:
    return _menu(t, t(chapter.title), {topic: t(topic.title) for topic in chapter.topics})


def choice(t: Translator, contents: Contents, topics: Sequence[Topic]) -> Post:
    if len(topics) > MOST_CHOICES:
        return index(t, contents)
    return _menu(t, t("The rules, topic by topic"), {topic: contents.heading(t, topic) for topic in topics})


def unknown(t: Translator, typed: str) -> Post:
    message = t("No topic is called “{text}”. `/rules` alone lists them all.", text=escape(clip(typed, ECHO)))
    return Post(f"🚫 {message}", row(_to_index(t)))
