"""A channel's history of steps, and which of them an undo takes back."""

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
from rules.event_types import Counted, Given
from rules.views import PUBLIC, Report, Viewer, request_views

MOST_AT_ONCE = 2000  # of `StoredStep.size`: an undo holds the write lock. A hundred steps of a dozen units fit
Previous = Callable[[int], Awaitable[Step | None]]  # the step that stands before the one with this id


@dataclass(frozen=True)
class StoredStep:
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
        """Return whether the viewer was told of the step, or could see it change whom the fight waits for."""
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
        """Whether the caller took the step, or was shown it."""
        return self.step.actor == self.here.work.actor or self.shown_to(self.here.viewer)

    @property
    def in_camp(self) -> bool:
        return self.here.fight.is_camp

    @property
    def in_own_fight(self) -> bool:
        return self.here.fight.channel == self.here.work.caller.channel

    @property
    def handover(self) -> bool:
        """Whether the step takes a request out of the camp, or loot off the fallen. It is undone with their arrival."""
        return (
            (self.in_camp or self.before.phase == self.after.phase == "ended")
            and not self.step.record.events
            and not self.step.record.sheets
        )


@dataclass(frozen=True)
class UndoEntry:
    """All the stored steps of one command, newest first. Users know it as one step."""

    parts: tuple[StoredStep, ...]

    @property
    def step(self) -> Step:
        return self.parts[0].step

    @cached_property
    def public(self) -> bool:
        return any(part.shown_to(PUBLIC) for part in self.parts)

    @property
    def pays(self) -> bool:
        """Whether it gives or spends something, for which the story may since have given something back."""
        return any(event.kind in (Given.KIND, Counted.KIND) for part in self.parts for event in part.step.record.events)

    @property
    def sheets(self) -> set[int]:
        return {change.number for part in self.parts for change in part.step.record.sheets}


class UndoHistory:
    """The steps that were typed in the caller's channel, and whatever else happened in its fights."""

    def __init__(self, work: UnitOfWork, which: str | None = None) -> None:
        """Narrow the history by `which`, the value of `/undo`'s option `of`."""
        self._work, self._which = work, which
        self._fight_id: int | None = None  # set if `which` is "fight"
        self._contexts: dict[int, FightContext] = {}
        self._states: dict[tuple[int, int], Encounter[Any]] = {}  # by fight and revision
        self.passed_over: list[UndoEntry] = []  # what a GM could see, and did not take
        self._left_alone: set[int] = set()  # the sheets that those steps changed

    async def last(self, count: int) -> list[UndoEntry]:
        """Return the entries to undo, newest first, or refuse. Those that a player cannot see do not count."""
        work, taken = self._work, []
        fighting = await work.fight_here() is not None
        async for entry in self._entries():
            gm, own = entry.parts[0].here.gm, entry.step.actor == work.actor
            if not own and self._should_skip(entry, gm=gm, fighting=fighting and self._which is None):
                if gm:
                    self.passed_over.append(entry)
                    self._left_alone |= entry.sheets
                continue
            if not gm and not own:
                raise messages.UndoNotYours()
            if not gm and any(part.step.record.faces or part.step.record.revealed for part in entry.parts):
                raise messages.UndoNeedsGm()
            if not gm and entry.pays and await self._answered(entry.step):
                raise messages.UndoPaidFor()
            taken.append(entry)
            if len(taken) > 1 and sum(part.size for each in taken for part in each.parts) > MOST_AT_ONCE:
                raise messages.UndoTooFar(limit=len(taken) - 1)
            if len(taken) == count:
                return taken
            fighting = next((part.before.phase != "ended" for part in entry.parts if part.in_own_fight), fighting)
        raise messages.UndoTooFar(limit=len(taken)) if taken else messages.NothingToUndo()

    async def _answered(self, step: Step) -> bool:
        """Return whether someone else has posted in public since."""
        later = await timeline.posts_after(self._work.db, self._work.caller.channel, step)
        return any(e.audience == "table" and e.seen.get("say") for each in later for e in each.record.events)

    def _should_skip(self, entry: UndoEntry, *, gm: bool, fighting: bool) -> bool:
        """Return whether to pass over someone else's step, such as work on sheets outside the running fight."""
        in_camp = all(part.in_camp for part in entry.parts)
        if gm:
            # What the channel saw can be undone, unless work that is left alone was built on it.
            return fighting and in_camp and (not entry.public or not self._left_alone.isdisjoint(entry.sheets))
        near = (part for part in entry.parts if part.in_own_fight or (part.in_camp and not fighting))
        return not any(part.known for part in near)

    async def _previous(self) -> Previous:
        db, channel = self._work.db, self._work.caller.channel
        if self._which == "fight":
            last = await self._work.fight_here() or await fights.latest(db, channel)
            if last is None:
                raise messages.NothingToUndo()
            self._fight_id = last.id
            return partial(timeline.in_fight, db, last.id)
        return partial(timeline.in_camps if self._which == "campaign" else timeline.in_channel, db, channel)

    async def _entries(self) -> AsyncIterator[UndoEntry]:
        previous, cursor = await self._previous(), timeline.NOW
        while step := await previous(cursor):
            parts = [await self.part(step)]
            while earlier := await timeline.previous_of_command(self._work.db, parts[0].here.fight.campaign.id, step):
                part, adjoins, step = await self.part(earlier), parts[-1].step is step, earlier
                if not step.voided and (self._includes(part) or (part.handover and adjoins)):
                    parts.append(part)
            cursor = parts[-1].step.id
            if not all(part.handover for part in parts):
                yield UndoEntry(tuple(parts))

    def _includes(self, part: StoredStep) -> bool:
        if self._fight_id is not None:
            return part.step.encounter == self._fight_id
        typed_here = part.step.channel == self._work.caller.channel
        return typed_here and part.in_camp if self._which == "campaign" else typed_here or part.in_own_fight

    async def part(self, step: Step) -> StoredStep:
        if step.encounter not in self._contexts:
            self._contexts[step.encounter] = await load_fight(self._work, step.encounter)
        here = self._contexts[step.encounter]
        fight, system = here.fight, here.state.system
        phase: Phase = "camp" if fight.is_camp else "ended"
        before: Encounter[Any] = Encounter(system=system, phase=phase, private=fight.state.private)
        if step.revision > 1:
            before = await self._state(here, step.revision - 1)
        return StoredStep(here, step, before, await self._state(here, step.revision))

    async def _state(self, here: FightContext, revision: int) -> Encounter[Any]:
        if (key := (here.fight.id, revision)) not in self._states:
            self._states[key] = await steps.state_at(self._work.db, here.fight, key[1])
        return self._states[key]

    async def known_in(self, fight_id: int, before: int = timeline.NOW) -> Step | None:
        """Return a fight's last step that is not undone and that the caller knows of."""
        while step := await timeline.in_fight(self._work.db, fight_id, before):
            if (await self.part(step)).known:
                return step
            before = step.id
        return None
