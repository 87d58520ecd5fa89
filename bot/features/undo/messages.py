from bot.core.messages.buttons import FightButton
from bot.text.refusals import Refused
from bot.text.translator import N_


class UndoButton(FightButton, verb="undo"):
    revision: int


class NothingToUndo(Refused):
    WORDS = N_("There is nothing left to undo here.")


class UndoTooFar(Refused):
    WORDS = N_("The most that can be undone here is {limit}. Give a smaller `steps`.")
    limit: int


class UndoNotYours(Refused):
    WORDS = N_("The last step is not yours. Ask a GM to undo it.")


class UndoRolled(Refused):
    WORDS = N_("That step rolled dice or revealed something, so only a GM can undo it.")


class UndoSheetChanged(Refused):
    WORDS = N_("The sheet of {name} has since changed elsewhere. Undo that first, or correct it by hand.")
    name: str


class UndoSettingChanged(Refused):
    WORDS = N_("Campaign settings have since changed elsewhere. Use `/campaign set` instead.")
