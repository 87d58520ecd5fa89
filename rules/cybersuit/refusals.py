"""Why Cybersuit refuses a command."""

from rules.refusal import TypedRefusal
from rules.refusals import AboutUnit, AboutWeapon, HeldFast


class Grappled(HeldFast, code="grappled"): ...


class NotGrappled(AboutUnit, code="not-grappled"): ...


class ChargesStartFull(TypedRefusal, code="charges-start-full"): ...


class NotHolder(AboutUnit, code="not-holder"):
    names: list[str]


class OneTargetOnly(AboutWeapon, code="one-target-only"): ...
