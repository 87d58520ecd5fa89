"""Free dice, and what `/damage` and `/repair` need to know of their targets."""

from collections.abc import Iterable
from typing import Any

from bot.core import suggestions
from bot.core.fight import FightContext, load_fight_or_camp
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.sheets import service as sheets
from bot.narration.narration import narrate
from bot.play import steps
from bot.storage import campaigns, fights
from bot.text.post import Post, lines
from rules import limits
from rules.commands import Roll
from rules.dice import only_asks_for_secrecy, split_secrecy
from rules.encounter import Encounter
from rules.engine import apply
from rules.event_types import Rolled
from rules.game import family
from rules.game.play import Context
from rules.names import fold
from rules.views import Sight, Viewer


async def roll(work: UnitOfWork, dice: str, reason: str, *, secret: bool) -> Post | None:
    """Roll free dice. The roll is logged if there is a campaign."""
    if len(dice) <= limits.FORMULA:  # a longer one is refused
        dice, asked = split_secrecy(dice)
        secret |= asked
    secret |= only_asks_for_secrecy(reason)
    command = Roll(dice=dice, reason=reason, secret=secret)
    fight = await fights.running(work.db, work.caller.channel)
    recorded = fight or await campaigns.covering(work.db, work.caller.scope)
    if recorded:
        here = await load_fight_or_camp(work)
        outcome = await steps.run_rules(here, command)
        await steps.store_outcome(here, outcome, log_only=True)
    else:
        game = work.games.default.rules
        nowhere: Encounter[Any] = Encounter(system=game.id, phase="camp")
        outcome = apply(game, nowhere, command, Context(dice=work.dice))
    # Whoever rolls sees the result, secret or not.
    reports = Sight(Viewer(gm=True), None).reports(e for e in outcome.events if e.kind == Rolled.KIND)
    post = Post(lines(narrate(work.t, work.games[family(outcome.state.system)], reports, work.actor)))
    if not (secret or recorded):
        work.say(work.caller.channel, post)
    return post if secret else None


def types_that_matter(here: FightContext, targets: Iterable[int]) -> set[str]:
    """Return the damage types that a target resists, ignores or is weak to, as far as the caller may know."""
    sources = (
        source for unit in map(here.unit, targets) if here.sight.knows_unit(unit) for source in unit.modifier_sources
    )
    return {fold(kind) for each in sources for kind in f"{each.immune},{each.resist},{each.weak}".split(",")}


async def suggest_repairs(work: UnitOfWork, filled: Filled) -> Choices:
    if fight := await work.fight_here():
        here = FightContext(work, fight)
        unit = here.named(filled.get("target", ""))
        names = unit.sheet.repairs() if here.sight.knows_unit(unit) else ()
    else:
        names = (await sheets.find(work, filled.get("target", ""))).repairs()
    return suggestions.translated(work, names, work.t.words.gear)
