from dataclasses import replace
from fractions import Fraction

import pytest

from bot.core.registry import Registry
from bot.core.sheet_numbers import SheetNumbers
from bot.games.registry import installed_games
from rules.cybersuit.sheet import Suit
from rules.gear.modifiers import Modification
from rules.refusals import MisspeltName
from rules.ronde.sheet import Person, Ship
from rules.roster import new_unit
from rules.sheet import Sheet

REGISTRY = Registry(installed_games())
SUIT = Suit(
    name="Aegis",
    power=8,
    mobility=4,
    defense=6,
    scanner=7,
    hp_lost=10,
    mods=(Modification(name="Plates", ac=2),),
    added_counters={"Créditos de guerra": 500},
)


def numbers(sheet: Sheet, language: str = "en") -> SheetNumbers:
    game = REGISTRY.of_sheet(sheet)
    return SheetNumbers(REGISTRY.languages[language], game, new_unit(game.rules, 1, sheet))


@pytest.mark.parametrize(
    ("sheet", "typed", "label", "value"),
    [
        (SUIT, "força", "Puissance", 8),
        (SUIT, "MOBILIDADE", "Mobilité", 4),
        (SUIT, "dex", "Dextérité", 4),
        (SUIT, "CA", "CA", 11),
        (SUIT, "pv", "PV", 150),
        (SUIT, "pv_restantes", "PV restants", 140),
        (SUIT, "ataque", "Bonus d’attaque", 8),
        (SUIT, "creditos_de_guerra", "Créditos de guerra", 500),
        (replace(SUIT, added_counters={"Força": 2}), "forca", "Força", 2),
        (Person(name="Léa", weight=61.5), "poids", "Poids", Fraction(123, 2)),
        (Ship(name="Aube", fighters=6), "caças", "Chasseurs", 6),
    ],
)
def test_a_number_is_found_in_any_language(sheet: Sheet, typed: str, label: str, value: Fraction) -> None:
    found = numbers(sheet, "fr")
    key = found.key(typed)
    assert (found.label(key).replace("'", "’"), found.value(key)) == (label, value)


def test_a_near_name_is_refused_with_the_nearest() -> None:
    with pytest.raises(MisspeltName) as refused:
        numbers(SUIT).key("scaner")
    assert refused.value.first == "scanner"
