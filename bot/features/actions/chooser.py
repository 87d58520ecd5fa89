"""The private chooser behind More…: a unit, then any action of its repertoire, then that action's form."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core import steps
from bot.core.fight import FightContext, load_fight, load_moment
from bot.core.messages import abilities, effects, notices
from bot.core.messages.buttons import MoreButton
from bot.core.messages.forms import Turn, say_entry
from bot.core.messages.tracker import unit_block
from bot.core.refusals import NoUnit, Stale
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, on_click
from bot.features.actions.messages import ActionsPage, NotAwaited, OfferButton, OfferForm, PlanButton, UnitsPage
from bot.text.button_ids import ButtonId
from bot.text.markup import small, unescaped
from bot.text.paging import page_buttons
from bot.text.post import MENU, Button, Dialog, Entry, Menu, Picker, Post, Reply, lines, row
from bot.text.translator import Translator
from rules.commands import Attack, Move, Speak, Use
from rules.encounter import Unit
from rules.offers import Offer

ABILITIES = 5  # described above the menu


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
    t, fight, own = here.work.t, here.fight.id, _candidates(here)
    if here.state.phase != "running":
        raise Stale()
    if not own:
        raise NotAwaited() if here.gm else NoUnit()
    if len(own) == 1:
        return await choose_action(here, own[0])
    due = {unit.id for unit in here.waiting}
    choices = [
        Button(f"▶️ {u.name}" if u.id in due else u.name, ActionsPage(fight=fight, unit=u.id, page=0).id) for u in own
    ]
    return _page(t("Who acts?"), t("Choose a unit"), choices, lambda other: UnitsPage(fight=fight, page=other), page)


def _sliced(t: Translator, label: str, targets: int, button: Callable[[int], ButtonId]) -> list[Button]:
    """One line for each form that the targets take."""
    if targets <= MENU:
        return [Button(label, button(0).id)]
    spans = ({"first": skip + 1, "last": min(skip + MENU, targets)} for skip in range(0, targets, MENU))
    return [
        Button(t("{action} (targets {first} to {last})", action=label, **span), button(span["first"] - 1).id)
        for span in spans
    ]


def _lines(here: FightContext, unit: Unit, offer: Offer) -> list[Button]:
    t, button = (
        here.work.t,
        OfferButton(fight=here.fight.id, moment=here.state.moment, unit=unit.id, key=offer.key, skip=0),
    )
    label = here.presenter.choice(offer.action).label(t, offer.action)
    return _sliced(t, label, len(offer.targets), lambda skip: replace(button, skip=skip))


async def _plans(here: FightContext, unit: Unit) -> list[Button]:
    if not here.can_plan(unit):
        return []
    t, button = here.work.t, PlanButton(fight=here.fight.id, unit=unit.id, move=False, skip=0)
    ahead = (await here.repertoire(unit, lambda action: isinstance(action, Attack | Move), ahead=True)).offers
    foes = {target for offer in ahead for target in offer.targets} - {u.id for u in here.units if u.side == unit.side}
    attacks = (
        _sliced(t, t("Attack when my turn comes"), len(foes), lambda skip: replace(button, skip=skip)) if foes else []
    )
    moves = [
        Button(t("Move when my turn comes"), replace(button, move=True).id) for o in ahead if isinstance(o.action, Move)
    ]
    return attacks + moves


async def choose_action(here: FightContext, unit: Unit, page: int = 0, *, lead: str = "") -> Post:
    t, fight, shown = here.work.t, here.fight.id, here.fight_view()
    can, seen = await here.repertoire(unit), shown.view.unit(unit.id)
    assert seen
    choices = [*await _plans(here, unit), *(line for offer in can.offers for line in _lines(here, unit, offer))]
    text = lines(
        lead,
        unit_block(t, shown.game, shown.view, seen),
        "⏳ " + notices.waiting_line(t, shown) if here.can_plan(unit) else "",
        [small(effects.ability(t, item)) for item in unit.sheet.items[:ABILITIES]],
        abilities.why_not(t, shown.game, unit, can),
        "" if choices else t("There is nothing left for it to do."),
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
    """An attack has an enemy by default and never an ally. For an item that heals, the player says whom."""
    targets = turn.targets(offer.targets[skip:][:MENU])
    if not targets:
        return []
    default = targets[0].id if targets[0].side != turn.unit.side and offer.most_targets == 1 else None
    item = turn.unit.sheet.item(offer.action.item) if isinstance(offer.action, Use) else None
    if item:
        fit = [target.id for target in turn.meant_for(offer) if target in targets]
        targets.sort(key=lambda target: fit.index(target.id) if target.id in fit else MENU)
        default = fit[0] if fit and not item.heal and offer.most_targets == 1 else None
    options = tuple((str(target.id), turn.label(t, target)) for target in targets)
    hint = unescaped(effects.sentence(t, item)) if item else ""
    return [
        Menu(
            "targets",
            t("Target") if offer.most_targets == 1 else t("Targets"),
            options,
            str(default),
            hint,
            offer.most_targets,
        )
    ]


def _named(here: FightContext, unit: Unit, key: int) -> Offer:
    offer = next((offer for offer in here.game.offers(unit) if offer.key == key), None)
    if offer is None:
        raise Stale()
    return offer


class ChooserCog(BaseCog):
    @on_click
    async def more(self, work: ReadOnlyWork, button: MoreButton) -> Reply:
        return await choose_unit(await load_fight(work, button.fight))

    @on_click
    async def turn_units(self, work: ReadOnlyWork, button: UnitsPage) -> Reply:
        return await choose_unit(await load_fight(work, button.fight), button.page)

    @on_click
    async def turn_actions(self, work: ReadOnlyWork, button: ActionsPage) -> Reply:
        here = await load_fight(work, button.fight)
        if here.state.phase != "running":
            raise Stale()
        return await choose_action(here, here.own(button.unit), button.page)

    @on_click
    async def open_form(self, work: ReadOnlyWork, button: OfferButton) -> Reply:
        here, t = await load_moment(work, button), work.t
        unit = here.own(button.unit)
        wanted = _named(here, unit, button.key).action
        can = await here.repertoire(unit, lambda action: action == wanted)
        if not can.offers or button.skip > max(len(can.offers[0].targets) - 1, 0):
            return await choose_action(here, unit, lead="🚫 " + t("That can no longer be done. This is what is left."))
        offer, choice = can.offers[0], here.presenter.choice(wanted)
        say = replace(say_entry(t), required=True, hint="") if isinstance(wanted, Speak) else say_entry(t)
        turn = here.turn(unit, can.offers)
        fields: tuple[Entry | Menu, ...] = (
            *_target_menu(t, turn, offer, button.skip),
            *choice.asks(t, unit, wanted),
            say,
        )
        submit = OfferForm(fight=button.fight, moment=button.moment, unit=unit.id, key=button.key)
        return Dialog(f"{unit.name} · {choice.label(t, wanted)}", submit.id, fields)

    @on_click
    async def act(self, work: UnitOfWork, form: OfferForm) -> Reply:
        here, sent = await load_moment(work, form), dict(work.caller.fields)
        offer = _named(here, here.own(form.unit), form.key)
        action = offer.action.aimed(*map(int, sent.pop("targets").split(","))) if "targets" in sent else offer.action
        return await steps.take(here, replace(here.presenter.choice(action).filled(action, sent), say=sent["say"]))
