"""From an empty server to a first attack and a first post, by what is on screen.

An interaction is a slash command, a click, or a form sent.
"""

import pytest

from tests.table import GAMES

LOCALES = {"en": "en-US", "fr": "fr", "pt-BR": "pt-BR"}
everywhere = pytest.mark.parametrize(
    ("game", "language"), [(game.rules.id, language) for game in GAMES.all_of(None) for language in LOCALES]
)


class Counted:
    """Someone whose interactions are counted, and none of whose may be refused."""

    def __init__(self, player, language):
        player.speaks(LOCALES[language])
        self.player, self.t, self.count = player, GAMES.languages[language], 0

    async def _did(self, interaction):
        answer = await interaction
        assert not answer.refused, answer
        self.count += 1
        return answer

    def types(self, line):
        return self._did(self.player.tries(line))

    def clicks(self, label, on=None):
        return self._did(self.player.click(label, on))

    def sends(self, form, **values):
        return self._did(self.player.submit(form, **values))


async def open_ready_scene(gm, game):
    first = await gm.types("/help")
    return await gm.clicks(next(label for label in first.buttons if GAMES[game].title in label), first)


async def attacks(table):
    return [event["unit"] for event in (await table.state())["events"] if event["kind"] in ("attack", "shot")]


@everywhere
async def test_a_gm_attacks_in_four_interactions_and_a_player_posts_in_two(table, game, language):
    gm, ana = Counted(table.gm, language), Counted(table.ana, language)
    lobby = await open_ready_scene(gm, game)
    assert GAMES[game].sample_scene(gm.t).title in table.tracker

    await ana.sends(await ana.clicks(ana.t("Join")), name="Nova", say="Right behind you.")
    assert [(post.author.name, post.content) for post in table.posts()] == [("Nova", "Right behind you.")]
    assert ana.count == 2

    table.dice(d20=[20, 19, 18, 1])  # the NPCs go first
    await gm.clicks(gm.t("Begin"), lobby)
    if game == "ronde":  # where the players declare first
        await ana.sends(await ana.clicks(ana.t("Declare")))
    assert await attacks(table) == []
    await gm.clicks(GAMES[game].turns.run_label(gm.t))
    assert set(await attacks(table)) - {"Nova"}
    assert gm.count == 4


@everywhere
async def test_a_gm_alone_attacks_with_a_character_of_their_own_in_seven(table, game, language):
    gm = Counted(table.gm, language)
    lobby = await open_ready_scene(gm, game)
    await gm.sends(await gm.clicks(gm.t("Join"), lobby), name="Nova")
    table.dice(d20=[1, 2, 3, 20])
    await gm.clicks(gm.t("Begin"))
    form = await gm.clicks(gm.t("Attack" if game == "cybersuit" else "Declare"))
    await gm.sends(form)
    assert gm.count == 7
    if game == "ronde":  # where it is rolled as the round resolves
        await gm.clicks(GAMES[game].turns.run_label(gm.t))
    assert "Nova" in await attacks(table)


@pytest.mark.parametrize("language", LOCALES)
async def test_the_weapon_that_the_form_suggests_has_a_type_that_armour_knows(table, language):
    await table.gm("/init start system:ronde")
    ana = Counted(table.ana, language)
    joined = await ana.sends(await ana.clicks("Join"), name="Nova")
    assert "⚠️" not in joined.text
    assert "· 30 · ballistic" in (await table.gm("/sheet show sheet:Nova")).text


async def test_clearing_that_weapon_leaves_bare_hands(table):
    await table.gm("/init start system:ronde")
    assert "**Nova** joins" in (await table.ana.submit(await table.ana.click("Join"), name="Nova", weapon="")).text
    assert "Rifle" not in (await table.gm("/sheet show sheet:Nova")).text


async def test_a_first_post_that_is_refused_comes_back_and_makes_no_sheet(table):
    await table.gm("/init start")
    answer = await table.ana.submit(await table.ana.click("Join"), name="Nova", say="I roll [[1d0]] and wait.")
    assert answer.refused and "and wait." in answer.text
    assert (await table.ana.click("Join")).dialog


async def test_undoing_a_join_leaves_its_post_and_says_so(table):
    await table.gm("/init start")
    await table.ana.submit(await table.ana.click("Join"), name="Nova", say="Hello.")
    question = await table.ana("/undo")
    assert "leaves your post" in question.text
    await table.ana.click("Undo and delete", question)
    assert ((await table.state())["units"], [post.content for post in table.posts()]) == ([], ["Hello."])


async def test_a_latecomer_posts_while_the_gm_decides(table):
    await table.cybersuit()
    form = await table.bob.click("Join", await table.bob("/help"))
    await table.bob.submit(form, name="Kite", say="Wait for me! [[d6]]")
    assert table.posts()[-1].author.name == "Kite"
    assert (await table.state())["pending"] == [{"kind": "join", "unit": "Kite"}]


async def test_a_player_who_has_joined_is_led_to_a_post(table):
    await table.cybersuit(begin=False)
    form = await table.ana.click("Post in character", await table.ana("/help"))
    await table.ana.submit(form, say="Ready.")
    assert (table.posts()[-1].author.name, table.posts()[-1].content) == ("Aegis", "Ready.")


async def test_an_empty_lobby_takes_the_ready_scene_around_those_who_have_joined(table):
    await table.gm("/init start")
    await table.ana.submit(await table.ana.click("Join"), name="Nova")
    offer, again = await table.gm("/help"), await table.gm("/help")
    filled = await table.gm.click("🎬 Raid on the depot", offer)
    assert "Begin" in filled.buttons and "Duellist" in filled.text
    assert not table.said("Duellist")
    places = {unit["name"]: unit["place"] for unit in (await table.ana.state())["units"]}
    assert places == {"Nova": "Gate", "Scout drone 1": "Yard", "Scout drone 2": "Yard", "Line suit": "Control tower"}
    assert "no zones and no NPCs" in (await table.gm.click("🎬 Raid on the depot", again)).text
    await table.gm.click("Undo and delete", await table.gm("/undo"))
    assert [unit["name"] for unit in (await table.state())["units"]] == ["Nova"]


async def test_a_private_lobby_takes_it_in_secret(table):
    await table.gm("/init start system:ronde private:true")
    filled = await table.gm.click("🎬 Boarding the freighter", await table.gm("/help"))
    assert "Open it to the players" in filled.buttons
    assert table.public() == []


async def test_a_ready_scene_is_for_whoever_may_open_a_fight(table):
    label = "🎬 Cybersuit · Raid on the depot"
    anas, gms, later = await table.ana("/help"), await table.gm("/help"), await table.gm("/help")
    await table.gm.click(label, gms)
    assert (await table.gm.click(label, later)).refused
    await table.gm("/init end")
    assert "Only a GM" in (await table.ana.click(label, anas)).text
    assert label not in (await table.ana("/help")).buttons
    await table.gm.click(label, await table.gm("/help"))
    assert len((await table.state())["units"]) == 4
