"""Gathering the steps that everyone may read, and binding as many as fit in a file."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.core import readers
from bot.core.fight import FightContext
from bot.core.readers import Located
from bot.core.refusals import Stale
from bot.core.work import Access
from bot.features.book import binding, chapters, messages
from bot.features.book.messages import FORMS, NextPart
from bot.features.log import earlier
from bot.features.log.messages import incomplete
from bot.features.log.service import Log, players_of
from bot.features.sheet_files.messages import file_name
from bot.storage import fights, pictures, steps
from bot.text.post import File, Post, lines


async def first_fight(log: Log, typed: str | None) -> int:
    if not typed:
        return 0
    async with log.open() as work:
        found = await earlier.candidates(work, typed)
    return (await earlier.named(log.t, log.reader, typed, found)).id


def _shared_once(each: Located, players: Collection[int]) -> bool:
    """Of a step whose channel is gone: an archive vouches for it, or every player was in its fight."""
    fight = each.here.fight
    played = {player for unit in fight.state.units for player in unit.players}
    return each.step.record.shared or (fight.channel is not None and played >= {*players} != set())


async def _readable(
    log: Log, found: Sequence[Located], players: Collection[int], *, gm: bool
) -> tuple[list[Located], str]:
    """With what a GM is told of the rest."""
    access = await log.reader.access_of_all(players, (each.channel for each in found))
    kept, shut, gone = [], dict[int, None](), 0
    for each in found:
        if access[each.channel] is Access.OPEN or (access[each.channel] is Access.GONE and _shared_once(each, players)):
            kept.append(each)
        elif access[each.channel] is Access.GONE:
            gone += 1
        elif access[each.channel] is Access.SHUT:
            shut[each.channel or 0] = None
    return kept, lines(
        messages.left_out(log.t, shut, gone) if gm else "",
        incomplete(log.t) if Access.UNSURE in access.values() else "",
    )


async def export(log: Log, part: NextPart) -> Post:
    async with log.open() as work:
        campaign = await work.campaign()
        every = [*await fights.of_campaign(work.db, campaign.id), *await fights.camps(work.db, campaign.id)]
        contexts = {fight.id: FightContext(work, fight) for fight in every}
        taken = await steps.whole_log(work.db, list(contexts))
        found = [await readers.locate(contexts[step.encounter], step) for step in taken if not step.voided]
        players, shown = await players_of(work, campaign), await pictures.load(work.db, campaign.id)
    ordered = await asyncio.to_thread(chapters.in_order, found)
    starts = (
        n
        for n, (fight, each) in enumerate(ordered)
        if (each.step.id == part.step if part.step else part.fight in (0, fight))
    )
    if (start := next(starts, None if ordered else 0)) is None or not 0 <= part.form < len(FORMS):
        raise Stale()
    told = await asyncio.to_thread(chapters.worth_telling, ordered[start:])
    kept, notes = await _readable(log, [each for _, each in told], players, gm=log.caller.runs(campaign))
    ids, t = {each.step.id for each in kept}, work.games.translator_for(campaign)
    book = chapters.Book(t, campaign.name, part.number, [(f, each) for f, each in told if each.step.id in ids], shown)
    if not kept:
        return messages.exported(log.t, None, None, notes)
    writer = binding.WRITERS[FORMS[part.form]]
    content, following = await asyncio.to_thread(binding.bind, book, writer, log.caller.upload_limit)
    name = campaign.name if part.number == 1 and not following else f"{campaign.name} {part.number}"
    rest = replace(part, step=following, number=part.number + 1) if following else None
    return messages.exported(log.t, File(file_name(name, writer.SUFFIX), content), rest, notes)
