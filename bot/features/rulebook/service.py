"""Finding a topic for the game that is played here."""

from collections.abc import Mapping
from contextlib import suppress

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.game_files import editions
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


def _as_played(games: Registry, game: GamePresenter, settings: Mapping[str, str]) -> GamePresenter:
    file = game.rules.game_file
    return games.under(game.rules.id, editions.as_shown(games, file, settings)) if file else game


async def _contents(work: UnitOfWork) -> Contents:
    """Return the topics as this channel's campaign plays them. Of its own games, the one played here leads."""
    games, here = work.games, await _game_here(work)
    try:
        campaign = await work.campaign()
    except Refusal:
        return games.derived(Contents)
    played = sorted(games.all_of(campaign), key=lambda game: game.rules.id != here)
    return games.derived(Contents).of_campaign(tuple(_as_played(games, g, campaign.options.settings) for g in played))


async def _card(work: UnitOfWork, contents: Contents, topic: Topic, part: int = 0) -> Post:
    try:
        campaign = await work.campaign()
    except Refusal:
        return messages.card(work.t, contents, topic, {}, in_campaign=False, part=part)
    return messages.card(
        work.t, contents, topic, campaign.options.at(work.caller.channel).settings, in_campaign=True, part=part
    )


async def index(work: UnitOfWork) -> Post:
    return messages.index(work.t, await _contents(work))


async def suggest(work: UnitOfWork, filled: Filled) -> Choices:
    """Suggest topics. One that was found under another name shows that name too."""
    system, contents = await _game_here(work), await _contents(work)
    found = ((topic, contents.heading(work.t, topic), name) for topic, name in contents.completions(filled[""], system))
    return [(topic.key, dotted(label, fold(filled[""]) not in fold(label) and name)) for topic, label, name in found]


async def look_up(work: UnitOfWork, typed: str) -> Post:
    contents = await _contents(work)
    if chapter := contents.chapter_named(typed):
        return messages.chapter_menu(work.t, chapter)
    found = contents.search(typed, await _game_here(work))
    if not found:
        return messages.unknown(work.t, typed)
    return await _card(work, contents, found[0]) if len(found) == 1 else messages.choice(work.t, contents, found)


async def turn_to(work: UnitOfWork, page: int) -> Post:
    contents, (part, tag) = await _contents(work), divmod(page, messages.PART)
    for topic, chapter in contents.chapter_of.items():
        if tag == messages.tag(chapter):
            return messages.chapter_menu(work.t, chapter)
        if tag == messages.tag(topic):
            return await _card(work, contents, topic, max(part, 0))
    return messages.index(work.t, contents)
