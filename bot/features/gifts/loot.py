"""The NPCs that fell in a fight, and taking their weapons from its summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.computing import computed
from bot.core.fight import FightContext
from bot.core.refusals import LootGone
from bot.core.work import UnitOfWork
from bot.features.gifts import messages
from bot.narration.gifts import in_sight
from bot.play import gifts, steps
from bot.storage import fights, people, sheets
from bot.storage.records import Campaign, Fight
from bot.storage.workers import yield_to_others
from bot.text.post import Post
from rules.commands import Loot
from rules.encounter import Unit
from rules.gifts import has_fallen, holding
from rules.refusal import Refusal

SEARCHED = 20  # of the latest fights that name a player


async def last_fight(work: UnitOfWork, campaign: Campaign) -> Fight | None:
    """Return the last fight that was begun with a sheet of the caller's. For a GM, it is this channel's last."""
    if work.caller.runs(campaign):
        fight = await fights.latest(work.db, work.caller.channel)
        return fight if fight and fight.campaign.id == campaign.id else None
    for fight_id in sorted(await people.fights_naming(work.db, campaign.id, work.caller.user))[::-1][:SEARCHED]:
        fight = await work.fight(fight_id)
        if (
            fight.state.round
            and not fight.state.duel
            and any(unit.sheet.owner == work.actor for unit in fight.state.units)
        ):
            return fight
    return None


async def fallen_in(work: UnitOfWork, fight: Fight) -> list[Unit]:
    """Return the fight's fallen NPCs. A unique one has only what it fell with and still has, while it is free."""
    fallen = [unit for unit in fight.state.units if has_fallen(unit)]
    filed = await sheets.load(work.db, fight.campaign, [unit.id for unit in fallen if unit.id > 0])
    found = [unit for unit in fallen if unit.id < 0]
    for unit in (unit for unit in fallen if unit.id in filed):
        now, sheet = filed[unit.id], unit.sheet
        if now.sheet.owner is None and now.sheet.lasting and now.encounter in (None, fight.id):
            for name in {p.name for p in sheet.gear} - {p.name for p in now.sheet.gear} - {*sheet.issued}:
                sheet = sheet.without(name)
            found.append(replace(unit, sheet=sheet))
    return found


async def _takers(here: FightContext) -> list[Unit]:
    """Return the fight's survivors for whom the caller may loot, with their sheets as they now are."""
    work, fight = here.work, here.fight
    if not here.gm and not ((last := await last_fight(work, fight.campaign)) and last.id == fight.id):
        raise messages.NotYourLastFight()
    units = {unit.id: unit for unit in fight.state.units if not unit.npc}
    now = (replace(units[n], sheet=f.sheet) for n, f in (await sheets.load(work.db, fight.campaign, units)).items())
    alive = (u for u in now if not (u.npc or u.sheet.death or u.sheet.status == "dying"))
    return [u for u in alive if (here.gm or u.sheet.owner == work.actor)]


def _spoils(fallen: Sequence[Unit], takers: Sequence[Unit]) -> Iterator[tuple[Unit, str, Unit]]:
    for unit in fallen:
        for weapon, taker in ((weapon, taker) for weapon in in_sight(unit) for taker in takers):
            yield_to_others()
            with suppress(Refusal):
                holding(taker, weapon, unit.sheet)
                yield unit, weapon.name, taker


def _varied(fallen: Sequence[Unit], takers: Sequence[Unit]) -> list[tuple[Unit, str, Unit]]:
    """Return who could take what. One of each weapon comes before any second, since a menu is short."""
    seen, ranked = Counter[tuple[str, int]](), []
    for spoil in _spoils(fallen, takers):
        seen[key := (spoil[1], spoil[2].id)] += 1
        ranked.append((seen[key], spoil))
    return [spoil for _, spoil in sorted(ranked, key=lambda pair: pair[0])]


async def _asked_for(work: UnitOfWork, fight: Fight) -> set[tuple[int, str]]:
    requests = (r.petition for each in await fights.on_desk(work.db, fight.campaign.id) for r in each.state.requests)
    return {(r.giver, r.item) for r in requests if isinstance(r, Loot) and r.fell_in == fight.started_at}


async def menu(here: FightContext) -> Post:
    """Return the weapons that the caller could take, without those that someone has already asked for."""
    work, fight, takers = here.work, here.fight, await _takers(here)
    asked = await _asked_for(work, fight)
    spoils = await computed(_varied, await fallen_in(work, fight), takers)
    left = [spoil for spoil in spoils if (spoil[0].id, spoil[1]) not in asked]
    return messages.loot_menu(work.t, fight.id, left, gm=here.gm)


async def take(here: FightContext, button: messages.TakeButton) -> Post | None:
    work, fight = here.work, here.fight
    takers = [unit for unit in await _takers(here) if unit.id == button.taker]
    for fallen in (unit for unit in await fallen_in(work, fight) if takers and unit.id == button.unit):
        for weapon in (each for each in in_sight(fallen) if messages.checksum(each.name) == button.weapon):
            if not here.gm and (fallen.id, weapon.name) in await _asked_for(work, fight):
                raise messages.AlreadyAskedFor(name=weapon.name)
            loot = Loot(targets=(button.taker,), giver=fallen.id, item=weapon.name, fell_in=fight.started_at)
            return await steps.take(await gifts.holder(work, fight.campaign, loot), loot)
    raise LootGone()
