"""The log as a file: the caller's own edition, and the one that every player may read."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.core import pacing, readers
from bot.core.fight import FightContext
from bot.core.readers import Located
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.features.log import messages, service
from bot.features.log.messages import FORMS, Edition, PlayersLog
from bot.features.log.service import Choice, Log
from bot.storage import steps
from bot.storage.records import Fight
from bot.text.post import Button, Post, lines, row
from rules.encounter import Request
from rules.views import PUBLIC


@dataclass(frozen=True)
class _Asked:
    fight: Fight
    request: Request
    channel: int | None


@dataclass(frozen=True)
class _Whole:
    """One fight, or a campaign's camps."""

    contexts: Sequence[FightContext]
    steps: Sequence[Located]
    requests: Sequence[_Asked]
    players: Collection[int]  # of the campaign, for its camps

    @property
    def fight(self) -> Fight:
        return self.contexts[0].fight


async def _load(work: UnitOfWork, fights: Sequence[Fight]) -> _Whole:
    contexts = {fight.id: FightContext(work, fight) for fight in fights}
    found = [await readers.locate(contexts[s.encounter], s) for s in await steps.whole_log(work.db, list(contexts))]
    requests = [
        _Asked(here.fight, request, await readers.asked_in(here, request))
        for here in contexts.values()
        for request in here.state.requests
    ]
    players = await service.players_of(work, fights[0].campaign) if fights[0].channel is None else set()
    return _Whole(list(contexts.values()), found, requests, players)


async def _readable(log: Log, whole: _Whole) -> _Whole:
    requests = [a for a in whole.requests if await log.reader.reads_request(a.fight, a.request, a.channel)]
    return replace(whole, steps=await log.reader.steps(whole.steps), requests=requests)


async def _shared(log: Log, whole: _Whole) -> _Whole:
    """A fight's players are those of its channel. Between fights, only channels that all players read count."""
    if whole.fight.channel is not None:
        return whole
    channels = [*(each.channel for each in reversed(whole.steps)), *(asked.channel for asked in whole.requests)]
    shared = await log.reader.shared_by(whole.players, channels)
    return replace(
        whole,
        steps=[each for each in whole.steps if each.channel in shared],
        requests=[asked for asked in whole.requests if asked.channel in shared],
    )


def _edition(whole: _Whole, *, public: bool) -> Edition:
    listed, sights, views = {(asked.fight.id, asked.request.id) for asked in whole.requests}, {}, []
    for here in whole.contexts:
        fight, viewer = here.fight, PUBLIC if public else here.viewer
        sights[fight.id], view = pacing.sight(fight, viewer), pacing.fight_view(here.work.games, fight, viewer).view
        views.append(replace(view, requests=tuple(r for r in view.requests if (fight.id, r.id) in listed)))
    view = replace(views[0], name=views[0].name or whole.fight.campaign.name)
    view = replace(view, units=sum((v.units for v in views), ()), requests=sum((v.requests for v in views), ()))
    told = (service.passage(each, sights[each.step.encounter]) for each in whole.steps)
    return Edition(view, [passage for passage in told if passage.reports])


async def export(log: Log, choice: Choice, form: str) -> Post:
    if not (fights := await service.chosen(log, choice)):
        return Post(log.t("Nothing has happened yet."))
    async with log.open() as work:
        whole = await _load(work, fights)
    whole = await _readable(log, whole)
    if choice.players:
        return await asyncio.to_thread(_players_post, log, form, await _shared(log, whole))
    return await asyncio.to_thread(_own_post, log, form, whole, await _shared(log, whole))


def _own_post(log: Log, form: str, whole: _Whole, shared: _Whole) -> Post:
    t, edition = log.t, _edition(whole, public=False)
    warning = messages.secrets_warning(t) if edition.shows_more(_edition(shared, public=True), form) else ""
    file = messages.export(t, whole.contexts[0].presenter, form, edition, warning, log.caller.upload_limit)
    button = PlayersLog(fight=whole.fight.id if whole.fight.channel else 0, form=FORMS.index(form))
    return Post(
        lines("📜 " + t("The record, as you may see it."), warning and f"⚠️ **{warning}**", log.caveat),
        row(Button(t("Players' version"), button.id, "primary") if warning else None),
        files=(file,),
    )


async def for_players(log: Log, button: PlayersLog) -> Post:
    if not 0 <= button.form < len(FORMS):
        raise Stale()
    return await export(log, Choice(not button.fight, button.fight, players=True), FORMS[button.form])


def _players_post(log: Log, form: str, shared: _Whole) -> Post:
    t, edition = log.t, _edition(shared, public=True)
    file = messages.export(t, shared.contexts[0].presenter, form, edition, "", log.caller.upload_limit)
    return Post(lines("📜 " + t("The record, as every player may see it."), log.caveat), files=(file,))
