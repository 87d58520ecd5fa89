"""What a GM is offered about a player who has stopped playing."""

from bot.core.fight_view import FightView
from bot.core.messages.buttons import MarkAwayButton, RemoveAbsentButton, TakeOverButton
from bot.text.markup import bold, mention
from bot.text.post import Button, Post
from bot.text.translator import Translator
from rules.views import UnitView


def text(t: Translator, unit: UnitView) -> str:
    return "🕸️ " + t("{unit} has missed {n} moves in a row.", unit=bold(unit.name), n=unit.facts["missed"])


def buttons(t: Translator, fight: int, unit: UnitView) -> tuple[Button, ...]:
    return (
        Button(t("Mark away"), MarkAwayButton(fight=fight, unit=unit.id).id, "primary"),
        Button(t("Play as an NPC"), TakeOverButton(fight=fight, unit=unit.id).id),
        Button(t("Remove"), RemoveAbsentButton(fight=fight, unit=unit.id).id, "danger"),
    )


def notice(t: Translator, shown: FightView, unit: UnitView) -> Post:
    return Post(
        " ".join((text(t, unit), *map(mention, shown.gm_pings))), (buttons(t, shown.fight, unit),), shown.gm_pings
    )
