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


async def test_catch_up_has_a_rounds_results_without_what_led_to_them(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    assert "declares" in (await table.bob("/catchup")).text
    table.dice(d10=2)
    await table.gm("/round next force:true")
    news = (await table.ana("/catchup")).text
    assert "misses" in news
    assert not any(words in news for words in ("declares", "1 is resolved", "New sheet"))


async def test_no_round_is_announced_once_the_fight_is_won(table):
    await table.ronde()
    await table.gm("/sheet edit sheet:Merc field:hp value:1")
    await table.ana("/attack target:Merc")
    table.dice(d10=9)
    await table.gm("/round next force:true")
    assert (table.said("fate is in"), table.said("**Round 2**")) == (1, 0)


async def test_a_campaign_explains_only_what_it_has_changed(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:ac-tie value:miss")
    await table.gm("/game set rule:figures.ac value:8 + mobility")
    shown = (await table.gm("/campaign show")).text
    assert "equal to AC misses" in shown and "Rules changed here: Cybersuit" in shown
    assert "`critical` **dice**" in shown and "dice twice" not in shown
