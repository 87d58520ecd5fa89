"""What a reader has not been shown, across a campaign, a page at a time."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from typing import Any

from bot.core.fight import FightContext, rested_sheet
from bot.core.refusals import NoCampaign
from bot.core.work import UnitOfWork
from bot.features.catchup import messages, news
from bot.features.catchup.messages import Heading, Strand
from bot.features.catchup.news import Entry
from bot.features.catchup.strands import own_strands
from bot.features.help.messages import what_now
from bot.features.help.service import situation
from bot.features.log.service import Log
from bot.features.waiting.service import waiting_for
from bot.play import sheet_changes
from bot.play.readers import LocatedStep
from bot.storage import fights, read_marks, sheets, steps
from bot.storage.read_marks import ReadPosition
from bot.storage.records import Campaign, Fight
from bot.storage.workers import run_in_worker
from bot.text.post import MENU, Post
from rules.encounter import Encounter
from rules.roster import new_unit
from rules.views import Sight, UnitView, Viewer, view

NEWS, NEWS_BYTES = 1000, 1_500_000  # of a campaign's latest steps, months of play. `earlier` reaches the rest
Marks = Mapping[int, int]  # a revision for each fight


async def _campaign_and_fight(work: UnitOfWork) -> tuple[Campaign, Fight | None]:
    """Return the campaign, and this channel's running or last fight."""
    last = await fights.latest(work.db, work.caller.channel)
    try:
        campaign = await work.campaign()
    except NoCampaign:
        if last is None:
            raise
        campaign = last.campaign
    return campaign, last if last and last.campaign.id == campaign.id else None


async def _followed_fights(
    work: UnitOfWork, campaign: Campaign, last: Fight | None, all_: Sequence[ReadPosition]
) -> list[Fight]:
    """Return the fights that may hold news. One that ended before the reader came, with no unit of theirs, has none."""
    user, found = work.caller.user, []
    came = await steps.first_by(work.db, campaign.id, user)
    for each in all_:
        if each.open or each.read < each.head:
            fight = await work.fight(each.fight)
            near = each.open or (last and last.id == fight.id) or (came and came <= each.last_step)
            if near or any(user in unit.players for unit in fight.state.units):
                found.append(fight)
    return found


async def catch_up(log: Log, *, skip: bool) -> tuple[Post, Marks]:
    """Return the first page of news, or with `skip` the last, and the read marks to store once it is sent."""
    async with log.open() as work:
        campaign, last = await _campaign_and_fight(work)
        progress = await read_marks.progress(work.db, campaign.id, work.caller.user)
        horizon = await steps.cutoff_id(work.db, [each.fight for each in progress], NEWS, NEWS_BYTES)
        followed = await _followed_fights(
            work, campaign, last, [p for p in progress if p.open or p.last_step > horizon]
        )
    followed = await log.reader.fights(followed)

    async with log.open() as work:
        read, contexts = {each.fight: each.read for each in progress}, [FightContext(work, f) for f in followed]
        entries: list[Entry] = []
        moves: list[LocatedStep] = []
        for here in contexts:
            found, move = await news.since(here, read[here.fight.id], horizon)
            entries += found
            moves += [move] if move else []
        entries = news.after_moves(entries, moves)
        units = await _own_units(work, campaign, contexts)
        waiting = await waiting_for(work, [campaign])
        now = what_now(log.t, situation(FightContext(work, last)) if last else None, waiting)
        own = await own_strands(work, campaign, read, (item.place.channel for item in waiting))
    entries.sort(key=lambda each: each.step.id)
    allowed = await news.readable(log.reader, entries)

    told, home = [each for each in allowed if not each.empty and own.hold(each.located)], _home(log, last)
    order = -1 if skip else 1
    page = (await run_in_worker(messages.first_page, log.t, told[::order]))[::order]
    more = not skip and len(page) < len(told)
    was = await run_in_worker(_health_before, [each for each in allowed if not each.past], {unit.id for unit in units})
    units = [unit for unit in units if unit.status != "dead" or unit.id in was]
    status_lines = messages.status_lines(log.t, units, was)
    covered = [each for each in allowed if not more or each.step.id <= page[-1].step.id]
    others = await _other_strands(log, [each for each in covered if not (each.empty or own.hold(each.located))])
    post = await run_in_worker(
        lambda: messages.catch_up(log.t, page, home, others, status_lines, now, log.caveat, more=more)
    )
    return post, await run_in_worker(_marks, log, entries, covered)


def _home(log: Log, last: Fight | None) -> Heading:
    return Heading(last.id if last else None, log.caller.channel)


async def _other_strands(log: Log, entries: Sequence[Entry]) -> list[Strand]:
    by_channel: dict[int, list[Entry]] = {}
    for each in entries:
        by_channel.setdefault(each.located.channel or 0, []).append(each)
    server = log.caller.channels
    return [
        Strand(channel, await server.name_of(channel) if server and place < MENU else "", its[0].step.id, len(its))
        for place, (channel, its) in enumerate(by_channel.items())
    ]


def _marks(log: Log, entries: Sequence[Entry], covered: Sequence[Entry]) -> Marks:
    """Return the new read marks. Each is on a step that the reader can see, before any that could not be checked."""
    unsure = {e.step.encounter: e.step.id for e in reversed(entries) if log.reader.unsure_of(e.located.channel)}
    return {
        each.step.encounter: each.step.revision
        for each in covered
        if each.step.id < unsure.get(each.step.encounter, each.step.id + 1) and (each.undone or each.located.reports)
    }


async def mark(log: Log, marks: Marks) -> None:
    if marks:
        async with log.transactions.write(log.caller) as work:
            await read_marks.advance(work.db, log.caller.user, marks)


async def _own_units(work: UnitOfWork, campaign: Campaign, contexts: Sequence[FightContext]) -> list[UnitView]:
    """Return the reader's units: as they stand in an open fight, else as their sheets do."""
    user = work.caller.user
    units = [
        unit
        for here in contexts
        if here.state.phase != "ended" and any(user in unit.players for unit in here.units)
        for unit in here.fight_view().view.units
        if user in (unit.controller, *unit.crew.values()) and not unit.released
    ]
    own = {sheet.number for sheet in await sheets.listing(work.db, campaign.id) if sheet.owner == user}
    for filed in (await sheets.load(work.db, campaign, own - {unit.id for unit in units})).values():
        game = work.games.of_sheet(filed.sheet).rules
        unit = new_unit(game, filed.number, rested_sheet(work, campaign, filed))
        alone: Encounter[Any] = Encounter(system=game.id, phase="camp", units=(unit,))
        units += view(game, alone, Sight(Viewer(user), None)).units
    return units


def _health_before(entries: Sequence[Entry], numbers: Collection[int]) -> dict[int, int]:
    """Return the HP that each of these sheets had before the first of the steps that changed it."""
    was: dict[int, int] = {}
    for each in entries:
        here = each.located.here
        for change in each.step.record.sheets:
            first = change.number in numbers and change.number not in was
            if first and (filed := sheet_changes.from_copy(here.work, here.fight, change.number, change.before)):
                was[change.number] = filed.sheet.hp
    return was


async def _fill_page(log: Log, found: AsyncIterator[LocatedStep]) -> tuple[list[Entry], Entry | None]:
    """Return the entries of as many of the steps as fit on a page, and the first that does not."""
    page, used = list[Entry](), 0
    async for located in found:
        async with log.open() as work:
            entry = await news.entry(work, located)
        for each in await news.readable(log.reader, [entry]):
            used += await run_in_worker(messages.length, log.t, each)
            if page and used > messages.STORY_ROOM:
                return page, each
            page += [] if each.empty else [each]
    return page, None


async def earlier(log: Log, before: int) -> Post:
    """Return the page that ends just before a step, or with the latest, whether it has been read or not."""
    async with log.open() as work:
        campaign, last = await _campaign_and_fight(work)
        ids = [each.fight for each in await read_marks.progress(work.db, campaign.id, work.caller.user)]
        own = await own_strands(work, campaign, ids)
    page, older = await _fill_page(log, (each async for each in log.backwards(ids, before) if own.hold(each)))
    return await run_in_worker(
        lambda: messages.earlier(log.t, page[::-1], _home(log, last), log.caveat, older=bool(older))
    )


async def strand(log: Log, channel: int, first: int) -> Post:
    """Return a page of what happened in one place, from a step on."""
    async with log.open() as work:
        campaign, _ = await _campaign_and_fight(work)
        progress = await read_marks.progress(work.db, campaign.id, work.caller.user)
        every = [await work.fight(each.fight) for each in progress if each.last_step >= first]
        known = {fight.id: fight for fight in every if fight.is_camp or fight.channel == channel}
        ids = sorted(each for each in await steps.ids_in(work.db, known) if each >= first)[:NEWS]
    there = (each async for batch in log.forwards(known, ids) for each in batch if each.channel == channel)
    page, rest = await _fill_page(log, there)
    return await run_in_worker(messages.strand, log.t, page, channel, rest.step.id if rest else 0)
