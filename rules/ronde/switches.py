"""The points on which a campaign chooses its own reading of the book."""

from typing import Literal

from rules.switches import Switch, by_name

RONDE_ROUNDS = Switch[Literal["gm", "auto"]]("ronde-rounds", ("gm", "auto"))
EXCEPTIONAL = Switch[Literal["150", "200", "100"]]("exceptional", ("150", "200", "100"))
ARMOUR_WEAR = Switch[Literal["blocked", "always"]]("armour-wear", ("blocked", "always"))
EXCEPTIONAL_WEAR = Switch[Literal["50", "100"]]("exceptional-wear", ("50", "100"))
LIGHTER = Switch[Literal["wins", "first"]]("lighter", ("wins", "first"))
SELF_HEAL = Switch[Literal["real-time", "gm"]]("self-heal", ("real-time", "gm"))
BOMBER_DAMAGE = Switch[Literal["per-wing", "per-bomber"]]("bomber-damage", ("per-wing", "per-bomber"))
RULE_SWITCHES = by_name(EXCEPTIONAL, ARMOUR_WEAR, EXCEPTIONAL_WEAR, LIGHTER, SELF_HEAL, BOMBER_DAMAGE)
