"""The dataclasses that stand for rows, and for the JSON stored in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator

from bot.storage.workers import yield_to_others
from rules.encounter import Encounter, duels
from rules.events import Event
from rules.game_file import GameFile
from rules.gear.modifiers import Definition, defined
from rules.names import Gone
from rules.notes import Notes
from rules.sheet import Sheet

NOBODY = 1  # stands in the log for whoever was forgotten
LATEST_TIME = 1 << 35  # the latest timestamp that an imported file may hold
TEXTS_PER_STEP = 1_000_000  # so that a text's number says which revision brought it

Path = tuple[str | int, ...]  # the keys that lead to a value in JSON
# A person's id; the name of a player's sheet; any other name or label of a sheet; a post's words; any other prose.
TextKind = Literal["person", "sheet", "name", "post", "prose"]


@dataclass(frozen=True, kw_only=True)
class ChannelOptions:
    """What holds in one channel or thread alone."""

    settings: dict[str, str] = field(default_factory=dict)
    paused: bool | None = None
    resumed_at: int = 0
    playing_gms: tuple[int, ...] = ()  # only players there, until its fight ends


_AS_THE_CAMPAIGN = ChannelOptions()


@dataclass(frozen=True, kw_only=True)
class CampaignOptions:
    """Everything about a campaign that a command needs, kept in one column so that one query finds it."""

    gms: tuple[int, ...]
    system: str  # the game last played
    role: int | None = None
    role_gms: tuple[int, ...] = ()  # the role's holders who have acted, since Discord lists none without an intent
    channels: dict[int, ChannelOptions] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    paused: bool = False
    resumed_at: int = 0
    away: dict[int, int] = field(default_factory=dict)  # user: until when
    last_sheet: int = 0
    gone: tuple[Gone, ...] = ()  # names that its sheets no longer answer to
    conditions: tuple[Definition, ...] = ()
    gm_voices: tuple[int, ...] = ()  # checksums of the names that GMs have posted under
    games: dict[str, str] = field(default_factory=dict)  # by id, the digest of each game that it has written or changed

    def own_in(self, channel: int | None) -> ChannelOptions:
        return self.channels.get(channel or 0, _AS_THE_CAMPAIGN)

    def with_own(self, channel: int, **changes: Any) -> Self:
        every = self.channels | {channel: replace(self.own_in(channel), **changes)}
        return replace(self, channels={key: own for key, own in every.items() if own != _AS_THE_CAMPAIGN})

    def at(self, channel: int | None) -> Self:
        """Return the options as they hold in that channel. They are for reading, and never stored."""
        if (own := self.own_in(channel)) is _AS_THE_CAMPAIGN:
            return self
        paused, resumed_at = self.paused if own.paused is None else own.paused, max(self.resumed_at, own.resumed_at)
        return replace(self, settings=self.settings | own.settings, paused=paused, resumed_at=resumed_at)

    def only_players_in(self, channel: int | None) -> tuple[int, ...]:
        """Return the GMs who are only players there. None is, once no other is left to rule."""
        playing = self.own_in(channel).playing_gms
        return playing if playing and (self.role or not set(self.gms) <= set(playing)) else ()

    def gms_present(self, channel: int | None, now: int) -> list[int]:
        """Return the GMs who can be called to that channel."""
        known = dict.fromkeys((*self.gms, *self.role_gms))
        return [gm for gm in known if self.away.get(gm, 0) <= now and gm not in self.only_players_in(channel)]


@dataclass(frozen=True)
class Campaign:
    id: int
    guild: int
    name: str
    options: CampaignOptions
    games: Mapping[str, GameFile] = field(default_factory=dict, compare=False, repr=False)  # by id, books included

    def conditions_in(self, system: str | None = None) -> tuple[Definition, ...]:
        """Return the conditions that it defines, after those of a game's file, by default the game last played."""
        file = self.games.get(system or self.options.system)
        if not (file and file.conditions):
            return self.options.conditions
        return (
            *file.conditions,
            *(each for each in self.options.conditions if not defined(file.conditions, each.name)),
        )

    def with_its_game(self, sheet: Sheet) -> Sheet:
        """Return a sheet that was just decoded, under its game's file."""
        return sheet.under(file) if (file := self.games.get(sheet.system)) else sheet


@dataclass(frozen=True)
class Wait:
    """One thing that a fight waits for, with what the timer has already done about it."""

    since: int
    channel: int  # 0 if no channel is to hear of it
    reminded: bool = False
    expired: bool = False
    grace_until: int | None = None
    counts_from: int = 0  # `since`, put back by the time that the bot has been offline
    allowed: int = 0  # seconds, where the campaign sets no deadline
    made_up_to: int = 0  # the end of the last outage that `counts_from` allows for


class Text(NamedTuple):
    """A value that steps refer to, so that it can be edited or erased in one place."""

    number: int
    kind: TextKind
    value: str | int
    residue: str | int | None  # what is left of it when its author is erased, such as dice without their labels
    author: int | None  # of a name, the owner of its sheet
    sheet: int | None = None  # that a name is about
    editor: int | None = None  # the last to change a post

    @property
    def revision(self) -> int:
        return self.number // TEXTS_PER_STEP


@dataclass(frozen=True)
class TextIndex:
    """The texts that a fight's next step may refer to without adding a row."""

    version: int = 0
    texts: Mapping[int, Text] = field(default_factory=dict)  # by number: those of its state, and some recent names
    waiting: Mapping[Path, Text] = field(default_factory=dict)  # the prose in its state
    # The state and its units' stored JSON, by id, so that a step extracts only from the units that it changes.
    state: Encounter[Any] | None = field(default=None, compare=False)
    units: Mapping[int, str] = field(default_factory=dict, compare=False)

    def with_waiting(self, restored: Mapping[Path, Text]) -> "TextIndex":
        """Return the index for a step that brings back an older state, in which that prose waited."""
        return TextIndex(self.version, self.texts, {**self.waiting, **restored})

    def bare(self) -> "TextIndex":
        """Return the index without its state and units, which take most of its memory."""
        return TextIndex(self.version, self.texts, self.waiting)


@dataclass(frozen=True, kw_only=True)
class Fight:
    """An encounter at its latest revision."""

    id: int
    campaign: Campaign
    channel: int | None  # where players see it: None for a camp, a private lobby, or an imported fight not yet linked
    gm: int | None
    started_at: int
    state: Encounter[Any]
    revision: int = 0
    shows: int = 0  # the revision whose result stands, which an undo moves back
    tracker: int | None = None
    picture: str = ""  # names what the tracker's picture shows
    pinned: bool = False
    trouble: str = ""
    awaited: str = ""
    waits: dict[str, Wait] = field(default_factory=dict)
    due_at: int | None = None
    private_channel: int | None = None  # where a private lobby's GMs prepare it
    texts: TextIndex = field(default_factory=TextIndex, compare=False, repr=False)
    game_file: GameFile | None = field(default=None, compare=False, repr=False)  # an ended fight keeps its last

    @cached_property
    def options(self) -> CampaignOptions:
        """The campaign's, as they hold for this fight."""
        options = self.campaign.options.at(self.channel or self.private_channel)
        return replace(options, settings=duels.settings_for(options.settings)) if self.state.duel else options

    @property
    def conditions(self) -> tuple[Definition, ...]:
        return self.campaign.conditions_in(self.state.system)

    @property
    def is_camp(self) -> bool:
        return self.state.phase == "camp"

    def told_in(self, typed_in: int | None) -> int | None:
        """Return the channel that hears of a step. A camp has none of its own, and uses the one given."""
        return typed_in if self.is_camp else self.channel


@dataclass(frozen=True)
class SheetRow:
    """A stored sheet, with its number in the campaign."""

    number: int
    sheet: Sheet
    encounter: int | None = None  # the fight that holds it


@dataclass(frozen=True)
class SheetSummary:
    """The few columns of a sheet that a list needs."""

    number: int
    name: str
    kind: str
    owner: int | None
    lasting: bool
    dead: bool
    encounter: int | None
    system: str = ""  # where its kind does not say which game it is of


@dataclass(frozen=True)
class SheetCopy:
    kind: str
    data: str
    held: bool  # whether the step's own fight holds the sheet


@dataclass(frozen=True)
class SheetChange:
    number: int
    before: SheetCopy | None
    after: SheetCopy | None


@dataclass(frozen=True)
class NotesChange:
    sheet: int
    removed: Notes  # or written over
    added: tuple[int, ...]  # checksums, since the sheet has their words


def _giving_way(event: Event) -> Event:
    """Return the event after letting other threads run. Reading a huge record would otherwise block them all."""
    yield_to_others()
    return event


@dataclass(frozen=True, kw_only=True)
class Record:
    """What a step did: for the log, and for taking it back."""

    events: tuple[Annotated[Event, AfterValidator(_giving_way)], ...] = ()
    faces: tuple[tuple[int, int], ...] = ()
    revealed: bool = False
    sheets: tuple[SheetChange, ...] = ()
    notes: tuple[NotesChange, ...] = ()
    settings: dict[str, str] = field(default_factory=dict)  # as they were before
    here: bool = False  # those were the channel's own, where an empty one followed the campaign
    conditions: dict[str, Definition | None] = field(default_factory=dict)  # likewise, by name
    games: dict[str, tuple[str, str]] = field(default_factory=dict)  # by id, the digests before and after
    follows: bool = False  # made by the same command as the step before it, in this fight or another
    automatic: bool = False  # a run of the NPCs, set off by the step before it
    shared: bool = False  # all players could read its channel, which an archive has since left behind


@dataclass(frozen=True, kw_only=True)
class Step:
    id: int = 0
    encounter: int
    revision: int
    parent: int  # the revision it was played on
    shows: int
    voided: bool = False
    actor: int | None
    actor_name: str
    channel: int | None
    at: int
    record: Record
