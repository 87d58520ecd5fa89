import pytest

from tests.files import archive_of, filed


async def card(table, name):
    return (await table.gm(f"/sheet show sheet:{name}")).text


@pytest.mark.parametrize(
    ("edit", "shown"),
    [
        ("field:weight value:+0,1", "Weight: 60 → **60.1**"),
        ("field:weight value:− 2 kg", "Weight: 60 → **58**"),
        ("field:hp value:-10", "HP: 100 → **90**"),
        ("gear:Pistol field:damage value:+5", "Damage: 20 → **25**"),
        ("gear:Pistol field:damage value:+1d6", "Damage: 20 → **20+1d6**"),
        ("gear:Axe field:damage value:-1", "Damage: 2d10+1 → **2d10**"),
        ("gear:Axe field:ammo value:+2", "Ammunition: 3 → **5**"),
    ],
)
async def test_a_sign_is_a_change(table, edit, shown):
    await table.ronde(begin=False)
    await table.ana("/sheet weapon sheet:Léa name:Axe damage:2d10+1 ammo:3")
    assert shown in (await table.ana(f"/sheet edit sheet:Léa {edit}")).text


async def test_where_a_sign_is_no_change(table):
    await table.ronde(begin=False)
    for _ in range(2):
        await table.ana("/sheet edit sheet:Léa field:hp_change value:-5")
    assert (await table.unit("Léa"))["max_hp"] == 95
    assert "no sign" in await table.ana.refused("/sheet edit sheet:Léa gear:Pistol field:ammo value:+2")
    assert "between" in await table.ana.refused("/sheet edit sheet:Léa field:shield value:-1")


async def test_a_requested_change_counts_from_what_stands_at_its_approval(table):
    await table.cybersuit()
    await table.gm("/sheet edit sheet:Aegis field:level value:3")
    answer = await table.ana("/sheet edit sheet:Aegis field:level value:+1")
    assert "Once a GM approves:\nLevel: 3 → **4**" in answer.text
    await table.gm("/sheet edit sheet:Aegis field:level value:+2")
    await table.restart()
    again = await table.gm("/gm approve request:Aegis")
    assert "Level: 5 → 6" in again.text
    await table.gm.click("Approve", again)
    assert (await filed(table))["Aegis"].level == 6


async def test_a_change_to_a_template_counts_from_each_copy(table):
    await table.cybersuit(drones=2)
    await table.gm("/sheet edit sheet:Drone 2 field:mobility value:10")
    assert "Mobility: 6 → **7**" in (await table.gm("/sheet edit sheet:Drone field:mobility value:+1")).text
    assert [(await table.unit(name))["ac"] for name in ("Drone 1", "Drone 2")] == [12, 16]
    assert (await filed(table))["Drone"].mobility == 7


async def test_an_owner_is_a_member_and_a_change(table):
    await table.cybersuit(begin=False)
    for nobody in ("<@0>", "<@5>", "000000000000000000", "<@9999999999999999999>"):
        assert "@mention" in await table.gm.refused(f"/sheet edit sheet:Aegis field:owner value:{nobody}")
    assert "already so" in await table.gm.refused("/sheet edit sheet:Drone field:owner value:npc")
    assert "already so" in await table.ana.refused(f"/sheet edit sheet:Aegis field:owner value:<@{table.ana.id}>")
    assert not (await filed(table))["Drone"].unique
    await table.second_server().gm("/campaign import", file=await archive_of(table.gm))


async def test_adding_a_weapon_says_which_one_attacks(table):
    await table.cybersuit(begin=False)
    add = "/sheet weapon sheet:Aegis damage:2d6 "
    assert "will use **Energy rifle**" in (await table.ana(add + "name:Grenade thrown:true")).text
    answer = await table.ana(add + "name:Mine type:explosifs")
    assert "will use **Mine**" in answer.text and "`thrown`" in answer.text
    answer = await table.ana("/sheet edit sheet:Aegis gear:Mine field:thrown value:oui")
    assert "will use **Energy rifle**" in answer.text
    assert "will use **Cannon**" in (await table.ana(add + "name:Cannon ammo:3 thrown:false")).text
    shown = await card(table, "Aegis")
    assert "**Grenade** · 2d6 · for throwing" in shown and "3/3 · not for throwing" in shown


@pytest.mark.parametrize("form", ["csv", "toml"])
async def test_thrown_keeps_its_three_values_in_a_file(table, form):
    await table.ronde(begin=False)
    await table.ana("/sheet weapon sheet:Léa name:Dart damage:5 thrown:true")
    await table.ana("/sheet weapon sheet:Léa name:Bow damage:9 ammo:3 thrown:false")
    other = table.second_server()
    await other.gm("/campaign create name:Saga")
    await other.gm("/sheet import", file=(f"a.{form}", await (await table.ana(f"/sheet export format:{form}")).file()))
    assert [weapon.thrown for weapon in (await filed(other))["Léa"].weapons] == [None, True, False]


async def test_an_mba_does_nothing_in_ronde(table):
    await table.ronde(begin=False)
    for answer in (
        await table.ana("/sheet weapon sheet:Léa name:Axe damage:9 mba:3"),
        await table.ana("/sheet edit sheet:Léa gear:Pistol field:mba value:2"),
        await table.ana("/sheet import", file=("a.csv", b"name,weight,weapon,damage,mba\nIvo,70,Axe,9,4")),
    ):
        assert "MBA does nothing in Ronde" in answer.text
    assert "MBA" not in await card(table, "Léa")
    await table.bob("/sheet suit name:Kite power:1 mobility:1 defense:1")
    assert "⚠️" not in (await table.bob("/sheet weapon sheet:Kite name:Axe damage:9 mba:3")).text
    assert "MBA 3" in await card(table, "Kite")


COVERS = [
    ("énergie et balistique", "energy, ballistic"),
    ("balistiques", "ballistic"),
    ("Energies, melee weapons, AND explosives", "energy, melee, explosive"),
    ("balísticos e corpo a corpo e explosivas", "ballistic, melee, explosive"),
    ("l’énergie / les armes balistiques", "energy, ballistic"),
    ("tout", ""),
]


async def test_what_armour_covers(table):
    await table.ronde(begin=False)
    for number, (typed, covers) in enumerate(COVERS):
        await table.ana(f"/sheet person name:Zoé {number} weight:60")
        answer = await table.ana(f"/sheet armour sheet:Zoé {number} name:Vest quality:good covers:{typed}")
        assert "⚠️" not in answer.text, typed
        file = f'name,weight,armour,quality,covers\nIvo {number},70,Vest,good,"{typed}"'.encode()
        await table.ana("/sheet import", file=("a.csv", file))
        sheets = await filed(table)
        assert sheets[f"Zoé {number}"].armour[0].covers == sheets[f"Ivo {number}"].armour[0].covers == covers, typed


async def test_a_weapon_has_one_type(table):
    await table.ronde(begin=False)
    assert "one type" in await table.ana.refused("/sheet weapon sheet:Léa name:Axe damage:9 type:mêlée et énergie")
    answer = await table.ana(
        "/sheet import", file=("a.csv", b"name,weight,weapon,damage,type\nIvo,70,Axe,9,fire and ice")
    )
    assert "this type of damage: **fire and ice**" in answer.text


async def test_a_type_that_matches_nothing_tells_a_player_nothing_of_npcs(table):
    await table.ronde(begin=False)
    armour = "/sheet armour sheet:Léa quality:good "
    assert "**balistik** (or ballistic?)" in (await table.ana(armour + "name:Cap covers:balistik")).text
    await table.gm("/sheet weapon sheet:Merc name:Torch damage:9 type:plasma")
    assert "⚠️" not in (await table.gm("/sheet armour sheet:Merc name:Vest quality:good covers:Plasma")).text
    assert "**plasmas**." in (await table.ana(armour + "name:Coat covers:plasmas")).text
    assert "**plasma**" in (await table.ana(armour + "name:Vest covers:plasma")).text
    assert "⚠️" not in (await table.ana("/sheet weapon sheet:Léa name:Torch damage:9 type:plasma")).text


async def test_a_pilot_who_got_out_is_alive_and_an_npc_has_none(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Boss power:1 mobility:1 defense:1 npc:true")
    await table.gm("/sheet edit sheet:Boss field:unique value:yes")
    await table.gm("/init add sheet:Boss")
    for name in ("Aegis", "Boss"):
        await table.gm(f"/action eject unit:{name}")
        await table.gm(f"/damage target:{name} amount:500")
        await table.gm.tries(f"/gm approve request:{name}")
    for text in (await card(table, "Aegis"), (await table.ana("/sheet list")).text):
        assert "the pilot got out alive" in text and "Dead" not in text
    assert "Destroyed" in await card(table, "Boss") and "pilot" not in await card(table, "Boss")


async def test_the_advice_fits_the_sheet(table):
    await table.gm("/init start system:ronde")
    assert "Next: `/init join`" in (await table.ana("/sheet ship name:Aube")).text
    assert "/sheet weapon" in (await table.ana("/sheet person name:Léa weight:60")).text


async def test_a_gm_s_own_sheet_can_become_an_npc(table):
    await table.gm("/init start system:ronde")
    assert not (await table.ana("/sheet ship name:Aube")).buttons
    await table.gm.click("Make it an NPC", await table.gm("/sheet ship name:Hydre"))
    await table.gm("/init add sheet:Hydre count:2")
    assert (await table.unit("Hydre 2"))["side"] == "enemy"


async def test_a_name_that_is_taken_is_refused_as_it_is_asked_for(table):
    await table.cybersuit()
    await table.bob("/sheet suit name:Kestrel power:4 mobility:4 defense:4")
    assert "Kestrel" in await table.ana.refused("/sheet edit sheet:Aegis field:name value:Kestrel")
    await table.ana("/sheet edit sheet:Aegis field:name value:Drone")
