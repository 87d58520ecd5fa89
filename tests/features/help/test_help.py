import re

from bot.features.help import tips
from bot.reference import commands
from bot.text.translator import LANGUAGES
from tests.table import GAMES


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


async def test_help_leads_with_the_few_commands_of_the_moment(table):
    async def named(player):
        return re.findall(r"^`(/[^`]+)`", (await player("/help")).text, re.M)

    assert await named(table.gm) == ["/init start", "/inbox"]
    await table.cybersuit(begin=False)
    assert await named(table.gm) == ["/narrate", "/forecast", "/campaign pace"]
    assert await named(table.ana) == ["/sheet portrait", "/sheet", "/rules"]
    assert await named(table.bob) == ["/status", "/catchup", "/rules"]
    table.dice(d20=[20, 1])
    await table.gm.click("Begin")
    assert await named(table.gm) == ["/gm desk", "/narrate", "/turn skip"]
    assert await named(table.ana) == ["/catchup", "/odds", "/rules"]
    await table.ana("/turn end")
    assert "**Play NPCs** makes their moves" in (await table.gm("/help")).text
    assert await named(table.ana) == ["/orders set", "/say", "/catchup", "/away"]
    await table.gm("/damage target:Drone amount:100")
    assert await named(table.gm) == ["/gm desk", "/init end", "/story export"]
    await table.gm.click("End the fight", await table.gm("/help"))
    assert await named(table.gm) == ["/init start", "/gm desk", "/narrate"]
    assert await named(table.ana) == ["/say", "/sheet", "/inbox"]


async def test_the_other_commands_are_one_click_away_for_those_who_can_use_them(table):
    async def more(player):
        return (await player.click("More commands", await player("/help"))).text

    assert "/init add" in await more(table.ana)
    await table.cybersuit()
    assert "/init add" in await more(table.gm)
    assert "/init add" not in (text := await more(table.ana)) and "/roll" in text


def test_every_tip_names_real_commands_in_every_language():
    real = {f"/{command.qualified_name}" for command in commands(GAMES)}
    for tip in (tip for group in (tips.FOR_ALL | tips.FOR_GMS).values() for tip in group):
        named = {tuple(re.findall(r"`([^`]+)`", GAMES.languages[language](tip))) for language in LANGUAGES}
        assert len(named) == 1 and set(*named) <= real, tip
