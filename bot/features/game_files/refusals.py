"""Why a change to a game is refused."""

from dataclasses import replace
from typing import NamedTuple

from bot.text.markup import ROOM, clip, code, size, small
from bot.text.post import File, Post, lines
from bot.text.refusals import Refused, explain, refusal_post
from bot.text.translator import N_, Translator
from rules.refusal import Refusal


class Located(NamedTuple):
    line: int  # 0 where the text has no line for it
    written: str
    rule: str
    cause: Refusal


def mistake_lines(t: Translator, found: list[Located], *, numbered: bool = True) -> list[str]:
    """Return each mistake with its line and that line's text or, without `numbered`, with its key."""
    return [
        lines(
            t.pair("**" + t("Line {line}", line=each.line) + "**", explain(t, each.cause)),
            small(code(clip(each.written, 120))),
        )
        if numbered and each.line
        else t.pair(code(each.rule), explain(t, each.cause))
        if each.rule
        else explain(t, each.cause)
        for each in found
    ]


def _with_list(t: Translator, post: Post, blocks: list[str]) -> Post:
    shown = [
        block for at, block in enumerate(blocks) if not at or size(lines(post.text, blocks[: at + 1])) < ROOM - 200
    ]
    rest = len(blocks) - len(shown)
    more = t.n("There is {n} more mistake.", "There are {n} more mistakes.", rest) if rest else ""
    return replace(post, text=lines(post.text, shown, more))


class BadGame(Refused):
    WORDS = N_("This game cannot be played yet, so nothing was changed.")
    found: list[Located]

    def with_details(self, t: Translator, post: Post) -> Post:
        return _with_list(t, post, mistake_lines(t, self.found))


class BadRule(Refused):
    WORDS = N_("The game could not be played with that, so nothing was changed.")
    found: list[Located]

    def with_details(self, t: Translator, post: Post) -> Post:
        return _with_list(t, post, mistake_lines(t, self.found, numbered=False))


class HandedBack(Refused):
    """Any refusal of a form, with the text that it held."""

    WORDS = N_("Your text is in the file below.")
    cause: Refusal
    text: str

    def with_details(self, t: Translator, post: Post) -> Post:
        return with_the_text(t, refusal_post(t, self.cause), self.text)


def with_the_text(t: Translator, post: Post, text: str) -> Post:
    file = File("game.toml", text.encode(errors="replace"))
    return replace(post, text=lines(post.text, small(t(HandedBack.WORDS))), files=(file,))


class WrittenTwice(Refused):
    WORDS = N_(
        "This key or heading is already written above. Keep one; a list such as `[[results]]` takes double brackets."
    )


class BadHeading(Refused):
    WORDS = N_("A heading stands alone on its line, in brackets. Write it like `[figures]` or `[[results]]`.")


class NotALine(Refused):
    WORDS = N_("A line is `key = value`, a heading in brackets, or a comment that starts with `#`.")


class BadInlineTable(Refused):
    WORDS = N_("Close each bracket, put commas between entries, and put text and formulas in quotation marks.")


class WriteItSo(Refused):
    WORDS = N_("A key takes `=`, and text or a formula goes in quotation marks. Try {example}.")
    example: str


class NameOfABook(Refused):
    WORDS = N_("{name} is one of the bot's own games. Choose another name, or change that game with `based_on`.")
    name: str


class GameTooLarge(Refused):
    WORDS = N_("A game's file holds {limit} KiB at most.")
    limit: int


class NotAGameFile(Refused):
    WORDS = N_("That file is empty, or is not plain text. `/game export` shows what a game's file looks like.")


class NoOwnGames(Refused):
    WORDS = N_("This bot was set up without games from files.")


class NotFromAFile(Refused):
    WORDS = N_("{name} is written in Python, and has no file to change.")
    name: str


class TooManyGames(Refused):
    WORDS = N_("A campaign has {limit} games of its own at most. Rewrite one of them with `/game edit`.")
    limit: int


class GameNameTaken(Refused):
    WORDS = N_("This campaign already has a game called {name}. Choose another name.")
    name: str


class OtherGame(Refused):
    WORDS = N_("`based_on` cannot change here, since this is {name}. `/game import` takes the file of any game.")
    name: str


class ChangedMeanwhile(Refused):
    WORDS = N_("{name} has been changed since you opened this. Open it again with `/game edit`.")
    name: str


class TooLongForAForm(Refused):
    WORDS = N_("{name} is too long for a form. Use `/game set`, or `/game export` and then `/game import`.")
    name: str


class OrderInUse(Refused):
    WORDS = N_("`turns.order` cannot change while a fight of this game is under way. End it first.")


class FailsForASheet(Refused):
    WORDS = N_(
        "With that, the formula of {rule} could not be worked out for {name}: it divides by zero, or grows too "
        "large. Guard it with `max` or `if`."
    )
    rule: str
    name: str


class NotAKey(Refused):
    WORDS = N_("“{text}” is not a key. Write it like `figures.hp`, or pick one of the suggestions.")
    text: str


class NoKeysUnder(Refused):
    WORDS = N_("{rule} is one value, with no keys under it.")
    rule: str


class NoSuchRow(Refused):
    WORDS = N_("{rule} has {limit} entries. Give one of their numbers or names, or a new name to add one.")
    rule: str
    limit: int


class NoSuchResult(Refused):
    WORDS = N_("No result is called “{text}”. There are: {choices}. To add one, set its `on` or its `when` first.")
    text: str
    choices: list[str]


class NameAField(Refused):
    WORDS = N_("That is a whole entry. Name one of its keys, such as {example}, or give a dash to remove it.")
    example: str
