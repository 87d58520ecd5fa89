"""The Declare form shows what stands, and changes only what was changed."""


def default(form, menu):
    return next(label[1:] for label in form.fields[menu] if label.startswith("*"))


async def test_it_reopens_on_the_declaration_and_its_prose(table):
    await table.ronde()
    await table.ana("/attack target:Merc intent:disarm bonus:2 say:Drop it!")
    form = await table.ana.click("Declare")
    assert (default(form, "self"), form.fields["say"]) == ("Disarm Merc ▰▰▰▰▰", "Drop it!")
    assert "still stands" in (await table.ana.submit(form)).text
    await table.ana.submit(await table.ana.click("Declare"), weapon="Bare hands")
    assert "disarm **Merc** (Bare hands) · + 2 bonus" in table.last.content
    assert table.said("Drop it!") == 1


async def test_changing_one_wing_leaves_the_other_orders(table):
    await table.fleet()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana("/attack target:Hydre using:fighters part:cannons bonus:1")
    await table.ana("/action move to:the moon say:Hard to port")
    form = await table.ana.click("Declare")
    assert [default(form, menu) for menu in ("self", "fighters", "bombers")] == [
        "Move",
        "Attack Hydre's cannons",
        "Hold",
    ]
    assert (form.fields["to"], form.fields["say"]) == ("the moon", "Hard to port")
    await table.ana.submit(form, bombers="Attack Hydre's hull")
    status = (await table.ana("/status")).text
    assert all(
        plan in status for plan in ("cannons with its fighters · + 1", "hull with its bombers", "move: the moon")
    )
    assert "Hard to port" in (await table.gm("/round next force:true")).text


async def test_a_sealed_declaration_is_one_line_whatever_the_wings_do(table):
    await table.fleet()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana.submit(await table.ana.click("Declare"))
    attacking = table.last.content
    await table.ana("/undo")
    await table.ana.submit(await table.ana.click("Declare"), self="Pass", fighters="Hold", bombers="Hold")
    assert table.last.content == attacking
    assert attacking.count("sealed declaration") == 1


async def test_sealed_prose_that_is_replaced_comes_back(table):
    await table.ronde()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana("/attack target:Merc say:First thoughts")
    assert "> First thoughts" in (await table.ana("/action pass")).text
    assert not table.said("First thoughts")


async def test_the_gm_reads_a_sealed_round_once(table):
    await table.ronde()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana("/attack target:Merc")
    answer = await table.gm.click("Play NPCs and resolve")
    assert (answer.private, "Round 2" in answer.text, table.said("Round 2")) == (True, False, 1)


async def test_a_place_beside_an_attack_is_not_dropped_in_silence(table):
    await table.ronde()
    assert "“the roof” was left out" in (await table.ana.submit(await table.ana.click("Declare"), to="the roof")).text


async def test_a_wings_player_is_told_that_it_is_still_aboard(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet ship name:Aube fighters:40")
    await table.ana("/init join")
    await table.gm("/init set unit:Aube controller:bob wing:fighters")
    await table.gm("/init begin")
    assert "Your fighters take orders only in flight" in (await table.bob.click("Declare")).text


async def test_a_wings_player_learns_nothing_of_its_ships_orders(table):
    await table.fleet()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.gm("/init set unit:Hydre controller:bob wing:fighters")
    await table.gm("/attack unit:Hydre target:Aube say:Secret")
    await table.gm("/orders set unit:Hydre target:Aube")
    await table.bob.submit(await table.bob.click("Declare"))
    read = "".join([(await table.bob(command)).text for command in ("/catchup", "/status unit:Hydre", "/log show")])
    assert "with its fighters" in read
    assert not any(secret in read for secret in ("Secret", "with its cannons", "standing orders"))
    assert "only **Hydre**'s fighters" in await table.bob.refused("/action pass")
