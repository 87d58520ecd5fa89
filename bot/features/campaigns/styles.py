"""The two presets for a campaign's pace, and how fast its fights are going."""

from itertools import pairwise

from bot.core import pacing
from bot.core.messages.settings import DEADLINE, NPC_AIM, NPC_TURNS, ON_DEADLINE
from bot.core.refusals import NoChange, Stale
from bot.core.registry import Registry
from bot.core.work import UnitOfWork
from bot.features.campaigns import refusals, service
from bot.narration import notices
from bot.storage import fights
from bot.storage.records import Campaign, Fight
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, channel, dotted, small, timestamp
from bot.text.post import Button, Post, lines, row
from bot.text.settings import ChoiceSetting

BRISK = {NPC_TURNS.name: "auto", NPC_AIM.name: "spread", DEADLINE.name: str(2 * 86400), ON_DEADLINE.name: "orders"}
FIGHTS_SHOWN = 5


class StyleButton(ButtonId, verb="pace"):
    campaign: int
    brisk: bool


def settings_of(games: Registry, *, brisk: bool) -> dict[str, str]:
    choices = (each for each in games.settings.values() if isinstance(each, ChoiceSetting))
    chosen = BRISK | {each.name: each.brisk for each in choices if each.brisk}
    return chosen if brisk else {name: games.settings[name].of({}) for name in chosen}


async def choose(work: UnitOfWork, *, brisk: bool, here: bool = False) -> Post | None:
    return await service.change_settings(
        work, await work.campaign_as_gm(), settings_of(work.games, brisk=brisk), here=here
    )


async def click(work: UnitOfWork, button: StyleButton) -> Post | None:
    """Apply the button's preset, unless a GM has since set the pace by hand."""
    if (campaign := await work.campaign_as_gm()).id != button.campaign:
        raise Stale()
    book, brisk = (settings_of(work.games, brisk=flag) for flag in (False, True))
    if {name: work.games.settings[name].of(campaign.options.settings) for name in book} not in (book, brisk):
        raise refusals.PaceChanged()
    try:
        return await choose(work, brisk=button.brisk)
    except NoChange:
        return Post("✅ " + work.t("That still stands."))


def offer(work: UnitOfWork, campaign: Campaign) -> list[Post]:
    """Return the question of which pace to use, unless one of its settings has already been chosen."""
    t, chosen = work.t, campaign.options.settings
    if chosen.keys() & settings_of(work.games, brisk=True).keys():
        return []
    text = lines(
        "⏱️ " + t("Which pace? `/campaign pace` changes it at any time."),
        t.pair(
            bold(t("By the book")),
            t("the books' own order, with one click of yours for the NPCs. This is the default."),
        ),
        t.pair(bold(t("Brisk")), t("all players post together, NPCs play themselves, and a move has two days.")),
    )
    book, brisk = (StyleButton(campaign=campaign.id, brisk=flag).id for flag in (False, True))
    return [Post(text, row(Button(t("By the book"), book), Button(t("Brisk"), brisk, "primary")))]


def _progress(work: UnitOfWork, fight: Fight) -> str:
    t, opened = work.t, fight.state.opened_at
    took = [t.duration(max((end - start) // 60, 1) * 60) for start, end in pairwise(opened)]
    since = min((wait.since for wait in fight.waits.values()), default=None)
    waiting = fight.state.phase != "ended" and notices.waiting_line(t, pacing.fight_view(work.games, fight))
    return lines(
        "⚔️ " + dotted(channel(fight.channel or 0), waiting or t("Over"), waiting and since and timestamp(since)),
        small(t.pair(t("The last rounds took"), t.listed(took))) if took else "",
    )


async def progress(work: UnitOfWork, campaign: Campaign) -> list[str]:
    """Return the progress of this channel's last fight and, for a GM, of those under way elsewhere."""
    last = await fights.latest(work.db, work.caller.channel)
    others = await fights.open_in(work.db, campaign.id, 2 * FIGHTS_SHOWN) if work.caller.runs(campaign) else []
    found = {
        f.id: f
        for f in (last, *others)
        if f and not f.is_camp and f.shows and not f.state.private and f.campaign.id == campaign.id
    }
    return [_progress(work, fight) for fight in list(found.values())[:FIGHTS_SHOWN]]
