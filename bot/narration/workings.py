"""An attack's rolls and damage in its author's own names, as far as the reader may know them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.core.messages import effects
from bot.core.messages.telling import including, with_parts
from bot.narration import zones
from bot.text import terms
from bot.text.markup import dotted, escape
from bot.text.synonyms import SYNONYMS
from bot.text.translator import N_, Translator
from bot.text.vocabulary import Terms
from rules.attacks.workings import Workings
from rules.events import Facts
from rules.gear.modifiers import summed
from rules.names import fold, identifier

# The names that the format fixes, and which an author so cannot put in their own language.
FIXED_NAMES = {
    "attack": N_("attack"),
    "defence": N_("defence"),
    "defense": N_("defence"),
    "check": N_("check"),
    "ac": N_("AC"),
    "hp": N_("HP"),
    "hp left": N_("HP left"),
}
_NAME = re.compile(r"(?:^|(?<=\d ))[a-z]+(?! ?\w)")  # alone, or after its value


def term(t: Translator, name: str) -> str:
    return terms.term(t, FIXED_NAMES, name)


def is_plain(result: str) -> bool:
    """Return whether a result's name says no more than that the attack hit or missed."""
    return not result or fold(result) in SYNONYMS.words("results.plain")


def outcome(workings: Workings | None) -> str:
    """Return the result's name for a headline, unless it is plain."""
    name = workings.outcome if workings else ""
    return "" if is_plain(name) else f"*{escape(name)}*"


def translated(t: Translator, workings: Workings | None, names: Terms) -> Workings | None:
    """Return the workings with a book's own names and results, its presenter's `file_names`, in this language."""
    if workings is None:
        return None

    def named(entry: Facts) -> Facts:
        texts = {
            key: _NAME.sub(lambda m: terms.plain(t, names, m[0]), entry[key])
            for key in ("dice", "term")
            if key in entry
        }
        return entry | texts

    result = "" if is_plain(workings.outcome) else names.get(f"results.{identifier(workings.outcome)}")
    return replace(
        workings,
        outcome=t(result) if result else workings.outcome,
        own_sums=workings.own_sums and [*map(named, workings.own_sums)],
        their_sums=workings.their_sums and [*map(named, workings.their_sums)],
        joint_sums=workings.joint_sums and [*map(named, workings.joint_sums)],
    )


def _sums(workings: Workings) -> list[Facts]:
    return [*(workings.joint_sums or ()), *(workings.own_sums or ()), *(workings.their_sums or ())]


def _sum(t: Translator, dice: str, plain: int, shares: list[Facts], bonus: int, total: int | None) -> str:
    """Return `d20 (9) + 3 strength = 12`. An arrow leads to a total that the reader's parts do not add up to."""
    known, text = (
        plain + summed(shares) + bonus,
        " ".join(filter(None, (dice, effects.shares(t, shares), effects.bonus(t, bonus)))),
    )
    if total not in (None, known):
        return f"{text} → {t.number(total or 0)}"
    alone = text == t.number(known) or re.fullmatch(rf"\S+ \({known}\)|{known} [^\W\d][\w ’']*", text)
    return text if alone else f"{text} = {t.number(known)}"


def _rolls(t: Translator, workings: Workings, bonus: int) -> Iterable[str]:
    way = -1 if workings.low else 1
    for at, roll in enumerate(workings.totals):
        sums, added = [each for each in _sums(workings) if each.get("roll") == at], bonus * way * ("bonus" in roll)
        shares = [share | {"value": way * share["value"]} for each in sums for share in each.get("shares", ())]
        if main := next((each for each in sums if "dice" in each), None):
            yield f"{term(t, roll['term'])} {_sum(t, main['dice'], main['total'], shares, added, roll['total'])}"
        elif roll["total"] is not None:
            yield including(t, f"{term(t, roll['term'])} {t.number(roll['total'])}", effects.bonus(t, added))
        elif "natural" in roll:
            yield t("natural {natural}", natural=roll["natural"])


def rolls(t: Translator, workings: Workings, bonus: int | None, cover: int | None) -> str:
    """Return the rolls, then the target's figures that the results test."""
    # Beside a natural roll alone, the target's figure would make a hit look like a miss.
    untold = any("natural" in roll for roll in workings.totals) and workings.own_sums is None
    tested = (each for each in _sums(workings) if each.get("against") and each["total"] is not None and not untold)
    against = [
        with_parts(t, f"{term(t, each['term'])} {t.number(each['total'])}", each["total"], each.get("shares"))
        for each in tested
    ]
    return dotted(
        *_rolls(t, workings, bonus or 0),
        against and t("against {figures}", figures=", ".join(against)),
        workings.their_sums is None and zones.behind_cover(t, cover),
    )


def damage(t: Translator, workings: Workings) -> str:
    """Return the working of the damage before any defence, or nothing if it is secret or a plain number."""
    found = next((each for each in _sums(workings) if each.get("term") == "damage" and "dice" in each), None)
    if found is None or (found["dice"] == str(found["total"]) and "shares" not in found):
        return ""
    return _sum(t, found["dice"], found["total"], found.get("shares", []), 0, None)
