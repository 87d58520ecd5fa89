"""What a move is chosen from: the state of the table, and the seed's own chance."""

import random

from tests.simulation import markers
from tests.simulation.script import TABLE, Move
from tests.simulation.sitting import GM, PLAYERS

KINDS = {"suit": "cybersuit", "person": "ronde", "ship": "ronde", "homebrew": "own:1"}


class NotNow(Exception):
    """There is nothing to make this move on."""


class Scene:
    def __init__(self, table):
        self.table, self.rng = table, random.Random(table.seed)
        self.kind = "homebrew" if table.seed % 9 in (4, 6, 8) else list(KINDS)[table.seed % 3]
        self.system = KINDS[self.kind]
        # These seeds open no NPC's numbers, and their GM takes back only secret moves, so that their twins can match.
        self.twinned = table.seed % 5 == 0
        self.zoned = table.seed % 2 == 1
        self.cheating = table.seed % 7 in (1, 2, 4)
        self.posting_ahead = table.seed % 7 == 3  # on the brisk pace
        self.number = 1  # of the next move
        self.former_names = []

    @property
    def stored(self):
        return self.table.stored

    @property
    def file(self):
        """Of the seed's game, as it now is. None for one of the campaign's own that is not there."""
        return self.stored.games.get(self.system)

    @property
    def title(self):
        """How a command names that game."""
        return self.system if self.kind != "homebrew" else self.file.name if self.file else "Nothing"

    @property
    def by_turns(self):
        return self.kind == "suit" or bool(self.kind == "homebrew" and self.file and not self.file.declared)

    def stats(self):
        """The names of those that count in play."""
        stats = self.file.stats.values() if self.file else ()
        return [stat.name for stat in stats if stat.name != markers.SECRET_STAT]

    def counters(self):
        return [counter.name for counter in self.file.counters.values()] if self.file else []

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NotNow
        return self.rng.choice(choices)

    def maybe(self, share=0.5):
        return self.rng.random() < share

    def sometimes(self, value, share=0.5):
        return value if self.maybe(share) else None

    def player(self):
        return self.pick(PLAYERS)

    def units(self, *, hidden=False):
        units = self.stored.units.values()
        return [unit for unit in units if (hidden or not unit.hidden) and not unit.name.startswith(markers.GHOST)]

    def sheets(self):
        return [sheet for sheet in self.stored.sheets.values() if sheet.name != markers.GHOST]

    def waiting(self):
        state = self.stored.state
        running = state and state.phase == "running"
        return self.table.rules(self.stored).waiting(state, self.stored.units) if running else []

    def who(self, user):
        return self.table.names.get(user, GM)

    def name(self):
        """Of a unit, or between fights a character; now and then, one that is gone."""
        present = [each.name for each in self.units() or [sheet for sheet in self.sheets() if sheet.lasting]]
        return self.pick(self.former_names if self.former_names and self.maybe(0.15) else present)

    def say(self):
        return self.sometimes(markers.prose(self.number), 0.7)

    def place(self):
        if self.zones() and self.maybe(0.9):
            return self.pick(self.zones()).name
        return markers.place(self.number)

    def zones(self):
        return self.stored.state.zones if self.stored.state else ()


def typed(who, command, /, *, where=TABLE, file="", secretly=False, **options):
    given = (f"{name.rstrip('_')}:{value}" for name, value in options.items() if value is not None)
    return Move(who, "type", " ".join((f"/{command}", *given)), file=file, where=where, secret=secretly)
