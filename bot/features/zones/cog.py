"""The `/zone` commands and `/map`."""

from typing import ClassVar

from bot.core import suggestions
from bot.core.fight import FightContext
from bot.core.messages.buttons import MapButton
from bot.discord_io.cog import BaseCog, Option, on_click, public, slash
from bot.discord_io.responder import Responder
from bot.features.zones import service
from bot.images.maps.board import key_to_numbers
from bot.text.post import Post, lines
from rules import commands as c


class ZonesCog(BaseCog):
    groups: ClassVar = {"zone": "The named places of a fight"}

    @slash(
        "zone add",
        "GM: add a zone, or change the one of that name",
        name=Option("Its name", suggestions.zones),
        next_to=Option("Its neighbours, with commas; by default, the last zone added", suggestions.zones, several=True),
        cover="Added to AC against attacks from other zones",
        condition=Option("It holds for whoever is there; or none", service.suggest_conditions),
    )
    def add(
        self,
        here: FightContext,
        name: str,
        next_to: str | None = None,
        cover: int | None = None,
        condition: str | None = None,
    ) -> c.Command:
        return service.set_zone(here, name, next_to, cover, condition)

    @slash(
        "zone remove", "GM: remove a zone; its units go next door", name=public(Option("The zone", suggestions.zones))
    )
    def remove(self, _: FightContext, name: str) -> c.Command:
        return c.RemoveZone(name=name)

    @slash("map", "A picture of the fight, as you may see it")
    async def map_(self, responder: Responder) -> None:
        await self._show(responder)

    @on_click
    async def map_clicked(self, responder: Responder, button: MapButton) -> None:
        await self._show(responder, button)

    async def _show(self, responder: Responder, button: MapButton | None = None) -> None:
        async with self.dispatcher.transactions.read(responder.caller) as work:
            sketch, words = await service.sketch(work, button)
        await responder.send_private(
            Post(lines(words, key_to_numbers(sketch.board)) or "🗺️", files=(await sketch.drawn(),))
        )
