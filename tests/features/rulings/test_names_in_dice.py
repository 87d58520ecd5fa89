"""Dice that name a sheet's numbers, in `/roll` and in posts."""

from tests.games_from_files import tavern
from tests.prepared import prepared
from tests.table import text_of


@prepared
async def fight(table):
    """Ana's Aegis (Scanner 7, 40 Luck) has the turn, then Bob's Brisa (30 Luck), then a Drone of Scanner 613."""
    await table.gm("/init start system:cybersuit")
    await table.ana("/sheet suit name:Aegis power:8 mobility:4 defense:6 scanner:7")
    await table.bob("/sheet suit name:Brisa power:3 mobility:4 defense:6 scanner:2")
    await table.gm("/sheet suit name:Drone power:1 mobility:1 defense:40 scanner:613 npc:true")
    await table.gm("/counter sheet:Aegis name:Luck change:40")
    await table.gm("/counter sheet:Brisa name:Luck change:30")
    await table.ana("/init join")
    await table.bob("/init join")
    await table.gm("/init add sheet:Drone")
    table.dice(d20=[20, 10, 1])
    await table.gm("/init begin")


async def log(player):
    return (await (await player("/log export format:json")).file()).decode()


async def test_a_roll_and_a_post_name_each_number_that_they_add(table):
    await fight(table)
    table.dice(d20=[11, 13, 5])
    rolled = (await table.ana("/roll dice:d20 + scanner + luck")).text
    assert "**58**" in rolled and "Aegis · d20 (11) + 7 [Scanner] + 40 [Luck]" in rolled
    said = (await table.ana("/say text:She lifts it. [[d20+força]]")).text
    assert "🎲\u00a021]" in said and "d20 (13) + 8 [Power] = **21**" in said
    assert "d20 (5) + 9 [AC] = **14**" in (await table.ana("/action pass say:She waits. [[d20+CA]]")).text


async def test_a_name_with_no_sign_is_a_reason_and_the_result_says_so(table):
    await fight(table)
    table.dice(d20=[11, 12])
    rolled, said = await table.ana("/roll dice:d20 scanner"), await table.ana("/say text:[[d20 scanner]]")
    assert "**11**" in rolled.text and "Nothing was added" in rolled.text
    assert "**12**" in said.text and "Nothing was added" in said.text
    assert "Nothing was added" not in (await table.ana("/roll dice:d20 to jump")).text


async def test_an_unknown_name_or_no_sheet_is_refused_and_the_prose_comes_back(table):
    await fight(table)
    for command in ("/say text:", "/action pass say:", "/orders set do:pass say:"):
        refused = await table.ana.refused(f"{command}She squints. [[d20+scaner]]")
        assert "Did you mean `scanner`" in refused and "She squints." in refused
    for command in ("/narrate text:", "/say as:Innkeeper text:"):
        refused = await table.gm.refused(f"{command}Rain. [[d20+scanner]]")
        assert "no sheet" in refused and "Rain." in refused
    assert "no sheet" in await table.cid.refused("/roll dice:d20+scanner")
    assert "Only a GM" in await table.ana.refused("/roll dice:d20+scanner as:Drone")


async def test_of_several_sheets_the_one_with_that_name_is_read(table):
    await table.gm("/init start system:cybersuit")
    await table.ana("/sheet suit name:Aegis power:8 mobility:4 defense:6")
    await table.ana("/sheet suit name:Spare power:2 mobility:4 defense:6")
    await table.gm("/counter sheet:Spare name:Luck change:40")
    assert "Spare · " in (await table.ana("/roll dice:d20+luck")).text
    assert "**Aegis** and **Spare**" in await table.ana.refused("/roll dice:d20+power")
    assert "8 [Power]" in (await table.ana("/roll dice:d20+power as:aegis")).text
    assert "Nothing was added" in (await table.ana("/roll dice:d20 luck")).text


async def test_only_gms_read_the_working_of_an_npcs_roll(table):
    await fight(table)
    await table.gm("/sheet suit name:Spy power:1 mobility:1 defense:1 scanner:613 npc:true")
    table.dice(d20=[17] * 5)
    told = [
        await table.gm("/say as:Drone text:[[d20+scanner]] [[d4]]"),
        await table.gm("/say as:Spy text:[[d20+scanner]]"),
        await table.gm("/roll dice:d20+scanner as:Spy"),
    ]
    await table.ana("/action pass")
    await table.bob("/action pass")
    told.append(await table.gm("/action pass say:It hums. [[d20+scanner]]"))
    seen = [f"{each.text}{each.told}" for each in told] + [await log(table.ana)]
    assert all("630" in text for text in seen) and "d4 (" in seen[0] and seen[-1].count('"total": 630') == 4
    assert not any("613 [" in text or "(17)" in text for text in seen)
    assert (await log(table.gm)).count("d20 (17) + 613 [Scanner]") == 4


async def test_a_plan_whose_name_is_gone_is_played_and_says_what_was_not_rolled(table):
    await fight(table)
    await table.bob("/orders set do:pass say:She prays. [[d20+luck]] [[d20+power]]")
    await table.gm("/sheet drop sheet:Brisa name:Luck")
    table.dice(d20=9)
    await table.ana("/action pass")
    told = "\n".join(map(text_of, table.public()))
    assert "She prays. [[d20+luck]] [🎲\u00a012]" in told and "d20+luck could not be rolled" in told


async def test_an_edit_keeps_a_named_roll_as_it_fell(table):
    await fight(table)
    table.dice(d20=2)
    await table.ana("/say text:She prays. [[d20+luck]]")
    post = next(message for message in reversed(table.channel.history()) if "prays" in message.content)
    await table.gm("/sheet drop sheet:Aegis name:Luck")
    await table.ana.submit(await table.ana.menu("Edit post", post), say="She hopes. [[d20+luck]]")
    assert any("She hopes. [🎲\u00a042]" in message.content for message in table.channel.history())


async def test_a_game_files_names_are_read_without_their_accents(table):
    await tavern(table)
    table.dice(d6=[1, 2, 3])
    rolled = (await table.ana("/roll dice:(might)d6 + ruse_aigue + breath")).text
    assert "3d6 (1, 2, 3) [might] + 1 [ruse aiguë] + 7 [breath]" in rolled
