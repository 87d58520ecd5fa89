"""An archive as checked values, ready to store. It is a user's file, so nothing in it is taken on trust."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from bot.core.refusals import GameMissing
from bot.core.registry import Registry
from bot.features.archives import archive, bulk, messages, soundness
from bot.features.archives.archive import CampaignLine, FightLine, PictureLine, SheetLine, StepLine, Stored, json_of
from bot.features.archives.games import ArchivedGames
from bot.features.archives.messages import ArchiveDamaged, ArchiveForeign, ArchiveNewer, ArchiveTooLarge
from bot.features.archives.soundness import require
from bot.images import pictures
from bot.storage import codec
from bot.storage.codec import Codec
from bot.storage.extraction import PackedStep, Replay
from bot.storage.pictures import Picture
from bot.storage.records import CampaignOptions, Fight, Record, SheetRow, Text
from rules import limits
from rules.commands import Batch
from rules.dice import RandomDice
from rules.encounter import Encounter
from rules.engine import apply
from rules.game.play import Context
from rules.game_file import GameFile
from rules.names import fold, tidy, valid_name
from rules.notes import Notes
from rules.refusal import Refusal
from rules.refusals import FormulaFailed
from rules.roster.scenes import Scene

MOST_FIGHTS = 10_000
NAME_ROOM = 100
SLICE = 10
BATCH_STEPS, BATCH_OTHERS, BATCH_BYTES = 200, 20, 1 << 20
TEXT_BYTES = 100  # that a text's row takes, besides its value
LONGEST_LISTS = {"events": 20_000, "faces": 100_000}  # in one step
T = TypeVar("T", Record, Encounter[Any])


@dataclass
class ImportedFight:
    """A fight or a camp that is being imported, as of its latest step."""

    line: FightLine
    live: bool = False
    private: bool = False
    declared: bool | None = None  # while it runs, whether its game's file had declared rounds
    revision: int = 0
    shows: int = 0
    last_step: int = 0


@dataclass
class RowBatch:
    """The rows that one transaction stores."""

    games: dict[str, str] = field(default_factory=dict)  # texts, by digest
    fights: list[FightLine] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)  # columns, with `fight` and `here` still to be placed
    texts: list[tuple[int, Sequence[Text]]] = field(default_factory=list)  # with the key of their fight
    pictures: list[tuple[Picture, list[int]]] = field(default_factory=list)  # each with the sheets that have it
    notes: dict[int, Notes] = field(default_factory=dict)  # by sheet
    size: int = 0

    def add_step(self, line: StepLine, packed: PackedStep) -> None:
        row = {
            "fight": line.fight,
            "here": line.here,
            "revision": line.revision,
            "parent": line.parent,
            "shows": line.shows,
            "voided": line.voided,
            "actor_id": line.actor,
            "actor_name": tidy(line.actor_name, NAME_ROOM),
            "at": line.at,
            "state": packed.state,
            "record": packed.record,
        }
        self.steps.append(row)
        self.texts.append((line.fight, packed.new))
        self.size += len(packed.state) + len(packed.record) + sum(TEXT_BYTES + len(str(t.value)) for t in packed.new)

    @property
    def full(self) -> bool:
        return (
            len(self.steps) >= BATCH_STEPS
            or len(self.games) + len(self.fights) + len(self.pictures) + len(self.notes) >= BATCH_OTHERS
            or self.size > BATCH_BYTES
        )


@dataclass
class Unpacked:
    """The part of an archive that stays in memory until the import ends."""

    name: str
    options: CampaignOptions
    games: ArchivedGames
    fights: dict[int, ImportedFight] = field(default_factory=dict)
    sheets: list[SheetRow] = field(default_factory=list)  # held by a fight's key
    scenes: list[Scene] = field(default_factory=list)
    portraits: set[int] = field(default_factory=set)
    steps: int = 0


@contextmanager
def _errors_as_refusal() -> Iterator[None]:
    try:
        yield
    except (ArchiveForeign, ArchiveDamaged, ArchiveNewer, ArchiveTooLarge, messages.TooManyEditions, GameMissing):
        raise
    # The checks run the codecs, the views and the narration on its values: whatever they raise means the same.
    except (Refusal, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError, RuntimeError):
        raise messages.ArchiveInconsistent() from None


@_errors_as_refusal()
def read_campaign(games: Registry, lines: Iterator[archive.Line]) -> Unpacked:
    """Read and check the first line, which describes the campaign."""
    first = next(lines, None)
    if not isinstance(first, CampaignLine):
        raise ArchiveDamaged()
    options = codec.OPTIONS.loads(json_of(first.charter))
    whole = Unpacked(valid_name(first.name), options, ArchivedGames(games, options.games))
    require(whole.games.playable(options.system) and 0 <= whole.options.last_sheet < soundness.MAX_COUNTER)
    soundness.chosen_settings(games, whole.options.settings)
    soundness.conditions(whole.options.conditions)
    require(len(whole.options.away) + len(whole.options.gms) <= MOST_FIGHTS)
    soundness.users((*whole.options.away, *whole.options.gms))
    soundness.times(whole.options.away.values())
    return whole


def read_batches(games: Registry, whole: Unpacked, lines: Iterator[archive.Line]) -> Iterator[RowBatch]:
    """Check the lines after the first, and yield them in batches to store."""
    batch, sheets, last_sheet = RowBatch(), soundness.SheetChecker(whole.games.was_changed), whole.options.last_sheet
    room, places, replay = pictures.CAMPAIGN_BYTES, pictures.CAMPAIGN_PICTURES, Replay()
    with _errors_as_refusal():
        for line in lines:
            if isinstance(line, archive.GameLine):
                require(not whole.fights and not whole.sheets)
                batch.games[line.digest] = whole.games.add(line)
            elif isinstance(line, FightLine):
                whole.games.is_own(line.system)
                require(line.key not in whole.fights and len(whole.fights) < MOST_FIGHTS)
                whole.fights[line.key] = ImportedFight(line)
                batch.fights.append(line)
            elif isinstance(line, SheetLine):
                sheet = whole.games.with_its_game(games.codecs.sheet(line.kind).loads(json_of(line.sheet)))
                require(whole.games.playable(games.system_of(sheet)))
                require(0 < line.number <= last_sheet and len(whole.sheets) < limits.SHEETS)
                sheets.check(sheet)
                whole.sheets.append(SheetRow(line.number, sheet, line.fight))
            elif isinstance(line, archive.NotesLine):
                require(0 < line.sheet <= last_sheet)
                soundness.notes(line.notes)
                batch.notes[line.sheet] = line.notes
            elif isinstance(line, PictureLine):
                picture = line.picture
                room, places = room - len(picture.data), places - 1
                require(room >= 0 and places >= 0 and pictures.is_clean(picture.data))
                for number in line.sheets:
                    require(0 < number <= last_sheet and number not in whole.portraits)
                    whole.portraits.add(number)
                batch.pictures.append((picture, line.sheets))
                batch.size += len(picture.data)
            elif isinstance(line, archive.SceneLine):
                require(len(whole.scenes) < limits.SCENES)
                whole.scenes.append(scene := games.codecs.load_scene(json_of(line.scene)))
                require(whole.games.playable(scene.system))
                soundness.scene(games, scene, last_sheet)
            elif isinstance(line, StepLine):
                plain, file = _checked_step(games, whole, line, sheets)
                batch.add_step(line, replay.extract(line.fight, line.revision, line.shows, line.actor, plain, file))
            else:
                raise ArchiveDamaged()
            if batch.full:
                yield batch
                batch = RowBatch()
        _check_consistency(whole)
    yield batch


def _decode_in_slices(reader: Codec[T], stored: Stored) -> T:
    """Decode a state or a record, its long lists a slice at a time: pydantic builds every error before it raises."""
    version, body = stored
    require(len(body) <= archive.MOST_KEYS)
    long = {name: items for name, items in body.items() if isinstance(items, list) and len(items) > SLICE}
    whole = reader.loads(json_of((version, body | dict.fromkeys(long, ()))))
    plain = {name: value for name, value in body.items() if not isinstance(value, list | dict)}
    for name, items in long.items():
        require(len(items) <= LONGEST_LISTS.get(name, 3 * limits.SHEETS))
        texts = (json_of((version, plain | {name: items[at : at + SLICE]})) for at in range(0, len(items), SLICE))
        joined: dict[str, Any] = {name: tuple(item for text in texts for item in getattr(reader.loads(text), name))}
        whole = replace(whole, **joined)
    return whole


def _checked_step(
    games: Registry, whole: Unpacked, line: StepLine, sheets: soundness.SheetChecker
) -> tuple[tuple[str, str], GameFile | None]:
    """Return the JSON of the step's state and record, in today's format, and the file that it was played by."""
    fight = whole.fights[line.fight]
    system, last_sheet = fight.line.system, whole.options.last_sheet
    require(line.revision == fight.revision + 1 and line.parent == fight.shows and line.shows <= line.revision)
    state, record = (
        _decode_in_slices(games.codecs.state(system), line.state),
        _decode_in_slices(codec.RECORD, line.record),
    )
    require(state.system == system and (state.phase == "camp") == fight.line.camp)
    game = whole.games.under(system, state.edition)
    file = game.rules.game_file
    soundness.state(games, game, state.under(file), sheets, last_sheet)
    soundness.events(games, game, record.events)
    for changed, (before, after) in record.games.items():
        whole.games.check_change(changed, before, after)
    soundness.chosen_settings(games, {name: was for name, was in record.settings.items() if was or not record.here})
    soundness.conditions([each for each in record.conditions.values() if each])
    for noted in record.notes:
        require(0 < noted.sheet <= last_sheet and max(len(noted.added), len(noted.removed)) <= limits.SHEET_NOTES)
        soundness.users(note.author for note in noted.removed)
        soundness.notes(tuple(note for note in noted.removed if note.name and note.text))  # the rest are erased
    for change in record.sheets:
        require(0 < change.number <= last_sheet and (change.before or change.after))
        for copy in filter(None, (change.before, change.after)):
            sheet = games.codecs.sheet(copy.kind).loads(bulk.checked(copy.data.encode(), bulk.VALUE).decode())
            sheets.check(whole.games.with_its_game(sheet))
    fight.declared = file.declared if file and state.phase == "running" else None
    fight.live, fight.private, whole.steps = state.phase != "ended", state.private, whole.steps + 1
    fight.revision, fight.shows, fight.last_step = line.revision, line.shows, whole.steps
    shared = record.shared or line.shared
    return (games.codecs.state(system).dumps(state), codec.RECORD.dumps(replace(record, shared=shared))), file


def _check_consistency(whole: Unpacked) -> None:
    fights = whole.fights.values()
    require(all(fight.revision for fight in fights))
    whole.games.check_current()
    for fight in (fight for fight in fights if not fight.line.camp and (fight.live or fight.shows)):
        file = whole.games.now(fight.line.system).rules.game_file
        require(fight.declared in (None, file and file.declared))
    soundness.distinct(fight.line.system for fight in fights if fight.line.camp)
    soundness.distinct(filed.number for filed in whole.sheets)
    soundness.distinct(fold(scene.name) for scene in whole.scenes)
    soundness.distinct((fold(filed.sheet.name), filed.sheet.owner is None) for filed in whole.sheets)
    owners = Counter(filed.sheet.owner for filed in whole.sheets if filed.sheet.owner is not None)
    require(max(owners.values(), default=0) <= limits.SHEETS_PER_PLAYER)
    require(all(whole.fights[filed.encounter].live for filed in whole.sheets if filed.encounter is not None))


@_errors_as_refusal()
def check_live(games: Registry, whole: Unpacked, key: int, fight: Fight) -> None:
    """Check that an open fight agrees with the campaign's sheets, and that the rules can run it."""
    playing = {unit.id: unit.sheet for unit in fight.state.units if unit.id > 0 and not unit.released}
    held = {filed.number: filed.sheet for filed in whole.sheets if filed.encounter == key}
    require(playing.keys() == held.keys() and all(held[n].same_but_for_issued(playing[n]) for n in held))
    context = Context(dice=RandomDice(0), settings=whole.options.settings, conditions=fight.conditions)
    with suppress(FormulaFailed):  # which is for its GM to mend
        apply(games.of(fight).rules, fight.state, Batch(), context)
