"""The answer that comes with a book, and its notes on what was left out."""

from collections.abc import Collection, Mapping

from bot.text import markup, terms
from bot.text.button_ids import ButtonId
from bot.text.post import Button, File, Post, lines, row
from bot.text.translator import Translator

FORMS = ("html", "markdown", "bbcode")  # buttons carry a place in this, so it only grows
NAMED = 5  # channels whose reason is given


class NextPart(ButtonId, verb="story"):
    form: int
    fight: int  # where the whole book starts, or 0
    step: int  # the id of this part's first, or 0
    number: int


class OwnPart(NextPart, verb="story-own"):
    """A part of the version that holds every channel that the caller can read."""


def closed_to(t: Translator, channels: Mapping[int, Collection[int]]) -> list[str]:
    """Return a line for each of the first channels that were left out, with the players who cannot read it."""
    named = [channel for channel, players in channels.items() if players][:NAMED]
    told = [
        t(
            "Left out: {channel}, which is closed to {names}.",
            channel=markup.channel(channel),
            names=terms.short_list(t, [*map(markup.mention, channels[channel])]),
        )
        for channel in named
    ]
    if rest := [markup.channel(channel) for channel in channels if channel not in named]:
        told.append(t("Left out, since not every player can read them: {names}", names=terms.short_list(t, rest)))
    return [f"🔒 {line}" for line in told]


def unreadable(t: Translator, channels: Collection[int]) -> str:
    names = terms.short_list(t, [*map(markup.channel, channels)])
    return "🔒 " + t("Left out, since you or the bot cannot read them: {names}", names=names) if channels else ""


def only_what_you_read(t: Translator) -> str:
    return markup.small(t("Channels and threads that you cannot read are always left out."))


def gone(t: Translator, steps: int) -> str:
    """Return the note that this many steps were left out because their channels are gone, or nothing for 0."""
    lost = t.n(
        "Left out: {n} step from a channel that is gone, where nothing shows who could read it.",
        "Left out: {n} steps from channels that are gone, where nothing shows who could read them.",
        steps,
    )
    return f"🔒 {lost}" if steps else ""


def warning(t: Translator) -> str:
    return "⚠️ " + t("This version holds all that you can read. Some players may not: check before you share it.")


def exported(
    t: Translator, file: File | None, following: NextPart | None, notes: str, *, marked: bool, offer: OwnPart | None
) -> Post:
    """Return the answer with the book. `marked` is for the caller's own version, which `offer` gives."""
    buttons = row(
        Button(t("Part {number}", number=following.number), following.id, "primary") if following else None,
        Button(t("All that I can read"), offer.id) if offer else None,
    )
    if file is None:
        nothing = t("No part of the story is open to every player.") if offer else t("There is no story here yet.")
        return Post(lines(nothing, notes), buttons)
    head = warning(t) if marked else "📖 " + t("The story, as the players saw it.")
    more = t("It is too large for one file. The button gives the next part, and `from` starts at any fight.")
    return Post(lines(head, more if following else "", notes), buttons, files=(file,))
