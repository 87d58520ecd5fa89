"""NPC templates, so that a first fight needs no preparation."""

from collections.abc import Iterator

from bot.text.translator import Translator
from rules.cybersuit.sheet import ENERGY_RIFLE, Suit
from rules.gear import EXPLOSIVE, MELEE, Weapon
from rules.sheet import Sheet


def samples(t: Translator) -> Iterator[Sheet]:
    yield Suit(name=t("Scout drone"), power=2, mobility=6, defense=2, shield=0, weapons=(ENERGY_RIFLE,))
    yield Suit(name=t("Line suit"), power=5, mobility=4, defense=4, weapons=(ENERGY_RIFLE,))
    blade = Weapon(name=t("Heat blade"), damage="2d6", type=MELEE, mba=4)
    yield Suit(name=t("Duellist"), level=3, power=6, mobility=8, defense=4, scanner=2, weapons=(blade,))
    mortar = Weapon(name=t("Mortar"), damage="2d8", type=EXPLOSIVE, mba=4, ammo=3)
    yield Suit(
        name=t("Siege walker"), level=4, power=9, mobility=1, defense=10, shield=2, weapons=(ENERGY_RIFLE, mortar)
    )
