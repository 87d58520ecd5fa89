"""An archive as checked values, ready to store. It is a user's file, so nothing in it is taken on trust."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from bot.core import pictures
from bot.core.refusals import GameMissing
from bot.core.registry import Registry
from bot.features.archives import archive, bulk, messages, soundness
from bot.features.archives.archive import CampaignLine, FightLine, PictureLine, SheetLine, StepLine, Stored, text_of
from bot.features.archives.soundness import require
from bot.storage import codec
from bot.storage.codec import Codec
from bot.storage.pictures import Picture
from bot.storage.records import CampaignOptions, Filed, Record
from rules import limits
from rules.commands import Batch
from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.engine import apply
from rules.names import fold, tidy, valid_name
from rules.play import Context
from rules.refusal import Refusal
from rules.scenes import Scene

MOST_FIGHTS = 10_000
NAME_ROOM = 100
SLICE = 10
LONGEST_LISTS = {"events": 20_000, "faces": 100_000}  # in one step
T = TypeVar("T", Record, Encounter[Any])


@dataclass
class Arriving:
    """A fight or a camp, with its latest state."""

    line: FightLine
    state: Encounter[Any]
    revision: int = 0
    shows: int = 0
    last_step: int = 0


class PackedStep(NamedTuple):
    """As small as can be, since all of a campaign's are in memory at once. Past the first two, these are columns."""

    fight: int  # its key
    here: bool
    revision: int
    parent: int
    shows: int
    voided: bool
    actor_id: int | None
    actor_name: str
    at: int
    state: bytes
    record: bytes


@dataclass
class Unpacked:
    name: str
    options: CampaignOptions
    fights: dict[int, Arriving] = field(default_factory=dict)
    sheets: list[Filed] = field(default_factory=list)  # held by a fight's key
    steps: list[PackedStep] = field(default_factory=list)
    pictures: list[tuple[Picture, list[int]]] = field(default_factory=list)  # each with the sheets that have it
    scenes: list[Scene] = field(default_factory=list)


def unpack(games: Registry, content: bytes) -> Unpacked:
    try:
        return _unpack(games, content)
    except (
        messages.ArchiveForeign,
        messages.ArchiveDamaged,
        messages.ArchiveNewer,
        messages.ArchiveTooLarge,
        GameMissing,
    ):
        raise
    # The checks run the codecs, the views and the narration on its values: whatever they raise means the same.
    except (Refusal, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError, RuntimeError):
        raise messages.ArchiveInconsistent() from None


def _unpack(games: Registry, content: bytes) -> Unpacked:
    lines, sheets = archive.read(content), soundness.Sheets()
    first = next(lines, None)
    if not isinstance(first, CampaignLine):
        raise messages.ArchiveDamaged()
    whole = Unpacked(valid_name(first.name), codec.OPTIONS.loads(text_of(first.charter)))
    require(games[whole.options.system] and 0 <= whole.options.last_sheet < soundness.COUNTER)
    soundness.chosen_settings(games, whole.options.settings)
    soundness.conditions(whole.options.conditions)
    require(len(whole.options.away) <= MOST_FIGHTS)
    soundness.users(whole.options.away)
    soundness.times(whole.options.away.values())
    room = pictures.CAMPAIGN_BYTES
    for line in lines:
        if isinstance(line, FightLine):
            require(line.key not in whole.fights and games[line.system] and len(whole.fights) < MOST_FIGHTS)
            whole.fights[line.key] = Arriving(line, Encounter(system=line.system))
        elif isinstance(line, SheetLine):
            sheet = games.codecs.sheet(line.kind).loads(text_of(line.sheet))
            require(0 < line.number <= whole.options.last_sheet and len(whole.sheets) < limits.SHEETS)
            sheets.check(sheet)
            whole.sheets.append(Filed(line.number, sheet, line.fight))
        elif isinstance(line, PictureLine):
            picture, room = line.picture, room - len(line.picture.data)
            require(room >= 0 and len(whole.pictures) < pictures.CAMPAIGN_PICTURES and pictures.is_clean(picture.data))
            require(all(0 < number <= whole.options.last_sheet for number in line.sheets))
            whole.pictures.append((picture, line.sheets))
        elif isinstance(line, archive.SceneLine):
            require(len(whole.scenes) < limits.SCENES)
            whole.scenes.append(scene := codec.SCENE.loads(text_of(line.scene)))
            soundness.scene(games, scene, whole.options.last_sheet)
        elif isinstance(line, StepLine):
            _step(games, whole, line, sheets)
        else:
            raise messages.ArchiveDamaged()
    _check_whole(games, whole)
    return whole


def _in_slices(reader: Codec[T], stored: Stored) -> T:
    """A state or a record, its long lists a slice at a time: pydantic builds every error before it raises one."""
    version, body = stored
    require(len(body) <= archive.MOST_KEYS)
    long = {name: items for name, items in body.items() if isinstance(items, list) and len(items) > SLICE}
    whole = reader.loads(text_of((version, body | dict.fromkeys(long, ()))))
    plain = {name: value for name, value in body.items() if not isinstance(value, list | dict)}
    for name, items in long.items():
        require(len(items) <= LONGEST_LISTS.get(name, 3 * limits.SHEETS))
        texts = (text_of((version, plain | {name: items[at : at + SLICE]})) for at in range(0, len(items), SLICE))
        joined: dict[str, Any] = {name: tuple(item for text in texts for item in getattr(reader.loads(text), name))}
        whole = replace(whole, **joined)
    return whole


def _step(games: Registry, whole: Unpacked, line: StepLine, sheets: soundness.Sheets) -> None:
    fight = whole.fights[line.fight]
    system, last_sheet = fight.line.system, whole.options.last_sheet
    require(line.revision == fight.revision + 1 and line.parent == fight.shows and line.shows <= line.revision)
    state, record = _in_slices(games.codecs.state(system), line.state), _in_slices(codec.RECORD, line.record)
    require(state.system == system and (state.phase == "camp") == fight.line.camp)
    soundness.state(games, state, sheets, last_sheet)
    soundness.events(games, system, record.events)
    soundness.chosen_settings(games, record.settings)
    soundness.conditions([each for each in record.conditions.values() if each])
    for change in record.sheets:
        require(0 < change.number <= last_sheet and (change.before or change.after))
        for copy in filter(None, (change.before, change.after)):
            sheets.check(games.codecs.sheet(copy.kind).loads(bulk.checked(copy.data.encode(), bulk.VALUE).decode()))
    fight.state, fight.revision, fight.shows, fight.last_step = state, line.revision, line.shows, len(whole.steps)
    whole.steps.append(
        PackedStep(
            fight=line.fight,
            here=line.here,
            revision=line.revision,
            parent=line.parent,
            shows=line.shows,
            voided=line.voided,
            actor_id=line.actor,
            actor_name=tidy(line.actor_name, NAME_ROOM),
            at=line.at,
            state=games.codecs.state(system).pack(state),
            record=codec.RECORD.pack(replace(record, shared=record.shared or line.shared)),
        )
    )


def _check_whole(games: Registry, whole: Unpacked) -> None:
    fights = whole.fights.values()
    require(all(fight.revision for fight in fights))
    soundness.distinct(fight.line.system for fight in fights if fight.line.camp)
    soundness.distinct(filed.number for filed in whole.sheets)
    soundness.distinct(fold(scene.name) for scene in whole.scenes)
    soundness.distinct(number for _, numbers in whole.pictures for number in numbers)
    soundness.distinct((fold(filed.sheet.name), filed.sheet.owner is None) for filed in whole.sheets)
    owners = Counter(filed.sheet.owner for filed in whole.sheets if filed.sheet.owner is not None)
    require(max(owners.values(), default=0) <= limits.SHEETS_PER_PLAYER)
    live = [fight for fight in fights if fight.state.phase != "ended"]
    # The files and the fights must agree on who is where, and in what state.
    playing = {Filed(u.id, u.sheet, fight.line.key) for fight in live for u in fight.state.units if u.id > 0}
    require(playing == {filed for filed in whole.sheets if filed.encounter is not None})
    context = Context(dice=RandomDice(0), settings=whole.options.settings, conditions=whole.options.conditions)
    for fight in live:
        apply(games[fight.line.system].rules, fight.state, Batch(), context)
