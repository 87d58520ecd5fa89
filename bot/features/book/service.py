"""Gathering the steps that everyone may read, and writing as many as fit in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile

from bot.core.refusals import Stale
from bot.features.book import chapters, messages
from bot.features.book.audience import Audience, vouched_players
from bot.features.book.book_file import BookFile
from bot.features.book.chapters import Chapter
from bot.features.book.messages import FORMS, NextPart, OwnPart
from bot.features.log import fight_names
from bot.features.log.service import Log
from bot.features.sheet_files.messages import file_name
from bot.storage import fights, pictures, post_messages, steps
from bot.storage.records import Fight
from bot.storage.steps import Outline
from bot.storage.workers import run_in_worker
from bot.text.documents.formats import WRITERS
from bot.text.post import File, Post


async def first_fight(log: Log, typed: str | None) -> int:
    if not typed:
        return 0
    async with log.open() as work:
        found = await fight_names.candidates(work, typed)
    return (await fight_names.named(log.t, log.reader, typed, found)).id


async def _steps_from(part: NextPart, outlines: Sequence[Outline], known: Mapping[int, Fight]) -> dict[int, Chapter]:
    """Return the steps from the part's first to the book's last, each with its chapter."""

    def chapter_of() -> dict[int, Chapter]:
        ordered = chapters.story_order(outlines, known)
        rest = dropwhile(
            lambda placed: placed[1] != part.step if part.step else part.fight not in (0, placed[0].fight), ordered
        )
        return {step: chapter for chapter, step in rest}

    found = await run_in_worker(chapter_of)
    if (outlines and not found) or not 0 <= part.form < len(FORMS):
        raise Stale()
    return found


async def export(log: Log, part: NextPart) -> Post:
    async with log.transactions.snapshot(log.caller) as work:
        campaign = await work.campaign()
        every = [*await fights.of_campaign(work.db, campaign.id), *await fights.camps(work.db, campaign.id)]
        known = {fight.id: fight for fight in every}
        chapter_of = await _steps_from(part, await steps.outlines(work.db, known), known)
        players, people = await vouched_players(work, campaign), await steps.actors(work.db, known)
        scenes = await post_messages.channels(work.db, [fight.id for fight in every if fight.is_camp])
    own, t = isinstance(part, OwnPart), work.games.translator_for(campaign)
    audience = Audience(log, players, gm=log.caller.runs(campaign), caller_alone=own)
    title = t("{name} (not for every player)", name=campaign.name) if own else campaign.name
    book = chapters.Book(t, title, part.number, known, people)
    writer = WRITERS[FORMS[part.form]](t)
    book_file = BookFile(book, writer, log.caller.file_limit, messages.warning(t) if own else "")
    async for batch in log.forwards(known, [*chapter_of]):
        told = await run_in_worker(chapters.stretches_by_step, batch)
        kept = await audience.reads([each for each in batch if each.step.id in told])
        if shown := chapters.pictures_in(stretch for each in kept for stretch in told[each.step.id]):
            async with log.open() as work:
                book.pictures = await pictures.load(work.db, campaign.id, shown)
        if (server := log.caller.channels) and len(scenes) > 1:
            for channel in {each.channel for each in kept if each.channel} - book.places.keys():
                book.places[channel] = await server.name_of(channel)
        await run_in_worker(book_file.add, [(chapter_of[each.step.id], each, told[each.step.id]) for each in kept])
        if book_file.next_step:
            break
    name = title if part.number == 1 and not book_file.next_step else f"{title} {part.number}"
    file = None if book_file.empty else File(file_name(name, writer.SUFFIX), book_file.content())
    offer = OwnPart(form=part.form, fight=part.fight, step=0, number=1) if audience.caller_reads_more else None
    rest = replace(part, step=book_file.next_step, number=part.number + 1) if book_file.next_step else None
    return messages.exported(log.t, file, rest, await audience.notes(), marked=own, offer=offer)
