"""The costliest dice and game file, with 100 units and area weapons, and what the other tables notice of them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bench.tables import TABLES, Figure, ask, database, fresh_discord, meanwhile, open_table, p99
from rules import limits
from tests.loopback import Loopback, Message, until
from tests.rules.costly_game import costly_game

DICE = "200d1000rr<999kh1"  # it keeps one die, so that nobody falls
SLOWEST_DICE = "200d1000" + "ro>1ro>2k>0" * 17
PATIENCE = 600
SHORTEST = 4  # seconds that a row lasts, so that there are answers enough to judge by
# The GM is "dm": each person has a share of the computing, and the other tables are "gm"'s.
# `/game import` is given the costliest file.
# "USER /command"; "USER ?/command" for its last option's suggestions; or "USER LABEL" to click a public button.
Script = Sequence[str]

READING = (
    *(f"ana /{name}" for name in ("status", "help", "inbox", "map", "orders show", "sheet show sheet:Hero", "rules")),
    *(f"dm /{name}" for name in ("status unit:Hero", "help", "gm desk", "log show", "sheet list", "sheet export")),
    *(f"dm /{name}" for name in ("condition list", "campaign show", "scene list")),
    "bob /catchup",
    *(f"ana ?/{line}" for line in ("attack target:M", "attack weapon:G", "action use item:V", "sheet show sheet:H")),
    "dm ?/gm approve request:H",
)
ROLLS = (
    f"ana /roll dice:{limits.REPEATS}#10d1000rr<999",
    f"ana /roll dice:{SLOWEST_DICE}",
    f"ana /say text:{f'[[{DICE}]] ' * 20}",
    f"dm /narrate text:{f'[[{SLOWEST_DICE}]] ' * 19}",
    f"ana /action speak say:{f'[[{SLOWEST_DICE}]] ' * 19}",
)
RULINGS = (
    f"dm /damage target:all amount:{DICE}",
    f"dm /heal target:all amount:{DICE}",
    "dm /condition add unit:all name:Dazed",
    "dm /condition remove unit:all name:Dazed",
    f"dm /condition define name:Burning hurts:{DICE}",
    "dm /sheet edit sheet:Hero field:name value:Heroine",
    "dm /sheet edit sheet:Heroine field:name value:Hero",
    "dm /zone remove name:Hall 5",
)


def _setting_up(system: str, sheet: str) -> Iterator[str]:
    """Two sides of 50, in neighbouring zones that burn. Each shot reaches the whole of the other side."""
    yield from (f"dm /init start system:{system}", f"ana /sheet {sheet} name:Hero")
    yield f"dm /sheet {sheet} name:Mob npc:true"
    for name, weapons in (("Hero", limits.GEAR - 5), ("Mob", 3)):
        for number in range(weapons):
            yield f"dm /sheet weapon sheet:{name} name:Gun {number} damage:{DICE} area:true range:{1 + number % 3}"
        yield f"dm /sheet ability sheet:{name} name:Mend heal:{DICE} when:start"
    yield f"dm /sheet ability sheet:Hero name:Volley damage:{DICE} targets:20 area:true"
    yield f"dm /sheet ability sheet:Hero name:Spikes damage:{DICE} when:hit area:true"
    yield f"dm /sheet weapon sheet:Hero name:Swarm damage:{SLOWEST_DICE}"
    yield f"dm /condition define name:Burning hurts:{DICE} heals:{DICE}"
    yield from (f"dm /zone add name:Hall {number} condition:Burning" for number in range(limits.ZONES))
    yield "ana /init join"
    yield f"dm /init add sheet:Mob count:{limits.UNITS // 2} place:Hall 1"
    yield f"dm /init add sheet:Mob count:{limits.UNITS // 2 - 1} side:party"
    yield from ("dm /campaign set setting:npc-turns value:auto", "dm /init save name:Brawl")


def _scripts(system: str, sheet: str, end: str, form: str, others: Script, *after: str) -> Mapping[str, Script]:
    """By row, in the order of play."""
    return {
        "setting up": tuple(_setting_up(system, sheet)),
        "runs of 99 NPCs": (
            "dm /init begin",
            f"ana /attack target:Mob 1 weapon:Gun 0{end}",
            *after,
            f"ana /action use item:Volley target:Mob 1{end}",
            *after,
        ),
        "forms": (f"ana {form}", "ana More…") * 3,
        "other actions": others,
        "rolls and posts": ROLLS,
        "requests": (
            "dm /damage target:Hero amount:9000",
            f"ana /damage target:all amount:{DICE}",
            *[f"ana /heal target:Hero amount:{DICE}"] * 10,
            "dm /gm desk",
        ),
        "reading": READING,
        "rulings on all": RULINGS,
        "`/undo`": ("dm /undo steps:1", "dm /undo steps:5"),
        "orders, `/gm run` and its undo": (
            "dm /campaign set setting:npc-turns value:gm",
            "ana /orders set do:attack",
            "dm /gm run",
            "dm /undo steps:1",
        ),
        "`/forecast`": ("dm /forecast",),
        "exports": (
            "dm /log export",
            "dm /log export format:json",
            "dm /story export",
            "ana /privacy export",
            "dm /campaign export",
        ),
        "the end": ("dm /init end",),
    }


SUIT_ACTIONS = (
    *["dm /init set unit:Hero extra:true"] * 4,
    "ana /action throw target:Mob 1, Mob 2, Mob 3",
    "ana /action hack target:Mob 1 remote:true",
    "ana /action task what:Open the gate check:power",
    "ana /action manoeuvre kind:trip target:Mob 51",
    "ana /action react",
    "ana /action move to:Hall 1",
    "ana /turn end",
)
DECLARATIONS = ("ana /action move to:Hall 1", "ana /action pass", "dm /round next")
FLEET = (
    "dm /init start system:ronde",
    *(
        f"{who} hull:1000000 fighters:9000 bombers:900"
        for who in ("ana /sheet ship name:Hero", "dm /sheet ship name:Mob npc:true")
    ),
    f"dm /sheet ability sheet:Mob name:Barrage damage:{DICE} area:true auto:true cooldown:1",
    "dm /zone add name:Orbit",
    "ana /init join",
    f"dm /init add sheet:Mob count:{limits.UNITS - 1}",
    "dm /init begin",
    *("ana /deploy-fighters", "dm /gm run", "ana Declare", "ana /attack target:Mob 1", "dm /gm run", "dm /init end"),
)
HALL = 9  # units. A step may not work out that file's formulas against many more
FROM_A_FILE = {
    "setting up": (
        *("dm /game import", "dm /init start", "ana /sheet create name:Hero", "dm /sheet create name:Mob npc:true"),
        f"dm /sheet weapon sheet:Hero name:Gun 0 damage:{DICE} area:true",
        f"dm /sheet weapon sheet:Hero name:Swarm damage:{SLOWEST_DICE}",
        *(f"dm /zone add name:Hall {number}" for number in range(limits.ZONES)),
        "ana /init join",
        *(f"dm /init add sheet:Mob count:{HALL} place:Hall {number}" for number in range(1, limits.ZONES)),
        *("dm /init begin", "dm /turn give unit:Hero"),
    ),
    "forms": ("ana Attack", "ana More…"),
    "attacks": (*["ana /attack target:Mob 1 weapon:Gun 0"] * 2, "ana /attack target:Mob 1 weapon:Swarm"),
    "`/game` and `/rules`": (
        *("dm /game set rule:stats.s1 value:2", "dm ?/game set rule:res", "ana /game export", "ana /rules"),
        *("dm /game import", "dm /undo steps:1", "dm /status"),
    ),
    "`/forecast`": ("dm /forecast",),
}
SCRIPTS = {
    "Cybersuit": _scripts(
        "cybersuit", "suit power:1 mobility:1 defense:100000 shield:0", " end:true", "Attack", SUIT_ACTIONS
    ),
    "Ronde": _scripts("ronde", "person weight:80 hp:1000000", "", "Declare", DECLARATIONS, "dm /round next"),
    "cruisers": {"a battle of 100": FLEET},
    "a game from a file": FROM_A_FILE,
}
ODDS = [
    f"{user} /odds unit:Hero target:Mob 1 weapon:{weapon}" for user in ("ana", "dm") for weapon in ("Gun 0", "Swarm")
]


@dataclass(frozen=True)
class Crowd:
    discord: Loopback
    url: str
    channel: int

    def _in_progress(self, reply: Message) -> bool:
        waiting = not reply.text or "Working on it" in reply.text or "Playing the fight out" in reply.text
        return waiting and not reply.files and reply.id in self.discord.world.messages

    async def send(self, line: str) -> None:
        """Returns once the line has its result."""
        user, _, typed = line.partition(" ")
        if typed.startswith("?"):
            await self.discord.suggest(user, self.channel, typed[1:])
            return
        if typed == "/game import":
            typed += f" file:{self.discord.upload(costly_game().encode())}"
        if typed.startswith("/"):
            sent = await self.discord.send(user, self.channel, typed)
        else:
            message = next(each for each in reversed(self.discord.public(self.channel)) if typed in each.buttons)
            sent = await self.discord.click(user, message, typed)
        await sent.answer(PATIENCE)
        await until(lambda: not any(map(self._in_progress, sent.replies)), PATIENCE)
        failed = sent.refused or "eference" in sent.text or "too long to open" in sent.text
        if failed and typed != "/forecast":  # which may find no fight that ends in time
            raise RuntimeError(f"{line[:80]}: {sent.text[:300]}")

    async def timed(self, line: str) -> tuple[float, str]:
        start = time.perf_counter()
        await self.send(line)
        return time.perf_counter() - start, line.partition(" ")[2].partition(":")[0]

    async def _until_none(self, rows: str) -> None:
        async with asyncio.timeout(PATIENCE):
            while await ask(self.url, f"select count(*) from {rows} and channel_id = {self.channel}"):
                await asyncio.sleep(0.1)

    async def play(self, script: Script) -> tuple[float, str]:
        """Returns the seconds that the slowest command took, and its name."""
        shortest, times = asyncio.create_task(asyncio.sleep(SHORTEST)), []
        for line in script:
            times.append(await self.timed(line))
            # A run of NPCs may go on in further steps. Any other timer is hours away.
            await self._until_none(f"encounters where due_at < {int(time.time()) + PATIENCE}")
        await self._until_none("outbox where post is not null")
        await shortest
        return max(times)

    async def odds(self) -> tuple[float, str]:
        """Two people each ask four times at once, and then again."""
        times = []
        for _ in range(3):
            times += await asyncio.gather(*map(self.timed, ODDS * 2))
            await asyncio.sleep(1)
        return max(times)


def _during(name: str, waits: Sequence[float], slowest: tuple[float, str]) -> Figure:
    detail = f"slowest of {len(waits)} answers {max(waits):.0f} ms; `{slowest[1]}` takes {slowest[0]:.1f} s"
    return Figure(f"Other tables' p99 during {name}", p99(waits), "ms", most=250, detail=detail)


async def costly() -> AsyncIterator[Figure]:
    async with fresh_discord() as discord:
        with database(discord) as url:
            bot = await discord.start(database=url, config="[backups]\ndaily = false\n")
            tables = [await open_table(discord) for _ in range(TABLES)]
            for game, scripts in SCRIPTS.items():
                crowd = Crowd(discord, url, await discord.new_channel())
                for name, script in scripts.items():
                    slowest = await meanwhile(discord, tables, waits := list[float](), crowd.play(script))
                    yield _during(f"{name}, {game}", waits, slowest)
                    if name == "forms":
                        slowest = await meanwhile(discord, tables, waits := list[float](), crowd.odds())
                        yield _during(f"eight `/odds` at once, {game}", waits, slowest)
                        yield Figure(f"The slowest of those `/odds`, {game}", slowest[0], "s", most=2)
            await bot.terminate()
