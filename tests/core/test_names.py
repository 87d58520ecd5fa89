import pytest


async def test_names_are_found_as_people_type_them(table):
    await table.gm("/init start system:ronde")
    for name in ("Kai", "Kaito", "Zoé", "d’Arc"):
        await table.gm(f"/sheet person name:{name} weight:60 npc:true")
        await table.gm(f"/init add sheet:{name}")
    for typed, name in [("KAI", "Kai"), ("kait", "Kaito"), ("zoe", "Zoé"), ("d'arc", "d’Arc")]:
        assert f"**{name}** takes" in (await table.gm(f"/damage target:{typed} amount:1")).text
    assert "fits several: **Kai** and **Kaito**" in await table.gm.refused("/damage target:ka amount:1")
    assert "Did you mean **Kaito**?" in await table.gm.refused("/damage target:Kaiot amount:1")
    assert list(await table.gm.suggestions("damage", "target", "Zoé, ka")) == ["Zoé, Kai", "Zoé, Kaito"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("**x", r"\*\*x"),
        ("<@&1>", r"\<\@&1\>"),
        ("[a](b)", r"\[a\](b)"),
        ("{unit}", "{unit}"),
    ],
)
async def test_a_name_shows_as_typed_and_pings_nobody(table, name, shown):
    await table.gm("/init start system:ronde")
    await table.ana(f"/sheet person name:{name} weight:60")
    assert f"**{shown}**" in (await table.ana("/init join")).text
    await table.gm(f"/init set unit:{name} side:red")
    assert f"**{shown}**" in table.last.content
    assert f"**{shown}**" in table.tracker
    assert not (table.last.mention_everyone or table.last.mentions or table.last.role_mentions)


async def test_prose_keeps_its_markdown_but_neither_pings_nor_masks_a_link(table):
    await table.cybersuit()
    say = f"**Go** @everyone <@{table.gm.id}> <@{table.bob.id}> [safe](https://example.org)"
    await table.ana("/attack target:Drone end:true", say=say)
    (post,) = table.posts()
    assert post.content.startswith("**Go**")
    assert ("](" in post.content, f"<@{table.gm.id}>" in post.content) == (False, True)
    assert not (table.pinged_by(post) or post.mention_everyone)
    assert [user.id for user in table.last.mentions] == [table.gm.id]


async def test_a_refusal_hands_the_prose_back(table):
    await table.cybersuit()
    assert (await table.ana.refused("/attack target:Nobody say:Three paragraphs.")).endswith("Three paragraphs.")


async def test_autocomplete_offers_what_each_option_takes(table):
    await table.ronde()
    assert list(await table.ana.suggestions("attack", "target")) == ["Merc", "Léa"]
    assert list(await table.ana.suggestions("attack", "weapon")) == ["Pistol", "Bare hands"]
    assert list(await table.ana.suggestions("attack", "unit")) == ["Léa"]
    assert list(await table.ana.suggestions("sheet drop", "name", sheet="Léa")) == ["Pistol"]
    assert list(await table.ana.suggestions("sheet edit", "field", "wei", sheet="Léa")) == ["weight"]
    assert await table.gm.suggestions("campaign set", "value", setting="lighter") == {
        "wins": "wins · The heavier's attack is always cancelled",
        "first": "first · The heavier's attack is cancelled only by a disarm or a knock-out",
    }
    await table.ana("/damage target:Merc amount:5")
    (request,) = await table.gm.suggestions("gm approve", "request", "mer")
    await table.gm(f"/gm approve request:{request}")
    assert (await table.unit("Merc"))["hp"] == 95


async def test_an_exact_name_outside_the_fight_beats_a_prefix_inside_it(table):
    await table.ronde()
    await table.bob("/sheet person name:Mer weight:50")
    assert "**Mer** takes" in (await table.gm("/damage target:mer amount:10")).text


async def test_a_requests_reason_has_the_same_limit_whatever_its_target(table):
    await table.ronde()
    assert "200 characters" in await table.ana.refused("/damage target:Merc amount:5", reason="x" * 201)
