"""The buttons on a turn notice, and the forms that they open. Where there is no form to offer, the chooser says why."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext
from bot.core.messages.buttons import AcceptButton, ActButton, EndTurnButton, MoveButton
from bot.core.messages.forms import OWN_MOVE, chosen_action, menu_value, place_field, say_entry
from bot.core.refusals import Stale
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, on_click
from bot.features.actions.chooser import choose_action, choose_unit
from bot.features.actions.messages import (
    ActForm,
    EndAllTurnsButton,
    NotAwaited,
    OfferForm,
    PlanButton,
    PlanForm,
    PlanOfferForm,
)
from bot.features.duels import challenges
from bot.narration.notices import BUTTONS_PER_ROW
from bot.play import steps, turns
from bot.text import terms
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, escape
from bot.text.post import MENU, Button, Dialog, FormField, Menu, Picker, Post, Reply, TextInput, row
from rules import commands as c
from rules.encounter import Unit
from rules.gear.modifiers import Stop
from rules.offers import Cost
from rules.refusals import OutOfReach
from rules.repertoire import Repertoire

MOVE_KEY = c.Move(unit=0).key  # the form behind Move is sent like the chooser's form for that offer


def _menus(here: FightContext, unit: Unit) -> list[str]:
    """Return the menus of the caller's form. A crew slot that was handed over is on its own player's form."""
    slots = (OWN_MOVE, *unit.crew_slots)
    crew = unit.crew | ({OWN_MOVE: here.work.actor} if here.work.actor in unit.deputies else {})
    return [p for p in slots if crew.get(p) == here.work.actor or (here.plays(unit) and p not in crew)]


def _unit_to_plan_for(here: FightContext, do: str) -> Unit | None:
    """Return a character of the clicker's that waits for its turn, preferring one with no such plan yet."""
    own = [unit for unit in here.own_units if unit.controller is not None and here.can_plan(unit)]
    return min(own, key=lambda unit: _planned_order(unit, do) is not None, default=None)


def _next_due(here: FightContext, cost: Cost, doing: Stop) -> Unit | None:
    """Return the clicker's due unit that a button is for, preferring one that can do that, then one in mid-turn."""

    def rank(unit: Unit) -> tuple[bool, bool, int]:
        unable = not here.game.turns.actions_left(unit, cost) or bool(unit.stopped(doing))
        return unable, unit.controller is None, here.game.turns.actions_left(unit, "turn")

    return min(here.own_waiting(), key=rank, default=None)


def _meant_to_end(here: FightContext, due: list[Unit]) -> list[Unit]:
    """Return the units whose turns end unasked: those with no standard action left, or the clicker's only unit.

    A unit whose teammate has just finished is not the only one, so a double click forfeits nothing.
    """
    team = [u for u in here.units if here.plays(u) and u.able and not u.hidden and u.side == due[0].side]
    if len(due) == 1 and (len(team) == 1 or not here.game.turns.actions_left(due[0], "turn")):
        return due
    return [unit for unit in due if not here.game.turns.actions_left(unit, "standard")]


def _checksum(units: list[Unit]) -> int:
    return zlib.crc32(repr(sorted(unit.id for unit in units)).encode())


def _ask_whose_turn_ends(here: FightContext, due: list[Unit]) -> Post:
    t, fight, moment = here.work.t, here.fight.id, here.state.moment
    text = t("Still able to act: {names}. Whose turn do you want to end?", names=_names(here, due))
    each = [Button(unit.name, EndTurnButton(fight=fight, moment=moment, unit=unit.id).id) for unit in due[:MENU]]
    ending_all = EndAllTurnsButton(fight=fight, moment=moment, units=_checksum(due))
    every = Button(t("End all these turns"), ending_all.id, "danger")
    if len(due) > BUTTONS_PER_ROW:
        return Post(text, row(every), picker=Picker(t("Choose a unit"), tuple(each)))
    return Post(text, row(*each) + row(every if len(due) > 1 else None))


def _names(here: FightContext, units: list[Unit]) -> str:
    return terms.short_list(here.work.t, [bold(unit.name) for unit in units])


async def _end_turns(here: FightContext, units: Iterable[int]) -> Post | None:
    return await steps.take(here, c.Batch(commands=tuple(c.EndTurn(unit=unit) for unit in units)))


def _no_enemy(here: FightContext, can: Repertoire) -> str:
    if any(
        isinstance(why, OutOfReach) and here.unit(action.target_ids[0]).side != here.unit(action.unit).side
        for action, why in can.barred
        if isinstance(action, c.Attack)
    ):
        return here.work.t("No enemy is in range. Move closer first.")
    armed = any(isinstance(offer.action, c.Attack) for offer in can.offers)
    return here.work.t("No enemy is left to attack.") if armed else here.work.t("It cannot attack just now.")


async def _not_due(here: FightContext) -> Post:
    if not any(here.work.actor in unit.players for unit in here.units):
        raise NotAwaited()
    return await choose_unit(here)


def _planned_order(unit: Unit, kind: str) -> c.Order | None:
    return next((order for order in unit.queued.steps if kind == order.action.KIND), None) if unit.queued else None


def _prefilled(field: FormField, plan: c.Order) -> FormField:
    if field.name == OWN_MOVE:
        current = menu_value(type(plan.action).with_details({}).aimed_at(*plan.action.target_ids))
    else:
        current = getattr(plan.action, field.name, "")
    return replace(field, default=current) if not isinstance(field, Menu) or current in dict(field.options) else field


def _plan_form(here: FightContext, unit: Unit, submit: ButtonId, fields: Iterable[FormField], do: str) -> Dialog:
    """Return the form that posts a move ahead, filled in with the unit's current plan."""
    plan, title = _planned_order(unit, do), here.work.t("{unit}, when the turn comes", unit=unit.name)
    return Dialog(title, submit.id, tuple(_prefilled(field, plan) if plan else field for field in fields))


async def _attack_ahead(here: FightContext, unit: Unit, skip: int = 0) -> Reply:
    """Return the attack form as one that posts the move ahead, or the chooser if there is no attack to offer."""
    can = await here.repertoire(unit, lambda action: isinstance(action, c.Attack), ahead=True)
    turn = here.turn(unit, [replace(offer, targets=offer.targets[skip:]) for offer in can.offers], ahead=True)
    submit = PlanForm(fight=here.fight.id, unit=unit.id)
    if dialog := here.presenter.turns.dialog(here.work.t, submit.id, turn):
        left_out = ("then", "to") if _planned_order(unit, "move") else ("then",)  # a planned move has its own form
        return _plan_form(
            here, unit, submit, (field for field in dialog.fields if field.name not in left_out), "attack"
        )
    return await choose_action(here, unit, lead=_no_enemy(here, can))


def _move_fields(here: FightContext, unit: Unit, *, ahead: bool) -> tuple[TextInput | Menu, ...]:
    turn = here.turn(unit, (), ahead=ahead)
    return place_field(here.work.t, turn, turn.places), say_entry(here.work.t)


def _move_ahead(here: FightContext, unit: Unit) -> Dialog:
    submit = PlanOfferForm(fight=here.fight.id, unit=unit.id, key=MOVE_KEY)
    return _plan_form(here, unit, submit, _move_fields(here, unit, ahead=True), "move")


async def _act_form(here: FightContext, unit: Unit) -> Reply:
    can, submit = await here.repertoire(unit), ActForm(fight=here.fight.id, moment=here.state.moment, unit=unit.id).id
    dialog = here.presenter.turns.dialog(here.work.t, submit, here.turn(unit, can.offers, _menus(here, unit)))
    return dialog or await choose_action(here, unit, lead=_no_enemy(here, can))


class TurnButtonsCog(BaseCog):
    @on_click
    async def open_act(self, work: ReadOnlyWork, button: ActButton) -> Reply:
        here = await load_for_button(work, button)
        own = [due] if (due := _next_due(here, "standard", "attack")) else []
        if not own and (planner := _unit_to_plan_for(here, "attack")):
            return await _attack_ahead(here, planner)
        if not own and not here.state.turn:  # a declaration can still be changed, and a crew slot given its order
            own = [unit for unit in here.own_units if unit.fighting and not unit.hidden]
            own = [unit for unit in own if unit.controller is not None] or own
            if len(own) > 1:
                return await choose_unit(here)
        if not own:
            return await _not_due(here)
        return await _act_form(here, own[0])

    @on_click
    async def accept(self, work: UnitOfWork, button: AcceptButton) -> Reply:
        """Open the duel and, where no die is rolled until both have declared, the form for that."""
        here = await challenges.accept(await load_for_button(work, button), button.challenge)
        due = here.own_waiting() if here and not (here.game.turns.moves_and_attacks or work.followups) else []
        return await _act_form(here, due[0]) if here and due else None

    @on_click
    async def act(self, work: UnitOfWork, form: ActForm) -> Reply:
        here, fields, t = await load_for_button(work, form), work.caller.fields, work.t
        unit = here.unit(form.unit)
        # The unit's own action comes last, since it may be the last that the round waits for.
        menus = [menu for menu in (*unit.crew_slots, OWN_MOVE) if menu in fields]
        chosen = {menu: chosen_action(here.game, unit, menu, fields) for menu in menus}
        moves = here.presenter.turns.moves(unit, chosen, fields.get("say", ""))
        if here.game.turns.moves_and_attacks and len(moves) == 1 and isinstance(moves[0], c.Attack):
            return await steps.take(here, turns.from_form(here, moves[0], fields.get("to", "")))
        if fields.get("to") and not isinstance(chosen.get(OWN_MOVE), c.Move | c.Use):
            note = t("Only a move goes somewhere, so “{text}” was left out.", text=escape(fields["to"]))
            work.followups.append(Post(f"💡 {note}"))
        if not moves:
            return Post("✅ " + t("That still stands."))
        return await steps.take(here, c.Batch(commands=tuple(moves)))

    @on_click
    async def open_plan(self, work: ReadOnlyWork, button: PlanButton) -> Reply:
        here = await load_for_button(work, button)
        unit = here.own(button.unit)
        return _move_ahead(here, unit) if button.move else await _attack_ahead(here, unit, button.skip)

    @on_click
    async def plan(self, work: UnitOfWork, form: PlanForm) -> Reply:
        here, fields = await load_for_button(work, form), work.caller.fields
        unit = here.unit(form.unit)
        order = c.Order(chosen_action(here.game, unit, OWN_MOVE, fields))
        if (current := _planned_order(unit, "attack")) and current.targets == order.targets:
            order = current.changed(weapon=fields.get("weapon", ""))  # it keeps what was typed with it
        first = [c.Order(c.Move(unit=unit.id, to=fields["to"]))] if fields.get("to") else []
        plan = c.SetOrders(unit=unit.id, orders=c.Orders((*first, order)), say=fields["say"], amending=True)
        return await steps.take(here, plan)

    @on_click
    async def open_move(self, work: ReadOnlyWork, button: MoveButton) -> Reply:
        here, t = await load_for_button(work, button), work.t
        unit = _next_due(here, "move", "move") or _unit_to_plan_for(here, "move")
        if unit is None:
            return await _not_due(here)
        ahead = here.can_plan(unit)
        if not (await here.repertoire(unit, lambda action: isinstance(action, c.Move), ahead=ahead)).offers:
            return await choose_action(here, unit, lead=t("It cannot move just now."))
        if ahead:
            return _move_ahead(here, unit)
        submit = OfferForm(fight=button.fight, moment=button.moment, unit=unit.id, key=MOVE_KEY).id
        return Dialog(t("{unit} moves", unit=unit.name), submit, _move_fields(here, unit, ahead=False))

    @on_click
    async def end_turn(self, work: UnitOfWork, button: EndTurnButton) -> Reply:
        here = await load_for_button(work, button)
        if button.unit:
            return await _end_turns(here, [button.unit])
        if not (due := here.own_waiting()):
            raise NotAwaited()
        if not (ending := [unit.id for unit in _meant_to_end(here, due)]):
            return _ask_whose_turn_ends(here, due)
        if others := [unit for unit in due if unit.id not in ending]:
            note = work.t("The turn is not over yet for {names}.", names=_names(here, others))
            work.followups.append(Post(f"▶️ {note}"))
        return await _end_turns(here, ending)

    @on_click
    async def end_all_turns(self, work: UnitOfWork, button: EndAllTurnsButton) -> Reply:
        here = await load_for_button(work, button)
        if _checksum(due := here.own_waiting()) != button.units:
            raise Stale()
        return await _end_turns(here, (unit.id for unit in due))
