"""Writing a file's notes and counters on sheets that exist, and the offer to keep the columns that it left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.features.sheet_files.extras import Extras
from bot.features.sheets.service import grouped_by_fight
from bot.play import drafts, notes, steps
from bot.storage import sheets
from bot.storage.codec import Codec
from bot.storage.records import Campaign
from bot.text import terms
from bot.text.button_ids import ButtonId
from bot.text.markup import escape, small
from bot.text.post import Button, Post, lines
from rules import counters
from rules.commands import Batch, Count
from rules.sheet import Sheet


@dataclass(frozen=True)
class Offer:
    campaign: int
    sheets: dict[int, Extras]  # by number


OFFER: Codec[Offer] = Codec("columns", Offer)


class KeepColumnsButton(ButtonId, verb="keep-columns"):
    draft: int


async def write(work: UnitOfWork, campaign: Campaign, added: Mapping[int, Extras]) -> tuple[set[int], set[int]]:
    """Write what is new, by the paths of `/sheet note` and `/counter`. Return the sheets changed and asked for."""
    if not (added := {number: extras for number, extras in added.items() if extras}):
        return set(), set()
    filed = await sheets.load(work.db, campaign, added)
    held = await notes.attached(work, campaign, {n: each.sheet for n, each in filed.items() if added[n].notes})
    lost = await notes.store(work, campaign, {number: added[number].noted(sheet) for number, sheet in held.items()})
    work.followups += notes.handed_back(work.t, [note for each in lost.values() for note in each])
    counted = [each for number, each in filed.items() if added[number].new_levels(each.sheet)]
    async for here, group in grouped_by_fight(work, campaign, counted):
        levels = ((each.number, *level) for each in group for level in added[each.number].new_levels(each.sheet))
        await steps.take(
            here, Batch(commands=tuple(Count(targets=(n,), counter=name, to=to) for n, name, to in levels))
        )
    numbers, gm = {each.number for each in counted}, work.caller.runs(campaign)
    raised = {n for n in numbers if not gm and not all(_spends(filed[n].sheet, n, *each) for each in added[n].levels)}
    return (lost.keys() | numbers) - raised, raised


def _spends(sheet: Sheet, number: int, name: str, level: int) -> bool:
    return counters.is_spending(sheet, Count(targets=(number,), counter=name, to=level))


async def offer(
    work: UnitOfWork, campaign: Campaign, kept: Mapping[int, Extras], unfit: Sequence[str]
) -> tuple[str, Button | None]:
    """Return what a click would keep of the columns that were left out, and its button."""
    if not (kept := {number: extras for number, extras in kept.items() if extras}):
        return "", None
    t, draft = work.t, await drafts.save(work, OFFER, Offer(campaign.id, kept))
    groups = {
        t("As counters"): (name for each in kept.values() for name, _ in each.levels),
        t("As notes, which only a sheet's owner and the GMs read"): (n.name for e in kept.values() for n in e.notes),
        t("Too long or too many to keep"): unfit,
    }
    listed = {label: terms.short_list(t, [*map(escape, dict.fromkeys(names))]) for label, names in groups.items()}
    told = (small(t.pair(label, names)) for label, names in listed.items() if names)
    button = Button(t("Keep those columns"), KeepColumnsButton(draft=draft).id, "primary")
    return lines("💡 " + t("The columns that were left out can be kept."), told), button


async def keep(work: UnitOfWork, button: KeepColumnsButton) -> Post:
    campaign, offered, t = await work.campaign(), await drafts.pop(work, OFFER, button.draft), work.t
    if campaign.id != offered.campaign or not await sheets.load(work.db, campaign, offered.sheets):
        raise Stale()
    work.keep_private()
    done, asked = await write(work, campaign, offered.sheets)
    kept = "📥 " + t.n("Kept on {n} sheet.", "Kept on {n} sheets.", len(done | asked))
    return Post(lines(kept, "⏳ " + t("The counters wait for a GM's approval.") if asked else ""))
