"""`python -m bench [PART…]` prints a Markdown table, and exits with 1 if a target is missed."""

import asyncio
import sys
from collections.abc import AsyncIterator

from bench.book import book
from bench.costly import costly
from bench.forecast import forecasts
from bench.game_files import game_files
from bench.heavy import heavy
from bench.migration import migration
from bench.network import network
from bench.picture import picture
from bench.scale import long_logs, many_fights
from bench.tables import Figure
from bench.throughput import attacks, lone_commands, throughput
from bench.uploads import uploads

PARTS = {
    part.__name__: part
    for part in (
        *(throughput, attacks, lone_commands, long_logs, many_fights, game_files),
        *(network, migration, forecasts, book, picture, uploads, costly, heavy),
    )
}


def row(figure: Figure) -> str:
    value = f"{figure.value:.{0 if figure.value >= 100 or figure.value % 1 == 0 else 2}f} {figure.unit}".strip()
    target = f"≥ {figure.least:g}" if figure.least is not None else f"≤ {figure.most:g}"
    return f"| {figure.name} | {value}{'' if figure.met else ' (missed)'} | {target} | {figure.detail} |"


async def figures(name: str) -> AsyncIterator[Figure]:
    """A long part gives them as they come, so that a late failure loses none."""
    if isinstance(run := PARTS[name](), AsyncIterator):
        async for figure in run:
            yield figure
    else:
        for figure in await run:
            yield figure


async def main(names: list[str]) -> int:
    if not PARTS.keys() >= set(names):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    print("| | Measured | Target | |\n|---|---|---|---|")
    missed = False
    for name in names or PARTS:
        async for figure in figures(name):
            print(row(figure), flush=True)
            missed |= not figure.met
    return missed


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:])))
