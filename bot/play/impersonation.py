"""Marking the posts of a player's character whose name could pass for the narrator's or a known NPC's.

An NPC that is still a secret does not count, or a player could test guesses at its name.
"""

import re
import unicodedata
import zlib
from dataclasses import replace

from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.narration.signatures import Signed
from bot.storage import campaigns, fights, sheets
from bot.storage.records import Campaign, Fight
from rules.events import Event
from rules.names import REMEMBERED, Gone, loose

FIGHTS = 20  # the latest, in which an NPC is looked for
_GM_TITLES = {"gamemaster", "dungeonmaster", "dm", "maitredujeu", "meneurdejeu", "mestredojogo", "mestredejogo"}


def _key(name: str) -> str:
    """Return the name without its punctuation, invisible characters or a copy's number."""
    return "".join(filter(str.isalnum, loose(re.sub(r"\s\d+$", "", name)))) or name


def _checksum(name: str) -> int:
    return zlib.crc32(_key(name).encode())


async def remember_gm_voice(work: UnitOfWork, campaign: Campaign, name: str) -> None:
    """Note a name that a GM has spoken under, which may have no sheet."""
    if (checksum := _checksum(name)) not in (known := campaign.options.gm_voices):
        options = replace(campaign.options, gm_voices=(*known, checksum)[-REMEMBERED:])
        await campaigns.save(work.db, replace(campaign, options=options))


def is_gm_voice(campaign: Campaign, name: str) -> bool:
    return _checksum(name) in campaign.options.gm_voices


def _is_narrator_name(work: UnitOfWork, name: str) -> bool:
    """Return whether the name could pass for the narrator's, a GM's or the bot's."""
    key, words = _key(name), {_key(word) for word in re.findall(r"\w+", name)}
    titled = any(_key(t("Narrator")) in key or _key(t("GM")) in (key, *words) for t in work.games.languages)
    return titled or key in _GM_TITLES or "roundkeeper" in key


def _is_disguised(name: str) -> bool:
    """Return whether a word in Latin letters has a Greek, Cyrillic or invisible one among them."""
    for word in name.split():
        scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
        invisible = any(unicodedata.category(letter) == "Cf" for letter in word)
        if "LATIN" in scripts and (invisible or scripts & {"CYRILLIC", "GREEK"}):
            return True
    return False


def _shows_npc(fight: Fight, name: str) -> bool:
    return any(unit.npc and not unit.hidden and _key(unit.name) == _key(name) for unit in fight.state.units)


async def _is_known_npc_name(here: FightContext, name: str) -> bool:
    db, campaign = here.work.db, here.fight.campaign
    if is_gm_voice(campaign, name) or (not here.fight.is_camp and _shows_npc(here.fight, name)):
        return True
    namesakes = [s.name for s in await sheets.listing(db, campaign.id) if not s.owner and _key(s.name) == _key(name)]
    left = {Gone.of(each) for namesake in namesakes for each in (namesake, f"{namesake} 1")}
    latest = await fights.of_campaign(db, campaign.id, FIGHTS) if namesakes else []
    return any(_shows_npc(fight, name) or not left.isdisjoint(fight.state.gone) for fight in latest)


async def mark_if_misleading(here: FightContext, event: Event, owner: int | None) -> Event:
    """Return the event, marked as its owner's if its unit's name could pass for the GM's."""
    work, fight, who = here.work, here.fight, event.unit
    gms = {*fight.campaign.options.gms, fight.gm, work.actor if here.gm else None}
    if who is None or owner is None or owner in gms:
        return event
    if not (_is_disguised(who.name) or _is_narrator_name(work, who.name) or await _is_known_npc_name(here, who.name)):
        return event
    t = work.games.translator_for(fight.campaign)
    marked = replace(who, name=t("{name} (player)", name=who.name))
    return replace(event, unit=marked, seen=event.seen | Signed(played_by=owner).by_visibility()[0])
