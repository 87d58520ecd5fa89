"""What the bot needs in a channel, and what is lost without each."""

import discord

from bot.discord_io.refusals import BotNotInServer
from bot.text.markup import mention
from bot.text.post import Post, lines
from bot.text.translator import N_, Translator

NEEDED = {
    "view_channel": N_("View Channel: no tracker, reminders or automatic moves"),
    "send_messages": N_("Send Messages: no tracker, reminders or automatic moves"),
    "send_messages_in_threads": N_("Send Messages in Threads: no tracker, reminders or automatic moves"),
    "embed_links": N_("Embed Links: the tracker is plain text"),
    "attach_files": N_("Attach Files: the tracker has no picture, and exports and charts may fail"),
    "pin_messages": N_("Pin Messages: the tracker is not pinned"),
    "manage_webhooks": N_("Manage Webhooks: posts show no character's name or portrait"),
}
INVITE = discord.Permissions(read_message_history=True, **dict.fromkeys(NEEDED, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE, scopes=("bot", "applications.commands"))


def held(guild: discord.Guild, channel_id: int) -> discord.Permissions:
    """An archived thread is not in the cache: everything is then assumed, and Discord's answer tells."""
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None or guild.me is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return discord.Permissions.all()
    return channel.permissions_for(guild.me)


def allows_posting(may: discord.Permissions, thread: discord.Thread | None) -> bool:
    if thread is None:
        return may.view_channel and may.send_messages
    return may.view_channel and may.send_messages_in_threads and (may.manage_threads or not thread.locked)


def may_post(guild: discord.Guild, channel_id: int) -> bool | None:
    """None if the channel is not in the cache."""
    if (channel := guild.get_channel_or_thread(channel_id)) is None:
        return None
    return allows_posting(held(guild, channel_id), channel if isinstance(channel, discord.Thread) else None)


def require_membership(interaction: discord.Interaction) -> None:
    """An application can be added with its commands alone. READY lists every server that has the bot itself."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        raise BotNotInServer(invite=invite_link(interaction.application_id))


def shortfall(t: Translator, interaction: discord.Interaction, *, refused: bool) -> Post | None:
    """`refused`: the channel has turned a message down."""
    parts = [part for part in (_left_out(t, interaction, refused=refused), _missing(t, interaction)) if part]
    return Post(lines(parts)) if parts else None


def _left_out(t: Translator, interaction: discord.Interaction, *, refused: bool) -> str:
    """The gateway tells only of the private threads that the bot is in, but one that it has left stays in the cache."""
    thread, may = interaction.channel, interaction.app_permissions
    if not (isinstance(thread, discord.Thread) and thread.is_private()) or may.manage_threads:
        return ""
    unexplained = refused and may.view_channel and may.send_messages_in_threads and not thread.locked
    if thread.guild.get_thread(thread.id) and not unexplained:
        return ""
    return "🚧 " + t(
        "This thread is private, and the bot can post here only once it is in it. "
        "Mention {bot} in a message to add it.",
        bot=mention(thread.guild.me.id),
    )


def _missing(t: Translator, interaction: discord.Interaction) -> str:
    unused = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    # Only a GM is told of webhooks, and only once a post has needed one.
    needed = {name: loss for name, loss in NEEDED.items() if name not in (unused, "manage_webhooks")}
    missing = [loss for name, loss in needed.items() if not getattr(interaction.app_permissions, name)]
    if not missing:
        return ""
    return lines(
        "🚧 " + t("Play goes on, but the bot lacks permissions here. Tell a server admin:"),
        (f"- {t(m)}" for m in missing),
    )
