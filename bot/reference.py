"""`python -m bot.reference` rewrites the pages of `docs/` that are made from the code."""

from pathlib import Path
from typing import Any

from discord import app_commands

from bot.core.settings import CHOICES, DEFAULTS
from bot.features.rulebook import pages as rulebook
from bot.locales.messages import commands
from bot.text import settings
from bot.text.translator import translator

DOCS = Path(__file__).parent.parent / "docs"
_INTRO = """# Commands

Made from the command tree by `python -m bot.reference`. `[x]` is optional. Command and option names are English in
every language. Options that name something autocomplete, and take any case, missing accents or a unique prefix.
See also [who may do what](campaigns.md#who-may-do-what) and [the limits](campaigns.md#limits).
"""


def _option(option: app_commands.Parameter) -> str:
    values = ", ".join(f"`{choice.value}`" for choice in option.choices)
    kind = values or {"string": "text", "boolean": "true or false", "attachment": "file"}.get(
        option.type.name, option.type.name
    )
    return f"| `{option.display_name}` | {kind} | {option.description} |"


def _command(command: app_commands.Command[Any, ..., Any]) -> str:
    options = [o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters]
    rows = ["", "| Option | Takes | Meaning |", "|---|---|---|", *map(_option, command.parameters)] if options else []
    return "\n".join(
        [f"## `/{' '.join([command.qualified_name, *options])}`", "", f"{command.description}.", *rows, ""]
    )


def _settings() -> str:
    t = translator("en")
    rows = [
        "# Settings",
        "",
        "Made by `python -m bot.reference`. A GM changes them with `/campaign set`; a change applies at once.",
    ]
    rows += ["", "| Setting | Value | Meaning |", "|---|---|---|"]
    for name, title in settings.TITLES.items():
        if name in settings.DURATIONS:
            default = settings.value_text(t, name, DEFAULTS[name])
            rows.append(f"| `{name}` | a duration (`36h`, `2 days`, `1d12h`) or `off`; default {default} | {title} |")
        for value in CHOICES.get(name, ()):
            mark = " (default)" if value == DEFAULTS[name] and name != "language" else ""
            rows.append(f"| `{name}` | `{value}`{mark} | {title}. {settings.meaning(t, name, value)} |")
    return "\n".join([*rows, "", "A new campaign takes the language of the GM who opens it.", ""])


def pages() -> dict[str, str]:
    leaves = (_command(command) for command in commands() if isinstance(command, app_commands.Command))
    return {"commands.md": "\n".join([_INTRO, *leaves]), "settings.md": _settings(), **rulebook.pages()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
