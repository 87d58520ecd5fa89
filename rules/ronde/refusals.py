"""Why Ronde refuses a command."""

from rules.refusal import TypedRefusal
from rules.refusals import AboutUnit


class OutOfScale(AboutUnit, code="out-of-scale"):
    target: str


class CareTooBasic(AboutUnit, code="care-too-basic"):
    wound: str
    care: str


class ShipsOnly(AboutUnit, code="ships-only"): ...


class PeopleOnly(AboutUnit, code="people-only"): ...


class NoCannons(AboutUnit, code="no-cannons"): ...


class NoCraftOut(AboutUnit, code="no-craft-out"): ...


class WingNotOut(AboutUnit, code="wing-not-out"):
    wing: str


class HangarEmpty(AboutUnit, code="hangar-empty"): ...


class FightersAgainstHull(TypedRefusal, code="fighters-against-hull"): ...


class StationCannotMove(AboutUnit, code="station-cannot-move"): ...
