"""Converts posts and dialogs to discord.py's objects."""

import re
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord

from bot.discord_io.command_links import linked
from bot.text.button_ids import PICKER
from bot.text.markdown import plain
from bot.text.markup import bold, clip, quoted, small
from bot.text.post import CARD, Button, Dialog, FileInput, FormField, Menu, Post, TextInput, Voice, lines

COLOUR, WARNING = 0x5865F2, 0xF0B232
_NOTHING = ","  # a choice cannot have an empty value, and no name holds a comma
_SUBTEXT = re.compile("^-# ", re.MULTILINE)  # not documented for embeds, so it becomes an indent there
_ATTACHMENT = re.compile(r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/attachments/[^?#]+", re.IGNORECASE)


def message(client: discord.Client, post: Post, *, embeds: bool, editing: bool = False) -> dict[str, Any]:
    """Return keyword arguments for any of discord.py's ways to send or edit a message."""
    pings = [discord.Object(user) for user in dict.fromkeys(post.pings)]
    # An edit keeps whatever it does not name, and a picture that an embed no longer shows would reappear below it.
    body: dict[str, Any] = {"content": None, "embeds": [], "view": None, "attachments": []} if editing else {}
    roles: Any = [discord.Object(post.role)] if post.role else False
    body["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=roles, users=pings, replied_user=False)
    # In an embed, a mention of someone whom the reader's client has not met shows as a bare number.
    as_card = bool(post.title and embeds and (post.picture or "<@" not in post.text))
    post = linked(client, post, card=as_card)
    if post.blocks:
        return body | {"view": _layout(post)}
    if as_card:
        card = discord.Embed(title=clip(post.title, 256), description=_SUBTEXT.sub("\u2003", post.text), colour=COLOUR)
        body["embeds"] = [card.set_thumbnail(url=unsigned_link(post.picture) or None)]
    else:
        body["content"] = clip(f"**{post.title}**\n{post.text}" if post.title else post.text, 2000)
    if post.card and embeds:
        body["embeds"] = [_card(post)]
    if post.rows or post.picker:
        body["view"] = view(post)
    if post.files:
        files = [
            discord.File(BytesIO(f.content), f.name, description=clip(f.description, 1024) or None) for f in post.files
        ]
        body["attachments" if editing else "files"] = files
    return body


def unsigned_link(link: str) -> str:
    """Return the link without an attachment's signature, which expires. Discord then signs it afresh by itself."""
    return found[0] if (found := _ATTACHMENT.match(link)) else link


def _card(post: Post) -> discord.Embed:
    """Return the post's embed. The footnote goes in its footer, which is small type and takes no Markdown."""
    card = discord.Embed(description=clip(post.card, CARD), colour=COLOUR)
    working = lines(map(plain, post.footnote.splitlines()))
    return card.set_footer(text=clip(working, 6000 - CARD) or None)


def words_as_bot(name: str, words: str) -> str:
    """Return a speaker's name and words for a message of the bot's, quoted so that they cannot pass for its own."""
    return lines(bold(name), quoted(words))


def as_bot(post: Post, voice: Voice, *, embeds: bool) -> list[Post]:
    """Return a post as the bot's own messages. Without embeds, the outcome is a separate one, which no edit touches."""
    words = replace(post, text=words_as_bot(voice.name, post.text))
    if embeds or not post.card:
        return [words]
    outcome = Post(lines(post.card, map(small, post.footnote.splitlines())))
    return [replace(words, card="", footnote=""), *outcome.split()]


def _button(button: Button, row: int | None = None) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return discord.ui.Button(label=clip(button.label, 80), custom_id=button.custom_id, style=style, row=row)


def _layout(post: Post) -> discord.ui.LayoutView:
    """Return the post as Components V2."""
    layout = discord.ui.LayoutView(timeout=None)
    if heading := lines(post.title and f"**{post.title}**", post.text):
        layout.add_item(discord.ui.TextDisplay(heading))
    for block in post.blocks:
        box = discord.ui.Container[Any](
            discord.ui.TextDisplay(block.text), accent_colour=WARNING if block.warns else COLOUR
        )
        layout.add_item(box.add_item(discord.ui.ActionRow(*map(_button, block.buttons))) if block.buttons else box)
    for buttons in post.rows:
        layout.add_item(discord.ui.ActionRow(*map(_button, buttons)))
    layout.stop()
    return layout


def view(post: Post) -> discord.ui.View:
    controls = discord.ui.View(timeout=None)
    if post.picker:
        options = [discord.SelectOption(label=clip(b.label, 100), value=b.custom_id) for b in post.picker.choices]
        controls.add_item(
            discord.ui.Select(custom_id=PICKER, placeholder=clip(post.picker.prompt, 150), options=options, row=0)
        )
    for row, buttons in enumerate(post.rows, bool(post.picker)):
        for button in buttons:
            controls.add_item(_button(button, row))
    # discord.py keeps no finished view in memory. Clicks are routed by their ids instead, restart or not.
    controls.stop()
    return controls


def modal(dialog: Dialog) -> discord.ui.Modal:
    form = discord.ui.Modal(title=clip(dialog.title, 45), custom_id=dialog.custom_id)
    for field in dialog.fields:
        control = _control(field)
        form.add_item(
            discord.ui.Label(text=clip(field.label, 45), description=clip(field.hint, 100) or None, component=control)
        )
    form.stop()
    return form


def _control(field: FormField) -> discord.ui.Item[Any]:
    if isinstance(field, FileInput):
        return discord.ui.FileUpload(custom_id=field.name, required=field.required, min_values=int(field.required))
    return _entry(field) if isinstance(field, TextInput) else _menu(field)


def _entry(entry: TextInput) -> discord.ui.Item[Any]:
    style = discord.TextStyle.paragraph if entry.long else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=entry.name,
        style=style,
        required=entry.required,
        max_length=entry.limit,
        default=entry.default or None,
    )


def _menu(menu: Menu) -> discord.ui.Item[Any]:
    chosen = menu.default.split(",") if menu.most > 1 else [menu.default]
    options = [
        discord.SelectOption(label=clip(label, 100), value=value or _NOTHING, default=value in chosen)
        for value, label in menu.options
    ]
    return discord.ui.Select(
        custom_id=menu.name, options=options, required=True, max_values=min(len(options), menu.most)
    )


def submitted(components: Any) -> dict[str, str]:
    """Return a submitted form's values, by name."""
    controls = (label["component"] for label in components)
    return {
        control["custom_id"]: ",".join(value for value in control.get("values") or () if value != _NOTHING)
        or control.get("value")
        or ""
        for control in controls
    }
