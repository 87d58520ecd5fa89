"""What people see: messages, their controls, and forms."""

import gzip
import re
from dataclasses import dataclass, replace

import discord

from tests.components import unlinked

BUTTON, MENU = discord.ComponentType.button.value, discord.ComponentType.string_select.value
UPLOAD = discord.ComponentType.file_upload.value
TEXT_DISPLAY, CONTAINER = discord.ComponentType.text_display.value, discord.ComponentType.container.value
REFUSAL = "🚫"


@dataclass(frozen=True)
class Control:
    """A button, a menu, or one of a form's entries."""

    custom_id: str
    kind: int
    label: str
    options: tuple[tuple[str, str], ...]  # (label, value)
    defaults: tuple[str, ...]  # a menu's labels, or an entry's text
    most: int
    required: bool

    @classmethod
    def of(cls, raw, label=""):
        options = raw.get("options", ())
        labels = _told_apart([re.sub(r"\s*[▰▱]+", "", option["label"]) for option in options])
        chosen = tuple(label for label, option in zip(labels, options, strict=True) if option.get("default"))
        return cls(
            custom_id=raw["custom_id"],
            kind=raw["type"],
            label=label or raw.get("label") or raw.get("placeholder") or "",
            options=tuple(zip(labels, (option["value"] for option in options), strict=True)),
            defaults=(raw["value"],) if raw.get("value") else chosen,
            most=raw.get("max_values") or 1,
            required=raw.get("required", True),
        )

    @property
    def verb(self):
        return self.custom_id.split(":")[1]

    @property
    def labels(self):
        return [label for label, _ in self.options]

    def values(self, labels):
        return [dict(self.options)[label] for label in labels]

    def __str__(self):
        return f"[{self.label}{': ' + ' | '.join(self.labels) if self.options else ''}]"


def _told_apart(labels):
    return [label + "'" * labels[:place].count(label) for place, label in enumerate(labels)]


@dataclass(frozen=True)
class Form:
    title: str
    custom_id: str
    controls: tuple[Control, ...]

    @classmethod
    def of(cls, modal):
        """Nobody at this table sends a picture, so a form that takes words or a picture needs its words."""
        rows = [row for row in modal["components"] if "component" in row]
        controls = [Control.of(row["component"], row["label"]) for row in rows if row["component"]["type"] != UPLOAD]
        if len(controls) == 1 < len(rows):
            controls = [replace(controls[0], required=True)]
        return cls(modal["title"], modal["custom_id"], tuple(controls))

    def filled(self, values):
        """As Discord sends it. Raises KeyError for a label that is not on offer, or a required entry left out."""
        sent = {}
        for control in self.controls:
            if control.custom_id in values or control.required:
                given = values[control.custom_id]
                sent[control.custom_id] = control.values(given) if control.kind == MENU else given
        return sent

    def __str__(self):
        entries = (
            f"{control}{'=' + ', '.join(control.defaults) if control.defaults else ''}" for control in self.controls
        )
        return " ".join((self.title, *entries))


def _walk(components):
    """Each of them and all that is nested in it, in the order of reading."""
    for raw in components:
        yield raw
        yield from _walk(raw.get("components", ()))
        yield from _walk([raw["accessory"]] if "accessory" in raw else ())


def _texts(parts):
    return [raw["content"] for raw in parts if raw["type"] == TEXT_DISPLAY]


def _block(container):
    parts = list(_walk([container]))
    return unlinked("\n".join(_texts(parts))), frozenset(raw["custom_id"] for raw in parts if "custom_id" in raw)


@dataclass(frozen=True)
class Message:
    id: int
    where: str
    reader: str | None  # of a private message
    text: str
    controls: tuple[Control, ...]
    files: tuple[bytes, ...]
    blocks: tuple[tuple[str, frozenset[str]], ...]  # each container's text, and the ids of its controls

    @classmethod
    def of(cls, stored, where, reader, cdn):
        cards = (
            part
            for c in stored.embeds
            for part in (c.get("title"), c.get("description"), c.get("footer", {}).get("text"))
        )
        parts = list(_walk(stored.components))
        return cls(
            id=stored.id,
            where=where,
            reader=reader,
            text=unlinked("\n".join(filter(None, (stored.content, *cards, *_texts(parts))))),
            controls=tuple(Control.of(raw) for raw in parts if "custom_id" in raw and not raw.get("disabled")),
            files=tuple(cdn.get(file["url"]) for file in stored.attachments),
            blocks=tuple(_block(raw) for raw in parts if raw["type"] == CONTAINER),
        )

    def beside(self, control):
        """The text that goes with it: its container's, or else the whole message's."""
        return next((text for text, ids in self.blocks if control.custom_id in ids), self.text)

    def __str__(self):
        """All that it shows, files included."""
        files = (gzip.decompress(file) if file.startswith(b"\x1f\x8b") else file for file in self.files)
        parts = (self.text, " ".join(map(str, self.controls)), *(file.decode(errors="replace") for file in files))
        return "\n".join(filter(None, parts))
