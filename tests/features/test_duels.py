"""Fights between players, with no GM."""

import pytest

from tests.prepared import prepared
from tests.table import private_thread, text_of

DAY = 24


@prepared
async def rivals(table):
    """Ana's Léa and Bob's Marc, who have both fought, and Cid's Ivo, who has not."""
    await table.gm("/init start system:ronde")
    for player, name in ((table.ana, "Léa"), (table.bob, "Marc"), (table.cid, "Ivo")):
        await player(f"/sheet person name:{name} weight:60")
        await player(f"/sheet weapon sheet:{name} name:Pistol damage:30")
    for player, line in ((table.ana, "join"), (table.bob, "join"), (table.gm, "begin"), (table.gm, "end")):
        await player(f"/init {line}")


async def duel(table):
    await rivals(table)
    await table.ana("/attack target:Marc say:Draw.")
    return await table.bob.click("Accept")


def pinged(table, player, since=0):
    return sum(player.id in [user.id for user in message.mentions] for message in table.public()[since:])


async def test_the_first_dice_take_one_interaction_and_two_and_none_of_a_gm(table):
    await rivals(table)
    start = len(table.public())
    await table.ana("/attack target:Marc say:Draw.")
    assert pinged(table, table.bob, start) == 1 and "Pistol" in text_of(table.last) and not table.posts()
    form, rolled = await table.bob.click("Accept"), table.dice.rolled
    table.dice(d10=[6, 6])
    await table.bob.submit(form, self="Attack", say="Gladly.")
    assert table.dice.rolled > rolled and (await table.state())["round"] == 2
    assert [(post.author.name, post.content) for post in table.posts()] == [("Léa", "Draw."), ("Marc", "Gladly.")]
    await table.bob("/action surrender")
    assert (await table.state())["phase"] == "ended" and not pinged(table, table.gm, start)
    assert table.said("The duel goes to **Léa**")


async def test_a_death_waits_for_one_click_of_a_gm_and_then_the_duel_ends(table):
    await rivals(table)
    await table.gm("/sheet weapon sheet:Léa name:Rifle damage:500")
    await table.ana("/attack target:Marc weapon:Rifle")
    await table.bob.click("Accept")
    table.dice(d10=[9, 2])
    await table.bob("/attack target:Léa")
    await table.wait(30 * DAY)
    assert ((await table.state())["phase"], (await table.unit("Marc"))["status"]) == ("running", "dying")
    assert (await table.ana.click("Approve")).refused and "waits for a GM" in await table.ana.refused("/init end")
    await table.gm.click("Approve")
    assert ((await table.state())["phase"], (await table.unit("Marc"))["status"]) == ("ended", "dead")


async def test_a_duel_by_turns_plays_the_challengers_attack_on_their_turn(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet suit name:Aegis power:8 mobility:4 defense:6")
    await table.bob("/sheet suit name:Kestrel power:6 mobility:7 defense:4")
    await table.ana("/attack target:Kestrel say:Have at you.")
    assert "No GM has seen this sheet" in text_of(table.last)
    table.dice(d20=[20, 1, 19])
    await table.bob.click("Accept")
    assert [post.content for post in table.posts()] == ["Have at you."]
    await table.bob("/action surrender")
    await table.ana("/sheet edit sheet:Aegis field:power value:9")
    assert not table.said("Request from"), "a duel vouches for no sheet"


@pytest.mark.parametrize(("how", "hours"), [("Decline", 7 * DAY), ("withdraw", DAY), ("lapse", 3 * DAY)])
async def test_a_challenge_that_ends_hands_its_prose_back_and_starts_a_truce(table, how, hours):
    await rivals(table)
    await table.ana("/attack target:Marc say:Draw.")
    assert "still waits" in await table.ana.refused("/attack target:Ivo")
    if how == "withdraw":
        assert "Draw." in (await table.ana.click("Withdraw the challenge", await table.ana("/inbox"))).text
    else:
        await (table.wait(3 * DAY + 0.1) if how == "lapse" else table.bob.click(how))
        assert "Draw." in (await table.ana("/catchup")).text
    await table.wait(hours - 1)
    assert "lately" in await table.ana.at(await table.thread("alley")).refused("/attack target:Marc")
    await table.wait(2)
    await table.ana("/attack target:Marc")


async def test_only_its_target_accepts_and_only_the_sheet_that_was_shown(table):
    await rivals(table)
    await table.cid("/attack target:Marc say:Draw.")
    assert (await table.ana.click("Accept")).refused and (await table.cid.click("Accept")).refused
    await table.cid("/sheet weapon sheet:Ivo name:Cannon damage:900")
    await table.bob.click("Accept")
    assert table.said("one of the sheets has changed") and (await table.state())["phase"] == "ended"


async def test_who_cannot_be_challenged(table):
    await rivals(table)
    assert "your own" in await table.ana.refused("/attack target:Léa")
    assert "`bonus`" in await table.ana.refused("/attack target:Marc bonus:3")
    thread = await private_thread(table, table.ana)
    assert "cannot read" in await table.ana.at(thread).refused("/attack target:Marc")
    await table.bob("/away for:2 weeks")
    assert (await table.ana.refused("/attack target:Marc say:Draw.")).endswith("Draw.")
    await table.gm("/campaign set setting:duels value:off")
    assert "duels are off" in await table.ana.refused("/attack target:Ivo")


async def test_open_duels_begin_at_once_for_a_vouched_sheet_once_a_week(table):
    await rivals(table)
    await table.gm("/campaign set setting:duels value:open")
    await table.cid("/attack target:Marc")
    assert not table.said("A duel begins")
    await table.ana("/attack target:Marc")
    assert table.said("A duel begins") == 1
    await table.bob("/action surrender")
    await table.ana("/attack target:Marc")
    inbox = await table.bob("/inbox")
    assert table.said("A duel begins") == 1 and "Accept" not in inbox.buttons
    shown = await table.bob.click("See the challenge", inbox)
    assert "Pistol" in shown.text
    await table.bob.click("Decline", shown)
    await table.gm("/damage target:Léa amount:50")
    await table.bob("/attack target:Léa")
    assert table.said("A duel begins") == 1, "the badly hurt are asked"


async def test_two_missed_moves_are_a_surrender(table):
    await duel(table)
    table.dice(d10=[2, 2])
    await table.wait(3 * DAY + 1)
    await table.ana("/action pass")
    assert (await table.state())["phase"] == "running"
    await table.wait(3 * DAY + 1)
    assert table.said("**Marc** has missed two moves in a row") and (await table.state())["phase"] == "ended"


async def test_it_ends_when_all_agree(table):
    await duel(table)
    assert "still fight" in await table.cid.refused("/init end")
    await table.ana("/init end")
    assert (await table.state())["phase"] == "running" and (await table.ana.click("Agree to stop")).refused
    await table.bob.click("Agree to stop")
    assert (await table.state())["phase"] == "ended"


async def test_nobody_takes_back_dice_a_surrender_or_the_opening(table):
    await duel(table)
    await table.bob.refused("/undo")
    table.dice(d10=[6, 2])
    await table.bob("/attack target:Léa")
    for player in (table.ana, table.bob):
        await player.refused("/undo")
    assert "takes a GM" in await table.ana.refused("/heal target:Léa amount:5")


async def test_the_other_side_lets_a_player_in_and_is_asked_once(table):
    await duel(table)
    await table.cid.click("With Léa", await table.cid("/init join"))
    assert "other side to decide: **Marc**" in (await table.ana.click("Let them in")).text
    assert "stays as it was shown" in await table.cid.refused("/sheet weapon sheet:Ivo name:Cannon damage:900")
    await table.bob.click("Refuse", await table.bob("/inbox"))
    assert (await table.cid.click("With Marc", await table.cid("/init join"))).refused
    dan = table.player("dan")
    await dan("/sheet person name:Zoé weight:50")
    await dan.click("With Marc", await dan("/init join"))
    await table.ana.click("Let them in")
    assert (await table.unit("Zoé"))["side"] == (await table.unit("Marc"))["side"]


async def test_a_gm_who_duels_is_only_a_player(table):
    await rivals(table)
    await table.gm("/campaign gm user:ana")
    await table.ana("/attack target:Marc")
    await table.bob.click("Accept")
    await table.ana.refused("/round next force:true")
    await table.gm("/init end")
    await table.ana("/gm desk")


async def test_a_challenge_and_a_duel_travel_in_an_archive(table):
    await duel(table)
    await table.cid.at(await table.thread("alley")).refused("/attack target:Marc")
    dan = table.player("dan")
    await dan("/sheet person name:Zoé weight:50")
    await table.cid.at(await table.thread("roof"))("/attack target:Zoé say:You.")
    elsewhere = table.second_server()
    archive = await (await table.gm("/campaign export")).file()
    await elsewhere.gm("/campaign import", file=("saga.roundkeeper.gz", archive))
    assert "Léa against Marc" in (await (await elsewhere.gm("/story export")).file()).decode()
