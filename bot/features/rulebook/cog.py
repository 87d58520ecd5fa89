"""The `/rules` command and its buttons."""

from bot.core.work import ReadOnlyWork
from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.features.rulebook import service
from bot.features.rulebook.messages import RulesButton
from bot.text.post import Reply


class RulebookCog(BaseCog):
    @slash(
        "rules",
        "How a rule works here, and whether it is the book's or ours",
        topic=Option("A word such as zones or orders; by default, the index", service.suggest),
    )
    async def rules(self, work: ReadOnlyWork, topic: str = "") -> Reply:
        return await (service.look_up(work, topic) if topic.strip() else service.index(work))

    @on_click
    async def turn_to(self, work: ReadOnlyWork, button: RulesButton) -> Reply:
        return await service.turn_to(work, button.page)
