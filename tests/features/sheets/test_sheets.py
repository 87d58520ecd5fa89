from tests.prepared import prepared


@prepared
async def wounded(table, damage):
    await table.ronde()
    await table.gm(f"/damage target:Léa amount:{damage}")
    await table.gm("/init end")


async def card(table, name="Léa"):
    return (await table.gm(f"/sheet show sheet:{name}")).text


async def test_wounds_wear_and_ammunition_carry_to_the_next_fight(table):
    await table.ronde()
    await table.gm("/sheet edit sheet:Léa gear:Pistol field:ammo value:3")
    await table.gm("/sheet armour sheet:Léa name:Vest quality:average")
    await table.ana("/attack target:Merc")
    await table.gm("/attack target:Léa")
    table.dice(d10=[2, 9], d100=1)
    await table.gm("/round next")
    await table.gm("/damage target:Léa amount:45")
    await table.gm("/init end")
    await table.gm("/init start")
    await table.ana("/init join")
    lea = await table.unit("Léa")
    assert (lea["hp"], lea["armour"][0]["condition"], lea["weapons"][0]["ammo"]) == (55, 40, 2)


async def test_lost_fighters_stay_lost_until_repaired(table):
    await table.fleet()
    await table.gm("/attack target:Aube part:fighters")
    table.dice(d10=9)
    await table.gm("/round next force:true")
    await table.gm("/init end")
    assert "390/400" in await card(table, "Aube")
    await table.gm("/repair target:Aube item:chasseurs amount:4")
    assert "394/400" in await card(table, "Aube")


async def test_a_light_wound_heals_a_day_after_the_fight_and_never_during_one(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:30")
    await table.wait(100)
    await table.gm("/init end")
    await table.wait(23)
    assert "70/100 HP · light wound" in await card(table)
    await table.wait(1)
    assert "100/100 HP" in await card(table)


async def test_care_and_punishment_between_fights(table):
    await wounded(table, 65)
    assert "well-equipped" in await table.gm.refused("/heal target:Léa care:clinic")
    await table.gm("/damage target:Léa amount:10 permanent:true reason:infection")
    await table.ana("/heal target:Léa care:advanced")
    assert "25/90 HP" in await card(table)
    await table.gm.click("Approve")
    assert "90/90 HP" in await card(table)


async def test_a_death_between_fights_needs_its_approval_too(table):
    await wounded(table, 65)
    await table.gm("/damage target:Léa amount:50")
    await table.gm("/init start")
    assert "waits for a GM" in await table.ana.refused("/init join")
    await table.gm("/gm refuse request:Léa")
    await table.ana("/init join")
    assert (await table.unit("Léa"))["hp"] == 1


async def test_editing_is_free_until_the_sheet_has_fought(table):
    await table.ronde(begin=False)
    await table.ana("/sheet edit sheet:Léa field:poids value:58,5")
    assert (await table.unit("Léa"))["weight"] == 58.5
    await table.gm("/init begin")
    await table.ana("/sheet edit sheet:Léa field:hp value:500")
    assert (await table.unit("Léa"))["max_hp"] == 100
    assert "Maximum HP: 100 → 500" in table.last.content
    await table.gm.click("Approve")
    assert (await table.unit("Léa"))["max_hp"] == 500


async def test_a_request_made_between_fights_follows_the_sheet_into_the_next(table):
    await wounded(table, 50)
    await table.ana("/sheet weapon sheet:Léa name:Sabre damage:25")
    request = table.last
    await table.gm("/init start")
    await table.ana("/init join")
    await table.gm.click("Approve", request)
    assert [weapon["name"] for weapon in (await table.unit("Léa"))["weapons"]] == ["Pistol", "Sabre"]
    assert "Nothing waits for a decision" in await table.gm.refused("/gm approve request:Léa")


async def test_only_the_owner_or_a_gm_touches_a_sheet(table):
    await table.ronde(begin=False)
    assert "not your sheet" in await table.bob.refused("/sheet edit sheet:Léa field:weight value:1")
    await table.bob.refused("/init join sheet:Léa")
    await table.bob.refused("/sheet person name:Spy weight:1 npc:true")
    await table.bob.refused("/sheet person name:Spy weight:1 owner:ana")
    await table.gm(f"/sheet edit sheet:Léa field:owner value:<@{table.bob.id}>")
    await table.gm("/init begin")
    await table.ana.refused("/action pass")
    await table.bob("/action pass")


async def test_deleting_a_sheet_that_has_fought_is_a_request(table):
    await wounded(table, 1)
    await table.ana("/sheet delete sheet:Léa")
    assert "Léa" in (await table.ana("/sheet list")).text
    await table.gm.click("Approve")
    assert "No sheets yet" in (await table.ana("/sheet list")).text


async def test_a_sheet_is_in_one_fight_at_most(table):
    await table.ronde()
    thread = await table.thread("Alley")
    await table.gm.at(thread)("/init start")
    assert "another fight" in await table.ana.at(thread).refused("/init join")
    await table.gm.at(thread)("/damage target:Léa amount:5")
    assert (await table.unit("Léa"))["hp"] == 95


async def test_templates_are_copied_and_unique_npcs_persist(table):
    await table.ronde()
    await table.gm("/sheet person name:Baron weight:80 npc:true")
    await table.gm("/sheet edit sheet:Baron field:unique value:yes")
    await table.gm("/init add sheet:Baron")
    await table.gm("/damage target:Baron, Merc amount:50")
    await table.gm("/init end")
    assert "50/100" in await card(table, "Baron")
    assert "100/100" in await card(table, "Merc")
    assert "template" in await table.gm.refused("/damage target:Merc amount:1")


async def test_one_copy_can_be_edited_alone(table):
    await table.cybersuit(drones=2)
    await table.gm("/sheet mod sheet:Drone 2 name:Plating ac:3")
    await table.gm("/sheet edit sheet:Drone field:mobility value:7")
    assert [unit["ac"] for unit in (await table.state())["units"]] == [9, 12, 15]


async def test_a_portrait_is_a_web_address(table):
    await table.ronde(begin=False)
    assert "https://" in await table.ana.refused("/sheet edit sheet:Léa field:portrait value:me.png")
    await table.ana("/sheet edit sheet:Léa field:portrait value:https://example.org/lea.png")
    assert (await table.ana("/sheet show sheet:Léa")).message.embeds[0].thumbnail.url == "https://example.org/lea.png"


async def test_the_bestiary_loads_with_one_click(table):
    await table.gm("/init start system:ronde")
    assert "Load sample NPCs" not in (await table.ana("/sheet list")).buttons
    await table.gm.click("Load sample NPCs", await table.gm("/help"))
    await table.gm("/init add sheet:Mercenary count:2")
    assert (await table.unit("Mercenary 2"))["armour"] == [{"name": "Vest", "condition": 100}]
    await table.gm("/init end")
    await table.gm("/init start system:cybersuit")
    await table.gm.click("Load sample NPCs", await table.gm("/sheet list"))
    await table.gm("/init add sheet:Siege")
    assert (await table.unit("Siege walker"))["hp"] == 250


async def test_editing_one_field_of_gear_leaves_its_wear_alone(table):
    await table.ronde()
    await table.gm("/sheet edit sheet:Léa gear:Pistol field:ammo value:2")
    await table.ana("/sheet edit sheet:Léa gear:Pistol field:type value:energy")
    await table.ana("/attack target:Merc")
    table.dice(d10=2)
    await table.gm("/round next force:true")
    await table.gm.click("Approve")
    assert "energy · Ammunition 1/2" in await card(table)


async def test_damage_cannot_be_edited_away_even_before_a_first_fight(table):
    await table.ronde(begin=False)
    await table.gm("/damage target:Léa amount:70")
    await table.ana("/sheet edit sheet:Léa field:hp_lost value:0")
    assert (await table.unit("Léa"))["hp"] == 30


async def test_gear_cannot_take_a_built_in_name(table):
    await table.ronde(begin=False)
    assert "already called" in await table.ana.refused("/sheet weapon sheet:Léa name:bare hands damage:30")
    assert "already called" in await table.ana.refused("/sheet armour sheet:Léa name:Shield quality:good")
