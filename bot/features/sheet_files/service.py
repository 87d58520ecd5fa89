"""Sheets from a file and into one. A file can do nothing that its sender could not do by commands."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.core import definitions
from bot.core.fight import rested_sheet
from bot.core.lookup import NPC_MARK
from bot.core.messages.buttons import UndoImportButton
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import NameTaken
from bot.core.registry import Registry
from bot.core.work import UnitOfWork
from bot.features.sheet_files import extras, keeping, losses, messages, notes, reading, refitting, refusals, writing
from bot.features.sheet_files.assembly import Assembler
from bot.features.sheet_files.entries import Entry, Identity
from bot.features.sheet_files.extras import Extras
from bot.features.sheet_files.headings import HISTORY, Headings
from bot.features.sheets import npcs, remarks, submitting
from bot.features.sheets import service as sheets
from bot.features.sheets.messages import MakeNpcsButton, npc_offer
from bot.play.notes import attached
from bot.storage import read_marks
from bot.storage import sheets as sheet_rows
from bot.storage.records import Campaign, SheetRow, SheetSummary
from bot.storage.workers import chunks, run_in_worker
from bot.text.post import Button, Post, lines, row
from bot.text.translator import Translator
from rules import limits
from rules.commands import Refit
from rules.forms import Form
from rules.gear import Item, Weapon
from rules.names import fold
from rules.refusal import Refusal
from rules.refusals import IsDead, IsDying, SheetInFight, WrongKind
from rules.sheet import Sheet

ATTACHMENTS = 10  # on one of Discord's messages


Name = tuple[str, bool]  # a sheet's, folded, and whether it is an NPC's


def _name(sheet: Sheet | SheetSummary) -> Name:
    return fold(sheet.name), sheet.owner is None


@dataclass(frozen=True)
class _Change:
    old: SheetRow
    sheet: Sheet
    refit: Refit
    lost: list[losses.Loss]
    gear: list[Form]  # the pieces that the file writes


@dataclass
class _Plan:
    """What the file would do. Nothing is written until all of it is known to be allowed."""

    work: UnitOfWork
    campaign: Campaign
    filed: list[SheetRow]
    played: set[str] = field(default_factory=set)  # the names that the file gives to players' sheets
    new: list[Sheet] = field(default_factory=list)
    assumed: list[Sheet] = field(default_factory=list)  # new, and a GM's own only because nothing said whose
    converted: list[SheetRow] = field(default_factory=list)  # a GM's own, which the file says are NPCs
    changed: dict[int, _Change] = field(default_factory=dict)
    same: list[Sheet] = field(default_factory=list)
    extras: dict[Name, Extras] = field(default_factory=dict)  # to write once the sheets exist
    left_out: dict[Name, Extras] = field(default_factory=dict)  # what a click would keep
    unfit: list[str] = field(default_factory=list)  # the headings of what it could not
    trimmed: list[str] = field(default_factory=list)  # those for which a player's file says more than it may
    last_step: int = 0  # the campaign's, when this was worked out
    steps: list[refitting.PreparedStep] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.gm = self.work.caller.runs(self.campaign)
        # As everywhere, players' sheets and NPCs' have names apart.
        self._by_name = {_name(f.sheet): f for f in self.filed}
        self._owners = Counter(f.sheet.owner for f in self.filed)
        self._seen: set[Name] = set()

    def label(self, sheet: Sheet) -> str:
        """Return the sheet's name as `/sheet list` shows it."""
        old = self._by_name.get(twin := (fold(sheet.name), False))
        twinned = twin in self._seen or (old and old not in self.converted)
        return sheet.name + NPC_MARK if sheet.owner is None and twinned else sheet.name

    def owner_of(self, identity: Identity, upload: "Upload") -> int | None:
        """Return the owner from the options, else the file, else the caller. A GM's upload keeps an existing owner."""
        if upload.npc or upload.owner:
            return sheets.owner_for(self.work, self.campaign, upload.owner, npc=upload.npc)
        if identity.owned:
            return identity.owner
        found = self._by_name.get((fold(identity.name), True)) or self._by_name.get((fold(identity.name), False))
        return found.sheet.owner if found and self.gm else self.work.actor

    def base(self, name: str, owner: int | None) -> Sheet | None:
        """Return the sheet that the file is written over, if there is one that the sender may change."""
        if not self.gm and owner != self.work.actor:
            return None
        old = self._by_name.get((fold(name), owner is None))
        if not old and owner is None and (own := self._convertible(name)):
            old = replace(own, sheet=npcs.as_npc(own))
        return rested_sheet(self.work, self.campaign, old) if old and old.sheet.owner == owner else None

    def add(self, entry: Entry, sheet: Sheet, *, assumed: bool) -> None:
        if not self.gm and sheet.owner != self.work.actor:
            raise refusals.FileNotYours()
        if (key := _name(sheet)) in self._seen:
            raise refusals.FileNameTwice(name=sheet.name)
        self._seen.add(key)
        old = self._by_name.get(key) or self._convert(sheet)
        if not self.gm:
            sheet = self._as_a_player_may(sheet, old.sheet if old else None)
        if old:
            if old.sheet.death and entry.extras.new_levels(old.sheet):
                raise IsDead(unit=old.sheet.name)
            self._change(entry, old, sheet)
            self.extras[key] = entry.extras
        else:
            sheet = entry.extras.noted(entry.extras.counted(sheet) if self.gm else sheet)
            if entry.extras.levels and sheet.death and not self.gm:
                self.trimmed.append(sheet.name)
            elif not self.gm:  # a player asks for counters
                self.extras[key] = Extras(levels=entry.extras.levels)
            (self.assumed if assumed and self.gm else self.new).append(self._created(sheet))

    def _as_a_player_may(self, sheet: Sheet, old: Sheet | None) -> Sheet:
        """Return the sheet without what only play or a GM can give it."""
        borne = {fold(each.name) for each in old.afflictions} if old else set()
        allowed = replace(sheet, afflictions=tuple(each for each in sheet.afflictions if fold(each.name) in borne))
        if not old:  # one that exists keeps its own past, whoever's file it is
            if sheet.death:  # a player cannot sign for a GM
                allowed = replace(allowed, death=replace(sheet.death, approved_by=None))
            allowed = replace(allowed, **{name: getattr(Sheet, name) for name in HISTORY})
        if allowed != sheet:
            self.trimmed.append(sheet.name)
        return allowed

    def _convert(self, sheet: Sheet) -> SheetRow | None:
        """Return the GM's own sheet of this NPC's name, as it will be once it is an NPC."""
        own = self._convertible(sheet.name) if sheet.owner is None else None
        if own is None or (own.sheet.KIND, own.sheet.system) != (sheet.KIND, sheet.system):
            return None
        self.converted.append(own)
        return replace(own, sheet=npcs.as_npc(own))

    def _convertible(self, name: str) -> SheetRow | None:
        found = self._by_name.get((fold(name), False))
        return found if found and found.sheet.owner == self.work.actor and fold(name) not in self.played else None

    def _created(self, sheet: Sheet) -> Sheet:
        if sheet.status == "dying" and not sheet.death:
            raise refusals.FileNoHp(name=sheet.name)
        self._owners[sheet.owner] += 1
        if sheet.owner is not None and self._owners[sheet.owner] == limits.SHEETS_PER_PLAYER + 1:
            raise refusals.FileTooManyOwn(limit=limits.SHEETS_PER_PLAYER)
        return sheet

    def _change(self, entry: Entry, old: SheetRow, sheet: Sheet) -> None:
        was = rested_sheet(self.work, self.campaign, old)
        if was.unique and (old.encounter or was.death) and "unique" not in entry.draft.cells:
            sheet = replace(sheet, unique=True)  # it cannot turn into a template now
        if was.owner != sheet.owner:
            raise NameTaken(name=sheet.name)
        if (was.KIND, was.system) != (sheet.KIND, sheet.system):
            own = was.game_file and not was.file.based_on
            raise WrongKind(name=was.name, kind=was.file.name if own else was.KIND)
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
            refit, game = entry.refit(old.number, sheet), self.work.games.of_sheet(sheet).rules
            kept = set(was.gear if entry.base else ())
            written = [piece for piece in sheet.with_its_own_gear().gear if piece not in kept]
            self.changed[old.number] = _Change(old, sheet, refit, losses.lost(game, was, sheet, refit), written)


@dataclass(frozen=True)
class Destination:
    """What reading a file needs to know of its campaign."""

    registry: Registry
    campaign: Campaign
    games: Sequence[GamePresenter]
    held: Mapping[str, set[str]]  # the games of the sheets that the sender may change, by folded name

    def read(self, filename: str, content: bytes, now: int) -> Assembler:
        words = self.registry.derived(Headings).for_campaign(self.games, self.campaign.options.system, self.held)
        return Assembler(words, *reading.read(words, filename, content), now)


async def admit(work: UnitOfWork, owner: int | None, *, npc: bool) -> Destination:
    """Refuse what can be refused before the file is fetched."""
    campaign, held = await work.campaign(), defaultdict(set)
    sheets.owner_for(work, campaign, owner, npc=npc)
    for each in await sheet_rows.listing(work.db, campaign.id) if campaign.options.games else ():
        if work.caller.runs(campaign) or each.owner == work.actor:
            held[fold(each.name)].add(work.games.system_of(each))
    return Destination(work.games, campaign, work.games.all_of(campaign), held)


def _with_known_conditions(t: Translator, campaign: Campaign, sheet: Sheet, base: Sheet | None) -> Sheet:
    """Return the sheet with each condition that the file gives to its gear named as the campaign has it."""
    held = {(each.name, each.condition) for each in (base.gear if base else ()) if isinstance(each, Weapon | Item)}
    for piece in sheet.with_its_own_gear().gear:
        if isinstance(piece, Weapon | Item) and piece.condition and (piece.name, piece.condition) not in held:
            sheet = sheet.with_gear(replace(piece, condition=definitions.for_gear(t, campaign, piece.condition)))
    return sheet


@dataclass
class Upload:
    """A file that has been read, with its command's options."""

    file: Assembler
    editions: Mapping[str, str]  # of the campaign's games, when it was read
    owner: int | None
    npc: bool
    replace: bool
    plan: _Plan | None = None


async def last_step(work: UnitOfWork, campaign: Campaign) -> int:
    return max((each.last_step for each in await read_marks.progress(work.db, campaign.id, 0)), default=0)


async def prepare(work: UnitOfWork, upload: Upload) -> _Plan:
    """Work out what the import would do. That is most of its work, and needs no lock."""
    campaign = await work.campaign()
    if campaign.options.games != upload.editions:
        raise refusals.GameChangedMeanwhile()
    latest = await last_step(work, campaign)
    plan = _Plan(work, campaign, list((await sheet_rows.load(work.db, campaign)).values()), last_step=latest)
    await run_in_worker(_fill, plan, upload)
    if not upload.file.findings.problems:
        plan.warnings = await _warnings(plan)
        plan.steps = [] if plan.converted else await _prepare_steps(plan)  # an NPC's step is prepared once it is one
    upload.plan = plan
    return plan


def _fill(plan: _Plan, upload: Upload) -> None:
    work, campaign, identities, findings = plan.work, plan.campaign, upload.file.identities, upload.file.findings
    plan.played = {fold(each.name) for each in identities if each.owner is not None and not upload.npc}
    owners = [plan.owner_of(each, upload) for each in identities]
    bases = [None if upload.replace else plan.base(each.name, o) for each, o in zip(identities, owners, strict=True)]
    entries = upload.file.entries(campaign.options.system, bases)
    read = []
    for identity, owner, entry in zip(identities, owners, entries, strict=True):
        if entry is None:
            continue
        try:
            sheet = _with_known_conditions(work.t, campaign, replace(entry.sheet, owner=owner), entry.base)
            plan.add(entry, sheet, assumed=not (upload.npc or upload.owner or identity.owned))
            read.append((sheet, entry.draft))
        except Refusal as refusal:
            findings.add(entry.draft.at("owner" if isinstance(refusal, refusals.FileNotYours) else "name"), refusal)
    if findings.ignored and not findings.problems:
        kept, plan.unfit = extras.from_columns_left_out(upload.file.words, findings, read)
        plan.left_out = {_name(sheet): each for (sheet, _), each in zip(read, kept, strict=True)}
    if plan.trimmed:
        findings.assume(notes.ForGmsOnly(names=plan.trimmed))


async def import_(work: UnitOfWork, upload: Upload) -> Post:
    """Store the upload's sheets and return the report. If the file has any problem, nothing is stored."""
    campaign, plan, findings = await work.campaign(), upload.plan, upload.file.findings
    if plan is None or not (
        findings.problems or (plan.campaign, plan.last_step) == (campaign, await last_step(work, campaign))
    ):
        plan = await prepare(work, upload)  # someone has played since
    if findings.problems:
        return messages.problems(work.t, findings)
    plan.work, said = work, [*plan.warnings]
    buttons: list[Button] = []
    made: list[SheetRow] = []
    # Those whose owner was only assumed come last, so that a button can name them by their first and last numbers.
    if plan.new or plan.assumed:
        numbers = await sheets.store_new(work, campaign, plan.new + plan.assumed)
        made = [] if plan.gm else list(map(SheetRow, numbers, plan.new))
        if plan.assumed:
            npcs_button = MakeNpcsButton(campaign=campaign.id, first=numbers[len(plan.new)], last=numbers[-1])
            warning, button = npc_offer(work.t, len(plan.assumed), npcs_button)
            said.append(warning)
            buttons.append(button)
    if plan.converted:
        said.append(await npcs.convert(work, campaign, plan.converted))
        plan.steps = await _prepare_steps(plan)
    requests = {number for step in plan.steps for number in await refitting.take(work, step)}
    listing = await sheet_rows.listing(work.db, campaign.id)
    numbered = {_name(each.sheet): each.number for each in plan.filed} | {_name(each): each.number for each in listing}
    added, counted = await keeping.write(work, campaign, {numbered[name]: each for name, each in plan.extras.items()})
    updated = [change for number, change in plan.changed.items() if number not in requests]
    asked = [change for number, change in plan.changed.items() if number in requests]
    said.append(messages.wiped(work.t, _losses(updated), _losses(asked)))
    if (plan.changed or plan.same) and not upload.replace:
        said.append(messages.rest_kept(work.t))
    fight = await work.fight_here()
    if fight and any(unit.id < 0 and unit.source in plan.changed for unit in fight.state.units):
        said.append("💡 " + work.t("The copies already in this fight are unchanged. `/sheet edit` reaches them."))
    if work.stepped:
        buttons.append(Button(work.t("Undo"), UndoImportButton(step=await last_step(work, campaign)).id))
    new, done, waiting = plan.new + plan.assumed, [c.sheet for c in updated], [c.sheet for c in asked]
    done += (sheet for sheet in plan.same if numbered[_name(sheet)] in added)
    waiting += (sheet for sheet in plan.same if numbered[_name(sheet)] in counted)
    same = [sheet for sheet in plan.same if numbered[_name(sheet)] not in added | counted]
    said += ["⏳ " + work.t("The counters wait for a GM's approval.")] if counted else []
    offer, keep = await keeping.offer(work, campaign, {numbered[n]: e for n, e in plan.left_out.items()}, plan.unfit)
    post = messages.imported(work.t, new, done, waiting, same, findings, plan.label)
    post = replace(post, text=lines(post.text, said, offer), rows=row(keep, *buttons))
    return await submitting.with_offer(work, campaign, post, made)


def _losses(changes: Sequence[_Change]) -> messages.Losses:
    return [(change.sheet, change.lost) for change in changes if change.lost]


async def _warnings(plan: _Plan) -> list[str]:
    work, written = plan.work, [(sheet.KIND, sheet.with_its_own_gear().gear) for sheet in (*plan.new, *plan.assumed)]
    written += [(change.sheet.KIND, change.gear) for change in plan.changed.values()]
    said = await sheets.unmatched_types(work, plan.campaign, [piece for _, gear in written for piece in gear])
    for game in work.games:
        own = (piece for kind, gear in written if work.games.of_kind[kind] is game for piece in gear)
        said += remarks.ignored_field_warnings(work.t, game, own)
    return said


async def _prepare_steps(plan: _Plan) -> list[refitting.PreparedStep]:
    return await refitting.prepare(plan.work, plan.campaign, ((each.old, each.refit) for each in plan.changed.values()))


async def _readable(work: UnitOfWork, typed: str | None) -> list[Sheet]:
    """Return the sheet named, else all of a GM's campaign, else a player's own."""
    if typed:
        return [await sheets.find(work, typed)]
    campaign = await work.campaign()
    filed = (await sheet_rows.load(work.db, campaign)).values()
    own = (f for f in filed if work.caller.runs(campaign) or f.sheet.owner == work.actor)
    found = [*(await attached(work, campaign, {f.number: rested_sheet(work, campaign, f) for f in own})).values()]
    if not found:
        raise refusals.NothingToExport()
    return found


async def export(work: UnitOfWork, typed: str | None, form: str) -> Post:
    found = await _readable(work, typed)

    def files(some: Sequence[Sheet]) -> list[bytes]:
        """Return the sheets in as many files as it takes for `/sheet import` to accept each."""
        words = work.games.derived(Headings)
        content = (writing.as_csv if form == "csv" else writing.as_toml)(words, some, work.t)
        if len(content) <= reading.LIMIT or len(some) == 1:
            return [content]
        size = -(-len(some) // (len(content) // reading.LIMIT + 1))
        return [file for piece in chunks(some, size) for file in files(piece)]

    contents = await run_in_worker(files, found)
    if len(contents) > ATTACHMENTS or sum(map(len, contents)) > work.caller.file_limit:
        raise refusals.TooMuchForFiles()
    return messages.exported(work.t, found, form, contents)
