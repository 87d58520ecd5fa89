"""A whole turn in one post, and the button that mends one that comes too soon or from too far."""

import re
import zlib
from dataclasses import replace
from typing import Any

from bot.core.fight import FightContext
from bot.core.messages.buttons import CloseInButton, LaterButton
from bot.core.refusals import Stale
from bot.play import steps
from bot.text import refusals
from bot.text.markup import ROOM, escape, size, small, unescaped
from bot.text.post import CARD, Button, Post, lines, row
from rules.commands import Action, Attack, Batch, Command, EndTurn, Move, Orders, PickUp, SetOrders
from rules.encounter import Unit
from rules.names import tidy
from rules.refusal import Refusal
from rules.refusals import AboutWeapon, CannotAct, NotYourTurn, OptionNotInGame, OutOfReach, RoundWaits, Unarmed
from rules.repertoire import after_moving, closing, refusal_ahead, refusal_of

_TYPED = ("to", "what", "check", "bonus", "mba")  # what a player adds to an offer
_DETAIL = re.compile(r"^-# `(\w+)` (.+)$", re.MULTILINE)


def whole_turn(here: FightContext, action: Action, to: str) -> Command:
    """A move, then the action."""
    if not to.strip():
        return action
    if not here.game.turns.moves_and_attacks:
        raise OptionNotInGame(option="to")
    return Batch(commands=(Move(unit=action.unit, to=to), action))


def _way_in(here: FightContext, action: Action) -> str:
    return closing(here.game, here.state, action, here.fight.campaign.options.settings)


def from_form(here: FightContext, action: Action, to: str) -> Command:
    """A form lists the targets that a move would bring within range, so choosing one of them makes that move."""
    if not to and (zone := _way_in(here, action)):
        return after_moving(here.unit(action.unit), action, zone)
    return whole_turn(here, action, to)


def planned(action: Action, to: str = "", *, amending: bool = False) -> SetOrders:
    """Return the command that posts the action ahead, after a move if there is a place."""
    first = [Move(unit=action.unit, to=to)] if to else []
    return SetOrders(unit=action.unit, orders=Orders.of(*first, action), say=action.say, amending=amending)


def _choices(here: FightContext, unit: Unit) -> dict[int, Action]:
    """Every action that can be typed, by a key that fits in a button."""
    offered = [offer.action for offer in here.game.offers(unit)]
    usual = [replace(each, weapon="") for each in offered if isinstance(each, Attack | PickUp)]
    every = [
        *offered,
        *usual,
        *(replace(each, intent="disarm") for each in (*offered, *usual) if isinstance(each, Attack)),
    ]
    return {each.key: each for each in every}


def _checksum(value: str | tuple[int, ...]) -> int:
    return zlib.crc32(ascii(value).encode())


async def take(here: FightContext, command: Command) -> Post | None:
    """As `steps.take`. An action that comes too soon, or from too far, is refused with a button that mends that."""
    try:
        return await steps.take(here, command)
    except OutOfReach as refusal:
        if not isinstance(command, Action) or not (zone := _way_in(here, command)):
            raise
        if command.key not in _choices(here, here.unit(command.unit)):
            raise
        button = CloseInButton(
            fight=here.fight.id,
            moment=here.state.moment,
            unit=command.unit,
            key=command.key,
            targets=_checksum(command.target_ids),
            zone=_checksum(zone),
        )
        label = here.work.t("Move to {zone} first", zone=zone)
        return _offer(here, refusal, command, "", Button(label, button.id, "primary"))
    except (NotYourTurn, RoundWaits, CannotAct) as refusal:
        match command:
            case Batch(commands=(Move(to=to), Action() as action)):
                pass
            case Action() as action if not isinstance(action, EndTurn):
                to = ""
            case _:
                raise
        unit = here.unit(action.unit)
        if action.key not in _choices(here, unit) or not here.state.order:
            raise
        settings = here.fight.campaign.options.settings
        if why := refusal_of(here.game, here.state, planned(action, to), settings):
            raise why from None
        if isinstance(why := refusal_ahead(here.game, here.state, action, settings), AboutWeapon | Unarmed):
            raise why from None
        later = LaterButton(
            fight=here.fight.id,
            unit=action.unit,
            round=here.state.round,
            key=action.key,
            targets=_checksum(action.target_ids),
        )
        return _offer(here, refusal, action, to, Button(here.work.t("Do it when my turn comes"), later.id, "primary"))


def _offer(here: FightContext, refusal: Refusal, action: Action, to: str, button: Button) -> Post:
    """The button reads what was typed back from its own message."""
    t, typed = here.work.t, {name: getattr(action, name, None) for name in _TYPED}
    typed = {"move": to, "target": ", ".join(here.unit(each).name for each in action.target_ids)} | typed
    typed |= {"end": getattr(action, "end", None)} if isinstance(refusal, OutOfReach) else {}
    details = (small(f"`{name}` {escape(tidy(str(value), ROOM))}") for name, value in typed.items() if value)
    head = refusals.refusal_post(t, refusal)
    head = replace(head, text=lines(head.text, details))
    if len((post := refusals.handing_back(head, action.say)).split()) > 1:
        if not here.work.caller.may_embed or size(action.say) > CARD or len(head.split()) > 1:
            raise refusal
        post = replace(head, card=action.say)
    return replace(post, rows=row(button))


def _offered(here: FightContext, button: LaterButton | CloseInButton) -> tuple[Action, str]:
    """The action, and where to move before it."""
    caller, action = here.work.caller, _choices(here, here.unit(button.unit)).get(button.key)
    if action is None:
        raise Stale()
    typed = {name: unescaped(text) for name, text in _DETAIL.findall(caller.clicked_on.partition("\n>>> ")[0])}
    values: dict[str, Any] = {
        name: int(typed[name]) if name in ("bonus", "mba") else typed[name] for name in _TYPED if name in typed
    }
    action = replace(action, **values, say=caller.clicked_card or refusals.prose_in(caller.clicked_on))
    action = action.aimed_at(*here.several(typed["target"])) if "target" in typed else action
    if _checksum(action.target_ids) != button.targets:
        raise Stale()
    ends: dict[str, Any] = {"end": True} if "end" in typed else {}
    return replace(action, **ends), typed.get("move", "")


async def keep(here: FightContext, button: LaterButton) -> Post | None:
    return await steps.take(here, planned(*_offered(here, button)))


async def close_in(here: FightContext, button: CloseInButton) -> Post | None:
    action, to = _offered(here, button)
    if _checksum(_way_in(here, action)) != button.zone:
        raise Stale()
    return await steps.take(here, from_form(here, action, to))
