"""The games that the bot plays."""

from typing import Any

from rules.cybersuit.game import CYBERSUIT
from rules.game import SHARED_SWITCHES, Game
from rules.ronde.game import RONDE
from rules.sheet import Sheet

GAMES: dict[str, Game[Any]] = {game.id: game for game in (CYBERSUIT, RONDE)}
SHEETS: dict[str, type[Sheet]] = {sheet.KIND: sheet for game in GAMES.values() for sheet in game.sheets}
GAME_OF: dict[str, Game[Any]] = {sheet.KIND: game for game in GAMES.values() for sheet in game.sheets}
SWITCHES = {name: values for game in GAMES.values() for name, values in game.switches.items()} | dict(SHARED_SWITCHES)
