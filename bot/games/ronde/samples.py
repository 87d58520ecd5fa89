"""NPC templates, so that a first fight needs no preparation."""

from collections.abc import Iterator

from bot.text.translator import Translator
from rules.encounter.zones import Zone
from rules.gear import BALLISTIC, ENERGY, EXPLOSIVE, MELEE, Item, Weapon
from rules.gear.modifiers import Condition, Definition
from rules.ronde.sheet import Armour, Person, Ship
from rules.roster.scenes import Role, Scene
from rules.sheet import Sheet


def samples(t: Translator) -> Iterator[Sheet]:
    yield Person(name=t("Thug"), weight=85, weapons=(Weapon(name=t("Knife"), damage="15", type=MELEE),))
    rifle = Weapon(name=t("Rifle"), damage="30", type=BALLISTIC)
    vest = Armour(name=t("Vest"), quality="poor", covers=BALLISTIC)
    yield Person(name=t("Mercenary"), weight=90, weapons=(rifle,), armour=(vest,))
    plasma = Weapon(name=t("Plasma gun"), damage="4d10+20", type=ENERGY)
    plate = Armour(name=t("Combat armour"), quality="good")
    yield Person(name=t("Shock trooper"), weight=110, shield=20, weapons=(plasma,), armour=(plate,))
    yield Ship(name=t("Corvette"), hull=500, cannons=2, fighters=40)
    yield Ship(name=t("Carrier"), fighters=300, bombers=20)
    yield Ship(name=t("Orbital fort"), hull=2000, cannons=6, fighters=100, station=True, shield=200)
    sweep = Item(name=t("Sweeping fire"), damage="25", type=BALLISTIC, targets=3, cooldown=2, auto=True)
    frenzy = Item(name=t("Second phase"), when="half", condition=t("Frenzied"), custom={"shield": 30})
    yield Person(
        name=t("Pirate captain"),
        weight=95,
        normal_hp=200,
        shield=30,
        weapons=(rifle,),
        armour=(vest,),
        items=(sweep, frenzy),
    )
    pistol = Weapon(name=t("Pistol"), damage="20", type=BALLISTIC)
    kit = Item(name=t("Medical kit"), heal="30", uses=3, auto=True)
    yield Person(name=t("Field medic"), weight=70, weapons=(pistol,), items=(kit,))
    pulse = Item(name=t("Jamming pulse"), condition="jammed", rounds=1, roll=True, cooldown=1, auto=True)
    yield Person(name=t("Saboteur"), weight=65, weapons=(pistol,), items=(pulse,))
    grenade = Item(
        name=t("Incendiary grenade"),
        damage="30",
        type=EXPLOSIVE,
        targets=3,
        condition=t("On fire"),
        rounds=2,
        uses=2,
        auto=True,
    )
    yield Person(name=t("Demolition trooper"), weight=95, weapons=(pistol,), armour=(vest,), items=(grenade,))


def conditions(t: Translator) -> Iterator[Definition]:
    yield Definition(name=t("Frenzied"), attack=1, damage=10)
    yield Definition(name=t("On fire"), hurts="5")


def scene(t: Translator) -> Scene:
    lock, hold, engines, bridge = t("Airlock"), t("Cargo hold"), t("Engine room"), t("Bridge")
    return Scene(
        name=t("Boarding the freighter"),
        title=t("Boarding the freighter"),
        system="ronde",
        zones=(
            Zone(lock, (hold,)),
            Zone(hold, (lock, engines, bridge), cover=1),
            Zone(engines, (hold, bridge), condition=Condition(t("On fire"))),
            Zone(bridge, (hold, engines), cover=2),
        ),
        cast=(
            Role(name=t("Thug"), place=hold),
            Role(name=t("Thug"), place=hold),
            Role(name=t("Pirate captain"), place=bridge),
            Role(name=t("Saboteur"), place=bridge, hidden=True),
        ),
    )
