"""The notes, counters, duels, challenges and checks that a release stored go on working."""

from pathlib import Path

import pytest

from tests.released import mid_fight

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*/world")), ids=lambda path: path.parent.name
)


@pytest.fixture
def database_settings():
    return ""


@pytest.mark.parametrize("source", ["database", "archive"])
async def test_the_world_goes_on(table, release, tmp_path, source):
    if source == "database":
        await mid_fight.upgrade(table, release, tmp_path)
    else:
        mid_fight.seat(table)
        await table.gm("/campaign import", file=("campaign.gz", (release / "campaign.roundkeeper.gz").read_bytes()))
    assert "Credits **500**" in (await table.ana("/sheet show sheet:Odile")).text
    assert b"A saboteur" in await (await table.ana("/sheet export sheet:Odile")).file()
    assert b"A saboteur" not in await (await table.bob("/sheet export sheet:Odile")).file()
    table.dice(d10=[9, 9])
    await table.bob("/attack target:Léa")
    assert ((await table.state())["round"], table.said("**Léa** hits **Marc**")) == (2, 1)


async def test_what_waited_in_the_street_still_does(table, release, tmp_path):
    table.channel = (await mid_fight.upgrade(table, release, tmp_path))["street"]
    assert "`deadline` **2 days**" in (await table.gm("/campaign show")).text
    assert "Paul" in (await table.ana("/inbox")).text
    assert "d10" in (await table.bob("/inbox")).text
