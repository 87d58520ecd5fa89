"""The menu of loot, and what can go wrong in naming a gift."""

from collections.abc import Sequence

from bot.core.messages.buttons import Assumes, UnitButton
from bot.text import terms
from bot.text.markup import dotted, small
from bot.text.post import MENU, Button, Picker, Post, lines
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.encounter import Unit
from rules.names import Gone


class TakeButton(UnitButton, verb="take"):
    ASSUMES = Assumes.OVER
    weapon: int  # the checksum of its name
    taker: int


class WhichGiver(Refused):
    WORDS = N_("Several sheets have that: {names}. Say which gives it, with `from`.")
    names: list[str]


class NoGiver(Refused):
    WORDS = N_("No sheet of yours has “{text}” to give. `from` names another, such as a fallen NPC.")
    text: str


class NothingCalled(Refused):
    WORDS = N_("{name} has nothing called “{text}”. Pick from the list that appears as you type.")
    name: str
    text: str


class NotFallen(Refused):
    WORDS = N_("Loot comes only from an NPC that fell in your last fight, and {name} has not.")
    name: str


class HowMuch(Refused):
    WORDS = N_("Say how much {term}, with `amount`.")
    term: str


class NoAmountOfGear(Refused):
    WORDS = N_("Gear is given whole ({item}). Leave `amount` out: it is for counters.")
    item: str


class AlreadyAskedFor(Refused):
    WORDS = N_("Someone has already asked for {name}, and a GM has yet to decide.")
    name: str


class NotYourLastFight(Refused):
    WORDS = N_("This loot is for those whose last fight it was. A GM can still hand it out.")


def checksum(name: str) -> int:
    return Gone.of(name).checksum


def loot_menu(t: Translator, fight: int, spoils: Sequence[tuple[Unit, str, Unit]], *, gm: bool) -> Post:
    """Return the menu of what is left. Each of `spoils` is a fallen NPC, its weapon, and who would take that."""
    several = gm or len({taker.id for _, _, taker in spoils}) > 1
    choices = tuple(
        Button(
            dotted(terms.plain(t, t.words.gear, weapon), fallen.name) + f" → {taker.name}" * several,
            TakeButton(fight=fight, unit=fallen.id, weapon=checksum(weapon), taker=taker.id).id,
        )
        for fallen, weapon, taker in spoils[:MENU]
    )
    head = (
        t("Weapons of the fallen. What you pick is given at once.") if gm else t("Pick a weapon, and the GM is asked.")
    )
    rest = t("For anything that is not listed, use `/give` with `from`.")
    text = lines("🎁 " + (head if choices else t("No weapon is left here for you to take.")), small(rest))
    return Post(text, picker=Picker(t("Loot"), choices) if choices else None)
