"""Giving a channel to a fight that has none: one from an archive, or one whose channel is gone."""

from dataclasses import replace
from functools import partial

from bot.core import pacing
from bot.core.fight import fight_label, game_title, require_no_fight
from bot.core.matching import pick
from bot.core.suggestions import MOST, Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import service
from bot.features.campaigns.refusals import ChannelHasLog, NothingToResume, ResumeThere
from bot.narration import notices, request_notices
from bot.play import non_steps
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, moving
from bot.storage.records import Fight, Wait
from bot.text.markup import bold, dotted
from bot.text.post import Post, lines


def _is_closed_lobby(fight: Fight) -> bool:
    return fight.state.private and fight.state.phase == "ended"


async def _without_channel(work: UnitOfWork) -> list[Fight]:
    own = [campaign.id for campaign in await service.run_by_caller(work)]
    found = [await fights.by_id(work.db, fight_id) for fight_id in await moving.stranded(work.db, own, 4 * MOST)]
    return [fight for fight in found if fight and fight.shows and not _is_closed_lobby(fight)]


async def suggest(work: UnitOfWork, _: Filled) -> Choices:
    over = work.t("over, with its log")
    return [
        (f"#{f.id}", dotted(fight_label(work.t, f), f.campaign.name, f.state.phase == "ended" and over))
        for f in await _without_channel(work)
    ]


async def _named(work: UnitOfWork, typed: str) -> Fight:
    number = typed.strip().removeprefix("#")
    if number.isascii() and number.isdigit() and len(number) < 19:
        fight = await fights.by_id(work.db, int(number))
        ours = fight and fight.campaign.guild == work.caller.guild and work.caller.runs(fight.campaign)
        if fight and ours and fight.trouble and fight.shows and not _is_closed_lobby(fight):
            return fight
    if not (stranded := await _without_channel(work)):
        raise NothingToResume()
    return pick(typed, stranded, partial(fight_label, work.t))


async def resume(work: UnitOfWork, typed: str, channel: int | None) -> None:
    """Move the named fight to this channel, which is taken as `/init start` or else `/campaign create` would."""
    caller, fight = work.caller, await _named(work, typed)
    if channel not in (None, caller.channel):
        raise ResumeThere()
    await require_no_fight(work)
    last = await fights.latest(work.db, caller.channel)
    if last and fight.state.phase == "ended":
        raise ChannelHasLog()
    covering = await campaign_rows.covering(work.db, caller.scope)
    if covering is None:
        await campaign_rows.link(work.db, caller.home, fight.campaign.id)
    elif covering[0].id != fight.campaign.id:
        await service.require_free(work, caller.channel, caller.scope, manages=caller.manages_channel)
        await campaign_rows.link(work.db, caller.channel, fight.campaign.id)
    await non_steps.record(work, fight.campaign)
    await move_here(work, fight)


async def move_here(work: UnitOfWork, fight: Fight) -> None:
    """Put the fight in the caller's channel. Its waits start afresh, and nobody is pinged."""
    channel, live = work.caller.channel, fight.state.phase != "ended"
    await moving.place(work.db, fight, channel)
    if fight.state.private:
        work.keep_private()
        work.followups.append(Post("🔒 " + work.t("Your private lobby is now in this channel: `/status` shows it.")))
        return
    fight = replace(fight, channel=channel, trouble="", tracker=None, pinned=False, due_at=None)
    t = work.games.translator_for(fight.campaign)
    name = bold(fight.state.name or game_title(t, fight))
    if not live:
        work.say(channel, Post("📜 " + t("The log of {name} is now here: `/log show`.", name=name)), fight.id)
        return
    shown = pacing.fight_view(work.games, await restart_waits(work, fight))
    notice = notices.with_turn_buttons(t, shown, Post(notices.waiting_line(t, shown)))
    if fight.state.phase == "running":
        notice = notices.turn_notice(t, shown)
    head = "📦 " + t("{name} goes on here.", name=name)
    for post in (
        replace(notice, text=lines(head, notice.text)),
        *([request_notices.desk_notice(t, shown, len(shown.view.requests))] if shown.view.requests else []),
    ):
        work.say(channel, replace(post, pings=()), fight.id)
    work.refresh_tracker(fight)


async def restart_waits(work: UnitOfWork, fight: Fight) -> Fight:
    """Restart the fight's reminders and deadlines from now, save it and return it."""
    fresh = replace(fight, waits={})
    after = pacing.scheduled(fresh, pacing.fight_view(work.games, fresh), Wait(work.now, work.caller.channel))
    if fight.trouble == "gone":
        after = replace(after, waits={key: replace(w, expired=True) for key, w in after.waits.items()}, due_at=None)
    await fights.save(work.db, fight, after)
    work.wake_at(after.due_at)
    return after
