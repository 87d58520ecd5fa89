"""One command, click or timer, from the first query to the commit."""

from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import NamedTuple, NewType, Protocol

from bot.core.refusals import GmOnly, NoCampaign, Stale
from bot.core.registry import Registry
from bot.storage import campaigns, fights, outbox
from bot.storage.codec import Codec, Connection
from bot.storage.outbox import OutboxItem
from bot.storage.records import Campaign, Fight
from bot.text.post import Post
from bot.text.translator import Translator
from rules.dice import Dice
from rules.refusals import NoFight

LARGEST_FILE = 25 << 20
POST: Codec[Post] = Codec("post", Post)


class Exposure(IntEnum):
    """Who may see an option. Discord shows everyone the options of a command that is answered in public."""

    PUBLIC = 0
    NUMBERS = 1  # public only if the channel may see the numbers of the units that the command is about
    PRIVATE = 2


class Access(Enum):
    """Whether someone can read a channel."""

    OPEN = auto()
    DENIED = auto()
    GONE = auto()  # deleted, or left behind on another server
    UNSURE = auto()  # Discord did not say in time


class Channels(Protocol):
    """Who can read a server's channels and threads now. An answer may take a request to Discord."""

    async def to_caller(self, channel: int) -> Access: ...

    async def to_all(self, channel: int, users: Collection[int]) -> Access: ...

    async def name_of(self, channel: int) -> str: ...

    def server_name(self, guild: int) -> str: ...


class ReadersUnknownError(Exception):
    """Rolls a transaction back, to be run again once Discord has said which of these users can read its channel."""

    def __init__(self, users: Collection[int]) -> None:
        self.users = users


@dataclass(frozen=True, kw_only=True)
class Caller:
    guild: int
    user: int = 0  # 0 for a timer
    name: str = ""
    scope: tuple[int, ...] = (0,)  # the channel, then what contains it
    home: int = 0  # what a campaign opened here covers: a thread's channel, but a forum post or private thread alone
    place: str = ""
    roles: frozenset[int] = frozenset()
    language: str = "en"
    manages_channel: bool = False
    manages_server: bool = False
    interaction: int | None = None
    reads_messages: bool = False  # the host has let the bot do so
    upload_limit: int = 10 << 20
    fields: Mapping[str, str] = field(default_factory=dict)  # of the form that was sent
    channels: Channels | None = field(default=None, compare=False, repr=False)  # for `bot.play.readers`
    readers: dict[int, Access] = field(default_factory=dict, compare=False, repr=False)  # of this channel, by user

    @property
    def channel(self) -> int:
        return self.scope[0]

    @property
    def file_limit(self) -> int:
        """The largest file to send. A file is held in memory, so Discord's highest limits are not used."""
        return min(self.upload_limit, LARGEST_FILE)

    def shut_out(self, users: Collection[int]) -> list[int]:
        """Return those who cannot read this channel. Discord is never asked under the write lock."""
        if self.channels and (unknown := [user for user in users if user not in self.readers]):
            raise ReadersUnknownError(unknown)
        return [user for user in users if self.readers.get(user) is Access.DENIED]

    def is_gm_of(self, campaign: Campaign) -> bool:
        return self.user in campaign.options.gms or campaign.options.role in self.roles

    def runs(self, campaign: Campaign, channel: int | None = None) -> bool:
        """Return whether the caller has a GM's powers here, and in that channel. A GM can be only a player in one."""
        options = campaign.options
        playing = options.channels and any(self.user in options.only_players_in(c) for c in (self.channel, channel))
        return self.is_gm_of(campaign) and not playing


class Spoken(NamedTuple):
    """A post of the caller's in character, which may answer a question."""

    campaign: int
    channel: int | None
    unit: int | None


@dataclass
class UnitOfWork:
    db: Connection
    games: Registry
    caller: Caller
    now: int
    dice: Dice
    outgoing: list[OutboxItem] = field(default_factory=list)
    posted_channels: list[int] = field(default_factory=list)  # the channels that get more than a notice's edit
    followups: list[Post] = field(default_factory=list)  # private, after a public answer
    panel: "Callable[[ReadOnlyWork], Awaitable[Post]] | None" = None  # the private answer, read after the commit
    due_at: int | None = None  # the earliest timer that this work set
    stepped: bool = False
    voiced: bool = False  # it has a post in character, which an interaction cannot carry
    spoke: list["Spoken"] = field(default_factory=list)
    erased_pictures: bool = False
    read_channels: dict[int, int] = field(default_factory=dict)  # changes to `chat.read_channels`
    exposure: Exposure = Exposure.PUBLIC  # of what was typed

    def keep_private(self) -> None:
        """Answer in private, because what was typed names a secret."""
        self.exposure = Exposure.PRIVATE

    @property
    def t(self) -> Translator:
        return self.games.languages[self.caller.language]

    @property
    def actor(self) -> int | None:
        return self.caller.user or None

    @contextmanager
    def acting_as(self, caller: Caller) -> Iterator[None]:
        own, self.caller = self.caller, caller
        try:
            yield
        finally:
            self.caller = own

    def acting_in(self, channel: int | None) -> AbstractContextManager[None]:
        """Take steps as if they were typed in that channel, if there is one. Its campaign must already be in hand."""
        elsewhere = channel and channel != self.caller.channel
        return self.acting_as(replace(self.caller, scope=(channel,)) if channel and elsewhere else self.caller)

    def say(self, channel: int | None, post: Post, fight: int | None = None) -> None:
        """Queue a public post. It is stored with the transaction, and sent after the commit."""
        if not channel:  # a private lobby, or an imported fight that has no channel yet
            return
        self.posted_channels += [] if post.amends and not post.voice else [channel]
        self.voiced |= post.voice is not None
        parts = (replace(part, interaction=self.caller.interaction or 0) for part in post.split())
        self.outgoing += [outbox.item(self.caller.guild, channel, fight, POST.dumps(part)) for part in parts]

    def refresh_tracker(self, fight: Fight) -> None:
        if fight.channel:
            self.outgoing.append(outbox.item(self.caller.guild, fight.channel, fight.id, None))

    def wake_at(self, due_at: int | None) -> None:
        self.due_at = min(filter(None, (self.due_at, due_at)), default=None)

    async def campaign(self) -> Campaign:
        """Return the campaign of this channel's running fight, else the one that covers the channel."""
        if fight := await fights.running(self.db, self.caller.channel):
            return fight.campaign
        if found := await campaigns.covering(self.db, self.caller.scope):
            return found[0]
        raise NoCampaign()

    async def campaign_as_gm(self) -> Campaign:
        """Return this channel's campaign, or refuse a caller who is not its GM."""
        campaign = await self.campaign()
        if not self.caller.runs(campaign):
            raise GmOnly()
        return campaign

    async def private_lobby(self) -> Fight | None:
        """Return this channel's private lobby, if the caller is its GM."""
        lobby = await fights.private_lobby(self.db, self.caller.channel)
        return lobby if lobby and self.caller.runs(lobby.campaign) else None

    async def fight_here(self) -> Fight | None:
        """Return this channel's running fight, else the caller's private lobby.

        Use it for what is done to units. Posts, rolls and settings never go to a private lobby.
        """
        return await fights.running(self.db, self.caller.channel) or await self.private_lobby()

    async def fight(self, fight_id: int | None = None) -> Fight:
        """Return the fight with that id, by default `fight_here`, or refuse if there is none."""
        fight = await (self.fight_here() if fight_id is None else fights.by_id(self.db, fight_id))
        if fight is None or fight.campaign.guild != self.caller.guild:
            raise NoFight() if fight_id is None else Stale()
        return fight


ReadOnlyWork = NewType("ReadOnlyWork", UnitOfWork)  # it takes no lock, and nothing that it says is sent
