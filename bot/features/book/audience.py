"""Whom a book is for, and what had to be left out of it for one of them."""

from collections.abc import Collection, Sequence

from bot.core.work import Access, UnitOfWork
from bot.features.book import messages
from bot.features.log.messages import incomplete
from bot.features.log.service import Log
from bot.play.readers import LocatedStep
from bot.storage import sheets
from bot.storage.records import Campaign
from bot.text.post import lines


async def vouched_players(work: UnitOfWork, campaign: Campaign) -> set[int]:
    """Return the owners of the living sheets that are vouched for. Anyone can make a sheet that is not."""
    owned = [sheet.number for sheet in await sheets.listing(work.db, campaign.id) if sheet.owner and not sheet.dead]
    found = (filed.sheet for filed in (await sheets.load(work.db, campaign, owned)).values())
    return {sheet.owner for sheet in found if sheet.owner and sheet.vouched_for}


def _was_shared(each: LocatedStep, players: Collection[int]) -> bool:
    """Return whether all could read a step whose channel is gone: an archive says so, or all were in its fight."""
    fight = each.here.fight
    played = {player for unit in fight.state.units for player in unit.players}
    return each.step.record.shared or (not fight.is_camp and played >= {*players} != set())


class Audience:
    """The readers of a book: the caller and all the players, or the caller alone."""

    def __init__(self, log: Log, players: Collection[int], *, gm: bool, caller_alone: bool) -> None:
        self._log, self._players, self._gm, self._caller_alone = log, players, gm, caller_alone
        self._access: dict[int | None, Access] = {}
        self._gone = 0  # steps that were left out with their channel, though the caller may read them
        self.caller_reads_more = False

    async def reads(self, found: Sequence[LocatedStep]) -> list[LocatedStep]:
        """Return the steps that go in the book."""
        await self._look_up([each.channel for each in found if each.channel not in self._access])
        others = [each for each in found if not self._shared(each)]
        own = await self._log.reader.steps(others)
        left_out = {each.step.id for each in others}
        if self._caller_alone:
            left_out -= {each.step.id for each in own}
        elif own:
            self.caller_reads_more = True
            self._gone += sum(self._access[each.channel] is Access.GONE for each in own)
        return [each for each in found if each.step.id not in left_out]

    async def _look_up(self, channels: Collection[int | None]) -> None:
        reader = self._log.reader
        found = await reader.access_of_all(self._players, channels)
        if not self._players:  # with nobody to go by, the table is whoever reads this channel
            others = {key for key, access in found.items() if access is Access.OPEN} - {self._log.caller.channel}
            found |= dict.fromkeys(others - await reader.shared_by((), others), Access.DENIED)
        self._access |= found

    def _shared(self, each: LocatedStep) -> bool:
        access = self._access[each.channel]
        return access is Access.OPEN or (access is Access.GONE and _was_shared(each, self._players))

    async def _players_without_access(self, channel: int) -> list[int]:
        if (server := self._log.caller.channels) is None:
            return []
        caller = self._log.caller.user  # asked about too, so that a player who has left the server does not count
        others = sorted({*self._players} - {caller})
        return [player for player in others if await server.to_all(channel, {player, caller}) is Access.DENIED]

    async def notes(self) -> str:
        """Return what was left out, and why. A player learns nothing of a channel that they cannot read."""
        t, reader = self._log.t, self._log.reader
        shut = [channel for channel, access in self._access.items() if channel and access is Access.DENIED]
        readable = await reader.shared_by([self._log.caller.user], shut)
        reasons = {
            channel: await self._players_without_access(channel) if place < messages.NAMED else []
            for place, channel in enumerate([] if self._caller_alone else sorted(readable))
        }
        unreadable = [channel for channel in shut if channel not in readable]
        return lines(
            messages.closed_to(t, reasons),
            messages.unreadable(t, unreadable) if self._gm else messages.only_what_you_read(t),
            messages.gone(t, self._gone),
            incomplete(t) if Access.UNSURE in self._access.values() else "",
        )
