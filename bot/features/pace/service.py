"""A player's absences and reminders."""

from bot.core.fight import FightContext, load_fight
from bot.core.messages.buttons import UnitButton
from bot.core.refusals import NoCampaign, NoChange, Stale
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.storage import campaigns as campaign_rows
from bot.storage import fights
from bot.storage.records import Campaign
from bot.text import markup, times
from bot.text.markup import dotted
from bot.text.post import Post
from bot.text.settings import OFF
from rules.encounter import Unit

DEFAULT_AWAY = 7 * times.DAY
VANISHED = "30d"  # for a player who has gone without a word


async def _set_away(work: UnitOfWork, campaign: Campaign, user: int, seconds: int | None) -> None:
    others = {other: until for other, until in campaign.options.away.items() if other != user and until > work.now}
    await campaigns.amend(work, campaign, away=others | ({user: work.now + seconds} if seconds else {}))


def _length(work: UnitOfWork, typed: str | None, *, gone: bool) -> int | None:
    """With no duration it is a switch: a week away, or back."""
    return times.until(typed, work.now, work.caller.language) if typed else None if gone else DEFAULT_AWAY


async def away(work: UnitOfWork, typed: str | None) -> Post:
    """Covers every campaign on the server."""
    user, t = work.caller.user, work.t
    every = await campaign_rows.of_guild(work.db, work.caller.guild)
    if not every:
        raise NoCampaign()
    gone = any(campaign.options.away.get(user, 0) > work.now for campaign in every)
    seconds = _length(work, typed, gone=gone)
    for campaign in every:
        await _set_away(work, campaign, user, seconds)
    if not seconds:
        return Post("👋 " + t("Welcome back. Your fights wait for you again; `/catchup` tells what you missed."))
    for fight in await fights.awaiting(
        work.db, work.caller.guild, user, [c.id for c in every if user in c.options.gms], limit=None
    ):
        await fights.postpone(work.db, fight.id, work.now)
    work.wake_at(work.now)
    message = t(
        "You are away until {date}. Your units follow their standing orders (`/orders set`), or pass. `/away` ends it.",
        date=markup.timestamp(work.now + seconds, "f"),
    )
    return Post(f"🏖️ {message}")


async def mark_away(
    work: UnitOfWork, campaign: Campaign, user: int, typed: str | None, channel: int | None = None
) -> None:
    """By a GM's word, so the channel is told."""
    gone, t = campaign.options.away.get(user, 0) > work.now, work.games.translator_for(campaign)
    seconds = _length(work, typed, gone=gone)
    if not (seconds or gone):
        raise NoChange()
    await _set_away(work, campaign, user, seconds)
    await campaigns.wake(work, campaign)
    text = "👋 " + t("{player} is back.", player=markup.mention(user))
    if seconds:
        until = markup.timestamp(work.now + seconds, "f")
        text = "🏖️ " + t(
            "{player} is away until {date}, and is not waited for. They can end that with `/away`.",
            player=markup.mention(user),
            date=until,
        )
    work.say(channel or work.caller.channel, Post(text))


async def absentee(work: UnitOfWork, button: UnitButton) -> tuple[FightContext, Unit]:
    """If its player is still missing."""
    here = await load_fight(work, button.fight)
    here.require_gm()
    if all(unit.id != button.unit for unit in here.fight_view().missing):
        raise Stale()
    return here, here.unit(button.unit)


async def reminders(work: UnitOfWork, *, wanted: bool) -> Post:
    await campaign_rows.set_reminders(work.db, work.caller.guild, work.caller.user, wanted=wanted)
    off = work.t(
        "No more reminders for you on this server. Turn notices still ping you; `/reminders` turns them back on."
    )
    return Post("🔔 " + work.t("Reminders are on for you on this server.") if wanted else f"🔕 {off}")


async def suggest_durations(work: UnitOfWork, filled: Filled) -> Choices:
    offered = (
        [filled[""].strip()]
        if filled[""].strip()
        else [*(work.t.duration(days * times.DAY) for days in (2, 7, 14)), OFF]
    )
    spans = ((text, times.until(text, work.now, work.caller.language)) for text in offered)
    t = work.t
    return [(text, dotted(text, t.date(work.now + span)) if span else t("I am back")) for text, span in spans]
