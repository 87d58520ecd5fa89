"""Headings, figures and encodings as people's own files have them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.sheet_files import messages
from rules.refusal import Refusal
from tests.files import HEADINGS, assembled, filed, read, upload
from tests.table import GAMES
from tests.workbooks import xlsx


@pytest.fixture
async def send(table):
    await table.gm("/init start system:ronde")

    async def send(text, encoding="utf-8"):
        return (await table.gm.tries("/sheet import npc:true", file=upload(text, encoding=encoding))).text

    return send


@pytest.mark.parametrize(
    "headings",
    [
        "hp,hp_maximo",
        "Vida,VidaMaxima",
        "pv,pvMAX",
        "PVACTUELS,PVMAX",
        "currentHP,HPMax",
        "hpatual,vidamáxima",
        "PointsDeVie,PointsDeVieMax",
        "Vida (atual),Vida (máx.)",
        "hit-points,max.hit.points",
        "PdV,PdV max",
    ],
)
def test_headings_are_split_into_words_however_they_are_joined(headings):
    (sheet,) = read(f"CharacterName,WeightLbs,{headings},weapon1Name,WEAPONDAMAGE1\nLobo,110.23,12,30,Bite,5")
    assert (sheet.name, sheet.weight, sheet.hp, sheet.max_hp) == ("Lobo", 50, 12, 30)
    assert [(weapon.name, weapon.damage) for weapon in sheet.weapons] == [("Bite", "5")]


@pytest.mark.parametrize("text", ["name,hull,maxHull\nSkiff,120,300", "Nom;Coque\nSkiff;120/300"])
def test_a_hull_beside_its_maximum_is_what_is_left(text):
    (ship,) = read(text)
    assert (ship.hp, ship.max_hp) == (120, 300)


@pytest.mark.parametrize(
    ("headings", "row", "first", "second"),
    [
        ("Attack 1 damage;Attack 2 Damage", "1d4;3d6", "Attack 1", "Attack 2"),
        ("Dano do ataque 1;Dano do ataque 2", "1d4;3d6", "ataque 1", "ataque 2"),
        ("Attack 1;Attack 1 damage;Attack 2;Attack 2 damage", "Axe;1d4;Bow;3d6", "Axe", "Bow"),
        ("Attack 1;Attack 1 damage;Attack 2;Attack 2 damage", "+4;1d4;+5;3d6", "Attack 1", "Attack 2"),
        ("attack1Name;attack2Name;attack1Damage;attack2Damage", "Axe;Bow;1d4;3d6", "Axe", "Bow"),
        ("Arma principal;Dano;Arma secundária;Dano", "Axe;1d4;Bow;3d6", "Axe", "Bow"),
        ("Arme principale;Arme secondaire;Dégâts principaux;Dégâts secondaires", "Axe;Bow;1d4;3d6", "Axe", "Bow"),
        ("Melee weapon;Ranged weapon;Ranged damage;Melee damage", "Axe;Bow;3d6;1d4", "Axe", "Bow"),
        ("Arme de mêlée;Dégâts;Arme à distance;Dégâts", "Axe;1d4;Bow;3d6", "Axe", "Bow"),
        ("Melee damage;Ranged damage", "1d4;3d6", "Melee", "Ranged"),
    ],
)
def test_two_weapons_however_their_columns_are_told_apart(headings, row, first, second):
    (sheet,) = read(f"name;weight;{headings}\nImp;40;{row}")
    assert [(weapon.name, weapon.damage) for weapon in sheet.weapons] == [(first, "1d4"), (second, "3d6")]


def test_an_attacks_type_gives_way_to_a_type_of_damage():
    (alone,) = read("name,weight,Attack 1 damage,Attack 1 type\nImp,40,5,energy")
    (beside,) = read("name,weight,Attack,Attack type,Damage,Damage type\nImp,40,Claw,melee,5,energy")
    assert alone.weapons[0].type == beside.weapons[0].type == "energy"


async def test_a_range_beside_a_weapon_is_read_if_it_counts_zones(table, send):
    await send("Nome;Peso;Arma;Dano;Alcance;Arma 2;Dano;Alcance\nOrc;90;Lança;5;1;Arco;4;3,0")
    assert [weapon.range for weapon in (await filed(table))["Orc"].weapons] == [1, 3]
    for heading, cell in (("Alcance", "30 m"), ("Range", "120"), ("Portée (m)", "3"), ("Alcance da arma", "curto")):
        answer = await send(f"Nome;Peso;Arma;Dano;{heading}\nElfo;60;Arco;4;{cell}")
        assert f"`{heading}` does not look like a number of zones" in answer and "meant" not in answer
        assert (await filed(table))["Elfo"].weapons[0].range is None
    for at, heading in enumerate(("weapon range", "Portée en zones arme", "Alcance em zonas arma"), 12):
        await send(f"Nome;Arma;{heading}\nElfo;Arco;{at}")
        assert (await filed(table))["Elfo"].weapons[0].range == at


@pytest.mark.parametrize(("locale", "shield"), [("en-US", "shield"), ("fr", "Bouclier"), ("pt-BR", "Escudo")])
async def test_a_hint_is_in_the_readers_language(table, send, locale, shield):
    table.gm.speaks(locale)
    assert f"`{shield}`" in await send("name,weight,Bouclierr\nOrc,90,5")


@pytest.mark.parametrize("t", [*GAMES.languages], ids=lambda t: t.language)
def test_every_suggested_heading_is_understood(t):
    for name in {*HEADINGS.sheet_fields.values()}:
        assert HEADINGS.sheet_fields[HEADINGS.key(messages.suggested_heading(t, "", name))] == name
    for kind, form in HEADINGS.gear.items():
        for name in HEADINGS.names(form):
            text = HEADINGS.key(messages.suggested_heading(t, kind, name))
            assert (HEADINGS.gear_headings | HEADINGS.qualified)[text] == (kind, name)


@pytest.mark.parametrize(
    ("cell", "rest"),
    [
        ("63 (6d8+36) ; regeneration 5", "regeneration 5"),
        ("63 (6d8 + 36) regenerates", "regenerates"),
        ("63 PV, régénère", "régénère"),
        ("63/63 - tough", "tough"),
        ("63 (80 when raging)", "(80 when raging)"),
        ("63 (6d8+36)", None),
    ],
)
def test_words_after_a_figure_are_left_out_and_named(cell, rest):
    (entry,), findings = assembled("a.csv", f'nom;poids;pv\nTroll;300;"{cell}"'.encode())
    assert (entry.sheet.hp, entry.sheet.max_hp) == (63, 63)
    assert [note.facts["text"] for note in findings.assumed.values()] == ([rest] if rest else [])


@pytest.mark.parametrize("cell", ["2 thousand", "12 or 15", "12 - 15", "12; 15", "2d6; tough", "30 (5d8) / 120"])
def test_a_figure_that_its_sequel_may_change_is_refused(cell):
    _, findings = assembled("a.csv", f'nom;poids;pv\nTroll;300;"{cell}"'.encode())
    assert [problem.refusal.code for problem in findings.problems] == ["not-a-number"]


async def test_a_missing_column_is_asked_for_once_and_is_the_campaigns_games(table, send):
    for text in ("Nom,PV,DEF\nRat,12,3\nLoup,20,4", "Nom,PV\nRat,12\nLoup,20", "Nom,Niveau\nRat,1\nLoup,2"):
        assert (await send(text)).split("\n")[1:] == [
            "- To make a whole sheet for **Rat**, the file needs a column `weight`. Add one."
        ]
    assert (await send("name,power,defense\nA,1,1\nB,1,1")).count("`mobility`") == 1
    assert (await send("name,weight,weapon\nA,1,Axe\nB,1,Bow")).count("`damage`") == 1
    table.gm.speaks("fr")
    assert "colonne `Poids`" in await send("Nom,PV,DEF\nRat,12,3")


@pytest.mark.parametrize(
    "content",
    [
        b'"Name;Weight;HP"\n"Golem;900,5;178"\n',
        b'"Name;Weight;HP",,\n"Golem;900,5;178",,\n',
        b'"Name,Weight,HP";\n"Golem,900.5,178";\n',
        b'Name,Weight,HP\n"Golem,""900,5"",178"\n',
        xlsx({"Foes": [["My foes"], ["Name;Weight;HP"], ["Golem;900,5;178"]]}),
    ],
    ids=range(5),
)
def test_rows_that_are_each_in_one_cell(content):
    assert [(sheet.name, sheet.weight, sheet.max_hp) for sheet in read(content)] == [("Golem", 900.5, 178)]


async def test_a_default_in_place_of_a_figure_is_said(table, send):
    assert "In `hull`, “n/a” is no figure, so **A** has the default of 1000" in await send("name,hull,cannons\nA,n/a,2")
    assert "**B** has the default of 4" in await send("name,hull,cannons\nB,50,NaN")
    assert "for **C**, so the default of 1000" in await send("name,hull,cannons\nC,,2")
    assert "default" not in await send("name,hull,cannons,fighters\nD,50,none,-")
    assert "default" not in await send("name,hull,cannons\nD,n/a,")
    ship = (await filed(table))["D"]
    assert (ship.hull, ship.cannons) == (50, 0)


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("mac-roman", "MacRoman"), ("cp850", "cp850"), ("latin-1", "ISO-8859-1"), ("utf-16", "UTF-16")],
)
async def test_an_encoding_other_than_utf_8_is_read_and_named(table, send, encoding, named):
    answer = await send("name,weight\nBo,70\nLéa,60\n", encoding)
    assert f"{named}, which gives **Léa**" in answer and "CSV UTF-8" in answer
    assert [*await filed(table)] == ["Bo", "Léa"]
    assert f"{named}, which gives" in await send("name,weight\nLéa,heavy\n", encoding)


async def test_utf_8_is_not_remarked_on_and_a_picture_is_refused(table, send):
    for text, encoding in (("Bo", "ascii"), ("Léa ⚔️ Иван", "utf-8"), ("Zoé", "utf-8-sig")):
        answer = await send(f"name,weight\n{text},60", encoding)
        assert f"**{text}**" in answer and "UTF-8" not in answer
    assert "not a spreadsheet" in await send("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin-1")


@given(st.sampled_from([b"", b"name,weight\n", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes_are_read_or_refused(start, rest):
    with suppress(Refusal):
        entries, findings = assembled("a.csv", start + rest)
        assert entries or findings.problems
