"""The rulebook's topics as pages of the docs: one for each game, and one for what they share."""

import re

from bot.core.registry import Registry
from bot.features.rulebook.contents import Contents
from bot.features.rulebook.lessons import lesson
from bot.text.settings import DurationSetting, Setting
from bot.text.topic import Topic
from bot.text.translator import Translator

SHARED = "shared-rules.md"
_OPENING = """\
<!-- Generated from the rulebook pages in bot/ by `python -m bot.reference`. Edit the topics, not this page. -->

# {title}

{about}

**The book says** restates a game's own text. **Our ruling** fills a gap in it, or settles a contradiction. In
Discord, `/rules` gives each topic in your language, with your campaign's settings and changes.

A GM changes a setting with `/campaign set`. It applies at once, even in a fight under way."""


def _link(topic: Topic) -> str:
    anchor = re.sub(r"[^\w -]", "", topic.title.lower()).replace(" ", "-")
    return f"[{topic.title}](#{anchor})"


def _rows(t: Translator, setting: Setting) -> list[str]:
    if isinstance(setting, DurationSetting):
        return [f"| `{setting.name}` | a duration such as `36h`, or `off` | {setting.title} |"]
    return [
        f"| `{setting.name}` | `{value}`{' (default)' * (value == setting.of({}))} | {setting.meaning(t, value)} |"
        for value in setting.meanings
    ]


def _topic(t: Translator, contents: Contents, topic: Topic) -> list[str]:
    blocks, taught = [f"### {topic.title}"], lesson(t, contents, topic)
    for title, statements in (("The book says", taught.book), ("Our ruling", taught.rulings)):
        if statements:
            blocks += [f"**{title}**", "\n".join(f"- {statement}" for statement in statements)]
    if rows := [row for setting in topic.settings for row in _rows(t, setting)]:
        blocks.append("\n".join(("| Setting | Value | Meaning |", "|---|---|---|", *rows)))
    return blocks


def _page(games: Registry, title: str, about: str, system: str | None) -> str:
    t, contents = games.languages["en"], games.derived(Contents)
    chapters = [chapter for chapter in contents.chapters if chapter.system == system]
    links = (f"- **{chapter.title}**: {' · '.join(map(_link, chapter.topics))}" for chapter in chapters)
    blocks = [_OPENING.format(title=title, about=about), "\n".join(links)]
    for chapter in chapters:
        blocks.append(f"## {'Rules' if chapter.title == title else chapter.title}")
        blocks += (block for topic in chapter.topics for block in _topic(t, contents, topic))
    return "\n\n".join(blocks) + "\n"


def pages(games: Registry) -> dict[str, str]:
    """Return each page's Markdown, by its file name in `docs/`."""
    about = (
        "How Roundkeeper plays {}. A campaign can change its numbers and formulas with `/game set`. Deaths, secrets, "
        "pace, abilities and zones are in [the shared rules]({})."
    )
    own = {
        f"{game.rules.id}.md": _page(games, game.title, about.format(game.title, SHARED), game.rules.id)
        for game in games.all_of(None)
    }
    links = " and ".join(f"[{game.title}]({game.rules.id}.md)" for game in games.all_of(None))
    return own | {
        SHARED: _page(games, "Shared rules", f"What holds in {links} alike, and in a game from a file.", None)
    }
