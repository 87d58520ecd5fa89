from bot.core.work import ReadOnlyWork
from bot.discord_io.cog import BaseCog, slash
from bot.features.catchup import service
from bot.text.post import Reply


class CatchUpCog(BaseCog):
    @slash("catchup", "What happened since you last acted")
    async def catch_up(self, work: ReadOnlyWork) -> Reply:
        return await service.catch_up(work)
