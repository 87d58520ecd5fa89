"""A sheet's uploaded picture. It changes no figure, so it needs no approval and is not a step."""

from dataclasses import replace

from bot.core import lookup
from bot.core.refusals import NoChange
from bot.core.work import UnitOfWork
from bot.images import pictures
from bot.play import non_steps
from bot.storage import pictures as picture_rows
from bot.storage.records import Campaign, SheetSummary
from bot.text.markup import bold
from bot.text.post import File, Post

FILE = "portrait.webp"


async def own_sheet(work: UnitOfWork, typed: str) -> tuple[Campaign, SheetSummary]:
    campaign = await work.campaign()
    return campaign, lookup.own_sheet(work, campaign, typed, await lookup.known_sheets(work, campaign))


async def change(work: UnitOfWork, typed: str, picture: bytes | None) -> Post:
    """Set the portrait of the sheet named `typed`, or remove it if `picture` is None."""
    campaign, sheet = await own_sheet(work, typed)
    if not (picture or await picture_rows.portraits_of(work.db, campaign.id, [sheet.number])):
        raise NoChange()
    digest = await pictures.store(work, campaign.id, picture, shown=False) if picture else None
    await picture_rows.set_portrait(work.db, campaign.id, sheet.number, digest)
    await non_steps.record(work, campaign)
    if picture is None:
        return Post("🖼️ " + work.t("{name} no longer has an uploaded portrait.", name=bold(sheet.name)))
    text = "🖼️ " + work.t("{name} will post with this portrait from now on.", name=bold(sheet.name))
    return Post(text, files=(File(FILE, picture, sheet.name),))


async def uploaded(work: UnitOfWork, campaign: Campaign, number: int) -> bytes | None:
    digests = (await picture_rows.portraits_of(work.db, campaign.id, [number])).values()
    loaded = await picture_rows.load(work.db, campaign.id, [*digests])
    return next((picture.data for picture in loaded.values()), None)


async def on_card(work: UnitOfWork, number: int, card: Post) -> Post:
    if picture := await uploaded(work, await work.campaign(), number):
        return replace(card, picture=f"attachment://{FILE}", files=(File(FILE, picture),))
    return card
