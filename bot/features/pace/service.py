"""A player's absences and reminders."""

from contextlib import suppress

from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext
from bot.core.messages.buttons import AbsenceButton
from bot.core.refusals import CampaignDeleted, NoCampaign, NoChange
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.narration import away as away_messages
from bot.play import non_steps
from bot.storage import campaigns as campaign_rows
from bot.storage import fights
from bot.storage.records import Campaign
from bot.text import markup, times
from bot.text.markup import dotted, small
from bot.text.post import Post, lines
from bot.text.settings import OFF
from rules.encounter import Unit

DEFAULT_AWAY = 7 * times.DAY
LONG_AWAY = "30d"  # for a player who has gone without a word


async def _set_away(work: UnitOfWork, campaign: Campaign, user: int, seconds: int | None) -> None:
    others = {other: until for other, until in campaign.options.away.items() if other != user and until > work.now}
    await campaigns.amend(work, campaign, away=others | ({user: work.now + seconds} if seconds else {}))


async def _record_non_step(work: UnitOfWork, kind: non_steps.Kind) -> None:
    with suppress(NoCampaign):  # these commands work anywhere on the server
        await non_steps.record(work, await work.campaign(), kind)


def _absence_seconds(work: UnitOfWork, typed: str | None, *, is_away: bool) -> int | None:
    """Return the seconds of an absence, or None to end it. With nothing typed, toggle between a week away and back."""
    return times.until(typed, work.now, work.caller.language) if typed else None if is_away else DEFAULT_AWAY


def _welcome(work: UnitOfWork) -> str:
    return "👋 " + work.t("Welcome back. Your fights wait for you again; `/catchup` tells what you missed.")


async def come_back(work: UnitOfWork, campaign_id: int) -> Post:
    """End the caller's absence in one campaign."""
    user, t = work.caller.user, work.t
    every = {campaign.id: campaign for campaign in await campaign_rows.of_guild(work.db, work.caller.guild)}
    if (campaign := every.pop(campaign_id, None)) is None:
        raise CampaignDeleted()
    text = "✅ " + t("You are not marked away in this campaign, so nothing has changed.")
    if campaign.options.away.get(user, 0) > work.now:
        await _set_away(work, campaign, user, None)
        await _record_non_step(work, "absence")
        await campaigns.wake(work, campaign)
        text = _welcome(work)
    elsewhere = any(other.options.away.get(user, 0) > work.now for other in every.values())
    rest = t("You are still away in another campaign on this server. `/away` ends that.")
    return Post(lines(text, small(rest) if elsewhere else ""))


async def away(work: UnitOfWork, typed: str | None) -> Post:
    """Start or end the caller's absence, in every campaign on the server."""
    user, t = work.caller.user, work.t
    every = await campaign_rows.of_guild(work.db, work.caller.guild)
    if not every:
        raise NoCampaign()
    is_away = any(campaign.options.away.get(user, 0) > work.now for campaign in every)
    seconds = _absence_seconds(work, typed, is_away=is_away)
    for campaign in every:
        await _set_away(work, campaign, user, seconds)
    await _record_non_step(work, "absence")
    if not seconds:
        return Post(_welcome(work))
    as_gm = [campaign.id for campaign in every if work.caller.is_gm_of(campaign)]
    for fight in await fights.awaiting_user(work.db, work.caller.guild, user, as_gm, limit=None):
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
    """Start or end a player's absence for a GM. The channel is told, and a player who is marked away is pinged."""
    is_away, t = campaign.options.away.get(user, 0) > work.now, work.games.translator_for(campaign)
    seconds = _absence_seconds(work, typed, is_away=is_away)
    if not (seconds or is_away):
        raise NoChange()
    await _set_away(work, campaign, user, seconds)
    await _record_non_step(work, "absence")
    await campaigns.wake(work, campaign)
    post = Post("👋 " + t("{player} is back.", player=markup.mention(user)))
    if seconds:
        until = markup.timestamp(work.now + seconds, "f")
        text = "🏖️ " + t(
            "{player} is away until {date}, and is not waited for. They can end that with `/away`.",
            player=markup.mention(user),
            date=until,
        )
        post = Post(text, away_messages.buttons(t, campaign.id), pings=(user,))
    work.say(channel or work.caller.channel, post)


async def load_absent_unit(work: UnitOfWork, button: AbsenceButton) -> tuple[FightContext, Unit]:
    here = await load_for_button(work, button)
    here.require_gm()
    return here, here.unit(button.unit)


async def reminders(work: UnitOfWork, *, wanted: bool) -> Post:
    await campaign_rows.set_reminders(work.db, work.caller.guild, work.caller.user, wanted=wanted)
    await _record_non_step(work, "other")
    off = work.t(
        "No more reminders for you on this server. Turn notices still ping you; `/reminders` turns them back on."
    )
    return Post("🔔 " + work.t("Reminders are on for you on this server.") if wanted else f"🔕 {off}")


async def suggest_durations(work: UnitOfWork, filled: Filled) -> Choices:
    t, typed = work.t, filled[""].strip()
    offered = [typed] if typed else [*(t.duration(days * times.DAY) for days in (2, 7, 14)), OFF]
    spans = ((text, times.until(text, work.now, work.caller.language)) for text in offered)
    return [(text, dotted(text, t.date(work.now + span)) if span else t("I am back")) for text, span in spans]
