"""Declaring by thumb. A choice's value is `verb`, `verb:target` or `verb:target:detail`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.core.messages.choices import gear
from bot.core.messages.forms import OWN_MOVE, Turn, menu, place_field, say_entry, weapon_menu
from bot.games.ronde.choices import strike_label
from bot.text.post import MENU, Entry, Menu
from bot.text.translator import Translator
from rules.commands import Action, Attack, Flee, Move, Pass, PickUp, Use
from rules.encounter import PRONE
from rules.encounter.zones import exact
from rules.offers import Offer
from rules.ronde.combatant import Combatant, Declaration, Deploy, Hold, Recall
from rules.ronde.sheet import WINGS

MOST_TARGETS = 8  # in one choice, whose value holds 100 characters


def value(action: Action) -> str:
    match action:
        case Attack():
            verb = "disarm" if action.intent == "disarm" else "attack"
            return f"{verb}:{action.target}:{action.part}".removesuffix(":")
        case Use():
            return f"use:{','.join(map(str, action.aims[:MOST_TARGETS] or [action.unit]))}:{action.item}"
        case PickUp():
            return f"pickup:0:{action.weapon}"
    return type(action).__name__.lower()


def _key(turn: Turn, action: Action) -> str:
    return f"move:0:{action.to}" if isinstance(action, Move) and turn.view.zones and action.to else value(action)


def _offer_of(turn: Turn, action: Action) -> Offer | None:
    same = (o for o in turn.offers if action.aims and o.most_targets and o.action.aimed(*action.aims) == action)
    return next(same, None)


def _far(turn: Turn, action: Action) -> bool:
    offer = _offer_of(turn, action) if turn.view.zones else None
    return bool(offer and action.aims[0] in offer.far)


def _label(t: Translator, turn: Turn, action: Action) -> str:
    match action:
        case Attack():
            (target,) = turn.targets([action.target])
            if action.part:
                return strike_label(t, action.part, target.name)
            name = turn.label(t, target, _offer_of(turn, action))
            return t("Disarm {target}", target=name) if action.intent == "disarm" else t("Attack {target}", target=name)
        case Use():
            first, *others = turn.targets(action.aims or [action.unit])
            names = (
                t.listed(target.name for target in (first, *others))
                if others
                else turn.label(t, first, _offer_of(turn, action))
            )
            return t("Use {item} on {target}", item=action.item, target=names)
        case Move() if turn.unit.has(PRONE):
            return t("Stand up")
        case Move() if turn.view.zones and exact(turn.view.zones, action.to):
            return t.pair(t("Move"), turn.zone_label(t, action.to))
        case PickUp():
            return t.pair(t("Pick up"), gear(t, action.weapon))
        case Deploy() | Recall() if (action.fighters, action.bombers) != (None, None):
            return (
                t("Launch the craft that I chose") if isinstance(action, Deploy) else t("Recall the craft that I chose")
            )
    labels = {
        Move: t("Move"),
        Flee: t("Flee"),
        Hold: t("Hold"),
        Deploy: t("Launch all craft"),
        Recall: t("Recall all craft"),
    }
    return labels.get(type(action), t("Pass"))


def _likely(turn: Turn, offer: Offer) -> Iterator[Action]:
    """Attacks are on enemies, and help on friends. The chooser has the other targets, and the free abilities."""
    action = offer.action
    if isinstance(action, Attack):
        yield from (action.aimed(foe.id) for foe in turn.foes(offer))
    elif isinstance(action, Use):
        fit = [target.id for target in turn.meant_for(offer)] if offer.cost != "free" else []
        if 1 < len(fit) <= min(offer.most_targets, MOST_TARGETS):
            yield action.aimed(*fit)
        yield from map(action.aimed, fit)
    elif isinstance(action, Move) and offer.places and not turn.unit.has(PRONE):
        yield from (replace(action, to=place) for place in offer.places)
    elif isinstance(action, Flee):
        yield from [action] if turn.unit.able else []  # as a wreck's only choice, it would be the form's default
    elif isinstance(action, Move | Pass | PickUp | Deploy | Recall | Hold):
        yield action


def _menu(t: Translator, turn: Turn, unit: Combatant, name: str, label: str) -> list[Menu]:
    """What stands comes first. Without it: an attack on an enemy, and never an item."""
    offers = [offer for offer in turn.offers if (offer.action.post if offer.action.post in WINGS else OWN_MOVE) == name]
    actions: dict[str, Action] = {}
    far: dict[str, bool] = {}
    for offer, action in ((each, likely) for each in offers for likely in _likely(turn, each)):
        key, beyond = _key(turn, action), bool(action.aims) and action.aims[0] in offer.far
        if key not in actions or (far[key] and not beyond):
            actions[key], far[key] = action, beyond
    if not actions:
        return []
    standing: Action | None = unit.declared[name].action if name in unit.declared else None
    reopened = OWN_MOVE in turn.menus and OWN_MOVE in unit.declared
    if standing and not _offered(offers, standing):
        standing = None
    elif standing is None and name in WINGS and (reopened or name in unit.holding):
        standing = Hold(unit=unit.id, wing=name)
    attacks = [action for action in actions.values() if isinstance(action, Attack)]
    if name != OWN_MOVE:
        attacks.sort(key=lambda attack: name == WINGS[0] and attack.part != name)  # fighters meet fighters
    rest = sorted((a for a in actions.values() if not isinstance(a, Attack)), key=lambda a: isinstance(a, Use | Flee))
    rest += [attack for attack in attacks if _far(turn, attack)]
    attacks = [attack for attack in attacks if not _far(turn, attack)]
    # In a crowd the last attacks give way, so that the other actions stay on the menu.
    room = max(MENU - len(rest) - 1, MENU // 2)
    listed = {
        _key(turn, action): action
        for action in (*([standing] if standing else []), *attacks[:room], *rest, *attacks[room:])
    }
    options = [
        (key, _label(t, turn, standing if standing and key == _key(turn, standing) else action))
        for key, action in listed.items()
    ]
    shown = menu(t, name, label, options, options[0][0])
    if any(1 < o.most_targets < len(turn.meant_for(o)) for o in offers):
        shown = replace(shown, hint=t("To aim an ability at several targets, use the button More…"))
    return [shown]


def _offered(offers: Sequence[Offer], action: Action) -> bool:
    """Whether a declaration can still be made: its target may have left since."""
    targets = action.aims or (action.unit,)
    return any(
        ((set(targets) <= set(offer.targets) and len(targets) <= offer.most_targets) or not offer.most_targets)
        and value(offer.action.aimed(*targets) if offer.most_targets else offer.action) == value(action)
        for offer in offers
    )


def _prose(declaration: Declaration | None) -> str:
    return declaration.action.say or declaration.posted if declaration else ""


def _speaker(unit: Combatant, menus: Sequence[str]) -> str:
    """The post whose declaration carries the form's prose."""
    return OWN_MOVE if OWN_MOVE in menus else next((m for m in menus if _prose(unit.declared.get(m))), menus[-1])


def fields(t: Translator, turn: Turn) -> tuple[Entry | Menu, ...]:
    """A person's one thing; or a ship, its fighters and its bombers on one panel."""
    unit = turn.unit
    assert isinstance(unit, Combatant)
    person = bool(unit.sheet.arsenal)
    labels = {OWN_MOVE: t("Action") if person else t("Ship")} | {wing: t(t.words.fields[wing]) for wing in WINGS}
    menus = [found for name in turn.menus for found in _menu(t, turn, unit, name, labels[name])]
    if not menus:
        return ()
    own = unit.declared[OWN_MOVE].action if OWN_MOVE in unit.declared else None
    in_range = (a.weapon for a, offer in turn.of(Attack) if any(foe.id not in offer.far for foe in turn.foes(offer)))
    weapons = weapon_menu(t, turn, own.weapon if isinstance(own, Attack) else next(in_range, ""))
    goes = OWN_MOVE in turn.menus and (person or turn.of(Move))
    leaps = [offer for _, offer in turn.of(Use) if offer.places]
    if turn.view.zones:  # each move is a choice of its own, so only an item needs a place
        goes = goes and bool(leaps)
    kept = own.to if isinstance(own, Use) or (isinstance(own, Move) and not turn.view.zones) else ""
    place = [place_field(t, turn, leaps[0].places if leaps else (), kept)] if goes else []
    if place and not turn.view.zones:
        place = [replace(place[0], hint=t("Only a place. Your post goes in the next box"))]
    return *menus, *weapons, *place, say_entry(t, _prose(unit.declared.get(_speaker(unit, [m.name for m in menus]))))


def changes(unit: Combatant, chosen: Mapping[str, Action], say: str) -> list[Action]:
    """Only what differs from what stands. A choice left as it was keeps the bonus or the numbers typed with it."""
    speaker, moves = _speaker(unit, list(chosen)), []
    for name, action in chosen.items():
        stands = unit.declared.get(name)
        prose = say if name == speaker else _prose(stands)
        if stands and value(action) == value(stands.action):
            asked = {key: getattr(action, key) for key in ("weapon", "to") if hasattr(action, key)}
            action = replace(stands.action, **{key: v for key, v in asked.items() if v or key == "to"})
            if action == stands.action and prose == _prose(stands):
                continue
        elif isinstance(action, Hold) and not (stands or prose) and name in unit.holding:
            continue
        moves.append(replace(action, say="" if stands and prose == stands.posted else prose))
    return moves
