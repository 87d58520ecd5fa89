"""The book's game file, which is the only place where its numbers stand, and the keys that are its own."""

from dataclasses import replace
from pathlib import Path

from rules.forms import CustomField
from rules.game_file.keys import PERCENT, Amount, BookKeys, Rolled, Whole
from rules.game_file.schema import Schema
from rules.gear import Item, Weapon, modifiers
from rules.shields import RESTORES_SHIELD

MBA = CustomField("mba", low=1, on=Weapon, like="type", default=1)
CRITICAL_HIT = "critical"  # the mark of a result
SCHEMA = Schema(
    book_id="cybersuit",
    book_text=Path(__file__).with_name("cybersuit.toml").read_text(encoding="utf-8"),
    keys=BookKeys(
        own={
            "critical.multiplier": Whole(1, 100),
            "charges.stops": PERCENT,
            "charges.regained": Whole(),
            "dodge.roll": Rolled(),
            "dodge.stops": PERCENT,
            "manoeuvre.roll": Rolled(("attack_bonus",)),
            "hack.roll": Rolled(),
            "hack.shield": Whole(),
            "rifle.damage": Amount(),
            "rifle.mba": Whole(1),
            "scenery.damage": Amount(),
            "scenery.mba": Whole(1),
            "round.seconds": Whole(),
        },
        fixed=("better", "health.down", "turns.order"),
        marks=(CRITICAL_HIT,),
        stats=("power", "mobility", "defense", "dexterity", "level", "scanner", "shield"),
        reserved=("attack_bonus",),
        extras=(MBA.name,),
        custom=(
            MBA,
            replace(MBA, on=Item, default=None, qualified=True),
            *modifiers.custom_modifiers(MBA.name),
            RESTORES_SHIELD,
        ),
    ),
)
BOOK = SCHEMA.book
