"""NPC templates made from a game's defaults, so that any file can be played at once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.text.translator import Translator
from rules.forms import Value
from rules.game.trials import refused
from rules.game_file import HP, WEAPON, GameFile
from rules.gear import Weapon
from rules.homebrew.game import Homebrew
from rules.homebrew.sheet import Character
from rules.roster.scenes import Role, Scene
from rules.sheet import Sheet

DAMAGE = "d6"


def needs_a_weapon(file: GameFile) -> bool:
    """Return whether the game's attacks read a weapon, and it gives its sheets none."""
    reads = any(name.dotted == WEAPON for formula in file.attack.formulas for name in formula.names)
    return reads and not any(isinstance(piece, Weapon) for piece in file.gear)


def _names(t: Translator, game: Homebrew) -> list[str]:
    """Return the samples' names. NPCs of all games share one list, so those of a second game bear its letter."""
    number = int(game.id.partition(":")[2])
    mark = f" {chr(ord('A') + (number - 1) % 26)}" if number > 1 else ""
    return [name + mark for name in (t("Henchman"), t("Veteran"), t("Champion"))]


def samples(t: Translator, game: Homebrew) -> Iterator[Sheet]:
    """Yield one with the default stats, one a little better, and one better still with twice the HP."""
    file = game.game_file
    assert file
    for rank, name in enumerate(_names(t, game)):
        values: dict[str, Value] = {"name": name}
        for stat in (stat for key, stat in file.stats.items() if key != HP):
            better = (stat.default or 0) + rank * max(abs(stat.default or 0) // 8, 1)
            values[stat.name] = better if stat.high is None else min(better, stat.high)
        if refused(partial(game.new_sheet, Character, values)):
            values = {"name": name}
        sheet = game.new_sheet(Character, values)
        sheet = replace(sheet, hp_change=sheet.max_hp) if rank == 2 else sheet
        yield sheet.with_gear(Weapon(name=t("Weapon"), damage=DAMAGE)) if needs_a_weapon(file) else sheet


def scene(t: Translator, game: Homebrew) -> Scene:
    henchman = Role(name=_names(t, game)[0])
    return Scene(name=t("A first skirmish"), system=game.id, cast=(henchman, henchman))
