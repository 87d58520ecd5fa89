"""An attack by the rules of a file, in words."""

from bot.core.messages import effects
from bot.core.messages.telling import Telling, told_by
from bot.core.messages.turns.initiative import InitiativePresenter
from bot.narration import workings
from bot.text.markup import dotted
from bot.text.translator import N_
from rules.homebrew.strikes import Struck
from rules.turns.initiative import events


def _headline(r: Telling[Struck]) -> str:
    blow = r.facts
    if blow.hit is None:
        return "⚔️ " + r.say(N_("{unit} attacks {target}; the GM tells how it goes"))
    if not blow.hit:
        return "💨 " + r.say(N_("{unit} misses {target}"))
    if blow.damage is None:
        return "🎯 " + r.say(N_("{unit} hits {target}"))
    if not blow.damage:
        return "🛡️ " + r.say(N_("{unit}'s attack does nothing to {target}"))
    return "💥 " + r.say(N_("{unit} hits {target} for **{damage}**"))


def _struck(r: Telling[Struck]) -> list[str]:
    t, blow = r.t, r.facts
    steps = [workings.damage(t, blow.workings)]
    if blow.scaled:
        scaled = effects.scaled(t, blow.scaled.scale, blow.scaled.scaled_by)
        steps = [steps[0] or str(blow.rolled), scaled, str(blow.damage)]
    return [
        dotted(_headline(r), workings.outcome(blow.workings)),
        dotted(r.say("{weapon}"), workings.rolls(t, blow.workings, blow.bonus, blow.cover)),
        " → ".join(filter(None, steps)),
    ]


# A declared round has these too, where its attacks are rolled by initiative.
_BORROWED = (events.InitiativeRolled, events.InitiativeSet, events.ActionGranted)
TELLERS = (told_by(Struck, _struck), *(each for each in InitiativePresenter.tellers if each.event in _BORROWED))
