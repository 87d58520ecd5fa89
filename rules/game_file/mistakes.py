"""What can be wrong in a game file, beside a formula's notation and a field of gear."""

from typing import NamedTuple

from rules.refusal import Refusal, TypedRefusal
from rules.refusals import AboutText, OverLimit

Path = tuple[str | int, ...]  # the keys that lead to a value, as they were typed; a number is a place in a list


class Mistake(NamedTuple):
    path: Path
    cause: Refusal


class BadGameFileError(Exception):
    """A file that cannot be played, with all that was found wrong in it."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__(mistakes)
        self.mistakes = mistakes


class MisspeltKey(AboutText, code="misspelt-key"):
    first: str


class UnknownKey(AboutText, code="unknown-key"):
    keys: list[str]


class MisplacedKey(AboutText, code="misplaced-key"):
    first: str  # the heading that it belongs under


class KeyBelongsAtTop(AboutText, code="key-belongs-at-top"): ...


class KeyNotInBook(AboutText, code="key-not-in-book"): ...


class KeyMissing(TypedRefusal, code="key-missing"):
    example: str


class WrongValue(TypedRefusal, code="wrong-value"):
    field: str
    example: str


class TooManyEntries(OverLimit, code="too-many-entries"):
    field: str


class NameUsedTwice(AboutText, code="name-used-twice"): ...


class NameReserved(AboutText, code="name-reserved"): ...


class NamedLikeADie(AboutText, code="named-like-a-die"): ...


class NotAName(AboutText, code="not-a-name"): ...


class FigureNeedsItself(AboutText, code="figure-needs-itself"): ...


class FiguresNeedEachOther(TypedRefusal, code="figures-need-each-other"):
    choices: list[str]


class RollComesLater(AboutText, code="roll-comes-later"): ...


class BadRange(AboutText, code="bad-range"): ...


class RangeNeedsARoll(TypedRefusal, code="range-needs-a-roll"): ...


class AfterACertainResult(AboutText, code="after-a-certain-result"):
    name: str


class ResultCovered(TypedRefusal, code="result-covered"):
    name: str


class NeverHolds(AboutText, code="never-holds"):
    name: str


class DiesAboveZero(TypedRefusal, code="dies-above-zero"): ...


class NobodyDies(TypedRefusal, code="nobody-dies"): ...


class FiguresTooLong(OverLimit, code="figures-too-long"): ...


class CostIsAnAction(TypedRefusal, code="cost-is-an-action"): ...
