"""A campaign as text, one move to a line, so that a failure can be read, cut down and played again.

    seed 7
    1 gm /init start system:ronde
    2 gm@den /sheet import npc:true << "name,weight\\nMerc,90"
    3 ana click act            the newest `rk:act:…` that she can see; `act~2` is the third newest
    4 ana submit {"self": ["Attack Merc"], "say": "words4x"}
    5 ana choose more {"labels": ["Move"]}
    +6 gm /roll dice:d6 secret:true
    7 - wait 24
    8 ana menu Edit post~1     on the second newest post that went through a webhook
    9 - unhook                 an admin deletes the webhooks

A move's number seeds its dice, so it rolls the same whatever is cut before it. A `+` marks a move that concerns only
secrets: the script is then played a second time without those, and the players must read the same.
"""

import json
from dataclasses import dataclass, field

NOBODY = "-"
TABLE, DEN = "table", "den"  # the channel of the fights, and one that only the GM can read


@dataclass(frozen=True)
class Move:
    who: str
    verb: str  # type, click, choose, submit, menu, wait, restart or unhook
    what: str = ""  # the slash command, the control, or the hours
    values: dict = field(default_factory=dict)  # a form's, with menus by their labels
    file: str = ""
    where: str = TABLE
    secret: bool = False
    number: int = 0

    @property
    def command(self):
        """`init add`, of `/init add sheet:Drone`."""
        return self.what[1:].partition(":")[0].rsplit(" ", ":" in self.what)[0] if self.verb == "type" else ""

    def __str__(self):
        words = (
            f"{'+' * self.secret}{self.number}",
            self.who if self.where == TABLE else f"{self.who}@{self.where}",
            self.verb != "type" and self.verb,
            self.what,
            self.verb in ("submit", "choose") and json.dumps(self.values, ensure_ascii=False),
            self.file and f"<< {json.dumps(self.file, ensure_ascii=False)}",
        )
        return " ".join(filter(None, words))

    @classmethod
    def parse(cls, line):
        number, person, rest = line.split(" ", 2)
        who, _, where = person.partition("@")
        common = {"who": who, "where": where or TABLE, "secret": number.startswith("+"), "number": int(number)}
        if rest.startswith("/"):
            what, _, file = rest.partition(" << ")
            return cls(verb="type", what=what, file=json.loads(file or '""'), **common)
        head, brace, values = rest.partition("{")
        verb, _, what = head.strip().partition(" ")
        return cls(verb=verb, what=what, values=json.loads(brace + values or "{}"), **common)


@dataclass(frozen=True)
class Script:
    seed: int
    moves: tuple[Move, ...]

    def __str__(self):
        return "\n".join((f"seed {self.seed}", *map(str, self.moves)))

    @classmethod
    def parse(cls, text):
        head, *lines = (line.strip() for line in text.splitlines() if line.strip())
        return cls(int(head.removeprefix("seed ")), tuple(map(Move.parse, lines)))
