"""What happens when a fight's timer is due: a reminder, a deadline, or catching up with a change elsewhere."""

from dataclasses import replace

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.messages.settings import DEADLINE, ON_DEADLINE
from bot.core.work import UnitOfWork
from bot.features.pace import messages
from bot.play import requests, steps
from bot.storage import campaigns, fights
from bot.storage.records import Fight, Wait
from bot.text.post import Post
from rules.commands import Batch, Deadline
from rules.planner.automatic import unattended

LATE = 120  # a timer this far behind was set too late, or stalled: the players had no warning
GRACE = 12 * 3600


async def fire(work: UnitOfWork, fight_id: int) -> None:
    """Do what the fight's timer is due for, if anything: automatic moves, lapses, deadlines and reminders."""
    fight = await fights.by_id(work.db, fight_id)
    if fight is None or fight.due_at is None or fight.due_at > work.now:
        return
    if fight.state.phase == "running":
        here = FightContext(work, fight)
        outcome = await steps.run_rules(here, Batch())
        if outcome.state != fight.state:
            await steps.store_outcome(here, outcome)
            return
    if fight.is_camp and await requests.lapse(work, fight, fight.state.requests):
        return
    waits = dict(fight.waits)
    if not fight.campaign.options.paused and not fight.trouble:
        for key, wait in fight.waits.items():
            due = pacing.deadline_at(fight.campaign, key, wait)
            if due is not None and due <= work.now:
                if (settled := await _enforce_deadline(work, fight, wait, due)) is None:
                    return
                waits[key] = settled
        waits = await _remind(work, replace(fight, waits=waits))
    elif fight.trouble:  # nobody is timed out where they cannot be reminded, or cannot play
        waits = {key: replace(wait, expired=True) for key, wait in waits.items()}
    after = replace(fight, waits=waits)
    after = pacing.scheduled(after, pacing.fight_view(work.games, after), Wait(work.now, fight.channel or 0))
    await fights.save(work.db, fight, after)
    work.refresh_tracker(fight)


def _say(work: UnitOfWork, fight: Fight, channel: int, post: Post) -> None:
    work.say(channel, pacing.with_send_flags(fight, post), fight.id)


async def _enforce_deadline(work: UnitOfWork, fight: Fight, wait: Wait, due: int) -> Wait | None:
    """Act on a deadline that has passed. Return the updated wait, or None if a step ended it."""
    t, policy = work.games.translator_for(fight.campaign), ON_DEADLINE.of(fight.campaign.options.settings)
    shown = pacing.fight_view(work.games, fight)
    if work.now - due > LATE:
        until = work.now + min(DEADLINE.seconds(fight.campaign.options.settings) or GRACE, GRACE)
        _say(work, fight, wait.channel, messages.grace(t, replace(shown, deadline=until)))
        return replace(wait, grace_until=until, reminded=True)
    if unattended(fight.state.round, fight.state.human_round):
        _say(work, fight, wait.channel, messages.unattended(t, shown))
    elif policy == "ask-gm":
        _say(work, fight, wait.channel, messages.overdue(t, shown))
    else:
        await steps.take(FightContext(work, fight), Deadline(follow_orders=policy == "orders"))
        return None
    return replace(wait, expired=True)


async def _remind(work: UnitOfWork, fight: Fight) -> dict[str, Wait]:
    """Send the reminders that are due, and return the updated waits. Each wait gets one; requests share a message."""
    campaign, shown, t = fight.campaign, pacing.fight_view(work.games, fight), work.games.translator_for(fight.campaign)
    due = {
        k: w for k, w in fight.waits.items() if (at := pacing.reminder_at(campaign, w)) is not None and at <= work.now
    }
    questions = {f"{pacing.QUESTION}{question.id}": question for question in shown.view.questions}
    everyone = [*shown.awaited, *shown.gm_pings, *(player for each in questions.values() for player in each.players)]
    quiet = await campaigns.opted_out(work.db, campaign.guild, everyone) if due else set()
    quiet |= {user for user, until in campaign.options.away.items() if until > work.now}
    asked = [wait for key, wait in due.items() if key.startswith(pacing.REQUEST)]
    if (
        not fight.is_camp
        and len(asked) < len(due)
        and (pings := tuple(user for user in shown.awaited if user not in quiet))
    ):
        policy = ON_DEADLINE.of(campaign.options.settings)
        _say(work, fight, fight.channel or 0, messages.move_reminder(t, shown, pings, policy))
    if asked and fight.gm not in quiet:
        _say(work, fight, asked[0].channel, messages.decisions_reminder(t, shown))
    for key in sorted(due.keys() & questions.keys()):
        if reminder := messages.question_reminder(t, shown, questions[key], quiet):
            _say(work, fight, due[key].channel, reminder)
    return fight.waits | {key: replace(wait, reminded=True) for key, wait in due.items()}
