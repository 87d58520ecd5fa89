"""`/help`, `/inbox` and the notices say what this player can really do."""

import pytest


async def test_help_lists_what_can_be_done_and_why_not_the_rest(table):
    await table.cybersuit()
    await table.gm("/condition add unit:Aegis name:grappled")
    await table.gm("/sheet weapon sheet:Aegis name:Missile damage:10 ammo:0")
    text = (await table.ana("/help")).text
    assert "can now: Attack, Manoeuvre, Throw, Hack, Work on a task, Pass, Speak" in text
    assert "is grappled" in text
    assert "(Missile) is out of ammunition" in text


async def test_a_dying_suits_player_is_told_to_eject_everywhere(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:200")
    for command in ("/help", "/inbox", "/catchup"):
        answer = await table.ana(command)
        assert "Eject now, or wait for the GM" in answer.text, command
        assert "/orders" not in answer.text
    assert "waits for a GM's decision" in await table.ana.refused("/init join")
    await table.ana.click("Eject", await table.ana("/inbox"))
    assert "Nothing waits" in (await table.ana("/inbox")).text
    assert "Wait for the GM" in (await table.ana("/help")).text


async def test_the_same_between_fights(table):
    await table.cybersuit()
    await table.gm("/init end")
    await table.gm("/damage target:Aegis amount:200")
    assert "Eject now" in (await table.ana("/inbox")).text
    await table.ana.click("Eject", await table.ana("/help"))
    assert "The pilot got out" in (await table.gm.click("Approve")).text


async def test_after_a_death_help_leads_to_a_new_character(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:200")
    await table.gm.click("Approve")
    answer = await table.ana("/help")
    assert "make a new character" in answer.text
    assert (await table.ana.click("Join", answer)).dialog


@pytest.mark.parametrize("command", ["/help", "/catchup"])
async def test_the_gm_is_shown_a_players_death_before_anything_else(table, command):
    await table.cybersuit(drones=2)
    await table.ana("/damage target:Drone 2 amount:5")
    await table.gm("/damage target:Drone 1 amount:200")
    await table.gm("/damage target:Aegis amount:200")
    answer = await table.gm(command)
    assert "⚖️ **Aegis**'s fate" in answer.text.rpartition("2 decisions wait for the GM")[0][-300:]
    await table.gm.click("Approve: Aegis's death", answer)
    assert table.said("**Aegis** is destroyed") == 1
    await table.gm.submit(await table.gm.click("Refuse: Drone 1's death", await table.gm(command)))
    assert "**Drone 2**" in (await table.gm("/help")).text.splitlines()[1]
    assert "Approve: request for Drone 2" in (await table.gm(command)).buttons
    assert not any(label.startswith("Approve") for label in (await table.bob(command)).buttons)


async def test_help_at_a_won_fight_warns_the_gm_and_lets_the_players_rest(table):
    await table.cybersuit()
    await table.gm("/damage target:Drone amount:200")
    answer = await table.gm("/help")
    assert "**Drone**'s fate" in answer.text and "Ending the fight approves the deaths of NPCs" in answer.text
    assert list(answer.buttons)[:2] == ["Approve: Drone's death", "Refuse: Drone's death"]
    await table.gm.click("Approve: Drone's death", answer)
    assert "Ending the fight approves" not in (await table.gm("/help")).text
    answer = await table.ana("/help")
    assert "The GM can end it" in answer.text and "your turn" not in answer.text
    assert list(answer.buttons) == ["Post in character", "More…", "More commands"]


async def test_between_fights_the_gms_help_leads_to_a_waiting_death(table):
    await table.cybersuit()
    await table.gm("/init end")
    assert "Open the desk" not in (await table.gm("/help")).buttons
    await table.gm("/damage target:Aegis amount:200")
    answer = await table.gm("/help")
    assert "**Aegis**'s fate" in answer.text
    await table.gm.click("Approve: Aegis's death", answer)
    assert table.said("**Aegis** is destroyed") == 1


async def test_when_both_sides_are_down_help_says_so_and_offers_no_end_that_would_be_refused(table):
    await table.cybersuit()
    await table.gm("/damage target:Drone amount:200")
    await table.gm("/damage target:Aegis amount:200")
    text = (await table.gm("/help")).text
    assert "Nobody can fight on" in text and "/init end" not in text


async def test_a_notice_follows_the_pilot_and_the_decision(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:200")

    def notice():
        return next(message for message in table.public() if "'s fate" in message.content)

    await table.restart()
    await table.ana.click("Eject")
    assert "The pilot has ejected" in notice().content
    assert [button.label for button in notice().components[0].children] == ["Approve", "Refuse"]
    await table.gm.click("Approve")
    assert ("fate was in" in notice().content, notice().components) == (True, [])
    assert "the pilot is alive" in (await table.bob("/status")).text
    assert "I made it" in (await table.ana("/action speak say:I made it")).text
    assert "the pilot is alive" in (await table.gm("/init end")).text


async def test_a_wings_player_finds_it_in_the_inbox_until_it_has_an_order(table):
    await table.fleet()
    await table.gm("/init set unit:Aube controller:bob wing:bombers")
    inbox = await table.bob("/inbox")
    assert "orders for **Aube**'s bombers" in inbox.text
    await table.bob.submit(await table.bob.click("Declare", inbox), bombers="Hold")
    assert "Nothing waits" in (await table.bob("/inbox")).text


async def test_the_craft_of_a_lost_ship_are_shown_and_take_orders(table):
    await table.fleet()
    await table.gm("/damage target:Aube amount:1000")
    assert table.said("**Aube**'s hull gives way") == 1
    await table.gm.click("Approve")
    assert "still flying: 400 fighters" in (await table.ana("/status")).text
    assert "its craft fly on" in next(m.content for m in reversed(table.public()) if "▶️" in m.content)
    assert not table.said("Only one side")
    assert "orders for **Aube**'s fighters" in (await table.ana("/inbox")).text
    form = await table.ana.click("Declare")
    assert list(form.fields) == ["fighters", "bombers", "say"]
    await table.ana.submit(form)
    assert table.said("hull with its bombers") == 1
