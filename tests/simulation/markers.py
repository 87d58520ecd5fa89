"""Words and numbers that can be recognised wherever they turn up."""

import re

PROSE = re.compile(r"words\d+x")
PLACE = re.compile(r"place\d+x")
HUSHED = re.compile(r"hush\d+x")  # typed where no player may ever read it
CONFIDED = re.compile(r"confided-([a-z]+)\d+x")  # in a secret note, with the player who may read it
SECRET_CHECK, SECRET_FIGURE = "747*100+d9", 74_705
CHECKED = re.compile(r"(?<![\d#@:])74[,.\s]?70\d(?!\d)")  # that figure, or a total of that check
LURKER = "Lurker"  # an NPC that joins hidden, and may be revealed
GHOST = "Ghost"  # one that stays hidden, and that only secret moves touch
SECRET_STAT = "renown"  # in a game from a file, where an NPC has its number too
NUMBERS = {"Drone": 71_700, "Brute": 72_700, LURKER: 73_700}  # on each NPC's gear, where they change no fight


def prose(number):
    return f"words{number}x"


def place(number):
    return f"place{number}x"


def hushed(number):
    return f"hush{number}x"


def confided(who, number):
    return f"confided-{who}{number}x"


def numbers_in(text):
    """The thousands that stand for each NPC, in any language's way of writing them."""
    return {int(found) for found in re.findall(r"(?<![\d#@:])(7[1-3])[,.\s]?[67]\d\d(?!\d)", text)}
