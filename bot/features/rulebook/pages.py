"""The rulebook's topics as pages of the docs: one for each game, and one for what they share."""

import re
from collections.abc import Sequence

from bot.core.registry import Registry
from bot.features.rulebook import topics
from bot.text.settings import DurationSetting, Setting
from bot.text.topic import Chapter, Topic

SHARED = "shared-rules.md"
_OPENING = """\
<!-- Generated from the rulebook pages in bot/ by `python -m bot.reference`. Edit the topics, not this page. -->

# {title}

{about}

**The book says** restates a game's own text. **Our ruling** fills a gap in it, or settles a contradiction. In
Discord, `/rules` gives each topic in your language, with your campaign's settings.

A GM changes a setting with `/campaign set`. It applies at once, even in a fight under way."""


def _link(topic: Topic) -> str:
    anchor = re.sub(r"[^\w -]", "", topic.title.lower()).replace(" ", "-")
    return f"[{topic.title}](#{anchor})"


def _rows(setting: Setting) -> list[str]:
    if isinstance(setting, DurationSetting):
        return [f"| `{setting.name}` | a duration such as `36h`, or `off` | {setting.title} |"]
    return [
        f"| `{setting.name}` | `{value}`{' (default)' if value == setting.of({}) else ''} | {meaning} |"
        for value, meaning in setting.meanings.items()
    ]


def _topic(topic: Topic) -> list[str]:
    blocks = [f"### {topic.title}"]
    for title, statements in (("The book says", topic.book), ("Our ruling", topic.rulings)):
        if statements:
            blocks += [f"**{title}**", "\n".join(f"- {statement}" for statement in statements)]
    if rows := [row for setting in topic.settings for row in _rows(setting)]:
        blocks.append("\n".join(("| Setting | Value | Meaning |", "|---|---|---|", *rows)))
    return blocks


def _page(title: str, about: str, chapters: Sequence[Chapter]) -> str:
    contents = (f"- **{chapter.title}**: {' · '.join(map(_link, chapter.topics))}" for chapter in chapters)
    blocks = [_OPENING.format(title=title, about=about), "\n".join(contents)]
    for chapter in chapters:
        blocks.append(f"## {'Rules' if chapter.title == title else chapter.title}")
        blocks += (block for topic in chapter.topics for block in _topic(topic))
    return "\n\n".join(blocks) + "\n"


def pages(games: Registry) -> dict[str, str]:
    """Return each page's Markdown, by its file name in `docs/`."""
    about = "How Roundkeeper plays {}. Deaths, secrets, pace, abilities and zones are in [the shared rules]({})."
    own = {
        f"{game.rules.id}.md": _page(game.title, about.format(game.title, SHARED), game.declared("CHAPTER"))
        for game in games.all_of(None)
    }
    links = " and ".join(f"[{game.title}]({game.rules.id}.md)" for game in games.all_of(None))
    return own | {SHARED: _page("Shared rules", f"What holds in {links} alike.", topics.chapters(games))}
