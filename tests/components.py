"""A message's components as Discord's JSON has them, in plain rows or nested as Components V2."""

import re

ROW, TEXT = 1, 10


def nested(components):
    for component in components or ():
        yield component
        yield from nested(component.get("components"))


def controls(components):
    return [each for each in nested(components) if "custom_id" in each]


def texts(components):
    return [each["content"] for each in nested(components) if each["type"] == TEXT]


def unlinked(text):
    """With each command that can be tapped as the bot's source has it: `/init start system:ronde`."""
    return re.sub(
        r"</([a-z -]+):\d+>(?: `([^`/][^`]*:[^`]*)`)?", lambda m: f"`/{' '.join(filter(None, m.groups()))}`", text
    )
