"""The `/gm` commands and the buttons of the desk."""

from dataclasses import asdict
from functools import partial
from typing import ClassVar

from bot.core.assumptions import load_for_button
from bot.core.messages.buttons import ApproveButton, ApproveVersionButton, CloseQuestionButton, DeskButton, RefuseButton
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.discord_io.responder import Responder
from bot.features.desk import decisions, messages, service
from bot.features.fights.service import end_if_won, settle_ambush
from bot.features.questions import service as questions
from bot.features.waiting import buttons
from bot.play import steps
from bot.text.post import Reply
from rules import commands as c

REQUEST = public(Option("The request, or the unit's name", decisions.suggest))


class DeskCog(BaseCog):
    groups: ClassVar = {"gm": "The GM's desk"}

    @slash("gm desk", "GM: all that waits on you in this campaign")
    async def desk(self, work: ReadOnlyWork) -> Reply:
        return await service.show(work)

    @slash("gm approve", "GM: approve a death or a request", request=REQUEST)
    async def approve(self, work: UnitOfWork, request: str, reason: str = "") -> Reply:
        return await decisions.approve_named(work, request, reason)

    @slash("gm refuse", "GM: refuse a death or a request", request=REQUEST)
    async def refuse(self, work: UnitOfWork, request: str, reason: str = "") -> Reply:
        return await decisions.decide(work, await decisions.review_named(work, request), reason, approve=False)

    @on_click
    async def approve_clicked(self, work: UnitOfWork, button: ApproveButton) -> Reply:
        return await decisions.approve_as_noticed(work, await decisions.review_for_button(work, button))

    @on_click
    async def approve_version(self, work: UnitOfWork, button: ApproveVersionButton) -> Reply:
        review = await decisions.review_for_button(work, button)
        return await decisions.approve_as_noticed(work, review, version=button.version)

    @on_click
    async def refuse_clicked(self, work: UnitOfWork, button: RefuseButton) -> Reply:
        review = await decisions.review_for_button(work, button)
        if isinstance(review.request.petition, c.Vouch):  # its player needs to know what to change
            return messages.reason_form(
                work.t, buttons.ReasonButton(**asdict(button), approve=False), work.t("Send back")
            )
        return await decisions.decide(work, review, approve=False)

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: DeskButton) -> Reply:
        return await service.show(work, button.page)

    @on_click
    async def ask_why(self, work: ReadOnlyWork, button: buttons.ReasonButton) -> Reply:
        await decisions.review_for_button(work, button)
        return messages.reason_form(work.t, button)

    @on_click
    async def ask_to_let_die(self, work: ReadOnlyWork, button: buttons.AskToLetDieButton) -> Reply:
        return messages.ask_to_let_die(work.t, button, (await service.wounded(work, button)).unit(button.sheet).name)

    @on_click
    async def approve_on_desk(self, work: UnitOfWork, button: buttons.DeskApproveButton) -> Reply:
        review = await decisions.review_for_button(work, button)
        again = decisions.show_again_if_changed(work, review, button.effect)
        return again or service.refresh(work, await decisions.decide(work, review, approve=True))

    @on_click
    async def decide_with_reason(self, work: UnitOfWork, form: buttons.ReasonForm) -> Reply:
        review, reason = await decisions.review_for_button(work, form), work.caller.fields["reason"]
        return service.refresh(work, await decisions.decide(work, review, reason, approve=review.request.is_note))

    @on_click
    async def approve_all(self, responder: Responder, button: messages.ApproveAllButton) -> None:
        look = self.dispatcher.transactions.run_read
        work, page = await look(responder.caller, partial(service.page, number=button.page))
        if page.digest != button.digest:
            again = partial(service.show, number=button.page, warning=messages.nothing_approved(work.t))
            await responder.send_private((await look(responder.caller, again))[1], replacing=True)
            return

        async def approve(work: UnitOfWork) -> Reply:
            await decisions.approve_together(work, page.approvable)
            return service.refresh(work)

        await self.dispatcher.commit(responder, approve)

    @on_click
    async def begin(self, work: UnitOfWork, button: buttons.DeskBeginButton) -> Reply:
        return service.refresh(work, await steps.take(await load_for_button(work, button), c.Begin()))

    @on_click
    async def next_round(self, work: UnitOfWork, button: buttons.DeskNextRoundButton) -> Reply:
        return service.refresh(work, await steps.take(await load_for_button(work, button), c.NextRound()))

    @on_click
    async def run_npcs(self, work: UnitOfWork, button: buttons.DeskRunNpcsButton) -> Reply:
        return service.refresh(work, await steps.take(await load_for_button(work, button), c.RunNpcs()))

    @on_click
    async def ambush(self, work: UnitOfWork, button: buttons.DeskAmbushButton) -> Reply:
        return service.refresh(work, await settle_ambush(await load_for_button(work, button), button))

    @on_click
    async def end(self, work: UnitOfWork, button: buttons.DeskEndButton) -> Reply:
        return service.refresh(work, await end_if_won(await load_for_button(work, button)))

    @on_click
    async def abandon(self, work: UnitOfWork, button: buttons.DeskAbandonButton) -> Reply:
        return service.refresh(work, await steps.take(await load_for_button(work, button), c.End()))

    @on_click
    async def close_question(self, work: UnitOfWork, button: CloseQuestionButton) -> Reply:
        await questions.close(await load_for_button(work, button), button.question)
        return service.refresh(work)

    @on_click
    async def treat(self, work: UnitOfWork, button: buttons.TreatButton) -> Reply:
        return service.refresh(work, await service.treat(work, button))

    @on_click
    async def let_die(self, work: UnitOfWork, button: buttons.LetDieButton) -> Reply:
        return service.refresh(work, await service.let_die(work, button))
