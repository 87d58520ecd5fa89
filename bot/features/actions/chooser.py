"""The private chooser behind More…: a unit, then any action of its repertoire, then that action's form."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext
from bot.core.messages import effects
from bot.core.messages.buttons import MoreButton
from bot.core.messages.forms import Turn, first_move, place_field, say_entry
from bot.core.refusals import Stale
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, on_click
from bot.features.actions.messages import (
    ActionsPage,
    NotAwaited,
    OfferButton,
    OfferForm,
    PlanButton,
    PlanOfferButton,
    PlanOfferForm,
    UnitsPage,
)
from bot.narration import abilities, notices
from bot.narration.tracker import unit_block
from bot.play import steps, turns
from bot.text import terms
from bot.text.button_ids import ButtonId
from bot.text.markup import small, unescaped
from bot.text.paging import page_buttons
from bot.text.post import MENU, Button, Dialog, Menu, Picker, Post, Reply, TextInput, lines, row
from bot.text.translator import Translator
from rules.commands import Action, Attack, EndTurn, Move, Speak, Use
from rules.encounter import Unit
from rules.offers import Offer
from rules.repertoire import has_destination

ABILITIES = 5  # how many are described above the menu


def _page(
    text: str,
    prompt: str,
    choices: Sequence[Button],
    to: Callable[[int], ButtonId],
    page: int,
    back: Button | None = None,
) -> Post:
    count = max(-(-len(choices) // MENU), 1)
    page = min(page, count - 1)
    shown = tuple(choices[page * MENU :][:MENU])
    return Post(text, row(*page_buttons(to, page, count), back), picker=Picker(prompt, shown) if shown else None)


def _candidates(here: FightContext) -> list[Unit]:
    due = {unit.id for unit in here.waiting}
    own = [u for u in here.own_units if u.status != "dead" or u.fighting or (u.sheet.death and u.sheet.death.survivor)]
    return sorted(own or here.own_units, key=lambda unit: unit.id not in due)


async def choose_unit(here: FightContext, page: int = 0) -> Post:
    """Return a menu of the caller's units or, if they have only one, of its actions."""
    t, fight, own = here.work.t, here.fight.id, _candidates(here)
    if not own:
        raise NotAwaited() if here.gm else here.no_unit()
    if len(own) == 1:
        return await choose_action(here, own[0])
    due = {unit.id for unit in here.waiting}
    choices = [
        Button(f"▶️ {u.name}" if u.id in due else u.name, ActionsPage(fight=fight, unit=u.id, page=0).id) for u in own
    ]
    return _page(t("Who acts?"), t("Choose a unit"), choices, lambda other: UnitsPage(fight=fight, page=other), page)


def _slices(t: Translator, label: str, targets: int, button: Callable[[int], ButtonId]) -> list[Button]:
    """Return a menu line for each form that the targets need, since a form's menu holds only `MENU` of them."""
    if targets <= MENU:
        return [Button(label, button(0).id)]
    spans = ({"first": skip + 1, "last": min(skip + MENU, targets)} for skip in range(0, targets, MENU))
    return [
        Button(t("{action} (targets {first} to {last})", action=label, **span), button(span["first"] - 1).id)
        for span in spans
    ]


def _offer_lines(here: FightContext, unit: Unit, offer: Offer, *, ahead: bool = False) -> list[Button]:
    t, fight, label = here.work.t, here.fight.id, here.presenter.choice(offer.action).label(here.work.t, offer.action)

    def button(skip: int) -> ButtonId:
        if ahead:
            return PlanOfferButton(fight=fight, unit=unit.id, key=offer.action.key, skip=skip)
        return OfferButton(fight=fight, moment=here.state.moment, unit=unit.id, key=offer.action.key, skip=skip)

    return _slices(t, t("{action}, when my turn comes", action=label) if ahead else label, len(offer.targets), button)


async def _plan_lines(here: FightContext, unit: Unit) -> list[Button]:
    if not here.can_plan(unit):
        return []
    t, button = here.work.t, PlanButton(fight=here.fight.id, unit=unit.id, move=False, skip=0)
    ahead = (await here.repertoire(unit, _plannable(here), ahead=True)).offers
    targets = {target for offer in ahead if isinstance(offer.action, Attack) for target in offer.targets}
    foes, label = targets - {u.id for u in here.units if u.side == unit.side}, t("Attack when my turn comes")
    attacks = _slices(t, label, len(foes), lambda skip: replace(button, skip=skip)) if foes else []
    move = Button(t("Move when my turn comes"), replace(button, move=True).id)
    moves = [move for offer in ahead if isinstance(offer.action, Move)]
    others = (offer for offer in ahead if not isinstance(offer.action, Attack | Move) and offer.cost != "anytime")
    return [*attacks, *moves, *(line for offer in others for line in _offer_lines(here, unit, offer, ahead=True))]


def _plannable(here: FightContext) -> Callable[[Action], bool]:
    return lambda action: (
        isinstance(action, Attack | Move) or (here.game.turns.plans_any_action and not isinstance(action, EndTurn))
    )


def _why_idle(here: FightContext, unit: Unit) -> str:
    t, slots = here.work.t, [slot for slot, player in unit.crew.items() if player == here.work.actor]
    if slots and unit.able and not here.plays(unit):
        return t(here.presenter.units.idle_crew, slots=t.listed(terms.term(t, t.words.parts, slot) for slot in slots))
    return t("There is nothing left for it to do.")


async def choose_action(here: FightContext, unit: Unit, page: int = 0, *, lead: str = "") -> Post:
    t, fight, shown = here.work.t, here.fight.id, here.fight_view()
    can, seen = await here.repertoire(unit), shown.view.unit(unit.id)
    assert seen
    choices = [
        *await _plan_lines(here, unit),
        *(line for offer in can.offers for line in _offer_lines(here, unit, offer)),
    ]
    text = lines(
        lead,
        unit_block(t, shown.game, shown.view, seen),
        "⏳ " + notices.waiting_line(t, shown) if here.can_plan(unit) else "",
        [small(effects.ability(t, item)) for item in unit.sheet.items[:ABILITIES]],
        abilities.why_not(t, unit, can),
        "" if choices else _why_idle(here, unit),
    )
    back = Button(t("Another unit"), UnitsPage(fight=fight, page=0).id) if len(_candidates(here)) > 1 else None
    return _page(
        text,
        t("Choose an action"),
        choices,
        lambda other: ActionsPage(fight=fight, unit=unit.id, page=other),
        page,
        back,
    )


def _target_menu(t: Translator, turn: Turn, offer: Offer, skip: int) -> list[Menu]:
    """Return the menu of targets. An attack's default is an enemy, never an ally; a healing item has none."""
    targets = turn.targets(offer.targets[skip:][:MENU])
    if not targets:
        return []
    standing = (target.id for target in targets if target.side != turn.unit.side and target.fighting)
    default = next(standing, None) if offer.most_targets == 1 else None
    item = turn.unit.sheet.item(offer.action.item) if isinstance(offer.action, Use) else None
    if item:
        fit = [target.id for target in turn.meant_for(offer) if target in targets]
        targets.sort(key=lambda target: fit.index(target.id) if target.id in fit else MENU)
        likely = (u.id for u in targets if u.id in fit and (u.fighting or u.side == turn.unit.side))
        default = next(likely, None) if not item.heal and offer.most_targets == 1 else None
    options = tuple((str(target.id), turn.label(t, target, offer)) for target in targets)
    hint = unescaped(effects.sentence(t, item)) if item else ""
    label = t("Target") if offer.most_targets == 1 else t("Targets")
    return [Menu("targets", label, options, str(default), hint, offer.most_targets)]


def _offer_by_key(here: FightContext, unit: Unit, key: int) -> Offer:
    offer = next((offer for offer in here.game.offers(unit) if offer.action.key == key), None)
    if offer is None:
        raise Stale()
    return offer


async def _offer_form(
    here: FightContext, unit: Unit, key: int, skip: int, submit: ButtonId, *, ahead: bool = False
) -> Reply:
    t, wanted = here.work.t, _offer_by_key(here, unit, key).action
    can = await here.repertoire(unit, lambda action: action == wanted, ahead=ahead)
    if not can.offers or skip > max(len(can.offers[0].targets) - 1, 0):
        return await choose_action(here, unit, lead="🚫 " + t("That can no longer be done. This is what is left."))
    offer, choice, turn = can.offers[0], here.presenter.choice(wanted), here.turn(unit, can.offers, ahead=ahead)
    say = replace(say_entry(t), required=True, hint="") if isinstance(wanted, Speak) else say_entry(t)
    asks = [field for field in choice.asks(t, unit, wanted) if not (ahead and field.name == "then")]
    first = first_move(t, turn) if offer.cost == "standard" else []
    if has_destination(unit, wanted):
        first = [place_field(t, turn, offer.places, "" if offer.far else None)]
    fields: tuple[TextInput | Menu, ...] = (*_target_menu(t, turn, offer, skip), *first, *asks, say)
    return Dialog(f"{unit.name} · {choice.label(t, wanted)}", submit.id, fields)


def _submitted_action(here: FightContext, unit: Unit, key: int) -> tuple[Action, str]:
    """Return the action that a submitted form asks for, and where to move before it."""
    sent, action = dict(here.work.caller.fields), _offer_by_key(here, unit, key).action
    action = action.aimed_at(*map(int, sent.pop("targets").split(","))) if "targets" in sent else action
    first = "" if has_destination(unit, action) else sent.pop("to", "")
    return replace(here.presenter.choice(action).filled(action, sent), say=sent["say"]), first


class ChooserCog(BaseCog):
    @on_click
    async def more(self, work: ReadOnlyWork, button: MoreButton) -> Reply:
        return await choose_unit(await load_for_button(work, button))

    @on_click
    async def turn_units(self, work: ReadOnlyWork, button: UnitsPage) -> Reply:
        return await choose_unit(await load_for_button(work, button), button.page)

    @on_click
    async def turn_actions(self, work: ReadOnlyWork, button: ActionsPage) -> Reply:
        here = await load_for_button(work, button)
        return await choose_action(here, here.own(button.unit), button.page)

    @on_click
    async def open_form(self, work: ReadOnlyWork, button: OfferButton) -> Reply:
        here = await load_for_button(work, button)
        submit = OfferForm(fight=button.fight, moment=button.moment, unit=button.unit, key=button.key)
        return await _offer_form(here, here.own(button.unit), button.key, button.skip, submit)

    @on_click
    async def act(self, work: UnitOfWork, form: OfferForm) -> Reply:
        here = await load_for_button(work, form)
        return await steps.take(here, turns.from_form(here, *_submitted_action(here, here.own(form.unit), form.key)))

    @on_click
    async def open_plan(self, work: ReadOnlyWork, button: PlanOfferButton) -> Reply:
        here = await load_for_button(work, button)
        submit = PlanOfferForm(fight=button.fight, unit=button.unit, key=button.key)
        return await _offer_form(here, here.own(button.unit), button.key, button.skip, submit, ahead=True)

    @on_click
    async def plan(self, work: UnitOfWork, form: PlanOfferForm) -> Reply:
        here = await load_for_button(work, form)
        return await steps.take(
            here, turns.planned(*_submitted_action(here, here.own(form.unit), form.key), amending=True)
        )
