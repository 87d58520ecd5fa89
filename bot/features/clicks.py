"""Routes buttons and dialogs by the ids that they carry."""

import discord
from discord.ext import commands

from bot.core.refusals import Stale
from bot.core.work import UnitOfWork
from bot.discord_io.cog import CLICKS, BaseCog, Click
from bot.discord_io.error_replies import RELAY
from bot.discord_io.render import submitted
from bot.features.actions import turn_buttons
from bot.text.post import PREFIX, Reply

__all__ = ["Clicks", "turn_buttons"]  # `turn_buttons` has no commands, only clicks to register


class Clicks(BaseCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = dict(interaction.data or {})
        prefix, _, rest = str(data.get("custom_id", "")).partition(":")
        if prefix != PREFIX:
            return
        verb, *arguments = rest.split(":")
        if verb == RELAY:
            await self.dispatcher.relay(interaction)
            return
        handler, writes = CLICKS.get(verb, (None, False))

        async def handle(work: UnitOfWork) -> Reply:
            if handler is None:
                raise Stale()
            source = interaction.message.content if interaction.message else ""
            return await handler(work, Click(list(map(int, arguments)), submitted(data.get("components", ())), source))

        await (self.dispatcher.write if writes else self.dispatcher.read)(interaction, handle)
