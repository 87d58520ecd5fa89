"""Who may read a step: those who can read where it happened, each as far as the units that they control allow.

| The step | Happened |
|---|---|
| Of a fight | In the fight's channel, where it is told even when it is typed at the desk |
| Between fights | Where it was typed |
| A decision between fights | Where the request was made, since it is told there and repeats the request's reason |

Whoever took a step can always read it. Where the channel is gone, so can the GMs, and the players of a fight's units.
A GM's log also has what any other step did to sheets between fights, with none of its words.

`locate` needs the database, and a `Reader` may wait for Discord. Close the transaction between the two where you can,
and never ask a `Reader` under the write lock.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.core.fight import FightContext
from bot.core.work import Access, Caller
from bot.play import sheet_changes
from bot.storage import steps
from bot.storage.records import Fight, Record, SheetCopy, Step
from rules import event_types as ev
from rules.encounter import Request, Unit
from rules.requests.changes import diff_unit
from rules.roster import new_unit
from rules.views import Report, Sight

CONCURRENT_LOOKUPS = 5
_DECISIONS = {kind.KIND for kind in (ev.Approved, ev.Declined, ev.Lapsed, ev.Died, ev.Spared)}


@dataclass(frozen=True)
class LocatedStep:
    """A step, with the channel where it happened."""

    here: FightContext
    step: Step
    channel: int | None  # None if an archive left it behind, or in a private lobby

    @property
    def reports(self) -> list[Report]:
        """The step's reports for the caller, who must be allowed to read it."""
        return own_reports(self.here.sight, self.step)


def own_reports(sight: Sight, step: Step) -> list[Report]:
    """Return what the viewer may learn of a step. That includes a secret roll of their own."""
    own = step.actor is not None and step.actor == sight.viewer.user
    return sight.reports(
        replace(event, audience="table") if own and event.kind == ev.Rolled.KIND else event
        for event in step.record.events
    )


async def locate(here: FightContext, step: Step) -> LocatedStep:
    if not here.fight.is_camp:
        return LocatedStep(here, step, here.fight.channel)
    decided = await _decided_request(here, step)
    return LocatedStep(here, step, await asked_in(here, decided) if decided else step.channel)


async def _decided_request(here: FightContext, step: Step) -> Request | None:
    if not (step.parent and any(event.kind in _DECISIONS for event in step.record.events)):
        return None
    before, after = [
        await steps.state_at(here.work.db, here.fight, revision) for revision in (step.parent, step.revision)
    ]
    still_open = {request.id for request in after.requests}
    return next((request for request in before.requests if request.id not in still_open), None)


async def asked_in(here: FightContext, request: Request) -> int | None:
    if not here.fight.is_camp:
        return here.fight.channel
    return await steps.asked_in(here.work.db, here.fight.id, request)


def _sheet_changes_only(located: LocatedStep) -> LocatedStep | None:
    """Return only the sheet changes of a step between fights, if the caller is a GM and there are any."""
    here, step = located.here, located.step
    if not (here.gm and here.fight.is_camp):
        return None

    def unit(number: int, copy: SheetCopy | None) -> Unit | None:
        filed = sheet_changes.from_copy(here.work, here.fight, number, copy)
        return new_unit(here.game, number, filed.sheet) if filed else None

    diffs = (diff_unit(unit(c.number, c.before), unit(c.number, c.after)) for c in step.record.sheets)
    events = tuple(replace(event, audience="gm") for event in diffs if event)
    return replace(located, step=replace(step, record=Record(events=events))) if events else None


class Reader:
    """Decides what the caller may read. It caches Discord's answers, so it lasts for one command."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._access: dict[int | None, Access] = {caller.channel: Access.OPEN}

    @property
    def unsure(self) -> bool:
        """Whether something was left out only because Discord did not answer."""
        return Access.UNSURE in self._access.values()

    def unsure_of(self, channel: int | None) -> bool:
        return self._access.get(channel) is Access.UNSURE

    async def steps(self, located: Sequence[LocatedStep]) -> list[LocatedStep]:
        user = self._caller.user
        await self._fetch_access(each.channel for each in reversed(located) if each.step.actor != user)
        return [each for each in located if each.step.actor == user or self._reads(each.here.fight, each.channel)]

    async def log_steps(self, located: Sequence[LocatedStep]) -> list[LocatedStep]:
        """Return the steps that the caller may read and, for a GM, the changes that the others made to sheets."""
        readable = {each.step.id for each in await self.steps(located)}
        found = (each if each.step.id in readable else _sheet_changes_only(each) for each in located)
        return [each for each in found if each]

    async def reads(self, fight: Fight) -> bool:
        """Return whether the caller may follow a fight from outside its channel. A camp is judged step by step."""
        return bool(await self.fights([fight]))

    async def fights(self, fights: Sequence[Fight]) -> list[Fight]:
        await self._fetch_access(fight.channel for fight in reversed(fights))
        return [fight for fight in fights if fight.is_camp or self._reads(fight, fight.channel)]

    async def reads_request(self, fight: Fight, request: Request, channel: int | None) -> bool:
        """Return whether the caller may read a request made in that channel. Its asker and the GMs always may."""
        if self._caller.runs(fight.campaign) or request.asker == self._caller.user:
            return True
        await self._fetch_access([channel])
        return self._reads(fight, channel)

    async def shared_by(self, players: Collection[int], channels: Iterable[int | None]) -> set[int]:
        """Return the channels that all of these players can read."""
        if not (server := self._caller.channels):
            return set()
        found = await _look_up(channels, lambda channel: server.to_all(channel, players))
        return {channel for channel, access in found.items() if channel and access is Access.OPEN}

    async def access_of_all(self, players: Collection[int], channels: Iterable[int | None]) -> dict[int | None, Access]:
        """Return the access to each channel, which is open only if the caller and all these players can read it."""
        wanted = list(dict.fromkeys(channels))
        await self._fetch_access(wanted)
        found = {channel: self._access.get(channel, Access.DENIED) for channel in wanted}
        if server := self._caller.channels:
            own = [channel for channel, access in found.items() if access is Access.OPEN]
            found |= await _look_up(own, lambda channel: server.to_all(channel, {*players, self._caller.user}))
        return found

    async def _fetch_access(self, channels: Iterable[int | None]) -> None:
        if server := self._caller.channels:
            self._access |= await _look_up((c for c in channels if c not in self._access), server.to_caller)

    def _reads(self, fight: Fight, channel: int | None) -> bool:
        access, user = self._access.get(channel), self._caller.user
        if access is Access.GONE:
            played = not fight.is_camp and any(user in unit.players for unit in fight.state.units)
            return played or self._caller.runs(fight.campaign)
        return access is Access.OPEN


async def _look_up(channels: Iterable[int | None], ask: Callable[[int], Awaitable[Access]]) -> dict[int | None, Access]:
    found: dict[int | None, Access] = dict.fromkeys(channels, Access.GONE)
    real = iter([channel for channel in found if channel])
    while batch := list(islice(real, CONCURRENT_LOOKUPS)):
        found.update(zip(batch, await asyncio.gather(*map(ask, batch)), strict=True))
    return found
