from tests.files import upload


async def test_an_import_names_the_rifle_and_the_mba_that_it_assumed(table):
    await table.gm("/init start system:cybersuit")
    rows = "name,power,mobility,defense,weapon,damage,ability,ability_damage\nHound,3,5,2,Jaws,2d6+1,Howl,1d6"
    told = (await table.gm("/sheet import", file=upload(rows))).text
    assert "also get Energy rifle" in told
    assert "such as **Jaws**, have MBA 1, where Energy rifle has 4" in told
    assert "ability\\_damage →" not in told
