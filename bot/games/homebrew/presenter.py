"""The presenter of games from files. It is installed once, and `under` gives each of a campaign's own."""

from collections.abc import Iterable, Mapping

from bot.core.messages.attacks import AttackPresenter
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.turns.declared import DeclaredPresenter
from bot.core.messages.turns.initiative import InitiativePresenter
from bot.core.messages.units import UnitPresenter
from bot.games.homebrew import samples
from bot.text.translator import N_, Translator
from bot.text.vocabulary import Vocabulary
from rules.game_file import AC, GameFile
from rules.homebrew.game import HOMEBREW, Homebrew
from rules.homebrew.sheet import Character
from rules.homebrew.strikes import Struck
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.views import UnitView


class HomebrewUnits(UnitPresenter):
    def marks(self, t: Translator, unit: UnitView, of_turn: list[str]) -> list[str]:
        return [t("AC {ac}", ac=unit.facts[AC]) if AC in unit.facts else "", *of_turn]


class HomebrewAttacks(AttackPresenter):
    blows = (Struck,)
    left_out = N_("The target's numbers are secret, so these are the odds against a sheet with the default stats.")


class HomebrewPresenter(GamePresenter):
    rules: Homebrew = HOMEBREW
    title = N_("My own game")
    words = Vocabulary(kinds={Character.KIND: N_("sheet of a game of your own")})
    settings = (*InitiativePresenter.settings, *DeclaredPresenter.settings)
    units = HomebrewUnits()
    attacks = HomebrewAttacks()

    def under(self, system: str, file: GameFile) -> "HomebrewPresenter":
        game = HomebrewPresenter()
        game.rules, game.title = self.rules.under(system, file), file.name
        return game

    def asks_for_a_weapon(self, sheet: Sheet) -> bool:
        return samples.needs_a_weapon(sheet.file)

    def starter(self, t: Translator) -> Mapping[str, str]:
        armed = self.rules.game_file and samples.needs_a_weapon(self.rules.game_file)
        return {"weapon": t("Weapon"), "damage": samples.DAMAGE} if armed else {}

    def samples(self, t: Translator) -> Iterable[Sheet]:
        return samples.samples(t, self.rules) if self.rules.game_file else ()

    def sample_scene(self, t: Translator) -> Scene | None:
        return samples.scene(t, self.rules) if self.rules.game_file else None


GAME = HomebrewPresenter()
