"""A few NPC templates for each game, so that a first fight needs no preparation."""

from collections.abc import Iterator

from bot.core import settings
from bot.core.lookup import NPC_MARK, known_sheets
from bot.core.refusals import NoChange
from bot.core.work import UnitOfWork
from bot.features.sheets import service
from bot.text.markup import bold
from bot.text.post import Post
from bot.text.terms import some
from bot.text.translator import Translator
from rules.cybersuit.sheet import ENERGY_RIFLE, Suit
from rules.gear import BALLISTIC, ENERGY, EXPLOSIVE, MELEE, Weapon
from rules.names import fold
from rules.ronde.sheet import Armour, Person, Ship
from rules.sheet import Sheet


def _cybersuit(t: Translator) -> Iterator[Sheet]:
    yield Suit(name=t("Scout drone"), power=2, mobility=6, defense=2, shield=0, weapons=(ENERGY_RIFLE,))
    yield Suit(name=t("Line suit"), power=5, mobility=4, defense=4, weapons=(ENERGY_RIFLE,))
    blade = Weapon(name=t("Heat blade"), damage="2d6", type=MELEE, mba=4)
    yield Suit(name=t("Duellist"), level=3, power=6, mobility=8, defense=4, scanner=2, weapons=(blade,))
    mortar = Weapon(name=t("Mortar"), damage="2d8", type=EXPLOSIVE, mba=4, ammo=3)
    yield Suit(
        name=t("Siege walker"), level=4, power=9, mobility=1, defense=10, shield=2, weapons=(ENERGY_RIFLE, mortar)
    )


def _ronde(t: Translator) -> Iterator[Sheet]:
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


_BESTIARIES = {"cybersuit": _cybersuit, "ronde": _ronde}


async def load(work: UnitOfWork) -> Post:
    """For the game that the campaign last played, named in its language."""
    campaign = await work.own_campaign()
    present = {fold(sheet.name.removesuffix(NPC_MARK)) for sheet in await known_sheets(work, campaign)}
    samples = _BESTIARIES[campaign.options.system](settings.language(campaign))
    new = [sheet for sheet in samples if fold(sheet.name) not in present]
    if not new:
        raise NoChange()
    await service.file_new(work, campaign, new)
    names = some(work.t, [bold(sheet.name) for sheet in new])
    return Post("👾 " + work.t("Sample NPCs loaded: {names}. `/init add` puts them in a fight.", names=names))
