"""A request as it stands now: what approving it would change, wherever its sheets have gone since it was made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core import pacing
from bot.core.computing import computed
from bot.core.fight import FightContext, load_holder
from bot.core.refusals import AskerOutside
from bot.core.work import UnitOfWork
from bot.narration.announcements import amendments
from bot.play import gifts, steps
from bot.storage import fights
from bot.storage.records import Fight, Record
from bot.storage.workers import yield_to_others
from rules.commands import Decide, Give, Join, Lapse, Loot, Refit, Revise, Vouch
from rules.encounter import Encounter, Request
from rules.engine import gathering, petitions, sheet_guard
from rules.engine.petitions import Preview
from rules.event_types import Changed
from rules.events import Event
from rules.game import Game
from rules.game.play import Context
from rules.refusal import Refusal
from rules.requests import changes
from rules.views import PUBLIC, RequestView, Sight, Viewer, request_view

_DryRunArgs = tuple[Game[Any], Encounter[Any], Request, Context]


@dataclass(frozen=True)
class Review:
    """A request with its dry run. It is for GMs alone."""

    fight: Fight
    request: Request
    preview: Preview

    @property
    def fingerprint(self) -> int:
        return petitions.fingerprint(self.request, self.preview.effect)

    @property
    def view(self) -> RequestView:
        return request_view(replace(self.request, effect=self.preview.effect), Sight(Viewer(gm=True), None))

    @property
    def routine(self) -> bool:
        """Whether it may be approved along with others."""
        request, preview = self.request, self.preview
        special = (
            request.personal
            or request.is_note
            or isinstance(request.petition, Vouch)
            or changes.needs_its_own_decision(preview.effect)
        )
        return not (special or preview.obstacle)

    @property
    def changed(self) -> bool:
        """Whether its effect has changed since it was filed. A death's notice is kept up to date instead."""
        effect = self.request.effect
        return effect is not None and petitions.fingerprint(self.request, effect) != self.fingerprint

    @property
    def matches_notice(self) -> bool:
        """Whether its notice in the channel still shows what it would do."""
        request, public = self.request, pacing.sight(self.fight, PUBLIC)
        unseen = [event for event in request.effect or () if not public.report(event)]
        return not (self.changed or any(_must_be_seen(request, event) for event in unseen))


def _must_be_seen(request: Request, change: Event) -> bool:
    """Return whether a change that the channel may not read is more than the blow or the cure that it was told of."""
    status = Changed.read(change.seen).status
    # An NPC that goes down still waits for a decision of its own.
    fateful = status == "dead" or bool(status and change.unit and change.unit.players)
    # Loot is what a GM wrote.
    written = isinstance(request.petition, Refit | Revise | Vouch | Join | Give) and not isinstance(
        request.petition, Loot
    )
    return fateful or written or changes.needs_its_own_decision([change])


def asked_in(fight: Fight, request: Request) -> int | None:
    """Return the channel of a waiting request's notice."""
    wait = fight.waits.get(f"{pacing.REQUEST}{request.id}")
    return wait.channel if wait else None


async def context_for(work: UnitOfWork, fight: Fight, request: Request) -> FightContext:
    """Return where a request would be carried out. One made between fights follows its sheets into a fight."""
    if not request.petition or not fight.is_camp:
        return FightContext(work, fight)
    if isinstance(request.petition, Give):
        here = await gifts.holder(work, fight.campaign, request.petition)
    else:
        here = await load_holder(work, fight.campaign, request.petition.involved)
    inside = any(request.asker in (*unit.players, unit.sheet.owner) for unit in here.state.units)
    # The decision would repeat the asker's words there, and its ping would let them into a private thread.
    if not (here.fight.is_camp or inside) and (here.fight.channel or 0) != asked_in(fight, request):
        raise AskerOutside(name=request.unit.name)
    return here


async def _dry_run_args(work: UnitOfWork, fight: Fight, request: Request) -> _DryRunArgs | Refusal:
    try:
        here = await context_for(work, fight, request)
        context = await steps.context(here, request.petition or Decide(request=request.id, approve=True))
    except Refusal as refusal:
        return refusal
    return here.game, here.state, request, replace(context, now=0)  # the same from one attempt to the next


def _previews(trials: Sequence[_DryRunArgs]) -> list[Preview]:
    previews = []
    for trial in trials:
        yield_to_others()
        previews.append(petitions.preview(*trial))
    return previews


async def reviews(work: UnitOfWork, fight: Fight, among: Sequence[Request]) -> list[Review]:
    """Return each request with a preview of what approving it would do, or of what prevents that."""
    trials = [await _dry_run_args(work, fight, request) for request in among]
    possible = [trial for trial in trials if not isinstance(trial, Refusal)]
    previews = iter(await computed(_previews, possible, small=not possible))
    return [
        Review(fight, request, Preview(obstacle=trial) if isinstance(trial, Refusal) else next(previews))
        for request, trial in zip(among, trials, strict=True)
    ]


async def review(work: UnitOfWork, fight: Fight, request: Request) -> Review:
    return (await reviews(work, fight, [request]))[0]


def lapses(reviewed: Review) -> bool:
    """Return whether a request between fights has nothing left to do. In a fight, the rules drop such a request."""
    return reviewed.preview.moot and reviewed.fight.is_camp


async def lapse(work: UnitOfWork, camp: Fight, among: Sequence[Request]) -> bool:
    """Drop the requests that time or a fight has left with nothing to do. Return whether there were any."""
    moot = [each.request.id for each in await reviews(work, camp, among) if lapses(each)]
    for request_id in moot:  # one at a time, since each is told where it was asked for
        await steps.take(FightContext(work, await work.fight(camp.id)), Lapse(request=request_id))
    return bool(moot)


async def withdraw(work: UnitOfWork, camp: Fight, request: Request) -> None:
    """Take a request out of the camp with no word but the change to its notice."""
    left = replace(camp.state, requests=tuple(other for other in camp.state.requests if other.id != request.id))
    _, after = await steps.write(FightContext(work, camp), left, Record())
    for post in amendments(work.games.translator_for(camp.campaign), pacing.fight_view(work.games, camp), after):
        work.say(asked_in(camp, request) or work.caller.channel, post, camp.id)


async def _left_in_camp(here: FightContext, sheet: int) -> tuple[Fight, Request] | None:
    """Return the caller's changes to a sheet that they asked for before it came to this fight."""
    camps = () if here.gm or here.fight.is_camp else await fights.camps(here.work.db, here.fight.campaign.id)
    found = ((camp, gathering.waiting(camp.state.requests, sheet, here.work.actor)) for camp in camps)
    return next(((camp, request) for camp, request in found if request), None)


async def gathering_for(here: FightContext, sheet: int) -> Request | None:
    """Return the request that the caller's next change to the sheet would join."""
    if here.gm:
        return None
    own = gathering.waiting(here.state.requests, sheet, here.work.actor)
    return own or (left[1] if (left := await _left_in_camp(here, sheet)) else None)


async def with_those_left_in_camp(here: FightContext, edit: Refit) -> Refit | Revise:
    """Return the edit after any that still wait between fights. Those are withdrawn, to be asked for here with it."""
    (sheet,) = edit.targets
    joins = gathering.edits_of(edit) and sheet_guard.builds_on_a_request(edit)
    if not joins or gathering.waiting(here.state.requests, sheet, here.work.actor):
        return edit
    if not (left := await _left_in_camp(here, sheet)) or (await review(here.work, *left)).preview.obstacle:
        return edit
    await withdraw(here.work, *left)
    return Revise(targets=edit.targets, edits=(*gathering.edits_of(left[1].petition), edit))
