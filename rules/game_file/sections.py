"""Reading the values of one table of a game file. A mistake is noted, and reading goes on."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from rules import limits, refusals
from rules.dice.game_notation import parse_game_formula, require_known
from rules.dice.named import GameFormula
from rules.game_file import mistakes
from rules.game_file.mistakes import Mistake, Path
from rules.names import identifier, valid_name
from rules.refusal import Refusal

V = TypeVar("V", bound=str)
# Where a key belongs that is found under another heading.
_HOMES = {
    **dict.fromkeys(("hp", "ac"), "[figures]"),
    **dict.fromkeys(("down", "dies_at"), "[health]"),
    **dict.fromkeys(("order", "initiative"), "[turns]"),
    **dict.fromkeys(("attack", "defence"), "[rolls]"),
    **dict.fromkeys(("on", "when", "damage", "backlash", "earns"), "[[results]]"),
}
_AT_THE_TOP = ("based_on", "better")


def dotted(path: Path) -> str:
    """Return a path as the key that `/game set` takes. A place in a list counts from 1."""
    return ".".join(str(key + 1) if isinstance(key, int) else identifier(key) for key in path)


class Section:
    """A table, whose keys are found whatever their case and accents."""

    def __init__(self, values: Mapping[str, Any], path: Path, found: list[Mistake]) -> None:
        self.path, self.found = path, found
        self.typed: dict[str, str] = {}  # each key as it was typed, by its identifier
        self.values: dict[str, Any] = {}
        for key, value in values.items():
            if (name := identifier(key)) in self.values:
                found.append(Mistake((*path, key), mistakes.NameUsedTwice(text=key[: limits.NAME])))
            self.typed[name], self.values[name] = key, value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def lacks(self, key: str) -> bool:
        return not str(self.values.get(key, "")).strip()

    def path_of(self, key: str) -> Path:
        return (*self.path, self.typed[key]) if key in self.typed else self.path

    def note(self, key: str, cause: Refusal) -> None:
        self.found.append(Mistake(self.path_of(key), cause))

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Note a refusal as a mistake at this key."""
        try:
            yield
        except Refusal as cause:
            self.note(key, cause)

    def allow(self, keys: Collection[str]) -> None:
        """Note each other key as a mistake, with the nearest right one."""
        others = [key for key in self.values if key not in keys]
        for key in others[: limits.MISTAKES]:
            text, nearest = self.typed[key][: limits.NAME], get_close_matches(key[: limits.NAME], keys, n=1)
            if key in _AT_THE_TOP:
                self.note(key, mistakes.KeyBelongsAtTop(text=text))
            elif key in _HOMES and _HOMES[key].strip("[]") not in self.path:
                self.note(key, mistakes.MisplacedKey(text=text, first=_HOMES[key]))
            elif nearest:
                self.note(key, mistakes.MisspeltKey(text=text, first=nearest[0]))
            else:
                self.note(key, mistakes.UnknownKey(text=text, keys=list(keys)))
        for key in others:
            del self.values[key]

    def limit(self, most: int) -> None:
        if len(self.values) > most:
            self.note(list(self.values)[most], mistakes.TooManyEntries(field=dotted(self.path), limit=most))
            self.values = dict(list(self.values.items())[:most])

    def _value(self, key: str, kinds: tuple[type, ...], example: str) -> Any:
        if key in self.values and type(self.values[key]) not in kinds:
            typed = self.typed[key][: limits.NAME]
            self.note(key, mistakes.WrongValue(field=typed, example=example.replace("KEY", typed)))
            return None
        return self.values.get(key)

    def table(self, key: str) -> "Section":
        path = (*self.path, self.typed.get(key, key))
        return Section(self._value(key, (dict,), f"[{dotted(path)}]") or {}, path, self.found)

    def tables(self, key: str, most: int) -> list["Section"]:
        """Return the tables of a list such as `[[results]]`. One table alone stands for a list of it."""
        listed = self._value(key, (list, dict), "[[KEY]]") or []
        if isinstance(listed, dict):
            return [self.table(key)]
        if not all(isinstance(each, dict) for each in listed):
            self.note(key, mistakes.WrongValue(field=key, example=f"[[{key}]]"))
            return []
        if len(listed) > most:
            self.found.append(Mistake((*self.path_of(key), most), mistakes.TooManyEntries(field=key, limit=most)))
        return [Section(each, (*self.path_of(key), at), self.found) for at, each in enumerate(listed[:most])]

    def text(self, key: str) -> str:
        value = self._value(key, (str, int, float), 'KEY = "…"')
        return "" if value is None else str(value).strip()

    def name(self, key: str) -> str:
        with self.at(key):
            return valid_name(typed) if (typed := self.text(key)) else ""
        return ""

    def words(self, key: str) -> list[str]:
        """Return a list of words, or those of a text with commas."""
        value = self._value(key, (str, list), 'KEY = ["…", "…"]') or []
        words = value.split(",") if isinstance(value, str) else map(str, value)
        if len(found := [word.strip()[: limits.NOTE] for word in words if word.strip()]) > limits.GEAR:
            self.note(key, mistakes.TooManyEntries(field=key, limit=limits.GEAR))
        return found[: limits.GEAR]

    def flag(self, key: str) -> bool:
        return bool(self._value(key, (bool,), "KEY = true"))

    def whole(self, key: str, low: int = -limits.QUANTITY, high: int = limits.QUANTITY) -> int | None:
        """Return a whole number, which may be written in quotation marks as a formula is."""
        value = self._value(key, (int, str, float), "KEY = 2")
        if value is None:
            return None
        field, digits = self.typed[key][: limits.NAME], str(value).strip().replace("−", "-").removesuffix(".0")
        if not re.fullmatch("[-+]?[0-9]{1,20}", digits):
            self.note(key, refusals.NotWhole(field=field, text=digits[: limits.NAME]))
        elif not low <= int(digits) <= high:
            self.note(key, refusals.OutOfRange(field=field, low=low, high=high))
        else:
            return int(digits)
        return None

    def choice(self, key: str, choices: Sequence[V]) -> V:
        """Return one of the choices, by default the first."""
        typed = self.text(key)
        if (chosen := next((each for each in choices if each == identifier(typed)), None)) is None and typed:
            self.note(key, refusals.BadChoice(field=key, text=typed[: limits.NAME], choices=list(choices)))
        return chosen or choices[0]

    def formula(self, key: str, known: Collection[str], *, dice: bool = True) -> GameFormula | None:
        if len(self.found) < limits.MISTAKES and self._value(key, (str, int, float), 'KEY = "…"') is not None:
            with self.at(key):
                return require_known(parse_game_formula(self.text(key), dotted(self.path_of(key))), known, dice=dice)
        return None
