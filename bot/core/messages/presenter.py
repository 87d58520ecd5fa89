"""A game as the bot sees it: its rules, and what it adds to the shared screens."""

import inspect
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from bot.core.messages.attacks import AttackPresenter
from bot.core.messages.choices import CHOICES, Choice, offered_as
from bot.core.messages.sheets import SheetPresenter, counter_marks
from bot.core.messages.telling import Teller
from bot.core.messages.turns import TurnPresenter
from bot.core.messages.turns.declared import DeclaredPresenter
from bot.core.messages.turns.initiative import InitiativePresenter
from bot.core.messages.units import UnitPresenter
from bot.text.rule_words import RuleWords
from bot.text.settings import Setting
from bot.text.translator import Translator
from bot.text.vocabulary import Terms, Vocabulary
from rules import commands as c
from rules.game import Game
from rules.game_file import GameFile
from rules.gear import Weapon
from rules.gear.modifiers import Definition
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.turns.declared import DeclaredRounds
from rules.turns.initiative import Initiative
from rules.views import UnitView


class GamePresenter:
    """Only `rules` and `title` are needed. `turns`, `units`, `sheets` and `attacks` each group one subject's hooks.

    The package that defines the subclass is the game. From each of its modules the bot takes any cog, `TELLERS`,
    `CHOICES` and `REFUSALS`, and for `/rules` a `CHAPTER` and `REMARKS`. Its `locales` folder holds the translations.
    """

    rules: Game[Any]
    title: str
    words: ClassVar[Vocabulary] = Vocabulary()
    settings: ClassVar[Sequence[Setting]] = ()
    die: ClassVar[int | None] = None  # whose luck the summary tells, from facts named like `d20`
    newcomer: ClassVar[Mapping[str, str]] = {}  # what Join asks for the first kind of sheet, beside a name, with hints
    key_notes: ClassVar[Mapping[str, str]] = {}  # the comment above each heading of a book's own, in its exported file
    file_names: ClassVar[Terms] = {}  # the words for the names in a book's formulas, and for its `results.NAME`
    units: ClassVar[UnitPresenter] = UnitPresenter()
    sheets: ClassVar[SheetPresenter] = SheetPresenter()
    attacks: ClassVar[AttackPresenter] = AttackPresenter()
    includes: ClassVar[Sequence[ModuleType]] = ()  # shared parts that it opts into, read like its own modules

    def samples(self, t: Translator) -> Iterable[Sheet]:
        """Return the NPC templates that a GM can load with one click."""
        return ()

    def starter(self, t: Translator) -> Mapping[str, str]:
        """Return the values that fill Join's form: `newcomer`'s fields, and any `weapon` and `damage`."""
        return {}

    def hint(self, t: Translator, name: str) -> str:
        """Return the hint of a `newcomer` field. It may quote the game's file, and the starter's `{example}`."""
        hint = self.newcomer.get(name)
        return self.rule_words(t).plain(hint, example=self.starter(t).get(name)) if hint else ""

    def asks_for_a_weapon(self, sheet: Sheet) -> bool:
        """Return whether Join asks for a weapon, given a new sheet."""
        return Weapon in sheet.RACKS and not sheet.weapons

    def sample_scene(self, t: Translator) -> Scene | None:
        """Return a fight that is ready to play. Its cast are samples, by name."""
        return None

    def sample_conditions(self, t: Translator) -> Iterable[Definition]:
        """Return what the conditions on the samples' gear mean."""
        return ()

    # The rest is worked out from the above.

    def under(self, system: str, file: GameFile) -> "GamePresenter":
        """Return the game as one campaign's file has it."""
        game = copy(self)
        game.rules = self.rules.under(system, file)
        return game

    def rule_words(self, t: Translator) -> RuleWords:
        """Return what fills a message with the numbers of the game's file."""
        return RuleWords(t, self.rules.game_file, self.file_names)

    @cached_property
    def modules(self) -> list[ModuleType]:
        """Every module of the game's package, imported, after the shared ones in `includes`."""
        own = import_module(type(self).__module__)
        if not own.__package__:
            return [*self.includes, own]
        package = import_module(own.__package__)
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        return [*self.includes, package, *(import_module(m.name) for m in found if not m.name.endswith(".__main__"))]

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    def declared(self, name: str) -> list[Any]:
        """Return the value of that name from each of the game's modules that has one."""
        return [vars(module)[name] for module in self.modules if name in vars(module)]

    @cached_property
    def tellers(self) -> dict[str, Teller]:
        every = (self.turns.tellers, *self.declared("TELLERS"))
        return {teller.event.KIND: teller for tellers in every for teller in tellers}

    @cached_property
    def turns(self) -> TurnPresenter:
        """The buttons, form and words of the game's turn structure."""
        if isinstance(self.rules.turns, Initiative):
            return InitiativePresenter()
        return DeclaredPresenter() if isinstance(self.rules.turns, DeclaredRounds) else TurnPresenter()

    def choice(self, action: c.Action) -> Choice:
        return self.choices[action.KIND]

    @cached_property
    def choices(self) -> dict[str, Choice]:
        """The game's `Choice` for each kind of action. An action that has none is shown by its class's name."""
        unnamed = (offered_as(kind, kind.__name__) for kind in self.rules.action_kinds.values())
        every = (unnamed, CHOICES, self.turns.choices, *self.declared("CHOICES"))
        found = {choice.action.KIND: choice for choices in every for choice in choices}
        return found | {c.Attack.KIND: replace(found[c.Attack.KIND], action=self.rules.attack)}

    def marks(self, t: Translator, unit: UnitView) -> list[str]:
        """Return what the tracker says of a unit beyond its health."""
        if unit.status == "dead":
            return self.units.marks_when_dead(t, unit)
        return [*counter_marks(unit.facts), *self.units.marks(t, unit, self.turns.marks(t, unit, self.choices))]
