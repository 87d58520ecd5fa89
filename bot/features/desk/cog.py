from typing import ClassVar

from bot.core import steps
from bot.core.fight import load_fight, load_moment
from bot.core.messages.buttons import ApproveButton, DeskButton, RefuseButton
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.features.desk import buttons, decisions, messages, service
from bot.features.fights.service import revealing
from bot.text.post import Reply
from rules import commands as c
from rules.refusals import AlreadyDecided

REQUEST = public(Option("The request, or the unit's name", decisions.suggest))


class DeskCog(BaseCog):
    groups: ClassVar = {"gm": "The GM's desk"}

    @slash("gm desk", "GM: all that waits on you in this campaign")
    async def desk(self, work: ReadOnlyWork) -> Reply:
        return await service.show(work)

    @slash("gm approve", "GM: approve a death or a request", request=REQUEST)
    async def approve(self, work: UnitOfWork, request: str, reason: str = "") -> Reply:
        return await decisions.decide_named(work, request, reason, approve=True)

    @slash("gm refuse", "GM: refuse a death or a request", request=REQUEST)
    async def refuse(self, work: UnitOfWork, request: str, reason: str = "") -> Reply:
        return await decisions.decide_named(work, request, reason, approve=False)

    @on_click
    async def approve_clicked(self, work: UnitOfWork, button: ApproveButton) -> Reply:
        return await decisions.decide(await load_fight(work, button.fight), button.request, approve=True)

    @on_click
    async def refuse_clicked(self, work: UnitOfWork, button: RefuseButton) -> Reply:
        return await decisions.decide(await load_fight(work, button.fight), button.request, approve=False)

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: DeskButton) -> Reply:
        return await service.show(work, button.page)

    @on_click
    async def ask_why(self, work: ReadOnlyWork, button: buttons.ReasonButton) -> Reply:
        here = await load_fight(work, button.fight)
        here.require_gm()
        if all(request.id != button.request for request in here.state.requests):
            raise AlreadyDecided()
        return messages.reason_form(work.t, button)

    @on_click
    async def ask_to_let_die(self, work: ReadOnlyWork, button: buttons.AskToLetDieButton) -> Reply:
        return await service.ask_to_let_die(work, button.sheet)

    @on_click
    async def approve_on_desk(self, work: UnitOfWork, button: buttons.DeskApproveButton) -> Reply:
        return await service.after(
            work, await decisions.decide(await load_fight(work, button.fight), button.request, approve=True)
        )

    @on_click
    async def decide_with_reason(self, work: UnitOfWork, button: buttons.ReasonForm) -> Reply:
        here = await load_fight(work, button.fight)
        return await service.after(
            work, await decisions.decide(here, button.request, work.caller.fields["reason"], approve=button.approve)
        )

    @on_click
    async def approve_all(self, work: UnitOfWork, button: buttons.ApproveAllButton) -> Reply:
        await service.approve_all(work, button.digest)
        return await service.show(work)

    @on_click
    async def begin(self, work: UnitOfWork, button: buttons.DeskBeginButton) -> Reply:
        return await service.after(work, await steps.take(await load_fight(work, button.fight), c.Begin()))

    @on_click
    async def next_round(self, work: UnitOfWork, button: buttons.DeskNextRoundButton) -> Reply:
        return await service.after(work, await steps.take(await load_moment(work, button), c.NextRound()))

    @on_click
    async def run_npcs(self, work: UnitOfWork, button: buttons.DeskRunNpcsButton) -> Reply:
        return await service.after(work, await steps.take(await load_moment(work, button), c.RunNpcs()))

    @on_click
    async def reveal(self, work: UnitOfWork, button: buttons.DeskRevealButton) -> Reply:
        here = await load_moment(work, button)
        return await service.after(work, await steps.take(here, revealing(here)))

    @on_click
    async def end(self, work: UnitOfWork, button: buttons.DeskEndButton) -> Reply:
        return await service.after(work, await steps.take(await load_fight(work, button.fight), c.End()))

    @on_click
    async def treat(self, work: UnitOfWork, button: buttons.TreatButton) -> Reply:
        await service.treat(work, button.sheet, button.hp, button.wounded_at)
        return await service.show(work)

    @on_click
    async def let_die(self, work: UnitOfWork, button: buttons.LetDieButton) -> Reply:
        await service.let_die(work, button.sheet)
        return await service.show(work)
