"""Orders, the GM's one click, reminders and deadlines, in virtual time."""

import pytest


async def deadline(table, after="36h", then=None):
    await table.gm(f"/campaign set setting:deadline value:{after}")
    if then:
        await table.gm(f"/campaign set setting:on-deadline value:{then}")


def pinged(message):
    return {user.id for user in message.mentions}


async def test_a_block_is_pinged_together_and_acts_in_any_order(table):
    await table.cybersuit(drones=2, begin=False)
    await table.bob("/sheet suit name:Kite power:1 mobility:4 defense:4")
    await table.bob("/init join")
    await table.gm("/campaign set setting:turns value:block")
    table.dice(d20=[20, 2, 1, 19])
    await table.gm("/init begin")
    notice = table.last
    assert pinged(notice) == {table.ana.id, table.bob.id}
    await table.bob.click("End turn", notice)
    assert (await table.bob.click("End turn")).refused
    await table.ana.click("End turn")
    assert (await table.state())["waiting"] == ["Drone 1", "Drone 2"]


async def test_an_attack_out_of_turn_can_be_queued_with_its_prose(table):
    await table.cybersuit()
    await table.ana("/turn end")
    refusal = await table.ana.tries("/attack target:Drone bonus:1 say:For *Ys*, @all!")
    assert refusal.refused
    await table.restart()
    assert (await table.ana.click("Do it when my turn comes", refusal)).private
    assert not table.said("Ys")
    table.dice(d20=12, d8=6)
    text = (await table.gm("/turn end")).text
    assert "For *Ys*" in text
    assert "+ 1 bonus" in text
    assert ((await table.unit("Drone"))["hp"], (await table.state())["turn"]) == (44, "Drone")


async def test_the_attack_button_posts_ahead_out_of_turn(table):
    await table.cybersuit(drones=2)
    await table.ana("/turn end")
    await table.ana.submit(await table.ana.click("Attack"), self="Drone 2", say="Later.")
    assert "next move: attack **Drone 2**" in (await table.ana("/status unit:Aegis")).text
    assert "next move" not in (await table.bob("/status unit:Aegis")).text
    await table.ana("/orders clear")
    await table.gm("/gm run")
    assert (await table.state())["turn"] == "Aegis"


async def test_one_click_plays_the_npcs_and_one_undo_takes_it_back(table):
    await table.cybersuit(drones=3)
    await table.gm("/orders set unit:Drone 3 do:move to:the gate")
    await table.ana("/turn end")
    table.dice(d20=[15, 15], d8=[1, 1])
    await table.gm.click("Play NPCs")
    assert ((await table.unit("Aegis"))["hp"], (await table.unit("Drone 3"))["place"]) == (132, "the gate")
    await table.gm("/undo")
    assert ((await table.unit("Aegis"))["hp"], (await table.state())["turn"]) == (150, "Drone 1")


async def test_one_reminder_for_each_wait_across_restarts(table):
    await table.cybersuit()
    await table.wait(23)
    await table.restart()
    assert table.said("Reminder") == 0
    await table.wait(1)
    assert (table.said("Reminder"), pinged(table.last)) == (1, {table.ana.id})
    await table.restart()
    await table.wait(200)
    assert table.said("Reminder") == 1
    await table.ana.click("End turn")
    await table.wait(24)
    assert (table.said("Reminder"), pinged(table.last)) == (2, {table.gm.id})


async def test_a_user_can_opt_out_of_reminders(table):
    await table.ronde()
    await table.wait(24)
    await table.ana.click("Stop reminding me")
    await table.gm("/round next force:true")
    await table.wait(48)
    assert table.said("Reminder") == 1
    await table.ana("/reminders")
    await table.gm("/round next force:true")
    await table.wait(24)
    assert table.said("Reminder") == 2


async def test_no_timer_approves_a_death_or_ends_the_gms_round(table):
    await table.ronde()
    await deadline(table, "1h")
    await table.gm("/damage target:Léa amount:100")
    await table.wait(24 * 30)
    state = await table.state()
    assert (state["round"], state["pending"]) == (1, [{"kind": "death", "unit": "Léa"}])
    assert table.said("1 decision waits") == 1
    assert table.said("Reminder: Only one side can still fight") == 1


@pytest.mark.parametrize(
    ("policy", "hp", "turn"), [("", 44, "Drone"), ("pass", 100, "Drone"), ("ask-gm", 100, "Aegis")]
)
async def test_what_happens_at_the_deadline(table, policy, hp, turn):
    await table.cybersuit()
    await deadline(table, then=policy)
    await table.ana("/orders set when:late")
    assert f"<t:{int(table.env.now().timestamp()) + 36 * 3600}:R>" in table.tracker
    table.dice(d20=12, d8=6)
    await table.wait(35)
    await table.restart()
    assert (await table.state())["turn"] == "Aegis"
    await table.wait(1)
    assert ((await table.unit("Drone"))["hp"], (await table.state())["turn"]) == (hp, turn)
    assert pinged(table.last) == {table.gm.id}


async def test_the_gm_enforces_a_deadline_with_one_click(table):
    await table.ronde()
    await deadline(table, then="ask-gm")
    await table.wait(36)
    question = table.last
    assert (await table.ana.click("Make them pass")).refused
    await table.gm.click("Make them pass")
    assert (await table.gm.click("Make them pass", question)).refused
    assert (await table.state())["waiting"] == ["Merc"]


async def test_a_deadline_set_too_late_gives_a_grace_period(table):
    await table.cybersuit()
    await table.wait(240)
    await deadline(table, "24h")
    assert (table.said("may still play"), pinged(table.last)) == (1, {table.ana.id})
    await table.wait(11)
    assert (await table.state())["turn"] == "Aegis"
    await table.wait(1)
    assert ((state := await table.state())["round"], state["turn"]) == (1, "Drone")


async def test_automatic_play_stops_after_two_rounds_and_resumes_with_a_person(table):
    await table.cybersuit()
    await deadline(table, "1h", "pass")
    await table.wait(500)
    assert ((await table.state())["round"], table.said("automatic moves stop")) == (3, 1)
    await table.ana("/turn end")
    await table.wait(1)
    assert (await table.state())["round"] == 4


async def test_an_absent_player_is_not_waited_for(table):
    await table.cybersuit()
    await table.ana("/orders set when:late do:move to:cover")
    await table.ana("/away for:3 jours")
    assert ((await table.unit("Aegis"))["place"], (await table.state())["turn"]) == ("cover", "Drone")
    await table.gm("/turn end")
    assert ((state := await table.state())["round"], state["turn"]) == (2, "Drone")
    await table.wait(72)
    await table.gm("/turn end")
    assert (await table.state())["turn"] == "Aegis"


async def test_a_pause_stops_the_clock_and_every_wait_then_starts_afresh(table):
    await table.cybersuit()
    await deadline(table)
    await table.wait(20)
    await table.gm("/campaign pause")
    assert "paused" in table.tracker
    await table.wait(1000)
    await table.gm("/campaign resume")
    await table.wait(23)
    assert table.said("Reminder") == 0
    await table.wait(13)
    assert (table.said("Reminder"), (await table.state())["turn"]) == (1, "Drone")


async def test_orders_posted_after_attacking_are_for_the_next_turn(table):
    await table.cybersuit()
    table.dice(d20=[2, 2])
    await table.ana("/attack target:Drone")
    await table.ana("/orders set target:Drone say:Again!")
    await table.ana("/turn end")
    assert not table.said("Again!")
    assert "Again!\n💨 **Aegis** misses **Drone**" in (await table.gm("/turn end")).text


async def test_a_captains_orders_to_attack_fire_the_cannons(table):
    await table.fleet()
    await table.ana("/action recall")
    await table.gm("/round next force:true")
    await table.ana("/orders set target:Hydre")
    assert table.said("**Aube** declares: attack **Hydre**'s hull with its cannons") == 1


async def test_undo_wins_a_player_no_time(table):
    await table.cybersuit()
    await deadline(table, "2h")
    await table.wait(1.5)
    await table.ana("/turn end")
    await table.ana("/undo")
    await table.wait(0.5)
    assert (await table.state())["turn"] == "Drone"


async def test_a_latecomer_gets_the_whole_time(table):
    await table.ronde()
    await deadline(table, "2h")
    await table.bob("/sheet person name:Marc weight:80")
    await table.wait(1.5)
    await table.gm("/init add sheet:Marc")
    await table.wait(1.5)
    assert "Marc" in (await table.state())["waiting"]
