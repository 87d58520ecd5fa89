"""The form in which a unit declares its round: one menu for itself, and one for each crew slot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.core.messages.forms import OWN_MOVE, Turn, menu, menu_value, place_field, say_entry, weapon_menu
from bot.text.post import MENU, Menu, TextInput
from bot.text.translator import Translator
from rules.commands import Action, Attack, Flee, Move, Use
from rules.encounter import PRONE
from rules.encounter.zones import exact
from rules.offers import Offer
from rules.turns.declared.unit import Declaration, Declarer

MOST_TARGETS = 8  # in one choice, whose value holds 100 characters


class DeclarationForm:
    """The form's builder. A game with crew slots overrides the methods that name, label and order its menus."""

    def __init__(self, t: Translator, turn: Turn) -> None:
        assert isinstance(turn.unit, Declarer)
        self.t, self.turn, self.unit = t, turn, turn.unit

    def fields(self) -> tuple[TextInput | Menu, ...]:
        t, turn, unit = self.t, self.turn, self.unit
        menus = [found for name in turn.menus if (found := self._menu(name))]
        if not menus:
            return ()
        own = unit.declared[OWN_MOVE].action if OWN_MOVE in unit.declared else None
        in_range = (a.weapon for a, o in turn.of(Attack) if any(foe.id not in o.far for foe in turn.foes(o)))
        weapons = weapon_menu(t, turn, own.weapon if isinstance(own, Attack) else next(in_range, ""))
        goes = OWN_MOVE in turn.menus and bool(unit.sheet.arsenal or turn.of(Move))
        leaps = [offer for _, offer in turn.of(Use) if offer.places]
        if turn.view.zones:  # each move is a choice of its own, so only an item needs a place
            goes = goes and bool(leaps)
        kept = own.to if isinstance(own, Use) or (isinstance(own, Move) and not turn.view.zones) else ""
        place = [place_field(t, turn, leaps[0].places if leaps else (), kept)] if goes else []
        if place and not turn.view.zones:
            place = [replace(place[0], hint=t("Only a place. Your post goes in the next box"))]
        prose = _prose(unit.declared.get(_speaker(unit, [each.name for each in menus])))
        return *menus, *weapons, *place, say_entry(t, prose)

    def title(self, name: str) -> str:
        """Return the label of the menu of that name."""
        return self.t("Action")

    def label(self, action: Action) -> str:
        t, turn = self.t, self.turn
        first, *others = turn.targets(action.target_ids or [action.unit])
        names = t.listed(u.name for u in (first, *others)) if others else turn.label(t, first, self._offer(action))
        match action:
            case Attack(intent="disarm"):
                return t("Disarm {target}", target=names)
            case Attack():
                return t("Attack {target}", target=names)
            case Use():
                return t("Use {item} on {target}", item=action.item, target=names)
            case Move() if turn.unit.has(PRONE):
                return t("Stand up")
            case Move() if turn.view.zones and exact(turn.view.zones, action.to):
                return t.pair(t("Move"), turn.zone_label(t, action.to))
        label = turn.choices[action.KIND].label(t, action)
        return t.pair(label, names) if action.target_ids else label

    def standing(self, name: str, offers: Sequence[Offer]) -> Action | None:
        """Return what is declared on the menu, unless it can no longer be: its target may have left."""
        if name not in self.unit.declared:
            return None
        action = self.unit.declared[name].action
        targets = action.target_ids or (action.unit,)
        fitting = (
            offer.action.aimed_at(*targets) if offer.most_targets else offer.action
            for offer in offers
            if not offer.most_targets or (set(targets) <= set(offer.targets) and len(targets) <= offer.most_targets)
        )
        return action if menu_value(action) in map(menu_value, fitting) else None

    def attacks_in_order(self, name: str, attacks: list[Attack]) -> list[Attack]:
        return attacks

    def _offer(self, action: Action) -> Offer | None:
        aimable = (offer for offer in self.turn.offers if action.target_ids and offer.most_targets)
        return next((offer for offer in aimable if offer.action.aimed_at(*action.target_ids) == action), None)

    def _is_far(self, action: Action) -> bool:
        offer = self._offer(action) if self.turn.view.zones else None
        return bool(offer and action.target_ids[0] in offer.far)

    def _value(self, action: Action) -> str:
        return menu_value(action, place=bool(self.turn.view.zones))

    def _likely(self, offer: Offer) -> Iterator[Action]:
        """Yield attacks on enemies, and help on friends. The chooser has the other targets, and what is free."""
        turn, action = self.turn, offer.action
        if offer.cost in ("free", "anytime"):
            return
        if isinstance(action, Use):
            fit = [target.id for target in turn.meant_for(offer)]
            if 1 < len(fit) <= min(offer.most_targets, MOST_TARGETS):
                yield action.aimed_at(*fit)
            yield from map(action.aimed_at, fit)
        elif offer.most_targets:
            yield from (action.aimed_at(foe.id) for foe in turn.foes(offer))
        elif isinstance(action, Move) and offer.places and not turn.unit.has(PRONE):
            yield from (replace(action, to=place) for place in offer.places)
        elif turn.unit.able or not isinstance(action, Flee):  # as a wreck's only choice, flight would be the default
            yield action

    def _menu(self, name: str) -> Menu | None:
        """Return one menu. What stands comes first; without it, an attack on an enemy, and never an item."""
        t, turn = self.t, self.turn
        offers = [offer for offer in turn.offers if (offer.action.slot or OWN_MOVE) == name]
        actions: dict[str, Action] = {}
        far: dict[str, bool] = {}
        for offer, action in ((each, likely) for each in offers for likely in self._likely(each)):
            value, beyond = self._value(action), bool(action.target_ids) and action.target_ids[0] in offer.far
            if value not in actions or (far[value] and not beyond):
                actions[value], far[value] = action, beyond
        if not actions:
            return None
        attacks = self.attacks_in_order(name, [action for action in actions.values() if isinstance(action, Attack)])
        rest = [action for action in actions.values() if not isinstance(action, Attack)]
        rest = [*sorted(rest, key=lambda action: isinstance(action, Use | Flee)), *filter(self._is_far, attacks)]
        attacks = [attack for attack in attacks if not self._is_far(attack)]
        # In a crowd the last attacks give way, so that the other actions stay on the menu.
        room, standing = max(MENU - len(rest) - 1, MENU // 2), self.standing(name, offers)
        listed: dict[str, Action] = {}
        for action in filter(None, (standing, *attacks[:room], *rest, *attacks[room:])):
            listed.setdefault(self._value(action), action)
        options = [(value, self.label(action)) for value, action in listed.items()]
        shown = menu(t, name, self.title(name), options, options[0][0])
        if any(1 < offer.most_targets < len(turn.meant_for(offer)) for offer in offers):
            return replace(shown, hint=t("To aim an ability at several targets, use the button More…"))
        return shown


def _prose(declaration: Declaration | None) -> str:
    return declaration.action.say or declaration.posted if declaration else ""


def _speaker(unit: Declarer, menus: Sequence[str]) -> str:
    """Return the menu whose declaration carries the form's prose."""
    return OWN_MOVE if OWN_MOVE in menus else next((m for m in menus if _prose(unit.declared.get(m))), menus[-1])


def changes(unit: Declarer, chosen: Mapping[str, Action], say: str) -> list[Action]:
    """Return the choices that differ from the unit's declarations. One left as it was keeps what was typed with it."""
    speaker, moves = _speaker(unit, list(chosen)), []
    for name, action in chosen.items():
        stands = unit.declared.get(name)
        prose = say if name == speaker else _prose(stands)
        if stands and menu_value(action) == menu_value(stands.action):
            asked = {key: getattr(action, key) for key in ("weapon", "to") if hasattr(action, key)}
            action = replace(stands.action, **{key: value for key, value in asked.items() if value or key == "to"})
            if action == stands.action and prose == _prose(stands):
                continue
        moves.append(replace(action, say="" if stands and prose == stands.posted else prose))
    return moves
