"""A request is shown, approved and told by what it would change."""

import pytest

from tests.prepared import prepared
from tests.table import buttons_of, text_of


@prepared
async def after_a_fight(table, **damage):
    await table.ronde(begin=False)
    for player, name in ((table.bob, "Marc"), (table.cid, "Inès")):
        await player(f"/sheet person name:{name} weight:70")
        await player("/init join")
    await table.gm("/init begin")
    for name, amount in damage.items():
        await table.gm(f"/damage target:{name} amount:{amount}")
    await table.gm("/init end")


async def card(table, name):
    return (await table.gm(f"/sheet show sheet:{name}")).text


OLDER = ("léa.csv", "name,weight,hp_lost\nLéa,60,0\n".encode())


@pytest.mark.parametrize(
    ("line", "given"),
    [
        ("/sheet edit sheet:Léa field:hp_lost value:0", {}),
        ("/sheet edit sheet:Léa field:hp value:+200", {}),
        ("/heal target:Léa amount:200 permanent:true", {}),
        ("/heal target:Léa amount:1d4", {}),
        ("/sheet import", {"file": OLDER}),
    ],
)
async def test_approve_all_leaves_a_grave_wound_by_any_route(table, line, given):
    await after_a_fight(table, Léa=80, Marc=10, Inès=10)
    await table.ana(line, **given)
    assert "⚠️ This eases **Léa**'s grave wound. Care needed" in table.last.content
    await table.bob("/heal target:Marc")
    await table.cid("/heal target:Inès")
    desk = await table.gm("/gm desk")
    assert "Above: 2. **Marc**, 3. **Inès**\n-# It leaves 1 decision for you." in desk.text
    await table.gm.click("Approve all (2)", desk)
    assert "20/100" in await card(table, "Léa")
    assert "100/100" in await card(table, "Marc")


async def test_a_deletion_is_headed_as_one_and_takes_its_own_decision(table):
    await after_a_fight(table, Marc=10, Inès=10)
    await table.ana("/sheet delete sheet:Léa")
    assert table.last.content.startswith(f"🗑️ Request from <@{table.ana.id}> to delete **Léa**\n⚠️ This deletes")
    await table.bob("/heal target:Marc")
    await table.cid("/heal target:Inès")
    desk = await table.gm.click("Approve all (2)", await table.gm("/gm desk"))
    assert "Léa" in (await table.gm("/sheet list")).text
    await table.gm.click("1. Approve", desk)
    assert "Léa" not in (await table.gm("/sheet list")).text


async def test_a_long_request_is_whole_on_the_desk_and_is_approved_only_from_its_end(table):
    await after_a_fight(table, Marc=10, Inès=10)
    names = [f"Halberd of the northern marches {n}" for n in range(45)]
    weapons = "".join(f'[[sheet.weapon]]\nname = "{name}"\ndamage = "2d6"\ntype = "melee"\n' for name in names)
    await table.ana("/sheet import", file=("a.toml", f'[[sheet]]\nname = "Léa"\nweight = 60\n{weapons}'.encode()))
    await table.bob("/heal target:Marc")
    await table.cid("/heal target:Inès")
    first = await table.gm("/gm desk")
    assert list(first.buttons) == ["Approve all (2)", "▶ 2/2"]
    assert "**Marc**'s light wound. Care needed: rest · HP: 90 → 100" in first.text
    second = await table.gm.click("▶ 2/2", first)
    assert [name for name in names if f"**{name}**" not in first.text + second.text] == []
    second = await table.gm.click("Approve all (2)", second)
    assert "Halberd" not in await card(table, "Léa")
    await table.gm.click("1. Approve", await table.gm.click("▶ 2/2", second))
    assert "marches 44" in await card(table, "Léa")


async def test_dice_are_shown_as_a_range_and_rolled_only_on_approval(table):
    await table.cybersuit()
    rolled = table.dice.rolled
    await table.ana("/damage target:Aegis amount:20d10 dodge:12")
    assert "⚠️ This may bring **Aegis** down.\nHP: 150 → −50 to 140" in table.last.content
    assert "HP: 150 → −50 to 140" in (await table.gm("/gm desk")).text
    assert table.dice.rolled == rolled


@pytest.mark.parametrize("route", ["notice", "command", "desk", "help"])
async def test_an_effect_that_has_changed_is_shown_again(table, route):
    await after_a_fight(table, Léa=20)
    await table.ana("/heal target:Léa")
    notice, desk, help_ = table.last, await table.gm("/gm desk"), await table.gm("/help")
    await table.gm("/damage target:Léa amount:50")
    again = await {
        "notice": lambda: table.gm.click("Approve", notice),
        "command": lambda: table.gm("/gm approve request:Léa reason:A night of rest"),
        "desk": lambda: table.gm.click("1. Approve", desk),
        "help": lambda: table.gm.click("Approve: request for Léa", help_),
    }[route]()
    assert again.private
    assert "has changed" in again.text and "grave wound" in again.text and "HP: 30 → 100" in again.text
    assert ("A night of rest" in again.text) == (route == "command")
    assert "30/100" in await card(table, "Léa")
    await table.gm.click("Approve", again)
    assert "100/100" in await card(table, "Léa")


async def test_the_same_blow_from_another_level_is_the_same_request(table):
    await table.cybersuit()
    await table.ana("/damage target:Aegis amount:10")
    await table.gm("/damage target:Aegis amount:5")
    await table.gm.click("Approve")
    assert (await table.unit("Aegis"))["hp"] == 135


async def test_approve_all_stops_at_a_request_that_the_others_have_changed(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:30")
    await table.ana("/heal target:Aegis amount:20")
    await table.ana("/heal target:Aegis amount:25")
    left = await table.gm.click("Approve all (2)", await table.gm("/gm desk"))
    assert "1 request was not approved" in left.text and "140 → 150" in left.text
    assert (await table.unit("Aegis"))["hp"] == 140


async def test_a_death_is_shown_again_once_the_pilot_is_back_aboard(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:200")
    await table.ana("/action eject")
    desk = await table.gm("/gm desk")
    await table.ana("/undo")
    assert "The pilot is still aboard" in (await table.gm.click("1. Approve", desk)).text
    assert (await table.unit("Aegis"))["status"] == "dying"


async def test_an_edit_that_the_channel_may_not_read_is_shown_before_it_is_approved(table):
    await table.cybersuit(begin=False)
    await table.bob("/sheet suit name:Kestrel power:6 mobility:7 defense:4")
    await table.bob("/init join")
    await table.gm("/init set unit:Kestrel side:rebels")
    await table.gm("/init begin")
    await table.bob("/sheet edit sheet:Kestrel field:defense value:40")
    assert "40" not in table.last.content.replace(str(table.bob.id), "").replace(str(table.gm.id), "")
    shown = await table.gm.click("Approve")
    assert shown.private and "Defense: 4 → 40" in shown.text
    await table.gm.click("Approve", shown)
    assert (await table.unit("Kestrel"))["max_hp"] == 1000


async def test_a_request_to_join_shows_the_whole_sheet(table):
    await table.cybersuit()
    await table.bob("/sheet suit name:Bolt power:4 mobility:4 defense:40")
    await table.bob("/init join")
    for words in ("1000/1000 HP", "Defense: 40", "**Energy rifle**"):
        assert words in table.last.content


@pytest.mark.parametrize("ending", ["/init end", "/init remove unit:Aegis", "/action surrender unit:Aegis"])
async def test_a_request_about_a_sheet_follows_it_out_of_the_fight(table, ending):
    await table.cybersuit()
    await table.ana("/sheet weapon sheet:Aegis name:Harpoon damage:2d6")
    notice = table.last
    office = table.gm.at(await table.thread("Office"))
    await table.gm(ending)
    assert table.said("The request for **Aegis** (sheet change) stays on the GM's desk") == 1
    assert list(buttons_of(next(m for m in table.public() if m.id == notice.id))) == ["Open the desk"]
    await table.gm("/undo")
    assert (await office("/gm desk")).text.count("Harpoon") == 1
    await table.gm(ending)
    await office.click("1. Approve", await office("/gm desk"))
    assert "Harpoon" in await card(table, "Aegis")
    assert "Harpoon" in table.last.content
    assert "Harpoon" in (await table.ana("/catchup")).text


async def test_a_request_about_the_fight_lapses_with_it(table):
    await table.cybersuit()
    await table.ana("/damage target:Drone amount:5")
    await table.ana("/shield set:0")
    await table.bob("/sheet suit name:Bolt power:4 mobility:4 defense:4")
    await table.bob("/init join")
    assert (await table.gm("/init end")).text.count("lapses") == 3
    assert "Nothing waits" in (await table.gm("/gm desk")).text


async def test_a_decision_says_what_was_decided_and_why(table):
    await table.cybersuit()
    await table.ana("/sheet weapon sheet:Aegis name:Harpoon damage:2d6")
    await table.gm.click("1. Approve", await table.gm("/gm desk"))
    assert "📝 **Aegis** · ➕ **Harpoon**" in table.last.content
    await table.ana("/sheet edit sheet:Aegis field:defense value:40")
    desk = await table.gm("/gm desk")
    await table.gm.submit(await table.gm.click("1. Refuse", desk), reason="Too much.")
    assert "> Too much.\n▫️ Not done: **Aegis** · HP: 150 → 1000" in table.last.content
    await table.gm("/damage target:Drone amount:200")
    await table.gm("/gm approve request:Drone reason:The reactor goes")
    assert table.said("> The reactor goes") == 1


async def test_a_request_that_would_change_nothing_is_not_filed(table):
    await table.cybersuit()
    assert "would change nothing" in await table.ana.refused("/shield set:1")


async def test_a_request_lapses_at_the_step_that_leaves_it_nothing_to_do(table):
    await table.cybersuit()
    await table.ana("/sheet edit sheet:Aegis field:defense value:8")
    await table.gm("/sheet edit sheet:Aegis field:defense value:8")
    assert table.said("The request for **Aegis** (sheet change) lapses") == 1
    assert (await table.state())["pending"] == []


@pytest.mark.parametrize("reminders", ["25h", "off"])
async def test_a_request_lapses_once_the_wound_has_healed_by_itself(table, reminders):
    await after_a_fight(table, Léa=10, Marc=10)
    await table.gm(f"/campaign set setting:remind-after value:{reminders}")
    await table.ana("/heal target:Léa")
    notice = table.last
    await table.bob("/heal target:Marc")
    await table.wait(26)
    for command in ("/gm desk", "/inbox"):
        assert "Nothing waits" in (await table.gm(command)).text
    if reminders == "off":
        await table.gm.click("Approve", notice)
    assert table.said("The request for **Léa** (healing) lapses") == 1
    assert not table.said("Reminder")
    assert "no longer waits" in text_of(next(m for m in table.public() if m.id == notice.id))


@prepared
async def with_marc(table):
    await table.ronde(begin=False)
    await table.bob("/sheet person name:Marc weight:70")
    await table.bob("/init join")
    await table.gm("/init begin")


async def test_a_request_for_several_names_each_and_answers_to_any(table):
    await with_marc(table)
    await table.ana("/damage target:Merc, Marc amount:7")
    assert "**Marc** · HP: 100 → 93" in table.last.content
    await table.ana("/damage target:Léa amount:1")
    assert "Above: 1. **Merc** and **Marc**, 2. **Léa**" in (await table.gm("/gm desk")).text
    await table.gm("/gm approve request:Marc")
    assert [(await table.unit(name))["hp"] for name in ("Merc", "Marc", "Léa")] == [93, 93, 100]


async def test_a_request_for_several_is_parted_when_one_leaves(table):
    await with_marc(table)
    await table.ana("/damage target:Léa, Marc, Merc amount:7")
    await table.bob("/action surrender")
    desk = (await table.gm("/gm desk")).text
    assert "for **Léa** and **Merc**: damage" in desk and "for **Marc**: damage" in desk
    await table.gm("/init end")
    await table.gm.click("Approve all (2)", await table.gm("/gm desk"))
    for name in ("Léa", "Marc"):
        assert "93/100" in await card(table, name)


async def test_a_blow_that_would_fell_a_rival_player_unseen_is_shown_first(table):
    await with_marc(table)
    await table.gm("/init set unit:Marc side:rebels")
    await table.ana("/damage target:Marc amount:200")
    assert "brings **Marc** down" in (await table.gm.click("Approve")).text
    assert (await table.unit("Marc"))["hp"] == 100


async def test_a_request_typed_away_from_its_fight_says_that_it_is_one(table):
    await table.ronde()
    assert "Sent to the GM" in (await table.ana.at(await table.thread("Tavern"))("/damage target:Léa amount:5")).text


async def test_a_late_join_can_be_refused_once_its_sheet_is_busy_elsewhere(table):
    await table.cybersuit()
    await table.bob("/sheet suit name:Bolt power:4 mobility:4 defense:4")
    await table.bob("/init join")
    docks = await table.thread("Docks")
    await table.gm.at(docks)("/init start")
    await table.bob.at(docks)("/init join")
    assert "is in another fight" in (await table.gm.click("Approve")).text
    assert "refuses the request for **Bolt** (joining)" in (await table.gm.click("Refuse")).text


async def test_a_request_between_fights_promises_no_charge_that_only_a_fight_counts(table):
    await table.cybersuit()
    await table.gm("/init end")
    await table.ana("/damage target:Aegis amount:10 type:energy")
    assert "HP: 150 → 145" in table.last.content and "Shield" not in table.last.content


async def test_one_person_cannot_swell_a_fight_with_requests_for_everyone(table):
    await table.cybersuit(begin=False, drones=80)
    await table.ana("/damage target:all amount:1")
    assert "150 units" in await table.ana.refused("/damage target:all amount:2")
    await table.bob("/damage target:all amount:2")
