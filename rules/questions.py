"""Asking a question, rolling its check, and closing it."""

from collections.abc import Collection
from dataclasses import replace

from rules import limits
from rules.attacks.scope import UnitScope
from rules.dice import Formula, parse
from rules.dice.pools import Number
from rules.encounter import U, Unit
from rules.encounter.questions import CheckResult, Question
from rules.event_types import AllAnswered, Checked, QuestionClosed, Questioned
from rules.events import Who
from rules.game import Play
from rules.game_file import NATURAL, AttackRules
from rules.refusals import TooManyQuestions


def _store(play: Play[U], number: int, question: Question | None) -> None:
    every = {each.id: each for each in play.state.questions} | {number: question}
    play.state = replace(play.state, questions=tuple(filter(None, every.values())))


def ask(play: Play[U], question: Question) -> None:
    if len(play.state.questions) >= limits.QUESTIONS:
        raise TooManyQuestions(limit=limits.QUESTIONS)
    question = replace(question, id=play.serial())
    _store(play, question.id, question)
    check = question.term or question.dice
    told = Questioned(names=[who.name for who in question.owed], term=check or None, against=question.against)
    play.tell(replace(told, against=None) if question.secret else told)
    if question.secret and question.against is not None:
        play.tell(told, audience="gm")


def _outcome(rules: AttackRules, scope: UnitScope, total: int) -> str:
    """Return the name of the first result that holds. A table of ranges alone goes on past its ends."""
    if all(ranges := [result.on for result in rules.results]) and ranges:
        ends = [end for each in ranges if each for end in each]
        total = min(max(total, min(ends)), max(ends))
    for result in rules.results:
        if result.on[0] <= total <= result.on[1] if result.on else not result.when or scope.work_out(result.when)[0]:
            return result.name
    return ""


def _reached(total: int, against: int | None, *, low: bool = False) -> bool | None:
    return None if against is None else total <= against if low else total >= against


def roll_dice(play: Play[U], formula: Formula, against: int | None) -> Checked:
    roll = play.throw(formula)
    return Checked(total=roll.total, dice=roll.text, success=_reached(roll.total, against))


def roll_check(play: Play[U], unit: Unit, stat: Number, label: str, against: int | None) -> Checked:
    """Roll the check of the unit's game. Where no result reads `against`, reaching it is a success."""
    if not (file := unit.sheet.game_file):
        die = play.throw(parse("d20"))
        total = die.total + int(stat)
        return Checked(total=total, dice=f"{die.text} + {int(stat)} {label}", success=_reached(total, against))
    scope = UnitScope(play, play, unit, names={"stat": stat}, labels={"stat": label})
    roll = scope.roll(file.check.rolls["check"])
    scope.names |= {"check": roll.total, NATURAL: roll.natural, "against": against or 0}
    judged = any(name.dotted == "against" for formula in file.check.formulas for name in formula.names)
    outcome = "" if judged and against is None else _outcome(file.check, scope, roll.total)
    low = file.low_is_better and "check.roll" in file.keys  # the default roll adds its stat
    success = None if judged and outcome else _reached(roll.total, against, low=low)
    return Checked(total=roll.total, dice=roll.text, outcome=outcome or None, success=success)


def answer(play: Play[U], question: Question, units: Collection[Who], results: Collection[CheckResult] = ()) -> None:
    """Take those units off the question. With the last it closes, unless it has results that only GMs may read."""
    owed = tuple(who for who in question.owed if who not in units)
    question = replace(question, owed=owed, results=(*question.results, *results))
    _store(play, question.id, question if owed or question.secret else None)
    if not owed:
        play.tell(AllAnswered(number=question.id))


def close(play: Play[U], question: Question) -> None:
    _store(play, question.id, None)
    play.tell(QuestionClosed(names=[who.name for who in question.owed]), audience="table" if question.owed else "gm")
