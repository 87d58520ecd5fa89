"""`/ask`: checks and questions."""

import pytest

from tests.games_from_files import add_game
from tests.prepared import prepared
from tests.stale import deliver
from tests.table import buttons_of, private_thread, text_of

CHECK = "/ask who:party check:scanner against:15 text:What is in the dust?"
QUESTION = "/ask who:Aegis, Brisa text:What do you do with the key?"


@prepared
async def party(table):
    """Ana's Aegis has Scanner 7, and Bob's Brisa 2. Both have fought."""
    await table.gm("/init start system:cybersuit")
    for player, name, scanner in ((table.ana, "Aegis", 7), (table.bob, "Brisa", 2)):
        await player(f"/sheet suit name:{name} power:4 mobility:4 defense:4 scanner:{scanner}")
        await player("/init join")
    await table.gm("/init begin")
    await table.gm("/init end")


def pinged(table):
    return {user.id for user in table.last.mentions}


async def test_four_players_are_asked_with_one_command_and_answer_with_one_click_each(table):
    await party(table)
    players = [table.ana, table.bob, table.cid, table.player("dan")]
    for player, name in zip(players[2:], ("Cobalt", "Dart"), strict=True):
        await player(f"/sheet suit name:{name} power:4 mobility:4 defense:4")
    await table.gm("/ask who:Aegis, Brisa, Cobalt, Dart check:scanner against:15 text:What is in the dust?")
    notice = table.last
    assert pinged(table) == {player.id for player in players} and text_of(table.posts()[-1]) == "What is in the dust?"
    table.dice(d20=[8, 12, 1, 20])
    answers = [await player.click("Roll", on=notice) for player in players]
    assert "**Aegis** rolls **15** · Scanner · success" in answers[0].text and "d20 (8) + 7 Scanner" in answers[0].text
    assert "**Brisa** rolls **14** · Scanner · failure" in answers[1].text
    assert "Everyone has answered" in text_of(table.last) and pinged(table) == {table.gm.id}
    assert not buttons_of(*table.read(table.channel, [notice.id]))
    assert "Nothing waits" in (await table.gm("/gm desk")).text


async def test_nobody_rolls_twice_for_another_or_takes_a_roll_back(table):
    await party(table)
    await table.gm(CHECK)
    await table.ana.click("Roll")
    for player in (table.ana, table.cid, table.gm):
        assert "not waiting for you" in (await player.click("Roll")).text
    assert "GM" in await table.ana.refused("/undo")
    await table.gm("/undo steps:1")
    assert "dust" in (await table.ana("/inbox")).text and not (await table.ana.click("Roll")).refused


async def test_a_roll_offers_a_post(table):
    await party(table)
    await table.gm(CHECK)
    form = await table.ana.click("Post in character", on=await table.ana.click("Roll"))
    await table.ana.submit(form, say="Tracks.")
    assert (table.posts()[-1].author.name, table.posts()[-1].content) == ("Aegis", "Tracks.")


async def test_it_waits_in_the_inbox_and_on_the_desk_with_one_reminder(table):
    await party(table)
    await table.gm(CHECK)
    await table.ana.click("Roll")
    assert "dust" not in (await table.ana("/inbox")).text and "dust" in (await table.bob("/help")).text
    assert "Nothing waits" in (await table.gm("/inbox")).text
    desk = await table.gm("/gm desk")
    assert "Brisa" in desk.text and "Aegis" not in desk.text
    await table.restart()
    await table.wait(25)
    assert "Reminder" in text_of(table.last) and pinged(table) == {table.bob.id}
    await table.wait(50)
    assert table.said("Reminder") == 1
    old = buttons_of(table.last)["Roll"]
    await table.gm.click("1. Close", on=await table.gm("/gm desk"))
    assert "no longer waits for **Brisa**" in text_of(table.last)
    assert (await deliver(table.bob, old)).refused


async def test_a_secret_check_is_read_only_by_gms(table):
    await party(table)
    await table.gm("/ask who:party check:d20 + scanner + 7000 against:7777 secret:true")
    table.dice(d20=[3, 4])
    read = [(await player.click("Roll")).text for player in (table.ana, table.bob)]
    for line in ("/inbox", "/catchup", "/log show of:campaign"):
        read.append((await table.ana(line)).text)
    for line in ("/log export of:campaign format:json", "/story export format:markdown", "/privacy export"):
        read.append((await (await table.ana(line)).file()).decode())
    everything = " ".join((*read, *map(text_of, table.public())))
    assert not any(secret in everything.replace(",", "") for secret in ("7777", "7010", "7006"))
    assert "7010 · failure" in (await table.gm("/gm desk")).text
    assert "secret check" in (await table.gm("/inbox")).text


async def test_a_post_in_that_channel_answers_and_a_move_does_too(table):
    await party(table)
    await table.gm(QUESTION)
    await table.ana.at(await table.thread("aside"))("/say text:Elsewhere.")
    await table.ana("/roll dice:d20")
    assert "key" in (await table.ana("/inbox")).text
    await table.ana("/say text:I pocket it.")
    assert "key" not in (await table.ana("/inbox")).text
    await table.gm("/init start")
    await table.bob("/init join")
    await table.gm("/init begin")
    await table.bob("/action pass say:I look away.")
    assert table.said("Everyone has answered") == 1


async def test_an_answer_from_the_inbox_goes_where_it_was_asked(table):
    await party(table)
    aside = await table.thread("aside")
    await table.gm(CHECK)
    await table.gm("/ask who:Brisa text:And you?")
    table.dice(d20=9)
    ana = table.ana.at(aside)
    assert "**16**" in (await ana.click("Roll", on=await ana("/inbox"))).text
    await table.bob.click("Roll")
    bob = table.bob.at(aside)
    await bob.submit(await bob.click("Answer", on=await bob("/inbox")), say="I wait.")
    assert table.said("**16**") == table.said("I wait.") == 1 and table.said("Everyone has answered") == 2
    assert [message.content for message in table.public(aside)] == []


async def test_a_question_is_undone_even_after_its_answer(table):
    await party(table)
    await table.gm(QUESTION)
    await table.ana("/say text:I pocket it.")
    await table.gm("/undo steps:1")
    assert "key" not in (await table.bob("/inbox")).text and table.said("I pocket it.") == 1


async def test_a_sheet_that_has_gone_is_let_off(table):
    await party(table)
    await table.gm(CHECK)
    await table.gm("/sheet delete sheet:Aegis")
    rolled = table.dice.rolled
    await table.ana.click("Roll")
    assert table.dice.rolled == rolled and "Aegis" not in (await table.gm("/gm desk")).text


async def test_nobody_is_asked_where_they_cannot_read(table):
    await party(table)
    gm = table.gm.at(await private_thread(table, table.gm, table.ana))
    assert "Brisa cannot read this channel" in (await gm.refused(QUESTION)).replace("*", "")
    await gm("/ask who:Aegis text:Hush?")


async def test_a_question_comes_through_an_archive_and_goes_with_its_author(table):
    await party(table)
    await table.gm(QUESTION)
    archive = await (await table.gm("/campaign export")).file()
    other = table.second_server()
    await other.gm("/campaign import", file=("saga.roundkeeper.gz", archive))
    assert "key" in (await other.gm("/gm desk")).text
    await table.gm(f"/campaign gm user:{table.cid.actor.name}")
    await table.gm.click("Forget me", on=await table.gm("/privacy forget"))
    inbox = await table.ana("/inbox")
    assert "A question" in inbox.text and "key" not in inbox.text


UNDER = """
name = "Under"
[stats]
hp = 9
wits = 40
[check]
roll = "d100"
[[check.results]]
name = "Spotted"
when = "check <= stat - against"
[[check.results]]
name = "Missed"
"""


@pytest.mark.parametrize(
    ("against", "told"), [(" against:5", "*Spotted*"), (" against:15", "*Missed*"), ("", "wits\n")]
)
async def test_a_game_s_own_check_and_results(table, against, told):
    await table.gm("/campaign create name:Saga")
    await add_game(table.gm, UNDER)
    await table.ana("/sheet create name:Io")
    await table.gm(f"/ask who:Io check:wits{against}")
    table.dice(d100=30)
    answer = await table.ana.click("Roll")
    assert told in answer.text and "success" not in answer.text


async def test_ronde_rolls_its_own_die(table):
    await table.ronde()
    await table.gm("/counter sheet:Léa name:Pilotage set:3")
    await table.gm("/ask who:party check:pilotage against:8")
    table.dice(d10=5)
    assert "**8** · Pilotage · success" in (await table.ana.click("Roll")).text


async def test_bad_input_names_its_cause(table):
    await party(table)
    await table.gm("/sheet suit name:Drone power:1 mobility:1 defense:1 npc:true")
    await table.gm("/counter sheet:Aegis name:Luck set:3")
    for line, cause in {
        "who:party": "`text`",
        "who:party text:Well? against:3": "`against` goes with `check`",
        "who:party check:charm text:Keep me": "Keep me",
        "who:party check:scaner": "scanner",
        "who:party check:luck": "because of **Brisa**",
        "who:party check:d20 scanner": "scanner",
        "who:Drone text:Well?": "is an NPC",
    }.items():
        assert cause in await table.gm.refused(f"/ask {line}"), line
    assert "GM" in await table.ana.refused(QUESTION)
