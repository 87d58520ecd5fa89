"""Workbooks, and bestiaries that were not made for us."""

import csv
from io import StringIO
from pathlib import Path

import pytest

from bot.features.sheet_files import refusals
from tests.files import assembled
from tests.workbooks import edited, ods, xlsx

TEMPLATES = Path(__file__).parents[3] / "docs" / "templates"
BESTIARIES = {
    "en": "Monster,Type,Class,Level,AC,Weight (lbs),HP,Max HP,Attack,Damage,Speed,Moves,Image\n"
    "Raider,Humanoid,Brute,3,15 (hide),220.46,30,120,Axe,7 (2d6),30 ft.,Rush,raider.png\n"
    '"Wolf, Dire",Beast,Hunter,2,13,110.23,47 (5d8+25),47 (5d8+25),Bite,2d4 melee,50 ft.,Pounce,wolf.png\n',
    "fr": "Bestiaire de la Ronde;;;\n;;;\nCréature;Catégorie;PV max;PV actuels;Poids (t);Arme;Dégâts;Armure;Notes\n"
    "Raider;Humanoïde;120;30;0,1;Axe;2d6;15;Méchant\nWolf Dire;Bête;47;47;0,05;Bite;2d4 corps à corps;13;\n",
    "pt": "Ficha\tRaider\tWolf Dire\nTipo\tHumanoide\tFera\nPeso\t100 kg\t110,23 lb\nPV\t30/120\t47\n"
    "Arma\tAxe\tBite\nDano\t2d6\t2d4 [corpo a corpo]\nND\t1/2\t1\n",
}


def read(content, name="foes.csv"):
    entries, findings = assembled(name, content.encode() if isinstance(content, str) else content)
    assert [(p.place, p.refusal.code) for p in findings.problems] == []
    return [entry.sheet for entry in entries]


def rows_of(text, typed=False):
    def cell(each):
        try:
            return float(each.replace(",", ".")) if typed else each or None
        except ValueError:
            return each or None

    separator = max("\t;,", key=text.count) if "\t" not in text else "\t"
    return [[cell(each) for each in row] for row in csv.reader(StringIO(text), delimiter=separator)]


SAVED = {
    "as typed": lambda text: text,
    "xlsx": lambda text: xlsx({"Foes": rows_of(text, typed=True)}),
    "xlsx of text": lambda text: xlsx({"Foes": rows_of(text)}),
    "ods": lambda text: ods({"Foes": rows_of(text, typed=True)}),
    "after a cover tab": lambda text: xlsx(
        {"Read me": [["Our campaign"]], "Foes": [[], *([None, *r] for r in rows_of(text))]}
    ),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("language", BESTIARIES)
def test_a_bestiary_gives_the_same_two_foes(language, saved):
    found = [
        (s.name, s.weight, s.hp, s.max_hp, [(w.name, w.type) for w in s.weapons], s.armour, s.items, s.portrait)
        for s in read(SAVED[saved](BESTIARIES[language]))
    ]
    assert found == [
        ("Raider", 100, 30, 120, [("Axe", "")], (), (), ""),
        ("Wolf Dire", 50, 47, 47, [("Bite", "melee")], (), (), ""),
    ]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", ["ronde", "ships", "cybersuit"])
def test_a_template_reads_the_same_from_a_workbook(name, saved):
    text = (TEMPLATES / f"{name}.csv").read_text(encoding="utf-8-sig")
    assert read(SAVED[saved](text)) == read(text)


@pytest.mark.parametrize(
    "text",
    [
        "NPC,Weight,Max HP,HP\nRaider,80,120,30",
        "Name,Weight,HP (current),HP (max)\nRaider,80,30,120",
        "Name,Monster,Weight,Current HP,HP\nRaider,Orc,80,30,120",
        ",Weight,HP,Max HP\nRaider,80,30,120",
        "Name,Raider\nWeight,80\nHP,30\nMax HP,120",
        ",Raider\nWeight,80\nHP,30 / 120",
    ],
)
def test_hp_beside_a_maximum_is_what_is_left(text):
    (sheet,) = read(text)
    assert (sheet.name, sheet.hp, sheet.max_hp) == ("Raider", 30, 120)


def test_a_type_is_a_weapons_only_where_it_reads_as_one():
    (early,) = read("Name,Type,Weight,Weapon,Damage\nRaider,ballistic,80,Gun,20")
    (odd,) = read("Name,Weight,Weapon,Damage,Type\nRaider,80,Gun,20,laser")
    (creature,) = read("Name,Type,Weight,Weapon,Damage,Damage type\nRaider,Fire,80,Gun,20,laser")
    assert [sheet.weapons[0].type for sheet in (early, odd, creature)] == ["ballistic", "laser", "laser"]


def test_tabs_merged_cells_formulas_and_percentages():
    def dress(book):
        book["People"].merge_cells("A1:E1")
        book["People"].merge_cells("B3:B4")
        book["Old"].sheet_state = "hidden"

    book = xlsx(
        {
            "Arms": [["Name", "Weapon", "Damage"], ["Léa", "Pistol", 20]],
            "People": [
                ["The crew"],
                ["Name", "Weight", "Armour", "Quality", "Condition"],
                ["Léa", "=50+11.125", "Vest", "good", 0.8],
                ["Bo", None, "Vest", "poor"],
            ],
            "Ships": [["Name", "Hull"], ["Aube", "1200"]],
            "Loot": [["Name", "Type", "Price"], ["Gem", "Stone", 5]],
            "Old": [["Name", "Weight"], ["Ghost", 70]],
        },
        dress,
    )
    lea, bo, aube = read(edited(book, b"</f><v />", b"</f><v>61.125</v>"), "crew.xlsx")
    assert (lea.weight, lea.armour[0].condition, lea.weapons[0].name, aube.hull, bo.name) == (
        61.125,
        80,
        "Pistol",
        1200,
        "Bo",
    )


SMALL = [["Name", "Weight"], ["Raider", 80]]


@pytest.mark.parametrize(
    "swollen",
    [
        lambda: edited(xlsx({"A": SMALL}), b'<c r="B2"', b'<c r="XFD1048576"'),
        lambda: edited(xlsx({"A": SMALL}), b"Raider", b"a" * (30 << 20)),
        lambda: xlsx({"A": [*SMALL, *[["a" * 30_000, 80]] * 100]}),
        lambda: edited(
            edited(ods({"A": SMALL}), b"<table:table-row>", b'<table:table-row table:number-rows-repeated="500000">'),
            b"<table:table-cell ",
            b'<table:table-cell table:number-columns-repeated="40" ',
        ),
    ],
)
def test_a_small_workbook_that_swells_is_refused(swollen):
    content = swollen()
    assert len(content) < 50_000
    with pytest.raises(refusals.WorkbookTooLarge):
        read(content, "foes.xlsx")


@pytest.mark.parametrize("content", [xlsx({"A": SMALL})[:900], b"\xd0\xcf\x11\xe0" + bytes(600)], ids=["cut", "locked"])
def test_a_workbook_that_cannot_be_opened_says_so(content):
    with pytest.raises(refusals.WorkbookUnreadable):
        read(content, "foes.xlsx")


async def test_the_answer_says_what_was_read_left_out_and_assumed_and_can_be_undone(table):
    await table.gm("/campaign create name:Saga")
    answer = await table.gm("/sheet import npc:true", file=("foes.csv", BESTIARIES["en"].encode()))
    for part in (
        "Monster → Name",
        "HP → Current HP",
        "Attack → weapon",
        "Type, Class",
        "“220.46” became 100",
        "**Wolf Dire**",
    ):
        assert part in answer.text
    await table.gm.click("Undo", answer)
    assert "Raider" not in (await table.gm("/sheet list")).text
    answer = await table.gm("/sheet import npc:true", file=("foes.ods", SAVED["ods"](BESTIARIES["fr"])))
    await table.gm("/sheet edit sheet:Raider field:weight value:90")
    assert "Take back 2 steps?" in (await table.gm.click("Undo", answer)).text


async def test_a_misspelt_column_blocks_the_file_only_when_its_field_is_required(table):
    await table.gm("/campaign create name:Saga")
    refusal = await table.gm.refused("/sheet import npc:true", file=("foes.csv", b"Name,Wieght\nA,80\nB,90"))
    assert refusal.count("If you meant `weight`") == 1
    answer = await table.gm("/sheet import npc:true", file=("foes.csv", b"Name,Weight,Height,Sheild\nA,80,180,20"))
    assert "If `Sheild` was meant for `shield`" in answer.text
    assert "If `Height`" not in answer.text


async def test_a_suit_keeps_the_files_hp_and_a_problem_names_its_tab(table):
    await table.gm("/campaign create name:Saga")
    text = b"Name,Power,Mobility,Defense,HP,AC,Weight\nOgre,5,4,4,59 (7d10+21),11,900"
    answer = await table.gm("/sheet import npc:true", file=("foes.csv", text))
    assert "keeps the file's 59 HP" in answer.text
    assert "**Ogre** has 9, not “11”" in answer.text
    book = xlsx({"Cover": [], "Foes": [*SMALL, ["Bad", "heavy"], ["Late", "=1+1"]]})
    assert "**Foes** · Row 3, column `Weight`" in await table.gm.refused("/sheet import", file=("foes.xlsx", book))
