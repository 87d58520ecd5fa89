"""NPC templates, so that a first fight needs no preparation."""

from collections.abc import Iterator

from bot.text.translator import Translator
from rules.gear import BALLISTIC, ENERGY, MELEE, Weapon
from rules.ronde.sheet import Armour, Person, Ship
from rules.sheet import Sheet


def samples(t: Translator) -> Iterator[Sheet]:
    yield Person(name=t("Thug"), weight=85, weapons=(Weapon(name=t("Knife"), damage="15", type=MELEE),))
    rifle, vest = (
        Weapon(name=t("Rifle"), damage="30", type=BALLISTIC),
        Armour(name=t("Vest"), quality="poor", covers=BALLISTIC),
    )
    yield Person(name=t("Mercenary"), weight=90, weapons=(rifle,), armour=(vest,))
    plasma, plate = (
        Weapon(name=t("Plasma gun"), damage="4d10+20", type=ENERGY),
        Armour(name=t("Combat armour"), quality="good"),
    )
    yield Person(name=t("Shock trooper"), weight=110, shield=20, weapons=(plasma,), armour=(plate,))
    yield Ship(name=t("Corvette"), hull=500, cannons=2, fighters=40)
    yield Ship(name=t("Carrier"), fighters=300, bombers=20)
    yield Ship(name=t("Orbital fort"), hull=2000, cannons=6, fighters=100, station=True, shield=200)
