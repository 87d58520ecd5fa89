"""Reading the log, as the caller may see it."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import AbstractAsyncContextManager

from bot.core import readers
from bot.core.fight import FightContext
from bot.core.readers import Located, Reader
from bot.core.transactions import Transactions
from bot.core.work import Caller, ReadOnlyWork, UnitOfWork
from bot.features.log import messages
from bot.features.log.messages import LogPage, Passage
from bot.storage import fights, steps
from bot.storage.records import Fight, Step
from bot.text.markup import ROOM, size
from bot.text.post import Button, Post, lines, row
from rules.refusals import NoFight
from rules.views import Sight

BATCH = 30


class Log:
    """One caller's way into the record. It holds no connection while Discord is asked who can read what."""

    def __init__(self, transactions: Transactions, caller: Caller) -> None:
        self.transactions, self.caller = transactions, caller
        self.reader = Reader(caller)
        self.t = transactions.games.languages[caller.language]

    def open(self) -> AbstractAsyncContextManager[ReadOnlyWork]:
        return self.transactions.read(self.caller)

    @property
    def caveat(self) -> str:
        return messages.incomplete(self.t) if self.reader.unsure else ""

    async def backwards(self, fight_ids: Collection[int], before: int = 0) -> AsyncIterator[Located]:
        """The steps that the caller may read, from just before one, or from the latest."""
        while True:
            async with self.open() as work:
                found = await located(work, await steps.latest(work.db, fight_ids, BATCH, before or None))
            for each in await self.reader.steps(found):
                yield each
            if len(found) < BATCH:
                return
            before = found[-1].step.id


async def located(work: UnitOfWork, found: Collection[Step]) -> list[Located]:
    contexts = {key: FightContext(work, await work.fight(key)) for key in {step.encounter for step in found}}
    return [await readers.locate(contexts[step.encounter], step) for step in found]


def passage(each: Located, sight: Sight) -> Passage:
    step = each.step
    reports, faces = sight.reports(step.record.events), step.record.faces if sight.viewer.gm else ()
    return Passage(step.id, each.here.presenter, step.at, step.actor, step.actor_name, step.voided, reports, faces)


def passages(readable: Iterable[Located]) -> list[Passage]:
    """Steps of which the caller may see nothing are not there at all."""
    return [told for each in readable if (told := passage(each, each.here.sight)).reports]


async def last_fight(work: UnitOfWork) -> Fight:
    fight = await fights.latest(work.db, work.caller.channel)
    if fight is None:
        raise NoFight()
    return fight


async def chosen(work: UnitOfWork, *, between: bool) -> list[Fight]:
    """This channel's fight, or the campaign's camps: one for each game."""
    return await fights.camps(work.db, (await work.campaign()).id) if between else [await last_fight(work)]


async def show(log: Log, *, between: bool, before: int = 0) -> Post:
    """The page that ends just before a step, or with the latest."""
    async with log.open() as work:
        ids, t = [fight.id for fight in await chosen(work, between=between)], work.t
    blocks: list[str] = []
    cursor, older = before, False
    async for each in log.backwards(ids, before):
        if not (told := passage(each, each.here.sight)).reports:
            continue
        block = messages.block(t, told)
        if older := bool(blocks) and size("\n".join([block, *blocks])) > ROOM - 100:
            break
        blocks.insert(0, block)
        cursor = told.id
    buttons = (
        Button("◀ " + t("Older"), LogPage(between=between, before=cursor).id) if older else None,
        Button(t("Latest") + " ▶", LogPage(between=between, before=0).id) if before else None,
    )
    return Post(lines(blocks or t("Nothing has happened yet."), log.caveat), row(*buttons), title=t("Log"))
