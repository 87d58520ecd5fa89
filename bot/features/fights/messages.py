"""What the Join button asks of a newcomer, or of someone with several sheets."""

from collections.abc import Sequence

from bot.core.messages.buttons import FightButton
from bot.core.messages.presenter import GamePresenter
from bot.text import terms
from bot.text.button_ids import CustomId
from bot.text.post import Dialog, Entry, Menu
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules import limits
from rules.gear import Weapon

MOST_FIELDS = 5  # in one of Discord's forms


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


def new_sheet(t: Translator, submit: CustomId, game: GamePresenter) -> Dialog:
    form, hints = game.rules.sheets[0], {"name": "", **game.newcomer}
    fields = [
        Entry(name, terms.plain(t, t.words.fields, name), limits.NAME, required=True, hint=hint and t(hint))
        for name, hint in hints.items()
    ]
    room = MOST_FIELDS - len(fields)
    if room > 1 and Weapon in form.RACKS and not game.rules.equip(form.filled(dict.fromkeys(hints, 1))).weapons:
        optional = t("Optional: everyone has bare hands") if form.INNATE else ""
        fields += [
            Entry("weapon", t("Weapon"), limits.NAME, hint=optional),
            Entry("damage", t("Its damage"), limits.NAME, hint=t("A number or dice, such as 20 or 3d10")),
            Entry("type", t("Its type of damage"), limits.NAME, hint=", ".join(map(t, terms.TYPES.values())) + "…"),
        ][:room]
    return Dialog(t("Make a sheet and join"), submit, tuple(fields))


class NobodyHidden(Refused):
    WORDS = N_("There is no hidden unit to reveal.")


class NoPrivateLobby(Refused):
    WORDS = N_("There is no private lobby here. A GM prepares one with `/init start private:True`.")
