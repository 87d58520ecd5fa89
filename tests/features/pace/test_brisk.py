"""A round a day: sides, automatic NPCs, whole turns posted ahead, and who is pinged."""

import pytest

from tests.prepared import prepared
from tests.table import buttons_of, text_of


@prepared
async def brisk(table, game="cybersuit", foes=2):
    """Ana, the first foe, Bob, the second."""
    if game == "cybersuit":
        await table.cybersuit(drones=foes, begin=False)
        await table.bob("/sheet suit name:Brisa power:8 mobility:4 defense:6")
    else:
        await table.ronde(begin=False)
        await table.gm("/init add sheet:Merc")
        await table.bob("/sheet person name:Brisa weight:50")
    await table.bob("/init join")
    await table.gm("/campaign pace style:brisk")
    table.dice(d20=[20, *[15, 1][:foes], 10])
    await table.gm("/init begin")


def pings(table, player):
    return sum(player.id in [user.id for user in message.mentions] for message in table.public())


@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_a_round_is_one_form_from_each_player_and_one_post_for_the_npcs(table, game):
    await brisk(table, game)
    before = pings(table, table.gm)
    for round_ in (1, 2):
        for player in (table.bob, table.ana):
            table.dice(d20=[1] * 4, d10=[2] * 4)
            form = await player.click("Attack" if game == "cybersuit" else "Declare")
            await player.submit(form, say="Go!", **{"to": f"ridge {round_}"} if game == "cybersuit" else {})
        assert text_of(table.last).count(" misses ") == (2 if game == "cybersuit" else 4)
        assert all(
            f"misses **{name}**" in text_of(table.last) for name in ("Brisa", "Aegis" if game == "cybersuit" else "Léa")
        )
    assert (await table.state())["round"] == 3
    assert pings(table, table.gm) == before


async def test_a_gms_undo_takes_back_the_npcs_alone_and_they_wait_for_that_turn(table):
    await brisk(table)
    await table.bob("/turn end")
    table.dice(d20=[15, 15, 15], d8=[1, 1, 1])
    await table.ana("/attack target:Drone 1 to:the ridge")
    await table.ana.refused("/undo")
    await table.gm("/undo")
    await table.wait(1)
    state = await table.state()
    assert ([unit["hp"] for unit in state["units"]], state["waiting"]) == ([150, 150, 64, 100], ["Drone 1", "Drone 2"])
    await table.gm("/turn end unit:Drone 1")
    assert (await table.state())["waiting"] == ["Drone 2"]
    await table.gm("/turn end")
    await table.bob("/turn end")
    await table.ana("/turn end")
    assert (await table.state())["round"] == 3


async def test_a_gm_gives_an_automatic_npc_a_line_and_a_move(table):
    await brisk(table)
    await table.gm("/orders set unit:Drone 2 do:flee when:turn say:Not for this pay.")
    await table.bob("/turn end")
    await table.ana("/turn end")
    assert (table.posts()[-1].author.name, table.posts()[-1].content) == ("Drone 2", "Not for this pay.")
    assert (await table.unit("Drone 2"))["status"] == "out"


@pytest.mark.parametrize(
    ("line", "plan", "played"),
    [
        (
            "/action task what:Cut the *cable* check:power to:the mast",
            "the mast, then Work on a task · Cut the \\*cable\\* · Power",
            "works on a task",
        ),
        (
            "/action throw target:Drone 1, Drone 2 bonus:2",
            "**Drone 1** and **Drone 2** (if gone: the weakest enemy) · + 2 bonus",
            "thrown",
        ),
        ("/action hack target:Drone 2 remote:false", "Hack by contact → **Drone 2**", "hack"),
        ("/action manoeuvre kind:grapple target:Drone 1", "Grapple → **Drone 1**", "grapple"),
        ("/attack target:Drone 2 intent:disarm to:the door", "the door, then disarm **Drone 2**", "disarm"),
        ("/action move to:the door", "move · the door", "moves: the door"),
        ("/action use item:Patch", "Use Patch", "uses Patch"),
        ("/action flee", "Flee", "flees"),
        ("/action pass", "pass", "passes"),
    ],
)
async def test_any_action_typed_out_of_turn_can_be_kept(table, line, plan, played):
    await table.cybersuit(drones=2)
    await table.gm("/sheet item sheet:Aegis name:Patch heal:1")
    await table.ana("/turn end")
    early = await table.ana.tries(line, say="Wait for it.\n-# `bonus` 9")
    assert early.refused
    assert plan in (await table.ana.click("Do it when my turn comes", early)).text
    table.dice(d20=[1, 1])
    await table.gm("/gm run")
    (post,) = table.posts()
    assert post.content.startswith("Wait for it.") and played in text_of(post) and "+ 9" not in text_of(post)


async def test_a_plan_is_made_read_changed_and_withdrawn_by_buttons(table):
    await table.cybersuit(drones=2)
    await table.ana("/turn end")
    await table.ana("/orders set do:pass when:late")
    form = await table.ana.pick("Trip, when my turn comes", await table.ana.click("More…"))
    await table.ana.submit(form, targets="Drone 2", to="the pit", say="Down!")
    shown = await table.ana.click("Aegis's plan", await table.ana("/inbox"))
    assert shown.text == (await table.ana("/orders show")).text
    assert "the pit, then Trip → **Drone 2**" in shown.text and "> Down!" in shown.text
    assert "Nothing is planned" in (await table.bob("/orders show")).text
    form = await table.ana.pick("Grapple, when my turn comes", await table.ana.click("Change", shown))
    changed = await table.ana.submit(form)
    assert "No longer planned for **Aegis**: Trip" in changed.text and "> Down!" in changed.text
    await table.ana.click("Withdraw the move", await table.ana("/orders show"))
    assert (await table.ana("/orders show")).text.endswith("standing orders: pass")


async def test_a_player_is_pinged_once_and_not_when_their_plan_answers(table):
    await table.ronde()
    await table.bob("/sheet person name:Brisa weight:50")
    await table.gm("/init add sheet:Brisa")
    assert [user.id for user in table.last.mentions] == [table.bob.id]
    await table.ana("/action pass")
    await table.ana("/orders set do:pass")
    await table.gm("/round next force:true")
    assert [user.id for user in table.last.mentions] == [table.bob.id]


async def test_nobody_is_chased_in_a_fight_that_is_won(table):
    await brisk(table, foes=1)
    await table.gm("/init add sheet:Drone hidden:true")
    await table.gm("/damage target:Drone amount:100")
    assert [user.id for user in table.last.mentions] == [table.gm.id]
    assert "End the fight" in buttons_of(table.last)
    seen, steps = len(table.public()), await table.steps()
    await table.wait(24 * 7)
    assert await table.steps() == steps
    assert "Nothing waits" in (await table.ana("/inbox")).text
    await table.ana("/turn end")
    await table.bob("/turn end")
    assert {user.id for message in table.public()[seen:] for user in message.mentions} == {table.gm.id}
    await table.gm("/init reveal")
    assert {user.id for user in table.last.mentions} == {table.ana.id, table.bob.id}


@pytest.mark.parametrize("choice", ["Mark away", "Play as an NPC", "Remove"])
@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_a_vanished_player_costs_two_deadlines_and_one_click(table, game, choice):
    await brisk(table, game)
    table.dice(d20=[1] * 20, d10=[2] * 20)
    for missed in range(2):
        assert table.said("missed") == 0 and (await table.state())["round"] == missed + 1
        await table.ana("/action pass")
        await table.wait(48.01)
    assert f"1. {choice}" in (await table.gm("/gm desk")).buttons
    assert (await table.ana.click(choice)).refused
    await table.gm.click(choice)
    await table.ana("/action pass")
    assert (await table.state())["round"] == 4
    assert "Nothing waits" in (await table.gm("/gm desk")).text


async def test_the_first_lobby_offers_the_two_styles_and_the_campaign_tells_its_pace(table):
    lobby = await table.gm("/init start system:ronde")
    assert "`npc-turns` to **auto**" in (await table.gm.click("Brisk", lobby)).text
    await table.gm("/undo")
    await table.gm("/init end")
    assert "Brisk" not in (await table.gm("/init start")).buttons
    await table.gm("/init end")
    await table.ronde()
    await table.wait(5)
    await table.gm("/round next force:true")
    shown = (await table.ana("/campaign show")).text
    assert "Waiting for **Léa** and **Merc**" in shown and "The last rounds took: 5 hours" in shown


async def test_a_plan_waits_in_a_fight_that_is_won_and_plays_if_it_goes_on(table):
    await brisk(table)
    await table.gm("/init add sheet:Drone hidden:true")
    await table.bob("/turn end")
    await table.bob("/orders set say:Again!")
    await table.gm("/damage target:Drone 1, Drone 2 amount:100")
    await table.ana("/turn end")
    assert ((await table.state())["round"], table.said("Again!")) == (2, 0)
    await table.gm("/init reveal")
    assert table.said("Again!")


async def test_prose_for_a_blow_that_is_never_struck_is_handed_back(table):
    await brisk(table)
    await table.ana("/turn end")
    await table.ana("/orders set target:Drone 1 to:ridge say:Fire!")
    await table.gm("/condition add unit:Aegis name:jammed")
    await table.bob("/turn end")
    assert not table.said("Fire!")
    assert (await table.ana("/catchup")).text.count("Fire!") == 1


async def test_a_fight_that_waits_only_on_the_absent_is_on_the_desk(table):
    await brisk(table)
    await table.bob("/away")
    before = pings(table, table.bob)
    await table.ana("/action flee")
    assert "Their players are away" in (await table.gm("/gm desk")).text
    assert pings(table, table.bob) == before


async def test_ronde_does_not_say_that_it_waits_for_automatic_npcs(table):
    await brisk(table, "ronde")
    assert table.tracker.count("Waiting for **Léa** and **Brisa**") == 1


async def test_a_player_whose_unit_the_gm_took_over_is_told_so(table):
    await brisk(table)
    await table.gm("/init set unit:Brisa", controller=table.cid.actor)
    assert "Someone else plays **Brisa**" in await table.bob.refused("/action pass")


async def test_a_plan_that_fails_as_soon_as_it_is_made_hands_its_prose_back(table):
    await brisk(table)
    await table.gm("/condition add unit:Aegis name:jammed")
    assert (await table.ana("/orders set target:Drone 1 fallback:ask say:Fire!")).text.count("Fire!") == 1


async def test_a_plan_that_opens_the_next_round_shows_what_it_declares(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    await table.ana("/orders set target:Merc say:Again!")
    await table.gm("/gm run")
    assert "declares" in text_of(table.posts()[-1])


async def test_a_round_waits_for_each_players_wing_until_the_deadline(table):
    await table.fleet()
    await table.gm("/init set unit:Aube controller:bob wing:fighters")
    await table.gm("/campaign pace style:brisk")
    await table.ana("/attack target:Hydre")
    assert "**Aube** (bombers)" in text_of(table.last)
    await table.ana("/turn end")
    await table.wait(25)
    assert "Waiting for **Aube** (fighters)" in text_of(table.last)
    assert "standing orders are played" in text_of(table.last)
    assert [user.id for user in table.last.mentions] == [table.bob.id]
    assert (await table.state())["round"] == 2
    table.dice(d10=[2, 2], d100=[50])
    await table.wait(24)
    assert table.said("Time is up for **Aube**'s fighters, which hold")
    assert (await table.state())["round"] == 3

    async def captain_plays():
        table.dice(d10=[2, 2], d100=[50])
        await table.ana("/turn end")
        return (await table.state())["round"]

    assert await captain_plays() == 3
    await table.wait(49)
    assert table.said("Rounds no longer wait for **Aube**'s fighters")
    assert await captain_plays() == 5
    await table.bob("/attack target:Hydre using:fighters part:cannons")
    assert [await captain_plays(), await captain_plays()] == [6, 6]


async def test_npcs_that_are_alone_say_why_they_wait(table):
    await table.ronde(begin=False)
    await table.gm("/init remove unit:Léa")
    await table.gm("/campaign pace style:brisk")
    await table.gm("/init begin")
    assert "Only one side is in the fight" in text_of(table.last)


async def test_the_inbox_alone_tells_that_a_sealed_declaration_has_lost_its_target(table):
    await brisk(table, "ronde")
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana("/attack target:Merc 2")
    await table.gm("/damage target:Merc 2 amount:500")
    inbox = await table.ana("/inbox")
    assert "has lost its target" in inbox.text
    assert not table.said("lost its target")
    await table.ana.submit(await table.ana.click("Declare", on=inbox))
    assert "has lost its target" not in (await table.ana("/inbox")).text
