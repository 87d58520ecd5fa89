"""Why Cybersuit refuses a command."""

from rules.refusal import TypedRefusal
from rules.refusals import AboutUnit


class AlreadyTheirTurn(AboutUnit, code="already-their-turn"): ...


class NoStandardAction(AboutUnit, code="no-standard-action"): ...


class Grappled(AboutUnit, code="grappled"): ...


class NotGrappled(AboutUnit, code="not-grappled"): ...


class ChargesStartFull(TypedRefusal, code="charges-start-full"): ...
