import pytest

from bot.narration.tallies import name_ranges
from tests.table import text_of


def test_copies_are_named_as_ranges():
    names = ["Drone 3", "Drone 1", "Léa", "Drone 2", "Drone 7", "Drone", "Guard 1", "Guard 2", "R*2", "Agent 007"]
    assert name_ranges(names) == [
        f"**{name}**" for name in ("Drone", "Drone 1–3, 7", "Léa", "Guard 1", "Guard 2", "R\\*2", "Agent 007")
    ]


async def mortars(table, game, count, shell="damage:1"):
    """Ana's Aegis and `count - 1` allied Dummies stand at the Gate, under fire from `count` Mortars in the Yard."""
    gm, ana = table.gm, table.ana
    await gm(f"/init start system:{game}")
    await gm("/campaign pace style:brisk")
    if game == "cybersuit":
        await ana("/sheet suit name:Aegis power:1 mobility:0 defense:400 dexterity:40 shield:0")
        await gm("/sheet suit name:Mortar power:0 mobility:0 defense:400 dexterity:20 npc:true")
        await gm("/sheet suit name:Dummy power:0 mobility:0 defense:1 shield:0 npc:true")
    else:
        await ana("/sheet person name:Aegis weight:60 hp:10000")
        await gm("/sheet person name:Mortar weight:90 hp:10000 npc:true")
        await gm("/sheet person name:Dummy weight:90 hp:25 npc:true")
        await gm("/sheet weapon sheet:Dummy name:Sling damage:1 range:1")
    await gm(f"/sheet weapon sheet:Mortar name:Shell area:true range:1 {shell}")
    await gm("/zone add name:Gate")
    await gm("/zone add name:Yard")
    await ana("/init join")
    await gm(f"/init add sheet:Mortar count:{count} place:Yard")
    await gm(f"/init add sheet:Dummy count:{count - 1} side:party place:Gate")
    await gm("/init begin")


async def barrage(table, game, target="Mortar 1", **given):
    """Ana plays, and every Mortar then hits. Returns what the channel got."""
    before = len(table.public())
    table.dice(d20=[15] * 200, d10=[9] * 200)
    await table.ana("/turn end" if game == "cybersuit" else f"/attack target:{target}", **given)
    return [text_of(message) for message in table.public()[before:]]


@pytest.mark.parametrize("game", ["cybersuit", "ronde"])
async def test_a_long_run_is_summed_up_by_target_and_keeps_what_matters(table, game):
    await mortars(table, game, 25, "damage:1 condition:jammed")
    await table.gm("/init add sheet:Mortar hidden:true place:Gate")
    await table.bob("/catchup")
    told = await barrage(table, game, say="She takes cover.")
    text = "\n".join(told)
    assert len(told) <= 5
    assert text.count("She takes cover.") == 1
    assert "💥 **Aegis**: **25** damage · 25 hits out of 25 · ▰▰▰▰▱ 9975/10000 HP" in text
    assert "💥 **Dummy 1–24**: **25** damage each · ▱▱▱▱▱" in text
    fall = "is disabled" if game == "cybersuit" else "goes down"
    assert f"**Dummy 1** {fall} (likewise **Dummy 2–24**)" in text
    assert "**Aegis** is now: jammed (likewise **Dummy 1–24**)" in text
    assert "`/log export` has the details and the rolls" in text
    assert "Mortar A" not in text

    news = await table.ana("/catchup")
    assert len(news.messages) == 1
    assert "declares" not in news.text
    assert f"**Dummy 1** {fall} (likewise **Dummy 2–24**)" in news.text
    log = (await (await table.ana("/log export")).file()).decode()
    assert log.count("hits **Dummy 7** for **1**") == 25


async def test_a_player_keeps_the_dice_of_their_own_blow_in_a_summary(table):
    await mortars(table, "ronde", 2)
    await table.gm("/init add sheet:Dummy count:60 place:Gate")
    text = "\n".join(await barrage(table, "ronde", "Dummy 2"))
    assert "This is a summary" in text
    assert "💥 **Aegis** hits **Dummy 2** for **5**\n-# Bare hands · d10 (9) hit" in text


async def test_a_short_run_is_told_blow_by_blow_with_its_dice(table):
    await table.cybersuit(drones=6)
    await table.ana("/turn end")
    table.dice(d20=[15] * 6, d8=[1] * 6)
    await table.gm("/gm run")
    text = "\n".join(map(text_of, table.public()))
    assert text.count("hits **Aegis**") == text.count("attack roll 17 against AC 9") == 6
    assert "summary" not in text


async def test_a_blow_on_several_targets_is_one_line_with_a_list(table):
    await table.cybersuit(drones=3, begin=False)
    await table.ana("/sheet weapon sheet:Aegis name:Grenade damage:1d6 area:true")
    await table.gm("/condition add unit:Drone 3 name:Veil ac:20")
    await table.gm("/zone add name:Gate")
    table.dice(d20=[20, 3, 2, 1, 15], d6=4)
    await table.gm("/init begin")
    assert (await table.ana("/attack target:Drone 1 weapon:Grenade")).text.split("\n")[:6] == [
        "⚔️ **Aegis** attacks 3 targets",
        "💥 **Drone 1**: **12** damage · ▰▰▰▰▱ Scratched",
        "💥 **Drone 2**: **12** damage · ▰▰▰▰▱ Scratched",
        "💨 **Drone 3**: not hit",
        "-# Grenade · d20 (15) + 2 = 17",
        "-# **Drone 1** and **Drone 2**: (d6 (4) + 8 Power) × 1 MBA = 12",
    ]


async def test_a_post_holds_its_whole_volley_and_a_crowd_that_falls_follows_it(table):
    await table.cybersuit(drones=40, begin=False)
    await table.ana("/sheet weapon sheet:Aegis name:Bomb damage:100 area:true")
    await table.gm("/zone add name:Gate")
    table.dice(d20=[20, *(1 + at % 10 for at in range(40))])
    await table.gm("/init begin")
    table.dice(d20=15)
    await table.ana("/attack target:Drone 1 weapon:Bomb say:Duck!")
    assert "attacks 40 targets\n💥 **Drone 1–40**: **108** damage each" in text_of(table.posts()[-1])
    assert table.said("**Drone 1** is disabled (likewise **Drone 2–40**)") == 1


async def test_a_reason_for_many_is_given_once(table):
    await table.cybersuit(drones=70, begin=False)
    text = (await table.gm("/damage target:enemies amount:10", reason="The roof falls in")).text
    assert text.count("The roof falls in") == 1
    assert "💥 **Drone 1–70**: **10** damage each" in text
