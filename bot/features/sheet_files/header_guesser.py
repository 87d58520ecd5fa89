"""Headings that may mean something else in a file that was not made for us. What is under them decides."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.features.sheet_files import cells
from bot.features.sheet_files.headings import ATTACK_WORDS, CURRENT, KIND, NAME_WORDS, NPC, TYPE_WORDS, Headings, key
from bot.text import terms
from bot.text.synonyms import SYNONYMS, any_of
from rules.names import fold

Below = Callable[[int], Iterable[str]]
LEFT_OUT = "-"
_NAME, _ATTACK = SYNONYMS.pattern("heading_words.name"), SYNONYMS.pattern("heading_words.attack")
_CHARACTER = re.compile(f"(?:{_NAME} )?{SYNONYMS.pattern('heading_words.character')}(?: {_NAME})?")
_REACH = re.compile(f"(?:{_ATTACK} )?{SYNONYMS.pattern('heading_words.melee', 'heading_words.ranged')}(?: {_ATTACK})?")
# Beside a type of damage, it says melee or ranged.
_ATTACK_TYPE = re.compile(rf"\w+ {any_of(TYPE_WORDS)}|{any_of(TYPE_WORDS)} \w+")
_MEAN = SYNONYMS.words("heading_words.mean")
_CREATURES = tuple(SYNONYMS.words("cells.creatures"))


def _filled(below: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(below) if not cells.is_empty(text)]


def _numbers(found: Sequence[str]) -> bool:
    return bool(found) and all(re.match(r"[-+−]?[0-9]+(?: |\(|$)", text) for text in found)


def _is_kind(words: Headings, text: str) -> bool:
    """Whether the text names a game or a kind of sheet. What a GM calls a kind may be a flag to the rules."""
    if words.has_authors and words.game_named(cells.unguard(text)[0]):
        return True
    field = words.sheet_fields.get(key(text))
    return key(text) in words.sheet_kinds or any(field in words.distinctive_fields(kind) for kind in words.games.sheets)


class HeaderGuesser:
    """Guesses what a header's ambiguous headings mean, from the other headings and the cells below."""

    def __init__(self, words: Headings, texts: Sequence[str], below: Below) -> None:
        self._words, self._texts, self._below = words, texts, below
        self._gear = [words.gear_headings.get(text) for text in texts]
        named = [at for at, text in enumerate(texts) if words.sheet_fields.get(text) == "name"]
        subjects = (at for at, text in enumerate(texts) if text in words.subjects and not self._flags(at))
        self._name = min(named, key=lambda at: texts[at] not in NAME_WORDS, default=next(subjects, None))
        # Beside `Character`, a plain `Name` is the player's.
        self.passed_over: int | None = None
        played = next((at for at in named if _CHARACTER.fullmatch(texts[at])), None)
        if self._name is not None and played is not None and texts[played] != texts[self._name]:
            found = _filled(below(played))
            if len(found) >= len(_filled(below(self._name))) and not any(map(cells.is_flag, found)):
                self._name, self.passed_over = played, self._name

    def _flags(self, at: int) -> bool:
        found = _filled(self._below(at))
        return self._words.sheet_fields.get(self._texts[at]) == NPC and all(
            cells.is_flag(text) or key(text) in self._words.roles for text in found
        )

    def _has(self, field: str) -> bool:
        return any(
            self._words.gear_field(text) == field or (gear and gear[1] == field)
            for text, gear in zip(self._texts, self._gear, strict=True)
        )

    def _describes_attack(self, text: str) -> bool:
        return text in self._words.attack_headings and bool(_ATTACK_TYPE.fullmatch(text))

    def _is_type(self, text: str) -> bool:
        return self._words.gear_field(text) == "type" or self._words.gear_headings.get(text) == ("weapon", "type")

    def meaning(self, at: int) -> str:
        """Return what a column holds: a sheet's field, a gear's heading, `LEFT_OUT`, or "" for its usual sense."""
        words, text = self._words, self._texts[at]
        field, gear = words.sheet_fields.get(text), self._gear[at]
        if at == self._name:
            return "name"
        if field == "name":
            return "" if self._name is not None and text == self._texts[self._name] else LEFT_OUT
        if field == KIND or words.gear_fields.get("weapon", {}).get(text) == "type":
            return self._type(at)
        if field in words.health:
            return self._health(at)
        if self._describes_attack(text):
            return LEFT_OUT if any(self._is_type(other) for other in self._texts if other != text) else ""
        if field == "portrait" and text != "portrait":
            return "" if all("://" in each for each in _filled(self._below(at))) else LEFT_OUT
        if field == NPC and not self._flags(at) and text != NPC:
            return LEFT_OUT
        needed = words.required(words.gear[gear[0]]) - {"name"} if gear and gear[1] == "name" else set()
        if gear and gear[0] != "weapon" and not all(map(self._has, needed)):
            return LEFT_OUT  # it only describes the creature
        if (rest := [word for word in text.split() if word not in _MEAN]) != text.split():
            plain = words.sheet_fields.get(" ".join(rest))
            return "hp" if plain == "hp" and "hp" not in map(words.sheet_fields.get, self._texts) else ""
        if _REACH.fullmatch(text) and "damage" in map(words.gear_field, self._texts[at + 1 : at + 2]):
            found = _filled(self._below(at))
            if found and not any(map(cells.is_flag, found)) and ("weapon", "name") not in self._gear:
                return "weapon"
        if gear and gear[1] == "name" and gear[0] != "item" and _numbers(_filled(self._below(at))):
            return "" if all(map(self._has, needed or {""})) else LEFT_OUT
        if words.derived_fields.get(text) == "attack" or text in ATTACK_WORDS:
            found = _filled(self._below(at))
            bonus = _numbers(found) and self._texts.count(text) == 1  # a sheet has only one
            if found and not bonus and self._has("damage") and ("weapon", "name") not in self._gear:
                return "weapon"
        return ""

    def _type(self, at: int) -> str:
        """Return what a `Type` column holds: the sheet's kind, who is an NPC, a type of damage, or nothing of use."""
        words, text, found = self._words, self._texts[at], _filled(self._below(at))
        if found and {*map(key, found)} <= words.roles.keys():
            return NPC
        kinds = [_is_kind(words, each) for each in found]
        if words.sheet_fields.get(text) == KIND:
            return KIND if all(kinds) or (text == KIND and any(kinds)) else LEFT_OUT
        if kinds and all(kinds):
            return KIND
        if text not in TYPE_WORDS or not found:
            return ""
        types = [other for other in self._texts if self._is_type(other) and not self._describes_attack(other)]
        # One type for each weapon: a plain `Type` beyond that is about something else.
        spare = len(types) > max(self._gear.count(("weapon", "name")), 1) and any(
            other not in TYPE_WORDS for other in types
        )
        if spare or not (self._has("damage") or ("weapon", "name") in self._gear):
            return LEFT_OUT
        if any(terms.damage_type(words.t, each) in terms.TYPES for each in found):
            return ""
        beside = at and (
            self._gear[at - 1] or words.gear_field(self._texts[at - 1]) in words.gear_fields["weapon"].values()
        )
        return "" if beside and not any(fold(each).startswith(_CREATURES) for each in found) else LEFT_OUT

    def _health(self, at: int) -> str:
        """Return `CURRENT` for a plain `HP` beside a maximum, and otherwise ""."""
        field = self._words.sheet_fields[self._texts[at]]

        def is_maximum(text: str) -> bool:
            return self._words.sheet_fields.get(text) == field and bool(re.search("max|tota", text))

        return CURRENT if not is_maximum(self._texts[at]) and any(map(is_maximum, self._texts)) else ""
