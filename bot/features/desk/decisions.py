"""A GM's answer to a death or a request."""

from dataclasses import dataclass, replace

from bot.core import fight as scenes
from bot.core import steps
from bot.core.fight import Scene
from bot.core.matching import pick
from bot.core.work import Work
from bot.storage import fights
from bot.storage.records import Fight, Record
from bot.text.post import Post
from rules.commands import Batch, Decide
from rules.encounter import Request
from rules.names import fold
from rules.refusal import Refusal


@dataclass(frozen=True)
class Pending:
    fight: Fight
    request: Request

    @property
    def key(self) -> str:
        return f"#{self.fight.id}.{self.request.id}"


async def pending(work: Work) -> list[Pending]:
    """Across the campaign, this channel's first."""
    waiting = await fights.on_desk(work.db, (await work.own_campaign()).id)
    waiting.sort(key=lambda fight: fight.channel != work.caller.channel)
    return [Pending(fight, request) for fight in waiting for request in fight.state.requests]


async def decide_named(work: Work, typed: str, reason: str, *, approve: bool) -> Post | None:
    """`typed` is a choice from the list, or the name of a unit with one thing waiting."""
    every = await pending(work)
    if not every:
        raise Refusal("no-request")
    found = [item for item in every if item.key == typed.strip()]
    if not found and typed.startswith("#"):
        raise Refusal("already-decided")
    if not found:
        name = pick(typed, {fold(item.request.unit.name): item.request.unit.name for item in every}.values(), str)
        found = [item for item in every if fold(item.request.unit.name) == fold(name)]
        found = [item for item in found if item.fight.channel == work.caller.channel] or found
        found = [item for item in found if item.request.kind != "mishap"] or found
    if len(found) > 1:
        raise Refusal("ambiguous-name", text=typed, names=[item.key for item in found])
    return await decide(Scene(work, found[0].fight), found[0].request.id, reason, approve=approve)


async def decide(scene: Scene, request_id: int, reason: str = "", *, approve: bool) -> Post | None:
    scene.require_gm()
    request = next((request for request in scene.state.requests if request.id == request_id), None)
    if request is None:
        raise Refusal("already-decided")
    decision = Decide(request=request_id, approve=approve, reason=reason)
    if not (approve and request.petition and scene.fight.channel is None):
        return await steps.take(scene, decision)
    holder = await scenes.holding(scene.work, scene.fight.campaign, request.petition.targets)
    if holder.fight.id == scene.fight.id:
        return await steps.take(holder, decision)
    # The sheet has joined a fight since. The request moves there first, so that an undo puts it back on the desk.
    left = tuple(other for other in scene.state.requests if other is not request)
    await steps.write(scene, replace(scene.state, requests=left), Record())
    moved = replace(request, id=holder.state.serial + 1)
    state = replace(holder.state, serial=moved.id, requests=(*holder.state.requests, moved))
    fight, _ = await steps.write(holder, state, Record())
    return await steps.take(Scene(scene.work, fight), replace(decision, request=moved.id))


async def approve_together(work: Work, items: list[Pending]) -> None:
    """One step for each fight. What can no longer be done stays on the desk."""
    for fight_id in dict.fromkeys(item.fight.id for item in items):
        requests = [item.request.id for item in items if item.fight.id == fight_id]
        scene = await scenes.here(work, fight_id)
        try:
            if scene.fight.channel is not None:
                await steps.take(scene, Batch(commands=tuple(Decide(request=r, approve=True) for r in requests)))
                continue
        except Refusal:
            pass
        for request in requests:
            try:
                await decide(await scenes.here(work, fight_id), request, approve=True)
            except Refusal:
                continue
