"""What a server's campaigns hold about the caller, without anyone else's secrets."""

from typing import Any

from bot.core.fight import FightContext, as_it_stands
from bot.core.work import UnitOfWork
from bot.features.log.messages import Passage
from bot.features.log.service import Log
from bot.features.privacy import messages
from bot.features.sheet_files import cells, writing
from bot.features.sheet_files.headings import Headings
from bot.storage import campaigns, fights, people, sheets, steps
from bot.storage.records import Campaign
from bot.text.post import Post

FORMAT = 1


def _step(passage: Passage) -> dict[str, Any]:
    events = [
        {"kind": r.kind, "unit": r.unit and r.unit.name, "target": r.target and r.target.name, "facts": r.facts}
        for r in passage.reports
    ]
    return {"at": cells.stamp(passage.at), "undone": passage.voided, "events": events}


async def _fights(work: UnitOfWork, campaign: Campaign) -> list[dict[str, Any]]:
    user, found = work.caller.user, []
    played = await people.fights_played(work.db, campaign.id, user)
    for fight_id in sorted({*played, *(fight.id for fight in await fights.open_in(work.db, campaign.id))}):
        here = FightContext(work, await work.fight(fight_id))
        own = [step for step in await steps.whole_log(work.db, [fight_id]) if step.actor == user]
        units = [unit.name for unit in here.units if user in unit.players]
        if own or units:
            found.append(
                {
                    "name": here.state.name,
                    "system": here.state.system,
                    "phase": here.state.phase,
                    "units": units,
                    "requests": [{"kind": r.kind, "unit": r.unit.name} for r in here.state.requests if r.asker == user],
                    "steps": [_step(passage) for passage in Log([here]).passages(own)],
                }
            )
    return found


async def _campaign(work: UnitOfWork, campaign: Campaign) -> dict[str, Any]:
    user, options = work.caller.user, campaign.options
    own = [filed for filed in (await sheets.load(work.db, campaign.id)).values() if filed.sheet.owner == user]
    held = {
        "gm": user in options.gms,
        "away_until": cells.stamp(options.away[user]) if user in options.away else None,
        "sheets": [
            writing.as_table(work.games.derived(Headings), as_it_stands(work, campaign, filed)) for filed in own
        ],
        "fights": await _fights(work, campaign),
    }
    # `/away` marks every campaign of the server, even those whose names are not the caller's to know.
    known = held["gm"] or held["sheets"] or held["fights"]
    return {"name": campaign.name} | held if known else {"away_until": held["away_until"]} if held["away_until"] else {}


async def export(work: UnitOfWork) -> Post:
    guild, user = work.caller.guild, work.caller.user
    found = [await _campaign(work, campaign) for campaign in await campaigns.of_guild(work.db, guild)]
    data = {
        "format": FORMAT,
        "user": str(user),
        "names": await people.names(work.db, guild, user),
        "reminders": not await campaigns.opted_out(work.db, guild, [user]),
        "campaigns": [campaign for campaign in found if campaign],
    }
    return messages.exported(work.t, data, work.caller.upload_limit)
