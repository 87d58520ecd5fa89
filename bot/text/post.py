"""Messages and dialogs as plain data, so that they can be stored before they are sent."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from bot.text.button_ids import CustomId
from bot.text.markup import pages

Style = Literal["primary", "secondary", "success", "danger"]
MENU = 25  # the most choices that Discord takes in one


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: Annotated[CustomId, Field(validation_alias=AliasChoices("custom_id", "action"))]  # as format 1 stored it
    style: Style = "secondary"


@dataclass(frozen=True)
class Picker:
    """Up to `MENU` buttons, shown as one menu."""

    prompt: str
    choices: tuple[Button, ...]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    description: str = ""


@dataclass(frozen=True)
class Post:
    text: str
    rows: tuple[tuple[Button, ...], ...] = ()
    pings: tuple[int, ...] = ()
    title: str = ""  # makes it a card, where the bot may embed
    picture: str = ""
    files: tuple[File, ...] = ()
    picker: Picker | None = None
    request: int | None = None  # the one that it shows, so that it can be kept true
    amends: bool = False  # it takes the place of that request's earlier message
    by_role: int | None = None  # someone pinged as GM only for as long as they hold the campaign's role

    def split(self) -> list["Post"]:
        """As many messages as it takes, with the buttons and files on the last."""
        *first, last = pages(self.text.split("\n")) or [""]
        parts = [Post(text, pings=self.pings, title=self.title, by_role=self.by_role) for text in first]
        return [*parts, replace(self, text=last)]


def row(*buttons: Button | None) -> tuple[tuple[Button, ...], ...]:
    kept = tuple(button for button in buttons if button)
    return (kept,) if kept else ()


def lines(*parts: str | Iterable[str]) -> str:
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part) if line)


@dataclass(frozen=True)
class Entry:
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
    several: bool = False  # they come back with commas


@dataclass(frozen=True)
class Dialog:
    title: str
    custom_id: CustomId
    fields: tuple[Entry | Menu, ...]


Reply = Post | Dialog | None  # a private answer, or None when the public result is the answer
