"""What the Join button asks of a newcomer, or of someone with several sheets."""

from collections.abc import Sequence

from bot.core.messages.buttons import FightButton
from bot.games.faces import PRESENTERS
from bot.games.registry import GAMES, SHEETS
from bot.text import terms
from bot.text.button_ids import CustomId
from bot.text.post import Dialog, Entry, Menu
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules import limits

_HINTS = {
    "power": N_("Added to damage; for example 8"),
    "mobility": N_("AC is 5 + Mobility; for example 4"),
    "defense": N_("HP are 25 × Defense; for example 6"),
    "weight": N_("In kg; the lighter strikes first. For a ship, use /sheet ship"),
}


class SheetChoiceForm(FightButton, verb="join-as"): ...


class NewSheetForm(FightButton, verb="join-new"): ...


class AdoptButton(FightButton, verb="adopt"):
    campaign: int


class AlreadyInUse(Refused):
    WORDS = N_("This new campaign is already in use, so it stays. `/campaign link` can move the channel.")


class NoSheet(Refused):
    WORDS = N_("You have no living sheet for this game. Click Join, or make one with `/sheet`.")


class WhichSheet(Refused):
    WORDS = N_("Say which with `sheet`: {names}.")
    names: list[str]


def choice(t: Translator, submit: CustomId, sheets: Sequence[tuple[int, str]]) -> Dialog:
    options = tuple((str(number), name) for number, name in sheets)
    return Dialog(t("Join the fight"), submit, (Menu("sheet", t("The sheet"), options, options[0][0]),))


def new_sheet(t: Translator, submit: CustomId, system: str) -> Dialog:
    kind, blanks = PRESENTERS[system].newcomer
    fields = [
        Entry(name, t(terms.FIELDS[name]), limits.NAME, required=True, hint=t(_HINTS[name]) if name in _HINTS else "")
        for name in blanks
    ]
    if not GAMES[system].equip(SHEETS[kind].filled(dict.fromkeys(blanks, 1))).weapons:
        fields.append(Entry("weapon", t("Weapon"), limits.NAME, hint=t("Optional: everyone has bare hands")))
        fields.append(Entry("damage", t("Its damage"), limits.NAME, hint=t("A number or dice, such as 20 or 3d10")))
    return Dialog(t("Make a sheet and join"), submit, tuple(fields))
