"""Reading a formula. Nothing is guessed in silence: what is left over is a reason, or is refused by name."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, cast

from rules import limits, refusals
from rules.dice.formulas import Doubt, Formula, Group, Pair, Part, Term
from rules.dice.pools import Operation, Pick, Verb
from rules.names import fold
from rules.refusal import Refusal

DEPTH = 20
_SIGNS = str.maketrans("−–—‐‑＋×✕✖·∗÷", "-----+*****/")


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_WORD = r"(?![a-z'\x80-\U0010ffff])"  # no letter follows
_BEFORE = _pattern(
    r"(?:[/!.]r(?:oll)? |roll )?(?:(adv|dis)\w* )?(?:([0-9]+)(?: ?# ?(?=[-+(.0-9]|d ?[0-9%])| (?=[0-9]+d[0-9%])))?"
)
_STAT_BLOCK = _pattern(r"[0-9]+ \(([0-9]*d[0-9][-+d0-9 ]*)\)")  # the mean, then the dice
DICE = _pattern(r" ?(?:([0-9]+) ?)?d(?:(?:[éÉ]s?|ados?|es(?= ?[0-9]+ ?(?:$|[-+])))(?: de| à)?)? ?([0-9]+|%)")
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\]")
_NUMBER = _pattern(r" ?(?=\.?[0-9])([0-9]*)(?:\.([0-9]+))?")
_COMMA_NUMBER = _pattern(r" ?(?=\.?[0-9])([0-9]*)(?:[.,]([0-9]+)(?![0-9]*d))?")
_THOUSANDS = _pattern(r" ?[1-9][0-9]{0,2}[.,][0-9]{3}")
_OPERATION = _pattern(
    r" ?(?:(rr|ro|ra|ir|ie|min?|max?|k|p|r|t|f)(?:([hl]) ?| ?([<>]=?) ?|(?:(?<![tfp]) )?)([0-9]+)"
    r"|(e|d)(?:([hl]) ?|([<>]=?) ?|)([0-9]+)|(?<! )(!)([<>]=?)?([0-9]+))(?![0-9])"
)
_BARE_OPERATION = _pattern(
    rf"(k[hl]?|d[hl]|i?e){_WORD}|(!)(?![!=p])| (k[hl]|d[hl]|ie){_WORD}| (k|e|!)(?= ?(?:$|[-+*/)\[]|[a-z]{{1,2}}[0-9]))"
)
LABEL = _pattern(r" ?\[([^\[\]]*)\]")
_LOOSE_LABEL = re.compile(r" ([^\W\d_]+(?: [^\W\d_]+){0,2})(?= ?[-+] ?[0-9]*[dD][0-9%])")
SIGN, OPEN, CLOSE, COMMA = map(_pattern, (r" ?([-+])", r" ?\(", r" ?\)", r" ?,"))
_TIMES = _pattern(r" ?(\*|//|/|%|x(?= ?[0-9(]| ?d[0-9%]))")
_COMPARISON = _pattern(r" ?(==|!=|>=|<=|≥|≤|<|>)")
_ADVANTAGES = {
    **dict.fromkeys(("adv", "advantage", "avantage", "vantagem", "vant"), 1),
    **dict.fromkeys(("dis", "disadv", "disadvantage", "desavantage", "desvantagem", "desv"), -1),
    **dict.fromkeys(("disad", "desav", "desvant"), -1),
}
_D20_ADVANTAGES = _ADVANTAGES | {"av": 1, "ea": 2}  # beside other dice, these may abbreviate other words
_WITH, _WITHOUT = ("with", "avec", "com"), ("without", "no", "sans", "sem")
_ADVANTAGE_WITHIN = re.compile(r" ?([^\W\d_]+)(?= ?[-+*/)])")
# Words that would change the sum, had they been understood.
_MORE_NOTATION = _pattern(
    r"^(?:plus|minus|times|moins|fois|mais|menos|vezes|and|et|e|or|ou) [0-9]*d?[0-9]"
    r"|^(?!dc|dd|cd|ac|ca)[a-z]{1,3}[<>=]*[0-9]+\b|[+*] ?d?[0-9]| - ?d?[0-9]|^\(?[0-9]*d[0-9]"
)
_SECOND_AMOUNT = _pattern(r"(?<![\w-])[0-9]*d[0-9]+\b| (?:plus|minus|moins|mais|menos) [0-9]")
_IGNORED = re.compile(
    r"half|halved|moitie|metade|crit|critical|critique|critico|doubled?|twice|dobro|dobrado|maximi[sz]ed?|maximizado"
    r"|resist(?:ed|ance|ant|encia)?|vulnerab(?:le|ility)|vulneravel|thp|temp|tempor(?:ary|aires?|ari[oa]s?)"
    r"|permanente?s?"
)
_IGNORED_ALONE = ("max", "maximum", "maximo", "min", "minimum", "minimo", "demi", "meio")
_REASON = re.compile(r"(?: ?[#:,;] ?| ! ?| - (?=[^\W\d_])| (?![-+*/%<>=\d)\[\]]))(.+)")


def _without_inline(text: str) -> str:
    """Return the text with a post's `[[…]]` as ordinary brackets."""
    while found := _INLINE.search(text):
        inner = found[1].strip()
        text = inner if found[0] == text else f"{text[: found.start()]}({inner}){text[found.end() :]}"
    return text


def as_label(words: str) -> str:
    """Return the words as a label, without anything that could be markup, since it is shown unescaped."""
    return " ".join(re.sub(r"[^\w'’ -]|_", " ", words).split())[: limits.NAME].strip()


class Parser:
    """Reads a formula as people type it in a command or a post."""

    TIMES: ClassVar = _TIMES
    THOUSANDS: ClassVar = _THOUSANDS

    def __init__(self, typed: str) -> None:
        self.typed, self.text, self.at = typed, _without_inline(" ".join(typed.split())), 0
        self.plain = self.text.translate(_SIGNS)
        self.doubts: dict[Doubt, None] = {}
        self.advantage = 0  # the extra dice for advantage, or against
        self.advantages = _D20_ADVANTAGES if re.search(r"[dD] ?20(?![0-9])", typed) else _ADVANTAGES

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.plain, self.at):
            self.at = found.end()
        return found

    def syntax_error(self) -> Refusal:
        rest = self.text[self.at :].strip()
        if rest and any(character.isdigit() for character in self.text[: self.at]):
            return refusals.DiceUnread(text=self.typed, rest=rest)
        return refusals.BadDice(text=self.typed)

    def comparison(self, depth: int) -> Formula:
        if depth > DEPTH:
            raise refusals.BadDice(text=self.typed)
        left = self.sum(depth)
        while found := self.take(_COMPARISON):
            self.doubts["comparison"] = None
            left = Formula((Pair(1, left, {"≥": ">=", "≤": "<="}.get(found[1], found[1]), self.sum(depth)),))
        return left

    def sum(self, depth: int) -> Formula:
        parts = [self.product(depth)]
        while not _REASON.match(self.plain, self.at) or DICE.match(self.plain, self.at + 2):
            if not (sign := self.take(SIGN)):
                break
            part = self.product(depth)
            parts.append(part if sign[1] == "+" else replace(part, sign=-part.sign))
        return Formula(tuple(parts))

    def product(self, depth: int) -> Part:
        left = self.factor(depth, commas=not depth)
        while found := self.take(self.TIMES):
            symbol = "×" if found[1] in "*xX" else found[1]
            right = self.factor(depth, commas=True)
            if found[1] in "xX" and not isinstance(left, Group) and not isinstance(right, Group):
                self.doubts["times"] = None
            left = Pair(1, Formula((left,)), symbol, Formula((right,)))
            self.check_pair(left)
            self.doubts |= {"division": None} if symbol == "/" else {}
        return left

    def check_pair(self, pair: Pair) -> None:
        """Refuse a product or a quotient that could divide by zero, or grow too large."""
        if pair.divides and pair.right.bounds[0] <= 0 <= pair.right.bounds[1]:
            raise refusals.DividesByZero(text=self.typed)
        if not -limits.LARGEST <= pair.bounds[0] <= pair.bounds[1] <= limits.LARGEST:
            raise refusals.TooLarge(limit=limits.LARGEST)

    def factor(self, depth: int, *, commas: bool) -> Part:
        """Parse dice, a number or a group. With `commas`, a comma between digits is a decimal point."""
        sign = self.signs()
        part: Term | Group
        if found := self.take(DICE):
            part = self.dice(sign, int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
        elif number := self.number(sign, commas=commas):
            part = number
        elif self.take(OPEN):
            part = self.group(sign, self.members(depth + 1))
        else:
            raise self.syntax_error()
        return replace(part, label=as_label(" ".join(self.labels())))

    def signs(self) -> int:
        sign = 1
        while found := self.take(SIGN):
            sign *= 1 if found[1] == "+" else -1
        return sign

    def number(self, sign: int, *, commas: bool) -> Term | None:
        if not (found := self.take(_COMMA_NUMBER if commas else _NUMBER)):
            return None
        if self.THOUSANDS.fullmatch(found[0]):
            raise refusals.ThousandsOrDecimals(text=found[0].strip())
        decimals = (found[2] or "").rstrip("0")
        number = Term(sign, int(f"0{found[1]}{decimals}"), places=len(decimals))
        if number.bounds[0] > limits.QUANTITY:
            raise refusals.TooLarge(limit=limits.QUANTITY)
        return number

    def labels(self) -> Iterator[str]:
        if (found := _ADVANTAGE_WITHIN.match(self.plain, self.at)) and fold(found[1]) in self.advantages:
            self.at, self.advantage = found.end(), self.advantages[fold(found[1])]
        while found := self.take(LABEL):
            yield found[1]
        if (found := _LOOSE_LABEL.match(self.plain, self.at)) and not self.advantages.keys() & fold(found[1]).split():
            self.at = found.end()
            yield found[1]

    def members(self, depth: int) -> list[Formula]:
        """Parse what stands between brackets, once the first is taken."""
        members = []
        while not self.take(CLOSE):
            members.append(self.comparison(depth))
            if not (self.take(COMMA) or CLOSE.match(self.plain, self.at)):
                raise self.syntax_error()
        return members

    def group(self, sign: int, members: list[Formula]) -> Group:
        lone = len(members) == 1 == len(members[0].terms) and self.plain[: self.at - 1].rstrip()[-1] != ","
        start, operations = self.at, self.operations(0)
        if any(each.verb not in ("k", "p") for each in operations):
            self.at = start
            raise self.syntax_error()
        pool = with_keep_or_drop(members[0].terms[0], operations) if operations and lone else None
        return Group(sign, tuple(members), operations, pool=pool)

    def dice(self, sign: int, count: int, sides: int) -> Term:
        if sides > limits.SIDES:
            raise refusals.TooManySides(limit=limits.SIDES)
        if count > limits.DICE:
            raise refusals.TooManyDice(limit=limits.DICE)
        if not (count and sides):
            raise refusals.BadDice(text=self.typed)
        operations, grows = self.operations(sides), False
        for each in operations:
            grows |= each.verb in ("e", "ra")
            if each.verb in ("rr", "e") and not each.untouched_faces(sides):
                raise refusals.NeverEnds(text=self.typed)
            if each.verb in ("mi", "ma", "t", "f") and any(pick.how for pick in each.picks):
                raise refusals.BadDice(text=self.typed)
            most = count - (each.verb == "p")
            if any(pick.by_rank and (not pick.number or (pick.number > most and not grows)) for pick in each.picks):
                raise refusals.BadDice(text=self.typed)
        match operations:
            case (Operation("k", (Pick("h" | "l" as end, number),)),):
                return Term(sign, count, sides, number if end == "h" else -number)
        return Term(sign, count, sides, operations=operations)

    def operations(self, sides: int) -> tuple[Operation, ...]:
        """Parse the operations after dice. The same verb twice running takes the dice that either would."""
        done: list[Operation] = []
        while found := self.take(_OPERATION) or self.take(_BARE_OPERATION):
            verb, pick = _parse_operation(found, sides)
            if pick.number > limits.QUANTITY:
                raise refusals.TooLarge(limit=limits.QUANTITY)
            earlier = done.pop().picks if done and done[-1].verb == verb and verb not in ("mi", "ma") else ()
            done.append(Operation(verb, (*earlier, pick)))
        # On dice, a lone `k3` keeps the highest three.
        lone = [sides and each.verb == "k" and [pick.how for pick in each.picks] == [""] for each in done]
        return tuple(
            Operation("k", (Pick("h", each.picks[0].number),)) if highest else each
            for each, highest in zip(done, lone, strict=True)
        )

    def reason(self) -> str:
        if self.at == len(self.text):
            return ""
        found = _REASON.fullmatch(self.plain, self.at)
        note = self.plain[self.at :].lstrip().startswith("#")
        if not found or (not note and (_MORE_NOTATION.search(found[1]) or found[1][0].isdigit())):
            raise self.syntax_error()
        if second := _SECOND_AMOUNT.search(found[1].partition("#")[0] * (not note)):
            raise refusals.SecondAmount(text=self.typed, rest=self.text[found.start(1) + second.start() :].strip())
        words = self.text[found.start(1) :].split()
        folded = [fold(word).strip("().,") for word in words]
        for at in (0, 1, len(words) - 1):
            before = folded[at - 1] if at > 0 and at < len(words) else ""
            first = at == 0 or at == len(words) - 1 or before in _WITH
            if at < len(words) and folded[at] in self.advantages and first and before not in _WITHOUT:
                self.advantage = self.advantages[folded[at]]
                return " ".join(words[: at - (before in _WITH)] + words[at + 1 :])
        return " ".join(words)


def _ignored_word(text: str, formula: Formula) -> str:
    """Return a word in a label or the reason, before any `#`, that its writer may expect to change the total."""
    meant = text.partition("#")[0]
    for phrase in (*(leaf.label for leaf in formula.leaves()), formula.reason):
        words = re.findall(r"[\w'’-]+", phrase)
        for before, word in pairwise(["", *words]):
            plain = fold(word)
            ignored = _IGNORED.fullmatch(plain) or plain in _ADVANTAGES or (plain in _IGNORED_ALONE and not before)
            if ignored and word in meant and fold(before) not in _WITHOUT:
                return word
    return ""


def with_keep_or_drop(part: Part, operations: tuple[Operation, ...]) -> Part | None:
    """Return the part with the operations applied to its dice: `(4d6)kh3` keeps dice, not totals."""
    if isinstance(part, Term) and part.sides and part.sign > 0:
        kept = Operation("k", (Pick("h" if part.keep > 0 else "l", abs(part.keep)),))
        return replace(part, keep=0, operations=(*([kept] if part.keep else part.operations), *operations))
    if isinstance(part, Group) and part.sign > 0:
        lone = len(part.members) == 1 == len(part.members[0].terms) and not part.operations
        inner = part.pool or (part.members[0].terms[0] if lone else None)
        return (inner and with_keep_or_drop(inner, operations)) or replace(
            part, operations=(*part.operations, *operations)
        )
    return None


def _parse_operation(found: re.Match[str], sides: int) -> tuple[Verb, Pick]:
    """Return any spelling of an operation as a verb and a pick, in Avrae's terms."""
    word, *rest = (part.lower() for part in found.groups() if part)
    if not rest:
        if word in ("e", "ie", "!"):
            return "e", Pick("", sides)
        word, rest = word[0], [word[1:] or "h", "1"]
    how, number = "".join(rest[:-1]), int(rest[-1])
    how = how or {"d": "l", "r": "<=", "ir": "<=", "ie": ">="}.get(word, "")
    number += {"<=": 1, ">=": -1}.get(how, 0)
    verb = {"d": "p", "r": "ro", "ir": "rr", "ie": "e", "!": "e", "min": "mi", "max": "ma"}.get(word, word)
    return cast(Verb, verb), Pick(cast(Any, how.rstrip("=")), max(number, 0))


def _with_advantage(formula: Formula, advantage: int, lone: Term) -> Formula:
    """Return the formula with `lone` rolled again, keeping the best or the worst."""
    count = 1 + abs(advantage)

    def changed(part: Part) -> Part:
        match part:
            case Term() if part is lone:
                if part.operations:
                    kept = Operation("k", (Pick("h" if advantage > 0 else "l", 1),))
                    return replace(part, count=count, operations=(*part.operations, kept))
                return replace(part, count=count, keep=1 if advantage > 0 else -1)
            case Group():
                return replace(part, members=tuple(_with_advantage(member, advantage, lone) for member in part.members))
            case Pair():
                return replace(
                    part,
                    left=_with_advantage(part.left, advantage, lone),
                    right=_with_advantage(part.right, advantage, lone),
                )
        return part

    return Formula(tuple(map(changed, formula.terms)))


class Reading(NamedTuple):
    """A roll that has been read, and is not yet checked."""

    parser: Parser
    tree: Formula
    times: int
    reason: str


def read(text: str, kind: type[Parser] = Parser) -> Reading:
    """Read a roll with its repeats, advantage and reason. `kind` reads the sums in it."""
    if len(text) > limits.FORMULA:
        raise refusals.TooLong(limit=limits.FORMULA, text=text[:20] + "…")
    parser = kind(text)
    if block := _STAT_BLOCK.match(parser.plain):
        parser = kind(block[1] + parser.text[block.end() :])
    before = parser.take(_BEFORE)
    assert before
    parser.advantage, times = _ADVANTAGES[before[1].lower()] if before[1] else 0, int(before[2] or 1)
    if re.match(r"[-+] ?d[0-9%]", parser.plain[parser.at :], re.IGNORECASE):
        parser.doubts["sign"] = None
    tree = Parser.comparison(parser, 0)  # in which `and` and `or` start a reason
    reason, parser.typed = parser.reason(), text
    return Reading(parser, tree, times, reason)


def checked(reading: Reading) -> Formula:
    """Return the roll with its advantage applied, or refuse it if it is too large."""
    (parser, formula, times, reason), text = reading, reading.parser.typed
    doubts = dict(parser.doubts)
    if parser.advantage:
        lone = (leaf for leaf in formula.leaves() if leaf.sides and leaf.count == 1 and not leaf.keep)
        plain = (leaf for leaf in lone if all(each.verb in ("ro", "rr", "mi", "ma") for each in leaf.operations))
        if (die := min(plain, key=lambda leaf: leaf.sides != 20, default=None)) is None:
            raise refusals.NoLoneDie(text=text)
        formula = _with_advantage(formula, parser.advantage, die)
    if not 1 <= times <= limits.REPEATS:
        raise refusals.TooManyRepeats(limit=limits.REPEATS)
    if formula.dice * times > limits.DICE:
        raise refusals.TooManyDice(limit=limits.DICE)
    if _ignored_word(text, replace(formula, reason=reason)) or re.match(r"\(?[x×] ?[0-9]", reason):
        doubts["words"] = None
    return Formula(formula.terms, times, reason, tuple(doubts))


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    return checked(read(text))


def single(text: str, formula: Formula) -> Formula:
    """Return a formula for where there is room for one total only, and no remark on how it was read."""
    if formula.times > 1:
        raise refusals.RepeatsElsewhere(text=text)
    if "words" in formula.doubts and (word := _ignored_word(text, formula)):
        raise refusals.IdleWord(text=text, rest=word)
    return formula


def parse_single(text: str) -> Formula:
    return single(text, parse(text))
