"""The buttons reach all that a unit can do, and offer nothing else."""

import pytest


async def chooser(player):
    return await player.click("More…")


async def test_a_suit_has_every_action_behind_one_button(table):
    await table.cybersuit()
    await table.gm("/sheet item sheet:Aegis name:Patch heal:10")
    panel = await chooser(table.ana)
    assert panel.private
    assert list(panel.choices) == [
        "Attack: Energy rifle",
        *("Trip", "Disarm", "Grapple", "Sunder a weapon"),
        *("Throw: Scenery", "Throw: Energy rifle", "Hack from a distance", "Hack by contact", "Work on a task"),
        *("Use Patch", "Move", "Pass", "Speak", "End turn", "React", "Eject", "Flee", "Surrender"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["cybersuit", "ronde", "fleet"])
async def test_every_line_of_the_chooser_is_accepted_with_its_prose(table, game):
    await getattr(table, game)()
    labels = (await chooser(table.ana)).choices
    assert len(labels) > 5
    for label in labels:
        form = await table.ana.pick(label, await chooser(table.ana))
        whom = {"targets": form.fields["targets"][0].lstrip("*")} if "targets" in form.fields else {}
        assert not (await table.ana.submit(form, say=f"For {len(label)}!", **whom)).refused, label
        assert table.posts()[-1].content == f"For {len(label)}!", label
        await table.gm("/undo steps:1")


async def test_a_throw_takes_several_targets_and_a_task_its_check(table):
    await table.cybersuit(drones=3)
    await table.gm("/init set unit:Aegis extra:true")
    table.dice(d20=[15, 10], d6=[2])
    await table.ana.submit(
        await table.ana.pick("Throw: Scenery", await chooser(table.ana)), targets=["Drone 1", "Drone 3"]
    )
    assert [(await table.unit(f"Drone {n}"))["hp"] for n in (1, 2, 3)] == [90, 100, 90]
    await table.ana.submit(
        await table.ana.pick("Work on a task", await chooser(table.ana)), what="the door", check="Power"
    )
    assert "the door" in table.last.content
    assert "d20 (10) + 8 = 18" in table.last.content


@pytest.mark.parametrize("flaw", ["used value:1", "broken value:yes"])
async def test_the_attack_form_offers_the_weapon_that_works(table, flaw):
    await table.cybersuit()
    await table.gm("/sheet weapon sheet:Aegis name:Missile damage:10 ammo:1")
    await table.gm(f"/sheet edit sheet:Aegis gear:Missile field:{flaw}")
    form = await table.ana.click("Attack")
    assert form.fields["weapon"] == ["*Energy rifle"]
    assert not (await table.ana.submit(form)).refused


async def test_a_disarmed_suit_is_told_so_and_picks_its_weapon_up(table):
    await table.cybersuit()
    await table.ana("/turn end")
    table.dice(d20=[20, 1])
    await table.gm("/attack target:Aegis intent:disarm end:true")
    assert "🌀 **Aegis**: dropped: Energy rifle" in table.last.content
    panel = await table.ana.click("Attack")
    assert "has dropped a weapon" in panel.text
    assert not any(label.startswith("Attack") for label in panel.choices)
    await table.ana.submit(await table.ana.pick("Pick up: Energy rifle", panel))
    assert (await table.ana.click("Attack")).dialog


async def test_no_form_aims_at_an_ally_by_default(table):
    await table.cybersuit(drones=2)
    await table.gm("/init set unit:Drone 2 side:party")
    assert (await table.ana.click("Attack")).fields["self"] == ["*Drone 1 ▰▰▰▰▰", "Drone 2 (ally) ▰▰▰▰▰"]
    await table.gm("/init remove unit:Drone 1")
    panel = await table.ana.click("Attack")
    assert "No enemy is left" in panel.text
    assert (await table.ana.pick("Attack: Energy rifle", panel)).fields["targets"] == ["Drone 2 (ally) ▰▰▰▰▰"]


async def test_an_item_asks_for_whom_in_the_chooser_and_in_the_declaration(table):
    await table.ronde()
    await table.gm("/sheet item sheet:Léa name:Medkit heal:20 uses:1")
    await table.gm("/init add sheet:Merc side:party")
    await table.gm("/damage target:Merc 2 amount:50")
    form = await table.ana.pick("Use Medkit", await chooser(table.ana))
    assert form.fields["targets"] == ["Merc 2 (ally) ▰▰▱▱▱", "Léa ▰▰▰▰▰", "Merc ▰▰▰▰▰"]
    await table.ana.submit(await table.ana.click("Declare"), self="Use Medkit on Merc 2")
    await table.gm("/round next force:true")
    assert (await table.unit("Merc 2"))["hp"] == 70


async def test_a_crowd_is_paged_and_its_last_unit_can_be_reached(table):
    await table.cybersuit(drones=60, begin=False)
    await table.gm("/init set unit:Aegis initiative:99")
    await table.gm("/init begin")
    assert len((await table.ana.click("Attack")).fields["self"]) == 25
    panel = await chooser(table.ana)
    assert len(panel.choices) == 25
    assert "Eject" in (await table.ana.click("▶ 2/2", panel)).choices
    table.dice(d20=15, d8=1)
    form = await table.ana.pick("Attack: Energy rifle (targets 51 to 60)", await chooser(table.ana))
    last = form.fields["targets"][-1]
    await table.ana.submit(form, targets=last)
    assert (await table.unit(last.rpartition(" ")[0]))["hp"] == 64
    units = await chooser(table.gm)
    assert (len(units.choices), list(units.buttons)) == (25, ["▶ 2/3"])


async def test_the_chooser_never_shows_a_player_a_hidden_unit(table):
    await table.cybersuit()
    await table.gm("/init add sheet:Drone count:30 hidden:true")
    panel = await chooser(table.ana)
    assert (await table.ana.pick("Trip", panel)).fields["targets"] == ["*Drone ▰▰▰▰▰"]
    assert "no unit" in (await chooser(table.bob)).text


async def test_a_choice_that_has_lapsed_shows_what_is_left(table):
    await table.cybersuit()
    panel = await chooser(table.ana)
    await table.ana("/attack target:Drone")
    left = await table.ana.pick("Trip", panel)
    assert "can no longer be done" in left.text
    assert "Trip" not in left.choices


async def test_a_ship_launches_as_many_as_its_captain_says(table):
    await table.fleet()
    form = await table.ana.pick("Recall craft", await chooser(table.ana))
    assert (form.fields["fighters"], form.fields["bombers"]) == ("400", "20")
    assert "between 0 and 400" in (await table.ana.submit(form, fighters="401")).text
    await table.ana.submit(await table.ana.pick("Recall craft", await chooser(table.ana)), fighters="150", bombers="")
    assert "recall 150 fighters" in table.last.content
