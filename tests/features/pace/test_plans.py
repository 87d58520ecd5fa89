"""What is confirmed is what is played, or its player is told why not."""

import pytest

from tests.prepared import prepared
from tests.table import buttons_of


@pytest.fixture
@prepared
async def waiting(table):
    """It is the drones' turn, and Aegis's comes next."""
    await table.cybersuit(drones=2)
    await table.ana("/turn end")
    return table


async def drones_pass(table):
    await table.gm("/turn end unit:Drone 1")
    return (await table.gm("/turn end unit:Drone 2")).text


async def test_a_plan_hits_the_disabled_suit_that_it_named(waiting):
    await waiting.gm("/damage target:Drone 2 amount:100")
    await waiting.ana("/orders set target:Drone 2")
    waiting.dice(d20=15, d8=1)
    await waiting.gm("/turn end")
    assert [(await waiting.unit(name))["hp"] for name in ("Drone 1", "Drone 2")] == [100, -36]


async def test_a_plan_says_so_when_it_falls_back(waiting):
    await waiting.ana("/orders set target:Drone 2 say:For the second")
    await waiting.gm("/init remove unit:Drone 2")
    assert "can no longer be attacked" in (await waiting.gm("/turn end")).text
    assert not waiting.said("For the second")
    assert "> For the second" in (await waiting.ana("/catchup")).text


@pytest.mark.parametrize(
    ("lines", "confirmed"),
    [
        (["target:Drone 1 to:bridge say:Both"], "move · bridge, then attack **Drone 1**"),
        (["do:move to:bridge say:Run", "target:Drone 1 say:Both"], "move · bridge, then attack **Drone 1**"),
        (["target:Drone 1 say:Both", "do:move to:bridge say:Run"], "(if gone: attack the weakest), then move · bridge"),
    ],
)
async def test_a_move_and_an_attack_are_both_played(waiting, lines, confirmed):
    for line in lines:
        answer = await waiting.ana(f"/orders set {line}")
    assert confirmed in answer.text
    waiting.dice(d20=15, d8=1)
    played = await drones_pass(waiting)
    assert all(line.partition("say:")[2] in played for line in lines)
    assert ((await waiting.unit("Aegis"))["place"], (await waiting.unit("Drone 1"))["hp"]) == ("bridge", 64)


async def test_a_plan_that_is_replaced_is_named_and_its_prose_handed_back(waiting):
    await waiting.ana("/orders set target:Drone 1 say:For the first")
    answer = await waiting.ana("/orders set target:Drone 2")
    assert "No longer planned for **Aegis**: attack **Drone 1**" in answer.text
    assert "> For the first" in answer.text


async def test_with_two_suits_the_second_click_plans_for_the_second(waiting):
    await waiting.gm("/sheet suit name:Bolt power:1 mobility:1 defense:1", owner=waiting.ana.actor)
    waiting.dice(d20=20)
    await waiting.gm("/init add sheet:Bolt")
    answers = [await waiting.ana.submit(await waiting.ana.click("Attack"), say=say) for say in ("One", "Two")]
    assert [answer.text.split("'s next move")[0] for answer in answers] == ["📋 **Aegis**", "📋 **Bolt**"]


async def test_a_disarm_is_confirmed_and_played_as_one(waiting):
    refusal = await waiting.ana.tries("/attack target:Drone 1 intent:disarm bonus:3")
    assert (
        "disarm **Drone 1** (if gone: disarm the weakest) · + 3 bonus"
        in (await waiting.ana.click("Do it when my turn comes", refusal)).text
    )
    waiting.dice(d20=[10, 12])
    assert "disarms **Drone 1**" in await drones_pass(waiting)


async def test_a_move_is_planned_by_button(waiting):
    form = await waiting.ana.pick("Move when my turn comes", await waiting.ana.click("More…"))
    await waiting.ana.submit(form, to="the ridge")
    assert "moves: the ridge" in await drones_pass(waiting)


@pytest.mark.parametrize("ruling", ["/damage target:Aegis amount:150", "/init remove unit:Aegis", "/init end"])
async def test_a_plan_that_cannot_come_lapses_and_its_prose_goes_back(waiting, ruling):
    await waiting.ana("/orders set do:move to:bridge say:An old post")
    assert "An old post" not in (await waiting.gm(ruling)).text
    notice = next(message for message in waiting.public() if "was not used" in message.content)
    assert waiting.ana.id in {user.id for user in notice.mentions}
    assert "> An old post" in (await waiting.ana("/catchup")).text
    assert "An old post" not in (await waiting.bob("/log show")).text


async def test_a_lapsed_plan_does_not_fire_after_a_heal(waiting):
    await waiting.ana("/orders set do:move to:bridge say:An old post")
    await waiting.gm("/damage target:Aegis amount:150")
    await waiting.gm("/heal target:Aegis")
    await drones_pass(waiting)
    assert (waiting.said("An old post"), (await waiting.state())["turn"]) == (0, "Aegis")


async def test_a_held_suit_says_why_it_did_not_move(waiting):
    await waiting.ana("/orders set do:move to:bridge say:I run")
    waiting.dice(d20=[20, 1])
    await waiting.gm("/action manoeuvre kind:grapple target:Aegis")
    played = await drones_pass(waiting)
    assert "is held in a grapple" in played
    assert "I run" not in played
    assert "I run" in (await waiting.ana("/catchup")).text


async def test_an_option_that_will_not_be_played_is_named(table):
    await table.ronde(begin=False)
    answer = await table.ana("/orders set target:Merc to:the roof")
    assert "`to` has no effect" in answer.text
    assert "roof" not in answer.text
    assert "`target` has no effect" in (await table.ana("/orders set do:pass target:Merc")).text
    assert "`target`" in await table.ana.refused("/orders set fallback:pass")


async def test_a_turn_that_times_out_after_an_attack_is_not_a_pass(table):
    await table.cybersuit()
    await table.ana("/attack target:Drone")
    await table.ana("/action pass")
    assert (await table.state())["events"][-1]["kind"] == "turn-ended"


async def test_the_form_reopens_on_the_plan(waiting):
    await waiting.ana.click(
        "Do it when my turn comes", await waiting.ana.tries("/attack target:Drone 2 bonus:3 say:Mine")
    )
    form = await waiting.ana.click("Attack")
    assert (form.fields["self"][1], form.fields["say"]) == ("*Drone 2 ▰▰▰▰▰", "Mine")
    assert (
        await waiting.ana.submit(form)
    ).text == "📋 **Aegis**'s next move: attack **Drone 2** (if gone: attack the weakest) · + 3 bonus"


async def test_the_last_of_a_crowd_can_be_planned_by_button(waiting):
    await waiting.gm("/init add sheet:Drone count:28")
    first = (await waiting.ana.click("Attack")).fields["self"]
    form = await waiting.ana.pick("Attack when my turn comes (targets 26 to 30)", await waiting.ana.click("More…"))
    last = form.fields["self"][-1]
    assert last not in first
    assert f"attack **{last.rpartition(' ')[0]}**" in (await waiting.ana.submit(form, self=last)).text


async def test_a_held_suit_has_no_move_to_click_or_to_order(waiting):
    waiting.dice(d20=[20, 1])
    await waiting.gm("/action manoeuvre kind:grapple target:Aegis")
    assert "🌀 **Aegis**: grappled · held by Drone 1" in await drones_pass(waiting)
    assert "Move" not in buttons_of(waiting.last)
    assert "is grappled" in await waiting.ana.refused("/orders set do:move to:roof")


async def test_an_old_button_does_not_withdraw_a_newer_plan(table):
    await table.cybersuit()
    await table.ana("/turn end")
    await table.ana("/orders set do:pass")
    old = await table.ana("/orders show")
    await table.ana("/orders set target:Drone")
    assert (await table.ana.click("Withdraw the move", old)).refused
    shown = await table.ana("/orders show")
    assert "Drone" in shown.text
    await table.restart()
    await table.ana.click("Withdraw the move", shown)
    assert "Nothing is planned" in (await table.ana("/orders show")).text
