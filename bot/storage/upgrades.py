"""Bringing stored JSON from one format to the next. Each function takes what the value is, and the value."""

from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]
_OF_AN_ATTACK = {"weapon": "", "intent": "damage", "bonus": 0, "mba": 0}  # with their defaults


def _legs(orders: Json | None) -> Iterator[Json]:
    """Yield the parts of format 1's orders, which were a linked list, with a move folded into the action after it."""
    while orders:
        if orders["do"] in ("attack", "deed") and orders.get("to"):
            yield {"do": "move", "to": orders["to"], "aim": "weakest"}
        yield orders
        orders = orders.get("then")


def _kind_and_fields(leg: Json) -> tuple[str, Json]:
    if deed := leg.get("deed"):
        return deed["kind"].lower(), {"manoeuvre" if k == "kind" else k: v for k, v in deed["values"].items()}
    if leg["do"] == "attack":
        return "attack", {"target": 0} | {k: leg[k] for k, usual in _OF_AN_ATTACK.items() if leg.get(k, usual) != usual}
    return leg["do"], {"to": leg["to"]} if leg["do"] == "move" and leg.get("to") else {}


def _plan(orders: Json | None, unit: int) -> Json | None:
    steps = []
    for leg in _legs(orders):
        kind, fields = _kind_and_fields(leg)
        if (target := leg.get("target")) is not None and "targets" in fields:
            fields["targets"] = [target, *leg.get("others", ())]
        elif target is not None and leg["do"] in ("attack", "deed"):
            fields |= {"target": target} | ({"others": leg["others"]} if leg.get("others") else {})
        action = {"kind": kind, "unit": unit, "say": leg.get("say", "")} | fields
        steps.append({"action": action, "aim": leg["aim"], "skips_fallen": leg.get("spares", False)})
    return {"steps": steps} if steps else None


def _told_plan(event: Json) -> list[Json]:
    """Return the plan that an event tells of. An attack, a move or both were stored flat."""
    seen, target = event["seen"], event.get("target")
    main = {name: value for name, value in seen.items() if value is not None}
    main["others"] = [{"id": target["id"], "name": target["name"]}] if target else []
    move = {"do": "move", "to": seen["to"]}
    steps = []
    for leg in seen.get("legs") or {"before": [move, main], "after": [main, move]}.get(seen.get("moves"), [main]):
        kind, fields = _kind_and_fields(leg)
        details = {name: value for name, value in fields.items() if name not in ("target", "targets")}
        step = {"kind": kind, "aim": leg.get("aim", "weakest"), "details": details}
        steps.append(step | {"targets": leg.get("others", [])} if details != fields or leg.get("others") else step)
    return steps


def _orders_as_lists_of_actions(what: str, value: Any) -> Any:
    for unit in value["units"] if what == "state" else ():
        unit |= {name: _plan(unit.get(name), unit["id"]) for name in ("queued", "standing")}
        for declaration in unit.get("declared", {}).values():
            declaration["action"].pop("mba", None)  # always 0: no game with declared rounds had it
    for role in value["cast"] if what == "scene" else ():
        role["orders"] = _plan(role.get("orders"), role["was"])
    for event in value["events"] if what == "record" else ():
        if event["kind"] in ("orders-set", "orders-dropped"):
            event["seen"]["plan"] = _told_plan(event)
    return value


def _gather_custom_fields(value: Any, key: str = "") -> None:
    """Move the games' own fields into `custom`, on all gear and conditions. Events and edits keep theirs flat."""
    if isinstance(value, list):
        for each in value:
            _gather_custom_fields(each, key)
    elif not isinstance(value, dict) or (isinstance(value.get("kind"), str) and value.keys() & {"seen", "parts"}):
        return
    elif "mba" in value and isinstance(value.get("name"), str):
        held = {name: value.pop(name, None) for name in ("mba", "shield")}
        value["custom"] = {name: n for name, n in held.items() if n and (key, n) != ("weapons", 1)}
    else:
        for name, each in value.items():
            _gather_custom_fields(each, name)


def _to_format_2(what: str, value: Any) -> Any:
    _gather_custom_fields(value)
    return _orders_as_lists_of_actions(what, value)


UPGRADES: dict[int, Callable[[str, Any], Any]] = {1: _to_format_2}  # by the format that each reads
