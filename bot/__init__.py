"""Roundkeeper: combat for play-by-post campaigns on Discord."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rules.dice import Dice

if TYPE_CHECKING:
    from bot.client import Roundkeeper
    from bot.core.messages.presenter import GamePresenter


def create_bot(
    config: Path, *, dice: Dice | None = None, games: "Sequence[GamePresenter] | None" = None
) -> "Roundkeeper":
    """Return the bot, not yet started: `create_bot(path).run(token)`. By default it plays every installed game."""
    # Imported here so that a forecast's worker processes do not load discord.py and SQLAlchemy.
    from bot.client import Roundkeeper
    from bot.config import load_config

    return Roundkeeper(load_config(config), dice, games)
