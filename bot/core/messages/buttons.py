"""The buttons that a fight's notices and tracker carry. Each is answered by the feature that it belongs to."""

from bot.text.button_ids import ButtonId, PageButton


class FightButton(ButtonId):
    fight: int


class MomentButton(FightButton):
    """Good for one turn or round."""

    moment: int


class RequestButton(FightButton):
    request: int


class JoinButton(FightButton, verb="join"): ...


class BeginButton(FightButton, verb="begin"): ...


class OpenButton(FightButton, verb="open"): ...


class MapButton(FightButton, verb="map"): ...


class MoreButton(FightButton, verb="more"): ...


class EndButton(MomentButton, verb="end"): ...


class NextRoundButton(MomentButton, verb="next"): ...


class RunNpcsButton(MomentButton, verb="run"): ...


class ActButton(MomentButton, verb="act"): ...


class MoveButton(MomentButton, verb="move"): ...


class EndTurnButton(MomentButton, verb="end-turn"):
    unit: int  # 0 for all the clicker's units in a block


class ApproveButton(RequestButton, verb="approve"): ...


class RefuseButton(RequestButton, verb="refuse"): ...


class DeskButton(PageButton, verb="desk"): ...


class TrackerPage(FightButton, verb="status"):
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
