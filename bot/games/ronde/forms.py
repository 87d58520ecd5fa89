"""Declaring by thumb. A choice's value is `verb`, `verb:target` or `verb:target:detail`."""

from collections.abc import Sequence

from bot.core.messages.forms import OWN_MOVE, foes, place_entry, say_entry, target_label, weapon_menu
from bot.text import terms
from bot.text.post import Entry, Menu
from bot.text.translator import Translator
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS
from rules.views import UnitView, View

MENU = 25
Options = list[tuple[str, str]]


def _fitted(attacks: Options, rest: Options) -> tuple[tuple[str, str], ...]:
    """In a crowd the last attacks give way, so that the other actions stay on the menu."""
    return (*attacks[: max(MENU - len(rest), MENU // 2)], *rest)[:MENU]


def person(t: Translator, view: View, unit: UnitView) -> tuple[Entry | Menu, ...]:
    targets = [foe for foe in foes(view, unit) if foe.kind == unit.kind and foe.side != unit.side]
    attacks = [(f"attack:{foe.id}", t("Attack {target}", target=target_label(foe))) for foe in targets]
    attacks += [(f"disarm:{foe.id}", t("Disarm {target}", target=foe.name)) for foe in targets]
    rest = [("move", t("Move")), ("pass", t("Pass"))]
    rest += [("pickup", t("Pick up my weapon"))] if unit.dropped else []
    items = [item["name"] for item in unit.facts.get("items", ()) if item.get("uses") != 0]
    rest += [(f"use:{unit.id}:{name}", t("Use {item}", item=name)) for name in items]
    options = _fitted(attacks, rest)
    return Menu(OWN_MOVE, t("Action"), options, options[0][0]), *weapon_menu(t, unit), place_entry(t), say_entry(t)


def _strikes(t: Translator, view: View, unit: UnitView, parts: Sequence[str]) -> Options:
    ships = [ship for ship in view.units if ship.kind == unit.kind and ship.side != unit.side and not ship.hidden]
    return [
        (
            f"attack:{ship.id}:{part}",
            t("Attack {target}", target=f"{ship.name} ({terms.plain(t, t.words.parts, part)})"),
        )
        for ship in ships
        for part in parts
        if {HULL: ship.able, CANNONS: ship.able and ship.facts["armed"], FIGHTERS: ship.facts["wings_out"]}[part]
    ]


def bridge(t: Translator, view: View, unit: UnitView, menus: Sequence[str]) -> tuple[Entry | Menu, ...]:
    """The ship, its fighters and its bombers on one panel."""
    facts, fields = unit.facts, list[Entry | Menu]()
    if OWN_MOVE in menus and unit.able:
        rest = [("deploy", t("Launch all craft"))] if any(facts[wing]["hangar"] for wing in WINGS) else []
        rest += [("recall", t("Recall all craft"))] if facts["wings_out"] else []
        rest += [*([] if facts["station"] else [("move", t("Move"))]), ("pass", t("Pass"))]
        options = _fitted(_strikes(t, view, unit, (HULL, CANNONS, FIGHTERS)) if facts["armed"] else [], rest)
        fields.append(Menu(OWN_MOVE, t("Ship"), options, options[0][0]))
    for wing, parts in ((FIGHTERS, (FIGHTERS, CANNONS)), (BOMBERS, (HULL, CANNONS, FIGHTERS))):
        if wing in menus and wing in facts["wings_out"]:
            options = _fitted(_strikes(t, view, unit, parts), [("hold", t("Hold"))])
            fields.append(Menu(wing, t(t.words.fields[wing]), options, options[0][0]))
    return *fields, say_entry(t)
