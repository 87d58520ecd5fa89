async def test_the_inbox_links_every_fight_that_waits_on_you(table):
    await table.cybersuit()
    thread = await table.thread("Alley")
    await table.gm.at(thread)("/init start system:ronde")
    await table.ana.at(thread)("/sheet person name:Léa weight:60")
    await table.ana.at(thread)("/init join")
    assert thread.mention in (await table.gm("/inbox")).text
    await table.gm.at(thread)("/init begin")
    text = (await table.ana("/inbox")).text
    assert f"{table.channel.mention} · your move with **Aegis**" in text
    assert f"{thread.mention} · your move with **Léa**" in text
    for idle in (table.gm, table.bob):
        assert "Nothing waits" in (await idle("/inbox")).text


async def test_help_answers_for_who_you_are_and_where_things_stand(table):
    assert "To be the GM here" in (await table.ana("/help")).text
    await table.cybersuit()
    assert "Join" in (await table.bob("/help")).buttons
    assert "Attack" in (await table.ana("/help")).buttons
    assert "/gm desk" in (await table.gm("/help")).text
    assert "/gm desk" not in (await table.ana("/help")).text
    await table.ana("/turn end")
    assert "/orders set" in (await table.ana("/help")).text
