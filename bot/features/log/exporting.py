"""The log as a file: the caller's own edition, and the one that every player may read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.core import pacing
from bot.core.fight import FightContext
from bot.core.refusals import Stale
from bot.features.log import messages, service
from bot.features.log.messages import FORMS, PlayersLog, VisibleStep
from bot.features.log.service import Log, LogQuery
from bot.narration.events import Published
from bot.play import readers
from bot.play.readers import LocatedStep
from bot.storage import fights, steps
from bot.storage.records import Fight
from bot.storage.workers import run_in_worker
from bot.text.documents.formats import WRITERS
from bot.text.post import Button, Post, lines, row
from bot.text.spool import Span, Spool, as_json, spooling
from rules.encounter import Request
from rules.views import PUBLIC, Report, View


@dataclass(frozen=True)
class _LocatedRequest:
    fight: Fight
    request: Request
    channel: int | None


class _SharedChannels:
    """The channels that every player reads. In a fight's log that is all of them."""

    def __init__(self, log: Log, players: Collection[int] | None) -> None:
        self._log, self._players, self._known = log, players, dict[int | None, bool]()

    async def look_up(self, channels: Iterable[int | None]) -> None:
        if self._players is not None and (new := [c for c in dict.fromkeys(channels) if c not in self._known]):
            shared = await self._log.reader.shared_by(self._players, new)
            self._known |= {channel: channel in shared for channel in new}

    def __contains__(self, channel: int | None) -> bool:
        return self._players is None or self._known[channel]


@dataclass
class _LogFile:
    """An exported log, written a batch of steps at a time."""

    log: Log
    form: str
    public: bool
    shared_channels: _SharedChannels
    people: Mapping[int, str]
    spool: Spool
    told: Span
    secret: bool = False  # it shows more than the players' edition

    def add(self, readable: Sequence[LocatedStep]) -> None:
        steps = []
        for each in readable:
            shared = each.channel in self.shared_channels
            if self.public:
                steps += [_for_players(each)] if shared else []
            elif (own := service.visible_step(each, each.here.sight)).reports:
                steps.append(own)
                self.secret = self.secret or not shared or self._shows_more(own, _for_players(each))
        steps = [step for step in steps if step.reports]
        if self.form == "json":
            self.spool.add_items(self.told, (event for step in steps for event in messages.events(step)))
        else:
            sections = (messages.section(self.log.t, step, self.people) for step in steps)
            self.spool.add(self.told, map(WRITERS[self.form](self.log.t).section, sections))

    def _shows_more(self, own: VisibleStep, public: VisibleStep) -> bool:
        """Return whether the caller's version of a step differs from the players' in what reaches the file."""
        if self.form == "json":
            mine, theirs = ([*map(_without_portrait, step.reports)] for step in (own, public))
            return own.faces != public.faces or mine != theirs
        told = partial(messages.section, self.log.t, people=self.people)
        return own.reports != public.reports and told(own) != told(public)

    def post(self, contexts: Sequence[FightContext], requests: Sequence[_LocatedRequest]) -> Post:
        t, fight, limit = self.log.t, contexts[0].fight, self.log.caller.file_limit
        shared = _view(contexts, [asked for asked in requests if asked.channel in self.shared_channels], public=True)
        view = shared if self.public else _view(contexts, requests, public=False)
        secret = self.secret or self._shown_state(view) != self._shown_state(shared)
        warning = messages.secrets_warning(t) if secret else ""
        if self.form == "json":
            name, parts = "log.json", as_json(messages.as_json(contexts[0].presenter, view, self.told, warning))
        else:
            writer = WRITERS[self.form](t)
            name = f"log.{writer.SUFFIX}"
            parts = messages.document(writer, contexts[0].presenter, view, self.told, warning)
        if (file := self.spool.file(name, parts, limit, "zip")) is None:
            raise messages.LogTooLarge(limit=limit >> 20)
        head = t("The record, as every player may see it.") if self.public else t("The record, as you may see it.")
        button = PlayersLog(fight=0 if fight.is_camp else fight.id, form=FORMS.index(self.form))
        return Post(
            lines(f"📜 {head}", warning and f"⚠️ **{warning}**", self.log.caveat),
            row(Button(t("Players' version"), button.id, "primary") if warning else None),
            files=(file,),
        )

    def _shown_state(self, view: View) -> list[object]:
        """Return what the file shows of the present state. JSON alone lists requests."""
        return [*map(messages.unit_fields, view.units), *(r.id for r in view.requests if self.form == "json")]


def _without_portrait(report: Report) -> Report:
    """Return the report without a portrait's digest, which is no secret. A link may be, so it stays."""
    if "://" in (report.read(Published).portrait or ""):
        return report
    return replace(report, facts=report.facts | {"portrait": None})


def _for_players(each: LocatedStep) -> VisibleStep:
    return service.visible_step(each, pacing.sight(each.here.fight, PUBLIC))


def _view(contexts: Sequence[FightContext], requests: Sequence[_LocatedRequest], *, public: bool) -> View:
    listed, views = {(asked.fight.id, asked.request.id) for asked in requests}, []
    for here in contexts:
        view = pacing.fight_view(here.work.games, here.fight, PUBLIC if public else here.viewer).view
        views.append(replace(view, requests=tuple(r for r in view.requests if (here.fight.id, r.id) in listed)))
    view = replace(views[0], name=views[0].name or contexts[0].fight.campaign.name)
    return replace(view, units=sum((v.units for v in views), ()), requests=sum((v.requests for v in views), ()))


async def export(log: Log, query: LogQuery, form: str) -> Post:
    if not (chosen := await service.fights_of(log, query)):
        return Post(log.t("Nothing has happened yet."))
    async with log.transactions.snapshot(log.caller) as work:  # so that the log ends where the units stand
        found = {fight.id: fight for old in chosen if (fight := await fights.by_id(work.db, old.id))}
        ids, people = await steps.ids_in(work.db, found), await steps.actors(work.db, found)
        if not (contexts := [FightContext(work, fight) for fight in found.values()]):
            raise Stale()
        requests = [
            _LocatedRequest(h.fight, r, await readers.asked_in(h, r)) for h in contexts for r in h.state.requests
        ]
        between = chosen[0].is_camp
        shared_channels = _SharedChannels(log, await service.players_of(work, chosen[0].campaign) if between else None)
    requests = [a for a in requests if await log.reader.reads_request(a.fight, a.request, a.channel)]
    await shared_channels.look_up(asked.channel for asked in requests)
    with spooling() as spool:
        file = _LogFile(log, form, query.players, shared_channels, people, spool, spool.begin())
        async for batch in log.forwards(found, ids):
            readable = await log.reader.log_steps(batch)
            await shared_channels.look_up(each.channel for each in readable)
            await run_in_worker(file.add, readable)
        return await run_in_worker(file.post, contexts, requests)


async def for_players(log: Log, button: PlayersLog) -> Post:
    if not 0 <= button.form < len(FORMS):
        raise Stale()
    return await export(log, LogQuery(not button.fight, button.fight, players=True), FORMS[button.form])
