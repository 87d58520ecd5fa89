"""No route changes a guarded sheet without a GM, and none leads into a fight that one cannot read."""

import gzip

import pytest

from tests.table import private_thread, text_of

ROUTES = [
    ("/sheet edit sheet:Bolt field:defense value:40", {}),
    ("/sheet weapon sheet:Bolt name:Harpoon damage:2d6", {}),
    ("/sheet delete sheet:Bolt", {}),
    ("/sheet import", {"file": ("a.csv", b"name,power,mobility,defense\nBolt,40,4,4\n")}),
    ("/action use item:Kit target:Bolt unit:Medic", {}),
]
GUARDS = {
    "has fought": ["bob /init join", "gm /init begin", "gm /init end"],
    "was damaged": ["gm /init end", "gm /damage target:Bolt amount:5"],
    "was hurt by an edit": ["gm /init end", "gm /sheet edit sheet:Bolt field:hp_lost value:5"],
    "has a lasting condition": ["gm /init end", "gm /condition add unit:Bolt name:Cursed lasting:true"],
    "waits to join": ["gm /init begin", "bob /init join"],
}


async def bolt_and_a_throwaway(table, guard):
    await table.cybersuit(begin=False)
    await table.bob("/sheet suit name:Bolt power:4 mobility:4 defense:4")
    for line in GUARDS.get(guard, ["gm /init end"]):
        name, command = line.split(" ", 1)
        await table.player(name)(command)
    bob = table.bob.at(await table.thread("Garage"))
    await bob("/sheet suit name:Medic power:1 mobility:1 defense:1")
    await bob("/sheet item sheet:Medic name:Kit heal:1000 temporary:true uses:1")
    return bob


async def exported(table):
    return await (await table.gm("/sheet export sheet:Bolt")).file()


@pytest.mark.parametrize("guard", GUARDS)
async def test_every_route_to_a_guarded_sheet_is_a_request(table, guard):
    bob = await bolt_and_a_throwaway(table, guard)
    before = await exported(table)
    for line, given in ROUTES:
        await bob(line, **given)
        assert await exported(table) == before, line
    assert (
        sum("Request from" in text_of(message) for message in table.public(bob.channel)) == len(ROUTES) - 2
    )  # edits gather
    await bob("/sheet edit sheet:Bolt field:portrait value:https://example.com/bolt.png")
    assert b"bolt.png" in await exported(table)


@pytest.mark.parametrize(("line", "given"), ROUTES)
async def test_a_new_sheet_is_its_owners_to_change(table, line, given):
    bob = await bolt_and_a_throwaway(table, None)
    await bob(line, **given)
    assert "Nothing waits" in (await table.gm("/gm desk")).text


async def test_neither_a_file_nor_a_scratch_vouches_for_a_healer(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:20")
    await table.gm("/init end")
    medic = (
        '[[sheet]]\nname = "Medic"\nweight = 60\nfought = true\n[[sheet.item]]\nname = "Kit"\nheal = "99"\nuses = 1\n'
    )
    await table.ana("/sheet import", file=("a.toml", medic.encode()))
    await table.gm("/damage target:Medic amount:1")
    await table.ana("/action use item:Kit target:Léa unit:Medic")
    assert "**Léa** · HP: 80 → 100" in table.last.content
    assert "80/100" in (await table.ana("/sheet show sheet:Léa")).text


async def test_an_undo_does_not_change_a_sheet_that_waits_to_join(table):
    await table.cybersuit()
    await table.bob("/sheet suit name:Bolt power:4 mobility:4 defense:40")
    await table.bob("/sheet edit sheet:Bolt field:defense value:4")
    await table.bob("/init join")
    await table.bob.refused("/undo of:campaign")
    await table.gm.click("Approve")
    assert (await table.unit("Bolt"))["max_hp"] == 100


async def test_a_gms_log_has_the_changes_made_in_a_private_thread_without_its_words(table):
    await table.gm("/campaign create name:Saga")
    ana = table.ana.at(await private_thread(table, table.ana))
    await ana("/sheet person name:Léa weight:60")
    await ana("/sheet item sheet:Léa name:Kit heal:500 temporary:true uses:1")
    await ana("/action use item:Kit say:Nobody will know.")
    await ana("/roll dice:1d20 reason:Sneaking")
    logs = [(await table.gm("/log show of:campaign")).text]
    logs += [
        (await (await table.gm(f"/log export of:campaign format:{form}")).file()).decode() for form in ("html", "json")
    ]
    for log in logs:
        assert "Kit" in log and "500" in log
        assert "Nobody will know" not in log and "Sneaking" not in log
    assert "Temporary HP: 0 → 500" in logs[0]
    assert "Kit" not in (await table.bob("/log show of:campaign")).text
    assert "Kit" not in (await table.gm("/log show of:campaign view:players")).text


@pytest.fixture
async def secret_fight(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")
    await table.gm("/sheet person name:Assassin weight:90 npc:true")
    await table.bob("/damage target:Léa amount:1 reason:Asked before")
    thread = await private_thread(table, table.gm, table.ana)
    gm = table.gm.at(thread)
    await gm("/init start system:ronde name:The betrayal")
    await table.ana.at(thread)("/init join")
    await gm("/init add sheet:Assassin")
    await gm("/init begin")
    return gm


async def test_an_outsider_cannot_reach_into_a_private_fight(table, secret_fight):
    heard = table.public(secret_fight.channel)
    for line in (
        "/damage target:Léa amount:1 reason:Boo",
        "/heal target:Léa",
        "/repair target:Léa",
        "/shield unit:Léa",
    ):
        refusal = await table.bob.refused(line)
        assert "no part in" in refusal and "betrayal" not in refusal
    assert "no part in" in (await table.gm.click("Approve")).text
    assert table.public(secret_fight.channel) == heard


async def test_nothing_of_a_private_fight_reaches_an_outsider(table, secret_fight):
    await secret_fight("/damage target:Léa amount:99")
    await secret_fight("/attack target:Léa")
    table.dice(d10=9)
    await secret_fight("/round next force:true")
    await secret_fight("/gm approve request:Léa")
    assert "Assassin" in (await table.ana("/sheet show sheet:Léa")).text
    assert "Assassin" not in (await table.bob("/sheet show sheet:Léa")).text
    assert b"Assassin" not in await (await table.bob("/sheet export sheet:Léa")).file()
    data = await (await table.bob("/privacy export")).file()
    assert b"betrayal" not in (gzip.decompress(data) if data[:1] != b"{" else data)
