"""`/give`, and loot."""

import asyncio
from functools import partial

from bot.core.work import Caller
from bot.features.gifts import service
from rules.refusals import NotEnough
from tests.prepared import prepared
from tests.table import buttons_of, text_of


@prepared
async def party(table):
    """Aegis (Ana) and Brisa (Bob) have 500 Credits each, and have just beaten a Drone that had a Cannon."""
    await table.gm("/init start system:cybersuit")
    for player, name in ((table.ana, "Aegis"), (table.bob, "Brisa")):
        await player(f"/sheet suit name:{name} power:4 mobility:4 defense:4")
        await player("/init join")
    await table.ana("/sheet weapon sheet:Aegis name:Harpoon damage:2d6 ammo:3")
    await table.ana("/sheet mod sheet:Aegis name:Visor attack:1")
    await table.gm("/sheet suit name:Drone power:1 mobility:1 defense:1 shield:0 npc:true")
    await table.gm("/sheet weapon sheet:Drone name:Cannon damage:3d6 mba:3")
    await table.gm("/init add sheet:Drone")
    await table.gm("/init begin")
    await table.gm("/counter sheet:party name:Credits change:500")
    await table.gm("/sheet edit sheet:Aegis gear:Harpoon field:used value:1")
    await table.gm("/damage target:Drone amount:999")
    await table.gm("/init end")


async def card(table, name):
    return (await table.gm(f"/sheet show sheet:{name}")).text


async def credits(table, *names):
    return [(await card(table, name)).partition("Credits **")[2].partition("*")[0] for name in names]


async def test_gear_moves_with_its_wear_and_comes_back_with_one_undo(table):
    await party(table)
    assert "gives **Harpoon** to **Brisa**" in (await table.ana("/give what:harp to:Brisa")).text
    assert "Harpoon" not in await card(table, "Aegis")
    harpoon = next(line for line in (await card(table, "Brisa")).splitlines() if "Harpoon" in line)
    assert "2/3" in harpoon and "usual weapon" not in harpoon
    await table.ana("/undo")
    assert "Harpoon" in await card(table, "Aegis") and "Harpoon" not in await card(table, "Brisa")


async def test_two_gifts_at_once_spend_the_money_once(table):
    await party(table)
    caller = Caller(guild=table.server.guild.id, user=table.ana.id, scope=(table.channel.id,))

    def gift():
        give = partial(service.give, what="Credits", to="Brisa", amount=300, source="")
        return table.bot.dispatcher.transactions.run_write(caller, give, sharing=True)

    results = await asyncio.gather(gift(), gift(), return_exceptions=True)
    assert sum(isinstance(result, NotEnough) for result in results) == 1
    assert await credits(table, "Aegis", "Brisa") == ["200", "800"]


async def test_a_gift_that_was_spent_is_not_undone(table):
    await party(table)
    await table.ana("/give what:Credits amount:300 to:Brisa")
    await table.bob.at(await table.thread("shop"))("/counter sheet:Brisa name:Credits change:-800")
    await table.ana.refused("/undo")
    assert await credits(table, "Aegis", "Brisa") == ["200", "0"]


async def test_a_gift_to_a_sheet_in_a_fight_is_one_request_and_one_step(table):
    await party(table)
    await table.gm("/init start")
    await table.bob("/init join")
    await table.gm("/init begin")
    assert "500 → 600" in (await table.ana("/give what:Credits amount:100 to:Brisa")).text
    assert await credits(table, "Aegis", "Brisa") == ["500", "500"]
    await table.gm.click("Approve")
    assert await credits(table, "Aegis", "Brisa") == ["400", "600"]
    await table.gm("/undo")
    await table.ana("/counter sheet:Aegis name:Credits change:-450")
    assert (await table.gm.click("Approve")).refused
    assert await credits(table, "Aegis", "Brisa") == ["50", "500"]


async def test_a_throwaway_sheet_and_a_modification_need_a_gm(table):
    await party(table)
    await table.ana("/sheet suit name:Mule power:1 mobility:1 defense:1")
    await table.ana("/sheet weapon sheet:Mule name:Doom damage:999")
    for line in ("what:Doom to:Aegis", "what:Visor to:Brisa"):
        assert "Approve" in (await table.ana(f"/give {line}")).buttons
    assert "Doom" not in await card(table, "Aegis") and "Visor" not in await card(table, "Brisa")


async def test_loot_takes_two_interactions_and_a_click_and_is_taken_once(table):
    await party(table)
    summary = table.last
    menus = [await player.click("🎁 Loot", on=summary) for player in (table.ana, table.bob)]
    await table.ana.pick("Cannon · Drone", on=menus[0])
    first = table.last
    assert "already asked" in (await table.bob.pick("Cannon · Drone", on=menus[1])).text
    await table.bob("/give what:Cannon from:Drone to:Brisa")
    await table.gm.click("Approve", on=first)
    assert "Cannon" in await card(table, "Aegis") and "Cannon" in await card(table, "Drone")
    await table.gm.click("Approve")
    assert "Cannon" not in await card(table, "Brisa")
    assert (await table.cid.click("🎁 Loot", on=summary)).refused


async def test_undone_loot_is_back_on_the_fallen(table):
    await party(table)
    await table.ana("/give what:Cannon from:Drone to:Aegis")
    assert "3d6" not in text_of(table.last)
    await table.gm.click("Approve")
    await table.gm("/undo")
    assert "Cannon" not in await card(table, "Aegis") and "Approve" in buttons_of(table.last)
    await table.gm.click("Approve")
    assert "Cannon" in await card(table, "Aegis")


async def test_a_template_is_a_shop(table):
    await party(table)
    await table.gm("/give what:Cannon from:Drone to:party")
    for name in ("Aegis", "Brisa", "Drone"):
        assert "Cannon" in await card(table, name)
    assert table.said("**Brisa** receives **Cannon**") == 1


async def test_bad_gifts_name_their_cause_and_change_nothing(table):
    await party(table)
    await table.cid("/sheet suit name:Newt power:1 mobility:1 defense:1 shield:0")
    await table.cid("/sheet suit name:Wren power:1 mobility:1 defense:1")
    await table.gm("/damage target:Newt amount:999")
    await table.gm("/gm approve request:Newt")
    for line, cause in {
        "what:Credits amount:300 to:Brisa, Wren": "500",
        "what:Credits amount:-5 to:Brisa": "amount",
        "what:Credits to:Brisa": "how much",
        "what:Harpoon amount:2 to:Brisa": "given whole",
        "what:Harpoon to:Brisa, Wren": "only one",
        "what:Harpoon to:Newt": "Newt",
        "what:Moon to:Brisa": "nothing called",
        "what:Credits amount:5 from:Brisa to:Aegis": "Brisa",
    }.items():
        assert cause in await table.ana.refused(f"/give {line}"), line


async def test_what_was_paid_is_not_taken_back_once_someone_has_answered(table):
    await party(table)
    for line in ("/give what:Credits amount:50 to:Brisa", "/counter sheet:Aegis name:Credits change:-50"):
        await table.ana(line)
        await table.ana("/say text:Here you are.")
        await table.ana("/undo steps:1")
        assert await credits(table, "Aegis") == ["500"]
        await table.ana(line)
        await table.bob("/say text:The password is swordfish.")
        assert "Only a GM can undo a gift" in await table.ana.refused("/undo steps:1")
        assert await credits(table, "Aegis") == ["450"]
        await table.gm("/undo steps:1")


async def test_a_throwaway_sheet_arms_nobody_in_a_lobby(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana("/init join")
    await table.ana("/sheet person name:Mule weight:60")
    await table.ana("/sheet weapon sheet:Mule name:Nuke damage:999")
    await table.ana("/give what:Nuke from:Mule to:Léa")
    assert "Nuke" not in await card(table, "Léa")
    assert "999" in (await table.gm("/gm desk")).text


async def test_a_first_weapon_takes_the_place_of_bare_hands(table):
    await table.ronde()
    await table.gm("/init end")
    await table.bob("/sheet person name:Marc weight:80")
    await table.gm("/sheet weapon sheet:Léa name:Spare damage:35")
    await table.gm("/give what:Spare from:Léa to:Marc")
    await table.gm("/init start")
    await table.bob("/init join")
    await table.gm("/init add sheet:Merc")
    await table.gm("/init begin")
    assert "Spare" in (await table.bob("/odds target:Merc")).text


async def test_the_dying_are_offered_no_loot(table):
    await party(table)
    summary = table.last
    await table.gm("/damage target:Aegis amount:999")
    menus = [await player.click("🎁 Loot", on=summary) for player in (table.ana, table.bob)]
    assert [bool(menu.message.message.components) for menu in menus] == [False, True]
