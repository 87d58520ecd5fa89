"""All that waits on a GM across a campaign, on one private panel."""

from bot.core.fight import FightContext, load_holder
from bot.core.work import UnitOfWork
from bot.features.desk import decisions, messages
from bot.features.desk.messages import DeskChanged, Page
from bot.features.waiting.buttons import WoundButton
from bot.features.waiting.service import waiting_for
from bot.play import steps
from bot.storage import sheets
from bot.text.post import Post, Reply
from rules.commands import Heal, Repair, Succumb


async def page(work: UnitOfWork, number: int = 0) -> Page:
    items = await waiting_for(work, [await work.campaign_as_gm()], desk=True)
    return messages.page_of(work.t, items, number)


async def show(work: UnitOfWork, number: int = 0, warning: str = "") -> Post:
    shown = await page(work, number)
    decisions.note_as_seen(work, shown.decidable)
    return messages.panel(work.t, (await work.campaign_as_gm()).name, shown, warning)


def refresh(work: UnitOfWork, answer: Post | None = None) -> Reply:
    """Answer with the desk as the step leaves it. The step's own private answer follows."""
    decisions.send_as_followup(work, answer)
    work.panel = show
    return None


async def wounded(work: UnitOfWork, button: WoundButton) -> FightContext:
    """Return where the sheet is, if its wound is still the one that the button was shown with."""
    campaign = await work.campaign_as_gm()
    if campaign.id != button.campaign or not await sheets.load(work.db, campaign, [button.sheet]):
        raise DeskChanged()
    here = await load_holder(work, campaign, [button.sheet])
    sheet = here.unit(button.sheet).sheet
    if (sheet.hp, sheet.wounded_at or 0) != (button.hp, button.wounded_at):
        raise DeskChanged()
    return here


async def treat(work: UnitOfWork, button: WoundButton) -> Post | None:
    here = await wounded(work, button)
    cure = Repair if here.unit(button.sheet).sheet.needs_repair else Heal
    return await steps.take(here, cure(targets=(button.sheet,)))


async def let_die(work: UnitOfWork, button: WoundButton) -> Post | None:
    return await steps.take(await wounded(work, button), Succumb(unit=button.sheet))
