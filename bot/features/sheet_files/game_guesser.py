"""Which game each row of a table is for. That comes first, since an author's names decide what the headings mean."""

import re
from collections.abc import Collection, Mapping, Sequence

from bot.features.sheet_files import cells, columns, notes
from bot.features.sheet_files.drafts import Cell, Findings, Place
from bot.features.sheet_files.headings import BOOKKEEPING, CURRENT, GAME, KIND, TYPE_WORDS, Headings, key
from bot.features.sheet_files.rulesets import PLAIN, Ruleset
from rules.names import fold, loose
from rules.sheet import COMMON_BLANKS

Games = tuple[str, ...]  # one id; several where the row leaves a doubt; none where no game has an author's names
MOST_NAMING = 3  # columns that are searched for a game's name
_COMMON = {"name", "hp", CURRENT, *BOOKKEEPING, *(blank.name for blank in COMMON_BLANKS)}
_TITLE = -1  # stands for a column, where the heading of a TOML table names a kind
_REMARK = re.compile(r"\([^()]*\)|[*:.]\s*$")


def _cell(row: Sequence[str], at: int) -> Cell:
    text, literal = cells.unguard(row[at][:100] if at < len(row) else "")
    return Cell(text if literal or not cells.is_empty(text) else "", Place(), literal)


class GameGuesser:
    """Tells a row's game by a cell that names it, else by the columns that it fills, else by the campaign."""

    def __init__(self, words: Headings, headings: Sequence[str], findings: Findings) -> None:
        self._words, self._headings, self._findings = words, headings, findings
        self._texts = texts = [columns.heading_key(words, heading) for heading in headings]
        self._fields = fields = [words.sheet_fields.get(text) or words.derived_fields.get(text, "") for text in texts]
        self.claimed = {system: self._claimed(game) if game.names else {} for system, game in words.rulesets.items()}
        self.authored = {at for claimed in self.claimed.values() for at in claimed}
        names = (at for at, heading in enumerate(headings) if columns.is_name(words, heading))
        self._name = min(names, key=lambda at: (at in self.authored, fields[at] != "name"), default=None)
        self._games = [at for at, field in enumerate(fields) if field == GAME][:MOST_NAMING]
        self._kinds = [at for at, field in enumerate(fields) if field == KIND or texts[at] in TYPE_WORDS][:MOST_NAMING]
        self._shared = {  # any game can read these
            at
            for at, text in enumerate(texts)
            if fields[at] in _COMMON or text in words.gear_headings or words.gear_field(text)
        }

    def _claimed(self, game: Ruleset) -> dict[int, str]:
        """Return the columns that hold the author's names. Of two called `damage`, one after gear is the gear's."""
        words, texts = self._words, self._texts
        found = {at: field for at, heading in enumerate(self._headings) if (field := game.field(heading))}
        for at in [at for at in found if at and at - 1 not in found and texts[at - 1] in words.gear_headings]:
            if words.gear_field(texts[at]) and [*found.values()].count(found[at]) > 1:
                del found[at]
        for at in (at for at, heading in enumerate(self._headings) if not heading.startswith(PLAIN)):
            if at not in found and (field := self._spelt_otherwise(game, at)) and field not in found.values():
                found[at] = field
        return found

    def _spelt_otherwise(self, game: Ruleset, at: int) -> str:
        """Return the author's field for `Strength (STR)`, `MagicPower`, or `Lvl` where a stat is called `level`."""
        bare, usual = _REMARK.sub("", self._headings[at][:80]), self._fields[at]
        if found := game.field(bare):
            return found
        if usual:
            return "" if usual in _COMMON else game.field(usual)
        known = self._texts[at] in self._words.every or self._texts[at] in self._words.qualified
        return "" if known else game.run_together.get(loose(bare), "")

    def name(self, row: Sequence[str]) -> str:
        return "" if self._name is None else _cell(row, self._name).text

    def stated(self, row: Sequence[str], title: str = "") -> Games:
        """Return the game that the row names, by itself or by one of its kinds. `title` heads its TOML table."""
        words = self._words
        if named := next(filter(None, (words.game_named(_cell(row, at).text) for at in self._games)), ""):
            return (named,)
        for text in (title, *(_cell(row, at).text for at in self._kinds)) if words.has_authors else ():
            if named := words.game_of(fold(text[:80])) or words.game_named(text):
                return (named,)
        return ()

    def guessed(self, row: Sequence[str], title: str = "") -> Games:
        """Return the games that the row's figures point to. Of several, its sheet's own wins, then the last played."""
        words, name = self._words, self.name(row)
        if not words.has_authors:
            return ()
        texts = {_TITLE: title} | {at: _cell(row, at).text for at in self._kinds}
        kinds = {at: words.sheet_kinds.get(key(text), "") for at, text in texts.items()}
        hints, held = {at: words.game_of(kind) for at, kind in kinds.items()}, words.held.get(fold(name), ())
        own = [system for system, game in words.rulesets.items() if game.is_own]
        among = own if own and words.own_kinds.intersection(kinds.values()) else [*words.rulesets]
        every = range(len(self._fields))
        filled = {at: cell for at in every[: len(row)] if (cell := _cell(row, at)).text}
        for clues in ({at for at, cell in filled.items() if not cells.means_nothing(cell)}, filled):
            fitting = self._fitting(among, clues, hints, held)
            most = max(fitting.values(), default=0)
            among = (
                [each for each in fitting if each in held]
                or [each for each, n in fitting.items() if 2 * n >= most]
                or among
            )
            if len(among) == 1:
                return (among[0],)
        among = [*self._fitting(among, every, hints, ())] or among
        among = [words.last] if words.last in among else among
        if len(among) == 1:
            self._findings.assume(notes.GameAssumed(name=name[:40], text=words.rulesets[among[0]].title))
        return tuple(among)

    def _fitting(
        self, among: Sequence[str], clues: Collection[int], hints: Mapping[int, str], held: Collection[str]
    ) -> dict[str, int]:
        """Return how many of these columns are each game's own, but for a game that reads only part of another's."""
        claimed = {system: {at for at in self.claimed[system] if at in clues} for system in among}
        own = {}
        for system in among:
            hinted = {at for at, each in hints.items() if each == system}
            sure = bool(system in held or hinted or claimed[system])
            own[system] = claimed[system] | hinted | self._of_a_book(system, clues, claimed.values(), sure=sure)
        shared = self._shared.intersection(clues)
        read = {system: found | shared for system, found in own.items() if found or system in held}
        return {system: len(own[system]) for system in read if not any(read[system] < other for other in read.values())}

    def _of_a_book(self, system: str, clues: Collection[int], claimed: Collection[set[int]], *, sure: bool) -> set[int]:
        """Return the columns of a book's own blanks. Unless it is `sure`, a kind needs half of those that it requires.

        Where an author has all of them too, it needs the whole, and its book to be the last played.
        """
        words, found = self._words, set[int]()
        for form in words.rulesets[system].rules.sheets:
            usual = {blank.name for blank in form.BLANKS} - _COMMON
            if not (read := {at for at in clues if self._fields[at] in usual}):
                continue
            fields, needed = {self._fields[at] for at in read}, words.required(form) - _COMMON
            enough = 2 * len(needed & fields) >= len(needed) if needed else fields & words.distinctive_fields(form.KIND)
            outdone = any(read <= other for other in claimed) and not (needed <= fields and system == words.last)
            found |= read if sure or (enough and not outdone) else set()
        return found
