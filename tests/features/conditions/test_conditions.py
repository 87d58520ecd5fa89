"""Conditions by command: defined once, put on several, and kept after the fight."""

from bot.features.campaigns import service as campaigns


async def test_a_defined_condition_is_enforced_told_and_ended(table):
    await table.cybersuit(drones=2)
    assert (
        "**Burning**: takes 10 damage (fire) each turn"
        in (await table.gm("/condition define name:Burning hurts:10 type:fire")).text
    )
    await table.gm("/condition add unit:enemies name:burning rounds:1")
    await table.ana("/turn end")
    await table.gm("/turn end")
    assert table.said("takes **10** damage · Burning") == 1
    await table.gm("/turn end")
    assert table.said("Over for **Drone 2**: Burning") == 1
    assert [(await table.unit(name))["hp"] for name in ("Aegis", "Drone 1", "Drone 2")] == [150, 90, 90]


async def test_the_notice_says_what_binds_a_unit_and_until_when(table):
    await table.cybersuit()
    await table.ana("/turn end")
    await table.gm("/condition add unit:Aegis name:enrayé rounds:2")
    await table.gm("/turn end")
    assert "**Aegis**: jammed (cannot attack, through its turn in round 3)" in table.last.content
    assert "cannot attack: jammed" in await table.ana.refused("/attack target:Drone")


async def test_in_strict_order_the_label_names_the_turn_that_ends_it(table):
    await table.cybersuit(drones=2)
    await table.ana("/turn end")
    await table.gm("/turn end")
    await table.gm("/condition add unit:Aegis name:Braced ac:2 rounds:1")
    assert "Braced (AC +2, until Drone 1 has played in round 2)" in table.tracker
    await table.gm("/turn end")
    await table.ana("/turn end")
    assert "Braced" in table.tracker
    await table.gm("/turn end")
    assert "Braced" not in table.tracker


async def test_by_sides_each_teammate_gets_one_turn_against_it_in_any_order(table):
    await table.cybersuit(begin=False)
    await table.gm("/campaign set setting:turns value:sides")
    await table.bob("/sheet suit name:Bolt power:1 mobility:4 defense:6")
    await table.bob("/init join")
    table.dice(d20=[20, 1, 15])
    await table.gm("/init begin")
    await table.ana("/turn end")
    await table.gm("/condition add unit:Drone name:Exposed ac:-5 rounds:1")
    label = "Exposed (until Aegis has played in round 2, but over for Bolt from that round)"
    assert label in table.tracker
    assert label in (await table.bob("/status")).text
    table.dice(d20=[5, 5, 5], d8=[1, 1])
    assert "hits" in (await table.bob("/attack target:Drone end:true")).text
    await table.gm("/turn end")
    assert "misses" in (await table.bob("/attack target:Drone end:true")).text
    assert "hits" in (await table.ana("/attack target:Drone end:true")).text
    assert "Exposed" not in table.tracker


async def test_a_standard_name_with_a_modifier_means_that_modifier_alone(table):
    await table.cybersuit()
    await table.gm("/condition add unit:Aegis name:stunned attack:-2")
    table.dice(d20=15)
    assert "d20 (15) + 2 − 2 stunned = 15" in (await table.ana("/attack target:Drone")).text


async def test_in_an_older_campaign_they_are_labels_until_the_button_is_clicked(table, monkeypatch):
    monkeypatch.setattr(campaigns, "STANDARD", ())
    await table.cybersuit()
    answer = await table.gm("/condition add unit:Aegis name:stunned")
    assert "only a label" in answer.text
    await table.ana("/action move")
    await table.gm.click("Define the three standard conditions", answer)
    await table.gm("/condition add unit:Aegis name:stunned")
    assert "Over to the GM" in table.last.content


async def test_defining_and_forgetting_are_undone_and_survive_an_archive(table):
    await table.gm("/campaign create name:Saga")
    await table.gm("/condition define name:Slow ac:-1")
    await table.gm("/condition define name:slow ac:-2")
    await table.gm("/condition forget name:Slow")
    assert "Slow" not in (await table.gm("/condition list")).text
    await table.gm("/undo steps:2")
    assert "**Slow**: AC −1" in (await table.gm("/condition list")).text
    other = table.second_server()
    await other.gm("/campaign import", file=("saga.roundkeeper.gz", await (await table.gm("/campaign export")).file()))
    assert "**Slow**: AC −1" in (await other.gm("/condition list")).text


async def test_a_player_learns_only_of_conditions_that_their_own_gear_gives(table):
    await table.cybersuit(begin=False)
    await table.gm("/condition define name:Enraged actions:1")
    await table.gm("/condition define name:Aimed mba:1")
    await table.gm("/sheet ability sheet:Drone name:Fury when:half condition:Enraged")
    await table.ana("/sheet ability sheet:Aegis name:Aim condition:aimed")
    listed = (await table.ana("/condition list")).text + repr(await table.ana.suggestions("sheet ability", "condition"))
    assert "Aimed" in listed and "Enraged" not in listed
    assert "Drone" in await table.gm.refused("/condition forget name:Enraged")
    assert "Only a GM" in await table.ana.refused("/condition define name:Mighty attack:9")


async def test_between_fights_a_condition_lasts_until_a_gm_removes_it(table):
    await table.ronde()
    await table.gm("/init end")
    assert "no rounds between fights" in await table.gm.refused("/condition add unit:Léa name:Limp rounds:1")
    await table.gm("/condition add unit:party name:Limp attack:-1")
    await table.ana("/sheet drop sheet:Léa name:Limp")
    assert "**Limp** · lasting · attack −1" in (await table.ana("/sheet show sheet:Léa")).text
    assert list(await table.gm.suggestions("condition remove", "name", unit="Léa")) == ["Limp"]
    await table.gm("/condition remove unit:Léa name:limp")
    assert "Limp" not in (await table.ana("/sheet show sheet:Léa")).text


async def test_a_name_wins_over_a_group_and_a_group_leaves_the_hidden_out(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Alloy power:1 mobility:1 defense:1 npc:true")
    await table.gm("/init add sheet:Alloy hidden:true")
    await table.ana("/damage target:all amount:1")
    await table.gm("/condition add unit:all name:Wet")
    await table.gm("/condition add unit:everyone name:Cold")
    assert {u["name"]: u["conditions"] for u in (await table.state())["units"]} == {
        "Aegis": ["Cold"],
        "Drone": ["Cold"],
        "Alloy": ["Wet"],
    }
    assert table.said("Alloy") == 0
    await table.gm("/init reveal")
    assert table.said("**Alloy** appears") == 1
    assert "no hidden unit" in await table.gm.refused("/init reveal unit:Drone")


BAD_DATA = [
    ("/condition define name:Keen critical:18", "`critical`"),
    ("/condition define name:Idle", "at least one of"),
    ("/condition add unit:Léa name:Hot type:fire", "`hurts`"),
    ("/condition add unit:Léa name:Hot rounds:2 lasting:true", "not both"),
    ("/sheet ability sheet:Léa name:X dodge:12 damage:5", "`dodge`"),
    ("/sheet ability sheet:Léa name:X when:start", "`when` means nothing alone"),
    ("/sheet ability sheet:Léa name:X when:half damage:5", "would harm it"),
    ("/sheet ability sheet:Léa name:X damage:5 heal:5", "no meaning together"),
    ("/sheet ability sheet:Léa name:X heal:5 per-fight:true", "`uses`"),
    ("/sheet weapon sheet:Léa name:X damage:5 condition:stuned", "no condition called **stuned**"),
    ("/sheet edit sheet:Léa gear:Pistol field:condition value:Asleep", "no condition called **Asleep**"),
]


async def test_bad_data_is_refused_by_name(table):
    await table.ronde()
    for line, cause in BAD_DATA:
        assert cause in await table.gm.refused(line), line
