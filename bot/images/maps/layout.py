"""Zones in rows of one or two, so that as many neighbours as can be are side by side. Only the links decide it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice

Links = tuple[tuple[int, ...], ...]  # each zone's neighbours
Rows = tuple[tuple[int, ...], ...]
Cell = tuple[int, float]  # a row, and a column: 0, 1, or between them for a whole row
APART = 10  # the cost of a link that cannot be drawn


def _cost(one: Cell, other: Cell) -> float:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return APART + down if down > 1 else 2 if down and across == 1 else 0


def _shapes(count: int) -> Iterator[tuple[int, ...]]:
    """Yield the possible row sizes. A tall picture is shrunk on a phone, so there are few rows of one."""
    if count <= 3:
        yield (1,) * count
    pairs = (2,) * (count // 2)
    if count % 2:
        yield from ((*pairs[:at], 1, *pairs[at:]) for at in range(len(pairs) + 1))
    else:
        yield pairs
    if count == 4:
        yield 1, 2, 1


def _best(links: Links, shape: Sequence[int]) -> tuple[float, list[int]]:
    """Return the cost and order of the zones, found by swapping pairs along a winding path while that helps."""
    cells: list[Cell] = []
    for row, size in enumerate(shape):
        cells += [(row, 0.5)] if size == 1 else [(row, 0), (row, 1)][:: -1 if cells and cells[-1][1] == 1 else 1]
    costs = [[_cost(one, other) for other in cells] for one in cells]
    pairs = [(one, other) for one, near in enumerate(links) for other in near if one < other]

    def total(cell_of: Sequence[int]) -> float:
        return sum(costs[cell_of[one]][cell_of[other]] for one, other in pairs) + cells[cell_of[0]][0] / 2

    cell_of = list(range(len(links)))
    least, improved = total(cell_of), True
    while improved and least:
        improved = False
        for one, other in combinations(range(len(links)), 2):
            tried = cell_of.copy()
            tried[one], tried[other] = cell_of[other], cell_of[one]
            if (cost := total(tried)) < least:
                cell_of, least, improved = tried, cost, True
    return least, sorted(range(len(links)), key=lambda zone: cells[cell_of[zone]])


@lru_cache(maxsize=256)
def rows_of(links: Links) -> Rows:
    layouts = ((_best(links, shape), shape) for shape in _shapes(len(links)))
    (_, order), shape = min(layouts, key=lambda layout: layout[0][0])
    zones = iter(order)
    return tuple(tuple(islice(zones, size)) for size in shape)
