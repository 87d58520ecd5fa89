"""What a game adds to the shared screens."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.core.messages.telling import Teller, bar
from bot.text import terms
from bot.text.button_ids import CustomId
from bot.text.markup import dotted
from bot.text.post import Button, Dialog, Entry, Menu
from bot.text.translator import Translator
from rules import commands as c
from rules import limits
from rules.sheet import Sheet
from rules.views import RequestView, UnitView, View

OWN_MOVE = "self"  # in a dialog, the menu for the unit itself; a wing's menu has the wing's name


class GamePresenter(ABC):
    tellers: ClassVar[Mapping[str, Teller]]
    deaths: ClassVar[Mapping[tuple[str, bool], str]] = {}  # by kind of sheet, and whether its crew got out
    newcomer: ClassVar[tuple[str, tuple[str, ...]]]  # the kind of sheet that Join makes, and the blanks it asks for

    @abstractmethod
    def marks(self, t: Translator, unit: UnitView) -> list[str]:
        """What the tracker says of a unit beyond its health."""

    @abstractmethod
    def call(self, t: Translator, names: str, count: int) -> str:
        """The line that tells these units that it is their move."""

    @abstractmethod
    def buttons(self, t: Translator, fight: int, view: View) -> Sequence[Button]:
        """For those who owe a move."""

    @abstractmethod
    def dialog(self, t: Translator, submit: CustomId, view: View, unit: UnitView, posts: Sequence[str]) -> Dialog:
        """The unit's whole move in one form. `posts` are those of its posts that the user commands."""

    def chosen(self, unit: int, menu: str, fields: Mapping[str, str]) -> c.Action:
        """What one of the form's menus asks for. Its value is `verb`, `verb:target` or `verb:target:detail`."""
        verb, target, detail = (*fields[menu].split(":", 2), "", "")[:3]
        match verb:
            case "attack" | "disarm":
                return c.Attack(
                    unit=unit,
                    target=int(target),
                    weapon=fields.get("weapon", ""),
                    intent="disarm" if verb == "disarm" else "damage",
                    part=detail,
                    end=fields.get("then") == "end",
                )
            case "move":
                return c.Move(unit=unit, to=fields.get("to", ""))
            case "use":
                return c.Use(unit=unit, item=detail, to=fields.get("to", ""))
        return c.PickUp(unit=unit) if verb == "pickup" else c.Pass(unit=unit)

    @abstractmethod
    def run_label(self, t: Translator) -> str:
        """Of the GM's one click."""

    @abstractmethod
    def advice(self, t: Translator) -> str:
        """How to make a move, for `/help`."""

    @abstractmethod
    def statistics(self, t: Translator, sheet: Sheet) -> list[str]:
        """The sheet's own lines, below its health."""

    def clock(self, t: Translator, view: View) -> str:
        return ""

    def last_words(self, t: Translator, fight: int, view: View, request: RequestView) -> tuple[str, Button | None]:
        """What a death request adds, and anything its player can still do."""
        return "", None

    def shield_note(self, t: Translator, unit: UnitView) -> str:
        return ""


def figures(t: Translator, values: Mapping[str, object]) -> str:
    return dotted(*(f"{t(terms.FIELDS[name])} **{value}**" for name, value in values.items()))


def foes(view: View, unit: UnitView) -> list[UnitView]:
    """Who can be attacked, enemies first."""
    others = [u for u in view.units if u.id != unit.id and not u.hidden and u.status in ("active", "disabled")]
    return sorted(others, key=lambda other: (other.side == unit.side, not other.able))


def target_label(unit: UnitView) -> str:
    return f"{unit.name} {bar(unit.band)}"


def weapon_menu(t: Translator, unit: UnitView) -> list[Menu]:
    """Left out when there is nothing to choose."""
    usable = unit.facts.get("usable", [])
    options = tuple((name, terms.plain(t, terms.GEAR, name)) for name in usable)
    return [Menu("weapon", t("Weapon"), options, usable[0])] if len(usable) > 1 or (usable and unit.dropped) else []


def say_entry(t: Translator) -> Entry:
    return Entry("say", t("Your post"), limits.SAY, long=True, hint=t("In character; optional"))


def place_entry(t: Translator) -> Entry:
    return Entry("to", t("Where to, if you move"), limits.NAME)
