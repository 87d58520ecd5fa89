"""No wound is cured without a word of the care that it takes."""

import pytest

from tests.prepared import prepared


@pytest.fixture
@prepared
async def hurt(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:65")
    return table


async def test_the_request_the_summary_the_desk_and_the_cure_name_the_care(hurt):
    care = "well-equipped medical centre"
    assert care in (await hurt.ana("/heal target:Léa")).text
    assert care in (await hurt.gm("/init end")).text
    desk = await hurt.gm("/gm desk")
    assert care in desk.text
    await hurt.gm.click("2. Treat", desk)
    assert f"with the care that the wound needs: {care}" in hurt.last.content


async def test_a_request_for_an_enemy_does_not_tell_its_wound(hurt):
    await hurt.gm("/damage target:Merc amount:65")
    assert "wound" not in (await hurt.ana("/heal target:Merc")).text
    shown = await hurt.gm.click("Approve")
    assert shown.private and "grave wound" in shown.text
    await hurt.gm.click("Approve", shown)
    assert (await hurt.unit("Merc"))["hp"] == 100
    assert not hurt.said("wound")


@pytest.mark.parametrize("between_fights", [False, True])
async def test_approve_all_leaves_a_bad_wound_alone(hurt, between_fights):
    if between_fights:
        await hurt.gm("/init end")
    for request in ("/heal target:Léa", "/damage target:Léa amount:1", "/damage target:Léa amount:2"):
        await hurt.ana(request)
    left = await hurt.gm.click("Approve all (2)", await hurt.gm("/gm desk"))
    assert "healing" in left.text
    assert "32/100" in (await hurt.ana("/sheet show sheet:Léa")).text


async def test_a_death_between_fights_pings_its_player(hurt):
    await hurt.gm("/init end")
    await hurt.gm.click("Dies of wounds", await hurt.gm.click("1. Dies of wounds", await hurt.gm("/gm desk")))
    assert hurt.ana.id in [user.id for user in hurt.last.mentions]


async def test_a_disabled_suit_is_on_the_desk_and_joins_with_a_warning(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:170")
    assert "Needs repair" in (await table.gm("/init end")).text
    assert "**Aegis** · disabled · −20/150 HP" in (await table.gm("/gm desk")).text
    await table.gm("/init start")
    assert "pinged" not in (await table.ana("/init join")).text
    assert table.said("still disabled") == 1
    await table.gm("/init end")
    await table.gm.click("1. Repair", await table.gm("/gm desk"))
    assert "150/150" in (await table.ana("/sheet show sheet:Aegis")).text


async def test_two_requests_for_one_unit_are_each_described(table):
    await table.cybersuit()
    await table.ana("/damage target:Aegis amount:5")
    await table.ana("/damage target:Aegis amount:2d6 type:energy")
    refusal = await table.gm.refused("/gm approve request:Aegis")
    assert "Aegis · damage · 5" in refusal
    label = next(label for label in (await table.gm.suggestions("gm approve", "request")).values() if "energy" in label)
    assert "2d6" in (await table.gm("/gm approve", request=label)).text


async def test_a_unit_with_no_request_is_not_taken_for_one_that_has(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Drone King power:1 mobility:1 defense:1 npc:true")
    await table.gm("/init add sheet:Drone King")
    await table.gm("/damage target:Drone King amount:99")
    assert "No request waits for **Drone**" in await table.gm.refused("/gm approve request:Drone")
