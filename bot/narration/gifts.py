"""Gifts in words, and the button for a fight's loot."""

from bot.core.messages.buttons import LootButton
from bot.core.messages.telling import Telling
from bot.storage.records import Fight
from bot.text import terms
from bot.text.markup import escape
from bot.text.post import Button, Rows, row
from bot.text.translator import N_, Translator
from rules import gifts
from rules.encounter import Unit
from rules.event_types import Given, Received
from rules.gear import Weapon


def told(r: Telling[Given] | Telling[Received]) -> list[str]:
    t, gift = r.t, r.report.read(Given)
    message = N_("{target} takes {what} from {unit}") if gift.taken else N_("{unit} gives {what} to {target}")
    if not r.report.target:
        message = N_("{unit} receives {what}") if r.report.is_a(Received) else N_("{unit} parts with {what}")
    what = terms.term(t, t.words.gear, gift.item or "") or f"{t.number(gift.amount or 0)} {escape(gift.term or '')}"
    return ["🎁 " + r.say(message, what=f"**{what}**")]


def in_sight(fallen: Unit) -> list[Weapon]:
    """Return what anyone can see on a fallen NPC. The rest of its gear is found only by name."""
    return [piece for piece in gifts.movable(fallen.sheet) if isinstance(piece, Weapon)]


def loot_button(t: Translator, fight: Fight) -> Rows:
    """Return the button for an ended fight's summary, if a fallen NPC has a weapon that a survivor lacks."""
    units = fight.state.units
    survivors = [unit.sheet for unit in units if not (unit.npc or unit.sheet.death)]
    had = [{weapon.name for weapon in sheet.weapons} for sheet in survivors if Weapon in sheet.RACKS]
    left = {weapon.name for unit in filter(gifts.has_fallen, units) for weapon in in_sight(unit)}
    wanted = fight.state.round and any(left - names for names in had)
    return row(Button("🎁 " + t("Loot"), LootButton(fight=fight.id).id) if wanted else None)
