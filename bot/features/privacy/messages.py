"""A person's own data, and the question before it is erased."""

from dataclasses import replace

from bot.text import terms
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, small
from bot.text.post import Button, File, Post, lines, row
from bot.text.translator import Translator


class ForgetButton(ButtonId, verb="forget"): ...


def exported(t: Translator, file: File, *, short: bool, erasing: bool) -> Post:
    note = t("Some pictures did not fit. `/story export` has those that were posted.") if short else ""
    going = t("You asked to be forgotten: that is under way, and this copy is from before its end.") if erasing else ""
    return Post(lines("🔒 " + t("What Roundkeeper holds about you on this server."), note, going), files=(file,))


def question(t: Translator, sheets: list[str], alone: list[str]) -> Post:
    """Return the question before an erasure. `alone` names the campaigns that have no other named GM."""
    kept = t(
        "Your sheets become NPCs, which the GM plays: {names}. To be rid of one, use `/sheet delete` first.",
        names=terms.short_list(t, [*dict.fromkeys(map(bold, sheets))]),
    )
    orphaned = t(
        "You are the only named GM of {names}. What you run stays, and someone with Manage Server can appoint a GM. "
        "To choose otherwise, use `/campaign gm` or `/campaign delete` first.",
        names=terms.short_list(t, [*map(bold, alone)]),
    )
    effects = (
        t("Your id and name leave every campaign, log and old revision. Your moves and dice stay, unsigned."),
        t("The posts, notes, reasons, tasks and places that you typed are erased, as are your portraits and pictures."),
        t("Your sheets and their gear keep their names, unless these hold yours. What others wrote stays as it is."),
        kept if sheets else "",
        orphaned if alone else "",
        t("Messages already on Discord, and files already exported, stay as they are."),
    )
    text = lines(
        "⚠️ " + t("Have Roundkeeper forget you on this server?"),
        (f"- {effect}" for effect in effects if effect),
        t("This cannot be undone. `/privacy export` makes a copy first."),
    )
    return Post(text, row(Button(t("Forget me"), ForgetButton().id, "danger")))


def forgotten(t: Translator) -> Post:
    return Post("✅ " + t("Roundkeeper has forgotten you on this server. If you play again, it starts afresh."))


def with_policy(t: Translator, post: Post, address: str) -> Post:
    link = small(t.pair(t("The host's privacy policy"), f"<{address}>")) if address else ""
    return replace(post, text=lines(post.text, link))
