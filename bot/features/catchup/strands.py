"""Which places of a campaign are a reader's own: those where they have posted, fought or been asked."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.core.work import UnitOfWork
from bot.play.readers import LocatedStep
from bot.storage import sheets, steps
from bot.storage.records import Campaign
from rules.event_types import Questioned


@dataclass(frozen=True)
class OwnStrands:
    user: int
    channels: Collection[int | None]
    sheets: Collection[int]
    names: Collection[str]  # of those sheets

    def hold(self, located: LocatedStep) -> bool:
        """Return whether the step is in one of them, or concerns the reader wherever it happened."""
        fight, record = located.here.fight, located.step.record
        if located.channel in self.channels or record.games or (record.settings and not record.here):
            return True
        if not fight.is_camp:
            return any(self.user in unit.players for unit in fight.state.units)
        asked = (name for e in record.events if e.kind == Questioned.KIND for name in Questioned.read(e.seen).names)
        return (
            any(change.number in self.sheets for change in record.sheets)
            or any(who and self.user in who.players for event in record.events for who in (event.unit, event.target))
            or any(name in self.names for name in asked)
        )


async def own_strands(
    work: UnitOfWork, campaign: Campaign, fight_ids: Collection[int], called_to: Iterable[int | None] = ()
) -> OwnStrands:
    user = work.caller.user
    channels = {None, work.caller.channel, *called_to, *await steps.channels(work.db, fight_ids, user)}
    own = {sheet.number: sheet.name for sheet in await sheets.listing(work.db, campaign.id) if sheet.owner == user}
    return OwnStrands(user, channels, own, {*own.values()})
