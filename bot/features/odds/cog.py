import asyncio
from dataclasses import replace

import discord

from bot.core.fight import load_fight
from bot.discord_io.cog import BaseCog, slash
from bot.discord_io.dispatcher import Dispatcher
from bot.features.actions.attack import MBA, PART, USING, aim
from bot.features.forecast import messages as forecast_words
from bot.features.forecast import service as forecasts
from bot.features.forecast.runner import Forecaster
from bot.features.odds import messages as odds_words
from rules.odds import odds_as_seen


class Odds(BaseCog):
    """Both work on a state already read, off the event loop, and hold no connection meanwhile."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._forecaster = Forecaster()

    @slash("The exact chances of an attack", part=PART, using=USING, mba=MBA)
    async def odds(
        self,
        interaction: discord.Interaction,
        target: str,
        weapon: str | None = None,
        unit: str | None = None,
        part: str = "",
        using: str = "",
        bonus: int = 0,
        mba: int = 0,
    ) -> None:
        async with self.dispatcher.open(interaction) as responder:
            async with self.dispatcher.transactions.read(self.dispatcher.admit(interaction)) as work:
                here = await load_fight(work)
            attack = replace(aim(here, unit, target, weapon, part, using), bonus=bonus, mba=mba)
            settings = here.fight.campaign.options.settings
            chances = await asyncio.to_thread(odds_as_seen, here.game, here.state, attack, settings, here.sight)
            await responder.send_private(odds_words.card(work.t, here.fight_view().view, attack, chances))

    @slash("GM: play this fight out 1,000 times, to see how it may go")
    async def forecast(self, interaction: discord.Interaction) -> None:
        async with self.dispatcher.open(interaction) as responder:
            async with self.dispatcher.transactions.read(self.dispatcher.admit(interaction)) as work:
                job = await forecasts.prepare(work)
            post = await self._forecaster.run(
                job, lambda done: responder.progress(forecast_words.progress(work.t, done, job.runs))
            )
            await responder.send_private(post)
