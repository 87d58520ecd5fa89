"""Playing a seed or a script, and cutting a failed one down."""

import re
import time
import traceback
from dataclasses import dataclass, replace

from tests.simulation import checks
from tests.simulation.checks.secrets import first_difference
from tests.simulation.moves import campaign, world
from tests.simulation.script import Move, Script
from tests.simulation.sitting import NotOnScreen, is_world, sitting

LENGTH = 120  # moves to a seed, or about that
TWIN_CHECK = "players_read_the_same_without_the_secrets"


@dataclass(frozen=True)
class Fault:
    check: str
    move: Move | None  # None for a check that is made at the end
    why: str  # its first line names the cause
    script: Script

    @property
    def cause(self):
        """What a shorter script must keep. Figures are left out, since they follow from the moves that are cut."""
        return self.check, self.move, re.sub(r"\d+", "0", self.why.partition("\n")[0])

    @property
    def message(self):
        where = f"after move {self.move.number}" if self.move else "at the end"
        return f"Seed {self.script.seed} fails {self.check} {where}: {self.why}"

    def __str__(self):
        advice = 'To repeat it, save this as FILE and run: make simulate ARGS="--replay FILE"'
        return f"{self.message}\n\n{advice}\n\n{self.script}\n"


async def _sit(seed, choose, each_move, at_the_end=()):
    """Returns the beats, and the check that failed with its move and its reason, if one did."""
    async with sitting(seed) as table:
        for move in choose(table):
            try:
                beat = await table.play(move)
            except NotOnScreen:
                continue
            if failure := await _judge(table, beat, each_move, beat.move):
                return table.beats, failure
        return table.beats, table.beats and await _judge(table, table.beats[-1], at_the_end)


async def _judge(table, beat, some_checks, move=None):
    for check in some_checks:
        try:
            await check(table, beat)
        except AssertionError as error:
            return check.__name__, move, str(error)
        except Exception as error:  # most likely the bot's own, in a dry run
            return check.__name__, move, f"{error!r}\n{traceback.format_exc()}"
    return None


async def _play(seed, choose):
    each_move, last = (
        (checks.IN_A_WORLD, checks.AT_A_WORLDS_END) if is_world(seed) else (checks.AFTER_EVERY_MOVE, checks.AT_THE_END)
    )
    beats, failure = await _sit(seed, choose, each_move, last)
    script = Script(seed, tuple(beat.move for beat in beats))
    if not failure and any(move.secret for move in script.moves):
        twin, _ = await _sit(seed, lambda _: [move for move in script.moves if not move.secret], checks.IN_A_TWIN)
        if difference := first_difference(beats, twin):
            failure = TWIN_CHECK, *difference
    return beats, Fault(*failure, script) if failure else None


async def play(seed, length=LENGTH):
    """Returns the beats, and the fault or None."""
    return await _play(seed, lambda table: (world if is_world(seed) else campaign).moves(table, length))


async def replay(script):
    return await _play(script.seed, lambda _: script.moves)


async def shrink(fault, seconds):
    """Leaves out ever shorter runs of moves, for as long as it fails for the same cause and there is time."""
    until, size = time.monotonic() + seconds, max(len(fault.script.moves) // 4, 1)
    while size:
        end = len(fault.script.moves)
        while end > 1 and time.monotonic() < until:
            kept, start = fault.script.moves, max(end - size, 1)
            _, again = await replay(replace(fault.script, moves=kept[:start] + kept[end:]))
            if again and again.cause == fault.cause:
                fault = again
            end = min(start, len(fault.script.moves))
        size //= 2
    return fault
