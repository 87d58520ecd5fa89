from tests.table import text_of


async def test_a_total_is_followed_by_the_sum_that_gives_it(table):
    await table.cybersuit(begin=False)
    await table.ana("/sheet mod sheet:Aegis name:Array ac:1 mba:1")
    table.dice(d20=[20, 1, 15, 3], d8=1)
    await table.gm("/init begin")
    assert "× 5 MBA (base 4 + 1 Array) = 45" in (await table.ana("/attack target:Drone")).text
    await table.ana("/turn end")
    await table.gm("/attack target:Aegis")
    assert table.said("attack roll 5 against AC 10 (base 9 + 1 Array)")


async def test_a_bonus_is_counted_inside_a_contests_total(table):
    await table.cybersuit()
    table.dice(d20=[10, 5])
    answer = await table.ana("/action manoeuvre kind:trip target:Drone bonus:3")
    assert "d20 (10) + 2 + 3 bonus = 15 against 7" in answer.text


async def test_a_suits_card_counts_every_lasting_modifier(table):
    await table.cybersuit(begin=False)
    await table.ana("/sheet mod sheet:Aegis name:Scope attack:2 only:energy")
    await table.gm("/condition add unit:Aegis name:Blessed ac:3 attack:1 damage:2 mba:1 lasting:true")
    await table.gm("/condition add unit:Aegis name:Dazzled ac:-1")
    card = (await table.ana("/sheet show sheet:Aegis")).text
    assert "AC **12** (base 9 + 3 Blessed) · Attack bonus **3** (base 2 + 1 Blessed)" in card
    assert "1d8 + 2 Blessed · MBA 5 (base 4 + 1 Blessed) · attack + 2 Scope" in card
    assert (await table.unit("Aegis"))["ac"] == 12 - 1


async def test_a_persons_card_counts_every_lasting_modifier(table):
    await table.ronde(begin=False)
    await table.ana("/sheet mod sheet:Léa name:Cloak ac:1")
    await table.gm("/condition add unit:Léa name:Limp ac:1 attack:-1 damage:-5 lasting:true")
    card = (await table.ana("/sheet show sheet:Léa")).text
    assert "Its attacks: **d10 − 1** · Attacks on it: **d10 − 2**" in card
    assert "**Pistol** · 20 − 5 Limp" in card


async def test_a_card_says_that_a_suit_is_disabled(table):
    await table.cybersuit()
    assert "⚠️" not in (await table.ana("/sheet show sheet:Aegis")).text
    await table.gm("/damage target:Aegis amount:160")
    await table.gm("/init end")
    assert "⚠️ **disabled**" in (await table.ana("/sheet show sheet:Aegis")).text


async def test_the_map_groups_only_copies_of_one_sheet(table):
    await table.ronde(begin=False)
    for level in (5, 1, 2):
        await table.gm(f"/sheet person name:Guard lvl {level} weight:90 npc:true")
    for level in (5, 1, 2, 2):
        await table.gm(f"/init add sheet:Guard lvl {level}")
    (picture,) = (await table.ana("/map")).message.message.attachments
    assert picture.description.endswith("Guard lvl 1, Guard lvl 5, Guard lvl 2 ×2, Merc")


async def ending(table):
    before = len(table.public())
    await table.gm("/init end")
    return "\n".join(map(text_of, table.public()[before:]))


async def test_the_summary_names_the_winner_and_who_fled(table):
    await table.ronde()
    await table.gm("/action flee unit:Merc")
    await table.gm("/round next force:true")
    assert "🏆 Winning side: **party** (**Léa**)\n🏃 Fled: **Merc**" in await ending(table)


async def test_the_summary_names_no_winner_while_two_sides_stand(table):
    await table.cybersuit()
    await table.gm("/init add sheet:Drone side:ghosts hidden:true")
    assert "Sides still standing: **party** and **enemy**" in await ending(table)
