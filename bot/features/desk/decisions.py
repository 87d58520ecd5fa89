"""A GM's answer to a death or a request."""

from dataclasses import dataclass, replace

from bot.core import steps
from bot.core.fight import FightContext, load_fight, load_holder
from bot.core.matching import pick
from bot.core.messages import petitions
from bot.core.refusals import AmbiguousName
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.desk.messages import NoRequest, NoRequestFor
from bot.storage import fights
from bot.storage.records import Fight, Record
from bot.text import terms
from bot.text.markup import clip, dotted, unescaped
from bot.text.post import Post
from rules.commands import Batch, Decide
from rules.dice import RandomDice
from rules.encounter import Request
from rules.names import fold, same
from rules.refusal import Refusal
from rules.refusals import AlreadyDecided
from rules.views import Sight, Viewer


@dataclass(frozen=True)
class Pending:
    fight: Fight
    request: Request

    @property
    def key(self) -> str:
        return f"#{self.fight.id}.{self.request.id}"


async def pending(work: UnitOfWork) -> list[Pending]:
    """Across the campaign, this channel's first."""
    waiting = await fights.on_desk(work.db, (await work.own_campaign()).id)
    waiting.sort(key=lambda fight: fight.channel != work.caller.channel)
    return [Pending(fight, request) for fight in waiting for request in fight.state.requests]


def _described(work: UnitOfWork, item: Pending) -> str:
    """Enough to tell two requests for one unit apart, as plain text."""
    t, request = work.t, item.request
    details = (
        petitions.petitioned(t, Sight(Viewer(gm=True), None).reports(request.evidence[:1])[0])
        if request.petition
        else ""
    )
    return dotted(
        request.unit.name, terms.plain(t, terms.REQUESTS, request.kind), clip(unescaped(details), 40), item.key
    )


async def decide_named(work: UnitOfWork, typed: str, reason: str, *, approve: bool) -> Post | None:
    """`typed` is a choice from the list, or the name of a unit with one thing waiting."""
    every = await pending(work)
    if not every:
        raise NoRequest()
    key = typed.strip().rpartition(" ")[2]
    found = [item for item in every if item.key == key]
    if not found and typed.startswith("#"):
        raise AlreadyDecided()
    if not found:
        # Among all the units that it may mean, or “Drone” would be taken for “Drone King”, who has a request.
        fight = await work.fight_here()
        names = [*(item.request.unit.name for item in every), *(u.name for u in (fight.state.units if fight else ()))]
        exact = same(typed, dict.fromkeys(names))
        asked = {fold(item.request.unit.name): item.request.unit.name for item in every}
        name = pick(typed, exact, str) if exact else pick(typed, asked.values(), str, fight.state.gone if fight else ())
        found = [item for item in every if fold(item.request.unit.name) == fold(name)]
        found = [item for item in found if item.fight.channel == work.caller.channel] or found
        found = [item for item in found if item.request.kind != "mishap"] or found
        if not found:
            raise NoRequestFor(unit=name)
    if len(found) > 1:
        raise AmbiguousName(text=typed, names=[_described(work, item) for item in found])
    return await decide(FightContext(work, found[0].fight), found[0].request.id, reason, approve=approve)


async def decide(here: FightContext, request_id: int, reason: str = "", *, approve: bool) -> Post | None:
    here.require_gm()
    request = next((request for request in here.state.requests if request.id == request_id), None)
    if request is None:
        raise AlreadyDecided()
    decision = Decide(request=request_id, approve=approve, reason=reason)
    if not (approve and request.petition and here.fight.channel is None):
        return await steps.take(here, decision)
    holder = await load_holder(here.work, here.fight.campaign, request.petition.involved)
    if holder.fight.id == here.fight.id:
        return await steps.take(holder, decision)
    # The sheet has joined a fight since. The request moves there first, so that an undo puts it back on the desk.
    left = tuple(other for other in here.state.requests if other is not request)
    await steps.write(here, replace(here.state, requests=left), Record())
    moved = replace(request, id=holder.state.serial + 1)
    state = replace(holder.state, serial=moved.id, requests=(*holder.state.requests, moved))
    fight, _ = await steps.write(holder, state, Record())
    return await steps.take(FightContext(here.work, fight), replace(decision, request=moved.id))


async def obstacle(work: UnitOfWork, item: Pending) -> Refusal | None:
    """What approving a petition would run into, as things now stand."""
    request, trial = item.request, replace(work, dice=RandomDice(0))
    if request.petition is None:
        return None
    try:
        here = FightContext(trial, item.fight)
        if item.fight.channel is None:
            here = await load_holder(trial, item.fight.campaign, request.petition.involved)
        here.state = replace(here.state, requests=(request,))
        await steps.run_rules(here, Decide(request=request.id, approve=True))
    except Refusal as refusal:
        return refusal
    return None


def pass_on(work: UnitOfWork, answer: Post | None) -> None:
    """The desk takes the place of a step's private answer, which follows it."""
    work.followups += [answer] if answer else []


async def approve_together(work: UnitOfWork, items: list[Pending]) -> None:
    """One step for each fight. What can no longer be done stays on the desk."""
    for fight_id in dict.fromkeys(item.fight.id for item in items):
        requests = [item.request.id for item in items if item.fight.id == fight_id]
        here = await load_fight(work, fight_id)
        try:
            if here.fight.channel is not None:
                pass_on(
                    work,
                    await steps.take(here, Batch(commands=tuple(Decide(request=r, approve=True) for r in requests))),
                )
                continue
        except Refusal:
            pass
        for request in requests:
            try:
                pass_on(work, await decide(await load_fight(work, fight_id), request, approve=True))
            except Refusal:
                continue


async def suggest(work: UnitOfWork, _: Filled) -> Choices:
    return [(item.key, _described(work, item)) for item in await pending(work)]
