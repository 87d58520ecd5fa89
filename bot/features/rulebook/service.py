"""Finding a topic for the game that is played here."""

from contextlib import suppress

from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.rulebook import messages
from bot.features.rulebook.contents import Contents
from bot.text.markup import dotted
from bot.text.post import Post
from bot.text.topic import Topic
from rules.names import fold
from rules.refusal import Refusal


async def _game_here(work: UnitOfWork) -> str | None:
    """Return the game of this channel's fight, else the one that the campaign last played."""
    with suppress(Refusal):
        return (await work.fight()).state.system
    with suppress(Refusal):
        return (await work.campaign()).options.system
    return None


async def _card(work: UnitOfWork, topic: Topic) -> Post:
    contents = work.games.derived(Contents)
    try:
        campaign = await work.campaign()
    except Refusal:
        return messages.card(work.t, contents, topic, {}, in_campaign=False)
    return messages.card(work.t, contents, topic, campaign.options.settings, in_campaign=True)


async def suggest(work: UnitOfWork, filled: Filled) -> Choices:
    """Suggest topics. One that was found under another name shows that name too."""
    system, contents = await _game_here(work), work.games.derived(Contents)
    found = ((topic, contents.heading(work.t, topic), name) for topic, name in contents.completions(filled[""], system))
    return [(topic.key, dotted(label, fold(filled[""]) not in fold(label) and name)) for topic, label, name in found]


async def look_up(work: UnitOfWork, typed: str) -> Post:
    contents = work.games.derived(Contents)
    if chapter := contents.chapter_named(typed):
        return messages.chapter_menu(work.t, chapter)
    found = contents.search(typed, await _game_here(work))
    if not found:
        return messages.unknown(work.t, typed)
    return await _card(work, found[0]) if len(found) == 1 else messages.choice(work.t, contents, found)


async def turn_to(work: UnitOfWork, tag: int) -> Post:
    contents = work.games.derived(Contents)
    for topic, chapter in contents.chapter_of.items():
        if tag == messages.tag(chapter):
            return messages.chapter_menu(work.t, chapter)
        if tag == messages.tag(topic):
            return await _card(work, topic)
    return messages.index(work.t, contents)
