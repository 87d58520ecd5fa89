"""What precedes a fight's first shot, and is told only to whoever did it. The tracker and the log have it all."""

from bot.narration.events import SettingChanged
from bot.text.translator import Translator
from rules.event_types import Joined, Prose
from rules.views import Report

BEFORE_THE_FIRST_SHOT = ("lobby", "camp")


def is_routine(t: Translator, report: Report) -> bool:
    """Return whether the report is a join with no words, or a setting that changes no rule of play."""
    if report.is_a(SettingChanged):
        return t.words.settings[report.read(SettingChanged).setting].is_routine
    return report.is_a(Joined) and not (report.read(Prose).say or report.read(Prose).reason)


def is_preliminary(t: Translator, report: Report, phase: str) -> bool:
    """`phase` is the fight's, once the report's step was taken."""
    return phase in BEFORE_THE_FIRST_SHOT and is_routine(t, report)
