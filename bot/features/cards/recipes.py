"""The kinds of gear that a card adds, each with the few blanks that its form asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.features.cards.fields import ENTRIES, blanks_of
from bot.features.sheets.buttons import key_of
from bot.text import terms
from bot.text.translator import N_, Translator
from rules.forms import Form, Value
from rules.gear import Item
from rules.gear.modifiers import Affliction
from rules.sheet import Sheet

_LIMITS = ("spends", "uses", "cooldown")


@dataclass(frozen=True)
class Recipe:
    label: str
    needs: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()  # as many as fit
    preset: Mapping[str, Value] = field(default_factory=dict)
    form: type[Form] = Item
    ability: bool = True  # its uses come back each fight

    def names(self, sheet: Sheet) -> list[str]:
        known = blanks_of(sheet, self.form)
        asked = (name for name in self.asks if name in known and (name != "spends" or sheet.counters))
        return list(dict.fromkeys(("name", *self.needs, *asked)))[:ENTRIES]


_ABILITIES = {
    "strike": Recipe(N_("Deals damage"), ("damage",), ("targets", *_LIMITS)),
    "heal": Recipe(N_("Restores HP"), ("heal",), ("targets", *_LIMITS)),
    "guard": Recipe(N_("Gives temporary HP"), ("heal",), ("targets", *_LIMITS), {"temporary": True}),
    "hinder": Recipe(N_("Hinders on a hit"), ("condition",), ("rounds", *_LIMITS), {"roll": True}),
    "bestow": Recipe(N_("Gives a condition, with no roll"), ("condition",), ("rounds", *_LIMITS)),
    "move": Recipe(N_("Moves its user"), (), ("cost", *_LIMITS), {"moves": True}),
    "haste": Recipe(N_("Gives an extra action"), (), ("cost", *_LIMITS), {"extra": True}),
    "riposte": Recipe(N_("Strikes back when hit"), ("damage",), ("type", *_LIMITS), {"when": "hit"}),
    "parry": Recipe(N_("Guards against one attack"), ("condition",), _LIMITS, {"when": "attacked"}),
    "cue": Recipe(N_("Fires by itself"), ("when",), ("heal", "condition", "rounds")),
}


def of(t: Translator, sheet: Sheet) -> dict[int, Recipe]:
    """Return what can be added to this sheet in its game, by key, with the labels translated."""
    found = {}
    for form in (form for form in sheet.RACKS if form is not Affliction):
        asks = ("uses", "heal") if form is Item else tuple(n for n in blanks_of(sheet, form) if n != "used")
        kind = terms.plain(t, t.words.kinds, form.KIND)
        found[key_of(form.KIND)] = Recipe(kind[:1].upper() + kind[1:], asks=asks, form=form, ability=False)
    known = blanks_of(sheet, Item).keys() if Item in sheet.RACKS else set()
    return found | {
        key_of(f"ability {name}"): Recipe(t(each.label), each.needs, each.asks, each.preset)
        for name, each in _ABILITIES.items()
        if known >= {*each.needs, *each.preset}
    }
