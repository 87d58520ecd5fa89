"""The `/odds` command."""

from typing import Any

from bot.core.computing import computed, time_limit
from bot.core.fight import load_fight
from bot.discord_io.cog import MEANS, BaseCog, slash
from bot.discord_io.responder import Responder
from bot.features.actions.service import attack_or_ability, build_attack
from bot.features.odds import messages
from rules.odds import hindrance, odds_as_seen, with_weapon_in_range

SECONDS = 1.5  # of computing, which leaves time to answer within two


class OddsCog(BaseCog):
    @slash("odds", "The exact chances of an attack", weapon=MEANS)
    async def odds(
        self,
        responder: Responder,
        target: str,
        weapon: str | None = None,
        unit: str | None = None,
        bonus: int = 0,
        **custom: Any,
    ) -> None:
        """Work the odds out off the event loop, with no connection held meanwhile."""
        used = time_limit(SECONDS)
        async with self.dispatcher.transactions.read(responder.caller) as work:
            here = await load_fight(work)
        attack = build_attack(here, unit, target, weapon, bonus=bonus, **custom)
        settings = here.fight.options.settings
        attack = with_weapon_in_range(here.game, here.state, attack, settings)
        stopped = hindrance(here.game, here.state, attack_or_ability(here, attack), settings)
        chances = await computed(
            odds_as_seen, here.game, here.state, attack, settings, here.sight, used, messages.SHOWN_ACS
        )
        view = here.fight_view().view
        await responder.send_private(messages.card(work.t, here.presenter, view, attack, chances, stopped))
