"""Several GMs, and many places at once."""

import re

from tests.prepared import prepared
from tests.table import private_thread


def pinged(table, channel=None):
    return {user.id for user in table.public(channel)[-1].mentions} - {table.ana.id}


@prepared
async def two_gms(table):
    await table.ronde()
    await table.gm("/campaign gm user:cid")


async def test_another_gm_is_called_at_once_when_the_first_is_away(table):
    await two_gms(table)
    await table.gm("/away for:2 weeks")
    await table.ana("/heal target:Léa amount:5 temporary:true")
    assert pinged(table) == {table.cid.id}


async def test_and_when_the_first_leaves_with_a_decision_waiting(table):
    await two_gms(table)
    await table.ana("/heal target:Léa amount:5 temporary:true")
    assert pinged(table) == {table.gm.id}
    await table.gm("/away for:2 weeks")
    await table.wait(0.1)
    assert any(table.cid.id in [user.id for user in message.mentions] for message in table.public()[-2:])


async def test_and_at_the_reminder_when_the_first_is_silent(table):
    await two_gms(table)
    await table.ana("/action pass")
    await table.ana("/heal target:Léa amount:5 temporary:true")
    await table.wait(23)
    assert pinged(table) == {table.gm.id}
    await table.wait(2)
    assert table.cid.id in pinged(table)


async def test_and_when_the_first_has_left_the_server(table):
    await two_gms(table)
    table.server.guild.remove_member(table.gm.actor)
    await table.ana("/heal target:Léa amount:5 temporary:true")
    await table.wait(0.1)
    assert any(table.cid.id in [user.id for user in message.mentions] for message in table.public()[-2:])


async def test_a_gm_can_be_only_a_player_until_the_fight_ends(table):
    await table.ronde(begin=False)
    await table.gm("/campaign gm user:cid")
    await table.cid("/sheet person name:Ivo weight:70")
    await table.cid.click("Be only a player", await table.cid("/init join"))
    assert table.said("is only a player here")
    await table.cid.refused("/init begin")
    assert "100/100" not in (await table.cid("/status unit:Merc")).text
    assert "100/100" in (await table.gm("/status unit:Merc")).text
    await table.gm("/init end")
    await table.cid("/init start")


async def test_a_channel_has_its_own_settings_and_pause_and_undo_takes_them_back(table):
    await table.ronde()
    docks = await table.thread("docks")
    await table.bob("/sheet person name:Marc weight:80")
    for player, line in (
        (table.gm, "/campaign set setting:ronde-rounds value:auto here:true"),
        (table.gm, "/init start"),
        (table.bob, "/init join"),
        (table.gm, "/init begin"),
        (table.gm, "/campaign pause here:true"),
    ):
        await player.at(docks)(line)
    before = len(table.public()), len(table.public(docks))
    await table.wait(25)
    assert (len(table.public()) - before[0], len(table.public(docks)) - before[1]) == (1, 0)
    await table.gm.at(docks)("/campaign resume here:true")
    await table.bob.at(docks)("/action pass")
    await table.ana("/action pass")
    assert ((await table.gm.at(docks).state())["round"], (await table.state())["round"]) == (2, 1)
    assert "whole campaign" in await table.gm.refused("/campaign set setting:language value:fr here:true")


async def test_one_inbox_has_a_button_for_three_fights_and_a_question(table):
    await table.ronde()
    places = [table.channel, await table.thread("docks"), await table.thread("roof")]
    for place, name in zip(places[1:], ("Zoé", "Ida"), strict=True):
        await table.ana(f"/sheet person name:{name} weight:60")
        for player, line in (
            (table.gm, "start"),
            (table.ana, f"join sheet:{name}"),
            (table.gm, "add sheet:Merc"),
            (table.gm, "begin"),
        ):
            await player.at(place)(f"/init {line}")
    await table.gm("/ask who:Léa check:d10")
    inbox = await table.ana("/inbox")
    blocks = [part for part in inbox.message.message.components if hasattr(part, "accent_colour")]
    assert [
        f"<#{place.id}>" in block.children[0].content for place, block in zip([places[0], *places], blocks, strict=True)
    ] == [True] * 4
    for block in blocks:
        opened = await table.ana.answer_to(
            table.ana.actor.click(inbox.message, custom_id=block.children[1].children[0].custom_id)
        )
        await table.ana.submit(opened, self="Pass") if opened.dialog else None
    assert "Nothing waits" in (await table.ana("/inbox")).text


async def test_the_inbox_names_other_servers(table):
    elsewhere = table.second_server()
    await table.ronde()
    ana = elsewhere.server.guild.add_member(table.ana.actor.user)
    answer = await table.ana.answer_to(elsewhere.server.type(ana, elsewhere.channel, "/inbox"))
    assert "also waits for you on **Play by post**" in answer.text


async def scenes(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")
    await table.bob("/sheet person name:Marc weight:80")
    cantina, docks = await table.thread("cantina"), await table.thread("docks")
    for number in (1, 2):
        await table.ana.at(cantina)(f"/say text:Drink{number}.")
        await table.bob.at(docks)(f"/say text:Plot{number}.")
    await table.gm.at(cantina)("/narrate text:Barman.")
    return cantina, docks


async def test_catch_up_tells_ones_own_strands_and_offers_the_others(table):
    cantina, docks = await scenes(table)
    secret = await private_thread(table, table.gm, table.bob)
    await table.bob.at(secret)("/say text:Hush.")
    news = await table.ana.at(cantina)("/catchup")
    assert "Barman" in news.text and "Plot" not in news.text and f"<#{docks.id}> · 2 new entries" in news.text
    assert str(secret.id) not in news.text and "# whispers" not in news.buttons
    assert re.findall(r"Plot\d", (await table.ana.at(cantina).click("# docks", news)).text) == ["Plot1", "Plot2"]
    assert "Elsewhere" not in (await table.ana.at(cantina)("/catchup")).text
    await table.gm.at(docks)("/ask who:Léa text:Followed?")
    await table.bob.at(docks)("/say text:Plot3.")
    assert "Plot3" in (await table.ana.at(cantina)("/catchup")).text


async def test_the_book_gives_each_scene_whole_under_its_place(table):
    cantina, _ = await scenes(table)
    await table.wait(8 * 24)
    await table.ana.at(cantina)("/say text:Drink3.")
    book = (await (await table.gm("/story export format:markdown")).file()).decode()
    told = re.findall(r"^## (.+)|(Drink\d|Plot\d|Barman)", book, re.MULTILINE)
    expected = ["cantina", "Drink1", "Drink2", "Barman", "docks", "Plot1", "Plot2", "cantina (2)", "Drink3"]
    assert ["".join(each).replace("\\", "") for each in told][-9:] == expected


async def test_say_remembers_the_speaker_of_each_channel_and_prefers_a_person(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet ship name:Aube")
    await table.ana("/sheet person name:Léa weight:60")
    for line in ("text:One.", "text:Two. as:Aube", "text:Three."):
        await table.ana(f"/say {line}")
    assert [post.author.name for post in table.posts()] == ["Léa", "Aube", "Aube"]
    assert "Léa" in (await table.ana.at(await table.thread("bar"))("/say")).fields["as"][0]


async def test_a_player_leaves_a_lobby_but_not_a_fight(table):
    await table.ronde(begin=False)
    await table.ana("/init leave")
    assert [unit["name"] for unit in (await table.state())["units"]] == ["Merc"]
    await table.ana("/init join")
    await table.gm("/init begin")
    assert "`/action flee`" in await table.ana.refused("/init leave")


async def test_a_crew_holds_its_station_in_every_fight_and_passengers_are_not_awaited(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet ship name:Aube")
    await table.gm("/sheet ship name:Hydre npc:true")
    await table.bob.refused("/sheet crew sheet:Aube station:cannons user:bob")
    await table.ana("/sheet crew sheet:Aube station:cannons user:bob")
    await table.cid("/sheet person name:Ivo weight:70")
    for player, line in ((table.ana, "join"), (table.cid, "join"), (table.gm, "add sheet:Hydre"), (table.gm, "begin")):
        await player(f"/init {line}")
    assert "Aube" in (await table.bob("/inbox")).text and "Nothing waits" in (await table.cid("/inbox")).text
    await table.bob("/attack target:Hydre")
    assert "Nothing waits" in (await table.bob("/inbox")).text
    assert "1. Play NPCs and resolve" in (await table.gm("/gm desk")).buttons


async def test_a_reaction_guards_against_one_attack_a_round(table):
    await table.cybersuit(drones=2, begin=False)
    await table.gm("/condition define name:braced ac:10")
    await table.gm("/sheet ability sheet:Aegis name:Brace condition:braced when:attacked")
    table.dice(d20=[1, 20, 19, 12, 12])
    await table.gm("/init begin")
    await table.gm("/attack target:Aegis unit:Drone 1 end:true")
    assert (table.said("Brace"), (await table.unit("Aegis"))["conditions"]) == (1, [])
    assert table.said("AC 19") == 1
    await table.gm("/attack target:Aegis unit:Drone 2")
    assert (table.said("Brace"), table.said("AC 9")) == (1, 1)


async def test_a_player_who_was_away_hears_of_a_question_on_their_return(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana("/away for:5 days")
    await table.gm("/ask who:Léa text:Well?")
    await table.wait(5 * 24 - 1)
    assert not any(table.pinged_by(message) for message in table.public())
    await table.wait(2)
    assert table.pinged_by(table.last) == {table.ana.id}


async def test_an_absence_that_has_run_out_keeps_no_ping_back(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana("/away for:2 days")
    await table.wait(72)
    await table.gm("/ask who:Léa text:Well?")
    assert table.pinged_by(table.last) == {table.ana.id}
