from contextlib import suppress

import discord

from bot.core import settings
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Click, Option, on_click, slash
from bot.features.rulebook import contents
from bot.features.rulebook import messages as cards
from bot.text.markup import dotted
from bot.text.post import Post, Reply
from bot.text.topic import Topic
from rules.names import fold
from rules.refusal import Refusal


async def _game_here(work: UnitOfWork) -> str | None:
    """That of this channel's fight, else the campaign's last."""
    with suppress(Refusal):
        return (await work.fight()).state.system
    with suppress(Refusal):
        return (await work.campaign()).options.system
    return None


async def _card(work: UnitOfWork, topic: Topic) -> Post:
    try:
        campaign = await work.campaign()
    except Refusal:
        return cards.card(work.t, topic, settings.DEFAULTS, in_campaign=False)
    return cards.card(work.t, topic, settings.of(campaign), in_campaign=True)


async def _topics(work: UnitOfWork, filled: Filled) -> Choices:
    """A topic found under another name shows that name too."""
    system = await _game_here(work)
    found = ((topic, contents.heading(work.t, topic), name) for topic, name in contents.completions(filled[""], system))
    return [(topic.key, dotted(label, fold(filled[""]) not in fold(label) and name)) for topic, label, name in found]


async def _look_up(work: UnitOfWork, typed: str) -> Post:
    if chapter := contents.chapter_named(typed):
        return cards.chapter_menu(work.t, chapter)
    found = contents.search(typed, await _game_here(work))
    if not found:
        return cards.unknown(work.t, typed)
    return await _card(work, found[0]) if len(found) == 1 else cards.choice(work.t, found)


class Rules(BaseCog):
    @slash(
        "How a rule works here, and whether it is the book's or ours",
        topic=Option("A word such as shield or wounds; by default, the index", _topics),
    )
    async def rules(self, interaction: discord.Interaction, topic: str = "") -> None:
        async def handle(work: UnitOfWork) -> Reply:
            return await _look_up(work, topic) if topic.strip() else cards.index(work.t)

        await self.dispatcher.read(interaction, handle)


@on_click("rules", writes=False)
async def turn_to(work: UnitOfWork, click: Click) -> Reply:
    for topic, chapter in contents.CHAPTER_OF.items():
        if click.arguments[0] == cards.tag(chapter):
            return cards.chapter_menu(work.t, chapter)
        if click.arguments[0] == cards.tag(topic):
            return await _card(work, topic)
    return cards.index(work.t)
