"""The events that the bot makes itself, outside the rules."""

from rules.events import Facts
from rules.facts import FactSet, Own, Seen, TypedEvent


class Started(TypedEvent, kind="started"):
    system: Seen[str]
    name: Seen[str]


class Created(TypedEvent, kind="created", audience="controller"): ...


class Noted(TypedEvent, kind="noted", audience="controller"):
    """A change to a sheet's notes. It says nothing of them, since a past owner can still read it."""


class SettingChanged(TypedEvent, kind="setting"):
    setting: Seen[str]
    value: Seen[str]
    ends: Seen[int | None] = None  # for a length of time, counted from then
    here: Seen[bool | None] = None  # in that channel alone


class GameChanged(TypedEvent, kind="game-changed"):
    system: Seen[str]  # a book's id, or the name of a campaign's own game
    added: Seen[bool]
    rules: Seen[list[Facts]]  # each has its `rule`, and its new `value` if it is the only one


class ConditionDefined(TypedEvent, kind="condition-defined", audience="gm"):
    condition: Seen[str]
    modifiers: Seen[Facts]


class ConditionForgotten(TypedEvent, kind="condition-forgotten", audience="gm"):
    condition: Seen[str]


class Undone(TypedEvent, kind="undone"):
    """An undo. Each audience gets its own event, which counts only the steps that it could see."""

    steps: Seen[int]


class Said(TypedEvent, kind="said"):
    """A post that is no move. Its unit is the speaker; with none, it is in its writer's own name."""

    say: Seen[str]
    kept: Seen[bool | None] = None  # it was an ordinary message, and was added to the story


class Narrated(TypedEvent, kind="narrated"):
    say: Seen[str]
    kept: Seen[bool | None] = None


class Published(FactSet):
    """The facts that an event with prose gains when it is posted or edited."""

    rolls: Seen[list[Facts] | None] = None  # each has `typed`, `dice` and `total`, which is None if it failed
    rolls_: Own[list[Facts]] = None  # the same, where a working shows the speaker's secret numbers
    portrait: Own[str] = None  # as in `Voice`. A link's address may say more than its picture
    image: Seen[str | None] = None
    spoiler: Seen[bool | None] = None  # the image is one
    original: Seen[int | None] = None  # the ordinary message that it was written as
    replies_to: Seen[str | None] = None  # as `server/channel/message`
    editor: Seen[int | None] = None  # the last to change or delete its words


class Challenged(TypedEvent, kind="challenged"): ...


class ChallengeEnded(TypedEvent, kind="challenge-ended"):
    how: Seen[str]  # declined, withdrawn, expired or stale


class PlaysOnly(TypedEvent, kind="plays-only"):
    """A GM's choice to be only a player, until the fight ends."""
