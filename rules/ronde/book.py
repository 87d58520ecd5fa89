"""The book's game file, which is the only place where its numbers stand, and the keys that are its own."""

from pathlib import Path

from rules import limits
from rules.forms import CustomField
from rules.game_file.keys import PERCENT, Amount, BookKeys, Rolled, Whole
from rules.game_file.schema import Schema
from rules.gear import Weapon
from rules.shields import RESTORES_SHIELD

GRAZE, EXCEPTIONAL_HIT = "graze", "exceptional"  # the marks of results
RATES = ("cannon_damage", "strafing_damage", "bomber_damage", "cannon_hp", "craft_hp")
SCHEMA = Schema(
    book_id="ronde",
    book_text=Path(__file__).with_name("ronde.toml").read_text(encoding="utf-8"),
    keys=BookKeys(
        own={
            "exceptional.percent": Whole(0, 10_000),
            "mishap.die": Whole(1, limits.SIDES),
            "mishap.drops": Whole(0, limits.SIDES),
            "mishap.falls": Whole(0, limits.SIDES),
            "unarmed.damage": Amount(),
            "armour.*.stops": PERCENT,
            "armour.*.wear": Whole(0, 10_000),
            "wounds.light": PERCENT,
            "wounds.grave": PERCENT,
            "wounds.hours": Whole(0, 10_000),
            "ship.hull": Whole(1),
            "ship.cannons": Whole(),
            **{f"ship.{rate}": Whole(rate.endswith("_hp")) for rate in RATES},
            "dogfight.roll": Rolled(("craft",)),
            "superiority.grazes": Whole(0, 100),
            "superiority.ratio": Whole(1, 100),
            "superiority.grazes_at_ratio": Whole(0, 100),
        },
        fixed=(
            "better",
            "health.down",
            "health.dies_at",
            "turns.order",
            "turns.initiative",
            "turns.actions",
            "results.again",
        ),
        marks=(GRAZE, EXCEPTIONAL_HIT),
        names=("weight", "shield"),
        reserved=(
            *("hull", "cannons", "fighters", "bombers", "station", "craft", *RATES),
            *("shield_lost", "cannon_hp_lost", "fighters_lost", "bombers_lost"),
        ),
        extras=(EXCEPTIONAL_HIT,),
        custom=(CustomField("mba", low=1, on=Weapon, like="type", default=1, idle=True), RESTORES_SHIELD),
        foreign=frozenset({"critical", "actions", "dodge", "extra"}),
    ),
    settings={"exceptional.percent": "exceptional", "armour.exceptional.wear": "exceptional-wear"},
)
BOOK = SCHEMA.book
