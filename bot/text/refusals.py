"""Putting a refusal into words. Each says why, and what to do."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bot.text.markup import defused
from bot.text.post import Post
from bot.text.terms import fill
from bot.text.translator import Translator
from rules.refusal import Refusal, TypedRefusal

Wording = Mapping[type[TypedRefusal], str]  # for the refusals of the rules, which know no language


class Refused(TypedRefusal):
    """One of the bot's own refusals, with its message. The message's blanks are its fields."""

    WORDS: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(re.sub(r"(?<=.)(?=[A-Z])", "-", cls.__name__).lower())

    def with_details(self, t: Translator, post: Post) -> Post:
        """Return the refusal's post with what one message cannot say, such as a list or a file."""
        return post


def explain(t: Translator, refusal: Refusal) -> str:
    words = refusal.WORDS if isinstance(refusal, Refused) else t.words.refusals.get(refusal.code)
    if words is None:
        raise LookupError(f"no REFUSALS have words for {type(refusal).__name__}")
    return fill(t, words, refusal.facts)


def refusal_post(t: Translator, refusal: Refusal, say: str = "") -> Post:
    post = Post(f"🚫 {explain(t, refusal)}")
    return with_returned_prose(refusal.with_details(t, post) if isinstance(refusal, Refused) else post, say)


def with_returned_prose(post: Post, say: str) -> Post:
    """Return the post with the player's unused prose quoted after it, since Discord clears what was typed."""
    return replace(post, text=post.text + "\n>>> " + defused(say), returns=True) if say.strip() else post


def apology(t: Translator, reference: str) -> Post:
    message = t(
        "Sorry, something went wrong and nothing was changed. Reference for the host: `{reference}`",
        reference=reference,
    )
    return Post(f"⚠️ {message}")
