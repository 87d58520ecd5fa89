"""The command and the words of `rules.shields`. A game lists this module in `includes`, and adds `WORDS` to its own.

It may also declare `SHIELD_NOTE`: a function of its `RuleWords` and a unit's view, for the last line of `/shield`.
"""

from typing import ClassVar

from bot.core import suggestions
from bot.core.fight import load_fight
from bot.core.lookup import locate
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import Role, Telling, cast_as, told_by
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Option, numbers, public, slash
from bot.play import steps
from bot.text import terms
from bot.text.markup import bold
from bot.text.post import Post, Reply, lines
from bot.text.refusals import Refused, Wording
from bot.text.translator import N_, Translator
from bot.text.vocabulary import Vocabulary
from rules.refusals import EitherOption
from rules.shields import SetShield, ShieldRange, ShieldRestored, ShieldSet
from rules.views import UnitView

WORDS = Vocabulary(
    fields={"shield": N_("Shield"), "shield_left": N_("Shield left")},
    requests={"shield": N_("shield")},
    counters={"shield": "🛡️"},
    abilities={"shield": N_("restores {amount} shield")},
)
REFUSALS: Wording = {ShieldRange: N_("{unit}'s shield goes from 0 to {high}. `/sheet edit` changes the maximum.")}
REMARKS = {
    "modifiers": (N_("A hit that `immune` ignores spends no shield."),),
    "adjustments": (N_("A shield counts against `/damage` only if you give a `type`."),),
    "approvals": (N_("A player's `/shield` change is a request too."),),
}
_LEVEL = N_("{unit}'s shield is at {shield}/{max_shield}")
_TRENDS = {
    True: N_("{unit}'s shield grows stronger"),
    False: N_("{unit}'s shield weakens"),
    None: N_("{unit}'s shield changes"),
}


class OneShieldAtATime(Refused):
    WORDS = N_("`/shield` takes one unit, not {names}. Use a command for each.")
    names: list[str]


def _changed(r: Telling[ShieldSet] | Telling[ShieldRestored]) -> list[str]:
    trend = _TRENDS[r.report.is_a(ShieldRestored) or r.facts.rises]
    return ["🛡️ " + r.say(trend if r.facts.shield is None else _LEVEL)]


TELLERS = (
    *cast_as(Role.RESULT, told_by(ShieldRestored, _changed)),
    *cast_as(Role.BOOKKEEPING, told_by(ShieldSet, _changed)),
)


def _card(t: Translator, game: GamePresenter, unit: UnitView) -> Post:
    if "shield" not in unit.facts:
        return Post("🛡️ " + t("{unit}'s shield is a secret.", unit=bold(unit.name)))
    if not unit.facts["max_shield"]:
        return Post("🛡️ " + t("{unit} has no energy shield.", unit=bold(unit.name)))
    level = terms.fill(t, _LEVEL, unit.facts | {"unit": unit.name})
    return Post(lines(f"🛡️ {level}", (note(game.rule_words(t), unit) for note in game.declared("SHIELD_NOTE"))))


class ShieldsCog(BaseCog):
    shared_options: ClassVar = {
        "sheet ability shield": Option(N_("Shield that it restores"), type=int, after="moves"),
        "rules topic": N_("A word such as shield or wounds; by default, the index"),
    }

    @slash(
        "shield",
        N_("Show an energy shield, or change it; from a player, a request"),
        unit=public(Option(N_("By default, yours"), suggestions.units_or_sheets)),
        set_=numbers(N_("Its new level")),
        change=numbers(N_("What to add, or to take with a minus sign")),
    )
    async def shield(
        self, work: UnitOfWork, unit: str | None = None, set_: int | None = None, change: int = 0
    ) -> Reply:
        if set_ is not None and change:
            raise EitherOption(first="set", second="change")
        here, targets = await locate(work, unit) if unit else (await load_fight(work), ())
        if len(targets) > 1:
            raise OneShieldAtATime(names=[here.unit(each).name for each in targets])
        target = targets[0] if targets else here.actor(None).id
        if set_ is not None or change:
            return await steps.take(here, SetShield(targets=(target,), to=set_, change=change))
        view = here.fight_view().view
        return _card(work.t, here.presenter, next(seen for seen in view.units if seen.id == target))
