"""The `/give` command, and the loot under a fight's summary."""

from bot.core.assumptions import load_for_button
from bot.core.messages.buttons import LootButton
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.features.gifts import loot, service
from bot.features.gifts.messages import TakeButton
from bot.text.post import Reply


class GiftsCog(BaseCog):
    @slash(
        "give",
        "Give gear, or an amount of a counter, to another sheet; or ask for loot",
        what=public(Option("A piece of gear, or a counter", service.suggest_things)),
        to=public(Option("One or several, with commas; or party", service.suggest_recipients, several=True)),
        amount=public("Of a counter, for each"),
        from_=public(Option("By default, your sheet. For loot, a fallen NPC. GM: any sheet", service.suggest_givers)),
    )
    async def give(self, work: UnitOfWork, what: str, to: str, amount: int | None = None, from_: str = "") -> Reply:
        return await service.give(work, what, to, amount, from_)

    @on_click
    async def show_loot(self, work: ReadOnlyWork, button: LootButton) -> Reply:
        return await loot.menu(await load_for_button(work, button))

    @on_click
    async def take_loot(self, work: UnitOfWork, button: TakeButton) -> Reply:
        return await loot.take(await load_for_button(work, button), button)
