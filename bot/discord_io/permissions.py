"""The permissions that the bot needs in a channel, and what is lost without each."""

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
REPOSTING = {"manage_messages": "Manage Messages: ordinary messages are not posted again in character"}
INVITE = discord.Permissions(read_message_history=True, **dict.fromkeys(NEEDED, True))


def invite_link(application_id: int, *, reading: bool = False) -> str:
    """Return the link that adds the bot. One that is `reading` messages also asks to delete those that it reposts."""
    asked = INVITE | discord.Permissions(manage_messages=reading)
    return discord.utils.oauth_url(application_id, permissions=asked, scopes=("bot", "applications.commands"))


def bot_permissions(guild: discord.Guild, channel_id: int) -> discord.Permissions:
    """Return the bot's permissions in a channel. Assume all for one that is not cached, such as an archived thread."""
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None or guild.me is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return discord.Permissions.all()
    return channel.permissions_for(guild.me)


def allows_posting(may: discord.Permissions, thread: discord.Thread | None) -> bool:
    if thread is None:
        return may.view_channel and may.send_messages
    return may.view_channel and may.send_messages_in_threads and (may.manage_threads or not thread.locked)


def may_post(guild: discord.Guild, channel_id: int) -> bool | None:
    """Return whether the bot may post in the channel, or None if the channel is not in the cache."""
    if (channel := guild.get_channel_or_thread(channel_id)) is None:
        return None
    return allows_posting(bot_permissions(guild, channel_id), channel if isinstance(channel, discord.Thread) else None)


def require_membership(interaction: discord.Interaction) -> None:
    """Refuse a server that has added the commands without the bot itself. READY lists every server that has it."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        raise BotNotInServer(invite=invite_link(interaction.application_id))


def permission_warning(t: Translator, interaction: discord.Interaction, *, refused: bool) -> Post | None:
    """Return a warning of what the bot lacks here, if anything. `refused` says that a message has been turned down."""
    text = lines(_private_thread_warning(t, interaction, refused=refused), _missing_permissions(t, interaction))
    return Post(text) if text else None


def _private_thread_warning(t: Translator, interaction: discord.Interaction, *, refused: bool) -> str:
    """Return a warning if the bot is not in this private thread. One that it has left stays in the cache."""
    thread, may = interaction.channel, interaction.app_permissions
    if not (isinstance(thread, discord.Thread) and thread.is_private()) or may.manage_threads:
        return ""
    # The gateway tells only of the private threads that the bot is in.
    unexplained = refused and may.view_channel and may.send_messages_in_threads and not thread.locked
    if thread.guild.get_thread(thread.id) and not unexplained:
        return ""
    return "🚧 " + t(
        "This thread is private, and the bot can post here only once it is in it. "
        "Mention {bot} in a message to add it.",
        bot=mention(thread.guild.me.id),
    )


def _missing_permissions(t: Translator, interaction: discord.Interaction) -> str:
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
