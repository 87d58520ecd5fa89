"""The line that says whose a post is, where its name could pass for the GM's."""

from bot.core.messages.telling import mention_or_someone
from bot.text.translator import Translator
from rules.facts import FactSet, Seen
from rules.views import Report


class Signed(FactSet):
    played_by: Seen[int | None] = None


def signature(t: Translator, report: Report) -> list[str]:
    player = report.read(Signed).played_by
    return ["✍️ " + t("Played by {player}", player=mention_or_someone(t, player))] if player else []
