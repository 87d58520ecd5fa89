"""Files as people and spreadsheets write them."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.sheet_files import reading, writing
from rules.cybersuit.sheet import energy_rifle
from rules.refusal import Refusal
from rules.refusals import ForeignField
from rules.sheet import Death
from tests.files import HEADINGS, assembled, read
from tests.table import GAMES

CLEAN = """name,weight,hp,weapon,damage,type,armour,quality,covers
Léa d’Œuf,61.5,1200,Épée,2d6+1,melee,Gilet,good,"energy, ballistic"
João,80,,,,,,,
"""
FRENCH = """Mes PNJ;;;;;;;;
;;;;;;;;
Nom;Poids (kg);PV;Arme;Dégâts;Type de dégâts;Protection;Qualité;Protège contre\r
Léa d’Œuf;61,5;1\u00a0200;Épée;2d6+1;Corps à corps;Gilet;Bonne;énergie / balistique\r
;;;;;;;;\r
João;80,00;;aucune;-;;;;\r
"""
BRAZILIAN = """sep=;
NOME;PESO;Pontos de vida;Arma;Dano da arma;Tipo;Armadura;Qualidade;Protege contra;Notas
Léa d’Œuf;61,5 kg;1.200;Épée;2d6+1;corpo a corpo;Gilet;boa;energia e balístico;chefe
João;80;;;;;;;;
Total;141,5;;;;;;;;
"""
TYPED = """[[Fiche]]
Nom = “Léa d’Œuf”
poids = 61,5  # kg
PV: 1200
[[Fiche.armes]]
nom = Épée
dégâts = 2d6+1
type = «mêlée»
[Fiche.armure]
nom = 'Gilet'
qualité = bonne
covers = [
  “energy”,
  "ballistic",
]
[[Fiche]]
name = João
weight = "80"
"""
NAMED = """["Léa d’Œuf"]
weight = 61.5
hp = 1_200
weapons = [{name = "Épée", damage = "2d6+1", type = "melee"}]
armour = "Gilet"
quality = "good"
covers = "energy, ballistic"
["João"]
weight = 80
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        (FRENCH, "pnj.csv"),
        (BRAZILIAN, "npcs.CSV"),
        (FRENCH.replace(";", "\t"), "pnj.txt"),
        (TYPED, "fiches.toml"),
        (NAMED, "fiches.toml.txt"),
    ],
    ids=["french", "brazilian", "tabs", "typed", "named"],
)
def test_the_same_sheets_however_they_were_saved(text, name, encoding):
    lea, _ = clean = read(CLEAN)
    assert (lea.weight, lea.hp, lea.weapons[0].type, lea.armour[0].covers) == (61.5, 1200, "melee", "energy, ballistic")
    assert read(text, name, encoding) == clean


def test_the_rulebook_s_abbreviations_and_its_own_rifle():
    (suit,) = read("Cybersuit;Nível;POWER;MOB;DEF;PV;CA;Arma;MBA\nAegis;2;8;4;6;150;9;Rifle de energia;5")
    assert (suit.name, suit.level, suit.power, suit.mobility, suit.defense) == ("Aegis", 2, 8, 4, 6)
    assert suit.weapons == (replace(energy_rifle(), custom={"mba": 5}),)


@pytest.mark.parametrize(
    "text",
    [
        "name,weight,weapon,damage,weapon,damage\nA,60,Gun,20,Knife,5",
        "name,weight,weapon 1,weapon 2,damage 1,damage 2\nA,60,Gun,Knife,20,5",
        "name,weight,weapon,damage\nA,60,Gun,20\n,,Knife,5",
        "name,weight,weapon,damage\nA,60,Gun,20\nA,60,Knife,5",
    ],
)
def test_several_weapons(text):
    (sheet,) = read(text)
    assert [(weapon.name, weapon.damage) for weapon in sheet.weapons] == [("Gun", "20"), ("Knife", "5")]


def test_the_separator_is_the_one_that_finds_most_headings():
    (sheet,) = read("name;weight;item\nName;60;Rope, long\nName;;1")
    assert (sheet.name, sheet.weight, len(sheet.items)) == ("Name", 60, 2)


def test_kinds_follow_from_a_type_column_or_from_the_figures():
    typed = read("Nom;Type;PV;Poids\nLéa;personnage;90;60\nAube;croiseur;800;\nFort;station;;")
    assert [(s.KIND, s.hp) for s in typed] == [("person", 90), ("ship", 800), ("ship", 1000)]
    assert typed[2].station
    assert [s.KIND for s in read("name,weight,hull\nA,60,0\nB,,500")] == ["person", "ship"]
    assert [s.KIND for s in read("name,weight\nA,60\n\nShips\nname,hull,cannons\nB,500,2")] == ["person", "ship"]


@pytest.mark.parametrize(
    ("text", "row", "column", "code"),
    [
        ("name,weight\nA,1.234", 2, "weight", "ambiguous-number"),
        ("name,weight\nA,60,5", 2, "3", "file-extra-cells"),
        ("Title\n\nNom;Poids\nA;lourd", 4, "Poids", "not-a-number"),
        ("name,wieght,shield\nA,60,5", 1, "wieght", "file-near-column"),
        ("name,weight,poids\nA,60,70", 1, "poids", "file-column-twice"),
        ("name,weight,hull\nA,60,500", 2, "name", "file-which-kind"),
        ("name,power,mobility,defense,hp,hp_change\nA,1,1,2,60,5", 2, "hp", "file-derived"),
        ("name,weight,weapon,damage\nA,60,Gun,", 2, "damage", "field-required"),
        ("name,weight\nA,60\n,70", 3, "name", "field-required"),
        ("name,hull,weapon,damage\nA,60,Gun,5", 2, "weapon", "wrong-gear"),
        ("name,weight,owner\nA,60,1.23E+17", 2, "owner", "file-bad-member"),
        ("name,weight,died_at\nA,60,01/02/2030", 2, "died_at", "file-bad-date"),
        ('name,weight\nA,60\n"B,70\nC,80', 3, "", "file-bad-quotes"),
        ('[[sheet]]\nname = "A\nweight = 60', 2, "", "file-bad-toml"),
        ('[sheet]\nname = "A"\n[sheet]\nname = "B"', 3, "", "file-toml-twice"),
        (
            '[[ship]]\nname="A"\n[[ship.armour]]\nname="B"\nquality="good"\nhull=5',
            0,
            "armour[1].hull",
            "file-misplaced-key",
        ),
    ],
)
def test_a_problem_has_a_place_and_a_cause(text, row, column, code):
    _, findings = assembled("file", text.encode())
    assert [(p.place.row, p.place.column, p.refusal.code) for p in findings.problems] == [(row, column, code)]


TEXT = st.text("aé1 =+-@'\";|#\\", min_size=1, max_size=6) | st.sampled_from(["none", "0", "-", "N/A", "Total", "Name"])


def _value(blank):
    low, high = int(blank.low), int(blank.high)
    return {
        "name": TEXT,
        "word": TEXT,
        "words": st.sampled_from(["", "energy", "acid, =melee"]),
        "dice": st.sampled_from(["0", "+5", "2d6-1", "20"]),
        "url": st.sampled_from(["", "https://example.org/a,-b;=c.png"]),
        "choice": st.sampled_from(blank.choices or [""]),
        "whole": st.integers(low, high),
        "decimal": st.floats(blank.low, blank.high) | st.just(61.125),
        "flag": st.booleans(),
    }[blank.type]


@st.composite
def any_sheet(draw):
    def filled(form):
        values = {blank.name: draw(_value(blank)) for blank in form.BLANKS if blank.type != "price"}
        values = {name: "x" if isinstance(v, str) and v.isspace() else v for name, v in values.items()}
        piece = form.filled({blank.name: values[blank.name] for blank in form.BLANKS if not blank.qualified})
        for blank in (
            blank for blank in form.BLANKS if blank.name in values and blank.qualified and draw(st.booleans())
        ):
            with suppress(Refusal):  # most have no meaning together
                piece = piece.amended({blank.name: values[blank.name]})
        return piece

    form = draw(st.sampled_from([form for game in GAMES.all_of(None) for form in game.rules.sheets]))
    sheet = filled(form)
    for kind in draw(st.lists(st.sampled_from(list(form.RACKS)), max_size=3)):
        if (piece := filled(kind)).name not in [held.name for held in sheet.gear]:
            with suppress(ForeignField):
                sheet = sheet.with_gear(piece)
    death = draw(st.sampled_from([None, Death(1_900_000_000, "=Drone 2", 10**17, True)]))
    return replace(sheet, owner=draw(st.sampled_from([None, 10**17 + 1])), death=death, fought=draw(st.booleans()))


@given(any_sheet())
def test_any_sheet_reads_back_the_same_and_holds_no_formula(sheet):
    for t in HEADINGS.games.languages:
        assert read(writing.as_toml(HEADINGS, [sheet], t), "a.toml") == [sheet]
        content = writing.as_csv(HEADINGS, [sheet], t)
        assert read(content) == [sheet]
        for cell in content.decode().replace(";", ",").replace("\n", ",").split(","):
            cell = cell.strip('" \r')
            assert not cell.startswith(("=", "+", "-", "@")) or cell[1:].isdigit()


PIECES = [*CLEAN.split(","), *TYPED.split(" "), "\n", ";", '"', "[", "]", "=", "9" * 5000, "1e999", "nan", "{", "}"]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["", CLEAN, TYPED]), st.sampled_from(["csv", "toml"]))
def test_nonsense_is_refused_or_explained(pieces, start, suffix):
    try:
        entries, findings = assembled(f"a.{suffix}", (start + "".join(pieces)).encode())
    except Refusal as refusal:
        assert refusal.code.startswith("file-")
    else:
        assert entries or findings.problems


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.toml", "a." * 10_000 + "a = 1", "file-too-deep"),
        ("a.toml", "[" + '"a" . ' * 10_000 + "a]", "file-too-deep"),
        ("a.toml", "x = '#'\n" + "a." * 10_000, "file-too-deep"),
        ("a.toml", "a = " + "[" * 10_000, "file-too-deep"),
        ("a.toml", "a = [" + "0," * 200_000 + "]", "file-too-full"),
        ("a.toml", "".join(f"[t{n}.a.b.c]\n" for n in range(20_000)), "file-too-full"),
        ("a.toml", "[[sheet]]\n" * 1001, "too-many-sheets"),
        ("a.csv", "name,weight,weapon,damage\nA,1\n" + ",,a,1\n" * 60_000, "file-too-full"),
        ("a.csv", "name,weight,weapon,damage\nA,1\n" + ",,a,1\n" * 5_000, "too-much-gear"),
    ],
    ids=lambda value: value[:14],
)
def test_what_would_cost_far_more_than_its_size_is_refused(name, text, code):
    try:
        _, findings = assembled(name, text.encode())
        found = [problem.refusal for problem in findings.problems]
    except Refusal as refusal:
        found = [refusal]
    assert [refusal.code for refusal in found] == [code]


def test_dots_and_brackets_in_text_are_no_nesting():
    dots = "a." * 12
    text = f'# {dots}\nname = "{dots}"\nweight = 60\nnotes = """\n{"[" * 20}"""\n'
    assert read(text, "a.toml")[0].name == read(f"name = {dots}\nweight = 60", "a.toml")[0].name == dots


@pytest.mark.slow
def test_the_densest_export_that_fits_an_upload_reads_back():
    (bare,) = read("name,weight\nA,1")
    items = tuple(bare.gear_form("item")(name=str(n)) for n in range(50))
    sheets = [replace(bare, name=f"A{n}", items=items) for n in range(700)]
    content = writing.as_toml(HEADINGS, sheets, HEADINGS.t)
    assert 0.95 * reading.LIMIT < len(content) <= reading.LIMIT
    assert read(content, "a.toml") == sheets


def test_an_apostrophe_before_a_dash_is_kept():
    sheet = replace(read("name,weight\nA,1")[0], name="'-")
    assert (
        read(writing.as_toml(HEADINGS, [sheet], HEADINGS.t), "a.toml")
        == read(writing.as_csv(HEADINGS, [sheet], HEADINGS.t))
        == [sheet]
    )


def test_bad_quotes_in_the_first_row_of_a_turned_table_are_named():
    _, findings = assembled("a.csv", b'"name"x,Merc\nweight,80\nhp,20\nshield,5\nname,Ogre')
    assert [problem.refusal.code for problem in findings.problems] == ["file-bad-quotes"]
