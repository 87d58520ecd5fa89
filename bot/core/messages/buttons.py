"""The buttons that a fight's notices and tracker carry. Each is answered by the feature that it belongs to."""

from enum import Enum, auto
from typing import ClassVar

from bot.text.button_ids import ButtonId, PageButton
from bot.text.post import Button
from bot.text.translator import Translator


class Assumes(Enum):
    """What a button takes for granted of its fight. It is stale while that is not so."""

    NOTHING = auto()
    NOT_OVER = auto()
    LOBBY = auto()
    PRIVATE_LOBBY = auto()
    RUNNING = auto()
    PLAYERS_DONE = auto()  # it runs, and waits for no player
    OVERDUE = auto()  # it runs, and a deadline has passed
    WON = auto()
    OVER = auto()
    CUT_OFF = auto()  # the bot cannot post in its channel
    REQUEST_WAITS = auto()
    QUESTION_WAITS = auto()
    CHALLENGE_WAITS = auto()
    TURN_TO_COME = auto()  # the button's unit is the clicker's, and waits for its turn
    PLAYER_MISSING = auto()  # that of the button's unit


class FightButton(ButtonId):
    """A button or form of one fight. Its handler gets that fight from `load_for_button`, which checks `ASSUMES`."""

    ASSUMES: ClassVar[Assumes]
    fight: int

    def __init_subclass__(cls, verb: str = "") -> None:
        if verb and not hasattr(cls, "ASSUMES"):
            raise TypeError(f"{cls.__name__} must say what it ASSUMES of its fight")
        super().__init_subclass__(verb)


class MomentButton(FightButton):
    """A button that works for one turn or round only."""

    ASSUMES = Assumes.RUNNING
    moment: int


class RequestButton(FightButton):
    ASSUMES = Assumes.REQUEST_WAITS
    request: int


class QuestionButton(FightButton):
    ASSUMES = Assumes.QUESTION_WAITS
    question: int


class UnitButton(FightButton):
    unit: int


class JoinButton(FightButton, verb="join"):
    ASSUMES = Assumes.NOT_OVER


class BeginButton(FightButton, verb="begin"):
    ASSUMES = Assumes.LOBBY


class OpenButton(FightButton, verb="open"):
    ASSUMES = Assumes.PRIVATE_LOBBY


class MapButton(FightButton, verb="map"):
    ASSUMES = Assumes.NOTHING


class LootButton(FightButton, verb="loot"):
    ASSUMES = Assumes.OVER


class MoreButton(FightButton, verb="more"):
    ASSUMES = Assumes.RUNNING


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


class ApproveVersionButton(RequestButton, verb="approve-version"):
    version: int  # of a request that has grown, as its notice showed it


class RefuseButton(RequestButton, verb="refuse"): ...


class RollCheckButton(QuestionButton, verb="check"): ...


class AnswerButton(QuestionButton, verb="answer"): ...


class CloseQuestionButton(QuestionButton, verb="desk-close"): ...


class ChallengeButton(FightButton):
    ASSUMES = Assumes.CHALLENGE_WAITS
    challenge: int


class AcceptButton(ChallengeButton, verb="accept"): ...


class DeclineButton(ChallengeButton, verb="decline"):
    """Declines a challenge or, for its challenger, withdraws it."""


class AdmitButton(RequestButton, verb="admit"):
    """A duellist's answer to someone who would join the other side."""

    approve: bool


class RelentButton(FightButton, verb="relent"):
    ASSUMES = Assumes.RUNNING


class LeaveMineButton(ButtonId, verb="leave-mine"):
    """Has the bot leave the clicker's ordinary messages alone."""


class DeskButton(PageButton, verb="desk"): ...


def open_desk(t: Translator) -> Button:
    return Button(t("Open the desk"), DeskButton(page=0).id, "primary")


class TrackerPage(FightButton, verb="status"):
    ASSUMES = Assumes.NOTHING
    page: int


class DefineStandardButton(ButtonId, verb="define-standard"):
    campaign: int


class AbsenceButton(UnitButton):
    ASSUMES = Assumes.PLAYER_MISSING


class MarkAwayButton(AbsenceButton, verb="absent-away"): ...


class TakeOverButton(AbsenceButton, verb="absent-npc"): ...


class RemoveAbsentButton(AbsenceButton, verb="absent-remove"): ...


class ShowOrdersButton(UnitButton, verb="orders"):
    ASSUMES = Assumes.NOT_OVER


class LaterButton(FightButton, verb="later"):
    """Posts a drafted action ahead. It is good for its round and the next."""

    ASSUMES = Assumes.RUNNING
    round: int
    draft: int


class CloseInButton(MomentButton, verb="close-in"):
    """Makes the move that brings a drafted action within range, and then takes the action."""

    draft: int


class UndoImportButton(ButtonId, verb="undo-import"):
    step: int  # the import's last


class SayButton(ButtonId, verb="open-say"): ...


def say_button(t: Translator) -> Button:
    return Button(t("Post in character"), SayButton().id, "primary")
