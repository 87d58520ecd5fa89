"""The forms, answers and refusals of posts."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.messages.telling import mention_or_someone
from bot.storage.records import NOBODY
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, dotted, escape, mention, small, timestamp
from bot.text.post import MENU, Button, Dialog, FileInput, Menu, Post, TextInput, lines, row
from bot.text.refusals import Refused, with_returned_prose
from bot.text.translator import N_, Translator
from rules import limits

SPEAKER_ROOM = limits.NAME + 10  # a copy has a number after its sheet's name


class SayForm(ButtonId, verb="say"): ...


class NarrateForm(ButtonId, verb="narrate"):
    picture: int  # 1 if it must have one


class EditForm(ButtonId, verb="edit-post"):
    message: int


class DeletePostButton(ButtonId, verb="delete-post"):
    message: int
    words: int  # their checksum


class PostChanged(Refused):
    WORDS = N_("That post has been edited since, so nothing was deleted. Ask again from its menu.")


class NoVoice(Refused):
    WORDS = N_("You have no living character in this campaign. Make one with `/sheet`.")


class NoDefaultVoice(Refused):
    WORDS = N_("None of your characters is in play. To post as {names} anyway, use `as`. `/sheet` makes a new one.")
    names: list[str]


class NameTheSpeaker(Refused):
    WORDS = N_("Say who speaks with `as`: an NPC, or any name. For narration, use `/narrate`.")


class WhichSpeaker(Refused):
    WORDS = N_("Say who speaks with `as`: {names}.")
    names: list[str]


class NotYourVoice(Refused):
    WORDS = N_("Only a GM can speak as “{text}”. You can speak as {names}.")
    text: str
    names: list[str]


class NothingSaid(Refused):
    WORDS = N_("That post is empty.")


class NotAPost(Refused):
    WORDS = N_("That message is not one of the story's posts.")


class NotYourPost(Refused):
    WORDS = N_("Only its author or a GM can do that to a message.")


class PostDeleted(Refused):
    WORDS = N_("The words of that post are already deleted.")


class PostUndone(Refused):
    WORDS = N_("That move was taken back, so its post is no longer in the story. Delete post still removes it.")


class EditTheMessage(Refused):
    WORDS = N_("That is an ordinary message. Edit it in Discord, then use Add to story again.")


class RollsStay(Refused):
    WORDS = N_("An edit keeps a post's rolls as they are, and in their order: {text}")
    text: str


class NoNewRolls(Refused):
    WORDS = N_("An edit cannot roll dice. Roll them in a new post.")


class EditTooLong(Refused):
    WORDS = N_(
        "That needs one more message, and Discord cannot put one in the middle of a channel. "
        "Shorten it, or go on in a new post."
    )


class AlreadyInStory(Refused):
    WORDS = N_("That message is already in the story.")


class NoWordsToKeep(Refused):
    WORDS = N_("That message has no text, and the story keeps only the text of an ordinary message.")


def post_entry(t: Translator, default: str = "", *, required: bool = True) -> TextInput:
    return TextInput(
        "say", t("Your post"), limits.SAY, required, long=True, hint=t("[[2d6]] rolls dice"), default=default
    )


def say_form(t: Translator, speaker: str, own: Sequence[str], *, gm: bool) -> Dialog:
    """Return the form for a post in character. A player picks a speaker, and a GM may type any name."""
    entry = TextInput("as", t("Who speaks"), SPEAKER_ROOM, required=True, default=speaker)
    names = [*dict.fromkeys((speaker, *own))][:MENU]
    who = entry if gm else Menu("as", entry.label, tuple(zip(names, names, strict=True)), speaker)
    return Dialog(t("Post in character"), SayForm().id, (who, post_entry(t)))


def narrate_form(t: Translator, *, picture: bool) -> Dialog:
    """Return the form for narration. `picture` says that the command came with one, which no form can be handed."""
    image = FileInput("image", t("Picture"), picture, t("Attach it again here") if picture else "")
    return Dialog(t("Narration"), NarrateForm(picture=picture).id, (post_entry(t, required=False), image))


def edit_form(t: Translator, message: int, say: str, *, rolled: bool) -> Dialog:
    entry = replace(post_entry(t, say), hint=t("Leave each [[roll]] in: its result stays") if rolled else "")
    return Dialog(t("Edit post"), EditForm(message=message).id, (entry,))


def ask_to_delete(t: Translator, button: DeletePostButton) -> Post:
    question = t("Delete this post and its picture? This cannot be undone, and the bot keeps no copy.")
    return Post(f"⚠️ {question}", row(Button(t("Delete the post"), button.id, "danger")))


def deleted(t: Translator, say: str) -> Post:
    """Return the answer to a deletion. It shows the words one last time, in case that was a slip."""
    return with_returned_prose(Post("🗑️ " + t("The words are deleted. Rolls and outcomes stay.")), say)


def kept(t: Translator, name: str, *, again: bool, files: bool) -> Post:
    added = t("Added to the story, as {name}.", name=bold(name))
    head = t("The story now has that message as it reads today.") if again else added
    return Post(lines(f"📖 {head}", small(t("Its files are left out.")) if files else ""))


def authorship(t: Translator, author: int | None, name: str, at: int, editor: int | None) -> Post:
    if author in (None, NOBODY):
        return Post("✍️ " + t("Its author has asked to be forgotten."))
    head = t("Written by {actor}", actor=dotted(mention(author or 0), escape(name), timestamp(at, "f")))
    changed = editor is not None and t("Last changed by {actor}", actor=mention_or_someone(t, editor or 0))
    return Post(lines(f"✍️ {head}", changed or ""))
