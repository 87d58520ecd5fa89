"""Messages and dialogs as plain data, so that they can be stored before they are sent."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from bot.text import prose
from bot.text.button_ids import CustomId
from bot.text.markup import DIVIDER, pages, small

Style = Literal["primary", "secondary", "success", "danger"]
CARD = 4096  # the longest text in an embed
MENU = 25  # the most choices that Discord takes in one


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: Annotated[CustomId, Field(validation_alias=AliasChoices("custom_id", "action"))]  # as format 1 stored it
    style: Style = "secondary"


Rows = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Picker:
    """Up to `MENU` buttons, shown as one menu."""

    prompt: str
    choices: tuple[Button, ...]


@dataclass(frozen=True)
class Block:
    """A part of a message that has its own buttons, right under its text."""

    text: str
    buttons: tuple[Button, ...] = ()
    warns: bool = False


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    description: str = ""


@dataclass(frozen=True)
class Voice:
    """Who speaks a post, and which event of which step holds its words."""

    name: str
    revision: int
    event: int
    portrait: str = ""  # a picture's digest, or a link
    image: str = ""  # a digest
    narrator: bool = False
    spoiler: bool = False  # the image is one
    original: int = 0  # the member's message that this is a copy of
    as_bot: bool = False  # the campaign wants no webhook


@dataclass(frozen=True)
class Lead:
    """Marks the message that a fight's turn buttons are on, until a later one takes them over."""

    buttons: int  # their checksum
    lines: int = 0  # how many of its last lines are a notice

    def text_when_replaced(self, text: str) -> str:
        """Return the text with its notice cut to the first line, which explains the ping, or "" if it has none."""
        every = text.split("\n")
        if not 0 < self.lines <= len(every):
            return ""
        return "\n".join([*every[: -self.lines], small(every[-self.lines])]).replace("\n\n-# ", "\n-# ")


@dataclass(frozen=True)
class Leftover:
    """A message of a campaign that has been deleted."""

    message: int
    tracker: bool = False  # it goes, pin and all; any other only loses its buttons


@dataclass(frozen=True)
class Original:
    """A member's message, which is deleted once all of its copy has landed."""

    message: int
    words: int  # their checksum
    revision: int  # of the step that holds the copy
    copies: int  # messages


@dataclass(frozen=True)
class Post:
    text: str
    rows: Rows = ()
    pings: tuple[int, ...] = ()
    title: str = ""  # makes it a card, where the bot may embed
    picture: str = ""
    files: tuple[File, ...] = ()
    picker: Picker | None = None
    request: int | None = None  # the one that it shows, so that it can be kept true
    amends: bool = False  # it takes the place of the earlier message of that request, or that voice's event
    role: int | None = None  # that it pings
    gms_to_check: tuple[int, ...] = ()  # pinged only if they are still on the server, and hold any role that they need
    card: str = ""  # under the text, in an embed: nothing that a person types can look like it
    footnote: str = ""  # the card's small type
    voice: Voice | None = None
    lead: Lead | None = None
    returns: bool = False  # it ends with prose to be copied, which is cut only where a post would be
    sums_up: bool = False  # stands for the summary of its fight, which is worked out as it is sent
    clears: Leftover | None = None  # says nothing, but tidies that away
    interaction: int = 0  # that it was said for, and may have been the answer to
    replaces: Original | None = None  # likewise
    blocks: tuple[Block, ...] = ()  # after the text. The message then holds 4,000 characters, and no card or file

    def split(self) -> list["Post"]:
        """Return as many messages as the post needs, with the buttons and files on the last."""
        if self.voice:
            return [self] if self.amends else self._split_in_character(self.voice)
        *first, last = (prose.parts(self.text) if self.returns else pages(_lines_with_headings(self.text))) or [""]
        parts = [Post(text, pings=self.pings, title=self.title, gms_to_check=self.gms_to_check) for text in first]
        return [*parts, replace(self, text=last)]

    def _split_in_character(self, voice: Voice) -> list["Post"]:
        *first, last = prose.shown_parts(self.text) or [""]
        return [*(Post(text, voice=replace(voice, image="")) for text in first), replace(self, text=last)]


def _lines_with_headings(text: str) -> list[str]:
    """Return the text's lines, each heading joined to the next line, so that no message ends on a heading."""
    blocks: list[str] = []
    for line in text.split("\n"):
        headed = blocks and blocks[-1].startswith(DIVIDER) and "\n" not in blocks[-1]
        blocks.append(f"{blocks.pop()}\n{line}" if headed else line)
    return blocks


def row(*buttons: Button | None) -> Rows:
    kept = tuple(button for button in buttons if button)
    return (kept,) if kept else ()


def lines(*parts: str | Iterable[str]) -> str:
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part) if line)


@dataclass(frozen=True)
class TextInput:
    name: str
    label: str
    limit: int
    required: bool = False
    long: bool = False
    hint: str = ""
    default: str = ""


@dataclass(frozen=True)
class Menu:
    name: str
    label: str
    options: tuple[tuple[str, str], ...]  # (value, label)
    default: str = ""
    hint: str = ""
    most: int = 1  # that can be chosen; they come back with commas


@dataclass(frozen=True)
class FileInput:
    name: str
    label: str
    required: bool = False
    hint: str = ""
    default: str = ""  # never shown: Discord opens it empty


FormField = TextInput | Menu | FileInput


@dataclass(frozen=True)
class Dialog:
    title: str
    custom_id: CustomId
    fields: tuple[FormField, ...]


Reply = Post | Dialog | None  # a private answer, or None when the public result is the answer
