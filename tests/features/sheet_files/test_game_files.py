"""Sheet files for a campaign's own games, and for the books that it has changed."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.sheet_files import service, writing
from rules.sheet import Death
from tests.files import assembled, filed, playing, read, upload
from tests.games_from_files import FOILS, TAVERN, toml
from tests.workbooks import xlsx


def game(name, stats, rest=""):
    lines = "\n".join(f'"{stat}" = 1' for stat in stats)
    return f'name = "{name}"\n[stats]\n{lines}\n' + ("" if "HP" in stats else "[figures]\nhp = 10\n") + rest


ARCANA = game("Arcana", ["might", "Magic Power", "HP"])
HEAVY = """based_on = "ronde"
stats = { "Força" = 2 }
counters = { luck = 3 }
figures = { hp = "120 + força", load = "2 * força" }
armour.legendary = { stops = 90, wear = 25 }
"""
SLEEK = """based_on = "cybersuit"
stats = { level = 3, power = { default = 2, max = 9 }, mass = 0 }
figures = { ac = "8 + mobility", hp = "30 * defense" }
weapon = [{ name = "Ram", damage = "d6 + mass" }]
"""


def sheets_of(text, *games, **options):
    return read(text, "file", words=playing(*games, **options))


def findings_of(text, *games):
    return assembled("file", text.encode(), playing(*games))[1]


def told(findings):
    return {note.code: note.facts for note in findings.assumed.values()}


def exports(words, sheets):
    for t in words.games.languages:
        yield "a.toml", writing.as_toml(words, sheets, t)
        yield "a.csv", writing.as_csv(words, sheets, t)


@pytest.mark.parametrize(
    "text",
    [
        "name,might,ruse aiguë,breath\nNell,3,4,2",
        "NOM;Might;RUSE_AIGUE;Breath;PV;CA\nNell;3,0;4;2/7;25;13",
        "Monster,Might (STR),RuseAiguë,breath\nNell,+3,4,2",
        "Stat,Nell\nmight,3\nruse-aigue,4\nbreath,2",
        "[[Tavern]]\nname = Nell\nmight = 3\nruse aiguë = 4\nbreath = 2",
        "[[personnage]]\nnom = Nell\nmight = 3\nruse_aigue = 4\nbreath = 2",
        "[Nell]\nmight = 3\nruse_aigue = 4\nbreath = 2",
    ],
)
def test_the_headings_are_the_game_s_stats_and_counters(text):
    (nell,) = sheets_of(text, TAVERN)
    assert (nell.name, nell.custom, nell.max_hp) == ("Nell", {"might": 3, "ruse_aigue": 4, "breath": 2}, 25)
    assert nell.issued == ("Tankard", "Stool")
    findings = findings_of(text, TAVERN)
    assert not findings.ignored and told(findings).keys() <= {"rest-left-out"}


def test_hp_fill_a_stat_and_are_checked_against_a_figure():
    mage, hurt = sheets_of("nom;pv;magic power\nMage;12;3\nHurt;4/9;", ARCANA)
    assert (mage.custom["hp"], mage.hp_change, hurt.hp, hurt.max_hp) == (12, 0, 4, 9)
    text = "name,might,hp,ac\nNell,3,30,12"
    assert sheets_of(text, TAVERN)[0].max_hp == 30
    notes = told(findings_of(text, TAVERN))
    assert (notes["hp-kept"]["expected"], notes["not-as-derived"]["expected"]) == (25, 10)
    (nell,) = sheets_of("name,might,current hp\nNell,3,5", TAVERN)
    assert (nell.hp, nell.max_hp) == (5, 25)


TAKEN = [
    "power",
    "level",
    "defense",
    "damage",
    "type",
    "weight",
    "force",
    "armour",
    "item",
    "mod",
    "ability",
    "dead",
    "npc",
    "game",
    "vie",
    "ac",
    "attack",
]
TAKEN += ["weapon damage", "current hp", "Character", "nom", "fought", "used", "shield lost", "def", "total"]


@pytest.mark.parametrize("stat", TAKEN)
def test_an_author_s_name_wins_over_every_other_sense(stat):
    own = game("Mine", [stat])
    for games in ((own,), ('based_on = "cybersuit"', own)):
        (sheet,) = sheets_of(f"name,{stat}\nA,7", *games)
        assert (sheet.file.name, sheet.part().values[stat], sheet.gear, sheet.death) == ("Mine", 7, [], None)


def test_a_weapon_keeps_its_damage_beside_a_stat_of_that_name():
    own = game("Mine", ["damage"])
    for text in (
        "name,damage,weapon,damage\nA,2,Axe,d8 + damage",
        "name,weapon,weapon damage,damage\nA,Axe,d8 + damage,2",
    ):
        (sheet,) = sheets_of(text, own)
        assert (sheet.custom, sheet.weapons[0].damage) == ({"damage": 2}, "d8 + damage")
    (problem,) = findings_of("name,weapon,damage\nA,Axe,2", own).problems
    assert problem.refusal.facts["field"] == "weapon_damage"
    (person,) = sheets_of("name,weight,weapon,damage\nA,60,Axe,20", own)
    assert (person.KIND, person.weapons[0].damage) == ("person", "20")


def test_each_row_is_of_the_game_that_it_names_or_whose_columns_it_fills():
    text = """name,jeu,type,might,ruse aigue,magic power,power,mobility,defense,weight,força,weapon,weapon damage
A,,,3,2,,,,,,,Mug,d4 + ruse_aigue
,,,,,,,,,,,Chair,d6 + might
B,,,3,,2,,,,,,,
C,,,,,,1,2,3,,,,
D,,,,,,,,,60,5,,
E,arcana,,3,,,,,,,,,
F,,Foils,,,,,,,,,,
G,,,3,,,,,,,,,
H,,,,,0,,,,,,,
"""
    games = TAVERN, ARCANA, FOILS, HEAVY
    found = sheets_of(text, *games)
    expected = ["Tavern", "Arcana", "Cybersuit", "Ronde", "Arcana", "Foils", "Tavern", "Arcana"]
    assert [sheet.file.name for sheet in found] == expected
    assert (len(found[0].weapons), found[3].max_hp) == (3, 125)
    findings = findings_of(text, *games)
    assert not findings.ignored and told(findings)["game-assumed"] == {"name": "G", "text": "Tavern"}


def test_a_workbook_has_a_tab_for_each_game_and_one_for_their_gear():
    tabs = {
        "Gear": [["name", "weapon", "damage"], ["Mage", "Staff", "d4 + magic_power"]],
        "Regulars": [["name", "might", "ruse aiguë"], ["Nell", 3, 4]],
        "Mages": [["name", "might", "magic power"], ["Mage", 1, 5]],
    }
    nell, mage = sheets_of(xlsx(tabs), TAVERN, ARCANA)
    assert (nell.max_hp, mage.file.name, mage.weapons[0].damage) == (25, "Arcana", "d4 + magic_power")


def test_a_doubt_goes_to_the_sheet_s_own_game_before_the_last():
    found = sheets_of("name,might\nOld,3\nNew,3", TAVERN, ARCANA, held={"old": {"own:2"}})
    assert [sheet.file.name for sheet in found] == ["Arcana", "Tavern"]


@pytest.mark.parametrize(
    ("text", "column", "code"),
    [
        ("name,might\nA,3", "name", "file-which-game"),
        ("name,game\nA,Chess", "game", "file-no-such-game"),
        ("name,game\nA,own:1", "game", "file-no-such-game"),
        ("name,kind\nA,Tavern\nB,Tavren", "kind", "bad-choice"),
        ("name,game,kind\nA,Tavern,ship", "kind", "bad-choice"),
        ("name,Ruse aiguë\nA,6", "Ruse aiguë", "out-of-range"),
        ("name,Breath\nA,7", "Breath", "out-of-range"),
        ("name,game,weapon,damage\nA,Tavern,Mug,d4 + migth", "damage", "misspelt-name"),
        ("name,game,ability,ability spends\nA,Tavern,Roar,2 mana", "ability spends", "bad-price"),
        ("name,game,size\nA,Split,0", "name", "formula-zero"),
    ],
)
def test_a_problem_has_its_place_and_cause_and_shows_no_id(text, column, code):
    split = 'name = "Split"\nstats.size = 1\nfigures.hp = "10 / size"'
    (problem,) = findings_of(text, FOILS, TAVERN, ARCANA, split).problems
    assert (problem.place.column, problem.refusal.code) == (column, code)
    assert "own:" not in str(problem.refusal.facts.get("choices"))


@pytest.mark.parametrize(
    "text", ["name\nA\n\nB", "Our club\nNom\nA\nB", "name,notes\nA,tall\nB,", "name,item\nA,Mask\nB,"]
)
def test_names_are_enough_for_a_game_with_no_stats(text):
    assert [(sheet.name, sheet.hp) for sheet in sheets_of(text, FOILS)] == [("A", 3), ("B", 3)]


def test_a_misspelt_stat_is_named():
    assert findings_of("name,might,ruse aigu\nA,1,2", TAVERN).misspelt.keys() == {":ruse aiguë"}


def test_a_changed_book_has_its_own_stats_defaults_bounds_and_figures():
    text = "nome;peso;FORCA;luck;load;armadura;qualidade\nBia;60;4;1;9;Cota;Legendary"
    (bia,) = sheets_of(text, HEAVY)
    assert (bia.max_hp, bia.custom, bia.armour[0].quality) == (124, {"forca": 4, "luck": 1}, "legendary")
    assert told(findings_of(text, HEAVY))["not-as-derived"]["expected"] == 8
    assert [sheet.max_hp for sheet in sheets_of("name,weight,hp\nA,60,100\nB,60,90\nC,60,", HEAVY)] == [100, 90, 122]
    text = "name,mobility,defense,mass,hp,ac\nAegis,4,2,70,60,12"
    (suit,) = sheets_of(text, SLEEK)
    assert (suit.power, suit.level, suit.custom, suit.hp_change) == (2, 3, {"mass": 70}, 0)
    assert told(findings_of(text, SLEEK)).keys() == {"standard-gear"}
    (problem,) = findings_of("name,power,mobility,defense\nA,10,1,1", SLEEK).problems
    assert problem.refusal.facts["high"] == 9


@pytest.mark.parametrize(
    "heading", ["ability,ability spends", "capacité,consomme capacité", "habilidade,gasto da habilidade"]
)
def test_an_ability_spends_a_counter(heading):
    (sheet,) = sheets_of(f"name,might,{heading}\nA,3,Roar,1 + might breath", TAVERN)
    assert sheet.item("Roar").spends == "1 + might breath"


def test_the_game_s_gear_keeps_its_wear_and_follows_a_later_file():
    (nell,) = sheets_of("name,might,weapon,broken\nNell,3,tankard,yes", TAVERN)
    assert nell.issued == ("Tankard", "Stool") and nell.weapons[0].broken
    later = playing(TAVERN.replace('"d4"', '"d6"'))
    for name, content in exports(playing(TAVERN), [nell]):
        (back,) = read(content, name, words=later)
        assert (back.issued, back.weapons[0].damage, back.weapons[0].broken) == (nell.issued, "d6", True)


def test_a_sheet_s_own_version_of_the_game_s_gear_stays_its_own():
    words = playing(TAVERN.replace('"d4"', '"d4"\ntype = "melee"\nammo = 2'))
    text = "name,might,weapon,damage,type,ammo\nNell,3,Knife,d6,,\n,,Tankard,,none,unlimited\n,,Stool,d8,,"
    (nell,) = read(text, words=words)
    assert not nell.issued and [(w.type, w.ammo) for w in nell.weapons] == [("", None)] * 3
    assert all(read(content, name, words=words) == [nell] for name, content in exports(words, [nell]))


def test_the_game_s_gear_takes_no_room():
    words, own = playing(TAVERN), "".join(f",,Knife {n},1,\n" for n in range(50))
    (nell,) = read(f"name,might,weapon,damage,broken\nNell,1,Tankard,,yes\n{own}", words=words)
    assert all(read(content, name, words=words) == [nell] for name, content in exports(words, [nell]))
    (problem,) = findings_of(f"name,might,weapon,damage,broken\nNell,1,Axe,1,\n{own}", TAVERN).problems
    assert problem.refusal.code == "too-much-gear"


GEARED = """[[sheet]]
name = "Geared"
_game = "{game}"
{figures}
[[sheet._weapon]]
name = "Axe"
damage = "d8 + {stat}"
[[sheet._ability]]
name = "Roar"
spends = "2 {counter}"
[[sheet._mod]]
name = "Boots"
ac = 1
"""


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(TAKEN), min_size=4, max_size=8, unique=True),
    st.sampled_from(["=1+1", "-", "none", "@a;=b", "ship", "homebrew", "Été"]),
    st.integers(-3, 3),
)
def test_an_export_of_several_games_reads_back_the_same_and_holds_no_formula(names, title, number):
    counter, *stats = names
    counters = f'[counters]\n"{counter}" = 5\n'
    words = playing(game(title, stats, counters), game("Other", [s.upper() for s in names[:3]]), HEAVY, SLEEK, FOILS)
    figures = "\n".join(f'"{stat}" = {number}' for stat in stats)
    text = GEARED.format(
        game=f"'{title}" if title in ("-", "none") else title,
        figures=figures,
        stat=stats[0].replace(" ", "_"),
        counter=counter,
    )
    (geared,) = read(text, "a.toml", words=words)
    others = """name,_game,weight,mobility,defense,level,armour,quality,_dead
Other,Other,,,,,,,
Bia,Ronde,60,,,,Vest,legendary,yes
Aegis,Cybersuit,,1,2,1,,,
Fencer,Foils,,,,,,,"""
    spent = replace(geared.amended({"name": "Spent", counter: 0}), death=Death(5), fought=True)
    sheets = [geared, spent, *read(others, words=words)]
    assert len(geared.gear) == 3 and geared.part().values[stats[0]] == number
    for name, content in exports(words, sheets):
        entries, findings = assembled(name, content, words)
        assert ([entry.sheet for entry in entries], findings.ignored) == (sheets, {}), findings.problems
        assert b"own:" not in content
        for separator in ",;" if name == "a.csv" else ():
            rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
            assert all(not cell.startswith(tuple("=+-@")) or cell[1:].isdigit() for row in rows for cell in row)


async def regulars(table):
    """Ana's Nell, with a broken tankard and 2 breath of 7. The campaign has since turned to Foils."""
    await table.gm("/game import", file=toml(TAVERN))
    answer = await table.ana("/sheet import", file=upload("name,Might,breath,weapon,broken\nNell,3,2,Tankard,yes"))
    assert "Read: name · Might · breath" in answer.text
    await table.gm("/game import", file=toml(FOILS))


async def test_a_file_changes_only_what_it_states_unless_it_replaces(table):
    await regulars(table)
    answer = await table.gm("/sheet import", file=upload("name,might\nNell,4"))
    nell = (await filed(table))["Nell"]
    assert nell.custom == {"might": 4, "ruse_aigue": 1, "breath": 2} and nell.weapons[0].broken
    assert "wiped" not in answer.text
    answer = await table.gm("/sheet import replace:true", file=upload("name,hp\nNell,20"))
    nell = (await filed(table))["Nell"]
    assert nell.custom == {"might": 2, "ruse_aigue": 1} and not nell.weapons[0].broken
    assert all(loss in answer.text for loss in ("might 4", "breath 2", "Tankard (Broken yes)"))
    answer = await table.gm("/sheet import", file=upload("name,might\nNell,5"))
    assert "breath" not in (await filed(table))["Nell"].custom and "wiped" not in answer.text
    await table.gm("/game import", file=toml(TAVERN.replace('"d4"', '"d6"')))
    assert (await filed(table))["Nell"].weapons[0].damage == "d6"


async def test_an_export_comes_back_unchanged_and_is_in_one_s_own_data(table):
    await regulars(table)
    await table.gm("/game set game:Tavern rule:stats.might value:{default = 1, max = 2}")
    for form in ("toml", "csv"):
        content = await (await table.ana(f"/sheet export format:{form}")).file()
        assert "Unchanged: **Nell**" in (await table.ana("/sheet import", file=(f"a.{form}", content))).text
    (nell,) = json.loads(await (await table.ana("/privacy export")).file())["campaigns"][0]["sheets"]
    assert (nell["game"], nell["might"], nell["weapon"]) == ("Tavern", 3, [{"name": "Tankard", "broken": True}])


async def test_a_sheet_does_not_change_games(table):
    await regulars(table)
    assert "kind of sheet (Tavern)" in await table.gm.refused("/sheet import", file=upload("name,game\nNell,Foils"))


async def test_a_file_that_was_read_for_an_older_game_is_refused(table, monkeypatch):
    await regulars(table)
    admit = service.admit

    async def before_foils(work, owner, npc):
        found = await admit(work, owner, npc=npc)
        options = replace(found.campaign.options, games=dict([*found.campaign.options.games.items()][:1]))
        return replace(found, campaign=replace(found.campaign, options=options))

    monkeypatch.setattr(service, "admit", before_foils)
    assert "Send it again" in await table.gm.refused("/sheet import", file=upload("name\nFencer"))


def test_a_chats_fence_around_a_file_is_no_sheet():
    assert [sheet.name for sheet in sheets_of("```csv\r\nname,might\r\nNell,2\r\n```\r\n", TAVERN)] == ["Nell"]


async def test_replacing_keeps_a_weapon_that_is_named_like_the_games_ability(table):
    await table.gm("/game import", file=toml(TAVERN.replace("Stool", "Bench")))
    await table.gm("/sheet create name:Lout npc:true")
    await table.gm("/sheet weapon sheet:Lout name:Stool damage:d12")
    await table.gm("/game import", file=toml(TAVERN))
    text = (await (await table.gm("/sheet export format:toml")).file()).decode()
    await table.gm("/sheet import replace:True", file=upload(text.replace("d12", "d10"), "sheets.toml"))
    card = (await table.gm("/sheet show sheet:Lout")).text
    assert "**Stool** · d10" in card and "Tankard" in card and "spends" not in card
