"""A player's changes to one sheet as one request, and edits of several sheets as one step."""

from rules import limits
from tests.prepared import prepared
from tests.stale import deliver
from tests.table import buttons_of, text_of

LEVEL, DEFENSE = (f"/sheet edit sheet:Aegis field:{field} value:+1" for field in ("level", "defense"))
AXE = "/sheet weapon sheet:Aegis name:Axe damage:2d6"


@prepared
async def veteran(table):
    await table.cybersuit()
    await table.gm("/init end")


async def card(table):
    return (await table.ana("/sheet show sheet:Aegis")).text


async def test_a_level_of_three_changes_takes_one_notice_one_ping_and_one_click(table):
    await veteran(table)
    before = len(table.public())
    for line in (LEVEL, DEFENSE, AXE):
        assert (await table.ana(line)).private
    (notice,) = table.public()[before:]
    assert text_of(notice).count(f"<@{table.gm.id}>") == 1
    assert all(change in text_of(notice) for change in ("Level: 1 → 2", "Defense: 6 → 7", "➕ **Axe**"))
    assert "approves" in (await table.gm.click("Approve", notice)).text
    assert "175" in await card(table)
    assert "Axe" in await card(table)


async def test_a_request_that_has_grown_since_a_gm_saw_it_is_shown_again(table):
    await veteran(table)
    await table.ana(LEVEL)
    first = buttons_of(table.last)["Approve"]
    await table.ana(DEFENSE)
    second = buttons_of(table.last)["Approve"]
    await table.gm("/gm desk")
    await table.ana(AXE)
    assert "Axe" in (await table.gm("/gm approve request:Aegis")).text
    for old in (first, second):
        assert "Not approved yet" in (await deliver(table.gm, old)).text
    await table.ana(DEFENSE)
    await table.gm("/gm desk")
    assert "Defense: 6 → 8" in (await table.gm("/gm approve request:Aegis")).text
    assert "200" in await card(table)


async def test_a_change_builds_on_those_that_wait_and_can_take_them_back(table):
    await veteran(table)
    await table.ana(AXE)
    assert "Axe" in await table.ana.suggestions("sheet edit", "gear", sheet="Aegis")
    assert "2d6 → **2d6+1**" in (await table.ana("/sheet edit sheet:Aegis gear:Axe field:damage value:+1")).text
    await table.ana("/sheet edit sheet:Aegis field:defense value:90")
    assert "already waits" in await table.ana.refused("/sheet edit sheet:Aegis field:defense value:90")
    await table.ana("/sheet edit sheet:Aegis field:defense value:6")
    assert "Defense" not in text_of(table.last)
    await table.ana("/undo steps:1")
    assert table.said("Defense: 6 → 90") == 1
    await table.ana("/sheet edit sheet:Aegis field:defense value:6")
    await table.ana("/sheet drop sheet:Aegis name:Axe")
    assert "Nothing waits" in (await table.gm("/gm desk")).text


async def test_a_raise_of_a_counter_gathers_with_its_reason_and_spending_does_not_wait(table):
    await veteran(table)
    await table.gm("/counter sheet:party name:XP change:10")
    await table.ana(LEVEL)
    assert "Added to your request" in (await table.ana("/counter sheet:Aegis name:XP change:5 reason:The dock")).text
    notice = table.last
    assert "The dock" in text_of(notice)
    await table.ana("/counter sheet:Aegis name:XP change:-3")
    await table.gm.click("Approve", notice)
    assert (await table.ana.suggestions("counter", "name", sheet="Aegis"))["XP"] == "XP · 12"


async def test_changes_follow_their_sheet_into_a_fight_as_one_request(table):
    await veteran(table)
    await table.ana(AXE)
    await table.gm("/init start")
    await table.ana("/init join")
    await table.ana("/sheet edit sheet:Aegis gear:Axe field:damage value:+1")
    assert [*(await table.gm.suggestions("gm approve", "request"))][1:] == []
    await table.ana("/undo steps:1")
    assert "Damage: 2d6\n" in (await table.gm("/gm desk")).text
    await table.ana(DEFENSE)
    await table.gm.click("Approve")
    assert "Axe" in await card(table)
    assert (await table.unit("Aegis"))["max_hp"] == 175


async def test_the_rest_of_a_request_stands_when_the_gear_of_one_change_has_gone(table):
    await veteran(table)
    await table.gm(AXE)
    await table.ana("/sheet edit sheet:Aegis gear:Axe field:damage value:+1")
    await table.ana(DEFENSE)
    await table.gm("/sheet drop sheet:Aegis name:Axe")
    again = await table.gm.click("Approve")
    assert "Axe" not in again.text
    await table.gm.click("Approve", again)
    assert "175" in await card(table)


async def test_a_request_that_outgrows_its_notice_is_shown_whole_before_approval(table, monkeypatch):
    await veteran(table)
    await table.ana(LEVEL)
    blades = "".join(f'[[sheet.weapon]]\nname = "{"Blade " * 5}{n}"\ndamage = "2d6"\n' for n in range(40))
    await table.ana("/sheet import", file=("a.toml", f'[[sheet]]\nname = "Aegis"\n{blades}'.encode()))
    assert "too long" in text_of(table.last)
    again = await table.gm.click("Approve")
    assert "Level: 1 → 2" in again.text
    assert "Blade 39" in again.text
    monkeypatch.setattr(limits, "GATHERED", 40)
    assert "40 changes at most" in await table.ana.refused(DEFENSE)


async def test_a_list_is_edited_whole_or_not_at_all_and_one_undo_takes_it_back(table):
    await table.cybersuit(drones=2)
    await table.bob("/sheet suit name:Brisa power:3 mobility:4 defense:6")
    await table.bob("/sheet person name:Léa weight:60")

    async def toughness():
        brisa = (await table.bob("/sheet show sheet:Brisa")).text
        return [unit["max_hp"] for unit in (await table.state())["units"]], "175" in brisa

    assert "because of **Léa**" in await table.gm.refused("/sheet edit sheet:party, Brisa, Léa field:defense value:+1")
    assert "Aegis" in await table.bob.refused("/sheet edit sheet:Brisa, Aegis field:defense value:+1")
    await table.gm("/sheet edit sheet:party, Brisa, Drone, Drone 2 field:defense value:+1")
    assert await toughness() == ([175, 125, 125], True)
    await table.gm("/undo steps:1")
    assert await toughness() == ([150, 100, 100], False)


async def test_a_list_is_added_to_a_fight_in_one_step(table):
    await veteran(table)
    await table.gm("/init start")
    await table.gm.refused("/init add sheet:Drone, Aegis count:2")
    await table.gm("/init add sheet:party, Drone")
    assert [unit["name"] for unit in (await table.state())["units"]] == ["Aegis", "Drone"]
    await table.gm("/undo steps:1")
    assert not (await table.state())["units"]
