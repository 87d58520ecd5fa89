"""The buttons on a turn notice, and the forms that they open."""

from dataclasses import replace

from bot.core import steps
from bot.core.fight import FightContext, load_fight, load_moment
from bot.core.messages.buttons import ActButton, EndTurnButton, MoveButton
from bot.core.messages.forms import OWN_MOVE, place_entry, say_entry
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, on_click
from bot.features.actions.messages import ActForm, MoveForm, NotAwaited, PlanForm
from bot.text.post import Dialog, Reply
from rules import commands as c
from rules.encounter import Unit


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
        if unit.able or any(offer.action.post for offer in here.repertoire(unit).offers):
            return unit
    raise NotAwaited()


def _plan_ahead(here: FightContext) -> Dialog:
    """Out of turn, the same dialog posts the move ahead."""
    view, t = here.fight_view().view, here.work.t
    unit = next((unit for unit in view.units if unit.able and unit.controller == here.work.actor), None)
    if unit is None:
        raise NotAwaited()
    dialog = here.presenter.dialog(t, PlanForm(fight=here.fight.id, unit=unit.id).id, view, unit, [OWN_MOVE])
    fields = tuple(field for field in dialog.fields if field.name != "then")
    return replace(dialog, title=t("{unit}, when the turn comes", unit=unit.name), fields=fields)


class TurnButtonsCog(BaseCog):
    @on_click
    async def open_act(self, work: ReadOnlyWork, button: ActButton) -> Reply:
        here = await load_moment(work, button)
        if here.state.turn and not here.own_waiting():
            return _plan_ahead(here)
        unit, view = _mover(here), here.fight_view().view
        menus = [
            menu
            for menu in (OWN_MOVE, *here.game.posts(unit))
            if unit.crew.get(menu) == work.actor or (here.plays(unit) and menu not in unit.crew)
        ]
        seen = view.unit(unit.id)
        assert seen
        submit = ActForm(fight=button.fight, moment=button.moment, unit=unit.id).id
        return here.presenter.dialog(work.t, submit, view, seen, menus)

    @on_click
    async def act(self, work: UnitOfWork, form: ActForm) -> Reply:
        here, fields = await load_moment(work, form), work.caller.fields
        # The unit's own action comes last, since it may be the last that the round waits for.
        menus = [menu for menu in (*here.game.posts(here.unit(form.unit)), OWN_MOVE) if menu in fields]
        say = fields.get("say", "")
        moves = [here.presenter.chosen(form.unit, menu, fields) for menu in menus] or [c.Speak(unit=form.unit)]
        return await steps.take(here, c.Batch(commands=(*moves[:-1], replace(moves[-1], say=say))))

    @on_click
    async def plan(self, work: UnitOfWork, form: PlanForm) -> Reply:
        here, orders = await load_fight(work, form.fight), c.Orders(do="pass")
        move = here.presenter.chosen(form.unit, OWN_MOVE, work.caller.fields)
        if isinstance(move, c.Attack):
            orders = c.Orders(target=move.target, aim="weakest", weapon=move.weapon)
        return await steps.take(here, c.SetOrders(unit=form.unit, orders=orders, say=work.caller.fields["say"]))

    @on_click
    async def open_move(self, work: ReadOnlyWork, button: MoveButton) -> Reply:
        unit, t = _mover(await load_moment(work, button)), work.t
        submit = MoveForm(fight=button.fight, moment=button.moment, unit=unit.id).id
        return Dialog(t("{unit} moves", unit=unit.name), submit, (place_entry(t), say_entry(t)))

    @on_click
    async def move(self, work: UnitOfWork, form: MoveForm) -> Reply:
        move = c.Move(unit=form.unit, to=work.caller.fields["to"], say=work.caller.fields["say"])
        return await steps.take(await load_moment(work, form), move)

    @on_click
    async def end_turn(self, work: UnitOfWork, button: EndTurnButton) -> Reply:
        """In a block, it ends the turn of all the clicker's units, so that a second click has nothing left to end."""
        here = await load_moment(work, button)
        units = [button.unit] if button.unit else [unit.id for unit in here.own_waiting()]
        if not units:
            raise NotAwaited()
        return await steps.take(here, c.Batch(commands=tuple(c.EndTurn(unit=unit) for unit in units)))
