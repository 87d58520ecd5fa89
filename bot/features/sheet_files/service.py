"""Sheets from a file and into one. A file can do nothing that its sender could not do by commands."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.core import steps
from bot.core.fight import as_it_stands, load_holder
from bot.core.refusals import ExportTooLarge, NameTaken
from bot.core.work import UnitOfWork
from bot.features.sheet_files import messages, refusals, writing
from bot.features.sheet_files.assembly import Entry
from bot.features.sheet_files.drafts import Findings
from bot.features.sheet_files.headings import Headings
from bot.features.sheets import service as sheets
from bot.storage import sheets as sheet_rows
from bot.storage.records import Campaign, Filed
from bot.text.post import Post
from rules import limits
from rules.commands import Batch, Refit
from rules.names import fold
from rules.refusal import Refusal
from rules.refusals import IsDead, IsDying, SheetInFight, WrongKind
from rules.sheet import Sheet


@dataclass
class _Plan:
    """What the file would do. Nothing is written until all of it is known to be allowed."""

    work: UnitOfWork
    campaign: Campaign
    filed: list[Filed]
    new: list[Sheet] = field(default_factory=list)
    changed: list[tuple[Filed, Sheet]] = field(default_factory=list)
    same: list[Sheet] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.gm = self.work.caller.runs(self.campaign)
        # As everywhere, players' sheets and NPCs' have names apart.
        self._by_name = {(fold(f.sheet.name), f.sheet.owner is None): f for f in self.filed}
        self._owners = Counter(f.sheet.owner for f in self.filed)
        self._seen: set[tuple[str, bool]] = set()

    def default_owner(self, name: str) -> int | None:
        """A GM's file that names no owner leaves a sheet of that name where it is."""
        found = self._by_name.get((fold(name), True)) or self._by_name.get((fold(name), False))
        return found.sheet.owner if found and self.gm else self.work.actor

    def add(self, sheet: Sheet) -> None:
        if not self.gm and sheet.owner != self.work.actor:
            raise refusals.FileNotYours()
        if (key := (fold(sheet.name), sheet.owner is None)) in self._seen:
            raise refusals.FileNameTwice(name=sheet.name)
        self._seen.add(key)
        if old := self._by_name.get(key):
            self._replace(old, sheet)
        else:
            self._create(sheet)

    def _create(self, sheet: Sheet) -> None:
        if sheet.status == "dying" and not sheet.death:
            raise refusals.FileNoHp(name=sheet.name)
        self._owners[sheet.owner] += 1
        if sheet.owner is not None and self._owners[sheet.owner] == limits.SHEETS_PER_PLAYER + 1:
            raise refusals.FileTooManyOwn(limit=limits.SHEETS_PER_PLAYER)
        if sheet.death and not self.gm:  # a player cannot sign for a GM
            sheet = replace(sheet, death=replace(sheet.death, approved_by=None))
        self.new.append(sheet)

    def _replace(self, old: Filed, sheet: Sheet) -> None:
        was = as_it_stands(self.work, self.campaign, old)
        if was.owner != sheet.owner:
            raise NameTaken(name=sheet.name)
        if was.KIND != sheet.KIND:
            raise WrongKind(name=was.name, kind=was.KIND)
        if was.parts() == sheet.parts() and bool(was.death) == bool(sheet.death):
            self.same.append(sheet)
        elif was.death:
            raise IsDead(unit=was.name)
        elif sheet.death:
            raise refusals.FileKills(name=was.name)
        elif was.status == "dying":
            raise IsDying(unit=was.name)
        elif sheet.status == "dying":
            raise refusals.FileNoHp(name=sheet.name)
        elif old.encounter and was.lasting != sheet.lasting:
            raise SheetInFight(name=was.name)
        else:
            self.changed.append((old, sheet))


async def admit(work: UnitOfWork, owner: int | None, *, npc: bool) -> None:
    """What can be refused before the file is fetched."""
    sheets.owner_for(work, await work.campaign(), owner, npc=npc)


async def import_(
    work: UnitOfWork, entries: Sequence[Entry], findings: Findings, owner: int | None, *, npc: bool
) -> Post:
    campaign = await work.campaign()
    chosen = sheets.owner_for(work, campaign, owner, npc=npc)
    plan = _Plan(work, campaign, list((await sheet_rows.load(work.db, campaign.id)).values()))
    for entry in entries:
        sheet = entry.sheet
        if npc or owner or not entry.owned:
            sheet = replace(sheet, owner=chosen if npc or owner else plan.default_owner(sheet.name))
        try:
            plan.add(sheet)
        except Refusal as refusal:
            findings.add(entry.draft.at("owner" if isinstance(refusal, refusals.FileNotYours) else "name"), refusal)
    if findings.problems:
        return messages.problems(work.t, findings.problems)

    if plan.new:
        await sheets.file_new(work, campaign, plan.new)
    together: dict[tuple[int | None, str], list[tuple[Filed, Sheet]]] = defaultdict(list)
    for old, sheet in plan.changed:
        together[old.encounter, work.games.of_kind[sheet.KIND].rules.id].append((old, sheet))
    for group in together.values():
        here = await load_holder(work, campaign, [old.number for old, _ in group])
        refits = (Refit(targets=(old.number,), do="replace", parts=tuple(sheet.parts())) for old, sheet in group)
        await steps.take(here, Batch(commands=tuple(refits)))
    asked = [sheet for old, sheet in plan.changed if old.sheet.fought and not plan.gm]
    updated = [sheet for old, sheet in plan.changed if plan.gm or not old.sheet.fought]
    return messages.imported(work.t, plan.new, updated, asked, plan.same, list(findings.ignored))


async def _readable(work: UnitOfWork, typed: str | None) -> list[Sheet]:
    """The sheet named, else all of a GM's campaign, else a player's own."""
    if typed:
        return [await sheets.find(work, typed)]
    campaign = await work.campaign()
    filed = (await sheet_rows.load(work.db, campaign.id)).values()
    found = [
        as_it_stands(work, campaign, f) for f in filed if work.caller.runs(campaign) or f.sheet.owner == work.actor
    ]
    if not found:
        raise refusals.NothingToExport()
    return found


async def export(work: UnitOfWork, typed: str | None, form: str) -> Post:
    found, language, words = await _readable(work, typed), work.caller.language, work.games.derived(Headings)
    content = await asyncio.to_thread(
        lambda: writing.as_csv(words, found, language) if form == "csv" else writing.as_toml(words, found)
    )
    if len(content) > work.caller.upload_limit:
        raise ExportTooLarge(limit=work.caller.upload_limit >> 20)
    return messages.exported(work.t, found, form, content)
