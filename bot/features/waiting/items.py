"""One thing that waits for a person, and how several are told in a few lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from bot.core.fight_view import FightView
from bot.narration import request_notices
from bot.play.requests import Review
from bot.storage.records import Campaign, Fight
from bot.text import markup
from bot.text.post import Button
from bot.text.translator import Translator


class Kind(IntEnum):
    """The kinds of item in order of urgency: a player's, then a GM's."""

    AWAY = auto()
    MOVE = auto()
    ORDER = auto()  # for a crew slot, or in place of a move that has lost its target
    LAST_CHANCE = auto()
    QUESTION = auto()  # a GM's, or another player's challenge or request to join a duel
    PLAN = auto()  # nothing is owed, but it can still be changed
    DEATH = auto()  # of a player's character
    REQUEST = auto()
    ABSENCE = auto()
    CUT_OFF = auto()
    AMBUSH = auto()
    ROUND = auto()  # the fight goes no further without the GM
    NOTE = auto()
    RESULTS = auto()  # of a secret check
    ASKED = auto()  # it waits for players, so only the desk shows it
    LOBBY = auto()
    GRAVE_WOUND = auto()
    WOUND = auto()


DECISIONS = (Kind.DEATH, Kind.REQUEST)
_WOUNDS = (Kind.GRAVE_WOUND, Kind.WOUND)


@dataclass(frozen=True)
class Place:
    """Where an item waits: in a fight, as the person sees it, or else in the campaign."""

    campaign: Campaign
    fight: Fight | None = None
    shown: FightView | None = None
    asked_in: int | None = None  # the channel of what waits between fights

    @property
    def channel(self) -> int | None:
        return self.asked_in or (self.fight.channel if self.fight else None)

    def label(self, t: Translator) -> str:
        if self.fight is None:
            return t("Sheets")
        return t("Between fights") if self.fight.is_camp and not self.asked_in else markup.channel(self.channel or 0)


@dataclass(frozen=True)
class Item:
    kind: Kind
    place: Place
    text: str  # its first line says what waits, and stands for it in a list
    buttons: tuple[Button, ...] = ()
    review: Review | None = None
    asked_here: bool = False  # it is a request whose notice is in the caller's channel

    @property
    def for_gm(self) -> bool:
        return self.kind >= Kind.DEATH


def by_place(items: Sequence[Item]) -> list[list[Item]]:
    """Return the items of each fight together, and a GM's between a campaign's fights. Any other stands alone."""
    groups: dict[object, list[Item]] = {}
    for number, item in enumerate(items):
        fight = item.place.fight.id if item.place.fight and not item.place.fight.is_camp else 0
        alone = item.kind is Kind.QUESTION or (item.place.asked_in and not (fight or item.for_gm))
        groups.setdefault(number if alone else (item.place.campaign.id, fight), []).append(item)
    return list(groups.values())


def in_short(t: Translator, items: Sequence[Item]) -> list[str]:
    """Return a phrase for each item. Decisions, notes and wounds are only counted, since the desk has them whole."""
    decisions, notes, wounds = (
        sum(item.kind in kinds for item in items) for kinds in (DECISIONS, [Kind.NOTE], _WOUNDS)
    )
    counted = (
        decisions and request_notices.undecided(t, decisions),
        notes and t.n("{n} outcome to narrate", "{n} outcomes to narrate", notes),
        wounds and t.n("{n} sheet needs care or repairs", "{n} sheets need care or repairs", wounds),
    )
    named = (item for item in items if item.kind not in (*DECISIONS, Kind.NOTE, *_WOUNDS))
    return [*(item.text.partition("\n")[0] for item in named), *(phrase for phrase in counted if phrase)]
