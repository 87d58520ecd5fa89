"""Laying out zones, and moving, reaching and sheltering in them."""

import pytest

from tests.features.zones.conftest import laid_out
from tests.prepared import prepared
from tests.table import text_of


async def places(table):
    return {unit["name"]: unit["place"] for unit in (await table.state())["units"]}


async def links(table):
    return {zone["name"]: zone["next_to"] for zone in (await table.state())["zones"]}


async def claws(table, sheet="Drone", gun="Energy rifle"):
    await table.gm(f"/sheet drop sheet:{sheet} name:{gun}")
    await table.gm(f"/sheet weapon sheet:{sheet} name:Claw damage:8 type:melee")


@prepared
async def with_gear_of_every_range(table):
    await laid_out(table)
    for gear in ("item name:Kit heal:5", "ability name:Hex condition:jammed", "weapon name:Dart damage:5 range:1"):
        await table.gm(f"/sheet {gear} sheet:Aegis")


async def test_sides_start_at_their_ends_unless_placed(field):
    table = await field()
    await table.gm("/init add sheet:Drone place:yard")
    await table.gm("/init add sheet:Drone side:party")
    assert await places(table) == {"Aegis": "Gate", "Drone": "Tower", "Drone 2": "Yard", "Drone 3": "Gate"}
    assert "Choose from **Gate**, **Yard**" in await table.gm.refused("/init add sheet:Drone place:Moon")
    assert "📍 **Tower** ↔ Yard · 🧱 cover +3" in table.tracker


async def test_a_zone_is_changed_by_adding_it_again_and_never_cut_off(field):
    gm = (table := await field()).gm
    assert "no way from **Yard** to **Tower**" in await gm.refused("/zone add name:Yard next-to:Gate")
    assert "next to itself" in await gm.refused("/zone add name:Yard next-to:Yard")
    assert "already like that" in await gm.refused("/zone add name:yard")
    await gm("/zone add name:Tower next-to:Gate, Yard")
    assert await links(table) == {"Gate": ["Yard", "Tower"], "Yard": ["Gate", "Tower"], "Tower": ["Gate", "Yard"]}
    assert (await table.state())["zones"][2]["cover"] == 3
    for number in range(9):
        await gm(f"/zone add name:Room {number}")
    assert "12 zones at most" in await gm.refused("/zone add name:Attic")
    assert "GM" in await table.ana.refused("/zone remove name:Gate")


async def test_removing_a_zone_strands_nobody_and_can_be_undone(field):
    gm = (table := await field()).gm
    await gm("/init set unit:Aegis, Drone place:Yard")
    await gm("/init add sheet:Drone hidden:true place:Yard")
    told = (await gm("/zone remove name:Yard")).told
    assert "**Aegis** is now at: Gate" in told
    assert told.count("is now at") == 2
    assert (await links(table), {*(await places(table)).values()}) == ({"Gate": ["Tower"], "Tower": ["Gate"]}, {"Gate"})
    await gm("/undo")
    assert {*(await places(table)).values()} == {"Yard"}
    for name in ("Gate", "Yard", "Tower"):
        await gm(f"/zone remove name:{name}")
    await table.ana("/action move to:anywhere")
    assert (await table.unit("Aegis"))["place"] == "anywhere"


async def test_zones_added_to_a_fight_under_way_take_everyone_in(table):
    await table.cybersuit()
    await table.ana("/action move to:the ridge")
    await table.gm("/zone add name:Pit")
    assert await places(table) == {"Aegis": "Pit", "Drone": "Pit"}


@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_a_move_goes_one_zone_and_an_item_two(field, game):
    table, hero = await field(game), "Aegis" if game == "cybersuit" else "Léa"
    await table.gm("/zone add name:Roof")
    await table.gm(f"/sheet item sheet:{hero} name:Jets moves:true")
    refusal = await table.ana.refused("/action move to:Tower say:Run!")
    assert "Gate → Yard → Tower" in refusal
    assert "Run!" in refusal
    assert "Gate → Yard → Tower" in await table.ana.refused("/orders set do:move to:Tower")
    assert "too far" in await table.ana.refused("/action use item:Jets to:Roof")
    assert list(await table.ana.suggestions("action move", "to")) == ["Yard", "Tower", "Roof"]
    await table.ana("/action use item:Jets to:tow")
    if game == "ronde":
        await table.gm("/round next force:true")
    assert (await places(table))[hero] == "Tower"


@pytest.mark.parametrize(
    ("line", "reaches"),
    [
        ("/attack target:Drone weapon:Blade", 0),
        ("/action manoeuvre kind:trip target:Drone", 0),
        ("/action hack target:Drone remote:false", 0),
        ("/action use item:Kit target:Drone", 0),
        ("/action throw target:Drone", 1),
        ("/attack target:Drone weapon:Dart", 1),
        ("/action hack target:Drone", 2),
        ("/action use item:Hex target:Drone", 2),
        ("/attack target:Drone weapon:Energy rifle", 2),
    ],
)
async def test_the_default_ranges(table, line, reaches):
    await with_gear_of_every_range(table)
    for distance, zone in reversed(list(enumerate(("Gate", "Yard", "Tower")))):
        await table.gm(f"/init set unit:Drone place:{zone}")
        if distance == reaches:
            assert not (await table.ana.tries(line)).refused
            break
        assert f"at distance {distance}" in (await table.ana.tries(line)).text


async def test_cover_counts_from_another_zone_only_and_odds_know_it(field):
    table = await field()
    shot = "/attack target:Drone weapon:Energy rifle"
    assert "45%" in (await table.gm("/odds unit:Aegis target:Drone weapon:Energy rifle")).text
    assert "at distance 2" in await table.ana.refused("/odds target:Drone weapon:Blade")
    table.dice(d20=11)
    assert (
        "misses **Drone**\n-# Energy rifle · d20 (11) + 2 = 13 · the target has cover +3"
        in (await table.ana(shot)).text
    )
    await table.gm("/undo steps:1")
    await table.gm("/init set unit:Aegis place:Tower")
    assert "60%" in (await table.gm("/odds unit:Aegis target:Drone weapon:Energy rifle")).text
    table.dice(d20=11)
    assert "hits" in (await table.ana(shot)).text


async def test_cover_lowers_a_d10(field):
    table = await field("ronde")
    await table.ana("/attack target:Merc weapon:Pistol")
    table.dice(d10=8)
    await table.gm("/round next force:true")
    assert "d10 (8) − 3 cover = 5 miss" in text_of(table.last)


async def test_a_zones_condition_holds_while_there_and_counts_once(field):
    gm = (table := await field()).gm
    assert "Fyre" in await gm.refused("/zone add name:Yard condition:Fyre")
    assert "shake it off" in await gm.refused("/zone add name:Yard condition:prone")
    await gm("/condition define name:Fire hurts:10")
    await gm("/zone add name:Yard condition:fire")
    await table.ana("/action move to:Yard")
    assert "comes from **Aegis**'s zone" in await gm.refused("/condition remove unit:Aegis name:Fire")
    await gm("/condition add unit:Aegis name:Fire")
    await table.ana("/turn end")
    assert ((aegis := await table.unit("Aegis"))["hp"], aegis["conditions"]) == (140, ["Fire"])
    await gm("/condition remove unit:Aegis name:Fire")
    assert (await table.unit("Aegis"))["conditions"] == ["Fire"]
    await gm("/zone add name:Yard condition:none")
    assert (await table.unit("Aegis"))["conditions"] == []


@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
@pytest.mark.parametrize("kind", ["weapon", "ability"])
async def test_an_area_strikes_friend_foe_and_the_hidden_with_no_word_of_them(field, game, kind):
    table = await field(game)
    hero, foe = ("Aegis", "Drone") if game == "cybersuit" else ("Léa", "Merc")
    await table.gm(f"/sheet {kind} sheet:{hero} name:Bomb damage:10 area:true")
    await table.gm(f"/sheet ability sheet:{hero} name:Gloat when:kill heal:1")
    await table.gm(f"/init add sheet:{foe} side:party place:Yard")
    await table.gm(f"/init add sheet:{foe} place:Yard")
    await table.gm(f"/init add sheet:{foe} place:Yard hidden:true")
    await table.gm(f"/damage target:{foe} A amount:95")
    await table.gm(f"/init set unit:{hero} place:Yard")
    assert "damage: **" in (await table.gm(f"/odds unit:{hero} target:{foe} 3 weapon:Bomb")).text
    table.dice(d20=19, d10=9)
    await table.ana(f"/attack target:{foe} 3 weapon:Bomb")
    if game == "ronde":
        await table.gm("/round next force:true")
    hurt = {unit["name"] for unit in (await table.state())["units"] if unit["hp"] < unit["max_hp"]}
    assert hurt == {f"{foe} 2", f"{foe} 3", f"{foe} A"}
    assert (await table.unit(f"{foe} A"))["hp"] <= 0
    assert not table.said(f"{foe} A")
    assert not table.said("Gloat")


async def test_ronde_warns_in_private_and_checks_range_after_the_moves(field):
    table = await field("ronde")
    await table.gm("/init set unit:Merc place:Yard")
    assert (
        "out of **Léa**'s range, at distance 1" in (answer := await table.ana("/attack target:Merc weapon:Blade")).text
    )
    assert answer.private
    await table.gm("/round next force:true")
    assert ("cannot reach **Merc**" in text_of(table.last), table.dice.rolled) == (True, 0)
    await table.ana("/attack target:Merc weapon:Blade")
    await table.gm("/action move to:Gate")
    table.dice(d10=9)
    await table.gm("/round next")
    assert (await table.unit("Merc"))["hp"] == 90


async def test_an_npc_closes_in_runs_when_that_is_quicker_and_strikes(field):
    table = await field(begin=False)
    await claws(table)
    await table.gm("/zone add name:Roof")
    table.dice(d20=[20, 1, 19])
    await table.gm("/init begin")
    for place, hp in (("Yard", 150), ("Gate", 140)):
        await table.ana("/turn end")
        await table.gm("/gm run")
        assert ((await places(table))["Drone"], (await table.unit("Aegis"))["hp"]) == (place, hp)


async def test_orders_prefer_a_target_in_range_and_a_plan_that_asks_waits(field):
    table = await field(drones=2)
    await table.gm("/init set unit:Drone 2 place:Gate")
    await table.gm("/damage target:Drone 1 amount:60")
    await table.ana("/orders set target:Drone 1 weapon:Blade fallback:ask say:Have at you")
    assert table.said("waits for a new one")
    assert (await places(table))["Aegis"] == "Gate"
    table.dice(d20=1)
    await table.ana("/orders set aim:weakest weapon:Blade")
    assert table.said("misses **Drone 2**")


async def test_a_plan_that_falls_short_hands_its_prose_back(field):
    table = await field()
    answer = await table.ana("/orders set target:Drone weapon:Blade say:I cut it down")
    assert ((await places(table))["Aegis"], table.said("I cut it down")) == ("Yard", 0)
    assert "I cut it down" in answer.text


@pytest.mark.parametrize("declarations", ["open", "sealed"])
async def test_two_blades_on_orders_meet_rather_than_swap_for_ever(field, declarations):
    table = await field("ronde", begin=False)
    await claws(table, "Merc", "Rifle")
    await table.gm("/zone remove name:Tower")
    await table.gm.tries(f"/campaign set setting:declarations value:{declarations}")
    await table.gm("/init begin")
    for _ in range(2):
        await table.ana("/orders set weapon:Blade")
        table.dice(d10=[9, 9])
        await table.gm("/gm run")
    assert len({*(await places(table)).values()}) == 1
    assert (await table.unit("Léa"))["hp"] < 100


async def test_standing_orders_walk_towards_a_far_zone_and_outlive_it(field):
    table = await field()
    await table.gm("/orders set unit:Drone do:move to:Gate")
    await table.ana("/turn end")
    await table.gm("/gm run")
    assert (await places(table))["Drone"] == "Yard"
    await table.gm("/zone remove name:Gate")
    await table.ana("/turn end")
    assert "stays put" in (await table.gm("/gm run")).text


async def test_close_in_and_strike_is_one_form(field):
    table = await field()
    await table.gm("/sheet drop sheet:Aegis name:Energy rifle")
    assert "No enemy is in range" in (await table.ana.click("Attack")).text
    assert (await table.ana.click("Move")).fields["to"] == ["*Yard", "Stay in this zone"]
    await table.gm("/init set unit:Drone place:Yard")
    form = await table.ana.click("Attack")
    assert form.fields["self"] == ["*Drone ▰▰▰▰▰ · Yard · after a move"]
    assert form.fields["to"] == ["*Stay, or close in if need be", "Yard · Drone"]
    table.dice(d20=15)
    await table.ana.submit(form, say="Hyah!")
    assert ((await places(table))["Aegis"], (await table.unit("Drone"))["hp"]) == ("Yard", 82)


async def test_a_typed_attack_from_too_far_offers_the_move(field):
    table = await field()
    await table.gm("/init set unit:Drone place:Yard")
    refusal = await table.ana.tries("/attack target:Drone weapon:Blade end:true say:Hyah!")
    table.dice(d20=15)
    await table.ana.click("Move to Yard first", refusal)
    assert ((await table.unit("Drone"))["hp"], table.said("Hyah!"), (await table.state())["turn"]) == (82, 1, "Drone")


async def test_rondes_form_lists_the_neighbours_and_puts_what_is_out_of_range_last(field):
    table = await field("ronde")
    await table.gm("/sheet drop sheet:Léa name:Pistol")
    form = await table.ana.click("Declare")
    assert form.fields["self"][0] == "*Move: Yard"
    assert "Attack Merc ▰▰▰▰▰ · Tower · out of range" in form.fields["self"]
    await table.ana.submit(form)
    await table.gm("/round next force:true")
    assert (await places(table))["Léa"] == "Yard"


@pytest.mark.parametrize(("game", "foe"), [("cybersuit", "Drone"), ("ronde", "Merc")])
async def test_a_surprised_side_does_nothing_in_round_one(field, game, foe):
    table = await field(game, begin=False)
    assert "No unit" in await table.gm.refused("/init begin surprised:pirates")
    table.dice(d20=[20, 1])
    await table.gm("/init begin surprised:groupe")
    assert (await table.state())["waiting"] == [foe]
    await table.gm("/gm run")
    assert ((state := await table.state())["round"], state["units"][0]["conditions"]) == (2, [])
    assert state["units"][0]["name"] in state["waiting"]


async def test_a_hold_ends_when_a_gm_parts_the_two(field):
    table = await field()
    await table.gm("/init set unit:Drone place:Gate")
    table.dice(d20=[20, 1])
    await table.ana("/action manoeuvre kind:grapple target:Drone")
    assert (await table.unit("Drone"))["conditions"] == ["grappled"]
    await table.gm("/init set unit:Drone place:Yard")
    assert (await table.unit("Drone"))["conditions"] == []


async def test_a_player_who_is_forgotten_leaves_their_unit_in_its_zone(field):
    table = await field()
    await table.ana("/action move to:Yard")
    question = await table.ana("/privacy forget")
    await table.ana.click(next(iter(question.buttons)), question)
    assert (await places(table))["Aegis"] == "Yard"


async def test_an_area_heal_on_oneself_does_not_pass_its_user_by(field):
    table = await field()
    await table.gm("/sheet ability sheet:Aegis name:Mist heal:20 area:true")
    await table.gm("/damage target:Aegis amount:30")
    await table.ana("/action use item:Mist")
    assert (await table.unit("Aegis"))["hp"] == 140


async def test_of_two_ways_an_npc_takes_the_safe_one(field):
    table = await field(begin=False)
    await claws(table)
    await table.gm("/condition define name:Lava hurts:60")
    await table.gm("/zone add name:Yard condition:Lava")
    await table.gm("/zone add name:Bridge next-to:Gate, Tower")
    await table.gm("/init set unit:Drone place:Tower initiative:99")
    await table.gm("/init begin")
    assert "too far for that" not in (await table.ana("/orders set target:Drone weapon:Energy rifle")).text
    assert "too far for that, at distance 2" in (await table.ana("/orders set target:Drone weapon:Blade")).text
    await table.gm("/gm run")
    assert (await places(table))["Drone"] == "Bridge"
