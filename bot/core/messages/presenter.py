"""A game as the bot sees it: its rules, and what it adds to the shared screens."""

import inspect
import pkgutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from bot.core.messages.choices import CHOICES, Choice, offered_as
from bot.core.messages.telling import Teller, with_parts
from bot.core.messages.turns import TurnPresenter
from bot.core.messages.turns.declared import DeclaredPresenter
from bot.core.messages.turns.initiative import InitiativePresenter
from bot.text import terms
from bot.text.markup import dotted
from bot.text.post import Button
from bot.text.settings import Setting
from bot.text.topic import Chapter
from bot.text.translator import Translator
from bot.text.vocabulary import Vocabulary
from rules import commands as c
from rules.event_types import Blow
from rules.forms import Form
from rules.game import Game
from rules.gear import modifiers
from rules.gear.modifiers import Definition
from rules.odds import Odds
from rules.roster.scenes import Scene
from rules.sheet import Sheet
from rules.turns.declared import DeclaredRounds
from rules.turns.initiative import Initiative
from rules.views import Report, RequestView, UnitView, View


class GamePresenter:
    """Only `rules` and `title` are needed. The rest has defaults, for a game in which everyone attacks once a round.

    The package that defines the subclass is the game. From each of its modules the bot takes any cog, any `TELLERS`,
    `CHOICES` and `REFUSALS`, and from its `locales` folder the translations.
    """

    rules: ClassVar[Game[Any]]
    title: ClassVar[str]
    words: ClassVar[Vocabulary] = Vocabulary()
    settings: ClassVar[Sequence[Setting]] = ()
    brisk: ClassVar[Mapping[str, str]] = {}  # the values of its own settings that keep a fight moving
    chapters: ClassVar[Sequence[Chapter]] = ()  # of `/rules`
    remarks: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # rulings to add to its shared topics, by key
    die: ClassVar[int | None] = None  # whose luck the summary tells, from facts named like `d20`
    newcomer: ClassVar[Mapping[str, str]] = {}  # what Join asks for the first kind of sheet, beside a name, with hints
    derived: ClassVar[Mapping[str, str]] = {}  # columns of a file that are checked against a property of the sheet
    hp_fields: ClassVar[Mapping[str, str]] = {}  # the blank that a file's HP column fills, by kind of sheet
    idle_fields: ClassVar[Collection[str]] = ()  # blanks of shared gear that this game's rules never read

    @cached_property
    def modules(self) -> list[ModuleType]:
        own = import_module(type(self).__module__)
        if not own.__package__:
            return [own]
        package = import_module(own.__package__)
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        return [package, *(import_module(module.name) for module in found if not module.name.endswith(".__main__"))]

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    def declared(self, name: str) -> list[Any]:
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
        """How each of the game's actions is offered, by kind. One that has no words goes by its class's name."""
        unnamed = (offered_as(kind, kind.__name__) for kind in self.rules.action_kinds.values())
        every = (unnamed, CHOICES, self.turns.choices, *self.declared("CHOICES"))
        found = {choice.action.KIND: choice for choices in every for choice in choices}
        return found | {c.Attack.KIND: replace(found[c.Attack.KIND], action=self.rules.attack)}

    def is_blow(self, report: Report) -> bool:
        """Whether the event is an attack on one target, which a summary counts as a hit or a miss."""
        return report.target is not None and report.read(Blow).hit is not None

    def same_blow(self, first: Report, later: Report) -> bool:
        """Whether the later event is the first one's attack, as it falls on a further target."""
        return (later.kind, later.unit) == (first.kind, first.unit) and bool(later.read(Blow).same_roll)

    def is_critical(self, blow: Report) -> bool:
        return False

    def marks(self, t: Translator, unit: UnitView) -> list[str]:
        """What the tracker says of a unit beyond its health."""
        return self.turns.marks(t, unit, self.choices)

    def remains(self, t: Translator, unit: UnitView) -> list[str]:
        """The same, once it is dead."""
        return []

    def plight(self, t: Translator, unit: UnitView) -> list[str]:
        """What the turn notice adds to its conditions and dropped weapons."""
        return []

    def crew_due(self, unit: UnitView) -> list[int]:
        """Who is pinged beside its player."""
        return [*unit.crew.values()]

    def needs(self, t: Translator, unit: UnitView) -> tuple[list[str], list[str]]:
        """For the summary: its wounds, then what of the game's own is to be repaired."""
        return [], []

    def clock(self, t: Translator, view: View) -> str:
        return ""

    def last_words(self, t: Translator, fight: int, view: View, request: RequestView) -> tuple[str, Button | None]:
        """What a death request adds, and anything its player can still do."""
        return "", None

    def shield_note(self, t: Translator, unit: UnitView) -> str:
        return ""

    def statistics(self, t: Translator, sheet: Sheet) -> list[str]:
        """The sheet's own lines, below its health."""
        return [figures(t, {name: sheet.part().values[name] for name in self.newcomer})]

    def absences(self, t: Translator, unit: UnitView) -> list[str]:
        """Return what keeps the unit from acting in its fight, beyond its status, for its sheet's card."""
        return []

    def gear_line(self, t: Translator, piece: Form) -> tuple[str, Iterable[object]]:
        """An icon and details, for a kind of gear that is the game's own."""
        return "•", ()

    def chances(self, t: Translator, attack: c.Attack, odds: Odds) -> dict[str, str]:
        """The lines of `/odds`."""
        return {
            t("Hits"): t.percent(odds.hit),
            t("Wounds"): t.percent(odds.harm),
            t("Brings it down"): t.percent(odds.down),
            t("Expected damage"): t.number(odds.damage, 1),
        }

    def samples(self, t: Translator) -> Iterable[Sheet]:
        """NPC templates that a GM can load with one click."""
        return ()

    def starter(self, t: Translator) -> Mapping[str, str]:
        """What Join's form comes filled with: `newcomer`'s fields and, if it asks for one, `weapon` and `damage`."""
        return {}

    def sample_scene(self, t: Translator) -> Scene | None:
        """A fight that is ready to play. Its cast are samples, by name."""
        return None

    def craft(self, t: Translator, unit: UnitView) -> list[str]:
        """What flies beside the unit, for the picture."""
        return []

    def sample_conditions(self, t: Translator) -> Iterable[Definition]:
        """What the conditions on their gear mean."""
        return ()


def figures(t: Translator, values: Mapping[str, object]) -> str:
    return dotted(*(f"{terms.plain(t, t.words.fields, name)} **{value}**" for name, value in values.items()))


def lasting_sources(sheet: Sheet) -> tuple[modifiers.Source, ...]:
    """Return what modifies the sheet in every fight: its modifications and its lasting conditions."""
    return (*sheet.mods, *sheet.afflictions)


def modified_figure(t: Translator, sheet: Sheet, name: modifiers.Figure, total: int) -> str:
    """Return a total that counts the sheet's lasting modifiers, with its parts."""
    return with_parts(t, figures(t, {name: t.number(total)}), total, modifiers.shares(lasting_sources(sheet), name))
