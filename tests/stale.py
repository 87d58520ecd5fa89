"""Clicks and forms that no message on screen holds any more."""

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.results import InteractionResult


def filled(action, name, value):
    menu = not action.startswith("rk:join-new") and name not in ("say", "to", "reason", "as", "rules0")
    control = {"type": 3, "values": [value]} if menu else {"type": 4, "value": value}
    return {"type": discord.ComponentType.label.value, "component": {"custom_id": name} | control}


async def deliver(player, action, form=None):
    return await player.answer_to(_deliver(player, action, form))


async def _deliver(player, action, form):
    """As Discord would, from a message or a form that this run of the bot never made."""
    table, channel = player.table, player.channel
    backend, button = table.env.backend, {"type": 2, "style": 2, "label": "Old", "custom_id": action}
    message = backend.create_message(
        channel.id, backend.bot_user.id, "Old", components=[{"type": 1, "components": [button]}], broadcast=False
    )
    kind, data = discord.InteractionType.component, {"component_type": 2}
    if form is not None:
        kind = discord.InteractionType.modal_submit
        data = {"components": [filled(action, name, value) for name, value in form.items()]}
    record, payload = interactions.base_payload(
        backend,
        type=kind.value,
        channel_id=channel.id,
        guild_id=table.server.guild.id,
        user_id=player.id,
        data=data | {"custom_id": action},
    )
    record.source_message_id = message.id
    backend.emit("INTERACTION_CREATE", payload | {"message": dict(serializers.message_payload(backend, message))})
    await table.env.settle()
    return InteractionResult(table.env, record)
