"""Autocomplete. Each source lists (value, label) from what the caller may know, and `matching` narrows them."""

from collections.abc import Awaitable, Callable, Iterable, Mapping

from bot.core import settings
from bot.core.fight import FightContext, load_fight
from bot.core.matching import pick_word
from bot.core.messages.telling import bar
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.desk import decisions
from bot.features.fights import service as encounters
from bot.features.sheets import service as sheets
from bot.storage import fights
from bot.text import settings as setting_words
from bot.text import terms, values
from bot.text.markup import clip, dotted
from rules.names import fold
from rules.refusal import Refusal

Filled = Mapping[str, str]  # the command's options so far; the one being typed is under ""
Choices = Iterable[tuple[str, str]]
Source = Callable[[UnitOfWork, Filled], Awaitable[Choices]]
MOST, LENGTH = 25, 100


async def matching(source: Source, work: UnitOfWork, filled: Filled, *, several: bool = False) -> list[tuple[str, str]]:
    """With `several`, completes the last name of a list that has commas."""
    done, _, typed = filled[""].rpartition(",") if several else ("", "", filled[""])
    try:
        choices = list(dict(await source(work, filled)).items())
    except Refusal:
        return []
    wanted, chosen = fold(typed[:LENGTH]), {fold(name) for name in done.split(",")}
    found = [
        (value, label) for value, label in choices if fold(value) not in chosen and wanted in fold(f"{value} {label}")
    ]
    found.sort(key=lambda choice: not fold(choice[0]).startswith(wanted))
    lead = f"{done.strip()}, " if done.strip() else ""
    return [(lead + value, clip(lead + label, LENGTH)) for value, label in found if len(lead + value) <= LENGTH][:MOST]


def _words(work: UnitOfWork, words: Iterable[str], vocabulary: terms.Terms) -> Choices:
    return [(word, terms.plain(work.t, vocabulary, word)) for word in words]


def _units(here: FightContext) -> Choices:
    units = sorted(here.units, key=lambda unit: (not unit.able, here.plays(unit)))
    return [(unit.name, f"{unit.name} {bar(unit.sheet.band)}") for unit in units]


async def units(work: UnitOfWork, _: Filled) -> Choices:
    return _units(await load_fight(work))


async def own_units(work: UnitOfWork, _: Filled) -> Choices:
    here = await load_fight(work)
    own = [*here.own_waiting(), *(unit for unit in here.units if here.gm or work.actor in unit.players)]
    return [(unit.name, unit.name) for unit in own]


async def units_or_sheets(work: UnitOfWork, _: Filled) -> Choices:
    if fight := await fights.running(work.db, work.caller.channel):
        return _units(FightContext(work, fight))
    return [(s.name, s.name) for s in await sheets.known(work, await work.campaign()) if s.lasting and not s.dead]


async def any_sheets(work: UnitOfWork, _: Filled) -> Choices:
    listing = sorted(await sheets.known(work, await work.campaign()), key=lambda s: (s.dead, s.owner != work.actor))
    return [(sheet.name, dotted(sheet.name, terms.plain(work.t, terms.KINDS, sheet.kind))) for sheet in listing]


async def own_sheets(work: UnitOfWork, _: Filled) -> Choices:
    return [(sheet.name, sheet.name) for sheet in await encounters.own_sheets(await load_fight(work))]


async def weapons(work: UnitOfWork, filled: Filled) -> Choices:
    unit = (await load_fight(work)).actor(filled.get("unit"))
    return _words(work, (weapon.name for weapon in reversed(unit.sheet.arsenal)), terms.GEAR)


async def items(work: UnitOfWork, filled: Filled) -> Choices:
    return [(item.name, item.name) for item in (await load_fight(work)).actor(filled.get("unit")).sheet.items]


async def gear(work: UnitOfWork, filled: Filled) -> Choices:
    return _words(work, (piece.name for piece in (await sheets.find(work, filled.get("sheet", ""))).gear), terms.GEAR)


async def repairs(work: UnitOfWork, filled: Filled) -> Choices:
    if fight := await fights.running(work.db, work.caller.channel):
        here = FightContext(work, fight)
        unit = here.named(filled.get("target", ""))
        return _words(work, unit.sheet.repairs() if here.sight.knows(unit.side) else (), terms.GEAR)
    return _words(work, (await sheets.find(work, filled.get("target", ""))).repairs(), terms.GEAR)


async def fields(work: UnitOfWork, filled: Filled) -> Choices:
    sheet = await sheets.find(work, filled.get("sheet", ""))
    form = (
        sheet.piece(pick_word(filled["gear"], (p.name for p in sheet.gear), terms.GEAR)) if "gear" in filled else sheet
    )
    names = [*(blank.name for blank in form.BLANKS), *(["owner"] if form is sheet else [])]
    return _words(work, names, terms.FIELDS)


async def types(work: UnitOfWork, filled: Filled) -> Choices:
    return _words(work, terms.TYPES, terms.TYPES)


async def sides(work: UnitOfWork, filled: Filled) -> Choices:
    here = await load_fight(work)
    return _words(work, [*terms.SIDES, *(unit.side for unit in here.units)], terms.SIDES)


async def conditions(work: UnitOfWork, filled: Filled) -> Choices:
    held = (await load_fight(work)).named(filled.get("unit", "")).conditions
    return _words(work, (condition.name for condition in held), terms.CONDITIONS)


async def known_conditions(work: UnitOfWork, filled: Filled) -> Choices:
    return _words(work, terms.CONDITIONS, terms.CONDITIONS)


async def requests(work: UnitOfWork, _: Filled) -> Choices:
    return [
        (item.key, dotted(item.request.unit.name, terms.plain(work.t, terms.REQUESTS, item.request.kind), item.key))
        for item in await decisions.pending(work)
    ]


async def running_fights(work: UnitOfWork, _: Filled) -> Choices:
    running = await fights.open_in(work.db, (await work.own_campaign()).id, limit=4 * MOST)
    gone = work.t("This fight's channel is gone.")
    return [(f"#{f.id}", dotted(encounters.label(f), f.trouble == "gone" and gone)) for f in running if f.channel]


async def own_campaigns(work: UnitOfWork, _: Filled) -> Choices:
    return [(campaign.name, campaign.name) for campaign in await campaigns.run_by_caller(work)]


async def setting_names(work: UnitOfWork, _: Filled) -> Choices:
    return [(name, f"{name} · {work.t(title)}") for name, title in setting_words.TITLES.items()]


async def setting_values(work: UnitOfWork, filled: Filled) -> Choices:
    name = settings.name(filled.get("setting", ""))
    if name not in setting_words.DURATIONS:
        return [(value, f"{value} · {setting_words.meaning(work.t, name, value)}") for value in settings.CHOICES[name]]
    offered = [filled[""].strip()] if filled[""].strip() else [setting_words.OFF, "12h", "24h", "36h", "2d", "3d", "7d"]
    return [(text, f"{text} · {setting_words.meaning(work.t, name, settings.value(name, text))}") for text in offered]


async def durations(work: UnitOfWork, filled: Filled) -> Choices:
    offered = [filled[""].strip()] if filled[""].strip() else ["2d", "7d", "14d", setting_words.OFF]
    spans = ((text, values.duration(text)) for text in offered)
    return [(text, setting_words.duration(work.t, span) if span else work.t("I am back")) for text, span in spans]
