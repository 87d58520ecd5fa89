"""Queries on fights. One query finds a fight with its campaign and its latest state, however long its log."""

from collections.abc import Collection
from contextlib import nullcontext
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import campaigns as campaign_rows
from bot.storage import codec, game_files
from bot.storage import steps as step_rows
from bot.storage.codec import Connection
from bot.storage.cursors import BRIEF
from bot.storage.records import Campaign, Fight, TextIndex
from bot.storage.tables import campaigns, encounters, steps
from bot.storage.texts import new_version
from bot.storage.workers import run_in_worker
from rules.encounter import Encounter
from rules.game import family
from rules.roster.battlefield import with_definitions

GM = "gm"  # in `awaited`, beside users' ids
Shards = tuple[int, Collection[int]] | None  # how many there are, and those that this process serves

MAX_INLINE = 20  # fights; more are unpacked off the event loop
_later = steps.alias()
_latest = select(func.max(_later.c.revision)).where(_later.c.encounter_id == encounters.c.id).correlate(encounters)
_EVEN_INACTIVE = (
    select(encounters, campaigns.c.name, campaigns.c.charter, steps.c.revision, steps.c.shows, steps.c.state)
    .join_from(encounters, campaigns)
    .join(steps, (steps.c.encounter_id == encounters.c.id) & (steps.c.revision == _latest.scalar_subquery()))
)
_FIGHTS = _EVEN_INACTIVE.where(encounters.c.guild_id.is_not(None))
_NOT_CAMP = encounters.c.status != "camp"
_RUNNING = _FIGHTS.where(encounters.c.channel_id == bindparam("channel"), encounters.c.open).prefix_with(BRIEF)
_BY_ID = _FIGHTS.where(encounters.c.id == bindparam("fight"))
_SAVE = update(encounters).where(encounters.c.id == bindparam("fight")).prefix_with(BRIEF)
_EXISTS = select(encounters.c.id).where(encounters.c.id == bindparam("fight")).prefix_with(BRIEF)


async def _text_index(db: Connection, row: Any) -> TextIndex:
    """Return the texts of the fight's latest state. The step that wrote it has usually left them in the cache."""
    version = row.revision, row.texts_version
    for cache in (db.codecs.cached_states, db.codecs.cached_indexes):
        if (cached := cache.get(row.id)) and cached[0] == version:
            return cached[1]
    index = await step_rows.text_index(db, row.id, row.state, row.texts_version)
    if row.open:
        db.codecs.cached_indexes[row.id] = version, index
    return index


def _state(db: Connection, row: Any, index: TextIndex) -> Encounter[Any]:
    return index.state or step_rows.unpack_state(db.codecs, row.system, row.state, index.texts)


async def _from_row(db: Connection, row: Any, index: TextIndex, state: Encounter[Any]) -> Fight:
    campaign = await campaign_rows.with_games(db, campaign_rows.from_row(row))
    file = campaign.games.get(row.system) if row.open else None
    file = file or await game_files.load(db, campaign.id, row.system, state.edition)
    return Fight(
        id=row.id,
        campaign=campaign,
        channel=row.channel_id,
        gm=row.gm_id,
        started_at=row.started_at,
        state=with_definitions(state.under(file), campaign.conditions_in(row.system)),
        revision=row.revision,
        shows=row.shows,
        tracker=row.tracker_id,
        picture=row.tracker_picture or "",
        pinned=row.pinned,
        trouble=row.trouble,
        awaited=row.awaited,
        waits=codec.WAITS.cached_loads(row.waits),
        due_at=row.due_at,
        private_channel=row.private_channel_id,
        texts=index,
        game_file=file,
    )


async def _load(
    db: Connection, query: Select[*tuple[Any, ...]], *, lenient: bool = False, **values: int
) -> list[Fight]:
    """Return the query's fights. With `lenient`, those of a campaign whose game cannot be read are left out."""
    rows = [(row, await _text_index(db, row)) for row in await db.execute(query, values)]
    unpacked = (_state(db, row, index) for row, index in rows)
    states = list(unpacked) if len(rows) <= MAX_INLINE else await run_in_worker(lambda: list(unpacked))
    found = []
    for (row, index), state in zip(rows, states, strict=True):
        with game_files.passing_over_damage() if lenient else nullcontext():
            found.append(await _from_row(db, row, index, state))
    return found


async def running(db: Connection, channel: int) -> Fight | None:
    return next(iter(await _load(db, _RUNNING, channel=channel)), None)


async def private_lobby(db: Connection, channel: int) -> Fight | None:
    """Return the lobby that GMs are preparing in the channel. No other query by channel finds it."""
    query = _FIGHTS.where(encounters.c.private_channel_id == channel, encounters.c.open)
    return next(iter(await _load(db, query)), None)


async def being_imported(db: Connection, fight_id: int) -> Fight | None:
    query = _EVEN_INACTIVE.where(encounters.c.id == fight_id, campaigns.c.status == "importing")
    return next(iter(await _load(db, query)), None)


async def by_id(db: Connection, fight_id: int) -> Fight | None:
    return next(iter(await _load(db, _BY_ID, fight=fight_id)), None)


async def exists(db: AsyncConnection, fight_id: int) -> bool:
    """Return whether the fight is still stored. It may be deleted while its last messages are on their way."""
    return await db.scalar(_EXISTS, {"fight": fight_id}) is not None


async def of_campaign(db: Connection, campaign_id: int, limit: int | None = None) -> list[Fight]:
    """Return the campaign's fights, latest first, without camps, private lobbies, or those whose start was undone."""
    query = _FIGHTS.where(encounters.c.campaign_id == campaign_id, _NOT_CAMP)
    found = await _load(db, query.where(steps.c.shows > 0).order_by(encounters.c.id.desc()).limit(limit))
    return [fight for fight in found if not fight.state.private]


async def latest(db: Connection, channel: int) -> Fight | None:
    """Return the channel's running fight, else its last. One whose very start was undone does not count."""
    query = _FIGHTS.where(encounters.c.channel_id == channel, steps.c.shows > 0)
    return next(iter(await _load(db, query.order_by(encounters.c.open.desc(), steps.c.id.desc()).limit(1))), None)


async def camps(db: Connection, campaign_id: int) -> list[Fight]:
    return await _load(db, _FIGHTS.where(encounters.c.campaign_id == campaign_id, ~_NOT_CAMP))


async def open_in(db: Connection, campaign_id: int, limit: int | None = None) -> list[Fight]:
    """Return the campaign's open fights, camps included."""
    query = _FIGHTS.where(encounters.c.campaign_id == campaign_id, encounters.c.open)
    return await _load(db, query.order_by(encounters.c.id).limit(limit))


async def with_a_step_at(db: Connection, campaign_id: int, at: int) -> list[Fight]:
    """Return the campaign's fights in which something happened at that second."""
    stepped = select(_later.c.id).where(_later.c.encounter_id == encounters.c.id, _later.c.at == at)
    query = _FIGHTS.where(encounters.c.campaign_id == campaign_id, encounters.c.started_at <= at)
    return await _load(db, query.where(stepped.correlate(encounters).exists()))


async def started_at(db: Connection, campaign_id: int, at: int) -> list[Fight]:
    """Return the campaign's fights that started at that second, latest first."""
    query = _FIGHTS.where(encounters.c.campaign_id == campaign_id, encounters.c.started_at == at, _NOT_CAMP)
    return await _load(db, query.order_by(encounters.c.id.desc()))


async def any_in(db: Connection, campaign_id: int) -> bool:
    """Return whether the campaign has ever had a fight."""
    query = select(encounters.c.id).where(encounters.c.campaign_id == campaign_id, _NOT_CAMP)
    return await db.scalar(query.limit(1)) is not None


async def played(db: Connection, campaign_id: int, system: str) -> set[int]:
    """Return the ids of the campaign's fights and lobbies of a game, but for those whose start was undone."""
    query = _FIGHTS.with_only_columns(encounters.c.id).where(encounters.c.campaign_id == campaign_id, _NOT_CAMP)
    return set(await db.scalars(query.where(encounters.c.system == system, steps.c.shows > 0)))


def planned_marker(user: int) -> str:
    """Return the entry in a fight's `awaited` column which says that the user has posted a move ahead."""
    return f"+{user}"


def asked_marker(user: int) -> str:
    """Return the entry in a camp's `awaited` column which says that the user owes an answer to a question."""
    return f"?{user}"


def _awaits(who: int | str) -> ColumnElement[bool]:
    return encounters.c.awaited.contains(f" {who} ")


_ASKING = (
    select(encounters.c.id)
    .where(encounters.c.campaign_id == bindparam("campaign"), encounters.c.channel_id.is_(None))
    .where(encounters.c.awaited.contains(bindparam("marker")))
    .prefix_with(BRIEF)
)


async def asking(db: Connection, campaign_id: int, user: int) -> list[int]:
    """Return the ids of the camps in which a question waits for the user."""
    return list(await db.scalars(_ASKING, {"campaign": campaign_id, "marker": f" {asked_marker(user)} "}))


async def servers_awaiting(db: Connection, user: int) -> set[int]:
    """Return the servers on which a move, an answer or a decision waits for the user."""
    theirs = _awaits(user) | _awaits(asked_marker(user)) | (_awaits(GM) & (encounters.c.gm_id == user))
    query = select(encounters.c.guild_id).where(encounters.c.open, encounters.c.guild_id.is_not(None), theirs)
    return set(await db.scalars(query.distinct()))


async def on_desk(db: Connection, campaign_id: int) -> list[Fight]:
    stuck = _awaits(GM) | (encounters.c.trouble != "")
    query = _FIGHTS.where(encounters.c.campaign_id == campaign_id, encounters.c.open, stuck)
    return await _load(db, query.order_by(encounters.c.id))


async def awaiting_user(
    db: Connection, guild: int, user: int, runs: Collection[int], limit: int | None, *, plans: bool = False
) -> list[Fight]:
    """Return the fights that await the user, as a player or as GM of the campaigns in `runs`.

    With `plans`, also those that only hold a plan of theirs, or a question for them.
    """
    mine = _awaits(user) | (_awaits(GM) & encounters.c.campaign_id.in_(runs))
    mine = mine | _awaits(planned_marker(user)) | _awaits(asked_marker(user)) if plans else mine
    query = _FIGHTS.where(encounters.c.guild_id == guild, encounters.c.open, mine)
    return await _load(db, query.order_by(encounters.c.id).limit(limit), lenient=True)


def placement(state: Encounter[Any], channel: int | None) -> dict[str, Any]:
    """Return the columns that say where a fight is played."""
    status = "camp" if state.phase == "camp" else "parked" if not channel else "private" if state.private else "public"
    return {
        "status": status,
        "channel_id": channel if status == "public" else None,
        "private_channel_id": channel if status == "private" else None,
        "trouble": "gone" if status == "parked" else "",
    }


async def create(
    db: Connection, campaign: Campaign, channel: int | None, gm: int | None, state: Encounter[Any], now: int
) -> Fight:
    """Add a camp, a private lobby or a public fight, as its state says. A fight with no channel is parked."""
    place, version = placement(state, channel), new_version()
    row = insert(encounters).values(
        **place,
        campaign_id=campaign.id,
        guild_id=select(campaigns.c.guild_id).filter_by(id=campaign.id).scalar_subquery(),
        system=state.system,
        open=True,
        gm_id=gm,
        started_at=now,
        pinned=False,
        awaited="",
        waits=codec.WAITS.dumps({}),
        texts_version=version,
    )
    fight_id = (await db.execute(row.returning(encounters.c.id))).scalar_one()
    return Fight(
        id=fight_id,
        campaign=campaign,
        channel=place["channel_id"],
        private_channel=place["private_channel_id"],
        gm=gm,
        started_at=now,
        state=state.under(campaign.games.get(state.system)),
        texts=TextIndex(version),
        game_file=campaign.games.get(state.system),
    )


def _columns(fight: Fight) -> dict[str, Any]:
    return {
        "campaign_id": fight.campaign.id,
        "gm_id": fight.gm,
        "open": fight.state.phase != "ended",
        "awaited": fight.awaited,
        "waits": fight.waits,
        "due_at": fight.due_at,
    }


async def save(db: Connection, before: Fight, after: Fight) -> None:
    """Update the fight's row if it has changed."""
    if (values := _columns(after)) != _columns(before):
        values["waits"] = codec.WAITS.dumps(after.waits)
        await db.execute(_SAVE, values | {"fight": after.id})


async def set_tracker(db: Connection, fight_id: int, message: int | None, *, pinned: bool, picture: str) -> None:
    values = {"tracker_id": message, "pinned": pinned, "tracker_picture": picture}
    await db.execute(update(encounters).where(encounters.c.id == fight_id).values(values))


async def set_trouble(db: AsyncConnection, channel: int, trouble: str) -> None:
    here = (encounters.c.channel_id == channel) & (encounters.c.trouble != trouble)
    await db.execute(update(encounters).where(here).values(trouble=trouble))


async def hand_over(db: Connection, campaign_id: int, gm: int | None, previous: int | None = None) -> None:
    """Name another GM for the campaign's open fights, or only for those of the previous one."""
    query = update(encounters).where(encounters.c.campaign_id == campaign_id, encounters.c.open)
    await db.execute((query if previous is None else query.where(encounters.c.gm_id == previous)).values(gm_id=gm))


async def wake(db: Connection, campaign_id: int, now: int) -> None:
    """Have the timer look again at each of the campaign's open fights."""
    await db.execute(
        update(encounters).where(encounters.c.campaign_id == campaign_id, encounters.c.open).values(due_at=now)
    )


def served(guild: ColumnElement[int], shards: Shards) -> ColumnElement[bool]:
    """Return the condition that a row has a server, and that this process serves it."""
    return guild.is_not(None) if shards is None else (guild // (1 << 22) % shards[0]).in_(shards[1])


async def next_due(db: Connection, shards: Shards, limit: int) -> list[tuple[int, int, int]]:
    """Return the earliest timers, as (when, server, fight)."""
    query = select(encounters.c.due_at, encounters.c.guild_id, encounters.c.id)
    query = query.where(encounters.c.due_at.is_not(None), served(encounters.c.guild_id, shards))
    return [(row.due_at, row.guild_id, row.id) for row in await db.execute(query.order_by("due_at").limit(limit))]


async def postpone(db: Connection, fight_id: int, due_at: int) -> None:
    await db.execute(update(encounters).where(encounters.c.id == fight_id).values(due_at=due_at))


async def pace(db: Connection, campaign_id: int, fights: int) -> tuple[int, int]:
    """Return (seconds, rounds) for the rounds played to their end in the campaign's latest fights."""
    query = _FIGHTS.add_columns(steps.c.at).where(encounters.c.campaign_id == campaign_id, _NOT_CAMP)
    seconds = rounds = 0
    for row in await db.execute(query.order_by(encounters.c.id.desc()).limit(fights)):
        state = _state(db, row, await _text_index(db, row))
        if played := max(state.round - (state.phase != "ended"), 0):
            seconds, rounds = seconds + row.at - row.started_at, rounds + played
    return seconds, rounds


async def systems(db: Connection) -> set[str]:
    """Return the ids of the games that have been played, or of which a campaign has a file."""
    written = (system for games in (await campaign_rows.editions(db)).values() for system in games)
    return set(map(family, (*await db.scalars(select(encounters.c.system).distinct()), *written)))
