import pytest


async def test_the_gm_is_pinged_once_the_players_have_declared(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    assert table.dice.rolled == 0
    assert [user.id for user in table.last.mentions] == [table.gm.id]
    assert "📝 attack **Merc** (Pistol)" in table.tracker
    assert "**Merc**" in await table.gm.refused("/round next")
    table.dice(d10=[9, 2])
    await table.gm.click("Play NPCs and resolve")
    assert ((await table.state())["round"], (await table.unit("Merc"))["hp"]) == (2, 80)


async def test_types_are_the_same_in_every_language(table):
    await table.ronde()
    await table.gm("/sheet armour sheet:Merc name:Gilet quality:poor covers:Balístico, corps à corps maker:Acme")
    await table.ana("/attack target:Merc")
    table.dice(d10=9, d100=30)
    assert "armour stops" in (await table.gm("/round next force:true")).text
    assert (await table.unit("Merc"))["armour"] == [{"name": "Gilet", "condition": 60}]
    assert "Covers: ballistic, melee · Maker: Acme" in (await table.gm("/sheet show sheet:Merc")).text


async def test_a_declaration_is_made_and_changed_by_thumb(table):
    await table.ronde()
    await table.gm("/sheet item sheet:Léa name:Stim heal:10 temporary:true uses:1")
    notice = table.last
    await table.ana.submit(await table.ana.click("Declare"), self="Disarm", weapon="Bare")
    assert "disarm **Merc** (Bare hands)" in table.tracker
    await table.ana.submit(await table.ana.click("Declare", notice), self="Use Stim")
    await table.gm("/round next force:true")
    assert "100/100 HP · +10 temporary" in table.tracker
    assert "used that up" in await table.ana.refused("/action use item:stim")
    assert (await table.ana.click("Declare", notice)).refused


async def test_sealed_declarations_show_only_that_one_was_made(table):
    await table.ronde()
    await table.gm("/campaign set setting:declarations value:sealed")
    answer = await table.ana("/action move to:the cellar say:Sneaking.")
    assert answer.private
    assert table.said("sealed declaration") == 1
    assert "cellar" in (await table.ana("/status")).text
    assert "cellar" not in (await table.bob("/status")).text + table.tracker
    assert "Sneaking." in (await table.gm("/round next force:true")).text


async def test_nothing_public_says_dead_before_the_approval(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:70")
    await table.gm("/attack target:Léa")
    table.dice(d10=9)
    await table.gm("/round next force:true")
    request = next(message for message in table.public() if "fate" in message.content)
    assert table.said("**Merc** hits **Léa**") == 1
    assert "**Merc** hits **Léa**" in (await table.gm("/gm desk")).text
    assert not table.said("dead")
    assert "dead" not in table.tracker
    await table.gm.click("Approve", request)
    sheet = (await table.bob("/sheet show sheet:lea")).text
    assert "**Dead**" in sheet
    assert f"struck by **Merc** · Approved by <@{table.gm.id}>" in sheet


async def test_a_dropped_weapon_is_picked_up(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    table.dice(d10=1, d6=1)
    await table.gm("/round next force:true")
    assert "/action pickup" in await table.ana.refused("/attack target:Merc")
    await table.ana("/action pickup")
    await table.gm("/round next force:true")
    assert "Pistol" in (await table.ana("/attack target:Merc")).text


async def test_a_captain_orders_ship_and_wings_from_one_panel(table):
    await table.fleet()
    form = await table.ana.click("Declare")
    await table.ana.submit(
        form, self="Attack Hydre's cannons", fighters="Attack Hydre's craft", bombers="Attack Hydre's hull"
    )
    table.dice(d10=[9, 9], d100=[12, 95])
    text = (await table.gm("/round next force:true")).text
    assert "**Aube**: d100 (12) + 400 = 412 against **Hydre**: 295" in text
    hydre = await table.unit("Hydre")
    assert (hydre["hp"], hydre["fighters"]["deployed"]) == (930, 83)


async def test_a_wing_is_handed_to_another_player(table):
    await table.fleet()
    await table.gm("/init set unit:Aube controller:bob wing:bombers")
    await table.bob.refused("/attack target:Hydre")
    form = await table.bob.click("Declare")
    assert [label["label"] for label in form.dialog["components"]] == ["Bombers", "Your post"]
    await table.bob("/attack target:Hydre using:bombers")
    await table.ana("/action recall fighters:100")
    table.dice(d10=9)
    await table.gm("/round next force:true")
    assert (await table.unit("Hydre"))["hp"] == 930
    assert (await table.unit("Aube"))["fighters"] == {"hangar": 100, "deployed": 300}


async def test_fighters_are_told_why_they_cannot_attack_a_hull(table):
    await table.fleet()
    assert "only bombers" in await table.ana.refused("/attack target:Hydre using:fighters")


async def test_a_newcomer_makes_an_armed_character(table):
    await table.ronde(begin=False)
    await table.bob.submit(await table.bob.click("Join"), name="Marc", weight="72,5 kg", weapon="Axe", damage="3D10")
    marc = await table.unit("Marc")
    assert (marc["weight"], marc["weapons"][0]["name"]) == (72.5, "Axe")


async def test_public_words_follow_the_campaign_and_private_ones_the_reader(table):
    table.gm.speaks("fr")
    table.ana.speaks("pt-BR")
    await table.ronde()
    assert (
        "**Léa** déclare\u00a0: attaquer **Merc** (Mains nues)"
        in (await table.ana("/attack target:Merc weapon:maos")).text
    )
    assert "Só um mestre" in await table.ana.refused("/round next")
    await table.gm("/campaign set setting:language value:portugues")
    assert "Rodada 1" in table.tracker


async def test_a_player_whose_target_leaves_is_asked_again(table):
    await table.ronde()
    await table.ana("/attack target:Merc")
    await table.gm("/init remove unit:Merc")
    assert (await table.state())["waiting"] == ["Léa"]
    assert table.ana.id in [user.id for user in table.last.mentions]


@pytest.mark.parametrize("ruling", ["/init remove unit:Merc 2", "/damage target:Merc 2 amount:500"])
async def test_a_sealed_attack_that_loses_its_target_is_told_to_its_author_alone(table, ruling):
    await table.ronde(begin=False)
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.gm("/init add sheet:Merc")
    await table.gm("/init begin")
    await table.ana("/attack target:Merc 2")
    removal = await table.gm(ruling)
    await table.gm("/damage target:Léa amount:1")
    notice = "What **Léa** declared has lost its target"
    assert (await table.ana("/catchup")).text.count(notice) == 1
    assert notice not in removal.text + (await table.bob("/log show")).text and not table.said(notice)
