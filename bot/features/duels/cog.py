"""The buttons of a challenge and of a duel. **Accept** is among the turn buttons, since it opens their form."""

from bot.core.assumptions import load_for_button
from bot.core.messages.buttons import AdmitButton, DeclineButton, RelentButton
from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, on_click
from bot.features.duels import challenges
from bot.features.duels.messages import ReadChallengeButton, SideButton
from bot.play import steps
from bot.text.post import Reply
from rules import duels
from rules.commands import Decide, Join, Relent
from rules.engine.petitions import fingerprint


class DuelsCog(BaseCog):
    @on_click
    async def read(self, work: UnitOfWork, button: ReadChallengeButton) -> Reply:
        return await challenges.shown(await load_for_button(work, button), button.challenge)

    @on_click
    async def decline(self, work: UnitOfWork, button: DeclineButton) -> Reply:
        return await challenges.decline(await load_for_button(work, button), button.challenge)

    @on_click
    async def take_a_side(self, work: UnitOfWork, button: SideButton) -> Reply:
        here = await load_for_button(work, button)
        return await steps.take(here, Join(targets=(button.sheet,), side=here.unit(button.unit).side))

    @on_click
    async def admit(self, work: UnitOfWork, button: AdmitButton) -> Reply:
        here = await load_for_button(work, button)
        request = next(each for each in here.state.requests if each.id == button.request)
        shown = fingerprint(request, request.effect or ())
        return await steps.take(here, Decide(request=request.id, approve=button.approve, shown=shown))

    @on_click
    async def relent(self, work: UnitOfWork, button: RelentButton) -> Reply:
        here = await load_for_button(work, button)
        if not duels.standing_offers(here.state):
            raise Stale()
        return await steps.take(here, Relent())
