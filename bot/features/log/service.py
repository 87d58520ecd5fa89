"""Reading the log, as the caller may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.features.log import messages
from bot.features.log.messages import LogPage, Passage
from bot.storage import fights, steps
from bot.storage.records import Fight, Step
from bot.text.markup import ROOM, size
from bot.text.post import Button, Post, row
from rules.refusals import NoFight

BATCH = 30


@dataclass(frozen=True)
class Log:
    """One fight, or a campaign's camps: one for each game."""

    contexts: Sequence[FightContext]

    @property
    def ids(self) -> list[int]:
        return [here.fight.id for here in self.contexts]

    def passages(self, found: Sequence[Step]) -> list[Passage]:
        """Steps of which the caller may see nothing are not there at all."""
        contexts, passages = {here.fight.id: here for here in self.contexts}, []
        for step in found:
            here = contexts[step.encounter]
            if reports := here.sight.reports(step.record.events):
                faces = step.record.faces if here.gm else ()
                game = here.presenter
                passages.append(
                    Passage(step.id, game, step.at, step.actor, step.actor_name, step.voided, reports, faces)
                )
        return passages


async def last_fight(work: UnitOfWork) -> Fight:
    fight = await fights.latest(work.db, work.caller.channel)
    if fight is None:
        raise NoFight()
    return fight


async def open_log(work: UnitOfWork, *, between: bool) -> Log:
    if not between:
        return Log([FightContext(work, await last_fight(work))])
    return Log([FightContext(work, camp) for camp in await fights.camps(work.db, (await work.campaign()).id)])


async def show(work: UnitOfWork, *, between: bool, before: int = 0) -> Post:
    """The page that ends just before a step, or with the latest."""
    log, t = await open_log(work, between=between), work.t
    blocks: list[str] = []
    cursor, older = before or None, False
    while not older and (found := await steps.latest(work.db, log.ids, BATCH, cursor)):
        for passage in log.passages(found):
            block = messages.block(t, passage)
            if older := bool(blocks) and size("\n".join([block, *blocks])) > ROOM - 100:
                break
            blocks.insert(0, block)
            cursor = passage.id
        cursor = cursor if older else found[-1].id
    buttons = (
        Button("◀ " + t("Older"), LogPage(between=between, before=cursor or 0).id) if older else None,
        Button(t("Latest") + " ▶", LogPage(between=between, before=0).id) if before else None,
    )
    return Post("\n".join(blocks) or t("Nothing has happened yet."), row(*buttons), title=t("Log"))


async def export(work: UnitOfWork, form: str, *, between: bool) -> Post:
    log = await open_log(work, between=between)
    passages = log.passages(await steps.whole_log(work.db, log.ids))
    if not log.contexts:
        return Post(work.t("Nothing has happened yet."))
    views = [pacing.fight_view(work.games, here.fight, here.viewer).view for here in log.contexts]
    view = replace(views[0], name=views[0].name or log.contexts[0].fight.campaign.name)
    view = replace(view, units=sum((v.units for v in views), ()), requests=sum((v.requests for v in views), ()))
    return Post(
        "📜 " + work.t("The record, as you may see it."),
        files=(messages.export(work.t, log.contexts[0].presenter, form, view, passages, work.caller.upload_limit),),
    )
