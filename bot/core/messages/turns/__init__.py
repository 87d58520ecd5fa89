"""How a turn structure meets its players: the call, the buttons, the form behind them, and its events in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core.messages.buttons import ActButton
from bot.core.messages.choices import Choice, gear
from bot.core.messages.forms import OWN_MOVE, Turn, menu, menu_value, say_entry, weapon_menu
from bot.core.messages.telling import Teller
from bot.text.button_ids import CustomId
from bot.text.markup import dotted
from bot.text.post import Button, Dialog, Menu, TextInput
from bot.text.settings import Setting
from bot.text.translator import Translator
from rules import commands as c
from rules.encounter import Unit
from rules.views import UnitView, View


class TurnPresenter:
    """The base presenter of turns. Its defaults are for a game in which everyone attacks once a round."""

    tellers: ClassVar[Sequence[Teller]] = ()
    choices: ClassVar[Sequence[Choice]] = ()
    settings: ClassVar[Sequence[Setting]] = ()

    def __init__(self, seconds_per_round: int = 0) -> None:
        self._seconds = seconds_per_round

    def clock(self, view: View) -> str:
        """Return the time that has passed in the story, if a round has a length."""
        minutes, seconds = divmod((view.round - 1) * self._seconds, 60)
        return f"⏱ {minutes}:{seconds:02}" if self._seconds else ""

    def call(self, t: Translator, names: str, count: int) -> str:
        """Return the line that tells these units that it is their move."""
        return t.n("{names}, it is your turn", "{names}, it is your turn, in any order", count, names=names)

    def advice(self, t: Translator) -> str:
        """Return how to make a move, for `/help`."""
        return ""

    def run_label(self, t: Translator) -> str:
        """Return the label of the GM's one click."""
        return t("Play NPCs")

    def marks(self, t: Translator, unit: UnitView, choices: Mapping[str, Choice]) -> list[str]:
        """Return what the tracker says of the unit's turn."""
        return []

    def buttons(self, t: Translator, fight: int, view: View) -> Sequence[Button]:
        """Return the buttons for those who owe a move."""
        return [Button(t("Attack"), ActButton(fight=fight, moment=view.moment).id, "primary")]

    def dialog(self, t: Translator, submit: CustomId, turn: Turn) -> Dialog | None:
        """Return the turn's form, by default an attack. With None (no foe to attack), the player gets the chooser."""
        offers = [offer for _, offer in turn.of(c.Attack) if turn.foes(offer)]
        if not offers:
            return None
        # The first weapon's enemies come first, since it is the default. Other weapons may reach others.
        reached = {target: offer for offer in reversed(offers) for target in offer.targets}
        listed = turn.targets(dict.fromkeys(target for offer in offers for target in offer.targets))
        listed.sort(key=lambda target: target.side == turn.unit.side)
        others = {
            target: gear(t, attack.weapon)
            for target, o in reached.items()
            if o is not offers[0] and isinstance(attack := o.action, c.Attack)
        }
        targets = [
            (menu_value(offers[0].action.aimed_at(u.id)), dotted(turn.label(t, u, reached[u.id]), others.get(u.id)))
            for u in listed
        ]
        fields: tuple[TextInput | Menu, ...] = (
            menu(t, OWN_MOVE, t("Target"), targets, targets[0][0]),
            *weapon_menu(t, turn),
            say_entry(t),
        )
        return Dialog(t("{unit} attacks", unit=turn.unit.name), submit, fields)

    def moves(self, unit: Unit, chosen: Mapping[str, c.Action], say: str) -> list[c.Action]:
        """Return the actions to take for a form that was sent, given each menu's choice and the prose."""
        *first, last = chosen.values() or [c.Speak(unit=unit.id)]
        return [*first, replace(last, say=say)]
