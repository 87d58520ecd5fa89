"""The `/ask` command, and the buttons that answer it."""

from dataclasses import asdict

from bot.core.assumptions import load_for_button
from bot.core.messages.buttons import AnswerButton, RollCheckButton
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import SHEETS, BaseCog, Option, Say, on_click, public, slash
from bot.features.questions import messages, service
from bot.features.story import service as story
from bot.text.post import Reply


class QuestionsCog(BaseCog):
    @slash(
        "ask",
        "GM: ask for a check, or what someone does",
        who=public(SHEETS),
        text=public("The question, posted as narration"),
        check=public(Option("A stat or a counter to test; or dice", service.suggest_checks)),
        against="The figure to reach",
        secret="Only the GMs see the figure and the results",
    )
    async def ask(
        self,
        work: UnitOfWork,
        who: str,
        text: Say = "",
        check: str = "",
        against: int | None = None,
        secret: bool = False,
    ) -> None:
        await service.ask(work, who, text, check, against, secret=secret)

    @on_click
    async def roll(self, work: UnitOfWork, button: RollCheckButton) -> Reply:
        return await service.roll(await load_for_button(work, button), button.question)

    @on_click
    async def open_answer(self, work: ReadOnlyWork, button: AnswerButton) -> Reply:
        service.owed_by_caller(await load_for_button(work, button), button.question)
        return messages.post_form(work.t, messages.AnswerForm(**asdict(button)))

    @on_click
    async def answered(self, work: UnitOfWork, form: messages.AnswerForm) -> None:
        await service.answer(await load_for_button(work, form), form.question, work.caller.fields["say"])

    @on_click
    async def open_post(self, work: ReadOnlyWork, button: messages.PostButton) -> Reply:
        await load_for_button(work, button)
        return messages.post_form(work.t, messages.PostForm(**asdict(button)))

    @on_click
    async def posted(self, work: UnitOfWork, form: messages.PostForm) -> None:
        campaign = (await load_for_button(work, form)).fight.campaign
        await story.say_in(work, campaign, form.channel, form.sheet, work.caller.fields["say"])
        work.spoke.clear()  # it tells of a check, and answers no question
