"""What the bot needs in a channel, and what is lost without each."""

import discord

from bot.ui.post import Post, lines
from bot.ui.tongue import N_, Tongue

NEEDED = {
    "view_channel": N_("View Channel: no tracker, reminders or automatic moves"),
    "send_messages": N_("Send Messages: no tracker, reminders or automatic moves"),
    "send_messages_in_threads": N_("Send Messages in Threads: no tracker, reminders or automatic moves"),
    "embed_links": N_("Embed Links: the tracker is plain text"),
    "attach_files": N_("Attach Files: exports and charts may fail"),
    "pin_messages": N_("Pin Messages: the tracker is not pinned"),
}
INVITE = discord.Permissions(read_message_history=True, **dict.fromkeys(NEEDED, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE, scopes=("bot", "applications.commands"))


def shortfall(t: Tongue, interaction: discord.Interaction) -> Post | None:
    unused = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    missing = [
        loss for name, loss in NEEDED.items() if name != unused and not getattr(interaction.app_permissions, name)
    ]
    if not missing:
        return None
    return Post(
        lines(
            "🚧 " + t("Play goes on, but the bot lacks permissions here. Tell a server admin:"),
            (f"- {t(m)}" for m in missing),
        )
    )
