from tests.stale import deliver
from tests.table import buttons_of


async def test_an_attack_tells_the_words_then_the_outcome_then_the_working(table):
    await table.cybersuit()
    table.dice(d20=12, d8=6)
    answer = await table.ana("/attack target:dro say:Light them *up*.")
    assert answer.told.splitlines() == [
        "Light them *up*.",
        "💥 **Aegis** hits **Drone** for **56** · ▰▰▱▱▱ Badly damaged",
        "Energy rifle · d20 (12) + 2 = 14 · (d8 (6) + 8 Power) × 4 MBA = 56",
    ]
    assert (answer.private, list(answer.buttons)) == (True, ["Move", "End turn", "More…"])


async def test_the_tracker_is_pinned_and_edited_in_place(table):
    await table.cybersuit()
    (pinned,) = table.channel.pinned_messages()
    await table.ana("/turn end")
    await table.gm("/turn skip")
    assert [message.id for message in table.channel.pinned_messages()] == [pinned.id]
    assert "Round 2 · ⏱ 0:20" in table.tracker
    assert "150/150 HP · 🛡️ 1" in table.tracker
    assert "Waiting for **Aegis**" in table.tracker
    await table.gm("/init end")
    assert table.channel.pinned_messages() == []


async def test_each_turn_pings_its_player_or_the_gm(table):
    await table.cybersuit()
    assert table.last.mentions[0].id == table.ana.id
    await table.ana.click("End turn")
    assert [user.id for user in table.last.mentions] == [table.gm.id]


async def test_a_pilot_can_eject_until_the_gm_decides(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:200")
    notice = next(message for message in table.public() if "fate" in message.content)
    assert {user.id for user in notice.mentions} == {table.gm.id, table.ana.id}
    assert (await table.bob.click("Eject")).refused
    assert (await table.ana.click("Approve")).refused
    await table.ana.click("Eject")
    assert "The pilot has ejected" in (await table.gm("/gm desk")).text
    refuse = buttons_of(notice)["Refuse"]
    assert "The pilot got out" in (await table.gm.click("Approve")).text
    assert "already been decided" in (await deliver(table.gm, refuse)).text


async def test_manoeuvres_hacks_tasks_and_throws(table):
    await table.cybersuit(drones=2)
    await table.gm("/sheet weapon sheet:Aegis name:Grenade damage:2d6 mba:2 ammo:1 type:explosive")
    for line, faces, words in [
        ("/action manoeuvre kind:trip target:Drone 1", [15, 2], "trips **Drone 1**"),
        ("/action manoeuvre kind:sunder target:Drone 2", [15, 2], "weapon breaks: Energy rifle"),
        ("/action hack target:Drone 1", [5, 5], "fails to hack"),
        ("/action task what:the hatch check:scanner", [9], "Scanner: d20 (9) + 1 = 10"),
        ("/action throw target:Drone 1, drone 2 weapon:gren", [15], "**Drone 2**: **24** damage"),
    ]:
        await table.gm("/init set unit:Aegis extra:true")
        table.dice(d20=faces, d6=[2, 2])
        assert words in (await table.ana(line)).text
    assert "out of ammunition" in await table.ana.refused("/attack target:Drone 1 weapon:Grenade")
    assert "prone" in table.tracker
    assert "reacts" in (await table.gm("/action react unit:Drone 2 say:Ducks.")).text


async def test_the_shield_says_when_it_recharges(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:10 type:energy")
    assert "in round 3" in (await table.ana("/shield")).text
    assert "secret" in (await table.ana("/shield unit:Drone")).text
    await table.ana("/shield set:1")
    assert (await table.unit("Aegis"))["shield"] == 0
    await table.gm.click("Approve")
    assert (await table.unit("Aegis"))["shield"] == 1


async def test_eject_is_for_the_suit_in_danger(table):
    await table.cybersuit(begin=False)
    await table.ana("/sheet suit name:Brut power:1 mobility:1 defense:1")
    await table.ana("/init join")
    await table.gm("/init begin")
    await table.gm("/damage target:Aegis amount:200")
    assert "**Aegis**'s pilot ejects" in (await table.ana("/action eject")).text


async def test_a_suit_whose_pilot_has_ejected_is_listed_as_out(table):
    await table.cybersuit(drones=2)
    await table.gm("/action eject unit:Drone 1")
    assert "out of the fight" in str((await table.ana.click("Attack")).fields["self"])
