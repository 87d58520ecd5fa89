"""Gathering the steps that everyone may read, and binding as many as fit in a file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile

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
from bot.storage.aside import aside
from bot.storage.records import Fight
from bot.storage.steps import Outline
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


class _Audience:
    """The caller and all the players, and what had to be left out for one of them."""

    def __init__(self, log: Log, players: Collection[int]) -> None:
        self._log, self._players = log, players
        self._access: dict[int | None, Access] = {}
        self._gone = 0

    async def reads(self, found: Sequence[Located]) -> list[Located]:
        new = (each.channel for each in found if each.channel not in self._access)
        self._access |= await self._log.reader.access_of_all(self._players, new)
        kept = []
        for each in found:
            access = self._access[each.channel]
            if access is Access.OPEN or (access is Access.GONE and _shared_once(each, self._players)):
                kept.append(each)
            elif access is Access.GONE:
                self._gone += 1
        return kept

    def notes(self, *, gm: bool) -> str:
        shut = [channel or 0 for channel, access in self._access.items() if access is Access.SHUT]
        return lines(
            messages.left_out(self._log.t, shut, self._gone) if gm else "",
            incomplete(self._log.t) if Access.UNSURE in self._access.values() else "",
        )


async def _from(part: NextPart, outlines: Sequence[Outline], known: Mapping[int, Fight]) -> dict[int, int]:
    """The steps from the part's first to the book's last, each with the fight whose chapter it is in."""

    def chapter_of() -> dict[int, int]:
        ordered = chapters.in_order(outlines, known)
        rest = dropwhile(
            lambda placed: placed[1] != part.step if part.step else part.fight not in (0, placed[0]), ordered
        )
        return {step: fight for fight, step in rest}

    found = await aside(chapter_of)
    if (outlines and not found) or not 0 <= part.form < len(FORMS):
        raise Stale()
    return found


async def export(log: Log, part: NextPart) -> Post:
    async with log.transactions.snapshot(log.caller) as work:
        campaign = await work.campaign()
        every = [*await fights.of_campaign(work.db, campaign.id), *await fights.camps(work.db, campaign.id)]
        known = {fight.id: fight for fight in every}
        chapter_of = await _from(part, await steps.outlines(work.db, known), known)
        audience, people = _Audience(log, await players_of(work, campaign)), await steps.actors(work.db, known)
    book = chapters.Book(work.games.translator_for(campaign), campaign.name, part.number, known, people)
    writer = binding.WRITERS[FORMS[part.form]]
    bound = binding.Binding(book, writer, log.caller.file_limit)
    async for batch in log.forwards(known, [*chapter_of]):
        told = await aside(chapters.worth_telling, batch)
        kept = await audience.reads([each for each in batch if each.step.id in told])
        if shown := chapters.pictures_in(stretch for each in kept for stretch in told[each.step.id]):
            async with log.open() as work:
                book.pictures = await pictures.load(work.db, campaign.id, shown)
        await aside(bound.add, [(chapter_of[each.step.id], each, told[each.step.id]) for each in kept])
        if bound.following:
            break
    notes = audience.notes(gm=log.caller.runs(campaign))
    if bound.empty:
        return messages.exported(log.t, None, None, notes)
    name = campaign.name if part.number == 1 and not bound.following else f"{campaign.name} {part.number}"
    rest = replace(part, step=bound.following, number=part.number + 1) if bound.following else None
    return messages.exported(log.t, File(file_name(name, writer.SUFFIX), bound.whole()), rest, notes)
