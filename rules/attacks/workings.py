"""How an attack came out, in its author's own names, with each sum filed under who may read it."""

from typing import Literal

from rules.attacks import Blow, Harm, Volley
from rules.dice.named import TARGET, GameFormula
from rules.encounter import U
from rules.events import Facts
from rules.facts import Both, FactSet, Own, Seen, Theirs
from rules.game_file import AC, NATURAL

Whose = Literal["own", "theirs"]
SUM = 10  # of effort


class Workings(FactSet):
    """A sum has its `dice`, `total` and any `shares`. Its `roll` is a place in `totals`, or else it has a `term`."""

    outcome: Seen[str]  # the result's name
    die: Seen[str]
    low: Seen[bool | None] = None  # bonuses were taken off
    totals: Seen[list[Facts]]  # each roll's `term`, and its `total` unless that would give a figure away
    own_sums: Own[list[Facts]]
    their_sums: Theirs[list[Facts]]
    joint_sums: Both[list[Facts]] = None


def _negated(shares: tuple[Facts, ...]) -> list[Facts]:
    return [share | {"value": -share["value"]} for share in shares]


def workings(volley: Volley[U], blow: Blow[U], harm: Harm | None) -> Workings:
    """Return the sums. One that reads figures of both units is only for a reader who may see both."""
    rules, secrets, totals = volley.rules, dict[str, set[Whose]](), list[Facts]()
    sums: dict[frozenset[Whose], list[Facts]] = {}

    def read_by(formula: GameFormula) -> set[Whose]:
        whose: set[Whose] = set()
        for name in formula.names:
            whose |= {"theirs"} if name.of == TARGET else secrets.get(name.dotted, {"own"})
        return whose

    def file(whose: set[Whose], entry: Facts) -> None:
        volley.play.effort += SUM + len(entry.get("dice", "")) // 2  # for storing it
        sums.setdefault(frozenset(whose), []).append({key: value for key, value in entry.items() if value != []})

    for at, (key, formula) in enumerate(each for each in rules.rolls.items() if each[0] in blow.rolls):
        read = read_by(formula)
        defends = key == rules.defence or (read == {"theirs"} and key != rules.attack)
        roller: Whose = "theirs" if defends else "own"
        whose = read | {roller}
        public = bool(formula.dice) and not (blow.by_natural and key == rules.attack)
        secrets[key] = set() if public else whose
        secrets |= {NATURAL: whose} if key == rules.attack else {}  # beside its total, it gives the rest away
        totals.append({"term": volley.file.labels[key], "total": blow.totals[key] if public else None})
        if key == rules.attack:
            totals[-1] |= {"bonus": True} | ({"natural": blow.natural} if blow.by_natural and formula.dice else {})
        shares = volley.shares if key == rules.attack else []
        file(whose, {"roll": at, "dice": blow.rolls[key].text, "total": blow.rolls[key].total, "shares": shares})
        if key == rules.guarded and blow.ac_shares:
            file({"theirs"}, {"roll": at, "shares": [*blow.ac_shares] if defends else _negated(blow.ac_shares)})
    for key in rules.tested:
        figure = volley.ac_of(blow) if key == AC else blow.target.sheet.figures.get(key)
        added = [*blow.ac_shares] if volley.file.ac_sign(rules) > 0 else _negated(blow.ac_shares)
        label = volley.file.labels.get(key, key.replace("_", " "))
        file({"theirs"}, {"against": True, "term": label, "total": figure, "shares": added if key == AC else []})
    if harm and blow.result.damage:
        added = [] if volley.MODIFIES_WEAPON else volley.damage_shares
        total = harm.before
        file(
            read_by(blow.result.damage) | {"own"},
            {"term": "damage", "dice": harm.text, "total": total, "shares": added},
        )
    return Workings(
        outcome=blow.result.name,
        die=rules.rolls[rules.attack].dice if rules.attack else "",
        low=volley.file.low_is_better or None,
        totals=totals,
        own_sums=sums.get(frozenset({"own"}), []),
        their_sums=sums.get(frozenset({"theirs"}), []),
        joint_sums=sums.get(frozenset({"own", "theirs"})),
    )
