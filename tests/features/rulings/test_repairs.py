async def test_an_amount_with_no_item_mends_the_structure(table):
    await table.cybersuit()
    assert "**Aegis** and **Drone** have nothing" in (await table.gm.tries("/repair target:all")).text
    assert "**Aegis** and **Drone** have lost no HP" in (await table.gm.tries("/heal target:all")).text
    await table.gm("/damage target:Drone amount:30")
    await table.gm("/repair target:Drone amount:10")
    assert "80/100" in (await table.gm("/status unit:Drone")).text


async def test_an_amount_with_no_item_goes_to_the_only_thing_damaged(table):
    await table.ronde(begin=False)
    await table.gm("/sheet armour sheet:Léa name:Vest quality:poor")
    await table.gm("/sheet edit sheet:Léa gear:Vest field:condition value:81.5")
    await table.gm("/repair target:Léa amount:10")
    assert table.said("Vest · 10 · 81.5% → 91.5%")
    assert "91.5" in (await table.ana("/sheet show sheet:Léa")).text
    await table.gm("/sheet armour sheet:Léa name:Helmet quality:poor")
    await table.gm("/sheet edit sheet:Léa gear:Helmet field:condition value:50")
    assert "several things to repair" in (await table.gm.tries("/repair target:Léa amount:10")).text
