"""Events of the bot's own, which no rule makes."""

from rules.facts import Seen, TypedEvent


class Started(TypedEvent, kind="started"):
    system: Seen[str]
    name: Seen[str]


class Created(TypedEvent, kind="created", audience="controller"): ...


class SettingChanged(TypedEvent, kind="setting"):
    setting: Seen[str]
    value: Seen[str]


class Undone(TypedEvent, kind="undone"):
    """Each audience has its own, which counts only steps that it could see."""

    steps: Seen[int]
