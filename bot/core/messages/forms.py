"""Pieces of the forms that make a move. Every choice in them comes from the unit's repertoire."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core.messages import effects
from bot.core.messages.choices import A, Choice
from bot.core.messages.telling import bar
from bot.core.refusals import Stale
from bot.text import terms
from bot.text.markup import dotted
from bot.text.post import MENU, Menu, TextInput
from bot.text.translator import Translator
from rules import limits
from rules.actions.effects import hostile
from rules.commands import Action, Attack, Move, Use
from rules.encounter import Unit
from rules.encounter.zones import find
from rules.game import Game
from rules.gear.modifiers import Definition
from rules.offers import Offer
from rules.reach import range_of
from rules.views import UnitView, View

OWN_MOVE = "self"  # in a dialog, the menu for the unit itself; a crew slot's has the slot's name


@dataclass(frozen=True)
class Turn:
    """One of the reader's own units, and what they can have it do."""

    view: View
    unit: Unit
    offers: Sequence[Offer]
    choices: Mapping[str, Choice]  # how each kind of action is named
    menus: Sequence[str] = (OWN_MOVE,)  # its own move, and those of its parts that the reader commands
    conditions: Sequence[Definition] = ()  # the campaign's
    moves_first: bool = False  # it has both a move and a standard action
    places: Sequence[str] = ()  # the zones that a move can go to

    def of(self, kind: type[A]) -> list[tuple[A, Offer]]:
        return [(offer.action, offer) for offer in self.offers if isinstance(offer.action, kind)]

    def targets(self, ids: Iterable[int]) -> list[UnitView]:
        units = {unit.id: unit for unit in self.view.units}
        return [units[target] for target in ids]

    def foes(self, offer: Offer) -> list[UnitView]:
        return [target for target in self.targets(offer.targets) if target.side != self.unit.side]

    def meant_for(self, offer: Offer) -> list[UnitView]:
        """Return the targets that an item is for: enemies, friends with the worst hurt first, or its user alone."""
        item = self.unit.sheet.item(offer.action.item) if isinstance(offer.action, Use) else None
        if item is None or hostile(item, self.conditions):
            return self.foes(offer)
        helps = item.restores or item.condition
        friends = (
            u for u in self.targets(offer.targets) if u.id == self.unit.id or (helps and u.side == self.unit.side)
        )
        return sorted(friends, key=lambda friend: friend.band if item.heal else friend.id != self.unit.id)

    def label(self, t: Translator, target: UnitView, offer: Offer | None = None) -> str:
        ally = target.side == self.unit.side and target.id != self.unit.id
        far = offer and target.id in offer.far and (t("after a move") if self.moves_first else t("out of range"))
        name = t("{unit} (ally)", unit=target.name) if ally else target.name
        down = not target.able and (terms.status(t, target.kind, target.status) or t(terms.STATUSES["out"]))
        return dotted(f"{name} {bar(target.band)}", down, self.view.zones and target.place, far)

    def zone_label(self, t: Translator, name: str) -> str:
        zone = find(self.view.zones, name)
        there = [unit.name for unit in self.view.units if unit.place == name and unit.fighting]
        return dotted(
            name,
            zone.cover and t("cover +{number}", number=zone.cover),
            zone.condition and "⚠️ " + terms.plain(t, t.words.conditions, zone.condition.name),
            ", ".join(there),
        )


def _without_weapon(action: Action) -> Action:
    return replace(action, weapon="") if isinstance(action, Attack) else action  # weapons have a menu of their own


def _variant(action: Action) -> str:
    """Return what tells the action from the other offers of its kind, such as its item."""
    return "/".join(str(value) for name, value in _without_weapon(action).details.items() if name not in action.TYPED)


def menu_value(action: Action, *, place: bool = False) -> str:
    """Return what a menu sends for the action: its kind, its targets, and its variant or, if asked, its destination."""
    targets = action.target_ids or ((action.unit,) if isinstance(action, Use) else ())
    detail = action.to if place and isinstance(action, Move) else _variant(action)
    return f"{action.KIND}:{','.join(map(str, targets))}:{detail}"


def chosen_action(game: Game[Any], unit: Unit, menu: str, sent: Mapping[str, str]) -> Action:
    """Return the action that one menu of a form names, with what the form's other fields add to it."""
    kind, targets, detail = (*sent[menu].split(":", 2), "", "")[:3]
    to, variant = (detail, "") if kind == Move.KIND else ("", detail)
    offered = (_without_weapon(offer.action) for offer in game.offers(unit) if kind == offer.action.KIND)
    if (action := next((each for each in offered if _variant(each) == variant), None)) is None:
        raise Stale()
    action = action.aimed_at(*map(int, targets.split(","))) if targets not in ("", "0") else action
    if isinstance(action, Attack):
        return replace(action, weapon=sent.get("weapon", ""), end=sent.get("then") == "end")
    return replace(action, to=to or sent.get("to", "")) if isinstance(action, Move | Use) else action


def menu(t: Translator, name: str, label: str, options: Sequence[tuple[str, str]], default: str) -> Menu:
    hint = t("The button More… has the rest") if len(options) > MENU else ""
    return Menu(name, label, tuple(options[:MENU]), default, hint)


def _weapon_label(t: Translator, turn: Turn, name: str) -> str:
    weapon = turn.unit.sheet.weapon(name) if turn.view.zones else None
    reach = weapon and effects.reach(t, replace(weapon, range=range_of(weapon, turn.unit, turn.unit)))
    return dotted(terms.plain(t, t.words.gear, name), reach)


def weapon_menu(t: Translator, turn: Turn, chosen: str = "") -> list[Menu]:
    """Return the menu of weapons, or none if the usual weapon is the only choice."""
    armed = [(attack.weapon, offer) for attack, offer in turn.of(Attack) if attack.weapon]
    usable = list(dict.fromkeys([name for name, offer in armed if turn.foes(offer)] or [name for name, _ in armed]))
    usual = turn.unit.sheet.usual_weapon
    if not usable or (usual and usable == [usual.name]):
        return []
    usable.sort(key=lambda name: name != chosen)
    return [menu(t, "weapon", t("Weapon"), [(name, _weapon_label(t, turn, name)) for name in usable], usable[0])]


def say_entry(t: Translator, default: str = "") -> TextInput:
    hint = t("In character; optional. [[2d6]] rolls dice")
    return TextInput("say", t("Your post"), limits.SAY, long=True, hint=hint, default=default)


def place_field(t: Translator, turn: Turn, places: Sequence[str], default: str | None = None) -> TextInput | Menu:
    """Return a text box for a place, or a menu if there are zones. With no `default`, the unit surely moves."""
    label = t("Where to") if default is None else t("Where to, if you move")
    if not turn.view.zones:
        return TextInput("to", label, limits.NAME, default=default or "")
    options = (*((name, turn.zone_label(t, name)) for name in places), ("", t("Stay in this zone")))
    return Menu("to", label, options, default if default is not None and default in dict(options) else options[0][0])


def first_move(t: Translator, turn: Turn) -> list[TextInput | Menu]:
    """Return the field for moving before a standard action, if the unit can do both."""
    if not turn.moves_first:
        return []
    if not turn.view.zones:
        return [TextInput("to", t("Move first, to"), limits.NAME, hint=t("Leave it empty to stay"))]
    options = (("", t("Stay, or close in if need be")), *((name, turn.zone_label(t, name)) for name in turn.places))
    return [Menu("to", t("Move first, to"), options)] if turn.places else []
