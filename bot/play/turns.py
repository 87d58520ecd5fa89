"""A move and an action in one post, and the buttons offered when an action comes too soon or from too far."""

from dataclasses import replace

from bot.core.fight import FightContext
from bot.core.messages.buttons import CloseInButton, LaterButton
from bot.core.refusals import Stale
from bot.play import drafts, steps
from bot.text import refusals
from bot.text.post import Button, Post, row
from rules.commands import Action, Batch, Command, EndTurn, Move, Orders, SetOrders
from rules.refusal import Refusal
from rules.refusals import AboutWeapon, CannotAct, NotYourTurn, OptionNotInGame, OutOfReach, RoundWaits, Unarmed
from rules.repertoire import after_moving, refusal_ahead, refusal_of, zone_in_range


def whole_turn(here: FightContext, action: Action, to: str) -> Command:
    """Return the action, after a move if `to` names a place."""
    if not to.strip():
        return action
    if not here.game.turns.moves_and_attacks:
        raise OptionNotInGame(option="to")
    return Batch(commands=(Move(unit=action.unit, to=to), action))


def _zone_in_range(here: FightContext, action: Action) -> str:
    """Return the zone to move to so that the action's target is in range, or ""."""
    return zone_in_range(here.game, here.state, action, here.fight.options.settings)


def from_form(here: FightContext, action: Action, to: str) -> Command:
    """Return a form's action as a command, after the move that brings its target into range if it needs one."""
    if not to and (zone := _zone_in_range(here, action)):
        return after_moving(here.unit(action.unit), action, zone)
    return whole_turn(here, action, to)


def planned(action: Action, to: str = "", *, amending: bool = False) -> SetOrders:
    """Return the command that posts the action ahead, after a move if there is a place."""
    first = [Move(unit=action.unit, to=to)] if to else []
    return SetOrders(unit=action.unit, orders=Orders.of(*first, action), say=action.say, amending=amending)


async def take(here: FightContext, command: Command) -> Post | None:
    """Take a step. An action that comes too soon, or from too far, is refused with a button that fixes that."""
    t, fight = here.work.t, here.fight.id
    try:
        return await steps.take(here, command)
    except OutOfReach as refusal:
        if not isinstance(command, Action) or not (zone := _zone_in_range(here, command)):
            raise
        draft = await _save_draft(here, command, zone)
        close_in = CloseInButton(fight=fight, moment=here.state.moment, draft=draft)
        return _refusal_with_button(
            here, refusal, command, Button(t("Move to {zone} first", zone=zone), close_in.id, "primary")
        )
    except (NotYourTurn, RoundWaits, CannotAct) as refusal:
        match command:
            case Batch(commands=(Move(to=to), Action() as action)):
                pass
            case Action() as action if not isinstance(action, EndTurn):
                to = ""
            case _:
                raise
        if not here.state.order or here.game.cost(here.unit(action.unit), action) == "anytime":
            raise
        settings = here.fight.options.settings
        if why := refusal_of(here.game, here.state, planned(action, to), settings):
            raise why from None
        if isinstance(why := refusal_ahead(here.game, here.state, action, settings), AboutWeapon | Unarmed):
            raise why from None
        later = LaterButton(fight=fight, round=here.state.round, draft=await _save_draft(here, action, to))
        return _refusal_with_button(here, refusal, action, Button(t("Do it when my turn comes"), later.id, "primary"))


def _refusal_with_button(here: FightContext, refusal: Refusal, action: Action, button: Button) -> Post:
    return replace(refusals.refusal_post(here.work.t, refusal, action.say), rows=row(button))


async def _save_draft(here: FightContext, action: Action, to: str) -> int:
    """Keep the action as a draft, after a move to that place, which may be empty."""
    codec = here.work.db.codecs.actions(here.game.id)
    return await drafts.save(here.work, codec, (Move(unit=action.unit, to=to), action))


async def _pop_draft(here: FightContext, draft: int) -> tuple[Action, str]:
    """Delete a draft, and return its action and where to move before it."""
    move, action = await drafts.pop(here.work, here.work.db.codecs.actions(here.game.id), draft)
    for unit in (action.unit, *action.target_ids):
        here.unit(unit)  # refuses one that has left, or gone into hiding
    return action, move.details.get("to", "")


async def plan_draft(here: FightContext, button: LaterButton) -> Post | None:
    return await steps.take(here, planned(*await _pop_draft(here, button.draft)))


async def close_in(here: FightContext, button: CloseInButton) -> Post | None:
    action, zone = await _pop_draft(here, button.draft)
    if _zone_in_range(here, action) != zone:
        raise Stale()
    return await steps.take(here, from_form(here, action, ""))
