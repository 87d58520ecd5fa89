"""Opening a sheet's card, by a typed name or from one of its own buttons."""

from dataclasses import dataclass

from bot.core.fight import FightContext
from bot.core.lookup import known_sheets
from bot.core.refusals import NotYourSheet
from bot.core.work import UnitOfWork
from bot.features.sheets import in_play
from bot.features.sheets import service as sheets
from bot.features.sheets.buttons import OnCard, can_change, key_of
from bot.storage.records import Campaign
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules.forms import Form
from rules.names import same
from rules.sheet import Sheet
from rules.views import UnitView


class CardStale(Refused):
    WORDS = N_("That sheet has changed since, or is gone. `/sheet show` has it as it stands.")


@dataclass(frozen=True)
class Card:
    campaign: Campaign
    number: int  # of the sheet, or of a copy's template
    name: str  # by which the caller's commands find it
    sheet: Sheet
    unit: UnitView | None
    on: OnCard
    own: bool  # the caller is its owner or a GM

    @property
    def changeable(self) -> bool:
        return self.own and can_change(self.sheet)

    def require_own(self) -> None:
        if not self.own:
            raise NotYourSheet(name=self.sheet.name)

    def form(self, key: int) -> Form:
        """Return the piece of gear with that key, or for 0 the sheet itself."""
        if found := next((piece for piece in self.sheet.gear if key_of(piece.name) == key), None):
            return found
        if key:
            raise CardStale()
        return self.sheet


async def named(work: UnitOfWork, typed: str) -> Card:
    campaign, (number, sheet) = await work.campaign(), await sheets.find_with_number(work, typed)
    unit, on = await in_play.unit_of(work, number, sheet, typed), OnCard(scope=campaign.id, sheet=number)
    if unit and unit.id < 0:
        on = OnCard(scope=(await work.fight()).id, sheet=unit.id)
    return Card(campaign, number, typed, sheet, unit, on, sheet.owner == work.actor or work.caller.runs(campaign))


async def clicked(work: UnitOfWork, button: OnCard) -> Card:
    """Return the button's card as it now stands, if the caller may still know of it."""
    campaign, name = await work.campaign(), None
    listing = await known_sheets(work, campaign)
    if button.sheet > 0 and campaign.id == button.scope:
        name = next((each.name for each in listing if each.number == button.sheet), None)
    elif button.sheet < 0 and work.caller.runs(campaign) and (fight := await work.fight_here()):
        units = FightContext(work, fight).units if fight.id == button.scope else ()
        copies = (unit for unit in units if not same(unit.name, (each.name for each in listing)))
        name = next((unit.name for unit in copies if unit.id == button.sheet), None)
    if name is None or (card := await named(work, name)).on.sheet != button.sheet:
        raise CardStale()
    return card
