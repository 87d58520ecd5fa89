"""Autocomplete. Each source lists (value, label) from what the caller may know, and `matching` narrows them."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping

from bot.core import definitions
from bot.core.fight import FightContext, load_fight
from bot.core.lookup import known_sheets
from bot.core.messages.telling import bar
from bot.core.work import UnitOfWork
from bot.storage import campaigns
from bot.text import terms
from bot.text.markup import clip, dotted
from bot.text.vocabulary import Terms
from rules.encounter import PARTY, zone_of
from rules.encounter.zones import ways_from
from rules.names import fold, loose
from rules.refusal import Refusal

Filled = Mapping[str, str]  # the command's options so far; the one being typed is under ""
Choices = Iterable[tuple[str, str]]
Source = Callable[[UnitOfWork, Filled], Awaitable[Choices]]
MOST, LENGTH = 25, 100
_LABEL_SUFFIX = re.compile(r"\s[▰▱]|\s·\s")  # what a label adds to its value begins with one of these


async def matching(source: Source, work: UnitOfWork, filled: Filled, *, several: bool = False) -> list[tuple[str, str]]:
    """Return the choices that match what is typed. With `several`, complete the last name of a list."""
    done, _, typed = filled[""].rpartition(",") if several else ("", "", filled[""])
    try:
        choices = list(dict(await source(work, filled)).items())
    except Refusal:
        return []
    wanted, chosen = loose(typed[:LENGTH]), {fold(name) for name in done.split(",")}
    found = [
        (value, label) for value, label in choices if fold(value) not in chosen and wanted in loose(f"{value} {label}")
    ]
    found.sort(key=lambda choice: not loose(choice[0]).startswith(wanted))
    lead = f"{done.strip()}, " if done.strip() else ""
    return [(lead + value, clip(lead + label, LENGTH)) for value, label in found if len(lead + value) <= LENGTH][:MOST]


def labelled(typed: str) -> bool:
    """Return whether the text looks like a label, which Discord sends once an option is edited or pasted."""
    return bool(_LABEL_SUFFIX.search(typed)) or typed.endswith(("…", ")")) or " #" in typed


async def unlabelled(source: Source, work: UnitOfWork, filled: Filled, typed: str, *, several: bool = False) -> str:
    """Return the value whose label was typed, even if its health or distance is out of date. A value always wins."""

    def head(label: str) -> str:
        return fold(_LABEL_SUFFIX.split(label)[0])

    async def value_of(text: str) -> str:
        try:
            choices = dict(await source(work, {**filled, "": _LABEL_SUFFIX.split(text)[0]}))
        except Refusal:
            return text
        start = fold(text.removesuffix("…"))
        tries = (
            [value for value in choices if fold(value) == fold(text)],
            [value for value, label in choices.items() if fold(label).startswith(start)],
            [value for value, label in choices.items() if head(label) == head(text)],
        )
        found = next(filter(None, tries), [])
        return found[0] if len(found) == 1 else _LABEL_SUFFIX.split(text)[0] if "▰" in text or "▱" in text else text

    if len(typed) > 20 * LENGTH:
        return typed
    parts = typed.split(",") if several else [typed]
    return ",".join([await value_of(part.strip()) if labelled(part) else part for part in parts])


def translated(work: UnitOfWork, words: Iterable[str], vocabulary: Terms) -> Choices:
    return [(word, terms.plain(work.t, vocabulary, word)) for word in words]


def units_of(here: FightContext) -> Choices:
    units = sorted(here.units, key=lambda unit: (not unit.able, here.plays(unit)))
    all_zones = here.state.zones
    return [(u.name, dotted(f"{u.name} {bar(u.sheet.band)}", all_zones and zone_of(all_zones, u).name)) for u in units]


async def units(work: UnitOfWork, _: Filled) -> Choices:
    return units_of(await load_fight(work))


async def own_units(work: UnitOfWork, _: Filled) -> Choices:
    here = await load_fight(work)
    own = [*here.own_waiting(), *(unit for unit in here.units if here.gm or work.actor in unit.players)]
    return [(unit.name, unit.name) for unit in own]


async def units_or_sheets(work: UnitOfWork, _: Filled) -> Choices:
    if fight := await work.fight_here():
        return units_of(FightContext(work, fight))
    return [(s.name, s.name) for s in await known_sheets(work, await work.campaign()) if s.lasting and not s.dead]


def or_groups(source: Source) -> Source:
    """Return the source with the sides and `all` added to its choices."""

    async def widened(work: UnitOfWork, filled: Filled) -> Choices:
        fight = await work.fight_here()
        sides = [unit.side for unit in FightContext(work, fight).units] if fight else [PARTY]
        return [*await source(work, filled), *translated(work, sides, terms.SIDES), ("all", work.t("everyone"))]

    return widened


async def hidden_units(work: UnitOfWork, _: Filled) -> Choices:
    return [(unit.name, unit.name) for unit in (await load_fight(work)).units if unit.hidden]


async def any_sheets(work: UnitOfWork, _: Filled) -> Choices:
    listing = sorted(await known_sheets(work, await work.campaign()), key=lambda s: (s.dead, s.owner != work.actor))
    return [
        (sheet.name, dotted(sheet.name, not sheet.system and terms.plain(work.t, work.t.words.kinds, sheet.kind)))
        for sheet in listing
    ]


async def sheets_or_party(work: UnitOfWork, filled: Filled) -> Choices:
    party = translated(work, [PARTY], terms.SIDES) if work.caller.runs(await work.campaign()) else ()
    return [*party, *await any_sheets(work, filled)]


async def weapons(work: UnitOfWork, filled: Filled) -> Choices:
    unit = (await load_fight(work)).actor(filled.get("unit"))
    return translated(work, (weapon.name for weapon in reversed(unit.sheet.arsenal) if weapon.name), work.t.words.gear)


async def means_of_attack(work: UnitOfWork, filled: Filled) -> Choices:
    items = (await load_fight(work)).actor(filled.get("unit")).sheet.items
    return [*await weapons(work, filled), *((item.name, item.name) for item in items if item.attacks and not item.when)]


async def types(work: UnitOfWork, filled: Filled) -> Choices:
    return translated(work, terms.TYPES, terms.TYPES)


async def sides(work: UnitOfWork, filled: Filled) -> Choices:
    here = await load_fight(work)
    return translated(work, [*terms.SIDES, *(unit.side for unit in here.units)], terms.SIDES)


async def known_conditions(work: UnitOfWork, filled: Filled) -> Choices:
    defined = await definitions.known(work, await work.campaign())
    return translated(work, [*(each.name for each in defined), *work.t.words.conditions], work.t.words.conditions)


async def zones(work: UnitOfWork, _: Filled) -> Choices:
    return [(zone.name, zone.name) for zone in (await load_fight(work)).state.zones]


async def places(work: UnitOfWork, filled: Filled) -> Choices:
    """Return the zones that the acting unit has a way to, nearest first."""
    here = await load_fight(work)
    if not (all_zones := here.state.zones):
        return []
    ways = ways_from(all_zones, zone_of(all_zones, here.actor(filled.get("unit"))).name)
    return [(name, dotted(name, work.t("distance {number}", number=len(way)))) for name, way in ways.items() if way]


async def games(work: UnitOfWork, filled: Filled) -> Choices:
    covering = await campaigns.covering(work.db, work.caller.scope)
    return [(game.rules.name, game.title) for game in work.games.all_of(covering[0] if covering else None)]
