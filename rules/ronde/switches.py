"""The points on which a campaign chooses its own reading of the book."""

from typing import Literal

from rules.ronde.book import BOOK
from rules.switches import Switch, by_name

EXCEPTIONAL = Switch[str]("exceptional", (str(BOOK.number("exceptional.percent")), "200", "100"))
ARMOUR_WEAR = Switch[Literal["blocked", "always"]]("armour-wear", ("blocked", "always"))
EXCEPTIONAL_WEAR = Switch[str]("exceptional-wear", (str(BOOK.number("armour.exceptional.wear")), "100"))
LIGHTER = Switch[Literal["wins", "first"]]("lighter", ("wins", "first"))
SELF_HEAL = Switch[Literal["real-time", "gm"]]("self-heal", ("real-time", "gm"))
BOMBER_DAMAGE = Switch[Literal["per-wing", "per-bomber"]]("bomber-damage", ("per-wing", "per-bomber"))
RULE_SWITCHES = by_name(EXCEPTIONAL, ARMOUR_WEAR, EXCEPTIONAL_WEAR, LIGHTER, SELF_HEAL, BOMBER_DAMAGE)
