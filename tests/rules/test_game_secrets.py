"""Twin fights that differ only in an NPC's secret stat, and in dice that make up for it, look alike to a player."""

from dataclasses import replace

import pytest

from rules import commands as c
from rules.cybersuit.game import CYBERSUIT
from rules.gear import Item, Weapon
from rules.odds import odds_as_seen
from rules.repertoire import repertoire
from rules.ronde.game import RONDE
from tests.rules.game_files import bout
from tests.rules.table import ANA, AS_ANA, AS_GM, Table, person, suit

SHEET = 'name = "G"\nstats.secret = 1\nfigures = { hp = "50 * secret", ac = "5 + secret" }\n'
CLUB = Weapon(name="Club", damage="d8")


def read_by(viewer, table):
    sight = table.sight(viewer)
    return sight.reports(table.last.events), table.view(viewer)


def assert_alike(play):
    one, other = play(2), play(3)
    assert read_by(AS_ANA, one) == read_by(AS_ANA, other)
    assert read_by(AS_GM, one) != read_by(AS_GM, other)


def game(result, **rolls):
    return (
        SHEET
        + "".join(f'rolls.{key} = "{roll}"\n' for key, roll in rolls.items())
        + f'[[results]]\nname = "R"\n{result}'
    )


# Kit attacks. A face that is a function gets the Ogre's secret.
ATTACKED = {
    "a test": (game('when = "attack >= target.ac"\ndamage = "weapon"', attack="d20"), [15, 4]),
    "a defence": (
        game('damage = "attack - defence"', attack="d20", defence="d20 + target.secret"),
        [15, lambda s: 9 - s],
    ),
    "the attack": (game('damage = "attack"', attack="d20 + secret - target.ac"), [lambda s: 12 + s]),
    "a roll with no dice": (
        game('damage = "weapon - guard"', attack="d20", guard="target.ac - 5"),
        [9, lambda s: 2 + s],
    ),
    "damage": (game('damage = "weapon - target.secret"'), [lambda s: 2 + s]),
    "natural in damage": (game('damage = "natural / 20 + 1"', attack="d20 - target.ac"), [lambda s: 12 + s]),
    "natural in a roll": (game("damage = 1", attack="d20 - target.ac", luck="natural"), [lambda s: 12 + s]),
    "backlash": (game('backlash = "d6 + target.secret"'), [lambda s: 6 - s]),
    "natural in backlash": (game('backlash = "natural / 20 + 1"', attack="d20 - target.ac"), [lambda s: 12 + s]),
    "a size of dice": (game('damage = "d(target.ac)"', attack="d(target.secret)"), [2, 4]),
}


@pytest.mark.parametrize(("text", "faces"), ATTACKED.values(), ids=ATTACKED)
def test_a_players_attack_shows_nothing_of_the_target(text, faces):
    def play(secret):
        table = bout(text, {}, {"secret": secret}, gear=[CLUB])
        table.attack("Kit", "Ogre", *(face(secret) if callable(face) else face for face in faces))
        return table

    assert_alike(play)


def test_an_npcs_turn_shows_nothing_of_its_own():
    text = game('damage = "d6 + secret"\nbacklash = "d6 + secret"\nearns = "secret mana"', attack="d20 + secret")
    text += '\n[counters.mana]\nstart = "9 * secret"\n[turns]\ninitiative = "d20 + secret"\nactions = "secret + 1"'
    zap = Item(name="Zap", damage="1", spends="secret mana")

    def begun(secret):
        return bout(text, {}, {"secret": secret}, 1, 15 - secret, their_gear=[zap])

    def play(secret):
        table = begun(secret)
        table.act(c.Use, "Ogre", "Kit", 15 - secret, 6 - secret, 6 - secret, item="Zap")
        return table

    assert_alike(begun)
    assert_alike(play)


@pytest.mark.parametrize("order", ["initiative", "declared"])
def test_an_initiative_with_no_dice_is_a_secret(order):
    assert_alike(
        lambda secret: bout(SHEET + f'turns = {{ order = "{order}", initiative = "secret" }}', {}, {"secret": secret})
    )


def test_a_players_odds_and_repertoire_do_not_depend_on_the_target():
    def asked(secret):
        table = bout(game('when = "d20 >= target.ac"\ndamage = "9 / (target.secret - 3)"'), {}, {"secret": secret})
        attack = table.command(c.Attack, "Kit", "Ogre")
        can = repertoire(table.game, table.state, attack.unit, {})
        blind = odds_as_seen(table.game, table.state, attack, {}, table.sight(AS_ANA))
        return blind, can.offers, [(action, why.code, why.facts) for action, why in can.barred]

    assert asked(2) == asked(3)


CHANGES = """stats.secret = 1
rolls.attack = "d10 - target.secret"
results = [{ name = "Hit", damage = "weapon - target.secret" }]"""


@pytest.mark.parametrize(("book", "sheet"), [(CYBERSUIT, suit), (RONDE, person)], ids=["cybersuit", "ronde"])
def test_a_changed_book_keeps_the_targets_figures_out_of_its_own_events(book, sheet):
    file = book.schema.load(CHANGES)

    def play(secret):
        kit, ogre = sheet("Kit", CLUB, owner=ANA), replace(sheet("Ogre"), custom={"secret": secret})
        table, faces = Table(book.under(book.id, file), kit.under(file), ogre.under(file)), (5 + secret, 2 + secret)
        table.do(c.Begin(), *[20, 1] * (book is CYBERSUIT))
        table.attack("Kit", "Ogre", *faces * (book is CYBERSUIT))
        if book is RONDE:
            table.resolve(*faces)
        return table

    assert_alike(play)
