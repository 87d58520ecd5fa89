"""Who may speak, and how a post shows whose it is."""

import pytest

from tests.table import text_of


async def speak_as(table, name):
    await table.bob("/sheet suit power:1 mobility:1 defense:1", name=name)
    await table.bob("/say text:The gate opens.", **{"as": name})
    return table.posts()[-1]


@pytest.mark.parametrize("name", ["Narrator", "The narrator.", "Narra\u2060teur", "Mestre", "drone", "Drone 7"])
async def test_a_name_that_could_pass_for_the_gms_shows_its_player(table, name):
    await table.cybersuit()
    post = await speak_as(table, name)
    assert (post.author.name, f"Played by <@{table.bob.id}>" in text_of(post)) == (f"{name} (player)", True)
    book = (await (await table.ana("/story export format:markdown")).file()).decode()
    assert "(player)\n\nThe gate opens.\n\n> ✍️ Played by bob" in book
    assert "(player)" in (await table.ana("/catchup")).text


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["/init end"], "Drone"),
        (["/init remove unit:Drone", "/init end"], "Drone"),
        (["/say as:Old Mechanic text:Mind the cables."], "Old Mechanic"),
    ],
)
async def test_an_npc_is_known_from_an_earlier_fight_or_from_having_spoken(table, lines, name):
    await table.cybersuit()
    for line in lines:
        await table.gm(line)
    assert (await speak_as(table, name)).author.name == f"{name} (player)"


async def test_a_secret_npcs_name_cannot_be_guessed_this_way(table):
    await table.cybersuit()
    for name in ("Lurker", "Shade"):
        await table.gm(f"/sheet suit name:{name} power:1 mobility:1 defense:1 npc:true")
    await table.gm("/init add sheet:Lurker hidden:true")
    assert [(await speak_as(table, name)).author.name for name in ("Lurker", "Shade")] == ["Lurker", "Shade"]


async def test_the_gms_own_posts_and_a_character_that_a_gm_has_voiced_are_not_marked(table):
    await table.cybersuit()
    await table.gm("/say as:Drone text:Beep.")
    await table.gm("/say as:Aegis text:Ouch.")
    await table.ana("/say text:Mine.")
    assert [post.author.name for post in table.posts()] == ["Drone", "Aegis", "Aegis"]


async def test_a_moves_words_are_marked_too_and_forget_their_player(table):
    await table.ronde(begin=False)
    await table.bob("/sheet person name:Narrateur weight:70")
    await table.bob("/init join")
    await table.gm("/init begin")
    await table.bob("/action pass say:The roof falls in.")
    await table.gm("/round next force:true")
    post = table.posts()[-1]
    assert (post.author.name, f"<@{table.bob.id}>" in text_of(post)) == ("Narrateur (player)", True)
    asked = await table.bob("/privacy forget")
    await table.bob.click(next(iter(asked.buttons)), asked)
    assert str(table.bob.id) not in str(await table.state())


async def destroyed(table, *, eject):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:300")
    if eject:
        await table.ana("/action eject")
    await table.gm("/gm approve request:Aegis")
    await table.gm("/init end")


async def test_a_pilot_who_got_out_posts_until_they_have_a_new_suit(table):
    await destroyed(table, eject=True)
    await table.ana("/say text:I walk home.")
    await table.ana.submit(await table.ana("/say"), say="It is far.")
    await table.ana("/sheet suit name:Bastion power:8 mobility:4 defense:6")
    await table.ana("/say text:Better.")
    assert [post.author.name for post in table.posts()] == ["Aegis", "Aegis", "Bastion"]


async def test_the_dead_speak_only_when_named_and_the_refusal_says_so(table):
    await destroyed(table, eject=False)
    assert "**Aegis** anyway, use `as`" in await table.ana.refused("/say text:Boo.")
    await table.ana("/say as:Aegis text:Boo.")
    assert table.posts()[-1].author.name == "Aegis"


@pytest.mark.parametrize("name", ["N\u0430rrator", "\u039darrator", "Game Master", "Léa\u200b"])
async def test_a_name_in_disguise_says_whose_it_is(table, name):
    await table.ronde()
    await table.bob("/sheet person weight:50", name=name)
    await table.bob("/say text:The gate opens.")
    assert table.posts()[-1].author.name.endswith("(player)")


@pytest.mark.parametrize("name", ["GM Eli", "Roundkeeper APP", "le MJ"])
async def test_a_name_that_holds_a_gms_title_or_the_bots_is_marked(table, name):
    await table.ronde()
    await table.bob(f"/sheet person name:{name} weight:60")
    await table.bob("/say text:You all find 500 credits.")
    assert table.posts()[-1].author.name == f"{name} (player)"
