"""What a fight waits for, since when, and when its timer is next due."""

from dataclasses import replace

from bot.core.fight_view import CrewSlotView, FightView
from bot.core.messages.settings import DEADLINE, NPC_TURNS, REMIND_AFTER, VOICES
from bot.core.registry import Registry
from bot.storage.codec import CACHED_FIGHTS
from bot.storage.fights import GM, asked_marker, planned_marker
from bot.storage.recent import BoundedDict
from bot.storage.records import Campaign, Fight, Wait
from bot.text.post import Post
from rules.encounter import PARTY, duels
from rules.planner.automatic import unattended
from rules.views import PUBLIC, Sight, View, Viewer, sight_of, view

MOVE, READY, REQUEST, QUESTION, CHALLENGE, WON = "move:", "ready:", "request:", "question:", "challenge:", "won"


def sight(fight: Fight, viewer: Viewer) -> Sight:
    if fight.is_camp and not viewer.gm:
        return Sight(viewer, frozenset({PARTY}))
    return sight_of(viewer, fight.state.units, fight.options.settings)


def _view_cache(_: Registry) -> BoundedDict[tuple[int, Viewer], tuple[tuple[object, ...], View]]:
    return BoundedDict(CACHED_FIGHTS)


def _cached_view(games: Registry, fight: Fight, viewer: Viewer) -> View:
    """Return the viewer's view, cached because each step needs the view that the last one ended with."""
    state, cache = fight.state, games.derived(_view_cache)
    given = (state, sight(fight, viewer), fight.options.settings)
    if (found := cache.get((fight.id, viewer))) and found[0] == given:
        return found[1]
    seen = view(games.of(fight).rules, *given)
    cache[fight.id, viewer] = given, seen
    return seen


def fight_view(games: Registry, fight: Fight, viewer: Viewer = PUBLIC, now: int = 0) -> FightView:
    """Return the fight as the viewer sees it. Absences are as of `now`, or else of when its latest wait began."""
    game, options = games.of(fight), fight.options
    seen = _cached_view(games, fight, viewer)
    running = [unit for unit in fight.state.units if fight.state.phase == "running" and not unit.hidden]
    slots = [
        replace(CrewSlotView(**vars(seen.unit(unit.id)), slot=slot), controller=player)
        for unit in running
        for slot, player in game.rules.turns.slots_due(unit, options.settings).items()
    ]
    seen = replace(seen, waiting=(*seen.waiting, *slots)) if slots else seen
    due = {(slot.id, slot.slot) for slot in slots}
    unordered = tuple(
        replace(CrewSlotView(**vars(seen.unit(unit.id)), slot=slot), controller=player)
        for unit in running
        for slot in unit.idle_slots
        if (player := unit.crew.get(slot, unit.controller)) and (unit.id, slot) not in due
    )
    misaimed = {unit.id for unit in running if viewer.user in unit.misaimed}
    lately = now or max((wait.since for wait in fight.waits.values()), default=0)
    away = frozenset(user for user, until in options.away.items() if until > lately and not fight.state.duel)
    automatic = NPC_TURNS.of(options.settings) == "auto" and not fight.state.npcs_held
    has_joined = viewer.user is not None and any(
        u.sheet.owner == viewer.user and not u.hidden for u in fight.state.units
    )
    return FightView(
        fight.id,
        game,
        seen,
        fight.gm,
        deadline(fight),
        options.paused,
        fight.trouble,
        viewer,
        away,
        automatic,
        has_joined,
        tuple(unit for unit in seen.units if unit.id in misaimed),
        tuple(slot for slot in unordered if slot.controller not in away),
        any(unit.players and unit.fighting and unit.crew_slots for unit in running),
    )


def gm_to_call(fight: Fight, now: int) -> int | None:
    """Return the fight's GM or, if they are away or only a player there, another who is present."""
    options = fight.campaign.options
    absent = not fight.gm or options.away.get(fight.gm, 0) > now or fight.gm in options.only_players_in(fight.channel)
    return next(iter(options.gms_present(fight.channel, now)), fight.gm) if absent else fight.gm


def with_send_flags(fight: Fight, post: Post, channel: int | None, now: int, *, every_gm: bool = False) -> Post:
    """Return the post, marked with how to send it: as the bot, or with a check of the GMs that it pings.

    Discord does not say when someone loses a role or leaves, so that is checked as the ping is sent. The role itself is
    pinged where none of its holders is known to be present, for `every_gm` or if no GM is.
    """
    options = fight.campaign.options
    if post.voice:
        return replace(post, voice=replace(post.voice, as_bot=VOICES.of(options.at(channel).settings) == "bot"))
    if not (post.pings and (every_gm or fight.gm in post.pings)):
        return post
    players, present = {p for unit in fight.state.units for p in unit.players}, options.gms_present(channel, now)
    if not (gms := [gm for gm in post.pings if gm not in players and (gm == fight.gm or gm in present)]):
        return post
    if options.role and not set(present) & set(options.role_gms) and (every_gm or not present):
        post = replace(post, text=f"{post.text} <@&{options.role}>", role=options.role)
    replaceable = (gm for gm in gms if gm not in options.gms or (gm == fight.gm and len(present) > 1))
    return replace(post, gms_to_check=tuple(replaceable))


def asked_in(camp: Fight, number: int) -> int:
    """Return the channel of a question or a challenge, or 0 if an archive has left that behind."""
    wait = camp.waits.get(f"{QUESTION}{number}") or camp.waits.get(f"{CHALLENGE}{number}")
    return wait.channel if wait else 0


def since(campaign: Campaign, wait: Wait) -> int:
    return max(wait.since, wait.counts_from, campaign.options.at(wait.channel).resumed_at)


def reminder_at(campaign: Campaign, wait: Wait) -> int | None:
    delay = REMIND_AFTER.seconds(campaign.options.at(wait.channel).settings)
    return None if delay is None or wait.reminded or wait.expired else since(campaign, wait) + delay


def deadline_at(campaign: Campaign, key: str, wait: Wait) -> int | None:
    """Return when the wait expires. Only a move or a challenge does: no timer decides for a GM."""
    delay = DEADLINE.seconds(campaign.options.at(wait.channel).settings) if key.startswith(MOVE) else None
    if not (delay := delay or wait.allowed) or wait.expired:
        return None
    return max(since(campaign, wait) + delay, wait.grace_until or 0)


def deadline(fight: Fight) -> int | None:
    moves = ((key, wait) for key, wait in fight.waits.items() if key.startswith(MOVE))
    return next(filter(None, (deadline_at(fight.campaign, *each) for each in moves)), None)


def next_timer(campaign: Campaign, waits: dict[str, Wait]) -> int | None:
    running = ((key, wait) for key, wait in waits.items() if not campaign.options.at(wait.channel).paused)
    due = (at for key, w in running for at in (reminder_at(campaign, w), deadline_at(campaign, key, w)))
    return min(filter(None, due), default=None)


def scheduled(fight: Fight, public: FightView, opening: Wait) -> Fight:
    """Return the fight with whom it awaits and its next timer updated. A new wait starts as `opening`."""
    state, keys = fight.state, [f"{REQUEST}{r.id}" for r in public.view.decisions]
    keys += (f"{QUESTION}{question.id}" for question in state.questions)
    keys += (f"{CHALLENGE}{challenge.id}" for challenge in state.challenges)
    if state.phase == "running" and not (state.duel and public.decided):
        idle = unattended(state.round, state.human_round)
        played = sum(unit.controller is not None for unit in state.units)  # a latecomer gets the whole time
        kind = READY if public.stage == "ready" else MOVE
        keys.append(WON if public.decided else f"{kind}{state.moment}:{public.stage}:{idle:d}:{played}")
    timed = (CHALLENGE, MOVE) if state.duel else (CHALLENGE,)
    waits = {
        key: fight.waits.get(key)
        or (replace(opening, allowed=duels.TIME_ALLOWED) if key.startswith(timed) else opening)
        for key in keys
    }
    on_gm = (
        state.requests
        or state.questions
        or (state.phase == "lobby" and not state.private)
        or (state.phase == "running" and (public.stage != "players" or public.decided or public.deserted))
        or public.missing
    )
    dying = (player for request in state.requests if request.kind == "death" for player in request.unit.players)
    running = state.units if state.phase == "running" and not public.decided else ()
    crews = (unit.crew.get(slot, unit.controller) for unit in running for slot in unit.idle_slots)
    due = (player for unit in public.players_due if running for player in (unit.controller, *unit.deputies))
    players = dict.fromkeys((*due, *dying, *crews))
    awaited = [*(str(player) for player in players if player), *([GM] if on_gm else [])]
    awaited += dict.fromkeys(
        planned_marker(unit.controller)
        for unit in state.units
        if unit.queued and unit.controller and state.phase != "ended"
    )
    awaited += dict.fromkeys(asked_marker(player) for question in state.questions for player in question.players)
    awaited += dict.fromkeys(asked_marker(player) for each in state.challenges for player in each.to.players)
    awaited += dict.fromkeys(asked_marker(player) for request in state.requests for player in request.deciders)
    awaited += dict.fromkeys(planned_marker(player) for each in state.challenges for player in each.by.players)
    awaited += dict.fromkeys(planned_marker(player) for unit in running for player in unit.misaimed)
    return replace(fight, waits=waits, awaited=f" {' '.join(awaited)} ", due_at=next_timer(fight.campaign, waits))
