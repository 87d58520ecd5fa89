"""NPC templates, so that a first fight needs no preparation."""

from collections.abc import Iterator

from bot.text.translator import Translator
from rules.cybersuit.sheet import Suit, energy_rifle
from rules.encounter.zones import Zone
from rules.game_file import GameFile
from rules.gear import BALLISTIC, EXPLOSIVE, MELEE, Item, Weapon
from rules.gear.modifiers import Condition, Definition, Modification
from rules.roster.scenes import Role, Scene
from rules.sheet import Sheet


def samples(t: Translator, file: GameFile) -> Iterator[Sheet]:
    rifle = energy_rifle(file)
    yield Suit(name=t("Scout drone"), power=2, mobility=6, defense=2, shield=0, weapons=(rifle,))
    yield Suit(name=t("Line suit"), power=5, mobility=4, defense=4, weapons=(rifle,))
    blade = Weapon(name=t("Heat blade"), damage="2d6", type=MELEE, custom={"mba": 4})
    yield Suit(name=t("Duellist"), level=3, power=6, mobility=8, defense=4, scanner=2, weapons=(blade,))
    mortar = Weapon(name=t("Mortar"), damage="2d8", type=EXPLOSIVE, custom={"mba": 4}, ammo=3)
    yield Suit(name=t("Siege walker"), level=4, power=9, mobility=1, defense=10, shield=2, weapons=(rifle, mortar))
    volley = Item(name=t("Missiles"), damage="2d6", type=EXPLOSIVE, custom={"mba": 2}, targets=2, cooldown=1, auto=True)
    overdrive = Item(name=t("Second phase"), when="half", condition=t("Enraged"), custom={"shield": 2})
    plating = Modification(name=t("Ablative plating"), resist=BALLISTIC)
    yield Suit(
        name=t("Warlord"),
        level=4,
        power=8,
        mobility=4,
        defense=12,
        shield=2,
        weapons=(rifle,),
        items=(volley, overdrive),
        mods=(plating,),
    )
    welder = Item(name=t("Field welder"), heal="4d10+10", uses=3, auto=True)
    yield Suit(name=t("Repair drone"), power=1, mobility=6, defense=3, weapons=(rifle,), items=(welder,))
    pulse = Item(name=t("Jamming pulse"), condition="jammed", rounds=1, roll=True, cooldown=1, auto=True)
    yield Suit(name=t("Jammer"), level=2, power=2, mobility=7, defense=3, scanner=4, weapons=(rifle,), items=(pulse,))
    grenade = Item(
        name=t("Incendiary grenade"),
        damage="2d6",
        type=EXPLOSIVE,
        custom={"mba": 2},
        dodge=14,
        targets=3,
        condition=t("Burning"),
        rounds=2,
        uses=2,
        auto=True,
    )
    yield Suit(name=t("Grenadier"), power=4, mobility=4, defense=4, weapons=(rifle,), items=(grenade,))


def conditions(t: Translator) -> Iterator[Definition]:
    yield Definition(name=t("Enraged"), actions=1, ac=-2)
    yield Definition(name=t("Burning"), hurts="2d6")


def scene(t: Translator) -> Scene:
    gate, yard, tower, fuel = t("Gate"), t("Yard"), t("Control tower"), t("Fuel depot")
    return Scene(
        name=t("Raid on the depot"),
        title=t("Raid on the depot"),
        system="cybersuit",
        zones=(
            Zone(gate, (yard,), cover=1),
            Zone(yard, (gate, fuel, tower)),
            Zone(fuel, (yard, tower), condition=Condition(t("Burning"))),
            Zone(tower, (yard, fuel), cover=3),
        ),
        cast=(
            Role(name=t("Scout drone"), place=yard),
            Role(name=t("Scout drone"), place=yard),
            Role(name=t("Line suit"), place=tower),
            Role(name=t("Duellist"), place=tower, hidden=True),
        ),
    )
