"""Runs a bot against the loopback Discord: `python -m tests.loopback.launch HOST:PORT MODULE CONFIG`."""

import importlib
import json
import random
import sys
from pathlib import Path
from typing import Any

import discord
import yarl


class ScriptedDice:
    """Takes each face from a file of queues; random once a queue is empty."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def roll(self, sides: int) -> int:
        queues = json.loads(self._path.read_text())
        if not queues.get(f"d{sides}"):
            return random.randint(1, sides)
        face: int = queues[f"d{sides}"].pop(0)
        self._path.write_text(json.dumps(queues))
        return face


def redirect(host: str, ready: Path) -> None:
    """Points discord.py at the loopback, without the pauses that it makes for the real Discord's sake."""
    if not host.startswith("127.0.0.1:"):
        sys.exit("only a loopback server is allowed")
    discord.http.Route.BASE = f"http://{host}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{host}/gateway")
    client: Any = discord.Client
    create, become_ready = client.__init__, client._handle_ready

    def create_impatient(self: discord.Client, **options: Any) -> None:
        create(self, **options | {"guild_ready_timeout": 0.05})

    def announce_ready(self: discord.Client) -> None:
        become_ready(self)
        ready.touch()

    async def identify_at_once(*_: object, **__: object) -> None:
        pass

    client.__init__, client._handle_ready = create_impatient, announce_ready
    client.before_identify_hook = identify_at_once


def main(host: str, module: str, config: Path) -> None:
    redirect(host, config.with_suffix(".ready"))
    script = config.with_suffix(".dice")
    if module == "bot.cli":
        importlib.import_module(module).app(["run", "--config", str(config)])
    else:
        dice = ScriptedDice(script) if script.exists() else None
        importlib.import_module(module).create_bot(config, dice=dice).run("loopback")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
