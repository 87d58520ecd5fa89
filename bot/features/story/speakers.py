"""Whose name a post may go out under."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from bot.core.fight import FightContext, at_rest
from bot.core.matching import ECHO, pick, pick_exact
from bot.core.refusals import NearName, UnknownName
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.story.messages import NameTheSpeaker, NoDefaultVoice, NotYourVoice, NoVoice, WhichSpeaker
from bot.narration.events import Said
from bot.storage import fights, sheets, steps
from bot.storage.records import Campaign, Fight
from bot.text.markup import clip
from rules import limits
from rules.encounter import Unit
from rules.names import fold, tidy, valid_name

REMEMBERED = 20  # of a person's latest steps in a channel are searched for their last post


class Rank(IntEnum):
    """How likely it is that a writer who names nobody means this one of theirs."""

    DUE = auto()
    FIGHTING = auto()
    THIS_GAME = auto()
    CREWED = auto()
    FALLEN = auto()  # in this fight, so it may have last words
    ANY_GAME = auto()
    SURVIVOR = auto()  # it is destroyed, but whoever was inside got out
    NAMED = auto()  # hidden, or dead since an earlier fight, so never by default
    OTHER = auto()  # not theirs


@dataclass(frozen=True)
class Speaker:
    name: str
    unit: int = 0  # its id in the fight, else its sheet's number; 0 for a name alone
    sheet: int = 0
    rank: Rank = Rank.OTHER
    owner: int | None = None
    vehicle: bool = False  # its kind of sheet is not its game's first


async def _survivors(work: UnitOfWork, campaign: Campaign, dead: list[int]) -> set[int]:
    found = await sheets.load(work.db, campaign, dead) if dead else {}
    return {number for number, filed in found.items() if filed.sheet.death and filed.sheet.death.survivor}


def _is_vehicle(work: UnitOfWork, kind: str) -> bool:
    game = work.games.of_kind.get(kind)
    return bool(game and kind != game.rules.sheets[0].KIND)


async def known(work: UnitOfWork, campaign: Campaign, fight: Fight | None) -> list[Speaker]:
    """Return every speaker that the caller may name, their own first."""
    user, gm, found = work.caller.user, work.caller.runs(campaign), []
    if fight:
        here = FightContext(work, fight)
        due = {unit.id for unit in here.waiting}
        for unit in here.units:
            rank = Rank.CREWED if unit.controller != user else Rank.DUE if unit.id in due else Rank.FIGHTING
            rank = Rank.NAMED if unit.hidden else Rank.FALLEN if unit.status == "dead" else rank
            rank = rank if user in unit.players else Rank.OTHER
            found.append(
                Speaker(unit.name, unit.id, unit.source, rank, unit.sheet.owner, _is_vehicle(work, unit.sheet.KIND))
            )
    listing = await sheets.listing(work.db, campaign.id)
    survivors = await _survivors(work, campaign, [s.number for s in listing if s.dead and s.owner == user])
    for sheet in listing:
        current = work.games.system_of(sheet) == campaign.options.system
        rank = Rank.NAMED if sheet.dead else Rank.THIS_GAME if current else Rank.ANY_GAME
        rank = Rank.OTHER if sheet.owner != user else Rank.SURVIVOR if sheet.number in survivors else rank
        found.append(Speaker(sheet.name, sheet.number, sheet.number, rank, sheet.owner, _is_vehicle(work, sheet.kind)))
    ranked = sorted(
        (each for each in found if gm or each.rank < Rank.OTHER), key=lambda each: (each.rank, each.vehicle)
    )
    by_name: dict[str, Speaker] = {}
    for speaker in ranked:
        by_name.setdefault(fold(speaker.name), speaker)
    return list(by_name.values())


def likely(speakers: list[Speaker]) -> list[Speaker]:
    """Return the speakers of the best rank, unless they are ones that must be named."""
    best = [each for each in speakers if each.rank == speakers[0].rank < Rank.NAMED]
    return [each for each in best if each.vehicle == best[0].vehicle]


def choose(speakers: list[Speaker], typed: str | None, *, gm: bool) -> Speaker:
    """Return the named speaker, else the only likely one, or refuse. A GM may also name one that has no sheet."""
    if not (typed and typed.strip()):
        if len(own := likely(speakers)) > 1:
            raise WhichSpeaker(names=[speaker.name for speaker in own])
        if not own:
            names = [speaker.name for speaker in speakers]
            raise NameTheSpeaker() if gm else NoDefaultVoice(names=names) if names else NoVoice()
        return own[0]
    if gm:  # never by a prefix, which could bring out an NPC that they did not mean
        return pick_exact(typed, speakers, lambda speaker: speaker.name) or _sheetless_speaker(typed)
    if not speakers:
        raise NoVoice()
    try:
        return pick(typed, speakers, lambda speaker: speaker.name)
    except (UnknownName, NearName):
        raise NotYourVoice(text=clip(typed, ECHO), names=[speaker.name for speaker in speakers]) from None


def _sheetless_speaker(typed: str) -> Speaker:
    name = tidy(typed, limits.NAME)
    valid_name(name.replace(",", " "))  # it is never in a list, so it may hold a comma
    return Speaker(name)


async def for_caller(work: UnitOfWork) -> tuple[list[Speaker], bool]:
    """Return the caller's speakers in this channel, and whether the caller is a GM."""
    fight = await fights.running(work.db, work.caller.channel)
    campaign = fight.campaign if fight else await work.campaign()
    return await known(work, campaign, fight), work.caller.runs(campaign)


async def last_spoken_as(work: UnitOfWork, speakers: list[Speaker], *, gm: bool) -> str | None:
    """Return whom the caller last spoke as in this channel, if since its fight began and they still can."""
    if not gm and len(speakers) < 2:
        return None
    fight = await fights.running(work.db, work.caller.channel)
    for step in await steps.latest_by(work.db, work.caller.user, work.caller.channel, REMEMBERED):
        if fight and step.encounter != fight.id:
            break
        for who in (event.unit for event in step.record.events if event.kind == Said.KIND and event.unit):
            speaker = next((each for each in speakers if each.name == who.name), None)
            return (
                who.name
                if (speaker.rank not in (Rank.SURVIVOR, Rank.NAMED) if speaker else gm and not who.id)
                else None
            )
    return None


async def suggest(work: UnitOfWork, _: Filled) -> Choices:
    return [(speaker.name, speaker.name) for speaker in (await for_caller(work))[0]]


async def unit_of(here: FightContext, speaker: Speaker) -> Unit | None:
    """Return the speaker's unit in this fight, else one made of its sheet. A name alone has none."""
    units: Sequence[Unit] = here.state.units
    if unit := next((unit for unit in units if unit.id == speaker.unit), None):
        return unit
    work, campaign = here.work, here.fight.campaign
    if not (filed := (await sheets.load(work.db, campaign, [speaker.sheet])).get(speaker.sheet)):
        return None
    return at_rest(work, campaign, filed)
