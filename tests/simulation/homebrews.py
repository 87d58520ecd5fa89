"""Random game files. Their sheets are frail, so that fights end."""

import tomlkit

from tests.simulation.markers import SECRET_STAT

NAMES = ["Tavern Brawl", "Épées & Sorts", "Duelo", "Mist *and* Iron"]
STATS = ["might", "Agilité", "sang froid", "Percepção", "wits", "Força de vontade"]
COUNTERS = ["stamina", "Éther", "pontos de sorte"]
MAY_FAIL = "6 / (d4 - 1)"
# They read a secret and come to nothing, so that a working which shows too much is caught.
OWN_SECRET, THEIR_SECRET = f"min({SECRET_STAT}, 0)", f"min(target.{SECRET_STAT}, 0)"


def word(name):
    """As a formula has it."""
    return name.replace(" ", "_")


class _Author:
    def __init__(self, rng, stats):
        self.rng, self.pick, self.stats = rng, rng.choice, stats
        self.counters = rng.sample(COUNTERS, self.pick([0, 1, 1, 2]))

    def maybe(self, share=0.5):
        return self.rng.random() < share

    def some(self, options, share):
        return {key: value for key, value in options.items() if self.maybe(share)}

    def stat(self, of=""):
        return of + word(self.pick(self.stats))

    def hushed(self, formula):
        return formula + self.pick(["", "", f" + {OWN_SECRET}", f" + {THEIR_SECRET}"])

    def damage(self):
        plain = [f"weapon + {self.stat()}", "weapon * 3 / 2", f"max(weapon + d6 - {self.stat('target.')}, 1)", "2d6"]
        return self.hushed(self.pick([*plain, "if(hp_left < hp / 2, 2 * weapon, weapon + 1)", "vigour + d4"]))

    def hit(self, name, **rest):
        return {"name": name, "damage": self.damage()} | rest | self.some({"condition": "Shaken"}, 0.2)

    def best(self, **rest):
        gives = self.some({"again": True}, 0.5) | self.pick([{}, {"condition": "stunned", "rounds": 1}])
        return self.hit("Coup de maître", **rest) | gives

    def worst(self, **rest):
        costs = {"backlash": self.hushed(self.pick(["3", "d6"])), "own_condition": "Shaken", "mishap": True}
        return {"name": "Fumble"} | rest | self.some(costs, 0.6)

    def ranges(self):
        rows = [self.worst(on="1"), {"name": "Miss", "on": "2-3"}, self.hit("Touch", on="4-7"), self.best(on="8+")]
        return {"rolls": {"attack": self.pick(["d8", "d10", f"d6 + {self.stat()}"])}, "results": rows}

    def tests(self):
        rows = [self.worst(when="natural <= 2"), self.best(when="natural >= 18")]
        rows += [self.hit("Hit", when=self.hushed("attack >= target.ac"))]
        return {"rolls": {"attack": self.hushed(f"d20 + {self.stat()}")}, "results": rows}

    def under(self):
        rows = [self.worst(when="natural > 90"), self.best(when="attack <= 10")]
        rows += [self.hit("Hit", when=f"attack <= 60 + 5 * {self.stat()}")]
        return {"better": "low", "rolls": {"attack": "d100"}, "results": rows}

    def opposed(self):
        rolls = {"attack": f"d12 + {self.stat()}", "defence": self.hushed(f"d8 + {self.stat('target.')}")}
        rows = [self.best(when="attack >= defence + 7"), self.hit("Hit", when="attack >= defence")]
        return {"rolls": rolls, "results": [*rows, self.worst()]}

    def pools(self):
        rolls = {"attack": f"(3 + {self.stat()})d10t5", "defence": f"(1 + {self.stat('target.')})d10t8"}
        hit = self.hit("Successes", when="attack > defence", damage=self.hushed("3 * (attack - defence)"))
        return {"rolls": rolls, "results": [self.worst(when="attack = 0"), hit]}

    def attacks(self):
        if self.maybe(0.1):
            return self.some({"rolls": {"attack": "d20"}}, 0.5)  # a GM rules on each
        rules = self.pick([self.ranges, self.tests, self.tests, self.under, self.opposed, self.pools])()
        if self.maybe(0.2):
            self.pick([row for row in rules["results"] if "damage" in row])["damage"] += f" + {MAY_FAIL}"
        for name in self.counters if self.maybe() else ():
            self.pick(rules["results"])["earns"] = f"{self.pick(['2', 'd4', '-3'])} {word(name)}"
        special = {
            "melee": {"rolls": {"attack": f"{rules['rolls']['attack']} + 1"}},
            "Sortilège": {"types": ["energy"], "results": [self.hit("Zap", when="d2 = 2"), self.worst()]},
        }
        return rules | {"attacks": self.some(special, 0.35)}

    def counter(self):
        ends = self.pick([{"max": 4}, {"max": f"2 + {self.stat()}"}, {"max": 5, "start": 2}, {"start": 3}])
        reset = {"reset": self.pick(["attack", "turn", "fight"])}
        return ends | self.pick([{}, {"refill": "turn"}, {"refill": "fight"}, reset])

    def gear(self):
        weapons = [
            {"name": "Fists", "damage": f"d6 + {self.stat()}", "type": "melee"},
            {"name": "Sling", "damage": "2d6", "type": "ballistic", "ammo": 2},
        ]
        deeds = {
            "Sortilège": {"damage": "2d8", "roll": True},
            "Second wind": {"heal": f"d6 + {self.stat()}"},
            "Glare": {"condition": "Shaken", "rounds": 2, "auto": True},
        }
        prices = [f"{self.pick(['1', '2', '3', self.stat()])} {word(name)}" for name in self.counters]
        abilities = [
            {"name": name} | does | ({"spends": self.pick(prices)} if prices else {"uses": 2})
            for name, does in self.some(deeds, 0.7).items()
        ]
        return {"weapon": weapons[: self.pick([0, 1, 2])], "ability": abilities}

    def game(self, order):
        stats = {name: self.pick([1, 2, {"default": 2, "min": 0, "max": 6}]) for name in self.stats}
        figures = {"hp": self.pick([18, f"10 + 3 * {self.stat()}"]), "vigour": f"2 + {self.stat()} / 2"}
        figures["ac"] = self.pick([f"6 + {self.stat()}", f"8 + {OWN_SECRET}", "if(hp_left < 8, 5, 9)"])
        health = self.pick([{}, {"down": "out"}, {"dies_at": -10}, {"dies_at": "-hp / 2"}])
        turns = {"order": order or self.pick(["initiative", "declared"])} | self.some({"actions": 2}, 0.2)
        initiative = self.pick([f"d20 + {self.stat()}", f"d10 + {OWN_SECRET}", self.stat()])
        shaken = {"name": "Shaken"} | self.pick([{"attack": -1}, {"ac": -2}, {"hurts": "1"}])
        return {
            "stats": stats | {SECRET_STAT: 0},
            "figures": figures,
            "counters": {name: self.counter() for name in self.counters}
            | self.some({"favours": {"max": f"{SECRET_STAT} + 2"}}, 0.3),
            "health": health | self.some({"refill": "fight"}, 0.3),
            "turns": turns | self.some({"initiative": initiative}, 0.8),
            **self.attacks(),
            **self.gear(),
            "condition": [shaken] * self.maybe(0.7),
        }


def random_game(rng, name=None, stats=None, order=None):
    """Its text. A new edition of a game is given that game's name, and perhaps its stats and its order of turns."""
    tables = _Author(rng, stats or rng.sample(STATS, rng.randint(1, 5))).game(order)
    return tomlkit.dumps({"name": name or rng.choice(NAMES)} | {key: held for key, held in tables.items() if held})
