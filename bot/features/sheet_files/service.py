"""Sheets from a file and into one. A file can do nothing that its sender could not do by commands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.core import definitions
from bot.core.fight import as_it_stands
from bot.core.lookup import NPC_MARK
from bot.core.messages.buttons import UndoImportButton
from bot.core.refusals import NameTaken
from bot.core.work import UnitOfWork
from bot.features.sheet_files import losses, messages, reading, refitting, refusals, writing
from bot.features.sheet_files.assembly import Entry
from bot.features.sheet_files.drafts import Findings
from bot.features.sheet_files.headings import Headings
from bot.features.sheet_files.messages import KeepButton
from bot.features.sheets import npcs, remarks
from bot.features.sheets import service as sheets
from bot.features.sheets.messages import MakeNpcsButton, npc_offer
from bot.storage import read_marks
from bot.storage import sheets as sheet_rows
from bot.storage.aside import aside, pieces
from bot.storage.records import Campaign, Filed
from bot.text.post import Button, Post, lines, row
from bot.text.translator import Translator
from rules import limits
from rules.forms import Part
from rules.gear import Item, Weapon
from rules.names import fold
from rules.refusal import Refusal
from rules.refusals import IsDead, IsDying, SheetInFight, WrongKind
from rules.sheet import Sheet

ATTACHMENTS = 10  # on one of Discord's messages


@dataclass(frozen=True)
class _Change:
    old: Filed
    sheet: Sheet
    parts: tuple[Part, ...]
    lost: list[losses.Loss]
    asked: bool  # of a GM


@dataclass
class _Plan:
    """What the file would do. Nothing is written until all of it is known to be allowed."""

    work: UnitOfWork
    campaign: Campaign
    filed: list[Filed]
    played: set[str]  # the names that the file gives to players' sheets
    new: list[Sheet] = field(default_factory=list)
    assumed: list[Sheet] = field(default_factory=list)  # new, and a GM's own only because nothing said whose
    converted: list[Filed] = field(default_factory=list)  # a GM's own, which the file says are NPCs
    changed: dict[int, _Change] = field(default_factory=dict)
    same: list[Sheet] = field(default_factory=list)
    last_step: int = 0  # the campaign's, when this was worked out
    drafts: list[refitting.Draft] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.gm = self.work.caller.runs(self.campaign)
        # As everywhere, players' sheets and NPCs' have names apart.
        self._by_name = {(fold(f.sheet.name), f.sheet.owner is None): f for f in self.filed}
        self._owners = Counter(f.sheet.owner for f in self.filed)
        self._seen: set[tuple[str, bool]] = set()

    def label(self, sheet: Sheet) -> str:
        """As `/sheet list` has it."""
        old = self._by_name.get(twin := (fold(sheet.name), False))
        twinned = twin in self._seen or (old and old not in self.converted)
        return sheet.name + NPC_MARK if sheet.owner is None and twinned else sheet.name

    def default_owner(self, name: str) -> int | None:
        """A GM's file that names no owner leaves a sheet of that name where it is."""
        found = self._by_name.get((fold(name), True)) or self._by_name.get((fold(name), False))
        return found.sheet.owner if found and self.gm else self.work.actor

    def add(self, entry: Entry, sheet: Sheet, *, assumed: bool) -> None:
        if not self.gm and sheet.owner != self.work.actor:
            raise refusals.FileNotYours()
        if (key := (fold(sheet.name), sheet.owner is None)) in self._seen:
            raise refusals.FileNameTwice(name=sheet.name)
        self._seen.add(key)
        if old := self._by_name.get(key) or self._convert(sheet):
            self._replace(entry, old, sheet)
        else:
            (self.assumed if assumed and self.gm else self.new).append(self._created(sheet))

    def _convert(self, sheet: Sheet) -> Filed | None:
        """The GM's own sheet of this NPC's name, as it will be once it is an NPC."""
        own = None if sheet.owner is not None or fold(sheet.name) in self.played else self._own(sheet)
        if own is None:
            return None
        self.converted.append(own)
        return replace(own, sheet=npcs.as_npc(own))

    def _own(self, sheet: Sheet) -> Filed | None:
        found = self._by_name.get((fold(sheet.name), False))
        return found if found and (found.sheet.owner, found.sheet.KIND) == (self.work.actor, sheet.KIND) else None

    def _created(self, sheet: Sheet) -> Sheet:
        if sheet.status == "dying" and not sheet.death:
            raise refusals.FileNoHp(name=sheet.name)
        self._owners[sheet.owner] += 1
        if sheet.owner is not None and self._owners[sheet.owner] == limits.SHEETS_PER_PLAYER + 1:
            raise refusals.FileTooManyOwn(limit=limits.SHEETS_PER_PLAYER)
        if sheet.death and not self.gm:  # a player cannot sign for a GM
            sheet = replace(sheet, death=replace(sheet.death, approved_by=None))
        return sheet

    def _replace(self, entry: Entry, old: Filed, sheet: Sheet) -> None:
        was = as_it_stands(self.work, self.campaign, old)
        if was.unique and (old.encounter or was.death) and "unique" not in entry.draft.cells:
            sheet = replace(sheet, unique=True)  # it cannot turn into a template now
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
            parts, game = entry.parts(sheet), self.work.games.of_kind[sheet.KIND].rules
            asked = was.fought and not self.gm
            self.changed[old.number] = _Change(old, sheet, parts, losses.lost(game, was, parts), asked)


async def admit(work: UnitOfWork, owner: int | None, *, npc: bool) -> None:
    """What can be refused before the file is fetched."""
    sheets.owner_for(work, await work.campaign(), owner, npc=npc)


def _with_known_conditions(t: Translator, campaign: Campaign, sheet: Sheet) -> Sheet:
    for piece in sheet.gear:
        if isinstance(piece, Weapon | Item) and piece.condition:
            sheet = sheet.fitted(replace(piece, condition=definitions.for_gear(t, campaign, piece.condition)))
    return sheet


@dataclass
class Upload:
    """A file that has been read, with its command's options."""

    entries: Sequence[Entry]
    findings: Findings
    owner: int | None
    npc: bool
    plan: _Plan | None = None


async def last_step(work: UnitOfWork, campaign: Campaign) -> int:
    return max((each.last_step for each in await read_marks.progress(work.db, campaign.id, 0)), default=0)


async def prepare(work: UnitOfWork, upload: Upload) -> _Plan:
    """Most of an import's work, which needs no lock."""
    campaign = await work.campaign()
    played = {fold(entry.sheet.name) for entry in upload.entries if entry.sheet.owner is not None and not upload.npc}
    latest = await last_step(work, campaign)
    plan = _Plan(work, campaign, list((await sheet_rows.load(work.db, campaign.id)).values()), played, last_step=latest)
    await aside(_fill, plan, upload)
    if not upload.findings.problems:
        plan.warnings = await _warnings(plan)
        plan.drafts = [] if plan.converted else await _drafts(plan)  # an NPC is drafted once it is one
    upload.plan = plan
    return plan


def _fill(plan: _Plan, upload: Upload) -> None:
    work, campaign, named = plan.work, plan.campaign, upload.npc or upload.owner
    chosen = sheets.owner_for(work, campaign, upload.owner, npc=upload.npc)
    for entry in upload.entries:
        sheet = entry.sheet
        if named or not entry.owned:
            sheet = replace(sheet, owner=chosen if named else plan.default_owner(sheet.name))
        try:
            plan.add(entry, _with_known_conditions(work.t, campaign, sheet), assumed=not (named or entry.owned))
        except Refusal as refusal:
            place = entry.draft.at("owner" if isinstance(refusal, refusals.FileNotYours) else "name")
            upload.findings.add(place, refusal)


async def import_(work: UnitOfWork, upload: Upload) -> Post:
    campaign, plan, findings = await work.campaign(), upload.plan, upload.findings
    if plan is None or not (
        findings.problems or (plan.campaign, plan.last_step) == (campaign, await last_step(work, campaign))
    ):
        plan = await prepare(work, upload)  # someone has played since
    if findings.problems:
        return messages.problems(work.t, findings.problems)
    plan.work, said = work, [*plan.warnings]
    buttons: list[Button] = []
    # Those whose owner was only assumed come last, so that a button can name them by their first and last numbers.
    if plan.new or plan.assumed:
        numbers = await sheets.file_new(work, campaign, plan.new + plan.assumed)
        if plan.assumed:
            offer = MakeNpcsButton(campaign=campaign.id, first=numbers[len(plan.new)], last=numbers[-1])
            warning, button = npc_offer(work.t, len(plan.assumed), offer)
            said.append(warning)
            buttons.append(button)
    if plan.converted:
        said.append(await npcs.convert(work, campaign, plan.converted))
        plan.drafts = await _drafts(plan)
    wiped, keep = await _replace_all(plan)
    if wiped:
        said.append(wiped)
        buttons.append(Button(work.t("Keep all that"), keep.id, "primary"))
    fight = await work.fight_here()
    if fight and any(unit.id < 0 and unit.source in plan.changed for unit in fight.state.units):
        said.append("💡 " + work.t("The copies already in this fight are unchanged. `/sheet edit` reaches them."))
    if work.stepped:
        buttons.append(Button(work.t("Undo"), UndoImportButton(step=await last_step(work, campaign)).id))
    asked = [change.sheet for change in plan.changed.values() if change.asked]
    updated = [change.sheet for change in plan.changed.values() if not change.asked]
    post = messages.imported(work.t, plan.new + plan.assumed, updated, asked, plan.same, findings, plan.label)
    return replace(post, text=lines(post.text, said), rows=row(*buttons))


async def _warnings(plan: _Plan) -> list[str]:
    work, written = plan.work, [*plan.new, *plan.assumed, *(change.sheet for change in plan.changed.values())]
    said = await sheets.unmatched_types(work, plan.campaign, [piece for sheet in written for piece in sheet.gear])
    for game in work.games:
        own = (piece for sheet in written if work.games.of_kind[sheet.KIND] is game for piece in sheet.gear)
        said += remarks.idle(work.t, game, own)
    return said


async def _drafts(plan: _Plan) -> list[refitting.Draft]:
    return await refitting.drafts(plan.work, plan.campaign, ((each.old, each.parts) for each in plan.changed.values()))


async def _replace_all(plan: _Plan) -> tuple[str, KeepButton]:
    """Says what that wiped, with the button that keeps it."""
    work, changes, keep = plan.work, plan.changed.values(), KeepButton(fight=0, revision=0, steps=0)
    for draft in plan.drafts:
        fight = await refitting.carry_out(work, draft)
        keep = KeepButton(fight=fight.id, revision=fight.revision + 1, steps=keep.steps + 1)
    done = [(change.sheet, change.lost) for change in changes if change.lost and not change.asked]
    asked = [(change.sheet, change.lost) for change in changes if change.lost and change.asked]
    return messages.wiped(work.t, done, asked), keep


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

    def files(some: Sequence[Sheet]) -> list[bytes]:
        """Each is one that `/sheet import` takes."""
        content = writing.as_csv(words, some, language) if form == "csv" else writing.as_toml(words, some)
        if len(content) <= reading.LIMIT or len(some) == 1:
            return [content]
        size = -(-len(some) // (len(content) // reading.LIMIT + 1))
        return [file for piece in pieces(some, size) for file in files(piece)]

    contents = await aside(files, found)
    if len(contents) > ATTACHMENTS or sum(map(len, contents)) > work.caller.file_limit:
        raise refusals.TooMuchForFiles()
    return messages.exported(work.t, found, form, contents)
