from collections.abc import Sequence

from bot.core.messages.narration import narrate
from bot.core.messages.telling import health, status
from bot.features.help.messages import Situation, what_now
from bot.features.log.messages import Passage
from bot.text import markup, terms
from bot.text.post import Post, lines
from bot.text.translator import Translator
from rules.event_types import HealthChanged
from rules.views import UnitView, View, without_prose

STORY_ROOM = 3000


def _toll(t: Translator, before: UnitView | None, unit: UnitView) -> str:
    was = before.facts.get("hp") if before else None
    change = was is not None and was != unit.facts["hp"] and t("was {hp} HP", hp=t.number(was))
    return markup.dotted(
        f"{markup.bold(unit.name)} {health(t, unit.kind, unit.band, unit.facts)}",
        change,
        status(t, unit),
        *(terms.term(t, t.words.conditions, condition.name) for condition in unit.conditions),
    )


def catch_up(t: Translator, situation: Situation, then: View, passages: Sequence[Passage]) -> Post:
    view = situation.shown.view
    story = [
        block.strip().split("\n")[0]
        for passage in passages
        for block in narrate(
            t, passage.game, (without_prose(r) for r in passage.reports if not r.is_a(HealthChanged)), passage.actor
        )
    ]
    *skipped, told = markup.pages(story, STORY_ROOM) or [t("Nothing has happened since you last acted.")]
    if skipped:
        told = lines(
            markup.small(t("Earlier events are in `/log show`.")),
            markup.pages(reversed(story), STORY_ROOM)[0].split("\n")[::-1],
        )
    tolls = lines(_toll(t, then.unit(unit.id), unit) for unit in view.units if unit.id in situation.own)
    now, buttons = what_now(t, situation)
    return Post("\n\n".join(filter(None, (told, tolls, now))), buttons, title=t("Since you last acted"))
