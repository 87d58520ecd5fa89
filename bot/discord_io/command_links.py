"""Turns each command that a message names into a mention, which a reader can tap to type it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.text.markup import size
from bot.text.post import CARD, Post

_NAMED = re.compile(r"(?<![\\`])`/([a-z-]+(?: [a-z-]+(?=[ `]))?)(?: ([^`\n]+))?`")
_OWN_WORDS = re.compile(r"^>>> .*|^> [^\n]*|```.*?```", re.MULTILINE | re.DOTALL)  # a person's, which stay as typed
CONTENT, LAID_OUT = 2000, 4000  # Discord's limits


class LinkingTree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self._ids: dict[str, int] = {}

    def learn(self, registered: Iterable[app_commands.AppCommand]) -> None:
        ids = {command.name: command.id for command in registered}
        names = (each.qualified_name for each in self.walk_commands() if isinstance(each, app_commands.Command))
        self._ids = {name: ids[root] for name in names if (root := name.split()[0]) in ids}

    def _mention(self, found: re.Match[str]) -> str:
        if found[1] not in self._ids:
            return found[0]
        return f"</{found[1]}:{self._ids[found[1]]}>" + (f" `{found[2]}`" if found[2] else "")

    def _linked(self, text: str) -> str:
        own = [range(*found.span()) for found in _OWN_WORDS.finditer(text)] if "`/" in text else []
        return _NAMED.sub(lambda m: m[0] if any(m.start() in span for span in own) else self._mention(m), text)

    def linked(self, post: Post, *, card: bool) -> Post:
        """Return the post with its commands as mentions, which are longer, if it still fits."""
        if post.voice or not (post.blocks or "`/" in post.text):
            return post
        blocks = tuple(replace(block, text=self._linked(block.text)) for block in post.blocks)
        text = self._linked(post.text)
        length = size(post.title) + 5 + size(text) + sum(size(block.text) for block in blocks)
        fits = length <= (LAID_OUT if blocks else CARD if card else CONTENT)
        return replace(post, text=text, blocks=blocks) if fits else post


def linked(client: discord.Client, post: Post, *, card: bool = False) -> Post:
    tree = getattr(client, "tree", None)
    return tree.linked(post, card=card) if isinstance(tree, LinkingTree) else post
