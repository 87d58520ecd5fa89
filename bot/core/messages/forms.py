"""Pieces of the forms that make a move."""

from bot.core.messages.telling import bar
from bot.text import terms
from bot.text.post import Entry, Menu
from bot.text.translator import Translator
from rules import limits
from rules.views import UnitView, View

OWN_MOVE = "self"  # in a dialog, the menu for the unit itself; a wing's menu has the wing's name


def foes(view: View, unit: UnitView) -> list[UnitView]:
    """Who can be attacked, enemies first."""
    others = [u for u in view.units if u.id != unit.id and not u.hidden and u.status in ("active", "disabled")]
    return sorted(others, key=lambda other: (other.side == unit.side, not other.able))


def target_label(unit: UnitView) -> str:
    return f"{unit.name} {bar(unit.band)}"


def weapon_menu(t: Translator, unit: UnitView) -> list[Menu]:
    """Left out when there is nothing to choose."""
    usable = unit.facts.get("usable", [])
    options = tuple((name, terms.plain(t, t.words.gear, name)) for name in usable)
    return [Menu("weapon", t("Weapon"), options, usable[0])] if len(usable) > 1 or (usable and unit.dropped) else []


def say_entry(t: Translator) -> Entry:
    return Entry("say", t("Your post"), limits.SAY, long=True, hint=t("In character; optional"))


def place_entry(t: Translator) -> Entry:
    return Entry("to", t("Where to, if you move"), limits.NAME)
