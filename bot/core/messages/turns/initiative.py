"""The buttons, form and messages of turns by initiative."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core.messages.buttons import ActButton, EndTurnButton, MoveButton
from bot.core.messages.choices import Choice, Fields, attack_label, offered_as, use_label
from bot.core.messages.forms import Turn, first_move
from bot.core.messages.telling import Role, Telling, cast_as, check, told_as, told_by
from bot.core.messages.turns import TurnPresenter
from bot.text.button_ids import CustomId
from bot.text.post import Button, Dialog, Menu
from bot.text.settings import ChoiceSetting
from bot.text.translator import N_, Translator
from rules.commands import Attack, Use
from rules.encounter import GRAPPLED, PRONE, Unit
from rules.names import fold
from rules.switches import INITIATIVE_ROUNDS, TURNS
from rules.turns.initiative import events
from rules.turns.initiative.unit import TurnTaker
from rules.views import UnitView, View


def afterwards(t: Translator, unit: Unit) -> Menu:
    """Return the menu that ends the turn. With a second attack to come, it goes on by default."""
    if isinstance(unit, TurnTaker) and unit.standards > 1:
        return Menu("then", t("Afterwards"), (("keep", t("Go on with my turn")), ("end", t("End my turn"))), "keep")
    return Menu("then", t("Afterwards"), (("end", t("End my turn")), ("keep", t("Keep my move"))), "end")


def _use_fields(t: Translator, unit: Unit, use: Use) -> Fields:
    item = unit.sheet.item(use.item)
    return [afterwards(t, unit)] if item and item.cost in ("", "standard") else []


def _initiative(r: Telling[events.InitiativeRolled]) -> list[str]:
    roll = check(r.t, "d20", r.facts.d20, r.facts.modifier, r.facts.total)
    if r.facts.dice:
        roll = r.facts.dice if r.facts.dice.count(" ") == 1 else f"{r.facts.dice} = {r.t.number(r.facts.total)}"
    return ["🎲 " + r.say(N_("{unit}'s initiative: {roll}"), roll=roll)]


def _held_fast(unit: UnitView) -> bool:
    return {GRAPPLED, PRONE} & {fold(held.name) for held in unit.conditions} == {GRAPPLED}


ORDER_OF_TURNS = ChoiceSetting(
    TURNS,
    N_("Turns by initiative: order of turns"),
    {
        "strict": N_("One unit at a time, by initiative"),
        "block": N_("Consecutive units of one side act in any order"),
        "sides": N_("Each side acts together, in the order of its best initiative"),
    },
    brisk="sides",
)
NEW_ROUNDS = ChoiceSetting(
    INITIATIVE_ROUNDS,
    N_("Turns by initiative: start of a new round"),
    {"auto": N_("A new round starts after the last turn"), "gm": N_("A new round waits for the GM")},
    brisk="auto",
)
ATTACK = offered_as(
    Attack,
    N_("Attack"),
    label=attack_label,
    asks=lambda t, unit, attack: [afterwards(t, unit)],
    filled=lambda attack, sent: replace(attack, end=sent.get("then") == "end"),
)
USE = offered_as(
    Use,
    N_("Use an item"),
    label=use_label,
    asks=_use_fields,
    filled=lambda use, sent: replace(use, to=sent.get("to", ""), end=sent.get("then") == "end"),
)


class InitiativePresenter(TurnPresenter):
    settings = (ORDER_OF_TURNS, NEW_ROUNDS)
    choices = (ATTACK, USE)
    tellers: ClassVar = (
        told_as(events.Skipped, "⏭️", N_("{unit}'s turn is skipped")),
        *cast_as(
            Role.DETAIL,
            told_by(events.InitiativeRolled, _initiative),
            told_as(events.RollOff, "🎲", N_("{unit}'s roll-off: d20 ({d20})")),
            told_as(
                events.BySides, "👥", N_("Each side acts together, and sides go in the order of their best initiative")
            ),
        ),
        *cast_as(
            Role.BOOKKEEPING,
            told_as(events.InitiativeSet, "✍️", N_("{unit}'s initiative is set to {total}")),
            told_as(events.TurnGiven, "✍️", N_("The turn is handed to {unit}")),
            told_as(events.ActionGranted, "✍️", N_("{unit} gets an extra action")),
        ),
        *cast_as(Role.FILLER, told_as(events.TurnEnded, "⏭️", N_("{unit}'s turn ends"))),
    )

    def marks(self, t: Translator, unit: UnitView, choices: Mapping[str, Choice]) -> list[str]:
        left = unit.facts.get("actions")
        return [
            t("initiative {number}", number=unit.facts["initiative"]) if "initiative" in unit.facts else "",
            t("one move left") if left and not left["standard"] else "",
            t("{n} standard actions left", n=left["standard"]) if left and left["standard"] > 1 else "",
        ]

    def buttons(self, t: Translator, fight: int, view: View) -> Sequence[Button]:
        unit = view.waiting[0].id if len(view.waiting) == 1 else 0
        played = any(waiting.controller is not None for waiting in view.waiting)  # a GM's row is full enough
        mobile = any(not _held_fast(waiting) for waiting in view.waiting)
        armed = any(waiting.facts["actions"]["standard"] for waiting in view.waiting)
        attack = Button(t("Attack"), ActButton(fight=fight, moment=view.moment).id, "primary") if armed else None
        move = Button(t("Move"), MoveButton(fight=fight, moment=view.moment).id)
        end = Button(t("End turn"), EndTurnButton(fight=fight, moment=view.moment, unit=unit).id)
        return [*filter(None, (attack, move if mobile and (played or not armed) else None, end))]

    def dialog(self, t: Translator, submit: CustomId, turn: Turn) -> Dialog | None:
        form = super().dialog(t, submit, turn)
        return form and replace(
            form, fields=(*form.fields[:-1], *first_move(t, turn), afterwards(t, turn.unit), form.fields[-1])
        )

    def advice(self, t: Translator) -> str:
        return t(
            "A turn is one standard action and one move, or two moves. "
            "The buttons reach every action, and so do `/attack` and `/action`."
        )
