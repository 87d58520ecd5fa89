"""Real play: one post after a silence, over a network where each request takes a third of a second."""

import asyncio
import time

from bench.tables import Figure, drained, fresh_discord, open_table, play
from tests.loopback import Interaction, Loopback, until
from tests.loopback.limits import Limits
from tests.pictures import picture

TRIP = 0.35
SILENCE = 61  # seconds. Nothing that the bot remembers of Discord expires, so a day would give the same
PLAYERS = ("ana", "bob", "cid", "dan")
MOVE = "/attack target:Drone {} end:true say:She comes up firing."
UNITS, FLOOD = 10, 30


async def _move(discord: Loopback, channel: int) -> Interaction:
    """A unit cannot attack itself."""
    sent = await discord.slash("gm", channel, MOVE.format(1))
    return await discord.slash("gm", channel, MOVE.format(2)) if sent.refused else sent


async def _acknowledgements(discord: Loopback) -> Figure:
    channel, waits = await open_table(discord), {}
    for player in PLAYERS:
        await discord.slash(player, channel, f"/sheet suit name:{player}'s power:1 mobility:1 defense:1")
    await drained(discord)
    discord.rest.delay, image = TRIP, discord.upload(picture()[1])
    for name, line in (
        ("a first post", "/say as:Drone 1 text:Anyone there?"),
        ("a picture", f"/narrate text:Look. image:{image}"),
        ("a portrait", f"/sheet portrait sheet:Drone image:{image}"),
        ("a question", "/ask check:d20 who:" + ", ".join(f"{player}'s" for player in PLAYERS)),
        ("a ruling", "/damage target:Drone 1 amount:1"),
        ("catch-up", "/catchup"),
        ("the book", "/story export"),
    ):
        waits[name] = (await discord.slash("gm", channel, line)).waited or 0
        await drained(discord)
    waits["a move"] = (await _move(discord, channel)).waited or 0
    form = await discord.slash("gm", channel, "/say")
    waits["a form"] = (await discord.submit(form, **{"say": "Hello.", "as": "Stranger"})).waited or 0
    await drained(discord)
    discord.rest.delay = 0
    slowest = max(waits, key=waits.__getitem__)
    # Two whole trips, and the time that the work itself takes.
    return Figure(
        "Acknowledged after",
        waits[slowest] / TRIP,
        "requests' time",
        most=2.5,
        detail=f"the slowest of {len(waits)}: {slowest}",
    )


async def _after_a_silence(discord: Loopback) -> list[Figure]:
    channel = await open_table(discord)
    for _ in range(UNITS):  # a speaker's first post ever also makes its avatar
        await _move(discord, channel)
        await drained(discord)
    await asyncio.sleep(SILENCE)
    before = len(discord.rest.requests)
    sent = await _move(discord, channel)
    await drained(discord)
    made = [
        each
        for each in discord.rest.requests[before:]
        if not each[1].startswith("interactions/") or str(sent.id) in each[1]  # not a refused first try
    ]
    limited = [
        each for each in made if each[1].startswith("channels/") or (each[0], each[1][:9]) == ("POST", "webhooks/")
    ]
    return [
        Figure(
            "Requests for a move with prose, after a silence",
            len(made),
            most=6,
            detail=f"{len(limited)} of them rate-limited",
        ),
        Figure("Lookups among them", sum(method == "GET" for method, _, _ in made), most=0),
    ]


async def _beside_a_busy_table(discord: Loopback) -> Figure:
    busy, calm = await open_table(discord), await open_table(discord)
    await play(discord, calm, "/say as:Drone 1 text:Ready.")
    await drained(discord)
    discord.rest.limits = Limits()
    flood = [await discord.send("gm", busy, f"/say as:Drone 1 text:Line {n}.") for n in range(FLOOD)]
    await until(lambda: discord.said(busy, "Line 4."))
    start = time.perf_counter()
    await discord.send("gm", calm, "/say as:Drone 1 text:Calm.")
    await until(lambda: discord.said(calm, "Calm."))
    waited, behind = (time.perf_counter() - start) * 1000, len(flood) - discord.said(busy, "Line ")
    await drained(discord)
    if not behind or discord.said(busy, "Line ") != FLOOD:
        raise RuntimeError("the busy table was not held back, or lost a post")
    return Figure(
        "A post beside a table at its rate limit", waited, "ms", most=250, detail=f"{behind} of its posts waited"
    )


async def network() -> list[Figure]:
    async with fresh_discord() as discord:
        await discord.start()
        return [await _acknowledgements(discord), *await _after_a_silence(discord), await _beside_a_busy_table(discord)]
