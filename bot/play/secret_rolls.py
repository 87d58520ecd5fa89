"""A post is public, so a roll in it that asks to be secret is refused before anything is said."""

from bot.text import prose
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules.dice import split_secrecy


class SecretRollInPost(Refused):
    WORDS = N_(
        "“{text}” asks for a secret roll, but everyone sees the dice in a post. Use `/roll` for it. If the words are "
        "only a note, put them after `#`."
    )
    text: str


def refuse_secret_rolls(say: str) -> None:
    for typed in prose.dice_in(say):
        if split_secrecy(typed)[1]:
            raise SecretRollInPost(text=clip(typed, 50))
