"""Reading the log, as the caller may see it."""

from collections.abc import AsyncGenerator, AsyncIterator, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.refusals import CampaignDeleted, Stale
from bot.core.transactions import Transactions
from bot.core.work import Caller, ReadOnlyWork, UnitOfWork
from bot.features.log import fight_names, messages
from bot.features.log.messages import ChosenLogPage, LogPage, VisibleStep
from bot.play import readers
from bot.play.readers import LocatedStep, Reader
from bot.play.summaries import JobProgress
from bot.storage import fights, sheets, steps
from bot.storage.records import Campaign, Fight, Step
from bot.text.button_ids import ButtonId
from bot.text.markup import ROOM, size
from bot.text.post import Button, Post, lines, row
from rules.refusals import EitherOption, NoFight
from rules.views import PUBLIC, Sight

BATCH = 30


@dataclass(frozen=True)
class LogQuery:
    """Which log to read, and whether as the players see it."""

    between: bool = False
    fight: int = 0  # by default, this channel's
    players: bool = False

    def page(self, before: int) -> ButtonId:
        if self.fight or self.players:
            return ChosenLogPage(fight=self.fight, between=self.between, players=self.players, before=before)
        return LogPage(between=self.between, before=before)


class Log:
    """Reads the log for one caller. It holds no connection while Discord is asked who can read what."""

    def __init__(self, transactions: Transactions, caller: Caller, progress: JobProgress | None = None) -> None:
        self.transactions, self.caller, self.progress = transactions, caller, progress or JobProgress()
        self.reader = Reader(caller)
        self.t = transactions.games.languages[caller.language]

    def open(self) -> AbstractAsyncContextManager[ReadOnlyWork]:
        return self.transactions.read(self.caller)

    @property
    def caveat(self) -> str:
        return messages.incomplete(self.t) if self.reader.unsure else ""

    async def backwards(
        self, fight_ids: Collection[int], before: int = 0, after: int = 0
    ) -> AsyncGenerator[LocatedStep, None]:
        """Yield the steps that the caller may read, newest first. `before` and `after` are steps' ids."""
        while True:
            async with self.open() as work:
                latest = await steps.latest(work.db, fight_ids, BATCH, before or None)
                found = await located(work, [step for step in latest if step.id > after])
            for each in await self.reader.log_steps(found):
                yield each
            if not found:
                return
            before = found[-1].step.id

    async def forwards(self, known: Mapping[int, Fight], ids: Sequence[int]) -> AsyncIterator[list[LocatedStep]]:
        """Yield these steps in the order given, a batch at a time, whoever may read them."""
        self.progress.total += len(ids)
        async for piece in steps.batches(self.transactions.database, ids):
            async with self.open() as work:
                found = {step.id: step for step in await steps.with_ids(work.db, piece)}
                if len(found) < len(piece):  # nothing else removes a step
                    raise CampaignDeleted()
                contexts = {key: FightContext(work, known[key]) for key in {s.encounter for s in found.values()}}
                batch = [await readers.locate(contexts[found[key].encounter], found[key]) for key in piece]
            yield batch
            self.progress.done += len(piece)


async def located(work: UnitOfWork, found: Collection[Step]) -> list[LocatedStep]:
    contexts = {key: FightContext(work, await work.fight(key)) for key in {step.encounter for step in found}}
    return [await readers.locate(contexts[step.encounter], step) for step in found]


def visible_step(each: LocatedStep, sight: Sight) -> VisibleStep:
    step = each.step
    reports, faces = readers.own_reports(sight, step), step.record.faces if sight.viewer.gm else ()
    return VisibleStep(step.id, each.here.presenter, step.at, step.actor, step.actor_name, step.voided, reports, faces)


async def last_fight(work: UnitOfWork) -> Fight:
    fight = await work.fight_here() or await fights.latest(work.db, work.caller.channel)
    if fight is None:
        raise NoFight()
    return fight


async def parse_query(log: Log, of: str, fight: str | None, view: str) -> LogQuery:
    query = LogQuery(of == "campaign", players=view == "players")
    if not fight:
        return query
    if query.between:
        raise EitherOption(first="fight", second="of:campaign")
    async with log.open() as work:
        found = await fight_names.candidates(work, fight)
    return replace(query, fight=(await fight_names.named(log.t, log.reader, fight, found)).id)


async def fights_of(log: Log, query: LogQuery) -> list[Fight]:
    """Return the fight that the query is about, or the campaign's camps: one for each game."""
    async with log.open() as work:
        if query.between:
            return await fights.camps(work.db, (await work.campaign()).id)
        fight = await (work.fight(query.fight) if query.fight else last_fight(work))
    if not await log.reader.reads(fight):
        raise Stale()
    return [fight]


async def players_of(work: UnitOfWork, campaign: Campaign) -> set[int]:
    return {sheet.owner for sheet in await sheets.listing(work.db, campaign.id) if sheet.owner}


async def show(log: Log, query: LogQuery, before: int = 0) -> Post:
    """Return the page that ends just before a step, or with the latest."""
    found, t = await fights_of(log, query), log.t
    async with log.open() as work:
        players = await players_of(work, found[0].campaign) if found and query.players else set()
    blocks: list[str] = []
    cursor, older = before, False
    async for each in log.backwards([fight.id for fight in found], before):
        sight = pacing.sight(each.here.fight, PUBLIC) if query.players else each.here.sight
        if not (told := visible_step(each, sight)).reports:
            continue
        if query.players and query.between and not await log.reader.shared_by(players, [each.channel]):
            continue
        block = messages.block(t, told)
        if older := bool(blocks) and size("\n".join([block, *blocks])) > ROOM - 100:
            break
        blocks.insert(0, block)
        cursor = told.id
    buttons = (
        Button("◀ " + t("Older"), query.page(cursor).id) if older else None,
        Button(t("Latest") + " ▶", query.page(0).id) if before else None,
    )
    return Post(
        lines(blocks or t("Nothing has happened yet."), log.caveat),
        row(*buttons),
        title=t("Log, as the players see it") if query.players else t("Log"),
    )
