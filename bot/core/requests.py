"""A request as it stands now: what approving it would change, wherever its sheets have gone since it was made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import pacing, steps
from bot.core.fight import FightContext, load_holder
from bot.core.refusals import AskerOutside
from bot.core.work import UnitOfWork
from bot.storage.records import Fight
from rules import changes, petitions
from rules.commands import Decide, Join, Lapse, Refit
from rules.encounter import Request
from rules.petitions import Preview
from rules.refusal import Refusal
from rules.views import PUBLIC, RequestView, Sight, Viewer, request_view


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
        special = request.personal or request.is_note or changes.needs_its_own_decision(preview.effect)
        return not (special or preview.obstacle)

    @property
    def changed(self) -> bool:
        """Whether its effect has changed since it was filed. A death's notice is kept up to date instead."""
        effect = self.request.effect
        return effect is not None and petitions.fingerprint(self.request, effect) != self.fingerprint

    @property
    def as_noticed(self) -> bool:
        """Whether its notice in the channel shows what it would do now."""
        request, public = self.request, pacing.sight(self.fight, PUBLIC)
        effect = request.effect or ()
        # The notice holds no secret numbers. A blow or a cure is plain enough without them, unless it has a warning.
        weighty = isinstance(request.petition, Refit | Join) or changes.needs_its_own_decision(effect)
        return not self.changed and (not weighty or all(map(public.report, effect)))


def asked_in(fight: Fight, request: Request) -> int | None:
    """Return the channel of a waiting request's notice."""
    wait = fight.waits.get(f"{pacing.REQUEST}{request.id}")
    return wait.channel if wait else None


async def holder_of(work: UnitOfWork, fight: Fight, request: Request) -> FightContext:
    """Return where a request would be carried out. One made between fights follows its sheets into a fight."""
    if not request.petition or fight.channel is not None:
        return FightContext(work, fight)
    here = await load_holder(work, fight.campaign, request.petition.involved)
    inside = any(request.asker in (*unit.players, unit.sheet.owner) for unit in here.state.units)
    # The decision would repeat the asker's words there, and its ping would let them into a private thread.
    if here.fight.channel not in (None, asked_in(fight, request)) and not inside:
        raise AskerOutside(name=request.unit.name)
    return here


async def review(work: UnitOfWork, fight: Fight, request: Request) -> Review:
    try:
        here = await holder_of(work, fight, request)
        context = await steps.context(here, request.petition or Decide(request=request.id, approve=True))
    except Refusal as refusal:
        return Review(fight, request, Preview(obstacle=refusal))
    return Review(fight, request, petitions.preview(here.game, here.state, request, context))


def lapses(reviewed: Review) -> bool:
    """Return whether it has nothing left to do. In a fight the rules see to that, at the step that makes it so."""
    return reviewed.preview.moot and reviewed.fight.channel is None


async def lapse(work: UnitOfWork, camp: Fight, among: Sequence[Request]) -> bool:
    """Let those lapse that time, or a fight, has left with nothing to do. Return whether there were any."""
    moot = [request.id for request in among if request.petition and lapses(await review(work, camp, request))]
    for request_id in moot:  # one at a time, since each is told where it was asked for
        await steps.take(FightContext(work, await work.fight(camp.id)), Lapse(request=request_id))
    return bool(moot)
