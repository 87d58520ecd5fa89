"""The buttons, form and messages of declared rounds."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from bot.core.messages import effects
from bot.core.messages.buttons import ActButton
from bot.core.messages.choices import Choice
from bot.core.messages.forms import Turn
from bot.core.messages.telling import Role, Teller, Telling, cast_as, told_as, told_by
from bot.core.messages.turns import TurnPresenter
from bot.core.messages.turns.declaration_form import DeclarationForm, changes
from bot.text import terms
from bot.text.button_ids import CustomId
from bot.text.markup import bold, dotted
from bot.text.post import Button, Dialog
from bot.text.settings import ChoiceSetting
from bot.text.translator import N_, Translator
from rules.commands import Action
from rules.encounter import Unit
from rules.switches import DECLARATIONS, DECLARED_ROUNDS
from rules.turns.declared import events
from rules.turns.declared.unit import Declarer
from rules.views import UnitView, View

SECRECY = ChoiceSetting(
    DECLARATIONS,
    N_("Declared rounds: who sees declarations"),
    {"open": N_("Everyone sees what was declared"), "sealed": N_("Others see only that a declaration was made")},
)
ENDING_ROUNDS = ChoiceSetting(
    DECLARED_ROUNDS,
    N_("Declared rounds: who ends the round"),
    {"gm": N_("A GM resolves the round"), "auto": N_("The round resolves once everyone has declared")},
    brisk="auto",
)


def intent(r: Telling[events.Declared]) -> str:
    """Return a declaration in words."""
    t, plan = r.t, r.facts
    bonus = effects.bonus(t, plan.bonus)
    match plan.do:
        case "attack" if not plan.weapon:
            return dotted(r.say(N_("attack {target}")), bonus)
        case "attack":
            message = N_("disarm {target} ({weapon})") if plan.intent == "disarm" else N_("attack {target} ({weapon})")
            return dotted(r.say(message), bonus)
        case "move":
            return r.say(N_("move: {to}") if plan.to else N_("move"))
        case "use":
            names = [r.report.target or r.report.unit] if r.report.target or plan.others else []
            targets = [*(bold(who.name) for who in names if who), *(bold(other["name"]) for other in plan.others or ())]
            told = r.say(
                N_("use {item} on {target}") if targets else N_("use {item}"), target=terms.short_list(t, targets)
            )
            return dotted(told, bonus, plan.free and t("free"))
        case "flee":
            return t("flee")
        case "pickup":
            return r.say(N_("pick up a weapon ({weapon})"))
        case "pass":
            return t("pass")
    return t(r.choices[plan.do].verb) + (r.say(" → {target}") if r.report.target else "")


def declaration_teller(words: Callable[[Telling[events.Declared]], str]) -> Teller:
    return told_by(events.Declared, lambda r: ["📝 " + r.say(N_("{unit} declares: {what}"), what=words(r))])


def _overtaken(r: Telling[events.Overtaken]) -> list[str]:
    why = terms.fill(r.t, r.t.words.refusals[r.facts.code], r.facts.details or {}) if r.facts.code else ""
    return ["⌛ " + r.say(N_("What {unit} declared is no longer possible")), why]


def _sealed(r: Telling[events.Sealed]) -> list[str]:
    late = N_("A sealed declaration is made for {unit}, who missed the deadline")
    return ["✉️ " + r.say(late if r.facts.late else N_("{unit} has made a sealed declaration"))]


class DeclaredPresenter(TurnPresenter):
    settings = (SECRECY, ENDING_ROUNDS)
    form: ClassVar[type[DeclarationForm]] = DeclarationForm
    tellers: ClassVar = (
        told_by(events.Overtaken, _overtaken),
        told_as(
            events.TooFarYet,
            "⚠️",
            N_(
                "{target} is out of {unit}'s range, at distance {distance}. The action is lost unless this round's "
                "moves bring it closer"
            ),
        ),
        told_as(events.FellShort, "📏", N_("{unit} cannot reach {target}, at distance {distance}")),
        *cast_as(Role.INTENT, told_by(events.Sealed, _sealed), declaration_teller(intent)),
        *cast_as(Role.FILLER, told_as(events.Resolving, "🎲", N_("**Round {round} is resolved**"), chapter=True)),
    )

    def intent(self, r: Telling[events.Declared]) -> str:
        return intent(r)

    def call(self, t: Translator, names: str, count: int) -> str:
        return t.n("{names}, declare your action", "{names}, declare your actions", count, names=names)

    def run_label(self, t: Translator) -> str:
        return t("Play NPCs and resolve")

    def marks(self, t: Translator, unit: UnitView, choices: Mapping[str, Choice]) -> list[str]:
        told = (Telling(t, each, each.read(events.Declared), choices=choices) for each in unit.plans)
        return ["📝 " + self.intent(each) for each in told]

    def buttons(self, t: Translator, fight: int, view: View) -> Sequence[Button]:
        return [Button(t("Declare"), ActButton(fight=fight, moment=view.moment).id, "primary")]

    def dialog(self, t: Translator, submit: CustomId, turn: Turn) -> Dialog | None:
        title = t("{unit}, round {round}", unit=turn.unit.name, round=turn.view.round)
        return Dialog(title, submit, fields) if (fields := self.form(t, turn).fields()) else None

    def moves(self, unit: Unit, chosen: Mapping[str, Action], say: str) -> list[Action]:
        assert isinstance(unit, Declarer)
        return changes(unit, chosen, say) if chosen else super().moves(unit, chosen, say)
