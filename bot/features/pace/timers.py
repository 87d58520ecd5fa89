"""What happens when a fight's timer is due: a reminder, a deadline, or catching up with a change elsewhere."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.fight_view import FightView
from bot.core.messages.settings import DEADLINE, ON_DEADLINE, REMIND_AFTER
from bot.core.work import UnitOfWork
from bot.features.duels import challenges
from bot.features.pace import messages
from bot.narration import notices, request_notices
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
    stored, fight, waits = fight, _with_a_present_gm(work, fight), dict(fight.waits)
    if not fight.trouble:
        for key, wait in _running(fight).items():
            due = pacing.deadline_at(fight.campaign, key, wait)
            if due is not None and due <= work.now:
                if key.startswith(pacing.CHALLENGE):
                    await challenges.expire(FightContext(work, stored), int(key.removeprefix(pacing.CHALLENGE)))
                    return
                if (settled := await _enforce_deadline(work, fight, wait, due)) is None:
                    return
                waits[key] = settled
        waits = await _remind(work, replace(fight, waits=waits))
    else:  # nobody is timed out where they cannot be reminded, or cannot play
        waits = {key: replace(wait, expired=True) for key, wait in waits.items()}
    after = replace(fight, waits=waits)
    after = pacing.scheduled(after, pacing.fight_view(work.games, after), Wait(work.now, fight.channel or 0))
    await fights.save(work.db, stored, after)
    work.refresh_tracker(fight)


def _running(fight: Fight) -> dict[str, Wait]:
    """Return the waits that are not paused."""
    return {key: wait for key, wait in fight.waits.items() if not fight.campaign.options.at(wait.channel).paused}


def _say(work: UnitOfWork, fight: Fight, channel: int, post: Post, *, every_gm: bool = False) -> None:
    work.say(channel, pacing.with_send_flags(fight, post, channel, work.now, every_gm=every_gm), fight.id)


def _requests_by_channel(shown: FightView, waits: Mapping[str, Wait]) -> Counter[int]:
    """Return how many of the requests that wait for a GM were made in each channel."""
    keys = (f"{pacing.REQUEST}{request.id}" for request in shown.view.decisions if not request.deciders)
    return Counter(waits[key].channel for key in keys if key in waits)


def _with_a_present_gm(work: UnitOfWork, fight: Fight) -> Fight:
    """Return the fight with another GM if its own has gone away, and call that one to what waits."""
    if (gm := pacing.gm_to_call(fight, work.now)) == fight.gm:
        return fight
    fight = replace(fight, gm=gm)
    shown, t = pacing.fight_view(work.games, fight), work.games.translator_for(fight.campaign)
    decisions = _requests_by_channel(shown, fight.waits)
    for channel, count in decisions.items():
        _say(work, fight, channel, request_notices.desk_notice(t, shown, count))
    if fight.state.phase == "running" and not decisions and shown.awaited == shown.gm_pings:
        _say(work, fight, fight.channel or 0, notices.turn_notice(t, shown))
    return fight


async def _enforce_deadline(work: UnitOfWork, fight: Fight, wait: Wait, due: int) -> Wait | None:
    """Act on a deadline that has passed. Return the updated wait, or None if a step ended it."""
    t, policy = work.games.translator_for(fight.campaign), ON_DEADLINE.of(fight.options.settings)
    shown = pacing.fight_view(work.games, fight)
    if work.now - due > LATE:
        until = work.now + min(DEADLINE.seconds(fight.options.settings) or GRACE, GRACE)
        _say(work, fight, wait.channel, messages.grace(t, replace(shown, deadline=until)))
        return replace(wait, grace_until=until, reminded=True)
    if unattended(fight.state.round, fight.state.human_round) and not fight.state.duel:
        _say(work, fight, wait.channel, messages.unattended(t, shown))
    elif policy == "ask-gm":
        _say(work, fight, wait.channel, messages.overdue(t, shown))
    else:
        await steps.take(FightContext(work, fight), Deadline(follow_orders=policy == "orders"))
        return None
    return replace(wait, expired=True)


async def _remind(work: UnitOfWork, fight: Fight) -> dict[str, Wait]:
    """Send the reminders that are due, and return the updated waits. Each wait gets one; requests share a message.

    What waits for a GM goes to all who are present.
    """
    campaign, shown, t = fight.campaign, pacing.fight_view(work.games, fight), work.games.translator_for(fight.campaign)
    times = ((key, wait, pacing.reminder_at(campaign, wait)) for key, wait in _running(fight).items())
    if not (due := {key: wait for key, wait, at in times if at is not None and at <= work.now}):
        return fight.waits
    gms = tuple(dict.fromkeys((*shown.gm_pings, *campaign.options.gms_present(fight.channel, work.now))))
    questions = {f"{pacing.QUESTION}{question.id}": question for question in shown.view.questions}
    everyone = [*shown.awaited, *gms, *(player for each in questions.values() for player in each.players)]
    quiet = await campaigns.opted_out(work.db, campaign.guild, everyone)
    quiet |= {user for user, until in campaign.options.away.items() if until > work.now}
    on_gm, gms = shown.stage != "players" or shown.decided, tuple(gm for gm in gms if gm not in quiet)
    pings = gms if on_gm else tuple(user for user in shown.awaited if user not in quiet)
    if pings and any(key.startswith((pacing.MOVE, pacing.READY, pacing.WON)) for key in due):
        reminder = messages.move_reminder(t, shown, pings, ON_DEADLINE.of(fight.options.settings))
        _say(work, fight, fight.channel or 0, reminder, every_gm=on_gm)
    for channel in _requests_by_channel(shown, due) if gms else ():
        count = _requests_by_channel(shown, fight.waits)[channel]
        _say(work, fight, channel, messages.decisions_reminder(t, count, gms), every_gm=True)
    waits = fight.waits | {key: replace(wait, reminded=True) for key, wait in due.items()}
    for key in sorted(due.keys() & questions.keys()):
        if asking := messages.question_reminder(t, shown, questions[key], quiet):
            _say(work, fight, due[key].channel, asking)
        # Whoever is away has heard nothing of it, so it is sent again when they are back.
        if (back := max((campaign.options.away.get(user, 0) for user in questions[key].players), default=0)) > work.now:
            delay = REMIND_AFTER.seconds(campaign.options.at(due[key].channel).settings) or 0
            waits[key] = replace(due[key], counts_from=back - delay)
    return waits
