import pytest

from rules import commands as c
from rules.ronde.game import RONDE
from rules.ronde.sheet import Person
from tests.rules.table import ANA, AS_BEN, AS_GM, BEN, GM, HIT, Table, brawl, camp, duel, person, refused, ronde

DAY = 24 * 3600


def hurt(lost, **numbers):
    return camp(RONDE, person("Léa", owner=ANA, hp_lost=lost, **numbers))


def hp_at(sheet, now, **switches):
    return sheet.rested(now, RONDE.settings(switches)).hp


def felled(**switches):
    table = brawl(**switches)
    table.damage("Léa", 90)
    table.attack("Guard", "Léa")
    table.resolve(HIT)
    return table


def test_everyone_starts_with_100_hp():
    assert Person.filled({"name": "Léa", "weight": 55}).hp == 100


def test_temporary_hp_go_first_and_are_not_normal_hp():
    table = hurt(0)
    table.adjust(c.Heal, "Léa", amount="30", temporary=True)
    table.damage("Léa", 20)
    sheet = table["Léa"].sheet
    assert (sheet.hp, sheet.max_hp, sheet.temp_hp, sheet.wound, sheet.wounded_at) == (100, 100, 10, None, None)
    table.damage("Léa", 41)
    assert (table.hp("Léa"), table["Léa"].sheet.temp_hp, table["Léa"].sheet.wound) == (69, 0, "serious")


def test_temporary_hp_end_with_the_fight():
    table = brawl()
    table.adjust(c.Heal, "Léa", amount="30", temporary=True)
    assert table.do(c.End()).released[1].temp_hp == 0


def test_hp_can_be_raised_for_good():
    table = hurt(10)
    table.adjust(c.Heal, "Léa", amount="20", permanent=True)
    assert (table.hp("Léa"), table["Léa"].sheet.max_hp) == (110, 120)


@pytest.mark.parametrize(
    ("hp", "lost", "wound"),
    [
        (100, 0, None),
        (100, 1, "light"),
        (100, 30, "light"),
        (100, 31, "serious"),
        (100, 59, "serious"),
        (100, 60, "grave"),
        (200, 60, "light"),
        (200, 119, "serious"),
        (200, 120, "grave"),
    ],
)
def test_wounds_are_shares_of_normal_hp(hp, lost, wound):
    assert person("Léa", normal_hp=hp, hp_lost=lost).wound == wound


def test_a_light_wound_heals_a_day_after_the_fights_end():
    table = brawl()
    table.damage("Léa", 30)
    table.now += 3 * DAY
    table.resolve()
    assert table.hp("Léa") == 70
    sheet = table.do(c.End()).released[1]
    assert (hp_at(sheet, table.now + DAY - 1), hp_at(sheet, table.now + DAY)) == (70, 100)
    assert hp_at(sheet, table.now + DAY, **{"self-heal": "real-time"}) == 100
    assert hp_at(sheet, table.now + 99 * DAY, **{"self-heal": "gm"}) == 70


def test_new_damage_restarts_the_day_but_not_the_time_untreated():
    table = hurt(0)
    table.damage("Léa", 5)
    first, table.now = table.now, table.now + 500
    table.damage("Léa", 5)
    sheet = table["Léa"].sheet
    assert (hp_at(sheet, first + DAY), hp_at(sheet, table.now + DAY), sheet.wounded_at) == (90, 100, first)


def test_a_serious_wound_never_heals_by_itself():
    assert hp_at(person("Léa", hp_lost=31, resting_since=0), 99 * DAY) == 69


@pytest.mark.parametrize(
    ("lost", "care"),
    [(30, "rest"), (30, "clinic"), (30, "advanced"), (59, "clinic"), (59, "advanced"), (60, "advanced")],
)
def test_adequate_care_restores_everything(lost, care):
    table = hurt(lost, wounded_at=5)
    table.adjust(c.Heal, "Léa", care=care)
    assert (table.hp("Léa"), table["Léa"].sheet.wounded_at) == (100, None)


@pytest.mark.parametrize(
    ("lost", "care", "needed"), [(31, "rest", "clinic"), (60, "rest", "advanced"), (60, "clinic", "advanced")]
)
def test_care_that_is_too_basic_is_refused(lost, care, needed):
    with refused("care-too-basic", care=needed):
        hurt(lost).adjust(c.Heal, "Léa", care=care)


@pytest.mark.parametrize(("amount", "gained", "since"), [("15", 15, 5), ("99", 40, None)])
def test_healing_stops_at_the_maximum(amount, gained, since):
    table = hurt(40, wounded_at=5)
    table.adjust(c.Heal, "Léa, Léa", amount=amount)
    assert (table.hp("Léa"), table.told("healed")["amount"], table["Léa"].sheet.wounded_at) == (
        60 + gained,
        gained,
        since,
    )


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({}, "not-hurt"),
        ({"temporary": True}, "field-required"),
        ({"permanent": True}, "field-required"),
        ({"temporary": True, "permanent": True, "amount": "1"}, "either-option"),
        ({"temporary": True, "amount": "-1"}, "negative-amount"),
    ],
)
def test_healing_that_makes_no_sense_is_refused(options, code):
    with refused(code):
        hurt(0).adjust(c.Heal, "Léa", **options)


def test_only_a_grave_wound_can_be_died_of():
    with refused("not-grave"):
        hurt(59).act(c.Succumb, "Léa")
    table = hurt(60)
    table.act(c.Succumb, "Léa")
    assert (table["Léa"].status, table.hp("Léa"), table["Léa"].sheet.death.approved_by) == ("dead", 0, GM)
    with refused("not-grave"):
        table.act(c.Succumb, "Léa")


def test_permanent_damage_lowers_the_maximum():
    table = hurt(10)
    table.damage("Léa", 25, permanent=True)
    assert table.hp("Léa") == 65
    table.adjust(c.Heal, "Léa")
    assert (table.hp("Léa"), table["Léa"].sheet.max_hp) == (75, 75)


@pytest.mark.parametrize(("lost", "amount", "maximum"), [(0, 100, 1), (50, 50, 50)])
def test_permanent_damage_can_kill_but_still_asks_the_gm(lost, amount, maximum):
    table = hurt(lost)
    table.damage("Léa", amount, permanent=True)
    assert (table.hp("Léa"), table["Léa"].sheet.max_hp, table.pending) == (0, maximum, [("death", "Léa")])


def test_a_unit_named_twice_is_damaged_once_and_a_low_roll_never_heals():
    table = hurt(0)
    table.damage("Léa, Léa", 10)
    table.damage("Léa", "1d6-5", 1)
    assert (table.hp("Léa"), table.told("damaged")["damage"]) == (90, 0)


def test_at_0_hp_a_character_is_dying_and_play_goes_on():
    table = felled()
    assert (table.hp("Léa"), table["Léa"].status, table["Léa"].sheet.death) == (0, "dying", None)
    assert (table.waiting, table.heard(AS_BEN, "died"), table.heard(AS_BEN, "dying")) == (["Guard"], [], [{}])
    for command in (
        table.command(c.Move, "Léa"),
        table.command(c.Attack, "Guard", "Léa"),
        c.Heal(targets=table.ids("Léa")),
        c.Damage(targets=table.ids("Léa"), amount="1"),
    ):
        with refused("is-dying"):
            table.do(command)


def test_the_request_shows_who_struck_and_the_rolls():
    (request,) = felled().view(AS_GM).requests
    (blow,) = request.evidence
    assert (request.personal, blow.unit.name, blow.facts["d10"], blow.facts["damage"]) == (True, "Guard", 9, 20)


def test_an_approved_death_is_on_the_sheet_for_good():
    table = felled()
    request = table.state.requests[0].id
    table.decide("Léa", True)
    with refused("already-decided"):
        table.do(c.Decide(request=request, approve=False))
    with refused("is-dead"):
        table.act(c.Speak, "Léa", say="Boo")
    sheet = table.do(c.End()).released[1]
    assert (sheet.death.struck_by, sheet.death.approved_by, sheet.death.at) == ("Guard", GM, table.now)
    with refused("is-dead"):
        Table(RONDE, sheet)


def test_a_refused_death_leaves_1_hp_and_no_way_back_into_this_fight():
    table = felled()
    table.decide("Léa", False)
    assert (table.hp("Léa"), table["Léa"].status) == (1, "out")
    table.adjust(c.Heal, "Léa")
    assert (table["Léa"].status, table.waiting) == ("out", ["Guard"])
    table.damage("Léa", 100)
    assert table.pending == [("death", "Léa")]


def test_neither_ending_nor_removing_gets_around_a_players_death():
    table = felled(npc_deaths="auto")
    for command in (c.End(), table.command(c.Remove, "Léa")):
        with refused("death-undecided", names=["Léa"]):
            table.do(command)


def test_ending_approves_the_npcs_deaths():
    table = brawl()
    table.damage("Guard", 100)
    table.do(c.End())
    assert (table["Guard"].status, table.pending, table.state.phase) == ("dead", [], "ended")


@pytest.mark.parametrize("fight", [brawl, duel])
@pytest.mark.parametrize(
    ("switches", "status"), [({}, "dying"), ({"npc_deaths": "approve"}, "dying"), ({"npc_deaths": "auto"}, "dead")]
)
def test_only_npcs_can_die_without_approval_and_the_fight_goes_on(fight, switches, status):
    table = fight(**switches)
    table.damage(", ".join(unit.name for unit in table.state.units), 999)
    assert ([unit.status for unit in table.state.units], table.state.phase) == (["dying", status], "running")


def test_two_blows_in_a_round_make_one_request():
    table = ronde(person("Léa", owner=ANA), person("Marc", owner=BEN), person("Guard", hp_lost=99))
    table.attack("Léa", "Guard")
    table.attack("Marc", "Guard")
    table.resolve(HIT, HIT)
    assert (table.pending, table["Guard"].sheet.hp_lost) == ([("death", "Guard")], 100)


def test_permanent_gains_add_up():
    table = hurt(0, hp_change=20)
    table.adjust(c.Heal, "Léa", amount="20", permanent=True)
    assert table.hp("Léa") == 140


def test_a_wound_dates_from_the_blow_that_made_it_as_bad_as_it_is():
    scratched = hurt(5, wounded_at=5)["Léa"].sheet
    assert [scratched.hurt(damage, 9).wounded_at for damage in (1, 70)] == [5, 9]
    assert scratched.hurt(70, 9).hurt(1, 12).wounded_at == 9
