"""What people type for dice gives what they meant, or a message that names the cause."""

REFUSED_DAMAGE = [
    ("divide one amount", "1d8/1d10; 1d10+5 / 2d8+5; 1d6+1/1d8+1; 30/40"),
    ("critical range", "4d6+12/19-20; 1d8/19–20/x2; 1d8/x3; 2d6/19; 1d8+4/20"),
    ("only the number before it", "8d6+4/2"),
    (
        "would not be counted",
        "2d10+8 piercing plus 2d6 fire; 19 (2d10+8) piercing plus 7 (2d6) fire; 1d8+3 slashing and 2d6 fire; "
        "1d8+3 slashing 2d6 fire; 1d6 de corte mais 1d6 de fogo; 10 fire and 5 cold; 10 fire 5 cold",
    ),
    ("critical multiplier", "1d12+6 x3; 2d6+4 (x2); 1d8 ×3; 1d8 slashing x3; 2x1d6+3"),
    ("several types", "1d8 slashing + 1d6 fire; 2d6 fire and cold"),
    ("`d3`", "1-3; 1 to 3; 1 à 3; 1–3 fire"),
    ("`d11+9`", "10-20"),
    ("negative. Give a positive amount.", "-5"),
]


async def test_a_weapons_damage_is_refused_by_its_cause(table):
    await table.ronde()
    for cause, typed in REFUSED_DAMAGE:
        for damage in typed.split("; "):
            assert cause in await table.gm.refused("/sheet weapon sheet:Merc name:Axe", damage=damage), damage
            file = f"Name,Weight,Weapon,Damage\nOrc,90,Axe,{damage}".encode()
            assert cause in await table.gm.refused("/sheet import npc:true", file=("foes.csv", file)), damage


async def test_a_weapon_takes_arithmetic_and_a_type(table):
    await table.ronde()
    for damage, kind in {
        **dict.fromkeys(("8d6/2", "(1d8+8)x4", "1d6x10", "20//1d4", "10-2", "2d6 damage", "2d6 dégâts", "2d6 de dano")),
        **dict.fromkeys(("1d8 + 3 [fire]", "2d6 fire damage", "2d6 fire"), "fire"),
        "2d6 dégâts de feu": "feu",
        "2d6 [psi]": "psi",
    }.items():
        answer = await table.gm("/sheet weapon sheet:Merc name:Axe", damage=damage)
        assert f"Type: {kind}" in answer.text if kind else "Type:" not in answer.text, damage
    await table.gm("/sheet edit sheet:Merc gear:Axe field:damage", value="3d6 cold")
    assert "3d6 cold · cold" in (await table.gm("/sheet show sheet:Merc")).text


async def test_a_type_in_an_amount_meets_an_immunity(table):
    await table.ronde()
    await table.gm("/condition add unit:Merc name:ward immune:fire,psi")
    for amount in (
        "10 fire",
        "10[fire]",
        "10 Fire damage",
        "10 points of fire damage",
        "10 fire from a trap",
        "10 psi",
    ):
        assert "takes **0**" in (await table.gm("/damage target:Merc", amount=amount)).text, amount
    for amount in ("10 trap", "10 from Goblin 2", "10 # half of 2d20", "20/2", "5 x2", "10 cold"):
        assert "takes **10**" in (await table.gm("/damage target:Merc", amount=amount)).text, amount
    assert "several types" in await table.gm.refused("/damage target:Merc", amount="1d8 slashing + 2d6 fire")


async def test_a_word_that_should_change_an_amount_is_applied_or_refused(table):
    await table.ronde()
    for amount in ("8d6 half", "20 moitié", "2d6 crit", "8d6 fire, half", "2d6 max", "10 [metade]"):
        assert "would change nothing" in await table.gm.refused("/damage target:Merc", amount=amount), amount
    for amount in ("10 temporary", "11 temp", "12 thp", "13 PV temporaires", "14 temp hp", "15 [temp]"):
        assert f"gains {amount[:2]} temporary" in (await table.gm("/heal target:Merc", amount=amount)).text, amount
    for amount in ("full", "max", "tout", "tudo"):
        await table.gm("/damage target:Léa amount:20")
        assert "100/100" in (await table.gm("/heal target:Léa", amount=amount)).text


async def test_a_roll_shows_how_it_was_read(table):
    await table.ronde()
    for dice, shown in {
        "1d20+5 désav": "2d20kl1 (3, 17) + 5",
        "1d20+5 av": "2d20kh1 (3, 17) + 5",
        "1d20+5 ea": "3d20kh1 (3, 17, 19) + 5",
        "1d6 ea": "d6 (2)",
        "2 dés 6": "2d6 (2, 4)",
        "2 dados de 6": "2d6 (2, 4)",
        "[[1d20+5]]": "d20 (3) + 5",
        "d20 # then 2d6": "then 2d6",
        "3x1d20+5": "`3#d20+5`",
        "6x4d6k3": "`3#d20+5`",
        "2d6 crit": "did not change the total",
        "1d20+5 [adv]": "did not change the total",
    }.items():
        table.dice(d20=[3, 17, 19], d6=[2, 4])
        assert shown in (await table.ana("/roll", dice=dice)).text, dice


async def test_dice_in_a_post(table):
    await table.ronde()
    table.dice(d20=10, d4=3)
    assert "Blessed: [🎲\u00a013]" in (await table.ana("/say", text="Blessed: [[1d20+[[1d4]]]]")).text
    assert "would not be counted" in await table.ana.refused("/say", text="[[1d8 slashing plus 1d6 fire]]")
    assert "would change nothing" in await table.ana.refused("/say", text="[[8d6 half]]")
