"""The buttons that a fight's notices and tracker carry. Each is answered by the feature that it belongs to."""

from enum import Enum, auto
from typing import ClassVar

from bot.text.button_ids import ButtonId, PageButton


class Assumes(Enum):
    """What a button takes for granted of its fight. It is stale while that is not so."""

    NOTHING = auto()
    NOT_OVER = auto()
    LOBBY = auto()
    RUNNING = auto()
    PLAYERS_DONE = auto()  # it runs, and waits for no player
    WON = auto()
    CUT_OFF = auto()  # the bot cannot post in its channel


class FightButton(ButtonId):
    ASSUMES: ClassVar[Assumes] = Assumes.NOT_OVER
    fight: int


class MomentButton(FightButton):
    """Good for one turn or round."""

    ASSUMES = Assumes.RUNNING
    moment: int


class RequestButton(FightButton):
    """Good while its request waits."""

    ASSUMES = Assumes.NOTHING
    request: int


class JoinButton(FightButton, verb="join"): ...


class BeginButton(FightButton, verb="begin"):
    ASSUMES = Assumes.LOBBY


class OpenButton(FightButton, verb="open"): ...


class MapButton(FightButton, verb="map"):
    ASSUMES = Assumes.NOTHING


class MoreButton(FightButton, verb="more"): ...


class EndButton(MomentButton, verb="end"):
    ASSUMES = Assumes.WON


class NextRoundButton(MomentButton, verb="next"):
    ASSUMES = Assumes.PLAYERS_DONE


class RunNpcsButton(MomentButton, verb="run"):
    ASSUMES = Assumes.PLAYERS_DONE


class ActButton(MomentButton, verb="act"): ...


class MoveButton(MomentButton, verb="move"): ...


class EndTurnButton(MomentButton, verb="end-turn"):
    unit: int  # 0 for all the clicker's units in a block


class ApproveButton(RequestButton, verb="approve"): ...


class RefuseButton(RequestButton, verb="refuse"): ...


class DeskButton(PageButton, verb="desk"): ...


class TrackerPage(FightButton, verb="status"):
    ASSUMES = Assumes.NOTHING
    page: int


class DefineStandardButton(ButtonId, verb="define-standard"):
    campaign: int


class UnitButton(FightButton):
    unit: int


class MarkAwayButton(UnitButton, verb="absent-away"): ...


class TakeOverButton(UnitButton, verb="absent-npc"): ...


class RemoveAbsentButton(UnitButton, verb="absent-remove"): ...


class ShowOrdersButton(UnitButton, verb="orders"): ...


class LaterButton(UnitButton, verb="later"):
    """The rest of what was typed is in its own message."""

    round: int
    key: int


class CloseInButton(MomentButton, verb="close-in"):
    """The same, for an action that a move would bring within range."""

    unit: int
    key: int


class UndoImportButton(ButtonId, verb="undo-import"):
    step: int  # the import's last
