"""Finding the giver, the gift and the recipients that were typed, among what the caller may know."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core import lookup, suggestions
from bot.core.fight import FightContext
from bot.core.matching import ECHO, pick, pick_exact, pick_word, split
from bot.core.refusals import AmbiguousName, NotYourSheet
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.gifts import loot, messages
from bot.narration.gifts import in_sight
from bot.play import gifts, steps
from bot.storage import sheets
from bot.storage.records import Campaign, SheetSummary
from bot.text import terms
from bot.text.markup import clip, dotted
from bot.text.post import Post, lines
from rules.commands import Give, Loot
from rules.encounter import Unit
from rules.gifts import movable
from rules.names import fold, same
from rules.refusal import Refusal
from rules.sheet import Sheet


@dataclass(frozen=True)
class Giver:
    number: int
    name: str
    sheet: Sheet
    fell_in: int = 0  # when its fight started, if it is loot
    shown: Sequence[str] | None = None  # all that the caller knows it to have; None for everything

    @property
    def is_template(self) -> bool:
        return self.number > 0 and not self.sheet.lasting

    @property
    def counters(self) -> list[str]:
        return [level.name for level in self.sheet.counters.values()]

    @property
    def names(self) -> list[str]:
        """All that it has, even what cannot be given, so that a refusal can say why."""
        gear = (piece.name for piece in (*self.sheet.innate, *self.sheet.gear) if piece.name)
        return list(dict.fromkeys((*gear, *self.counters)))


async def _npcs_here(work: UnitOfWork) -> list[Unit]:
    fight = await work.fight_here()
    return [unit for unit in FightContext(work, fight).units if unit.npc and not unit.released] if fight else []


async def _fallen(work: UnitOfWork, campaign: Campaign) -> list[Giver]:
    if not (fight := await loot.last_fight(work, campaign)):
        return []
    gm, fallen = work.caller.runs(campaign), await loot.fallen_in(work, fight)
    return [
        Giver(u.id, u.name, u.sheet, fight.started_at, None if gm else [w.name for w in in_sight(u)]) for u in fallen
    ]


async def _named_giver(work: UnitOfWork, campaign: Campaign, typed: str) -> Giver:
    """Return the giver of that name, or refuse one that is not the caller's to give from."""
    gm, listing = work.caller.runs(campaign), await lookup.known_sheets(work, campaign)
    present, fallen = [Giver(u.id, u.name, u.sheet) for u in await _npcs_here(work)], await _fallen(work, campaign)
    # Of namesakes, the last wins. A GM means a template before its fallen copy.
    ranked: Sequence[Giver | SheetSummary] = (*fallen, *listing, *present) if gm else (*present, *fallen, *listing)
    found = pick(typed, {fold(each.name): each for each in ranked}.values(), lambda each: each.name)
    if not isinstance(found, Giver):
        if not gm and found.owner != work.actor:
            raise NotYourSheet(name=found.name)
        return Giver(
            found.number, found.name, (await sheets.load(work.db, campaign, [found.number]))[found.number].sheet
        )
    if not (gm or found.fell_in):
        raise messages.NotFallen(name=found.name)
    return found


async def _default_givers(work: UnitOfWork, campaign: Campaign) -> list[Giver]:
    """Return the caller's living sheets and, for a GM, the first templates."""
    listing = [sheet for sheet in await lookup.known_sheets(work, campaign) if not sheet.dead]
    numbers = [s.number for s in listing if s.owner == work.actor] + [s.number for s in listing if not s.lasting]
    filed = await sheets.load(work.db, campaign, numbers[: sheets.MAX_INLINE])
    return [Giver(number, each.sheet.name, each.sheet) for number, each in filed.items()]


def _thing(work: UnitOfWork, giver: Giver, typed: str) -> str:
    """Return the giver's gear or counter that was meant. What the caller has not seen takes its whole name."""
    if found := same(typed[: 2 * ECHO], giver.names):
        return found[0]
    try:
        return pick_word(work.t, typed, giver.names if giver.shown is None else giver.shown, work.t.words.gear)
    except AmbiguousName:
        raise
    except Refusal:
        raise messages.NothingCalled(name=giver.name, text=clip(typed, ECHO)) from None


async def _only_giver(work: UnitOfWork, campaign: Campaign, what: str, recipients: Sequence[int]) -> Giver:
    """Return the one default giver that has the gift. A whole name beats the start of one."""
    every = await _default_givers(work, campaign)
    every = [giver for giver in every if [giver.number] != recipients] or every
    if len(every) == 1 and not every[0].is_template:
        return every[0]
    having = [giver for giver in every if same(what[: 2 * ECHO], giver.names)]
    for giver in () if having else every:
        with suppress(messages.NothingCalled):
            having += [giver] if _thing(work, giver, what) else []
    if len(having) > 1:
        raise messages.WhichGiver(names=[giver.name for giver in having])
    if not having:
        raise messages.NoGiver(text=clip(what, ECHO))
    return having[0]


async def _recipients(work: UnitOfWork, campaign: Campaign, typed: str) -> dict[int, int | None]:
    """Return the ids of the named sheets and NPCs, each with the fight that holds it, if it is a sheet."""
    npcs, found = await _npcs_here(work), dict[int, int | None]()
    played = [sheet.name for sheet in await lookup.known_sheets(work, campaign) if sheet.owner is not None]
    for name in dict.fromkeys(split(typed)):
        if not same(name, played) and (unit := pick_exact(name, npcs, lambda unit: unit.name)):
            found[unit.id] = (await work.fight()).id
        else:
            found |= {each.number: each.encounter for each in await lookup.listed_sheets(work, campaign, name)}
    return found


def _gift(work: UnitOfWork, giver: Giver, what: str, amount: int | None) -> Give:
    name = _thing(work, giver, what)
    gift = Give(targets=(), giver=giver.number)
    gift = Loot(targets=(), giver=giver.number, fell_in=giver.fell_in) if giver.fell_in else gift
    is_gear = any(piece.name == name for piece in giver.sheet.gear)
    if name in giver.counters and not (is_gear and amount is None):
        if amount is None:
            raise messages.HowMuch(term=name)
        return replace(gift, counter=name, quantity=amount)
    if amount not in (None, 1):
        raise messages.NoAmountOfGear(item=name)
    return replace(gift, item=name)


async def give(work: UnitOfWork, what: str, to: str, amount: int | None, source: str) -> Post | None:
    """Make the gift, or ask for it. A template's copies take a step in each fight that holds a recipient."""
    campaign = await work.campaign()
    places = await _recipients(work, campaign, to)
    giver = await (_named_giver(work, campaign, source) if source else _only_giver(work, campaign, what, [*places]))
    gift = _gift(work, giver, what, amount)
    targets = [number for number in places if number != giver.number or giver.fell_in] or [*places]  # as in `party`
    played = {sheet.number for sheet in await lookup.known_sheets(work, campaign) if sheet.owner is not None}
    if work.caller.runs(campaign) and not played.issuperset((giver.number, *targets)):
        work.keep_private()
    answers = []
    for place in dict.fromkeys(map(places.get, targets)) if giver.is_template else [None]:
        part = replace(gift, targets=tuple(n for n in targets if not giver.is_template or places[n] == place))
        answers.append(await steps.take(await gifts.holder(work, campaign, part), part))
    return Post(text) if (text := lines(dict.fromkeys(answer.text for answer in answers if answer))) else None


async def suggest_things(work: UnitOfWork, filled: Filled) -> Choices:
    campaign, t, typed = await work.campaign(), work.t, filled.get("from")
    givers = [await _named_giver(work, campaign, typed)] if typed else await _default_givers(work, campaign)
    choices: list[tuple[str, str]] = []
    for giver in givers:
        levels = [level for level in giver.sheet.counters.values() if not level.renews and giver.shown is None]
        gear = [piece.name for piece in movable(giver.sheet)] if giver.shown is None else giver.shown
        choices += ((name, dotted(terms.plain(t, t.words.gear, name), giver.name)) for name in gear)
        choices += ((level.name, dotted(level.name, t.number(level.left), giver.name)) for level in levels)
    return choices


async def suggest_recipients(work: UnitOfWork, filled: Filled) -> Choices:
    npcs = (unit.name for unit in await _npcs_here(work) if unit.able)
    return [*await suggestions.sheets_or_party(work, filled), *((name, name) for name in npcs)]


async def suggest_givers(work: UnitOfWork, _: Filled) -> Choices:
    campaign = await work.campaign()
    gm, listing = work.caller.runs(campaign), await lookup.known_sheets(work, campaign)
    own = [sheet for sheet in listing if gm or sheet.owner == work.actor]
    return [
        (each.name, each.name)
        for each in (*await _fallen(work, campaign), *(await _npcs_here(work) if gm else ()), *own)
    ]
