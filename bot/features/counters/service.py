"""Changing a counter on sheets, wherever they are."""

from collections.abc import Sequence
from difflib import get_close_matches

from bot.core import lookup
from bot.core.fight import FightContext
from bot.core.matching import pick
from bot.core.refusals import NotYourSheet
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.counters import messages
from bot.features.sheets import service as sheets
from bot.play import steps
from bot.storage.records import Campaign
from bot.text.markup import clip, dotted
from bot.text.post import Post, lines
from rules.commands import Count
from rules.names import fold, identifier, same
from rules.refusal import Refusal
from rules.sheet import Sheet


def names_on(held: Sequence[Sheet]) -> list[str]:
    return [*{key: level.name for sheet in reversed(held) for key, level in sheet.counters.items()}.values()]


def meant(typed: str, held: Sequence[Sheet]) -> str:
    """Return the counter of these sheets that has this name or starts so, or refuse."""
    try:
        return pick(typed, names_on(held), str)
    except Refusal:
        if names := names_on(held):
            raise messages.NoSuchCounter(text=clip(typed, 50), choices=names) from None
        raise messages.NoCounterYet(names=[sheet.name for sheet in held]) from None


async def _made_or_meant(work: UnitOfWork, campaign: Campaign, typed: str, held: Sequence[Sheet]) -> str:
    """Return the name as these sheets or the party already spell it, or else as typed, with a word on the new one."""
    known = names_on([*held, *(filed.sheet for filed in await lookup.party(work, campaign))])
    if found := same(typed, known):
        return found[0]
    near = get_close_matches(fold(typed[:100]), [*map(fold, known)], n=1, cutoff=0.7)
    if like := next((name for name in known if fold(name) in near or fold(name).startswith(fold(typed))), ""):
        work.followups.append(messages.new_and_alike(work.t, typed, like))
    return typed


async def _copies(work: UnitOfWork, typed: str) -> tuple[FightContext, tuple[int, ...]] | None:
    """Return this channel's fight and the units that a GM named there, such as `Drone 2`."""
    if (fight := await work.fight_here()) and work.caller.runs(fight.campaign):
        return (here := FightContext(work, fight)), here.named_ids(typed)
    return None


async def count(
    work: UnitOfWork, typed: str, name: str, change: int | None, to: int | None, reason: str
) -> Post | None:
    """Change the counter on every sheet named, or on none. Each fight that holds some of them takes a step."""
    campaign = await work.campaign()

    async def take(here: FightContext, targets: tuple[int, ...], counter: str) -> Post | None:
        return await steps.take(here, Count(targets=targets, counter=counter, change=change or 0, to=to, reason=reason))

    try:
        filed = await lookup.listed_sheets(work, campaign, typed)
    except Refusal:
        if not (copies := await _copies(work, typed)):
            raise
        here, targets = copies
        return await take(
            here, targets, await _made_or_meant(work, campaign, name, [here.unit(n).sheet for n in targets])
        )
    held = [each.sheet for each in filed]
    if work.caller.runs(campaign):
        name = await _made_or_meant(work, campaign, name, held)
    elif other := next((sheet for sheet in held if sheet.owner != work.actor), None):
        raise NotYourSheet(name=other.name)
    else:
        name = meant(name, held)
    if any(sheet.owner is None for sheet in held) or len({(f.encounter, f.sheet.system) for f in filed}) > 1:
        work.keep_private()
    if to is not None:  # a place where nothing would change takes no step
        filed = [f for f in filed if (at := f.sheet.counters.get(identifier(name))) is None or at.left != to] or filed
    answers = [
        await take(here, tuple(each.number for each in group), name)
        async for here, group in sheets.grouped_by_fight(work, campaign, filed)
    ]
    return Post(text) if (text := lines(dict.fromkeys(answer.text for answer in answers if answer))) else None


async def suggest(work: UnitOfWork, filled: Filled) -> Choices:
    campaign = await work.campaign()
    filed = await lookup.listed_sheets(work, campaign, filled.get("sheet") or "party")
    held = [await sheets.readable(work, campaign, each) for each in filed]
    if len(held) > 1:
        return [(name, name) for name in names_on(held)]
    return [(level.name, dotted(level.name, work.t.number(level.left))) for level in held[0].counters.values()]
