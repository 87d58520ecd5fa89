from functools import partial

import pytest

from tests.prepared import prepared


@prepared
async def laid_out(table, game="cybersuit", begin=True, drones=1):
    """Gate, Yard and Tower in a line, with the party at the Gate. Ana has a Blade, and goes first."""
    await (table.cybersuit(drones, begin=False) if game == "cybersuit" else table.ronde(begin=False))
    hero = "Aegis" if game == "cybersuit" else "Léa"
    await table.ana(f"/sheet weapon sheet:{hero} name:Blade damage:10 type:melee")
    for zone in ("Gate", "Yard", "Tower cover:3"):
        await table.gm(f"/zone add name:{zone}")
    if begin:
        table.dice(d20=[20, *range(drones, 0, -1)])
        await table.gm("/init begin")
    return table


@pytest.fixture
def field(table):
    return partial(laid_out, table)
