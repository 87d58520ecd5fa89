import pytest

from rules import commands as c
from rules.forms import Part
from rules.names import tidy
from rules.ronde.game import RONDE
from tests.rules.table import ANA, BEN, Table, brawl, camp, person, refused, suit, vest


def edit(table, name, do, kind="person", /, **values):
    return table.adjust(c.Refit, name, do=do, parts=(Part(kind, values),))


def test_one_visible_unit_is_enough_to_begin_and_a_fight_begins_and_ends_once():
    table = Table(RONDE)
    table.join(person("Spy"), hidden=True)
    with refused("nobody-joined"):
        table.do(c.Begin())
    table.join(person("Léa", owner=ANA))
    with refused("not-begun"):
        table.act(c.Pass, "Léa")
    table.do(c.Begin())
    with refused("already-begun"):
        table.do(c.Begin())
    assert table.do(c.End()).released == {2: person("Léa", owner=ANA, fought=True, resting_since=table.now)}
    with refused("fight-over"):
        table.do(c.End())


def test_copies_are_numbered_up_to_the_limit():
    table = Table(RONDE)
    table.join(person("Guard"), count=100, side="Enemy")
    assert [(unit.name, unit.side) for unit in table.state.units] == [(f"Guard {n}", "enemy") for n in range(1, 101)]
    with refused("too-many-units"):
        table.join(person("Imp"))


@pytest.mark.parametrize(
    ("sheet", "options", "code"),
    [
        (suit("Aegis"), {}, "wrong-game"),
        (person("Léa", hp_lost=100), {}, "no-hp-left"),
        (person("Boss", unique=True), {"count": 2}, "only-one"),
        (person("Léa", owner=ANA), {"hidden": True}, "cannot-hide"),
    ],
)
def test_who_cannot_join(sheet, options, code):
    with refused(code):
        Table(RONDE).join(sheet, **options)


@pytest.mark.parametrize(("approve", "hp"), [(True, 93), (False, 100)])
def test_a_petition_does_nothing_until_it_is_approved(approve, hp):
    table = brawl()
    table.do(c.Ask(petition=c.Damage(targets=table.ids("Guard"), amount="7")), by=ANA)
    assert (table.hp("Guard"), table.state.requests[0].asker) == (100, ANA)
    table.decide("Guard", approve)
    assert (table.hp("Guard"), table.pending) == (hp, [])


def test_only_an_informed_asker_hears_why_a_petition_would_fail_and_it_lapses_with_its_target():
    table = brawl()
    petition = c.Heal(targets=table.ids("Guard"))
    with refused("not-hurt"):
        table.do(c.Ask(petition=petition, informed=True))
    table.do(c.Ask(petition=petition))
    table.act(c.Remove, "Guard")
    assert (table.kinds, table.pending) == (["removed", "lapsed"], [])


def test_an_edit_keeps_wounds_and_cannot_kill_without_approval():
    table = brawl(npc_deaths="auto")
    table.damage("Léa", 30)
    edit(table, "Léa", "set", hp=200, name="Zoé")
    assert table.hp("Zoé") == 170
    edit(table, "Zoé", "set", hp=30)
    assert (table["Zoé"].status, table.pending) == ("dying", [("death", "Zoé")])


def test_gear_is_added_repaired_and_dropped():
    table = camp(RONDE, person("Léa", owner=ANA, shield=9, shield_lost=4))
    edit(table, "Léa", "add", "armour", name="Vest", quality="good", condition=40)
    edit(table, "Léa", "drop", name="Pistol")
    table.adjust(c.Repair, "Léa", item="Vest", amount="15")
    assert table["Léa"].sheet.gear == [vest("good", condition=55)]
    table.adjust(c.Repair, "Léa")
    assert (table["Léa"].sheet.gear, table["Léa"].shield) == ([vest("good")], 9)
    with refused("nothing-to-repair"):
        table.adjust(c.Repair, "Léa")


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"hp": 0}, "out-of-range"),
        ({"weight": float("nan")}, "out-of-range"),
        ({"hp": 1.5}, "not-whole"),
        ({"hp": "many"}, "not-a-number"),
        ({"weight": None}, "field-required"),
        ({"wings": 2}, "no-such-field"),
        ({"name": "a, b"}, "name-comma"),
        ({"name": " "}, "name-empty"),
        ({"name": "a" * 41}, "too-long"),
        ({"portrait": "ftp://example.org/a.png"}, "bad-url"),
    ],
)
def test_bad_values_are_refused(values, code):
    with refused(code):
        edit(brawl(), "Léa", "set", **values)


def test_a_sheet_changes_hands_at_any_time_but_is_deleted_only_between_fights():
    table = brawl()
    table.adjust(c.Refit, "Léa", do="owner", owner=BEN)
    assert table["Léa"].controller == BEN
    with refused("sheet-in-fight"):
        table.adjust(c.Refit, "Léa", do="delete")
    assert camp(RONDE, person("Léa")).adjust(c.Refit, "Léa", do="delete").released == {1: None}


def test_text_loses_what_cannot_be_shown_or_stored():
    assert tidy("\x00 Zoe\u0301\n\ud800 d’Arc ", 40) == "Zoé d’Arc"


def test_the_limit_counts_those_already_in_the_fight():
    table = Table(RONDE)
    table.join(person("Guard"), count=60)
    with refused("too-many-units"):
        table.join(person("Imp"), count=41)


def test_namesakes_get_names_of_their_own():
    table = Table(RONDE, person("Léa", owner=ANA), person("Lea", owner=BEN))
    assert [unit.name for unit in table.state.units] == ["Léa", "Lea 2"]
