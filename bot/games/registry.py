"""The games that a bot plays unless it is given others."""

from importlib.metadata import entry_points

from bot.core.messages.presenter import GamePresenter
from bot.games.cybersuit.presenter import GAME as CYBERSUIT
from bot.games.homebrew.presenter import GAME as HOMEBREW
from bot.games.ronde.presenter import GAME as RONDE

ENTRY_POINTS = "roundkeeper.games"


def installed_games() -> list[GamePresenter]:
    """Return the built-in games, then those that other installed packages declare."""
    points = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    return [CYBERSUIT, RONDE, HOMEBREW, *(point.load() for point in points)]
