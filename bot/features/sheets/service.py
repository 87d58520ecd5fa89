"""Making, finding, showing and changing sheets, and adjusting them wherever they are."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.core import definitions, lookup, suggestions
from bot.core.fight import FightContext, load_camp, load_fight, load_holder, rested_sheet
from bot.core.lookup import known_sheets, named_sheet
from bot.core.matching import pick_exact, refuse_gone, split
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import GmOnly, NotYourSheet
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.sheets import edits, messages, portraits, remarks, stats, submitting
from bot.features.sheets.messages import MakeNpcsButton, SamplesButton, SheetSecret, SheetsPage
from bot.narration.events import Created
from bot.play import notes, requests, sheet_changes, steps
from bot.play.permissions import authorise
from bot.play.readers import Reader
from bot.storage import fights, sheet_notes, sheets
from bot.storage.records import Campaign, SheetRow, SheetSummary
from bot.text import terms
from bot.text.markup import bold, dotted, small
from bot.text.paging import paged
from bot.text.post import Button, Post, lines, row
from rules.commands import Ask, Batch, Refit, SetCrew
from rules.engine import gathering
from rules.forms import Form, Value
from rules.game import Game
from rules.gear import Item, Weapon
from rules.names import fold, same
from rules.refusal import Refusal
from rules.refusals import EitherOption, NoHpLeft
from rules.roster import new_unit
from rules.roster.drafts import is_draft
from rules.roster.refits import edited_form, refit
from rules.sheet import Sheet
from rules.switches import SHEETS


def owner_for(work: UnitOfWork, campaign: Campaign, owner: int | None, *, npc: bool) -> int | None:
    """Return a new sheet's owner: None for an NPC, else `owner` or the caller. Only a GM makes one for others."""
    if npc and owner is not None:
        raise EitherOption(first="npc", second="owner")
    if (npc or owner not in (None, work.actor)) and not work.caller.runs(campaign):
        raise GmOnly()
    return None if npc else owner or work.actor


async def store_new(work: UnitOfWork, campaign: Campaign, new: Sequence[Sheet]) -> list[int]:
    """Store new sheets, in one step for each game, and return their numbers."""
    new = [campaign.with_its_game(sheet) for sheet in new]
    if work.caller.runs(campaign):
        new = [replace(sheet, approved=True) if is_draft(sheet, campaign.options.settings) else sheet for sheet in new]
    campaign = await campaigns.amend(work, campaign, last_sheet=campaign.options.last_sheet + len(new))
    filed = [SheetRow(number, sheet) for number, sheet in enumerate(new, campaign.options.last_sheet - len(new) + 1)]
    for sheet in new:
        if sheet.status == "dying" and not sheet.death:
            raise NoHpLeft(name=sheet.name)
    for game in dict.fromkeys(work.games.of_sheet(sheet).rules for sheet in new):
        own = [f for f in filed if work.games.of_sheet(f.sheet).rules is game]
        units = (replace(new_unit(game, f.number, f.sheet), hidden=f.sheet.owner is None) for f in own)
        events = (Created().about(unit.who) for unit in units)
        await steps.store_events(
            await load_camp(work, campaign, game.id), *events, also=[(None, f) for f in own], answer=False
        )
    noted = {f.number: notes.signed(f.sheet, (), work.actor) for f in filed if f.sheet.notes}
    await sheet_notes.save(work.db, campaign.id, noted)
    return [f.number for f in filed]


def blank(game: Game[Any], form: type[Sheet], values: Mapping[str, Value], owner: int | None) -> Sheet:
    return game.equip(replace(game.new_sheet(form, values), owner=owner))


async def create(work: UnitOfWork, form: type[Sheet], owner: int | None, npc: bool, /, **values: Value) -> Post:
    game = work.games.of_campaign(await work.campaign(), work.games.of_kind[form.KIND].rules.id)
    return await _create(work, game, form, values, owner, npc=npc)


async def create_with_stats(
    work: UnitOfWork, name: str, typed: str, game: str | None, owner: int | None, *, npc: bool
) -> Post:
    """Make a sheet of the named game's first kind, from stats that are typed in one go."""
    chosen = await lookup.game_meant(work, await work.campaign(), game)
    form = chosen.rules.sheets[0]
    values = {"name": name, **stats.read(work.t, form, chosen.rules.game_file, typed)}
    return await _create(work, chosen, form, values, owner, npc=npc)


async def _create(
    work: UnitOfWork,
    game: GamePresenter,
    form: type[Sheet],
    values: Mapping[str, Value],
    owner: int | None,
    *,
    npc: bool,
) -> Post:
    campaign, t = await work.campaign(), work.t
    sheet = blank(game.rules, form, values, owner_for(work, campaign, owner, npc=npc))
    (number,) = await store_new(work, campaign, [sheet])
    card = messages.card(t, game, sheet)
    if is_draft(sheet, campaign.options.settings) and not work.caller.runs(campaign):
        return await submitting.with_offer(work, campaign, card, [SheetRow(number, sheet)])
    text = lines(card.text, small(messages.next_step(t, sheet, own=sheet.owner == work.actor)))
    if npc or owner or not work.caller.runs(campaign):
        return replace(card, text=text)
    warning, button = messages.npc_offer(t, 1, MakeNpcsButton(campaign=campaign.id, first=number, last=number))
    return replace(card, text=lines(text, small(warning)), rows=row(button))


async def grouped_by_fight(
    work: UnitOfWork, campaign: Campaign, filed: Iterable[SheetRow]
) -> AsyncIterator[tuple[FightContext, list[SheetRow]]]:
    """Yield the sheets grouped by the fight or camp that they are in, since a step belongs to one."""
    groups: dict[tuple[int | None, str], list[SheetRow]] = {}
    for each in filed:
        groups.setdefault((each.encounter, work.games.system_of(each.sheet)), []).append(each)
    for group in groups.values():
        yield await load_holder(work, campaign, [each.number for each in group]), group


async def _named_copy(work: UnitOfWork, typed: str, listing: Sequence[SheetSummary]) -> tuple[FightContext, int] | None:
    """Return this channel's fight and the id of the copy that a GM named, such as `Drone 2`."""
    fight = await work.fight_here()
    if fight and work.caller.runs(fight.campaign) and not same(typed, (sheet.name for sheet in listing)):
        if unit := pick_exact(typed, (unit for unit in fight.state.units if unit.id < 0), lambda unit: unit.name):
            return FightContext(work, fight), unit.id
        refuse_gone(typed, fight.state.gone)
    return None


async def readable(work: UnitOfWork, campaign: Campaign, filed: SheetRow) -> Sheet:
    """Return the sheet as it stands, or refuse it if it is fighting and the caller may not know its numbers."""
    sheet, own = rested_sheet(work, campaign, filed), filed.sheet.owner == work.actor
    if filed.encounter:
        here = await load_fight(work, filed.encounter)
        unit = next((unit for unit in here.state.units if unit.id == filed.number), None)
        if unit and not (own or here.sight.knows_unit(unit)):
            raise SheetSecret(name=sheet.name)
        sheet = unit.sheet if unit else sheet
    return sheet


async def _without_a_secret_killer(work: UnitOfWork, campaign: Campaign, sheet: Sheet) -> Sheet:
    """Return the sheet without who struck it, if it died in a fight that the caller cannot read."""
    if not (sheet.death and sheet.death.struck_by) or sheet.owner == work.actor or work.caller.runs(campaign):
        return sheet
    died_in = await fights.with_a_step_at(work.db, campaign.id, sheet.death.at)
    known = await Reader(work.caller).fights(died_in) == died_in
    return sheet if known else replace(sheet, death=replace(sheet.death, struck_by=""))


async def find_with_number(work: UnitOfWork, typed: str) -> tuple[int, Sheet]:
    campaign = await work.campaign()
    listing = await known_sheets(work, campaign)
    if copy := await _named_copy(work, typed, listing):
        unit = copy[0].unit(copy[1])
        return unit.source, (await notes.attached(work, campaign, {unit.source: unit.sheet}))[unit.source]
    number = named_sheet(work, campaign, typed, listing).number
    sheet = await readable(work, campaign, (await sheets.load(work.db, campaign, [number]))[number])
    sheet = await _without_a_secret_killer(work, campaign, sheet)
    return number, (await notes.attached(work, campaign, {number: sheet}))[number]


async def find(work: UnitOfWork, typed: str) -> Sheet:
    """Return the named sheet or copy as the caller may read it, notes included."""
    return (await find_with_number(work, typed))[1]


async def index(work: UnitOfWork, page: int = 0) -> Post:
    campaign, t = await work.campaign(), work.t
    listing = await known_sheets(work, campaign)
    listing = sorted(listing, key=lambda s: (s.owner != work.actor, s.owner is None, fold(s.name)))
    numbers = [s.number for s in listing if s.dead]
    dead = await sheets.load(work.db, campaign, numbers) if numbers else {}
    rows = [
        messages.list_line(t, s, campaign.games.get(s.system), dead[s.number].sheet.death if s.number in dead else None)
        for s in listing
    ]
    post = paged(t("Sheets"), rows or [t("No sheets yet. Make one with `/sheet`.")], SheetsPage, page)
    if work.caller.runs(campaign):
        return replace(post, rows=post.rows + row(Button(t("Load sample NPCs"), SamplesButton().id)))
    return post


async def unmatched_types(work: UnitOfWork, campaign: Campaign, pieces: Collection[Form]) -> list[str]:
    """Warn of damage types that no sheet the caller may read has. Call it before the pieces are stored."""
    if not (words := remarks.lone_types(pieces)):
        return []
    gm = work.caller.runs(campaign)
    known: set[str] = set()
    for filed in (await sheets.load(work.db, campaign)).values():
        if (gm or filed.sheet.owner is not None) and (new := remarks.types_on(filed.sheet.gear) - known):
            with suppress(SheetSecret):
                await readable(work, campaign, filed)
                known |= new
    return list(remarks.unmatched(work.t, words, sorted(known)))


async def gear_warnings(work: UnitOfWork, campaign: Campaign, sheet: Sheet, piece: Form) -> list[str]:
    return [
        *remarks.ignored_field_warnings(work.t, work.games.of_sheet(sheet), [piece]),
        *work.games.of_sheet(sheet).sheets.gear_warnings(work.t, piece),
        *await unmatched_types(work, campaign, [piece]),
    ]


async def _remarks(here: FightContext, old: Sheet, command: Refit, *, gathers: bool) -> list[str]:
    work, t = here.work, here.work.t
    if command.do in ("owner", "delete"):
        return []
    new = refit(old, command)
    said = list(remarks.results(t, old, new, command))
    if said and (gathers or isinstance(await authorise(here, command), Ask)):
        said.insert(0, t("Once a GM approves:"))
    written, changed = command.parts[0].values, [piece for piece in new.gear if piece not in old.gear]
    for piece in changed:
        said += remarks.explained(t, new, piece, here.fight.conditions)
        if isinstance(piece, Weapon | Item) and "condition" in written:
            definitions.offer_standard(work, here.fight.campaign, piece.condition)
    if command.do == "add" or (
        command.do == "amend" and remarks.needs_warnings(old, edited_form(old, command), written)
    ):
        for piece in changed:
            said += await gear_warnings(work, here.fight.campaign, new, piece)
    return said


async def _edited(
    work: UnitOfWork, campaign: Campaign, typed: str, *, several: bool
) -> tuple[list[SheetRow], list[int]]:
    """Return the named sheets, and the ids of the named copies that no named template will reach."""
    listing, names, copies = await known_sheets(work, campaign), [], []
    for name in dict.fromkeys(split(typed) if several else [typed]):
        if copy := await _named_copy(work, name, listing):
            copies.append(copy[0].unit(copy[1]))
        else:
            names.append(name)
    if several:
        filed = await lookup.listed_sheets(work, campaign, ",".join(names)) if names else []
    else:
        numbers = [named_sheet(work, campaign, name, listing).number for name in names]
        filed = list((await sheets.load(work.db, campaign, numbers)).values())
    if not work.caller.runs(campaign) and (other := next((f for f in filed if f.sheet.owner != work.actor), None)):
        raise NotYourSheet(name=other.sheet.name)
    return filed, [*{unit.id: None for unit in copies if unit.source not in (each.number for each in filed)}]


async def _prepare(here: FightContext, number: int, change: Callable[[Sheet], Refit]) -> tuple[Refit, list[str]]:
    """Return the command that edits the sheet as its waiting changes would leave it, with remarks."""
    work, campaign = here.work, here.fight.campaign
    waiting = await requests.gathering_for(here, number)
    sheet = gathering.as_asked(here.unit(number).sheet, waiting)
    command = replace(edits.with_known_condition(work.t, campaign, change(sheet)), targets=(number,))
    if number > 0 and command.do == "set" and "name" in command.parts[0].values:  # now, and not at a GM's approval
        await sheet_changes.check_names_and_limits(work, here.fight, [SheetRow(number, refit(sheet, command))], set())
    said = await _remarks(here, sheet, command, gathers=waiting is not None)
    linked = command.do == "set" and command.parts[0].values.get("portrait")
    if linked and await portraits.uploaded(work, campaign, here.unit(number).source):
        said.append(work.t("Its uploaded portrait comes first. `/sheet portrait` with `remove` takes that off."))
    return command, said


async def edit(work: UnitOfWork, typed: str, change: Callable[[Sheet], Refit], *, several: bool = False) -> Post | None:
    """Edit the named sheet or copy with the command that `change` builds. A player's edit may become a request.

    With `several`, `typed` is a list, of which all are edited or none.
    """
    campaign, answers, said = await work.campaign(), list[Post | None](), list[str]()
    filed, copies = await _edited(work, campaign, typed, several=several)

    async def take(here: FightContext, numbers: Sequence[int]) -> None:
        commands, listed = [], len(filed) + len(copies) > 1
        for number in numbers:
            name = here.unit(number).name
            try:
                command, remarked = await _prepare(here, number, change)
            except Refusal as refusal:
                if not listed:
                    raise
                raise edits.NotForAll(name=name) from refusal
            commands.append(command)
            said.extend(dotted(listed and bold(name), each) for each in remarked)
        answers.append(await _apply(here, commands))

    if copies:
        await take(await load_fight(work), copies)
    async for here, group in grouped_by_fight(work, campaign, (each for each in filed if each.sheet.lasting)):
        await take(here, [each.number for each in group])
    for template in (each.number for each in filed if not each.sheet.lasting):
        await take(await load_holder(work, campaign, [template]), [template])
    told = lines(dict.fromkeys(answer.text for answer in answers if answer))
    reply = remarks.with_remarks(work, Post(told) if told else None, said)
    if not reply or SHEETS.of(campaign.options.settings) == "free":
        return reply
    now = await sheets.load(work.db, campaign, [each.number for each in filed])
    return await submitting.with_offer(work, campaign, reply, list(now.values()))


async def _apply(here: FightContext, commands: Sequence[Refit]) -> Post | None:
    """Take the step. A change to a template, which comes alone, also reaches its copies in this channel's fight."""
    work, command = here.work, commands[0]
    sheet = here.unit(number := command.targets[0]).sheet
    template = number > 0 and not sheet.lasting and command.do != "delete"
    if template and (fight := await work.fight_here()):
        copies = tuple(u.id for u in fight.state.units if u.source == number and u.status not in ("dying", "dead"))
        edited = refit(sheet, command)
        if copies and not edited.lasting and edited.status != "dying":
            also = [(SheetRow(number, sheet), SheetRow(number, edited))]
            return await steps.take(
                FightContext(work, fight), replace(command, targets=copies, template=sheet.name), also=also
            )
    whole = [await requests.with_those_left_in_camp(here, each) for each in commands]
    return await steps.take(here, Batch(commands=tuple(whole)))


async def fit(work: UnitOfWork, typed: str, gear: type[Form], /, **values: Value) -> Post | None:
    return await edit(work, typed, lambda old: edits.add(work.t, old, gear.KIND, values))


async def set_crew(work: UnitOfWork, typed: str, station: str, player: int | None) -> Post | None:
    campaign = await work.campaign()
    sheet = named_sheet(work, campaign, typed, await known_sheets(work, campaign))
    if sheet.owner is None:
        work.keep_private()
    here = await load_holder(work, campaign, [sheet.number])
    return await steps.take(here, SetCrew(targets=(sheet.number,), station=station, player=player))


async def _first_as_asked(work: UnitOfWork, filled: Filled) -> Sheet:
    """Return the first sheet of the list that is being typed, with the caller's changes that wait."""
    typed, campaign = split(filled.get("sheet", ""))[0], await work.campaign()
    filed, _ = await _edited(work, campaign, typed, several=True)
    if not filed:
        return await find(work, typed)
    here = await load_holder(work, campaign, [number := filed[0].number])
    return gathering.as_asked(here.unit(number).sheet, await requests.gathering_for(here, number))


async def suggest_gear(work: UnitOfWork, filled: Filled) -> Choices:
    sheet = await _first_as_asked(work, filled)
    return suggestions.translated(work, (piece.name for piece in sheet.gear), work.t.words.gear)


async def suggest_droppable(work: UnitOfWork, filled: Filled) -> Choices:
    sheet = await find(work, filled.get("sheet", ""))
    return [*await suggest_gear(work, filled), *((name, name) for name in sheet.added_counters)]


async def suggest_fields(work: UnitOfWork, filled: Filled) -> Choices:
    sheet = await _first_as_asked(work, filled)
    form, names = edits.editable(work.t, sheet, filled.get("gear"))
    return suggestions.translated(work, names, terms.fields_of(work.t, form.KIND))
