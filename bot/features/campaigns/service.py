"""Campaigns: opening one, its channels, its GMs, its settings and its pace."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from bot.core.fight import load_fight_or_camp, require_no_fight
from bot.core.matching import pick
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.settings import CHAT, LANGUAGE, SETTINGS, SHEETS
from bot.core.refusals import CampaignDeleted, GmOnly, NoChange, OneOptionNeeded, UnknownName
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import chat_setting, messages, refusals
from bot.features.campaigns.messages import CampaignPage, DeleteCampaignButton
from bot.narration.events import SettingChanged
from bot.play import non_steps, steps, vouching
from bot.storage import campaigns, fights, inactive_campaigns, notices, sheets, timeline, turn_notices
from bot.storage.records import Campaign, CampaignOptions, Fight, Record
from bot.text import markup, settings
from bot.text.markup import bold, mention
from bot.text.paging import paged
from bot.text.post import Button, Leftover, Post, lines, row
from bot.text.settings import OFF, ChoiceSetting, DurationSetting, Setting
from bot.text.synonyms import setting_word
from rules import limits
from rules.gear.modifiers import STANDARD
from rules.names import fold, valid_name
from rules.refusals import EitherOption


async def create_here(work: UnitOfWork, name: str | None, system: str | None = None) -> Campaign:
    """Create a campaign for this channel, with the caller as GM. With no name, it takes the channel's."""
    caller = work.caller
    taken = set(map(fold, (await campaigns.names(work.db, caller.guild)).values()))
    if name is None:
        base = markup.clip(" ".join(caller.place.replace(",", " ").split()), limits.NAME - 5) or "Roundkeeper"
        name = next(name for n in count(1) if fold(name := base if n == 1 else f"{base} {n}") not in taken)
    elif fold(name := valid_name(name)) in taken:
        raise refusals.CampaignNameTaken(name=name)
    options = CampaignOptions(
        gms=(caller.user,),
        system=system or work.games.default.rules.id,
        settings={LANGUAGE.name: caller.language},
        conditions=STANDARD,
    )
    campaign = await campaigns.create(work.db, caller.guild, name, options)
    await campaigns.unlink(work.db, caller.channel)  # a thread's own link would hide the new one
    await campaigns.link(work.db, caller.home, campaign.id)
    return campaign


async def amend(work: UnitOfWork, campaign: Campaign, **changes: Any) -> Campaign:
    campaign = replace(campaign, options=replace(campaign.options, **changes))
    await campaigns.save(work.db, campaign)
    return campaign


async def _amend_here(work: UnitOfWork, campaign: Campaign, **changes: Any) -> Campaign:
    return await amend(work, campaign, channels=campaign.options.with_own(work.caller.channel, **changes).channels)


async def wake(work: UnitOfWork, campaign: Campaign) -> None:
    """Make the timers of the campaign's fights fire now."""
    await fights.wake(work.db, campaign.id, work.now)
    work.wake_at(work.now)


async def run_by_caller(work: UnitOfWork) -> list[Campaign]:
    return [campaign for campaign in await campaigns.of_guild(work.db, work.caller.guild) if work.caller.runs(campaign)]


async def require_free(work: UnitOfWork, channel: int, scope: tuple[int, ...], *, manages: bool) -> None:
    """Refuse to take a covered channel without Manage Channels, or a linked one unless the caller is its GM."""
    covering = await campaigns.covering(work.db, scope)
    if covering and not manages:
        raise refusals.ChannelTaken()
    for place in {channel, scope[0]}:
        linked = await campaigns.covering(work.db, (place,))
        if linked and not work.caller.runs(linked[0]):
            raise refusals.LinkedElsewhere()


async def create(work: UnitOfWork, name: str) -> None:
    """Create a campaign here and announce it, or refuse if the channel has a fight or is not the caller's to take."""
    caller = work.caller
    await require_no_fight(work)
    await require_free(work, caller.home, caller.scope, manages=caller.manages_channel)
    campaign = await create_here(work, name)
    message = work.t("{actor} opens the campaign {name} here.", actor=mention(caller.user), name=bold(campaign.name))
    work.say(caller.channel, Post(f"📚 {message}"))


async def link(work: UnitOfWork, channel: int, typed: str | None, *, manages: bool) -> Post:
    """Link the channel to a campaign that the caller runs. `manages` is whether they have Manage Channels there."""
    own = await run_by_caller(work)
    if not own:
        raise refusals.RunsNone()
    if not manages:
        raise refusals.NeedsManageChannels()
    covering = await campaigns.covering(work.db, work.caller.scope)
    likely = [campaign for campaign in own if covering and campaign.id == covering[0].id] or own
    if not typed and len(likely) > 1:
        raise refusals.WhichCampaign(names=[campaign.name for campaign in own])
    campaign = pick(typed, own, lambda campaign: campaign.name) if typed else likely[0]
    await require_free(work, channel, (channel,), manages=manages)
    await campaigns.link(work.db, channel, campaign.id)
    await non_steps.record(work, campaign)
    message = work.t("{channel} now belongs to {name}.", channel=markup.channel(channel), name=bold(campaign.name))
    return Post(f"🔗 {message}")


async def unlink(work: UnitOfWork, channel: int) -> Post:
    linked = await campaigns.covering(work.db, (channel,))
    if linked is None:
        raise refusals.NotLinked()
    if not (work.caller.manages_server or work.caller.runs(linked[0])):
        raise refusals.NeedsManageServer()
    await campaigns.unlink(work.db, channel)
    await non_steps.record(work, linked[0])
    message = work.t(
        "{channel} no longer belongs to {name}. Its sheets and fights are kept.",
        channel=markup.channel(channel),
        name=bold(linked[0].name),
    )
    return Post(f"🔗 {message}")


async def appoint(work: UnitOfWork, user: int | None, role: int | None, *, remove: bool) -> None:
    """Add or remove a GM or the GM role, and hand a former GM's fights to another. The last GM must stay."""
    campaign, caller = await work.campaign(), work.caller
    if not (caller.manages_server or caller.runs(campaign)):
        raise refusals.NeedsManageServer()
    if (user is None) == (role is None):
        raise (OneOptionNeeded(choices=["user", "role"]) if user is None else EitherOption(first="user", second="role"))
    options, t = campaign.options, work.games.translator_for(campaign)
    if user is None:
        if remove != (options.role == role):
            raise NoChange()
        await amend(work, campaign, role=None if remove else role, role_gms=())
        for gm in {fight.gm for fight in await fights.open_in(work.db, campaign.id)} - {*options.gms, None}:
            await fights.hand_over(work.db, campaign.id, next(iter(options.gms), None), previous=gm)
    elif remove:
        if user not in options.gms:
            raise NoChange()
        if not (rest := tuple(gm for gm in options.gms if gm != user)):
            raise refusals.LastGm()
        await amend(work, campaign, gms=rest)
        await fights.hand_over(work.db, campaign.id, rest[0], previous=user)
    elif user in options.gms:
        raise NoChange()
    elif caller.runs(campaign):
        await amend(work, campaign, gms=(*options.gms, user))
    else:  # the server steps in when the GM has gone, so the pings go to the new one
        await amend(work, campaign, gms=(user, *options.gms))
        await fights.hand_over(work.db, campaign.id, user)
    await non_steps.record(work, campaign)
    who = {"who": f"<@&{role}>" if user is None else mention(user), "name": bold(campaign.name)}
    message = t("{who} no longer runs {name}.", **who) if remove else t("{who} now runs {name}.", **who)
    work.say(caller.channel, Post(f"🎩 {message}"))


async def show(work: UnitOfWork, progress: Sequence[str], page: int = 0) -> Post:
    campaign, t = await work.campaign(), work.t
    options, linked = campaign.options, await campaigns.linked_channels(work.db, campaign.id)
    gm, here = work.caller.runs(campaign), work.caller.channel
    gms = [*map(mention, options.gms), *([f"<@&{options.role}>"] if options.role else [])]
    away = [
        f"{mention(user)} ({markup.timestamp(until, 'D')})" for user, until in options.away.items() if until > work.now
    ]
    played = await _games_played(work, campaign)
    head = [
        t.pair(t("Games"), ", ".join(markup.escape(game.title) for game in played)),
        t.pair(t("GMs"), ", ".join(gms)),
        t.pair(t("Channels"), ", ".join(map(markup.channel, linked)) or "—"),
        t.pair(t("Away"), ", ".join(away)) if away else "",
        "⏸️ " + t("The campaign is paused") if options.paused else "",
        *(messages.channel_options(t, work.games, *each) for each in options.channels.items() if gm or each[0] == here),
    ]
    blocks = [
        *filter(None, head),
        *progress,
        *messages.changed_books(t, campaign),
        *messages.settings(t, _settings_of(work, played), options.settings),
    ]
    return paged(markup.escape(campaign.name), blocks, CampaignPage, page)


async def _games_played(work: UnitOfWork, campaign: Campaign) -> list[GamePresenter]:
    """Return the game last played, and any other that has a sheet."""
    systems = {campaign.options.system, *map(work.games.system_of, await sheets.listing(work.db, campaign.id))}
    return [game for game in work.games.all_of(campaign) if game.rules.id in systems]


def _settings_of(work: UnitOfWork, games: Sequence[GamePresenter]) -> list[Setting]:
    names = {each.name for game in games for each in (*game.settings, *game.turns.settings)}
    return [each for each in work.games.settings.values() if each in SETTINGS or each.name in names]


def _setting(work: UnitOfWork, typed: str) -> Setting:
    name = typed.replace("_", "-").replace(" ", "-").replace("armor", "armour")
    every = work.games.settings.values()
    try:
        return settings.named(work.t, every, typed) or pick(name, every, lambda each: setting_word(work.t, each.name))
    except UnknownName:
        return pick(name, every, lambda each: each.name)


async def change_setting(work: UnitOfWork, typed_name: str, typed_value: str, *, here: bool) -> Post | None:
    campaign, setting = await work.campaign_as_gm(), _setting(work, typed_name)
    if setting is CHAT:  # only ever for one channel, since each must be told
        await chat_setting.change(work, campaign, setting.parse(work.t, typed_value))
        return None
    if here and isinstance(setting, ChoiceSetting) and not setting.by_channel:
        raise refusals.NotByChannel(setting=setting.name)
    return await change_settings(work, campaign, {setting.name: setting.parse(work.t, typed_value)}, here=here)


async def change_settings(
    work: UnitOfWork, campaign: Campaign, wanted: Mapping[str, str], *, here: bool = False
) -> Post | None:
    """Change several settings in one step. `here`, the campaign's own value has the channel follow it again."""
    options, channel, every = campaign.options, work.caller.channel, work.games.settings
    now = {name: every[name].of(options.at(channel).settings if here else options.settings) for name in wanted}
    own = options.own_in(channel).settings
    if not here and (kept := [name for name, value in wanted.items() if own.get(name, value) != value]):
        work.followups.append(messages.kept_here(work.t, kept))
    if not (changes := {name: value for name, value in wanted.items() if value != now[name]}):
        raise (
            refusals.KeptHere(names=[setting_word(work.t, name) for name in kept]) if not here and kept else NoChange()
        )
    if here:
        was = Record(settings={name: own.get(name, "") for name in changes}, here=True)
        own = {
            name: value
            for name, value in (own | changes).items()
            if name not in changes or value != every[name].of(options.settings)
        }
        campaign = await _amend_here(work, campaign, settings=own)
    else:
        was = Record(settings={name: now[name] for name in changes})
        campaign = await amend(work, campaign, settings=options.settings | changes)
    await wake(work, campaign)
    ends = {n: work.now + int(v) for n, v in changes.items() if isinstance(every[n], DurationSetting) and v != OFF}
    events = (
        SettingChanged(setting=n, value=v, ends=ends.get(n), here=here or None).about() for n, v in changes.items()
    )
    answer = await steps.store_events(await load_fight_or_camp(work), *events, was=was)
    if SHEETS.name in changes:
        await vouching.approve_existing(work, campaign)
    return answer


async def pause(work: UnitOfWork, *, paused: bool, here: bool) -> None:
    """Pause or resume this channel, or else every one, even those that were paused or resumed alone."""
    campaign = await work.campaign_as_gm()
    options = campaign.options
    here = here or (not (paused or options.paused) and options.at(work.caller.channel).paused)
    if all(options.at(c).paused == paused for c in ([work.caller.channel] if here else (None, *options.channels))):
        raise NoChange()
    if here:
        await _amend_here(work, campaign, paused=None if paused == options.paused else paused, resumed_at=work.now)
    else:
        for channel, own in options.channels.items():
            options = options.with_own(channel, paused=None, resumed_at=work.now if own.paused else own.resumed_at)
        resumed_at = options.resumed_at if paused == options.paused else work.now
        await amend(work, campaign, paused=paused, resumed_at=resumed_at, channels=options.channels)
    await wake(work, campaign)
    await non_steps.record(work, campaign, "pause")
    work.say(work.caller.channel, messages.paused(work.games.translator_for(campaign), stopped=paused, here=here))


async def ask_to_delete(work: UnitOfWork) -> Post:
    campaign, t = await work.campaign_as_gm(), work.t
    held = len(await sheets.listing(work.db, campaign.id))
    question = t.n(
        "Delete {name} for good, with {n} sheet and every fight and log?",
        "Delete {name} for good, with {n} sheets and every fight and log?",
        held,
        name=bold(campaign.name),
    )
    advice = t("This cannot be undone. `/campaign export` makes a copy first.")
    button = DeleteCampaignButton(campaign=campaign.id, step=await timeline.latest_id(work.db, campaign.id))
    return Post(lines(f"⚠️ {question}", advice), row(Button(t("Delete it"), button.id, "danger")))


async def delete(work: UnitOfWork, button: DeleteCampaignButton) -> Post:
    """Mark the campaign as deleted, and tell its channels. `sweeping` then removes its rows."""
    campaign = await campaigns.by_id(work.db, work.caller.guild, button.campaign)
    if campaign is None:
        raise CampaignDeleted()
    if not work.caller.runs(campaign):
        raise GmOnly()
    if button.step != await timeline.latest_id(work.db, campaign.id):
        raise refusals.PlayedSinceAsked()
    running = await fights.open_in(work.db, campaign.id)
    told = {work.caller.channel, *(fight.channel for fight in running if fight.channel)}
    await chat_setting.stop_reading(work, campaign)
    await inactive_campaigns.mark_deleted(work.db, campaign.id, campaign.guild)
    names = {"actor": mention(work.caller.user), "name": bold(campaign.name)}
    t = work.games.translator_for(campaign)
    for channel in told:
        work.say(channel, Post("🗑️ " + t("{actor} deleted the campaign {name}.", **names)))
    for fight in running:  # only now, since that message reopens an archived thread
        await _clear_messages(work, fight)
    return Post("✅ " + work.t("Done."))


async def _clear_messages(work: UnitOfWork, fight: Fight) -> None:
    """Remove a fight's tracker and buttons, so that nothing in its channel still looks live."""
    if fight.tracker:
        work.say(fight.channel, Post("", clears=Leftover(fight.tracker, tracker=True)))
    turns = [(n.channel_id, n.message_id) for n in await turn_notices.of_fight(work.db, fight.id) if n.buttons]
    for channel, message in (*turns, *await notices.of_fight(work.db, fight.id)):
        work.say(channel, Post("", clears=Leftover(message)))


async def suggest_campaigns(work: UnitOfWork, _: Filled) -> Choices:
    return [(campaign.name, campaign.name) for campaign in await run_by_caller(work)]


async def suggest_settings(work: UnitOfWork, _: Filled) -> Choices:
    return [
        (name, f"{setting_word(work.t, name)} · {work.t(setting.title)}")
        for name, setting in work.games.settings.items()
    ]


async def suggest_values(work: UnitOfWork, filled: Filled) -> Choices:
    setting, typed = _setting(work, filled.get("setting", "")), filled[""].strip()
    spans = [typed] if typed else [OFF, "12h", "24h", "36h", "2d", "3d", "7d"]
    offered = setting.switch.values if isinstance(setting, ChoiceSetting) else spans
    return [
        (text, f"{setting_word(work.t, setting.name, text)} · {setting.meaning(work.t, setting.parse(work.t, text))}")
        for text in offered
    ]
