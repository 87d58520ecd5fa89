"""A unit's available actions in words, and the reasons why the others are not."""

from bot.core.messages.presenter import GamePresenter
from bot.text import refusals
from bot.text.markup import small
from bot.text.translator import Translator
from rules.commands import Attack, Move, Use
from rules.encounter import Unit
from rules.refusal import Refusal
from rules.refusals import OUT_OF_ACTION, NotYourTurn, OwnTarget
from rules.repertoire import Repertoire

MAX_REASONS = 4


def verbs(t: Translator, game: GamePresenter, can: Repertoire) -> str:
    return ", ".join(dict.fromkeys(t(game.choice(offer.action).verb) for offer in can.offers))


def _concerns_unit(unit: Unit, slot: str, why: Refusal) -> bool:
    """Return whether the refusal is about the unit itself, not its target, and is not already told elsewhere."""
    told = isinstance(why, (OwnTarget, NotYourTurn, *OUT_OF_ACTION.values()))
    own = why.facts.get("unit") == unit.name and "target" not in why.facts
    return own and unit.able and not told and slot not in unit.crew_slots


def why_not(t: Translator, unit: Unit, can: Repertoire) -> list[str]:
    """Return why the unit cannot take the actions that a player would expect to find."""
    missed = (
        why
        for action, why in can.barred
        if isinstance(action, Attack | Move | Use)
        and (isinstance(action, Use) or getattr(action, "target", None) != unit.id)
        if _concerns_unit(unit, action.slot, why)
    )
    return [small(reason) for reason in dict.fromkeys(refusals.explain(t, why) for why in missed)][:MAX_REASONS]
