"""Routes buttons and forms by the ids that they carry."""

from collections.abc import Callable, Sequence
from typing import Any

import discord

from bot.core.refusals import Stale
from bot.discord_io.cog import BaseCog, Click
from bot.discord_io.dispatcher import Dispatcher, Handler, parameters_of
from bot.text.button_ids import PICKER, PREFIX, ButtonId


class ClickRouter:
    def __init__(self, dispatcher: Dispatcher, cogs: Sequence[BaseCog]) -> None:
        self._dispatcher = dispatcher
        self.routes: dict[str, tuple[type[ButtonId], Handler]] = {}
        methods: list[tuple[object, Callable[..., Any]]] = [
            (dispatcher, Dispatcher.relay),
            (dispatcher, Dispatcher.reopen),
            *((cog, method) for cog in cogs for _, method in cog.handlers(Click)),
        ]
        for owner, method in methods:
            _, button = (parameter.annotation for parameter in parameters_of(method))
            if button.VERB in self.routes:
                raise ValueError(f"two handlers answer the button {button.VERB!r}")
            self.routes[button.VERB] = button, Handler.of(method).bound_to(owner)

    async def route(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        custom_id = data["values"][0] if data.get("custom_id") == PICKER else data.get("custom_id", "")
        prefix, _, rest = str(custom_id).partition(":")
        if prefix != PREFIX:
            return
        verb, *arguments = rest.split(":")
        try:
            button, handler = self.routes[verb]
            handler = handler.with_arguments(button.parse(arguments))
        except (KeyError, ValueError):  # from a later version, or a game that has been taken out
            await self._dispatcher.refuse(interaction, Stale())
        else:
            await self._dispatcher.dispatch(interaction, handler)
