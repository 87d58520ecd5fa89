from dataclasses import replace

import pytest

from rules import commands as c
from rules.cybersuit.commands import Eject
from rules.cybersuit.game import CYBERSUIT
from rules.gear import Weapon
from rules.gear.modifiers import Condition
from tests.rules.table import ANA, BEN, HIT, Table, battle, brawl, duel, person, refused, ronde, ship, suit, suits


def plans(table, name):
    return {post: declaration.action for post, declaration in table[name].declared.items()}


def test_queued_orders_are_played_once_when_the_turn_comes():
    table = suits(suit("Drone"), suit("Aegis", owner=ANA))
    table.order("Aegis", "Drone", say="Fire!", bonus=1, mba=1)
    table.act(c.EndTurn, "Drone", None, 7, 2)
    assert (table.hp("Drone"), table.told("attack")["say"], table.last.revealed) == (100, "Fire!", True)
    table.end_turns("Drone")
    assert table.waiting == ["Aegis"]


def test_standing_orders_wait_for_a_deadline_and_say_their_prose_once():
    table = brawl()
    table.order("Léa", "Guard", standing=True, say="Again!")
    for prose in ("Again!", ""):
        assert table.waiting == ["Léa", "Guard"]
        table.do(c.Deadline(follow_orders=True), by=None)
        assert (plans(table, "Léa")["self"].KIND, table.last.events[1].seen["say"]) == ("attack", prose)
        table.resolve(2)
    table.act(c.ClearOrders, "Léa")
    with refused("no-orders"):
        table.act(c.ClearOrders, "Léa")


@pytest.mark.parametrize(("follow", "npc"), [(True, "attack"), (False, "pass")])
def test_a_late_player_without_orders_passes(follow, npc):
    table = brawl()
    table.do(c.Deadline(follow_orders=follow), by=None)
    assert table.waiting == ["Guard"]
    table.do(c.Deadline(follow_orders=follow), by=None)
    assert [plans(table, name)["self"].KIND for name in ("Léa", "Guard")] == ["pass", npc]


def test_play_for_the_absent_stops_after_two_rounds_until_someone_acts():
    table = ronde(person("Léa", owner=ANA), ronde_rounds="auto")
    table.away.add(ANA)
    for by, round_ in [(None, 3), (None, 3), (BEN, 5)]:
        table.do(c.Batch(), by=by)
        assert (table.state.round, table.waiting) == (round_, ["Léa"])


def test_a_deadline_plays_queued_orders_that_were_held_back():
    table = suits(suit("Drone"), suit("Aegis", owner=ANA))
    for _ in range(4):
        table.do(c.Deadline(follow_orders=False), by=None)
    queued = table.command(c.SetOrders, "Aegis", orders=c.Orders.of(table.command(c.Move, "Aegis", to="the gate")))
    table.do(queued, by=None)
    for _ in range(2):
        table.do(c.Deadline(follow_orders=False), by=None)
    assert (table["Aegis"].place, table["Aegis"].queued) == ("the gate", None)


def test_orders_that_could_never_be_obeyed_are_refused_at_once():
    table = ronde(person("Léa", owner=ANA), ship("Raider"))
    for code, target, orders in [
        ("no-such-gear", None, {"weapon": "Lance"}),
        ("out-of-scale", "Raider", {}),
        ("own-target", "Léa", {}),
    ]:
        with refused(code):
            table.order("Léa", target, standing=True, **orders)


@pytest.mark.parametrize(("stats", "chosen"), [("hidden", "Giant"), ("shown", "Imp")])
def test_the_weakest_is_chosen_on_what_the_player_may_know(stats, chosen):
    foes = person("Imp", normal_hp=10), person("Giant", normal_hp=900, hp_lost=800)
    table = ronde(person("Léa", owner=ANA), *foes, enemy_stats=stats)
    table.order("Léa", aim="weakest")
    assert plans(table, "Léa")["self"].target == table[chosen].id


@pytest.mark.parametrize(("aim", "chosen"), [("attacker", "Guard"), ("weakest", "Imp"), ("pass", None)])
def test_orders_fall_back_when_their_target_is_gone(aim, chosen):
    table = ronde(person("Léa", owner=ANA), person("Boss"), person("Imp", hp_lost=90), person("Guard"))
    table.join(person("Spy", hp_lost=99), hidden=True)
    table.attack("Guard", "Léa")
    table.order("Léa", "Boss", standing=True, aim=aim)
    table.resolve(HIT)
    table.away.add(ANA)
    table.damage("Boss", 100)
    assert getattr(plans(table, "Léa")["self"], "target", None) == (chosen and table[chosen].id)


def test_orders_spare_an_abandoned_suit_that_they_do_not_name():
    table = suits(suit("Drone"), suit("Aegis", owner=ANA))
    table.act(Eject, "Drone")
    table.order("Aegis")
    assert (table.told("hindered")["why"], "passed" in table.kinds) == ("no-target", True)


def test_an_empty_weapon_gives_way_to_another():
    table = brawl(Weapon(name="Rocket", damage="50", ammo=0))
    table.order("Guard")
    assert plans(table, "Guard")["self"].weapon == "Pistol"


def test_a_suit_gets_up_before_it_fires():
    table = duel()
    table.put_on("Aegis", "prone")
    table.order("Aegis", None, 15, 6)
    assert (table["Aegis"].conditions, table.hp("Drone"), table.waiting) == ((), 94, ["Drone"])


def test_a_ship_launches_first_and_then_sends_each_wing_not_handed_to_a_player():
    table = ronde(ship("Aube", owner=ANA), ship("Raider", fighters=2))
    table.order("Raider")
    assert plans(table, "Raider")["self"].KIND == "deploy"
    table = battle({"fighters": 2, "bombers": 2}, {"fighters": 2, "bombers": 2})
    table.act(c.SetController, "Aube", controller=BEN, slot="bombers")
    table.order("Aube")
    table.order("Raider")
    assert {post: plan.part for post, plan in plans(table, "Aube").items()} == {"fighters": "fighters", "self": "hull"}
    assert plans(table, "Raider")["bombers"].part == "hull"


def test_running_the_npcs_stops_at_a_player_even_in_the_next_round():
    table = suits(suit("A"), suit("Aegis", owner=ANA), suit("B"))
    table.do(c.RunNpcs(), 2)
    with refused("no-npc-due", names=["Aegis"]):
        table.do(c.RunNpcs())
    table.end_turns("Aegis")
    table.do(c.RunNpcs(), 2, 2)
    assert (table.state.round, table.waiting) == (2, ["Aegis"])


def test_running_the_npcs_resolves_a_round_in_which_all_have_declared():
    table = brawl()
    table.act(c.Pass, "Léa")
    table.do(c.RunNpcs(), HIT)
    assert (table.hp("Léa"), table.state.round, table.waiting) == (80, 2, ["Léa", "Guard"])


@pytest.mark.parametrize(("down_first", "shot"), [(False, "Boss"), (True, "Drone")])
def test_a_plan_leaves_a_target_that_was_disabled_after_it_was_made(down_first, shot):
    table = suits(suit("Boss"), suit("Aegis", owner=ANA), suit("Drone"))
    steps = [lambda: table.order("Aegis", "Drone", aim="weakest"), lambda: table.damage("Drone", 150)]
    for step in reversed(steps) if down_first else steps:
        step()
    table.act(c.EndTurn, "Boss", None, 15, 1)
    assert [name for name, hp in (("Boss", 150), ("Drone", 0)) if table.hp(name) < hp] == [shot]


def test_an_empty_weapon_gives_way_to_one_that_works():
    table = ronde(person("Léa", Weapon(name="Flare", damage="5", ammo=0), owner=ANA), person("Merc"))
    table.attack("Léa", "Merc")
    assert plans(table, "Léa")["self"].weapon == "Pistol"
    with refused("weapon-empty"):
        table.attack("Léa", "Merc", weapon="Flare")


def test_automatic_npcs_burn_no_round_while_alone():
    assert ronde(person("Merc"), npc_turns="auto", ronde_rounds="auto").state.round == 1


def test_a_request_does_not_restart_automatic_play():
    table = ronde(person("Léa", owner=ANA), person("Merc"))
    table.state = replace(table.state, round=3)
    table.do(c.Ask(petition=c.Heal(targets=table.ids("Léa"), amount="5")), by=ANA)
    assert table.state.human_round == 1


def test_a_suit_that_arrives_disabled_wins_no_initiative_for_its_side():
    table = Table(CYBERSUIT, suit("Wreck", owner=BEN), suit("Drone"), suit("Aegis", owner=ANA), turns="sides")
    table.damage("Wreck", 160)
    table.do(c.Begin(), 20, 10, 5)
    assert (table.waiting, "by-sides" in table.kinds) == (["Drone"], True)


def test_a_prone_unit_can_be_told_to_flee_later():
    table = ronde(person("Léa", owner=ANA), person("Merc"))
    table.state = replace(table.state, units=(replace(table["Léa"], conditions=(Condition("prone"),)), table["Merc"]))
    table.act(c.SetOrders, "Léa", standing=True, orders=c.Orders.of(table.command(c.Flee, "Léa")))
    assert table["Léa"].standing.do == "flee"


def test_a_sealed_round_tells_of_a_missed_deadline_a_pass_and_why_an_action_was_lost():
    table = ronde(person("Léa", owner=ANA), person("Max", owner=BEN), person("Merc"), declarations="sealed")
    table.attack("Léa", "Merc")
    table.do(c.Deadline(follow_orders=True), by=None)
    assert table.told("sealed") == {"late": True}
    table.act(c.Remove, "Merc")
    assert table["Léa"].misaimed == [ANA]
    table.resolve()
    assert (table.told("overtaken")["code"], table.kinds.count("passed")) == ("target-gone", 1)
