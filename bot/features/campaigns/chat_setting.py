"""Turning the reading of a channel's ordinary messages on and off. `/undo` never does either."""

from dataclasses import replace

from bot.core.fight import load_fight_or_camp
from bot.core.messages.buttons import LeaveMineButton
from bot.core.messages.settings import CHAT
from bot.core.refusals import NoChange
from bot.core.work import UnitOfWork
from bot.narration.events import SettingChanged
from bot.play import non_steps, steps
from bot.storage import campaigns, chat
from bot.storage.records import Campaign, Record
from bot.text.markup import small
from bot.text.post import Button, Post, row
from bot.text.refusals import Refused
from bot.text.translator import N_


class HostReadsNothing(Refused):
    WORDS = N_("This bot's host has not let it read messages. They can, with `read_messages` in its configuration.")


def mode_in(campaign: Campaign, scope: tuple[int, ...]) -> str:
    """Return the setting of the channel or, for a thread with none, of its parent."""
    own = (campaign.options.own_in(channel).settings.get(CHAT.name) for channel in scope)
    return next(filter(None, own), "ignored")


async def _read_from(work: UnitOfWork, channel: int, since: int) -> None:
    await chat.read_from(work.db, channel, since)
    work.read_channels[channel] = since


async def stop_reading(work: UnitOfWork, campaign: Campaign) -> None:
    for channel, own in campaign.options.channels.items():
        if CHAT.name in own.settings:
            await _read_from(work, channel, 0)


async def change(work: UnitOfWork, campaign: Campaign, mode: str) -> None:
    channel, was, options = work.caller.channel, mode_in(campaign, work.caller.scope), campaign.options
    if mode == was:
        raise NoChange()
    if mode != "ignored" and not work.caller.reads_messages:
        raise HostReadsNothing()
    options = options.with_own(channel, settings=options.own_in(channel).settings | {CHAT.name: mode})
    await campaigns.save(work.db, replace(campaign, options=options))
    await _read_from(work, channel, 0 if mode == "ignored" else work.caller.interaction or 0)
    here, t = await load_fight_or_camp(work), work.games.translator_for(campaign)
    told = SettingChanged(setting=CHAT.name, value=mode, here=True).about()
    await steps.store(here, here.state, Record(events=(told,)), shows=here.fight.shows)
    await non_steps.record(work, campaign)
    if mode != "ignored":
        how = t("That goes for its threads too. A message that starts with (( or // is left alone.")
        work.say(channel, Post(small(how), row(Button(t("Leave mine alone"), LeaveMineButton().id))), here.fight.id)
