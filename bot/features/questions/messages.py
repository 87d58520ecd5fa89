"""The refusals of `/ask`, and the post that follows an answer."""

from bot.core.messages.buttons import Assumes, FightButton, QuestionButton
from bot.features.story.messages import post_entry
from bot.text.post import Button, Dialog, Post, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator


class PostButton(FightButton, verb="check-post"):
    """Opens the post that follows a roll."""

    ASSUMES = Assumes.NOTHING
    sheet: int
    channel: int


class PostForm(PostButton, verb="check-posted"): ...


class AnswerForm(QuestionButton, verb="answered"): ...


class NeedsACheck(Refused):
    WORDS = N_("{option} goes with `check`: say what they roll.")
    option: str


class NobodyToAnswer(Refused):
    WORDS = N_("{name} is an NPC, so no player would answer. `/roll` with `as` rolls for it.")
    name: str


class TooManyAsked(Refused):
    WORDS = N_("One question goes to {limit} sheets at most.")
    limit: int


class NotAsked(Refused):
    WORDS = N_("This is not waiting for you: you have answered, or were not asked.")


def offer_a_post(t: Translator, text: str, button: PostButton, *, secret: bool) -> Post:
    prompt = t("Now tell what you try.") if secret else t("Now tell how it goes.")
    return Post(text or prompt, row(Button(t("Post in character"), button.id, "primary")))


def post_form(t: Translator, form: PostForm | AnswerForm) -> Dialog:
    return Dialog(t("Post in character"), form.id, (post_entry(t),))
