"""Faults reported against other bots. A late answer and a deleted tracker are with the network and channel tests."""

import re

import pytest

from bot.text.markup import bold
from tests.stale import deliver
from tests.table import buttons_of, text_of


async def test_a_double_click_on_end_turn_is_one_step(table):
    await table.cybersuit(drones=2)
    notice, before = table.last, await table.steps()
    first, second = [await table.ana.click("End turn", on=notice) for _ in range(2)]
    assert (first.refused, second.refused, await table.steps()) == (False, True, before + 1)


async def test_two_gms_clicking_next_round_make_one_round_pass(table):
    await table.ronde()
    await table.gm("/campaign gm user:bob")
    await table.ana("/action pass")
    await table.gm("/action pass unit:Merc")
    notice = table.last
    first, second = [await gm.click("Next round", on=notice) for gm in (table.gm, table.bob)]
    assert (first.refused, second.refused, (await table.state())["round"]) == (False, True, 2)


async def test_last_rounds_end_turn_is_refused(table):
    await table.cybersuit()
    old = table.last
    await table.ana("/turn end")
    await table.gm("/turn end")
    before = await table.state()
    assert before["turn"] == "Aegis"
    assert (await table.ana.click("End turn", on=old)).refused
    assert await table.state() == before


async def test_approve_after_an_undo_does_not_decide_a_later_request(table):
    await table.cybersuit()
    await table.ana("/damage target:Aegis amount:5")
    old = buttons_of(table.last)["Approve"]
    await table.ana("/undo")
    await table.ana("/damage target:Aegis amount:50")
    assert (await deliver(table.gm, old)).refused
    assert (await table.unit("Aegis"))["hp"] == 150


async def test_status_straight_after_damage_is_current(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:7")
    assert "143/150" in (await table.ana("/status")).text


async def test_a_turn_notice_stands_alone_and_one_tracker_is_live(table):
    await table.cybersuit()
    for _ in range(3):
        await table.ana("/turn end")
        await table.gm("/turn end")
    assert all(part in table.last.content for part in ("Round 4", "Aegis", "Drone", f"<@{table.ana.id}>"))
    assert "End turn" in buttons_of(table.last)
    trackers = [m for m in table.channel.history() if m.embeds and not m.flags.ephemeral]
    assert list(map(text_of, trackers)) == [table.tracker]
    assert "Round 4" in table.tracker


async def test_each_view_keeps_its_audience(table):
    await table.cybersuit()
    for hp in ("93/100", "86/100"):
        await table.gm("/damage target:Drone amount:7")
        assert hp in (await table.gm("/status")).text
        assert "/100" not in (await table.ana("/status")).text + table.tracker


async def test_temporary_hp_and_the_shield_are_shown_wherever_hp_is(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet person name:Léa weight:60 shield:77")
    await table.ana("/init join")
    healed = await table.gm("/heal target:Léa amount:33 temporary:true")
    views = [(await table.ana(line)).text for line in ("/status", "/status unit:Léa", "/sheet show sheet:Léa")]
    for view in (healed.text, table.tracker, *views):
        assert all(re.search(rf"\b{pool}\b", view) for pool in ("100/100", "33", "77")), view


async def test_the_most_dice_are_shown_with_their_total(table):
    table.dice(d1000=[1000] * 200)
    assert "200000" in (await table.ana("/roll dice:200d1000")).text.replace(",", "")


UNBOUNDED_DICE = ["99999999d6", "(" * 90 + "d6" + ")" * 90, "d" + "9" * 150, "9" * 5000]


async def test_unbounded_dice_are_refused_unrolled(table):
    for typed in UNBOUNDED_DICE:
        await table.ana.refused("/roll", dice=typed)
        assert table.dice.rolled == 0, typed


@pytest.mark.parametrize("name", ["@everyone", "**x", "<@&1>", "[a](b)"])
async def test_text_neither_pings_nor_formats(table, name):
    await table.cybersuit(begin=False)
    await table.bob("/sheet suit power:1 mobility:1 defense:1", name=name)
    joined = await table.bob("/init join")
    await table.gm("/init begin")
    await table.bob("/action speak", say=f"@everyone @here <@{table.cid.id}> [a](https://example.com)")
    assert bold(name) in joined.text
    assert bold(name).replace("\\", "") == f"**{name}**" != bold(name)
    assert "](https" not in table.last.content
    assert not table.pinged_by(table.last)
    assert not any(message.mention_everyone or message.role_mentions for message in table.public())


async def test_a_name_finds_the_intended_unit(table):
    await table.gm("/init start system:ronde")
    for name in ("Kaito", "Kai", "Zoé", "d’Arc"):
        await table.ana(f"/sheet person name:{name} weight:60")
        await table.ana(f"/init join sheet:{name}")
    hurt = set()
    for typed, meant in (("Kai", "Kai"), ("kait", "Kaito"), ("zoe", "Zoé"), ("d'Arc", "d’Arc")):
        await table.gm(f"/damage target:{typed} amount:1")
        hurt.add(meant)
        assert {unit["name"] for unit in (await table.state())["units"] if unit["hp"] < unit["max_hp"]} == hurt


async def test_two_threads_hold_two_fights_of_one_campaign(table):
    north, south = [table.gm.at(await table.thread(name)) for name in ("north", "south")]
    await north("/init start system:ronde")
    await north("/sheet person name:Merc weight:90 npc:true")
    await south("/init start")
    await north("/init add sheet:Merc")
    await south("/init add sheet:Merc count:2")
    assert [len((await gm.state())["units"]) for gm in (north, south)] == [1, 2]


async def test_after_ninety_days_and_a_restart_everything_is_there(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:7")
    notice = next(message for message in reversed(table.public()) if "End turn" in buttons_of(message))
    before = await table.state()
    await table.wait(hours=45 * 24)
    await table.restart(down_for=45 * 86400)
    assert await table.state() == before
    assert not (await table.ana.click("End turn", on=notice)).refused
    assert (await table.state())["turn"] == "Drone"
