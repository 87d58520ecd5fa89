"""The one path of every step: authorise, apply the rules, store, and queue what is to be said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.core import pacing
from bot.core.computing import computed, cut_short, is_light
from bot.core.fight import FightContext, load_camp
from bot.core.fight_view import FightView
from bot.core.work import Exposure, Spoken, UnitOfWork
from bot.narration import away as away_messages
from bot.narration.announcements import News, amendments, announce
from bot.narration.events import Said
from bot.narration.gifts import loot_button
from bot.narration.story import stretches
from bot.narration.summary import Tally
from bot.play import gifts, gms, publishing, sheet_changes, summaries
from bot.play.answers import private_answer, turn_reminder, units_with_returned_prose
from bot.play.permissions import authorise
from bot.play.sheet_changes import Change, SheetChanges
from bot.storage import fights, steps
from bot.storage.records import Fight, Record, SheetRow, Step, Wait
from bot.text.post import Post
from rules import commands as c
from rules.encounter import Encounter, Request, Unit
from rules.engine import Outcome, apply
from rules.event_types import Obeyed
from rules.events import Event
from rules.game.play import Context
from rules.names import Gone, retired
from rules.roster.scenes import SetScene
from rules.views import PUBLIC


async def take(here: FightContext, command: c.Command, *, also: Sequence[Change] = ()) -> Post | None:
    """Authorise, run and store a command, with the sheet changes in `also`. Return any private answer."""
    command = await authorise(here, command)
    publishing.check_command(here, command)
    outcome = await run_rules(here, command)
    if here.work.exposure is Exposure.NUMBERS:
        here.work.exposure = Exposure.PUBLIC if _numbers_are_public(here, command) else Exposure.PRIVATE
    return await store_outcome(here, outcome, also=also)


async def run_rules(here: FightContext, command: c.Command) -> Outcome[Any]:
    """Return the outcome of the command, without writing anything."""
    light = is_light(here.state, command, here.fight.options.settings)
    given = await context(here, command)
    return await computed(apply, here.game, here.state, command, given, small=light, rolls=True)


async def context(here: FightContext, command: c.Command) -> Context:
    """Return what the rules need to run the command: dice, settings, time, absences and sheets from outside."""
    work, options = here.work, here.fight.options
    away: set[int | None] = {user for user, until in options.away.items() if until > work.now and not options.paused}
    away = set() if here.state.duel else away  # where an absence is a missed move
    parts = list(_carried_out(here, command))
    joining = [number for each in parts for number in _joining_sheets(each)]
    return Context(
        dice=work.dice,
        settings=options.settings,
        now=work.now,
        actor=work.actor,
        away=frozenset(away | ({None} if away and pacing.gm_to_call(here.fight, work.now) in away else set())),
        sheets=await here.fetch(joining) if joining else {},
        guests=await gifts.guests(here, (each for each in parts if isinstance(each, c.Give))),
        conditions=here.fight.conditions,
    )


def _carried_out(here: FightContext, command: c.Command) -> Iterator[c.Command]:
    """Yield each command that this one may carry out or try: those of a batch, a request or an approval."""
    match command:
        case c.Ask():
            yield command.petition
        case c.Batch():
            yield from (part for each in command.commands for part in _carried_out(here, each))
        case c.Decide(approve=True):
            yield from (r.petition for r in here.state.requests if r.id == command.request and r.petition)
        case _:
            yield command


def _joining_sheets(command: c.Command) -> Sequence[int]:
    """Return the numbers of the sheets that the command would bring into the fight."""
    if isinstance(command, SetScene):
        return [role.sheet for role in command.scene.cast]
    return command.targets if isinstance(command, c.Join) else ()


def _numbers_are_public(here: FightContext, command: c.Command) -> bool:
    """Return whether the channel may see the numbers of the command's units. If in doubt, it may not."""
    match command:
        case c.Ask():
            return True  # the request is posted with its figures
        case c.Adjustment() | c.PutCondition():
            subjects = command.targets
        case c.Action():
            subjects = (command.unit,)
        case _:
            return False
    public = pacing.sight(here.fight, PUBLIC)
    return all(public.knows_unit(unit) for unit in here.state.units if unit.id in subjects)


def _for_gms(events: Sequence[Event]) -> tuple[Event, ...]:
    return tuple(replace(event, audience="gm") for event in events)


async def store_outcome(
    here: FightContext,
    outcome: Outcome[Any],
    *,
    also: Sequence[Change] = (),
    before: Record | None = None,
    log_only: bool = False,
    answer: bool = True,
    sheets: SheetChanges | None = None,
) -> Post | None:
    """Store an outcome, queue its messages, and return the caller's private answer.

    `before` holds what the service itself did in this step. `sheets` are its changes to sheets, if already worked out.
    Each run of automatic NPCs is stored as a step with no actor, so that a GM can undo it alone.
    """
    before = before or Record()
    if here.state.private:
        here.work.keep_private()
        outcome = replace(outcome, events=_for_gms(outcome.events))
        before = replace(before, events=_for_gms(before.events))
    goes_on = cut_short(here.game, outcome, here.fight.options.settings)
    (own, *runs), start = outcome.stages or (outcome,), None if goes_on else here.fight
    sheets = sheets or diff_sheets(here, own, also)
    after = await _store_stage(here, own, before, sheets, log_only=log_only and not runs, since=None if runs else start)
    for run in runs:
        then = FightContext(here.work, after)
        after = await _store_stage(
            then, run, Record(automatic=True), diff_sheets(then, run), since=start if run is runs[-1] else None
        )
    if goes_on:  # the timer plays the rest, and then calls whoever is due
        await fights.postpone(here.work.db, after.id, here.work.now)
        here.work.wake_at(here.work.now)
    return private_answer(here, after, (*before.events, *outcome.events)) if answer else None


async def _store_stage(
    here: FightContext,
    outcome: Outcome[Any],
    before: Record,
    sheets: SheetChanges,
    *,
    log_only: bool = False,
    since: Fight | None,
) -> Fight:
    """Store one stage as a step. `since` is the fight as players last saw it, or None to ping nobody yet."""
    work, state = here.work, outcome.state
    if outcome.kept:  # first, so that an undo of this step takes it back too
        camp = await load_camp(work, here.fight.campaign, state.system)
        await move_requests_in(camp, outcome.kept, here.fight.told_in(work.caller.channel) or 0)
    for fought, units in gifts.looted(here, outcome.guests):  # likewise
        await _store_looted(work, fought, units)
    await sheet_changes.write(work, here.fight, sheets)
    record = replace(
        before,
        events=(*before.events, *outcome.events),
        faces=outcome.faces,
        revealed=outcome.revealed,
        sheets=sheets.copies,
    )
    record = await publishing.publish(here, record, state.units)
    if state.phase == "camp":
        state = replace(state, units=tuple(unit for unit in state.units if unit.status == "dying"))
    # A free roll is in the log, but is not a step for `/undo` to stop at.
    unchanged = log_only and replace(state, human_round=0) == replace(here.fight.state, human_round=0)
    return await store(here, state, record, shows=here.fight.shows if unchanged else None, calling=since or False)


async def _store_looted(work: UnitOfWork, fight: Fight, units: tuple[Unit, ...]) -> None:
    """Store what is left on an ended fight's fallen, with no message. Dated at its end, it makes it no longer."""
    dated = replace(work, now=(await steps.at_revision(work.db, fight.id, fight.shows)).at)
    await write(FightContext(dated, fight), replace(fight.state, units=units), Record())
    work.stepped = True


async def move_requests_in(here: FightContext, requests: Sequence[Request], asked_in: int | None = None) -> Fight:
    """Store requests that have followed their sheets here, under new ids and with no message."""
    state = here.fight.state
    numbered = enumerate(requests, state.serial + 1)
    filed = tuple(replace(each, id=n, at=here.work.now, version=each.version and n) for n, each in numbered)
    state = replace(state, serial=filed[-1].id, requests=(*state.requests, *filed))
    return (await write(here, state, Record(), typed_in=asked_in))[0]


def diff_sheets(here: FightContext, outcome: Outcome[Any], also: Sequence[Change] = ()) -> SheetChanges:
    """Return the changes that an outcome makes to the campaign's sheets."""
    fight, in_camp = here.fight, here.state.phase == "camp"
    before = {
        u.id: SheetRow(u.id, u.sheet, fight.id) for u in fight.state.units if u.id > 0 and not u.released
    } | here.filed
    after: dict[int, SheetRow | None] = {
        unit.id: SheetRow(unit.id, unit.sheet, None if in_camp and unit.status != "dying" else fight.id)
        for unit in outcome.state.units
        if unit.id > 0 and not unit.released
    }
    after |= {number: SheetRow(number, sheet) if sheet else None for number, sheet in outcome.released.items()}
    after |= {unit.id: SheetRow(unit.id, unit.sheet) for unit in outcome.guests.values() if unit.id > 0}
    changes = [(before[number], filed) for number, filed in after.items() if filed != before[number]]
    return sheet_changes.with_copies(here.work, fight, [*changes, *also])


def _retired_names(before: Encounter[Any], after: Encounter[Any]) -> tuple[Gone, ...]:
    """Return the names that are no longer in use. They are worked out here, so that they also follow an undo."""
    if after.phase == "camp" or [(u.name, u.hidden) for u in before.units] == [(u.name, u.hidden) for u in after.units]:
        return before.gone
    return retired(before.gone, *([Gone.of(u.name, secret=u.hidden) for u in s.units] for s in (before, after)))


def _speakers(record: Record, actor: int | None) -> Iterator[int | None]:
    """Yield the unit of each post that the actor makes in a step. A plan that it plays was written earlier."""
    planned = {event.unit for event in record.events if event.kind == Obeyed.KIND}
    for event in record.events if actor else ():
        own = event.kind == Said.KIND or (event.unit and actor in event.unit.players)
        if own and event.seen.get("say") and event.audience == "table" and event.unit not in planned:
            yield event.unit.id if event.unit else None


async def write(
    here: FightContext,
    state: Encounter[Any],
    record: Record,
    shows: int | None = None,
    since: int | None = None,
    typed_in: int | None = None,
) -> tuple[Fight, FightView]:
    """Save the state as the next revision, with no message. An undo gives `shows`, the revision that it goes back to.

    `since` backdates the waits that it opens, and a `typed_in` of 0 is no channel.
    """
    work, fight = here.work, here.fight
    typed_in = work.caller.channel if typed_in is None else typed_in
    revision, channel = fight.revision + 1, fight.told_in(typed_in) or 0
    if (gone := _retired_names(fight.state, state)) != state.gone:
        state = replace(state, gone=gone)
    after = replace(fight, state=state, revision=revision, shows=revision if shows is None else shows)
    after = await gms.after_step(here, after)
    public = pacing.fight_view(work.games, after, now=work.now)
    opening = Wait(since, channel, reminded=True, grace_until=work.now) if since else Wait(work.now, channel)
    after = pacing.scheduled(after, public, opening)
    step = Step(
        encounter=fight.id,
        revision=revision,
        parent=fight.shows,
        shows=after.shows,
        actor=None if record.automatic else work.actor,
        actor_name="" if record.automatic else work.caller.name,
        channel=typed_in or None,
        at=work.now,
        record=replace(record, follows=work.stepped and not record.automatic),
    )
    interaction = None if work.stepped else work.caller.interaction
    after = replace(after, texts=await steps.append(work.db, step, state, interaction, fight.texts, fight.game_file))
    await fights.save(work.db, fight, after)
    work.stepped = True
    work.spoke += (Spoken(fight.campaign.id, channel, unit) for unit in _speakers(record, step.actor))
    work.wake_at(after.due_at)
    return after, replace(public, deadline=pacing.deadline(after))


async def store(
    here: FightContext,
    state: Encounter[Any],
    record: Record,
    *,
    shows: int | None = None,
    coda: str = "",
    since: int | None = None,
    calling: Fight | bool = True,
) -> Fight:
    """Write the next revision, and queue its public messages, with `coda` after them.

    `calling` says whether to ping those who are now due. If it is an earlier revision, those due since then are pinged.
    """
    work, fight = here.work, here.fight
    if not work.stepped:
        work.followups += away_messages.notice_if_away(work.t, fight.campaign, work.caller.user, work.now)
    before = pacing.fight_view(work.games, fight)  # first, while it is still the one that is cached
    after, public = await write(here, state, record, shows, since)
    t = work.games.translator_for(fight.campaign)
    ending = state.phase == "ended" and shows is None
    if short := ending and await summaries.is_short(work.db, after):
        coda = await _summary(here, after)
    # A decision between fights is told where it was asked for.
    asked_in = (
        w.channel for key, w in fight.waits.items() if key not in after.waits and key.startswith(pacing.REQUEST)
    )
    channel = fight.told_in(next(asked_in, work.caller.channel))
    small = steps.is_small(record)
    story = await computed(stretches, here.presenter, record.events, pacing.sight(after, PUBLIC), small=small)
    unsaid = units_with_returned_prose(record.events, work.actor)
    known = before if isinstance(calling, bool) or calling is fight else pacing.fight_view(work.games, calling)
    loot = loot_button(t, after) if ending else ()
    news = News(
        before,
        public,
        story,
        after.revision,
        work.actor,
        coda,
        unsaid,
        known if calling else None,
        loot if short else (),
    )
    for post in (*await computed(announce, t, news, small=small), *amendments(t, before, public, news.reports)):
        work.say(channel, pacing.with_send_flags(after, post, channel, work.now), fight.id)
    if ending and not short:
        work.say(channel, Post("", loot, sums_up=True), fight.id)
    if work.voiced and news.still_acting and not record.automatic:
        work.followups += turn_reminder(here, after)
    if state is not fight.state:
        work.refresh_tracker(after)
    return after


async def _summary(here: FightContext, fight: Fight) -> str:
    work, tally = here.work, Tally(here.presenter)
    summaries.add_to_tally(tally, fight, await steps.with_ids(work.db, await steps.ids_in(work.db, [fight.id])))
    return summaries.summary(work.games, fight, tally, work.now)


async def store_events(
    here: FightContext, *events: Event, also: Sequence[Change] = (), was: Record | None = None, answer: bool = True
) -> Post | None:
    """Store events that a service made, as a step, and let the rules react. `was` holds the values that it replaced."""
    outcome = await run_rules(here, c.Batch())
    return await store_outcome(here, outcome, also=also, before=replace(was or Record(), events=events), answer=answer)
