"""All that waits on a GM across a campaign, on one private panel."""

import zlib

from bot.core import pacing, steps
from bot.core.fight import as_it_stands, load_holder
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.features.desk import decisions, messages
from bot.features.desk.decisions import Pending
from bot.features.desk.messages import DeskChanged
from bot.storage import fights, sheets
from bot.text.post import Post
from rules.commands import Heal, Repair, Succumb, Treat
from rules.views import Viewer


async def _routine(work: UnitOfWork, items: list[Pending]) -> list[Pending]:
    """A player's death, a mishap and the care of a bad wound each take a decision of their own."""
    return [i for i in items if _plain(i) and not await _needs_a_clinic(work, i)]


def _plain(item: Pending) -> bool:
    return not item.request.personal and item.request.kind != "mishap"


async def _needs_a_clinic(work: UnitOfWork, item: Pending) -> bool:
    heal = item.request.petition
    if not (isinstance(heal, Treat) or (isinstance(heal, Heal) and heal.treats)):
        return False
    filed = await sheets.load(work.db, item.fight.campaign.id, [target for target in heal.targets if target > 0])
    copies = (unit.sheet for unit in item.fight.state.units if unit.id in heal.targets)
    return any(sheet.badly_wounded for sheet in (*copies, *(each.sheet for each in filed.values())))


def _digest(items: list[Pending]) -> int:
    """So that Approve all approves what the GM saw, and nothing that came after."""
    return zlib.crc32(" ".join(sorted(item.key for item in items)).encode())


async def show(work: UnitOfWork, page: int = 0) -> Post:
    campaign, t = await work.own_campaign(), work.t
    waiting = await fights.on_desk(work.db, campaign.id)
    items = [Pending(fight, request) for fight in waiting for request in fight.state.requests]
    barred = {(i.fight.id, i.request.id): why for i in items if (why := await decisions.obstacle(work, i))}
    papers = [
        paper
        for fight in waiting
        for paper in messages.of_fight(
            t, pacing.fight_view(work.games, fight, Viewer(work.actor, gm=True)), fight.channel, barred
        )
    ]
    for filed in await sheets.wounded(work.db, campaign.id):
        sheet = as_it_stands(work, campaign, filed)
        urgent = sheet.wound == "grave" and not sheet.treated
        wounded = sheet.wound and sheet.status == "active" and (filed.encounter is None or urgent)
        if wounded or (sheet.status == "disabled" and filed.encounter is None and sheet.lasting):
            papers.append(messages.of_wound(t, filed.number, sheet))
    routine = await _routine(work, items)
    return messages.panel(t, campaign.name, papers, page, (len(routine), _digest(routine)))


async def after(work: UnitOfWork, answer: Post | None) -> Post:
    decisions.pass_on(work, answer)
    return await show(work)


async def approve_all(work: UnitOfWork, digest: int) -> None:
    every = await decisions.pending(work)
    routine = await _routine(work, every)
    # A button from 0.1.0 also counted the bad wounds.
    if digest not in (_digest(routine), _digest([item for item in every if _plain(item)])):
        raise DeskChanged()
    await decisions.approve_together(work, routine)


async def treat(work: UnitOfWork, number: int, hp: int, wounded_at: int) -> None:
    here = await load_holder(work, await work.own_campaign(), [number])
    sheet = here.unit(number).sheet
    if (sheet.hp, sheet.wounded_at or 0) != (hp, wounded_at):
        raise DeskChanged()
    decisions.pass_on(work, await steps.take(here, (Heal if sheet.wound else Repair)(targets=(number,))))


async def let_die(work: UnitOfWork, number: int) -> None:
    here = await load_holder(work, await work.own_campaign(), [number])
    decisions.pass_on(work, await steps.take(here, Succumb(unit=number)))


async def ask_to_let_die(work: UnitOfWork, number: int) -> Post:
    found = await sheets.load(work.db, (await work.own_campaign()).id, [number])
    if number not in found:
        raise Stale()
    return messages.last_rites(work.t, number, found[number].sheet.name)
