"""Turning into NPCs the sheets that a GM made as their own."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.refusals import NoChange, Stale
from bot.core.work import UnitOfWork
from bot.features.sheets import messages, service
from bot.play import steps
from bot.storage import sheets
from bot.storage.records import Campaign, SheetRow
from bot.text.post import Post
from rules.commands import Batch, Command, Refit, SetSide
from rules.encounter import ENEMY, PARTY
from rules.forms import Part
from rules.sheet import Sheet


def as_npc(filed: SheetRow) -> Sheet:
    """Return the sheet as an NPC: a template, unless it is unique, in a fight, dead or still hurt."""
    sheet = filed.sheet
    still_hurt = (sheet.fought or sheet.was_hurt) and sheet.hp_lost
    unique = sheet.unique or filed.encounter is not None or sheet.death or still_hurt
    return replace(sheet, owner=None, unique=bool(unique))


async def convert(work: UnitOfWork, campaign: Campaign, own: Sequence[SheetRow]) -> str:
    """Make NPCs of the sheets, and return the message that says so."""
    async for here, group in service.grouped_by_fight(work, campaign, own):
        commands: list[Command] = []
        for filed in group:
            sheet, targets = filed.sheet, (filed.number,)
            commands.append(Refit(targets=targets, do="owner", owner=None))
            if filed.encounter is not None and here.unit(filed.number).side == PARTY:
                commands.append(SetSide(unit=filed.number, side=ENEMY))
            elif not as_npc(filed).unique:
                commands.append(Refit(targets=targets, do="set", parts=(Part(sheet.KIND, {"unique": False}),)))
        await steps.take(here, Batch(commands=tuple(commands)))
    fighting = [filed.sheet.name for filed in own if filed.encounter is not None]
    return messages.made_npcs(work.t, [filed.sheet.name for filed in own], fighting)


async def make(work: UnitOfWork, button: messages.MakeNpcsButton) -> Post:
    campaign = await work.campaign_as_gm()
    if campaign.id != button.campaign:
        raise Stale()
    listing = await sheets.listing(work.db, campaign.id)
    numbers = [s.number for s in listing if button.first <= s.number <= button.last and s.owner == work.actor]
    if not numbers:
        raise NoChange()
    return Post(await convert(work, campaign, list((await sheets.load(work.db, campaign, numbers)).values())))
