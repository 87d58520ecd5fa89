"""What a person, a ship and its wings declare from orders."""

from rules.commands import Attack, Move, Orders, Pass
from rules.game import Play
from rules.orders import DEFAULT, account_for, choose_action, choose_target
from rules.ronde import declarations
from rules.ronde.combatant import Combatant, Declarable, Deploy
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, WINGS, Ship
from rules.ronde.switches import DECLARATIONS


def idle_wings(unit: Combatant) -> list[str]:
    return [wing for wing in WINGS if unit.flying(wing) and wing not in unit.declared and wing not in unit.holding]


def _target(play: Play[Combatant], unit: Combatant, orders: Orders) -> Combatant | None:
    return choose_target(play, unit, orders, lambda foe: foe.sheet.KIND == unit.sheet.KIND)


def obey(play: Play[Combatant], unit: Combatant, orders: Orders) -> None:
    target = _target(play, unit, orders)
    action = _ship_action(unit, orders, target) if isinstance(unit.sheet, Ship) else choose_action(unit, orders, target)
    assert isinstance(action, Declarable)
    account_for(play, unit, orders, action, target, secret=DECLARATIONS.of(play.settings) == "sealed")
    # Wings first, since the ship's own action may be the last that the round waits for.
    if orders.do == "attack" and target and unit.exposed_wing:
        _order_wings(play, unit, target)
    declarations.declare(play, action)


def fly_on(play: Play[Combatant]) -> None:
    """The wings of an NPC that is down need no order."""
    for unit in list(play.units.values()):
        orphaned = not unit.able and unit.fighting and unit.controller is None and not unit.hidden
        if orphaned and (target := _target(play, unit, DEFAULT)):
            _order_wings(play, unit, target)


def _order_wings(play: Play[Combatant], unit: Combatant, target: Combatant) -> None:
    prey = FIGHTERS if target.exposed_wing else CANNONS if target.ship.intact_cannons else None
    for wing, part in ((FIGHTERS, prey), (BOMBERS, HULL if target.able else prey)):
        if part and wing in idle_wings(unit) and wing not in unit.crew:
            declarations.declare(play, Attack(unit=unit.id, target=target.id, using=wing, part=part))


def _ship_action(unit: Combatant, orders: Orders, target: Combatant | None) -> Declarable:
    if orders.do == "move" and not unit.ship.station:
        return Move(unit=unit.id, to=orders.to, say=orders.say)
    if orders.do != "attack" or target is None:
        return Pass(unit=unit.id, say=orders.say)
    # A ship that was told to attack does so while it has a cannon.
    free = orders is DEFAULT or (orders == DEFAULT and not unit.players) or not unit.ship.intact_cannons
    if free and not unit.exposed_wing and any(unit.hangar(wing) for wing in WINGS):
        return Deploy(unit=unit.id, say=orders.say)
    if not unit.ship.intact_cannons:
        return Pass(unit=unit.id, say=orders.say)
    return Attack(
        unit=unit.id, target=target.id, part="" if target.able else FIGHTERS, bonus=orders.bonus, say=orders.say
    )
