"""The limits on what a campaign, a fight and a step can hold."""

from collections.abc import Sized

UNITS = 100
REQUESTS = 50
QUESTIONS = 25  # that wait at once
QUESTIONED = 25  # sheets, in one question
ASKED_FOR = 150  # units that one person's waiting requests name, since the state keeps an effect for each
GATHERED = 150  # changes in one request, of which a file makes one for each piece of gear
MISSED_MOVES = 2  # in a row, after which the GM is asked what to do
CONDITIONS = 10
SHEETS = 1_000
SHEETS_PER_PLAYER = 25
GEAR = 50
NAME = 40
NOTE = 200
SAY = 4_000
FORMULA = 200
DICE = 200
SIDES = 1_000
QUANTITY = 1_000_000
LARGEST = 10**12  # that a formula may reach on its way
LOSS = 1_000_000_000  # what play can pile up, and so what a sheet file may bring back
ACTIONS = 5  # more standard actions in a turn
DEFINITIONS = 100
ROUNDS = 1_000
ZONES = 12
COVER = 20
RANGE = 100
SCENES = 100
EXTRA_DICE = 100  # that one term may add by exploding
REPEATS = 20
GAMES = 10  # of a campaign's own
GAME_FILE = 64 << 10  # bytes
STATS = FIGURES = 40
COUNTERS = 20  # of a game, and again those that a GM adds to one sheet
COUNT = 1_000_000_000  # that a counter may reach
SHEET_NOTES = 20
SHEET_NOTE = 2_000
ROLLS = 10
RESULTS = 100
GAME_GEAR = 20  # weapons and abilities that a game gives every sheet
GAME_FORMULA = 500
FIGURE_PARTS = 3_000  # numbers, names and signs in all of a file's figures, which any view may need for every unit
MISTAKES = 10  # of one file, that are looked for and told
AGAIN = 3  # actions that results can give a unit in one turn
EFFORT = 1_000_000  # parts of a game's formulas that one step may work out
DIE = 10  # of effort
REHEARSAL = 2 * EFFORT  # for one whole fight of a forecast
WORKING = 1_200  # characters of one formula's working that are kept
STEP = 10_000  # of `size`. Past it, automatic NPCs go on in another step
TRIGGERED = 2 * STEP  # of `size`, for all that abilities which fire by themselves add to one step


def size(events: Sized, faces: Sized, effort: int = 0) -> int:
    """Return how much there is to store and tell of a step, in events. Five dice cost about as much as one."""
    return len(events) + len(faces) // 5 + effort // 50
