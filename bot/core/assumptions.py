"""Loading the fight that a button names, unless what the button assumes of it no longer holds."""

from typing import Any

from bot.core import pacing
from bot.core.fight import FightContext, load_fight
from bot.core.messages.buttons import (
    Assumes,
    ChallengeButton,
    FightButton,
    LaterButton,
    MomentButton,
    QuestionButton,
    RequestButton,
    UnitButton,
)
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from rules.encounter import Encounter, won
from rules.refusals import AlreadyDecided


def _assumption_holds(here: FightContext, button: FightButton) -> bool:
    state, running = here.state, here.state.phase == "running"
    unit = button.unit if isinstance(button, UnitButton) else None
    request = button.request if isinstance(button, RequestButton) else None
    match button.ASSUMES:
        case Assumes.NOTHING:
            return True
        case Assumes.NOT_OVER:
            return state.phase != "ended"
        case Assumes.LOBBY:
            return state.phase == "lobby"
        case Assumes.PRIVATE_LOBBY:
            return state.phase == "lobby" and state.private
        case Assumes.RUNNING:
            return running
        case Assumes.PLAYERS_DONE:
            return running and pacing.fight_view(here.work.games, here.fight).stage != "players"
        case Assumes.OVERDUE:
            return running and any(wait.expired for wait in here.fight.waits.values())
        case Assumes.WON:
            return running and won(state.units)
        case Assumes.OVER:
            return state.phase == "ended"
        case Assumes.CUT_OFF:
            return state.phase != "ended" and bool(here.fight.trouble)
        case Assumes.REQUEST_WAITS:
            return any(each.id == request for each in state.requests)
        case Assumes.QUESTION_WAITS:
            return isinstance(button, QuestionButton) and any(each.id == button.question for each in state.questions)
        case Assumes.CHALLENGE_WAITS:
            return isinstance(button, ChallengeButton) and any(c.id == button.challenge for c in state.challenges)
        case Assumes.TURN_TO_COME:
            return running and any(each.id == unit and here.can_plan(each) for each in here.units)
        case Assumes.PLAYER_MISSING:
            return any(each.id == unit for each in here.fight_view().missing)


def _is_current(state: Encounter[Any], button: FightButton) -> bool:
    if isinstance(button, LaterButton):
        return button.round <= state.round <= button.round + 1
    return not isinstance(button, MomentButton) or state.moment == button.moment


async def load_for_button(work: UnitOfWork, button: FightButton) -> FightContext:
    """Return the button's fight, or refuse the click if the fight has moved on since the button was shown."""
    here = await load_fight(work, button.fight)
    if not (_is_current(here.state, button) and _assumption_holds(here, button)):
        raise AlreadyDecided() if isinstance(button, RequestButton) else Stale()
    return here
