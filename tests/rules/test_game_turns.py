"""A game file's turns, counters, health and gear, and what happens when one of its formulas fails."""

from dataclasses import replace

import pytest

from rules import commands as c
from rules.dice import RandomDice
from rules.gear import Item, Weapon
from rules.odds.rehearsal import rehearse
from rules.repertoire import repertoire
from tests.rules.game_files import bout, character, game_of, lobby
from tests.rules.table import ANA, AS_ANA, AS_GM, Table, refused

SHEET = 'name = "G"\nstats.might = 2\nfigures.hp = 30\n'
HITS = SHEET + 'results = { name = "Hit", damage = "weapon + might" }\n'
DECLARED = 'turns.order = "declared"\n'
AGAIN = SHEET + 'rolls.attack = "d6"\nresults = [{ name = "Flurry", on = "6", damage = 1, again = true }]\n'


def strikers(table):
    return [event.unit.name for event in table.last.events if event.kind == "struck"]


def level(table, counter="mana", name="Kit"):
    return table.shown(name, AS_GM).facts["counters"][counter]


def declare(table, *faces):
    """Each attacks the other, and the round is resolved."""
    table.attack("Kit", "Ogre")
    table.attack("Ogre", "Kit")
    return table.resolve(*faces)


def test_units_go_in_joining_order_unless_there_is_an_initiative_which_goes_highest_first():
    assert bout(HITS, {}, {"might": 9}).waiting == ["Kit"]
    assert bout(HITS + 'better = "low"\nturns.initiative = "d6 + might"', {}, {}, 2, 3).waiting == ["Ogre"]
    assert bout(HITS + 'turns.initiative = "d6"', {}, {}, 3, 3).waiting == ["Kit"]


def test_again_gives_three_more_actions_a_turn_at_most():
    table = bout(AGAIN)
    for _ in range(2):
        for _ in range(4):
            table.attack("Kit", "Ogre", 6, end=True)
        table.end_turns("Ogre")
    assert table.hp("Ogre") == 22


def test_again_in_a_declared_round_repeats_the_attack_and_none_is_kept():
    table = bout(AGAIN + DECLARED, {}, {"hp_lost": 22})
    declare(table, 6, 1, 6, 6, 6)
    assert strikers(table) == ["Kit", "Ogre", "Kit", "Kit", "Kit"]
    table.damage("Ogre", 3)
    declare(table, 6, 1)
    assert (table["Ogre"].status, table["Kit"].extra) == ("dying", 0)


def test_an_action_that_a_declared_ability_leaves_goes_to_the_usual_weapon():
    table = bout(
        HITS + DECLARED + "turns.actions = 2", gear=[Item(name="Zap", damage="5"), Weapon(name="Club", damage="1")]
    )
    table.act(c.Use, "Kit", "Ogre", item="Zap")
    table.resolve()
    assert table.hp("Ogre") == 30 - 7 - 3


def test_a_declared_rounds_attacks_roll_by_initiative_and_land_together():
    table = bout(HITS + DECLARED + 'turns.initiative = "might"\nturns.actions = 2', {"might": 15}, {"might": 16})
    declare(table)
    assert strikers(table) == ["Ogre", "Kit", "Ogre", "Kit"]
    assert table.pending == [("death", "Kit"), ("death", "Ogre")]


def test_a_declared_attack_reads_the_units_as_the_round_found_them():
    table = bout(SHEET + DECLARED + 'results = { name = "Hit", damage = "hp_left / 3" }')
    declare(table)
    assert (table.hp("Kit"), table.hp("Ogre")) == (20, 20)


def test_two_actions_go_beside_one_move_for_plans_and_automatic_npcs():
    table = bout(HITS + "turns.actions = 2", npc_turns="auto")
    table.order("Kit", "Ogre", to="the door")
    assert (strikers(table), table["Kit"].place, table.waiting) == (["Kit", "Kit", "Ogre", "Ogre"], "the door", ["Kit"])


def test_fleeing_takes_a_whole_turn_of_two_actions():
    table = bout(HITS + "turns.actions = 2")
    table.attack("Kit", "Ogre")
    with refused("turn-begun"):
        table.act(c.Flee, "Kit")
    table.end_turns("Kit")
    table.act(c.Flee, "Ogre")
    assert table["Ogre"].left == "fled"


@pytest.mark.parametrize(
    ("counter", "start"), [("6", 6), ("0", 0), ('{ max = "3 * might" }', 6), ("{ max = 6, start = 2 }", 2), ("{}", 0)]
)
def test_where_a_counter_starts(counter, start):
    assert level(bout(f"{HITS}counters.mana = {counter}")) == start


def test_a_counter_cannot_be_written_past_its_most():
    with refused("out-of-range", high=6):
        lobby(HITS + "counters.mana = 6", {"mana": 7})


ZAP = Item(name="Zap", damage="1", spends="2 * might mana")


@pytest.mark.parametrize(
    ("rule", "next_turn", "next_fight"),
    [
        ('refill = "turn"', 9, 5),
        ('refill = "fight"', 1, 9),
        ('reset = "turn"', 5, 1),
        ('reset = "fight"', 1, 5),
        ("", 1, 1),
    ],
)
def test_a_counter_is_spent_and_comes_back(rule, next_turn, next_fight):
    table = bout(f"{HITS}[counters.mana]\nmax = 9\nstart = 5\n{rule}", {"mana": 5}, gear=[ZAP])
    table.act(c.Use, "Kit", "Ogre", item="Zap")
    table.end_turns("Kit")
    before = table.state
    assert table.do(c.End()).released[1].figures["mana"] == next_fight
    table.state = before
    table.end_turns("Ogre")
    assert level(table) == next_turn


def test_a_declared_round_is_a_turn_for_counters():
    table = bout(HITS + DECLARED + 'counters.mana = { max = 4, refill = "turn" }', gear=[ZAP])
    table.act(c.Use, "Kit", "Ogre", item="Zap")
    table.resolve()
    assert (table.told("spent")["left"], level(table)) == (0, 4)


def test_a_sheet_that_cannot_pay_is_not_offered_the_ability_and_its_trigger_stays_quiet():
    thorns = Item(name="Thorns", when="hit", damage="1", spends="3 mana")
    table = bout(HITS + "counters.mana = 3\nturns.actions = 2", gear=[ZAP], their_gear=[thorns])
    offers = repertoire(table.game, table.state, table["Kit"].id, {}).offers
    assert not [offer for offer in offers if isinstance(offer.action, c.Use)]
    with refused("cannot-pay", amount=4, left=3):
        table.act(c.Use, "Kit", "Ogre", item="Zap")
    for _ in range(2):
        table.attack("Kit", "Ogre", end=True)
        table.end_turns("Ogre")
    assert (table.hp("Kit"), level(table, name="Ogre")) == (27, 0)


def test_two_abilities_of_one_declared_round_cannot_spend_the_same_points():
    table = bout(HITS + DECLARED + "counters.mana = 6", gear=[ZAP, replace(ZAP, name="Spark", cost="free")])
    for item in ("Spark", "Zap"):
        table.act(c.Use, "Kit", "Ogre", item=item)
    table.resolve()
    assert (level(table), table.told("struck")["weapon"], table.told("overtaken")["code"]) == (2, "Spark", "cannot-pay")


def test_a_result_earns_a_counter_within_its_bounds():
    text = SHEET + 'counters."Rage à bloc" = { max = 5, start = 0 }\nrolls.attack = "d20"\nturns.actions = 3\n'
    table, levels = bout(text + 'results = { name = "Hit", earns = "attack - 10 rage a bloc" }'), []
    for face in (13, 19, 1):
        table.attack("Kit", "Ogre", face)
        levels.append((level(table, "Rage à bloc"), table.kinds[1], table.told(table.kinds[1])["amount"]))
    assert levels == [(3, "earned", 3), (5, "earned", 2), (0, "spent", 5)]


def test_between_0_and_dies_at_a_unit_is_disabled_and_one_that_is_spared_is_just_above():
    table = bout(HITS + 'health.dies_at = "-5 * might"')
    table.damage("Kit", 39)
    assert (table["Kit"].status, table.hp("Kit")) == ("disabled", -9)
    table.damage("Kit", 1)
    table.decide("Kit", approve=False)
    assert (table["Kit"].status, table.hp("Kit")) == ("out", -9)


@pytest.mark.parametrize("refill", ["fight", "never"])
def test_a_beaten_unit_joins_another_fight_only_with_hp(refill):
    table = bout(HITS + f'health = {{ down = "out", refill = "{refill}" }}')
    freed = table.damage("Kit", 99).released[1]
    assert (table["Kit"].status, table.hp("Kit"), table.pending, "beaten" in table.kinds) == ("out", 0, [], True)
    if refill == "fight":
        assert Table(table.game, freed).hp("Kit") == 30
    else:
        with refused("still-down"):
            Table(table.game, freed)


def test_the_end_of_a_fight_refills_the_hp_of_the_living_alone():
    table = bout(HITS + 'health.refill = "fight"')
    table.join(character(table.game, "Pip", owner=ANA))
    table.damage("Kit, Pip", 20)
    table.damage("Pip", 10)
    table.decide("Pip", approve=True)
    assert {sheet.name: sheet.hp for sheet in table.do(c.End()).released.values()} == {"Kit": 30, "Pip": 0}


def test_the_games_gear_follows_its_file_and_keeps_its_wear():
    def edition(damage):
        return HITS + f'weapon = [{{ name = "Bow", damage = {damage}, ammo = 3 }}, {{ name = "Fist", damage = 1 }}]'

    table = bout(edition(4), their_gear=[Weapon(name="Club", damage="9")])
    table.attack("Kit", "Ogre")
    kit, ogre = (unit.sheet for unit in table.state.under(game_of(edition(6)).game_file).units)
    assert (kit.usual_weapon.damage, kit.usual_weapon.left, ogre.usual_weapon.name) == ("6", 2, "Club")
    assert [weapon.name for weapon in ogre.under(game_of(HITS).game_file).weapons] == ["Club"]
    with refused("gear-of-the-game"):
        kit.without("Bow")


BREAKS = SHEET + 'results = { name = "Hit", damage = "6 / might" }\n'


def test_a_formula_that_fails_refuses_a_typed_move():
    with refused("formula-zero", rule="results.damage"):
        bout(BREAKS, {"might": 0}).attack("Kit", "Ogre")


def test_gear_that_reads_a_stat_which_the_game_has_dropped_is_refused_by_name():
    table = bout(HITS, gear=[Weapon(name="Wand", damage="d6 + wit")])
    with refused("formula-name", rule="Wand", text="wit"):
        table.attack("Kit", "Ogre", 1)


def test_it_costs_an_automatic_npc_its_move():
    table = bout(BREAKS, {}, {"might": 0}, npc_turns="auto")
    table.attack("Kit", "Ogre", end=True)
    assert (table.hp("Ogre"), table.pending, table.waiting) == (27, [("formula", "Ogre")], ["Kit"])


def test_it_leaves_a_player_whose_plan_failed_with_the_turn():
    table = bout(BREAKS + 'turns.initiative = "might"', {"might": 0})
    table.order("Kit", "Ogre")
    table.end_turns("Ogre")
    assert (table.pending, table.waiting) == ([("formula", "Kit")], ["Kit"])


def test_it_costs_one_declared_attack_and_hands_its_sealed_prose_back():
    table = bout(BREAKS + DECLARED, {"might": 0}, declarations="sealed")
    table.attack("Kit", "Ogre", say="Take that!")
    table.attack("Ogre", "Kit")
    table.resolve()
    assert (strikers(table), table.pending, table.state.round) == (["Ogre"], [("formula", "Kit")], 2)
    assert [facts["say"] for facts in table.heard(AS_ANA, "words-returned")] == ["Take that!"]


def test_it_costs_one_declared_ability_which_is_not_spent():
    table = bout(HITS + DECLARED, {"might": 0}, gear=[Item(name="Mend", heal="6 / might", uses=1)])
    table.act(c.Use, "Kit", item="Mend")
    table.resolve()
    assert (table.pending, table.state.round, table["Kit"].sheet.item("Mend").left) == ([("formula", "Kit")], 2, 1)


def test_a_trigger_that_fails_does_not_refuse_the_attack_that_set_it_off():
    table = bout(BREAKS, {}, {"might": 0}, their_gear=[Item(name="Thorns", when="hit", damage="1")])
    table.attack("Kit", "Ogre")
    assert (table.hp("Ogre"), table.pending) == (27, [("formula", "Ogre")])


def test_spending_what_the_formula_of_hp_divides_by_is_refused():
    table = bout(HITS.replace("hp = 30", 'hp = "120 / mana"') + "counters.mana = 4", gear=[ZAP])
    with refused("formula-zero", rule="figures.hp"):
        table.act(c.Use, "Kit", "Ogre", item="Zap")


@pytest.mark.parametrize("order", ["", DECLARED])
def test_npcs_whose_every_move_fails_come_to_a_stop(order):
    table = lobby(BREAKS + order, {"might": 0}, {"might": 0}, npc_turns="auto")
    table.settings["ronde-rounds"] = "auto"
    table.do(c.SetController(unit=table["Kit"].id, controller=None))
    assert not rehearse(table.game, table.state, {}, RandomDice(0)).finished
    table.do(c.Begin())
    assert table.state.round <= 3 and sorted(table.pending) == [("formula", "Kit"), ("formula", "Ogre")]
