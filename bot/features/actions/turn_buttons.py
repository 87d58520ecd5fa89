"""The buttons on a turn notice, and the dialogs that they open."""

from dataclasses import replace

from bot.core import steps
from bot.core.fight import FightContext, load_fight
from bot.core.messages.presenter import OWN_MOVE, place_entry, say_entry
from bot.core.work import UnitOfWork
from bot.discord_io.cog import Click, at_moment, on_click
from bot.features.actions.messages import NotAwaited
from bot.games.faces import PRESENTERS
from bot.text.post import Dialog, Reply, action
from rules import commands as c
from rules.encounter import Unit
from rules.ronde.combatant import Deploy, Hold, Recall
from rules.ronde.sheet import CANNONS, WINGS


def _mover(here: FightContext) -> Unit:
    """The clicker's unit that is due. Where a move can still be changed, or a wing ordered, that unit too."""
    if due := here.own_waiting():
        return due[0]
    own = (
        []
        if here.state.turn
        else [u for u in here.units if not u.hidden and (here.plays(u) or here.work.actor in u.players)]
    )
    for unit in sorted(own, key=lambda unit: not unit.able):
        if unit.able or here.game.describe(here.state, unit)[0].get("wings_out"):
            return unit
    raise NotAwaited()


@on_click("act", writes=False)
async def open_move(work: UnitOfWork, click: Click) -> Reply:
    here = await at_moment(work, click)
    if here.state.turn and not here.own_waiting():
        return _plan_ahead(here)
    unit, view = _mover(here), here.fight_view().view
    posts = [
        post
        for post in (OWN_MOVE, *here.game.posts(unit))
        if unit.crew.get(post) == work.actor or (here.plays(unit) and post not in unit.crew)
    ]
    seen = view.unit(unit.id)
    assert seen
    return PRESENTERS[view.system].dialog(work.t, action("acted", *click.arguments, unit.id), view, seen, posts)


def _plan_ahead(here: FightContext) -> Dialog:
    """Out of turn, the same dialog posts the move ahead."""
    view, t = here.fight_view().view, here.work.t
    unit = next((unit for unit in view.units if unit.able and unit.controller == here.work.actor), None)
    if unit is None:
        raise NotAwaited()
    dialog = PRESENTERS[view.system].dialog(t, action("planned", here.fight.id, unit.id), view, unit, [OWN_MOVE])
    fields = tuple(field for field in dialog.fields if field.name != "then")
    return replace(dialog, title=t("{unit}, when the turn comes", unit=unit.name), fields=fields)


@on_click("planned")
async def post_ahead(work: UnitOfWork, click: Click) -> Reply:
    fight, unit = click.arguments
    move = _chosen(unit, OWN_MOVE, click.values[OWN_MOVE], click, click.values["say"])
    orders = c.Orders(do="pass")
    if isinstance(move, c.Attack):
        orders = c.Orders(target=move.target, aim="weakest", weapon=move.weapon)
    return await steps.take(await load_fight(work, fight), c.SetOrders(unit=unit, orders=orders, say=move.say))


def _chosen(unit: int, post: str, choice: str, click: Click, say: str) -> c.Action:
    """A menu's value is `verb`, `verb:target` or `verb:target:detail`."""
    verb, target, detail = (*choice.split(":", 2), "", "")[:3]
    to, weapon = click.values.get("to", ""), click.values.get("weapon", "")
    match verb:
        case "attack" | "disarm":
            using = (post if post in WINGS else CANNONS) if detail else ""
            end = click.values.get("then") == "end"
            return c.Attack(
                unit=unit,
                target=int(target),
                weapon=weapon,
                intent="disarm" if verb == "disarm" else "damage",
                part=detail,
                using=using,
                end=end,
                say=say,
            )
        case "move":
            return c.Move(unit=unit, to=to, say=say)
        case "use":
            return c.Use(unit=unit, item=detail, to=to, say=say)
        case "hold":
            return Hold(unit=unit, wing=post)
    plain: dict[str, type[c.Action]] = {"pickup": c.PickUp, "deploy": Deploy, "recall": Recall, "pass": c.Pass}
    return plain[verb](unit=unit, say=say)


@on_click("acted")
async def make_move(work: UnitOfWork, click: Click) -> Reply:
    here, unit = await at_moment(work, click), click.arguments[2]
    # Wings first: the ship's own action may be the last that the round waits for.
    posts = [post for post in (*WINGS, OWN_MOVE) if post in click.values]
    say = click.values.get("say", "")
    moves = [_chosen(unit, post, click.values[post], click, say if post == posts[-1] else "") for post in posts]
    return await steps.take(here, c.Batch(commands=tuple(moves) or (c.Speak(unit=unit, say=say),)))


@on_click("move", writes=False)
async def open_walk(work: UnitOfWork, click: Click) -> Reply:
    unit, t = _mover(await at_moment(work, click)), work.t
    return Dialog(
        t("{unit} moves", unit=unit.name), action("moved", *click.arguments, unit.id), (place_entry(t), say_entry(t))
    )


@on_click("moved")
async def walk(work: UnitOfWork, click: Click) -> Reply:
    move = c.Move(unit=click.arguments[2], to=click.values["to"], say=click.values["say"])
    return await steps.take(await at_moment(work, click), move)


@on_click("end-turn")
async def end_turn(work: UnitOfWork, click: Click) -> Reply:
    """In a block, it ends the turn of all the clicker's units, so that a second click has nothing left to end."""
    here = await at_moment(work, click)
    units = [click.arguments[2]] if click.arguments[2] else [unit.id for unit in here.own_waiting()]
    if not units:
        raise NotAwaited()
    return await steps.take(here, c.Batch(commands=tuple(c.EndTurn(unit=unit) for unit in units)))
