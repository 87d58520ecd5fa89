"""Routes buttons and dialogs by the ids that they carry."""

import discord
from discord.ext import commands

from bot.cogs import thumb
from bot.cogs.base import CLICKS, Click, Table
from bot.gateway.excuses import RELAY
from bot.gateway.render import submitted
from bot.service.work import Work
from bot.ui.post import PREFIX, Reply
from rules.refusal import Refusal

__all__ = ["Clicks", "thumb"]  # `thumb` has no commands, only clicks to register


class Clicks(Table):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = dict(interaction.data or {})
        prefix, _, rest = str(data.get("custom_id", "")).partition(":")
        if prefix != PREFIX:
            return
        verb, *arguments = rest.split(":")
        if verb == RELAY:
            await self.door.relay(interaction)
            return
        handler, writes = CLICKS.get(verb, (None, False))

        async def handle(work: Work) -> Reply:
            if handler is None:
                raise Refusal("stale")
            source = interaction.message.content if interaction.message else ""
            return await handler(work, Click(list(map(int, arguments)), submitted(data.get("components", ())), source))

        await (self.door.write if writes else self.door.read)(interaction, handle)
