"""Writing an undo: a new revision in each fight and camp that it reaches. The voided steps stay, dice and all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.core import pacing
from bot.core.computing import computed
from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.features.undo import messages
from bot.features.undo.history import UndoEntry
from bot.features.undo.reversal import prose_in
from bot.features.undo.rewind import CampaignRewind, FightRewind, Rewind
from bot.narration import story
from bot.narration.events import Undone
from bot.play import notes, sheet_changes
from bot.play.steps import store, write
from bot.storage import campaigns, fights, sheet_notes, steps, timeline, uptime
from bot.storage.records import Record
from bot.text import prose
from bot.text.markup import small
from bot.text.post import lines
from bot.text.translator import Translator
from rules import health, limits
from rules.dice.sources import NoDice
from rules.event_types import WordsReturned
from rules.events import Event, Who
from rules.game.play import Context, Play
from rules.planner.automatic import unattended
from rules.roster.battlefield import with_definitions
from rules.views import PUBLIC, Viewer


async def restore(rewind: Rewind) -> None:
    """Store a computed undo in its campaigns and fights, and announce it."""
    for campaign in rewind.campaigns.values():
        await _restore_campaign(rewind.work, campaign)
    announced = _announcements(rewind)
    # A channel has room for one open fight, so those that close go first.
    ordered = sorted(rewind.fights.values(), key=lambda f: (f.state.phase != "ended", f.here.fight.id not in announced))
    for fight in ordered:
        await _restore_fight(rewind, fight, announced.get(fight.here.fight.id, []))
    for campaign in (campaign for campaign in rewind.campaigns.values() if campaign.games):
        await _follow_the_games(rewind, campaign)


async def _follow_the_games(rewind: Rewind, rewound: CampaignRewind) -> None:
    """Show the files that are back in the campaign's other fights, and put up whom they give HP again."""
    work = rewind.work
    for fight in await fights.open_in(work.db, rewound.campaign.id):
        if fight.is_camp or fight.state.system not in rewound.games:
            continue
        work.refresh_tracker(fight)
        if fight.id not in rewind.fights:
            here = FightContext(work, fight)
            play = Play(here.game, fight.state, Context(dice=NoDice(), settings=fight.options.settings))
            health.follow_the_game(play)
            if play.events:  # as part of the undo, so that the next one does not stop at it
                await store(here, play.result(), Record(events=tuple(play.events)), shows=fight.shows)


async def _restore_campaign(work: UnitOfWork, rewound: CampaignRewind) -> None:
    changes = [(now, then) for now, then in rewound.sheets.values() if now != then]
    await sheet_changes.write(work, rewound.fight, sheet_changes.with_copies(work, rewound.fight, changes))
    await sheet_notes.save(work.db, rewound.campaign.id, {number: then for number, (_, then) in rewound.notes.items()})
    work.followups += notes.handed_back(work.t, [n for pair in rewound.notes.values() for n in notes.missing(*pair)])
    if rewound.campaign != rewound.fight.campaign:
        await campaigns.save(work.db, rewound.campaign)
        await fights.wake(work.db, rewound.campaign.id, work.now)
        work.wake_at(work.now)


def _announcements(rewind: Rewind) -> dict[int, list[UndoEntry]]:
    """Return the entries to announce, by fight id. Each channel is told once, by the fight that is left there."""
    heard: dict[int, list[UndoEntry]] = {}
    speakers: dict[int, dict[int, FightRewind]] = {}
    for entry in rewind.entries:
        for part in (part for part in entry.parts if part.shown_to(PUBLIC) and not part.handover):
            fight = part.here.fight
            channel = fight.channel or rewind.work.caller.channel
            speakers.setdefault(channel, {})[fight.id] = rewind.fights[fight.id]
            if not (told := heard.setdefault(channel, [])) or told[-1] is not entry:
                told.append(entry)
    return {max(speakers[channel].values(), key=_prominence).here.fight.id: told for channel, told in heard.items()}


def _prominence(rewound: FightRewind) -> tuple[bool, bool]:
    return rewound.state.phase in ("lobby", "running"), rewound.state.phase == "camp"


async def _restore_fight(rewind: Rewind, rewound: FightRewind, told: Sequence[UndoEntry]) -> None:
    work, state = rewind.work, rewound.state
    fight = await work.fight(rewound.here.fight.id)  # afresh, for the settings and the games
    if state.phase != "ended":  # one that goes on again leaves the edition that it ended with
        fight = replace(fight, game_file=fight.campaign.games.get(state.system, fight.game_file))
    here, state = FightContext(work, fight), with_definitions(state.under(fight.game_file), fight.conditions)
    await steps.void(work.db, fight.id, [part.step.revision for part in rewound.parts])
    top = await timeline.in_fight(work.db, fight.id)
    shows = top.revision if top else 0
    public = [Undone(steps=len(told)).about()] if told else []
    record = Record(events=(*public, *_private_undo_events(rewind, fight.id), *returned_words(rewound)))
    if any(part.shown_to(PUBLIC) for part in rewound.parts):
        # A player does not win time by ending a turn and taking it back.
        opened = None if here.gm else await rewind.history.known_in(fight.id, rewound.parts[-1].step.id)
        t = work.games.translator_for(fight.campaign)
        channel, most = fight.channel or work.caller.channel, 5 if len(told) == 1 else 1
        coda = lines(messages.struck(headline(t, entry, PUBLIC, channel, most)) for entry in told)
        if fight.state.phase == "ended" and state.phase == "running":
            coda = lines(coda, t("The fight goes on, so its summary above no longer stands."))
        await _mark_posts(t, here, rewound)
        since = opened.at + await uptime.offline_since(work.db, fight.campaign.guild, opened.at) if opened else None
        await store(here, state, record, shows=shows, coda=coda, since=since and min(since, work.now))
        return
    if unattended(state.round, state.human_round):  # the table would see the fight fall idle
        state = replace(state, human_round=fight.state.human_round)
    moves = (wait for key, wait in fight.waits.items() if key.startswith(pacing.MOVE))
    since = next((pacing.since(fight.campaign, wait) for wait in moves), None)
    after, seen = await write(here, state, record, shows, since)
    if seen != pacing.fight_view(work.games, fight):
        work.refresh_tracker(after)


async def _mark_posts(t: Translator, here: FightContext, rewound: FightRewind) -> None:
    """Mark the posts of undone moves as taken back. Their words stay, so that their authors can copy them."""
    for part in rewound.parts:
        record, public = part.step.record, pacing.sight(here.fight, PUBLIC)
        told = await computed(story.stretches, here.presenter, record.events, public, small=steps.is_small(record))
        for speech in (stretch.speech for stretch in told if stretch.speech):
            where = speech.report, part.step.revision, speech.event
            marked = story.edited_post(t, *where, small("↩️ " + t("This move was taken back.")))
            if len(prose.parts(marked.text)) == len(prose.parts(story.edited_post(t, *where).text)):
                here.work.say(here.fight.told_in(part.step.channel), marked, here.fight.id)


def headline(
    t: Translator, entry: UndoEntry, viewer: Viewer | None = None, channel: int | None = None, most: int = 1
) -> str:
    """Return a line by which a viewer, by default the caller, knows a step. `channel` keeps to what was told there."""
    told = (
        (part.here.presenter, report)
        for part in reversed(entry.parts)
        if channel is None or channel == (part.here.fight.channel or part.here.work.caller.channel)
        for report in part.reports(viewer or part.here.viewer)
    )
    enough = 2 * max(len(entry.sheets), limits.UNITS)  # to name every sheet that an import made or changed
    return messages.headline(t, list(islice(told, enough)), entry.step.actor, most)


def _private_undo_events(rewind: Rewind, fight_id: int) -> Iterator[Event]:
    """Yield the log's events for private steps: whoever could read one can read that it was taken back."""
    about: dict[tuple[int, ...], Who] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for entry in rewind.entries:
        if entry.step.encounter == fight_id and not entry.public:
            events = entry.step.record.events
            unit = next((e.unit for e in events if e.audience == "controller" and e.unit and not e.unit.hidden), None)
            counts[unit.players if unit else ()] += 1
            about |= {unit.players: unit} if unit and unit.players else {}
    for players, count in counts.items():
        yield Undone(steps=count).about(about.get(players), audience="controller" if players else "gm")


def returned_words(rewound: FightRewind) -> list[Event]:
    """Return events that hand back the posts that the undone steps had saved for later, each to its unit's players."""
    returned: dict[tuple[int, str], Event] = {}
    for part in reversed(rewound.parts):
        before = {unit.id: unit for unit in part.before.units}
        for unit in (unit for unit in part.after.units if unit != before.get(unit.id)):
            fresh = (say for say in prose_in(unit) if say not in prose_in(before.get(unit.id)))
            returned |= {(unit.id, say): WordsReturned(say=say).about(unit.who) for say in fresh}
    return list(returned.values())
