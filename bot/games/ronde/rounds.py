"""What ships and their wings add to the form and the words of a declared round."""

from collections.abc import Mapping, Sequence

from bot.core.messages.forms import OWN_MOVE
from bot.core.messages.telling import Telling
from bot.core.messages.turns.declaration_form import DeclarationForm
from bot.core.messages.turns.declared import DeclaredPresenter
from bot.games.ronde import narration
from bot.games.ronde.choices import strike_label
from bot.text.translator import Translator
from rules.commands import Action, Attack
from rules.encounter import Unit
from rules.offers import Offer
from rules.ronde.combatant import Combatant
from rules.ronde.commands import Deploy, Hold, Recall, RondeAttack
from rules.ronde.sheet import FIGHTERS, WINGS
from rules.turns.declared.events import Declared


class RondeForm(DeclarationForm):
    """The declaration form: one action for a person, or one each for a ship, its fighters and its bombers."""

    def title(self, name: str) -> str:
        if name in WINGS:
            return self.t(self.t.words.fields[name])
        return self.t("Ship") if self.unit.crew_slots else super().title(name)

    def label(self, action: Action) -> str:
        t = self.t
        match action:
            case RondeAttack() if action.part:
                return strike_label(t, action.part, self.turn.targets([action.target])[0].name)
            case Deploy():
                return t("Launch the craft that I chose") if action.details else t("Launch all craft")
            case Recall():
                return t("Recall the craft that I chose") if action.details else t("Recall all craft")
            case Hold():
                return t("Hold")
        return super().label(action)

    def standing(self, name: str, offers: Sequence[Offer]) -> Action | None:
        """Return the slot's order. A wing with none holds, once its ship has declared or it was told to."""
        unit = self.unit
        assert isinstance(unit, Combatant)
        reopened = OWN_MOVE in self.turn.menus and OWN_MOVE in unit.declared
        if name in WINGS and name not in unit.declared and (reopened or name in unit.holding):
            return Hold(unit=unit.id, wing=name)
        return super().standing(name, offers)

    def attacks_in_order(self, name: str, attacks: list[Attack]) -> list[Attack]:
        """Return the attacks in menu order: for fighters, those on enemy craft come first."""
        return sorted(attacks, key=lambda attack: name == FIGHTERS and attack.details.get("part") != FIGHTERS)


class RondeRoundsPresenter(DeclaredPresenter):
    form = RondeForm

    def intent(self, r: Telling[Declared]) -> str:
        return narration.intent(r)

    def advice(self, t: Translator) -> str:
        return t(
            "Declare one thing a round: `/attack`, `/action move`, `/action use` or, for a ship, `/deploy-fighters`. "
            "You can change it until the round is resolved."
        )

    def moves(self, unit: Unit, chosen: Mapping[str, Action], say: str) -> list[Action]:
        """Return the chosen actions, without a Hold for a wing that already holds."""
        assert isinstance(unit, Combatant)
        holding = [Hold(unit=unit.id, wing=wing) for wing in unit.holding if wing not in unit.declared]
        return [action for action in super().moves(unit, chosen, say) if action not in holding]
