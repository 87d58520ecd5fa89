"""What `roundkeeper setup` does with a token. It needs no network."""

import base64
import os
import re
import tempfile
import tomllib
from pathlib import Path

from bot.config import ConfigError

NEW_FILE = "# Keep this file private. config.example.toml explains the other keys.\n"


def application_id(token: str) -> int:
    """Return the id that a bot token holds in Base64, in the first of its three parts. Refuse any other text."""
    parts = re.fullmatch(r"([\w-]{20,32})\.[\w-]+\.[\w-]+", token, re.ASCII)
    try:
        return int(base64.urlsafe_b64decode(parts[1] + "==") if parts else b"")
    except ValueError:
        raise ConfigError(
            "That is not a bot token. In Discord's developer portal, open Bot, press Reset Token and copy it whole."
        ) from None


def save_token(path: Path, token: str) -> None:
    """Write the token into the configuration, keeping the rest. Only its owner can then read the file."""
    before = path.read_text(encoding="utf-8-sig") if path.exists() else NEW_FILE
    line = f'token = "{token}"'
    text, found = re.subn(r"(?m)^[ \t]*token[ \t]*=.*$", line, before, count=1)
    if not found:
        text, found = re.subn(r"(?m)^\[discord\].*$", rf"\g<0>\n{line}", before, count=1)
    if not found:
        text = f"{before}\n[discord]\n{line}\n"
    try:
        tomllib.loads(text)
    except ValueError as error:
        raise ConfigError(f"{path}: {error}; mend or remove the file") from None
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent)  # mode 600 from its first byte
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
