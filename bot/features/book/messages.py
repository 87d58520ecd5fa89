from collections.abc import Collection

from bot.text import markup, terms
from bot.text.button_ids import ButtonId
from bot.text.post import Button, File, Post, lines, row
from bot.text.translator import Translator

FORMS = ("html", "markdown", "bbcode")  # buttons carry a place in this, so it only grows


class NextPart(ButtonId, verb="story"):
    form: int
    fight: int  # where the whole book starts, or 0
    step: int  # the id of this part's first, or 0
    number: int


def left_out(t: Translator, channels: Collection[int], gone: int) -> str:
    shut = t(
        "Left out, since not every player can read them: {names}", names=terms.some(t, [*map(markup.channel, channels)])
    )
    lost = t.n(
        "Left out: {n} step from a channel that is gone, where nothing shows who could read it.",
        "Left out: {n} steps from channels that are gone, where nothing shows who could read them.",
        gone,
    )
    return lines(f"🔒 {shut}" if channels else "", f"🔒 {lost}" if gone else "")


def exported(t: Translator, file: File | None, following: NextPart | None, notes: str) -> Post:
    if file is None:
        return Post(lines(t("There is no story here yet."), notes))
    more = t("It is too large for one file. The button gives the next part, and `from` starts at any fight.")
    return Post(
        lines("📖 " + t("The story, as the players saw it."), more if following else "", notes),
        row(Button(t("Part {number}", number=following.number), following.id, "primary") if following else None),
        files=(file,),
    )
