"""How a game's attacks are grouped in the channel, counted in the summary and shown by `/odds`."""

from typing import ClassVar

from bot.text.translator import N_, Translator
from rules.commands import Attack
from rules.event_types import Blow
from rules.facts import TypedEvent
from rules.odds import Odds
from rules.views import Report


class AttackPresenter:
    blows: ClassVar[tuple[type[TypedEvent], ...]] = ()  # by default, any event with a target and the fact `hit`
    left_out: ClassVar[str] = N_("The target's numbers are secret, so this leaves out what protects it.")

    def is_blow(self, report: Report) -> bool:
        """Return whether the event is an attack on one target, which a summary counts as a hit or a miss."""
        if self.blows:
            return report.is_a(*self.blows)
        return report.target is not None and report.read(Blow).hit is not None

    def same_blow(self, first: Report, later: Report) -> bool:
        """Return whether the later event is the first one's attack, as it falls on a further target."""
        return (later.kind, later.unit) == (first.kind, first.unit) and bool(later.read(Blow).same_roll)

    def chances(self, t: Translator, attack: Attack, odds: Odds) -> dict[str, str]:
        """Return the lines of `/odds`, by label."""
        return {
            t("Hits"): t.percent(odds.hit),
            t("Wounds"): t.percent(odds.harm),
            t("Brings it down"): t.percent(odds.down),
            t("Expected damage"): t.number(odds.damage, 1),
        }
