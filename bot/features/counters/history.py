"""A counter's last changes, read back from the log as far as the caller may read it."""

from contextlib import aclosing

from bot.core import lookup
from bot.features.counters import messages, service
from bot.features.log.service import Log
from bot.features.sheets import service as sheets
from bot.storage import fights, read_marks, steps
from bot.text.post import Post
from rules.event_types import Counted, Earned, Given, Spent
from rules.names import identifier

SHOWN = 10
# Of the latest steps in fights, and again of those between them, which go back much further.
SEARCHED, SEARCHED_BYTES = 500, 750_000


async def _changes(log: Log, fight_ids: list[int], numbers: set[int], name: str) -> list[messages.Entry]:
    async with log.open() as work:
        horizon = await steps.cutoff_id(work.db, fight_ids, SEARCHED, SEARCHED_BYTES)
    found: list[messages.Entry] = []
    async with aclosing(log.backwards(fight_ids, after=horizon)) as located:
        async for each in located:
            found += [
                messages.Entry(each.step.id, each.step.at, report, [r for r in each.reports if r.is_a(Given)])
                for report in ([] if each.step.voided else each.reports[::-1])
                if report.is_a(Counted, Earned, Spent) and report.unit and report.unit.id in numbers
                if identifier(report.read(Counted).term) == identifier(name)
            ]
            if len(found) >= SHOWN:
                break
    return found


async def show(log: Log, typed: str, name: str) -> Post:
    async with log.open() as work:
        campaign = await work.campaign()
        filed = await lookup.listed_sheets(work, campaign, typed)
        held = [await sheets.readable(work, campaign, each) for each in filed]
        name = service.meant(name, held)
        camps = [camp.id for camp in await fights.camps(work.db, campaign.id)]
        every = await read_marks.progress(work.db, campaign.id, work.caller.user)
    numbers, others = {each.number for each in filed}, [each.fight for each in every if each.fight not in camps]
    found = [entry for ids in (camps, others) for entry in await _changes(log, ids, numbers, name)]
    return messages.history(log.t, name, held, sorted(found, key=lambda entry: -entry.step)[:SHOWN], log.caveat)
