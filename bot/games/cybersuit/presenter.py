"""The presenter of Cybersuit: how its units, sheets and attacks are shown."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from bot.core.messages.attacks import AttackPresenter
from bot.core.messages.buttons import RequestButton
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.sheets import SheetPresenter, figures, modified_figure
from bot.core.messages.turns.initiative import InitiativePresenter
from bot.core.messages.units import UnitPresenter
from bot.games import shields
from bot.games.cybersuit.samples import conditions, samples, scene
from bot.games.cybersuit.settings import SETTINGS
from bot.games.cybersuit.words import FILE_NAMES, KEY_NOTES, WORDS
from bot.text import terms
from bot.text.markup import dotted, escape
from bot.text.post import Button
from bot.text.rule_words import RuleWords
from bot.text.translator import N_, Translator
from rules.cybersuit.book import BOOK
from rules.cybersuit.events import Attacked, Blasted
from rules.cybersuit.game import CYBERSUIT
from rules.cybersuit.sheet import Suit
from rules.game_file import GameFile
from rules.gear.modifiers import Definition
from rules.roster import new_unit
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.views import Report, RequestView, UnitView, View


class EjectButton(RequestButton, verb="eject"): ...


def _next_charge(words: RuleWords, unit: UnitView) -> str:
    if (due := unit.facts.get("recharge_round")) is None:
        return words.say(N_("A charge stops {charges_stops}% of one energy hit."))
    return words.t("Next charge: on its turn in round {round}, if it takes no damage.", round=due)


SHIELD_NOTE = _next_charge


class SuitUnits(UnitPresenter):
    def marks(self, t: Translator, unit: UnitView, of_turn: list[str]) -> list[str]:
        ac = t("AC {ac}", ac=unit.facts["ac"]) if "ac" in unit.facts else ""
        return [ac, *of_turn, *self.absences(t, unit), *self.warnings(t, unit)]

    def warnings(self, t: Translator, unit: UnitView) -> list[str]:
        holders = [escape(name) for name in unit.facts.get("held_by", ())]
        return [t("held by {names}", names=terms.short_list(t, holders))] if holders else []

    def marks_when_dead(self, t: Translator, unit: UnitView) -> list[str]:
        return [t("the pilot is alive")] if unit.facts["pilot"] == "ejected" else []

    def absences(self, t: Translator, unit: UnitView) -> list[str]:
        return [t("pilot ejected")] if unit.facts["pilot"] == "ejected" else []

    def last_chance(self, t: Translator, fight: int, view: View, request: RequestView) -> tuple[str, Button | None]:
        unit = view.unit(request.unit.id)
        if unit is None or unit.facts["pilot"] != "aboard":
            return t("The pilot has ejected."), None
        if not (request.personal or request.unit.players):
            return "", None
        eject = Button(t("Eject"), EjectButton(fight=fight, request=request.id).id, "primary")
        return t("The pilot is still aboard."), eject


class SuitSheets(SheetPresenter):
    derived: ClassVar = {"ac": "ac", "attack": "attack_bonus"}

    def statistics(self, t: Translator, sheet: Sheet) -> list[str]:
        assert isinstance(sheet, Suit)
        values = {name: getattr(sheet, name) for name in ("level", "power", "mobility", "defense", "scanner")}
        unit = new_unit(CYBERSUIT, 0, sheet)
        in_play = dotted(
            modified_figure(t, sheet, "ac", unit.ac),
            modified_figure(t, sheet, "attack", unit.attack_bonus),
            figures(t, {"shield": sheet.shield} | ({"actions": unit.added_actions} if unit.added_actions else {})),
        )
        return [figures(t, values | {"dexterity": sheet.effective_dexterity}), in_play]


class SuitAttacks(AttackPresenter):
    blows = (Attacked, Blasted)
    left_out = N_("The target's numbers are secret, so this leaves out its shield, armour and fighters.")

    def same_blow(self, first: Report, later: Report) -> bool:
        """Return whether both reports are of one blow. A blast has no shared roll, so its weapon decides."""
        if first.is_a(Blasted) and later.is_a(Blasted):
            return (first.unit, first.facts["weapon"]) == (later.unit, later.facts["weapon"])
        return super().same_blow(first, later)


class CybersuitPresenter(GamePresenter):
    rules = CYBERSUIT
    title = "Cybersuit"
    words = WORDS
    settings = SETTINGS
    turns = InitiativePresenter(BOOK.number("round.seconds"))
    units = SuitUnits()
    sheets = SuitSheets()
    attacks = SuitAttacks()
    includes = (shields,)
    die = 20
    file_names = FILE_NAMES
    key_notes = KEY_NOTES
    newcomer: ClassVar = {
        "power": N_("Added to damage; for example {example}"),
        "mobility": N_("AC is {figures_ac}; for example {example}"),
        "defense": N_("HP are {figures_hp}; for example {example}"),
    }

    def under(self, system: str, file: GameFile) -> GamePresenter:
        game = super().under(system, file)
        game.turns = InitiativePresenter(file.number("round.seconds"))
        return game

    def samples(self, t: Translator) -> Iterable[Sheet]:
        return samples(t, self.rules.game_file or BOOK)

    def starter(self, t: Translator) -> Mapping[str, str]:
        """Return a middling suit, or the campaign's defaults, within its bounds."""
        file, values = self.rules.game_file or BOOK, {}
        for name, middling in {"power": 8, "mobility": 4, "defense": 6}.items():
            default, blank = file.stats[name].default, Suit.blank(name, Suit.custom_under(file))
            values[name] = str(int(min(max(middling if default is None else default, blank.low), blank.high)))
        return values

    def hint(self, t: Translator, name: str) -> str:
        words = self.rule_words(t)
        if name == "power" and words.file.differs("results"):
            return words.plain(N_("A hit deals {hit_damage}"))
        return super().hint(t, name)

    def sample_scene(self, t: Translator) -> Scene:
        return scene(t)

    def sample_conditions(self, t: Translator) -> Iterable[Definition]:
        return conditions(t)


GAME = CybersuitPresenter()
