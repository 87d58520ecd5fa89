"""`/status`, `/inbox` and `/help`, with their buttons."""

from bot.core import suggestions
from bot.core.assumptions import load_for_button
from bot.core.messages.buttons import SayButton, TrackerPage
from bot.core.work import ReadOnlyWork
from bot.discord_io.cog import BaseCog, Option, on_click, slash
from bot.features.help import service
from bot.features.help.inbox import InboxPage
from bot.features.help.messages import CommandsButton, HelpButton
from bot.features.story import service as story
from bot.narration import tracker
from bot.text.post import Reply


class HelpCog(BaseCog):
    @slash("status", "Where the fight stands", unit=Option("One unit in detail", suggestions.units))
    async def status(self, work: ReadOnlyWork, unit: str | None = None) -> Reply:
        return await service.status(work, unit)

    @slash("inbox", "Every move and question on this server that waits on you")
    async def inbox(self, work: ReadOnlyWork) -> Reply:
        return await service.inbox(work)

    @slash("help", "What you can do right now")
    async def help_(self, work: ReadOnlyWork) -> Reply:
        return await service.help_(work)

    @on_click
    async def more_commands(self, work: ReadOnlyWork, _: CommandsButton) -> Reply:
        return await service.commands(work)

    @on_click
    async def back_to_help(self, work: ReadOnlyWork, _: HelpButton) -> Reply:
        return await service.help_(work)

    @on_click
    async def say(self, work: ReadOnlyWork, _: SayButton) -> Reply:
        return await story.say_form(work, None)

    @on_click
    async def turn_tracker(self, work: ReadOnlyWork, button: TrackerPage) -> Reply:
        return tracker.tracker(work.t, (await load_for_button(work, button)).fight_view(), button.page)

    @on_click
    async def turn_inbox(self, work: ReadOnlyWork, button: InboxPage) -> Reply:
        return await service.inbox(work, button.page)
