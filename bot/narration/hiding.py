"""What a GM is told, in private, of the units that the players cannot see."""

import zlib
from collections.abc import Iterable

from bot.core.fight_view import FightView
from bot.text import terms
from bot.text.translator import Translator
from rules.views import UnitView


def hidden_contenders(shown: FightView) -> list[UnitView]:
    """Return the hidden units that would keep a fight going which looks decided."""
    units = [unit for unit in shown.view.units if unit.fighting]
    contested = len({unit.side for unit in units}) > 1
    return [unit for unit in units if unit.hidden] if shown.decided and contested else []


def checksum(units: Iterable[UnitView]) -> int:
    return zlib.crc32(repr(sorted(unit.id for unit in units)).encode())


def reminder(t: Translator, units: Iterable[UnitView]) -> str:
    names = terms.show(t, "names", [unit.name for unit in units])
    return "🙈 " + t("Still hidden, and able to fight: {names}.", names=names)


def confirmation(t: Translator, names: Iterable[str]) -> str:
    listed = terms.show(t, "names", list(names))
    return "🙈 " + t("Hidden from the players, and idle until you use `/init reveal`: {names}.", names=listed)
