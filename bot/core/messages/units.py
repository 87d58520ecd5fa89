"""What a game adds wherever a unit is shown in a fight."""

from typing import ClassVar

from bot.text.post import Button
from bot.text.translator import N_, Translator
from rules.views import RequestView, UnitView, View


class UnitPresenter:
    unordered: ClassVar[str] = N_("No order yet for {names}.")  # to a GM, of crew slots
    idle_crew: ClassVar[str] = N_("There is nothing left for it to do.")  # to the player of the crew `{slots}`

    def marks(self, t: Translator, unit: UnitView, of_turn: list[str]) -> list[str]:
        """Return the tracker's words for a living unit, among which those of its turn."""
        return of_turn

    def marks_when_dead(self, t: Translator, unit: UnitView) -> list[str]:
        return []

    def warnings(self, t: Translator, unit: UnitView) -> list[str]:
        """Return what the turn notice adds to the unit's conditions and dropped weapons."""
        return []

    def absences(self, t: Translator, unit: UnitView) -> list[str]:
        """Return what keeps the unit from acting, beyond its status, for its sheet's card."""
        return []

    def escorts(self, t: Translator, unit: UnitView) -> list[str]:
        """Return what the map draws beside the unit."""
        return []

    def crew_due(self, unit: UnitView) -> list[int]:
        """Return who is pinged beside the unit's player."""
        return [*unit.crew.values()]

    def wounds_and_wear(self, t: Translator, unit: UnitView) -> tuple[list[str], list[str]]:
        """Return, for the summary, the unit's wounds, then what of the game's own is to be repaired."""
        return [], []

    def last_chance(self, t: Translator, fight: int, view: View, request: RequestView) -> tuple[str, Button | None]:
        """Return what a death request adds, and a button for anything that its player can still do."""
        return "", None
