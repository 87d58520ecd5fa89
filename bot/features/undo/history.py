"""A channel's line of time, and which of its steps an undo is about."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from bot.core import pacing
from bot.core.fight import FightContext, load_fight
from bot.core.work import UnitOfWork
from bot.features.undo import messages
from bot.storage import fights, steps, timeline
from bot.storage.records import Step
from rules import limits
from rules.encounter import Encounter, Phase
from rules.views import PUBLIC, Report, Viewer, request_views

MOST_AT_ONCE = 2000  # of `Part.size`: an undo holds the write lock. A hundred steps of a dozen units fit
Previous = Callable[[int], Awaitable[Step | None]]  # the step that stands before the one with this id


@dataclass(frozen=True)
class Part:
    """One stored step, with the states on either side of it."""

    here: FightContext
    step: Step
    before: Encounter[Any]
    after: Encounter[Any]

    def reports(self, viewer: Viewer) -> Iterator[Report]:
        """Yield what the viewer was told, as it is needed: a step may have tens of thousands of events."""
        sight = pacing.sight(replace(self.here.fight, state=self.after), viewer)
        return filter(None, map(sight.report, self.step.record.events))

    def shown_to(self, viewer: Viewer) -> bool:
        """Whether it was told to them, or changed whom the fight waits for."""
        if viewer.gm or any(self.reports(viewer)):
            return True
        if self.after.private:
            return False
        sight = pacing.sight(self.here.fight, viewer)
        before, after = (
            (state.phase, state.moment, state.turn, [request.id for request in request_views(state, sight)])
            for state in (self.before, self.after)
        )
        return before != after

    @property
    def size(self) -> int:
        return len(self.after.units) + limits.size(self.step.record.events, self.step.record.faces)

    @property
    def known(self) -> bool:
        """To the caller."""
        return self.step.actor == self.here.work.actor or self.shown_to(self.here.viewer)

    @property
    def in_camp(self) -> bool:
        return self.here.fight.is_camp

    @property
    def in_own_fight(self) -> bool:
        return self.here.fight.channel == self.here.work.caller.channel

    @property
    def handover(self) -> bool:
        """A request leaving the camp for a fight, which must not be taken back without its arrival."""
        return self.in_camp and not self.step.record.events and not self.step.record.sheets


@dataclass(frozen=True)
class Stop:
    """All that one command did, newest first. Users know it as one step."""

    parts: tuple[Part, ...]

    @property
    def step(self) -> Step:
        return self.parts[0].step

    @cached_property
    def public(self) -> bool:
        return any(part.shown_to(PUBLIC) for part in self.parts)

    @property
    def sheets(self) -> set[int]:
        return {change.number for part in self.parts for change in part.step.record.sheets}


class Line:
    """What was typed in the caller's channel, and whatever else happened in its fights."""

    def __init__(self, work: UnitOfWork, which: str | None = None, fight_id: int | None = None) -> None:
        """`which` narrows it as `of` does, and `fight_id` to one fight or camp."""
        self._work, self._which, self._fight_id = work, which, fight_id
        self._contexts: dict[int, FightContext] = {}
        self._states: dict[tuple[int, int], Encounter[Any]] = {}  # by fight and revision
        self.passed_over: list[Stop] = []  # what a GM could see, and did not take
        self._left_alone: set[int] = set()  # the sheets that those steps changed

    async def last(self, count: int) -> list[Stop]:
        """Newest first. To a player, a step that they cannot see is not there at all."""
        work, taken = self._work, []
        fighting = await work.fight_here() is not None
        async for stop in self._stops():
            gm, own = stop.parts[0].here.gm, stop.step.actor == work.actor
            if not own and self._beside_the_point(stop, gm=gm, fighting=fighting and not self._narrowed):
                if gm:
                    self.passed_over.append(stop)
                    self._left_alone |= stop.sheets
                continue
            if not gm and not own:
                raise messages.UndoNotYours()
            if not gm and any(part.step.record.faces or part.step.record.revealed for part in stop.parts):
                raise messages.UndoNeedsGm()
            taken.append(stop)
            if len(taken) > 1 and sum(part.size for each in taken for part in each.parts) > MOST_AT_ONCE:
                raise messages.UndoTooFar(limit=len(taken) - 1)
            if len(taken) == count:
                return taken
            fighting = next((part.before.phase != "ended" for part in stop.parts if part.in_own_fight), fighting)
        raise messages.UndoTooFar(limit=len(taken)) if taken else messages.NothingToUndo()

    @property
    def _narrowed(self) -> bool:
        return self._which is not None or self._fight_id is not None

    def _beside_the_point(self, stop: Stop, *, gm: bool, fighting: bool) -> bool:
        """Of someone else's step. During a fight, their work on sheets outside it is neither taken nor in the way."""
        in_camp = all(part.in_camp for part in stop.parts)
        if gm:
            # What the channel saw is on the line, unless work that is left alone was built on it.
            return fighting and in_camp and (not stop.public or not self._left_alone.isdisjoint(stop.sheets))
        near = (part for part in stop.parts if part.in_own_fight or (part.in_camp and not fighting))
        return not any(part.known for part in near)

    async def _previous(self) -> Previous:
        db, channel = self._work.db, self._work.caller.channel
        if self._which == "fight":
            last = await self._work.fight_here() or await fights.latest(db, channel)
            if last is None:
                raise messages.NothingToUndo()
            self._fight_id = last.id
        if self._fight_id is not None:
            return partial(timeline.in_fight, db, self._fight_id)
        return partial(timeline.in_camps if self._which == "campaign" else timeline.in_channel, db, channel)

    async def _stops(self) -> AsyncIterator[Stop]:
        previous, cursor = await self._previous(), timeline.NOW
        while step := await previous(cursor):
            parts = [await self.part(step)]
            while earlier := await timeline.followed(self._work.db, parts[0].here.fight.campaign.id, step):
                part, adjoins, step = await self.part(earlier), parts[-1].step is step, earlier
                if not step.voided and (self._holds(part) or (part.handover and adjoins)):
                    parts.append(part)
            cursor = parts[-1].step.id
            if not all(part.handover for part in parts):
                yield Stop(tuple(parts))

    def _holds(self, part: Part) -> bool:
        if self._fight_id is not None:
            return part.step.encounter == self._fight_id
        typed_here = part.step.channel == self._work.caller.channel
        return typed_here and part.in_camp if self._which == "campaign" else typed_here or part.in_own_fight

    async def part(self, step: Step) -> Part:
        if step.encounter not in self._contexts:
            self._contexts[step.encounter] = await load_fight(self._work, step.encounter)
        here = self._contexts[step.encounter]
        fight, system = here.fight, here.state.system
        phase: Phase = "camp" if fight.is_camp else "ended"
        before: Encounter[Any] = Encounter(system=system, phase=phase, private=fight.state.private)
        if step.revision > 1:
            before = await self._state(here, step.revision - 1)
        return Part(here, step, before, await self._state(here, step.revision))

    async def _state(self, here: FightContext, revision: int) -> Encounter[Any]:
        if (key := (here.fight.id, revision)) not in self._states:
            self._states[key] = await steps.state_at(self._work.db, *key, here.state.system)
        return self._states[key]

    async def known_in(self, fight_id: int, before: int = timeline.NOW) -> Step | None:
        """The last step that stands in a fight, of those that the caller knows of."""
        while step := await timeline.in_fight(self._work.db, fight_id, before):
            if (await self.part(step)).known:
                return step
            before = step.id
        return None
