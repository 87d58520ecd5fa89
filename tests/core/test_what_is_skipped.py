"""What a reader would skip is left out of the channel, `/catchup`, `/campaign show` and the summary."""


async def test_joins_and_routine_settings_are_told_only_to_their_maker_before_the_first_shot(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet person name:Léa weight:60")
    await table.gm("/sheet person name:Merc weight:90 npc:true")
    assert "joins the fight" in (await table.ana("/init join")).text
    assert "Begin" in (await table.gm("/init add sheet:Merc")).buttons
    assert "2 days" in (await table.gm("/campaign set setting:deadline value:2 days")).text
    news = (await table.bob("/catchup")).text
    for words in ("joins the fight", "deadline"):
        assert (table.said(words), words in news) == (0, False)
        assert words in (await table.bob("/log show")).text
    assert "Léa" in table.tracker and "Merc" in table.tracker

    await table.gm("/init begin")
    await table.gm("/init add sheet:Merc")
    await table.gm("/campaign set setting:deadline value:3 days")
    news = (await table.bob("/catchup")).text
    for words in ("joins the fight", "`deadline`"):
        assert (table.said(words), news.count(words)) == (1, 1)


async def test_a_change_of_the_rules_is_told_in_a_lobby_too(table):
    await table.gm("/init start system:cybersuit")
    for line in ("/campaign set setting:ac-tie value:miss", "/campaign set setting:duels value:open"):
        await table.gm(line)
    await table.gm("/game set rule:figures.ac value:8 + mobility")
    news = (await table.bob("/catchup")).text
    for words in ("`ac-tie`", "`duels`", "changes the rules"):
        assert (table.said(words), news.count(words)) == (1, 1)


async def test_a_campaign_shows_the_settings_of_the_games_that_it_plays(table):
    await table.cybersuit()
    shown = (await table.gm("/campaign show")).text
    assert "`ac-tie`" in shown and "`deadline`" in shown
    assert "Ronde" not in shown and "`declarations`" not in shown
    await table.ana("/sheet person name:Léa weight:60")
    first = await table.gm("/campaign show")
    shown = first.text + ((await table.gm.click("Next*", first)).text if first.buttons else "")
    assert "`declarations`" in shown


async def test_a_single_die_has_no_statistics(table):
    await table.ronde()
    for rolls in (1, 2):
        table.dice(d10=1 + rolls)
        await table.ana("/attack target:Merc")
        await table.gm("/round next force:true")
        assert ("on average over 2 d10" in (await table.gm("/init end")).text, table.said("expected")) == (
            rolls == 2,
            rolls - 1,
        )
        await table.gm("/undo")
