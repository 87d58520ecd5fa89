"""The messages that people get when the fault is not theirs."""

from dataclasses import replace

from bot.discord_io.failures import EXPLICIT, TOO_LARGE, UPLOADS_LIMITED
from bot.text.button_ids import ButtonId
from bot.text.markup import small
from bot.text.post import Button, Post, lines, row
from bot.text.translator import Translator


class RelayButton(ButtonId, verb="relay"): ...


def saved_anyway(t: Translator, reference: str) -> Post:
    message = t(
        "That was saved, so do not repeat it, but the answer went wrong. Reference for the host: `{reference}`",
        reference=reference,
    )
    return Post(f"⚠️ {message}")


def rejected(t: Translator, code: int) -> Post:
    message = t("Discord would not show the answer (code {code}). Check `/log show` before you try again.", code=code)
    return Post(f"⚠️ {message}")


def held_up(t: Translator) -> Post:
    """Return the notice of a blocked result. Its button posts it: a command's answer would reveal the options."""
    button = Button(t("Post it"), RelayButton().id, "primary")
    return Post("🚧 " + t("The bot cannot post here by itself, so the public result is waiting."), row(button))


def nothing_held_up(t: Translator) -> Post:
    return Post("✅ " + t("Nothing is waiting to be posted."))


def not_revised(t: Translator) -> Post:
    message = t(
        "The record is changed, but the message in the channel could not be: it or its webhook is gone, or the bot "
        "lacks Manage Webhooks. A moderator can delete it."
    )
    return Post(f"⚠️ {message}")


def revised_later(t: Translator) -> Post:
    return Post("⏳ " + t("The record is changed. The message in the channel will follow when Discord allows it."))


def without_files(t: Translator, post: Post, code: int) -> Post:
    why = {
        EXPLICIT: t("Discord refused the attachment as explicit, so it is left out."),
        TOO_LARGE: t("Discord refused the attachment as too large, so it is left out."),
        UPLOADS_LIMITED: t("Discord refused the attachment, because it has limited this server's uploads."),
    }
    picture = "" if post.picture.startswith("attachment://") else post.picture
    return replace(post, text=lines(post.text, f"⚠️ {why[code]}"), files=(), picture=picture)


def filtered(t: Translator, post: Post) -> tuple[Post, Post]:
    """Return two fallbacks for a filtered post: one without the players' own words, and one with only its buttons."""
    notice = small(t("A message filter blocked part of this. `/log show` has all of it."))
    unquoted = (line for line in post.text.split("\n") if not line.startswith("> "))
    post = replace(post, lead=post.lead and replace(post.lead, lines=0), request=None)
    return replace(post, text=lines(unquoted, notice)), replace(post, text=notice, card="", footnote="")
