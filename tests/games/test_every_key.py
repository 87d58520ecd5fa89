"""Each key of the books' files is changed in turn, and both play and the rule pages follow it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import pytest

from bot.features.game_files import editions
from bot.features.rulebook import messages
from bot.features.rulebook.contents import Contents
from bot.text.translator import LANGUAGES
from rules import commands as c
from rules import questions
from rules.cybersuit.commands import Hack, Manoeuvre, Task, Throw
from rules.cybersuit.sheet import Suit
from rules.encounter import Encounter
from rules.game.play import Context, Play
from rules.refusals import OutOfRange
from rules.ronde.sheet import Person, Ship
from rules.roster import new_unit
from tests.rules.table import AS_GM, PISTOL, Table, battle, fitted, ronde, suits, vest
from tests.table import GAMES

CONTENTS = Contents(GAMES)
STATS = {"power": 8, "mobility": 5, "defense": 6}


class Dice:
    """The given faces for each size of die, then ones: a changed formula may roll other dice than the book's."""

    def __init__(self, **faces):
        self.faces = {int(die[1:]): [*each] if isinstance(each, list) else [each] for die, each in faces.items()}

    def roll(self, sides):
        return self.faces[sides].pop(0) if self.faces.get(sides) else 1


class Edition:
    """A book as a campaign plays it, and what can be seen of each of its rules."""

    def __init__(self, system, key=None, value=None):
        book = GAMES[system].rules.game_file
        text = editions.with_rule(GAMES, book, {}, key, str(value)) if key else editions.text_of(GAMES, book, {})
        read = editions.read(GAMES, text)
        self.presenter, self.shown = (GAMES.under(system, file) for file in (read.stored, read.shown))
        self.game, self.settings = self.presenter.rules, read.settings

    def sheet(self, form, name="Unit", owner=None, **values):
        return replace(self.game.equip(self.game.new_sheet(form, {"name": name, **values})), owner=owner)

    def do(self, table, command, **faces):
        table.settings |= self.settings
        return table.do(command, dice=Dice(**faces))

    # Cybersuit. Both suits have 150 HP, AC 10, +2 to attack, and the rifle: (d8 + 8) × 4.

    def suit(self, name="Unit", **values):
        return self.sheet(Suit, name, **STATS | values)

    def accepts(self, **values):
        try:
            return bool(self.suit(**values))
        except OutOfRange:
            return False

    def duel(self, shield=0, **switches):
        return suits(self.suit("A"), self.suit("B", shield=shield), game=self.game, **switches)

    def act(self, kind, target=None, *, table=None, options=None, **faces):
        table = table or self.duel()
        self.do(table, table.command(kind, "A", target, **options or {}), **faces)
        return table

    def shot(self, d20, table=None, **faces):
        return self.act(c.Attack, "B", table=table, d20=d20, **faces)["B"].sheet.hp_lost

    def outcome(self, d20):
        return self.act(c.Attack, "B", d20=d20).told("attack").get("outcome")

    def status_after(self, amount):
        table = self.duel()
        table.damage("B", amount)
        return table["B"].status

    def initiative(self):
        table = Table(self.game, self.suit("A"))
        self.do(table, c.Begin(), d20=10)
        return table["A"].initiative

    def recharged(self):
        table = self.duel(shield=9)
        for _ in range(8):
            table.damage("B", 0, type="energy")
        table.end_turns("A", "B", "A")
        return table["B"].shield

    def blast(self, d20):
        table = self.duel()
        self.do(table, c.Damage(targets=table.ids("B"), amount="100", dodge=15), d20=d20)
        return table["B"].sheet.hp_lost

    def scenery(self):
        table = self.duel()
        self.do(table, Throw(unit=table["A"].id, targets=table.ids("B")), d20=15)
        return table["B"].sheet.hp_lost

    # Ronde. The pistol deals 20.

    def person(self, name="Unit", *gear):
        return fitted(self.sheet(Person, name, weight=70), *gear)

    def round(self, table, options=None, **faces):
        table.attack("A", "B", **options or {})
        self.do(table, c.NextRound(force=True), **faces)
        return table

    def brawl(self, d10, *armour, armed=True, **faces):
        sheets = self.person("A", *[PISTOL] * armed), self.person("B", *armour)
        return self.round(ronde(*sheets, game=self.game), d10=d10, **faces)

    def check(self, **faces):
        play = Play(self.game, Encounter(system=self.game.id), Context(dice=Dice(**faces)))
        return questions.roll_check(play, new_unit(self.game, 1, self.person()), 2, "luck", None).total

    def wound(self, d10, *armour, **options):
        return self.brawl(d10, *armour, **options)["B"].sheet.hp_lost

    def result(self, d10):
        return self.brawl(d10).told("shot")["result"]

    def named(self, d10):
        return self.brawl(d10).told("shot").get("outcome")

    def trouble(self, **faces):
        table = self.brawl(1, **faces)
        return "drop" if table["A"].dropped else "fall" if table["A"].has("prone") else "desk" * len(table.pending)

    def hurt(self, lost):
        return replace(self.person(), hp_lost=lost, resting_since=0)

    def battle(self, ours=None, theirs=None, using="cannons", part="hull", **faces):
        table = battle(ours, theirs, game=self.game, ship=lambda name, **values: self.sheet(Ship, name, **values))
        table.attack("Aube", "Raider", using=using, part=part)
        self.do(table, c.NextRound(force=True), **faces)
        return table["Raider"].sheet

    def grazes(self, ours, theirs):
        """Return the faces on which the ship with `ours` fighters still grazes."""
        return [face for face in (6, 7, 8) if self.battle({"fighters": ours}, {"fighters": theirs}, d10=face).hp_lost]


class Case(NamedTuple):
    value: Any
    page: str  # what the marked lines then show, in any language
    seen: Any  # a function of an `Edition`
    before: Any
    after: Any


def _bound(stat, low):
    return Case(4, "4", lambda e: (e.accepts(**{stat: low}), e.accepts(**{stat: 4})), (True, True), (False, True))


def _contest(kind, fact, shield=0, **options):
    return lambda e: e.act(kind, "B", table=e.duel(shield), options=options, d20=[10, 10]).told("contest")[fact]


CYBERSUIT = {
    "stats.power.min": _bound("power", 0),
    "stats.mobility.min": _bound("mobility", 0),
    "stats.defense.min": _bound("defense", 1),
    "stats.dexterity.min": _bound("dexterity", 0),
    "stats.level": Case(7, "7", lambda e: e.shot(2), 0, 36),
    "stats.scanner": Case(7, "7", lambda e: e.shot(2), 0, 36),
    "stats.shield": Case(7, "7", lambda e: e.suit().shield, 1, 7),
    "figures.hp": Case("30 * defense", "30 ×", lambda e: e.duel().hp("A"), 150, 180),
    "figures.ac": Case("8 + mobility", "8 +", lambda e: (e.shot(10), e.shot(11)), (36, 36), (0, 36)),
    "health.dies_at": Case(-17, "−17", lambda e: e.status_after(167), "disabled", "dying"),
    "turns.initiative": Case("d20 + 3 * power", "d20 + 3 ×", Edition.initiative, 15, 34),
    "turns.actions": Case(3, "3", lambda e: e.duel()["A"].standards, 1, 3),
    "rolls.attack": Case("d20 + 7", "d20 + 7", lambda e: e.shot(3), 0, 36),
    "results.1.name": Case("Jam", "Jam", lambda e: e.outcome(1), None, "Jam"),
    "results.1.when": Case("natural <= 9", "≤ 9", lambda e: e.shot(9), 36, 0),
    "results.2.name": Case("Bullseye", "Bullseye", lambda e: e.outcome(20), None, "Bullseye"),
    "results.2.when": Case("natural >= 18", "≥ 18", lambda e: e.shot(18), 36, 40),
    "results.2.damage": Case("weapon + 77", "+ 77", lambda e: e.shot(20), 40, 79),
    "results.2.critical": Case("false", "", lambda e: e.shot(20), 40, 36),
    "results.3.name": Case("Dent", "Dent", lambda e: e.outcome(15), None, "Dent"),
    "results.3.when": Case("attack >= 19", "≥ 19", lambda e: e.shot(15), 36, 0),
    "results.3.damage": Case("weapon * mba + 77", "+ 77", lambda e: e.shot(15), 36, 81),
    "check.roll": Case(
        "d20 + 3 * stat",
        "d20 + 3 ×",
        lambda e: e.act(Task, options={"check": "power"}, d20=10).told("task")["total"],
        18,
        34,
    ),
    "critical.multiplier": Case(3, "3", lambda e: e.shot(20, e.duel(critical="total")), 72, 108),
    "charges.stops": Case(75, "75", lambda e: e.shot(15, e.duel(shield=1)), 18, 9),
    "charges.regained": Case(3, "3", Edition.recharged, 2, 4),
    "dodge.roll": Case("d20 + 13", "d20 + 13", lambda e: e.blast(2), 100, 50),
    "dodge.stops": Case(75, "75", lambda e: e.blast(10), 50, 25),
    "manoeuvre.roll": Case("d20 + 3 * power", "d20 + 3 ×", _contest(Manoeuvre, "total", manoeuvre="trip"), 12, 34),
    "hack.roll": Case("d20 + 3 * power", "d20 + 3 ×", _contest(Hack, "total"), 11, 34),
    "hack.shield": Case(7, "+7", _contest(Hack, "their_total", shield=1), 21, 18),
    "rifle.damage": Case("3d4", "3d4", lambda e: e.shot(15), 36, 44),
    "rifle.mba": Case(7, "7", lambda e: e.shot(15), 36, 63),
    "scenery.damage": Case("3d4", "3d4", Edition.scenery, 9, 11),
    "scenery.mba": Case(7, "7", Edition.scenery, 9, 63),
    "round.seconds": Case(
        45, "45", lambda e: e.presenter.turns.clock(replace(e.duel().view(AS_GM), round=2)), "⏱ 0:20", "⏱ 0:45"
    ),
}


def _quality(name, stops, wear):
    def left(e):
        return e.brawl(9, vest(name), d100=1)["B"].sheet.armour[0].condition

    return {
        f"armour.{name}.stops": Case(17, "17", lambda e: e.wound(9, vest(name), d100=stops), 0, 20),
        f"armour.{name}.wear": Case(35, "35", left, 100 - 20 * wear / 100, 93),
    }


def _row(at, face, name):
    return {f"results.{at}.name": Case(name, name, lambda e: e.named(face), None, name)}


_WING = {"fighters": 30, "bombers": 2}
RONDE = {
    "figures.hp": Case(120, "120", lambda e: e.person().max_hp, 100, 120),
    "check.roll": Case("d10 + 3 * stat", "d10 + 3 ×", lambda e: e.check(d10=5), 7, 11),
    "rolls.attack": Case("d10 + 3", "d10 + 3", lambda e: e.wound(6), 10, 20),
    **_row(1, 1, "Slip") | _row(2, 2, "Wide") | _row(3, 6, "Nick") | _row(4, 9, "Square") | _row(5, 10, "Perfect"),
    "results.1.on": Case("1-3", "1–3", lambda e: e.result(3), "miss", "fumble"),
    "results.1.mishap": Case("false", "", lambda e: e.trouble(d6=1), "drop", ""),
    "results.2.on": Case("2-7", "2–7", lambda e: e.wound(7), 10, 0),
    "results.3.on": Case("7-8", "7–8", lambda e: e.wound(6), 10, 0),
    "results.3.damage": Case("weapon / 4", "/ 4", lambda e: e.wound(6), 10, 5),
    "results.3.graze": Case("false", "", lambda e: e.grazes(0, 10), [8], [6, 7, 8]),
    "results.4.on": Case("11", "11", lambda e: e.wound(9), 20, 0),
    "results.4.damage": Case("weapon + 7", "+ 7", lambda e: e.wound(9), 20, 27),
    "results.5.on": Case("11+", "11+", lambda e: e.wound(10), 30, 0),
    "results.5.damage": Case("weapon * 3", "× 3", lambda e: e.wound(10), 30, 60),
    "results.5.exceptional": Case("false", "", lambda e: e.result(10), "exceptional", "hit"),
    "exceptional.percent": Case(175, "175", lambda e: e.wound(10), 30, 35),
    "mishap.die": Case(8, "5–8", lambda e: e.trouble(d6=1, d8=8), "drop", "desk"),
    "mishap.drops": Case(3, "1–3", lambda e: e.trouble(d6=3), "fall", "drop"),
    "mishap.falls": Case(5, "3–5", lambda e: e.trouble(d6=5), "desk", "fall"),
    "unarmed.damage": Case(12, "12", lambda e: e.wound(9, armed=False), 5, 12),
    **_quality("poor", 30, 200) | _quality("average", 40, 150),
    **_quality("good", 60, 100) | _quality("exceptional", 80, 50),
    "wounds.light": Case(15, "15", lambda e: e.hurt(16).wound, "light", "serious"),
    "wounds.grave": Case(55, "55", lambda e: e.hurt(45).wound, "serious", "grave"),
    "wounds.hours": Case(7, "7", lambda e: e.hurt(10).rested(7 * 3600, {}).hp_lost, 10, 0),
    "ship.hull": Case(777, "777", lambda e: e.battle().max_hp, 1000, 777),
    "ship.cannons": Case(7, "7", lambda e: e.battle(d10=9).hp_lost, 100, 175),
    "ship.cannon_damage": Case(33, "33", lambda e: e.battle(d10=9).hp_lost, 100, 132),
    "ship.strafing_damage": Case(
        3, "3", lambda e: e.battle(_WING, {}, "fighters", "cannons", d10=9).cannon_hp_lost, 30, 90
    ),
    "ship.bomber_damage": Case(95, "95", lambda e: e.battle(_WING, {}, "bombers", d10=9).hp_lost, 70, 95),
    "ship.cannon_hp": Case(45, "45", lambda e: e.battle(part="cannons", d10=9).intact_cannons, 4, 2),
    "ship.craft_hp": Case(25, "25", lambda e: e.battle({}, _WING, part="fighters", d10=9).fighters_lost, 10, 4),
    "dogfight.roll": Case(
        "d100 + 3 * craft",
        "d100 + 3 ×",
        lambda e: e.battle({"fighters": 35}, _WING, "fighters", "fighters").fighters_lost,
        5,
        15,
    ),
    "superiority.grazes": Case(3, "3", lambda e: e.grazes(10, 11), [7, 8], []),
    "superiority.ratio": Case(3, "3", lambda e: e.grazes(10, 20), [8], [7, 8]),
    "superiority.grazes_at_ratio": Case(3, "3", lambda e: e.grazes(10, 20), [8], []),
}
CASES = {"cybersuit": CYBERSUIT, "ronde": RONDE}
KEYS = [
    (system, key) for system in CASES for key in GAMES[system].rules.game_file.keys if key not in ("name", "based_on")
]


def pages(edition, language):
    contents, t = CONTENTS.of_campaign((edition.shown,)), GAMES.languages[language]
    topics = (topic for topic, chapter in contents.chapter_of.items() if chapter.system == edition.game.id)
    return [messages.card(t, contents, topic, edition.settings, in_campaign=True).text for topic in topics]


@pytest.mark.parametrize(("system", "key"), KEYS)
def test_play_and_the_pages_follow_each_key(system, key):
    case, book = CASES[system][key], Edition(system)
    changed = Edition(system, key, case.value)
    assert (case.seen(book), case.seen(changed)) == (case.before, case.after)
    assert case.before != case.after
    for language in LANGUAGES:
        lines, originals = ("\n".join(pages(each, language)).splitlines() for each in (changed, book))
        marked, quoted = ([line for line in lines if line.startswith(start)] for start in ("- ✏️", "-# "))
        assert any(case.page in line for line in marked), marked
        assert not any("✏️" in line for line in originals)
        # Whatever is not marked is the book's, but for a setting's own line. What is gone is quoted.
        plain = (line for line in lines if line.startswith("- ") and line not in marked)
        assert [line for line in plain if line not in originals and not re.match(r"- `[\w-]*excep", line)] == []
        gone = (line[2:] for line in originals if line.startswith("- ") and line not in lines and "` **" not in line)
        assert [line for line in gone if not any(each.endswith(line) for each in quoted)] == []
