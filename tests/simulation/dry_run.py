"""Trying a control through the bot's own handler, in a transaction that is rolled back."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.discord_io.callers import caller_of
from bot.discord_io.responder import Responder
from bot.text.button_ids import PICKER
from bot.text.post import Post
from rules.refusal import Refusal
from tests.simulation.screen import MENU, REFUSAL


class _RollBack(Exception):
    pass


async def _refusal(table, interaction, custom_id):
    """Its words, or None."""
    _, verb, *arguments = custom_id.split(":")
    if verb not in table.bot.clicks.routes:
        return f"nothing answers {custom_id}"
    button, handler = table.bot.clicks.routes[verb]
    if handler.takes is Responder:  # it opens its own transactions, so only a real click can try it
        return None
    caller = replace(await caller_of(interaction), interaction=None)  # its id may be on a step already
    try:
        with suppress(_RollBack):
            async with table.bot.dispatcher.transactions.write(caller) as work:
                reply = await handler.with_arguments(button.parse(arguments)).in_transaction(work)
                raise _RollBack
    except Refusal as refusal:
        return f"{refusal.code} {refusal.facts}"
    return reply.text if isinstance(reply, Post) and reply.text.startswith(REFUSAL) else None


async def click(table, message, control, labels=()):
    """The refusal, if any, that whoever made the latest interaction would get."""
    interaction = table.interaction
    interaction.type, interaction.message = discord.InteractionType.component, table.handle(message).message
    interaction.data = {"custom_id": control.custom_id, "component_type": control.kind}
    if labels:
        interaction.data["values"] = control.values(labels)
    # Each choice of a picker stands for a button.
    custom_id = control.values(labels)[0] if control.custom_id == PICKER else control.custom_id
    return await _refusal(table, interaction, custom_id)


async def submit(table, form, values):
    sent, interaction = form.filled(values), table.interaction
    controls = (
        {"type": control.kind, "custom_id": control.custom_id}
        | (
            {"values": sent.get(control.custom_id, [])}
            if control.kind == MENU
            else {"value": sent.get(control.custom_id, "")}
        )
        for control in form.controls
    )
    interaction.type = discord.InteractionType.modal_submit
    interaction.data = {"custom_id": form.custom_id, "components": [{"component": control} for control in controls]}
    return await _refusal(table, interaction, form.custom_id)
