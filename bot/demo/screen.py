"""A channel as one member sees it, as data for the page. Only `html` fields hold markup, with their text escaped."""

import re
from base64 import b64decode
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from html import escape
from typing import Any

import discord
from babel.dates import format_datetime, format_timedelta

from bot.demo.server import emoji_link
from bot.demo.stage import GM, Stage, in_character
from bot.text.documents.html_page import Html

Json = dict[str, Any]


def when(stage: Stage, at: datetime, style: str = "f") -> str:
    locale = stage.t.language.replace("-", "_")
    if style == "R":
        return format_timedelta(at - stage.server.env.now(), threshold=1, add_direction=True, locale=locale)
    return format_datetime(at, "EEE HH:mm", locale=locale)


def names(stage: Stage) -> dict[str, str]:
    """Return what each mention shows, by what stands between its brackets."""
    people = {
        f"@{member.id}": f"@{stage.t('GM') if name == GM else name}" for name, member in stage.server.members.items()
    }
    roles = {f"@&{role.id}": f"@{name}" for name, role in stage.server.guild.roles.items()}
    return people | roles | {f"#{channel.id}": f"#{name}" for name, channel in stage.server.guild.channels.items()}


def html(stage: Stage, text: str) -> str:
    """Return Discord's Markdown as HTML, with its mentions and times as a client shows them."""
    known = {escape(key): escape(name) for key, name in names(stage).items()}

    def tag(found: re.Match[str]) -> str:
        if stamp := re.fullmatch(r"t:(\d{1,10}):(\w)", found[1]):
            return f"<time>{when(stage, datetime.fromtimestamp(int(stamp[1]), UTC), stamp[2])}</time>"
        if command := re.fullmatch(r"(/[\w -]+):\d+", found[1]):
            return f'<span class="mention" data-command="{command[1]}">{command[1]}</span>'
        return f'<span class="mention">{known[found[1]]}</span>' if found[1] in known else found[0]

    written = Html(stage.t).prose(re.sub("^\u2003", "-# ", text, flags=re.MULTILINE))
    return re.sub(r"&lt;(/[^&]+|\S+?)&gt;", tag, written)


def faces(stage: Stage) -> dict[str, bytes]:
    """Return the avatar that the bot last asked for under each name. Only simcord's log of requests has them."""
    sent = [request.json for request in stage.server.env.http_requests if isinstance(request.json, dict)]
    emoji = {emoji_link(body["name"]): body["image"] for body in sent if "image" in body and "name" in body}
    links = {body["username"]: body["avatar_url"] for body in sent if "username" in body and "avatar_url" in body}
    return {name: b64decode(emoji[link].partition(",")[2]) for name, link in links.items() if link in emoji}


def face_key(face: bytes) -> str:
    return sha256(face).hexdigest()[:16]


def _control(control: discord.Button | discord.SelectMenu) -> Json:
    if isinstance(control, discord.Button):
        return {"id": control.custom_id, "label": control.label, "style": control.style.name}
    options = [{"label": option.label, "value": option.value} for option in control.options]
    return {"id": control.custom_id, "label": control.placeholder, "options": options}


def _layout(stage: Stage, components: Iterable[object]) -> list[Json]:
    """Return a message's rows of controls, with the texts and boxes of Components V2 among them."""
    parts: list[Json] = []
    for part in components:
        if isinstance(part, discord.ActionRow):
            parts.append({"row": [_control(each) for each in part.children if not isinstance(each, discord.TextInput)]})
        elif isinstance(part, discord.TextDisplay):
            parts.append({"html": html(stage, part.content)})
        elif isinstance(part, discord.Container):
            parts.append({"box": _layout(stage, part.children), "colour": str(part.accent_colour)})
    return parts


def _message(stage: Stage, message: discord.Message, portraits: dict[str, bytes]) -> Json:
    name = message.author.name
    return {
        "id": str(message.id),
        "author": name,
        "face": f"face/{face_key(portraits[name])}" if in_character(message) and name in portraits else "",
        "bot": message.author.bot and not in_character(message),
        "time": when(stage, message.created_at),
        "private": message.flags.ephemeral,
        "html": html(stage, message.content),
        "cards": [
            {"title": card.title, "html": html(stage, card.description or ""), "footer": card.footer.text}
            for card in message.embeds
        ],
        "files": [
            {
                "name": file.filename,
                "link": f"file/{file.id}",
                "alt": file.description or "",
                "spoiler": file.is_spoiler(),
                "picture": (file.content_type or "").startswith("image/") or file.filename.endswith(".webp"),
            }
            for file in message.attachments
        ],
        "layout": _layout(stage, message.components),
    }


def messages(stage: Stage, who: str) -> list[Json]:
    portraits, history = faces(stage), stage.channel.history(viewer=stage.server.member(who))
    return [
        _message(stage, each, portraits) for each in history if each.id not in stage.dismissed and not each.is_system()
    ]


def _preset(options: list[Json], start: str | None) -> list[Json]:
    chosen = next((option for option in options if start and option["value"].startswith(start)), None)
    return [option | {"default": option is chosen} for option in options] if chosen else options


def form(modal: Json, post: str, choices: Mapping[str, str]) -> Json:
    """Return a form for the page, with the scene's post and choices filled in for the visitor to keep or change."""
    fields = []
    for label in modal["components"]:
        control = label["component"]
        fields.append(
            {
                "id": control["custom_id"],
                "label": label["label"],
                "hint": label.get("description"),
                "options": _preset(control.get("options", []), choices.get(control["custom_id"])) or None,
                "several": (control.get("max_values") or 1) > 1,
                "file": control["type"] == discord.ComponentType.file_upload.value,
                "long": control.get("style") == discord.TextStyle.paragraph.value,
                "required": control.get("required", True),
                "limit": control.get("max_length"),
                "value": control.get("value") or (post if control["custom_id"] == "say" else ""),
            }
        )
    return {"id": modal["custom_id"], "title": modal["title"], "fields": fields}
