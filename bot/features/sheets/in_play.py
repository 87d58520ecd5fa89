"""A sheet as it stands in its fight, for its card."""

from bot.core.fight import FightContext
from bot.core.matching import pick_exact
from bot.core.work import UnitOfWork
from bot.storage import sheets
from rules.names import same
from rules.sheet import Sheet
from rules.views import UnitView


async def unit_of(work: UnitOfWork, number: int, sheet: Sheet, typed: str) -> UnitView | None:
    """Return the sheet's unit, or the copy that was named. Only its owner and the GMs learn of a fight elsewhere."""
    campaign, fight = await work.campaign(), await work.fight_here()
    filed = (await sheets.load(work.db, campaign, [number])).get(number)
    if filed and filed.encounter and (sheet.owner == work.actor or work.caller.runs(campaign)):
        fight = await work.fight(filed.encounter)
    if fight is None or (not sheet.lasting and same(typed, [sheet.name])):
        return None
    view = FightContext(work, fight).fight_view().view
    if sheet.lasting:
        return view.unit(number)
    return pick_exact(typed, (unit for unit in view.units if unit.source == number), lambda unit: unit.name)
