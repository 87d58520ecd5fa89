"""An export's headings and values in its reader's language. A word is used only if an import reads it as the same."""

import re
from collections.abc import Iterable, Mapping

from bot.features.sheet_files import extras
from bot.features.sheet_files.headings import ABILITY, KIND, LABELS, NPC, OWNER, Headings, key
from bot.features.sheet_files.rulesets import PLAIN
from bot.text import terms
from bot.text.synonyms import first_synonym
from bot.text.translator import Translator
from rules.gear import Item
from rules.names import fold


class Wording:
    def __init__(self, t: Translator, words: Headings) -> None:
        self._t, self._words = t, words

    def _first(self, ours: str, others: Iterable[str], index: Mapping[str, object], meant: object) -> str:
        free = (each for each in others if not self._words.is_authored(each) and self._t.language != "en")
        return next((each for each in free if index.get(key(each)) == meant), ours)

    def word(self, table: str, ours: str) -> str:
        return ours if self._t.language == "en" else first_synonym(self._t, table, ours) or ours

    def field(self, name: str) -> str:
        """Return the heading of a sheet's own field. An author's is as they wrote it."""
        label = terms.plain(self._t, {**self._t.words.fields, **LABELS}, name)
        return name if self._words.is_authored(name) else self._first(name, [label], self._words.sheet_fields, name)

    def rack(self, kind: str) -> str:
        if kind in extras.FIELDS:
            return self._unless_taken(kind, self.word("heading_words", kind))
        if kind == ABILITY or kind not in self._words.gear_kinds.values():
            return self._unless_taken(
                kind,
                self.word("qualifiers", Item.KIND) if kind == ABILITY else self.word("qualifiers", kind),
                Item.KIND,
            )
        return self._first(kind, [terms.plain(self._t, self._t.words.kinds, kind)], self._words.gear_kinds, kind)

    def _unless_taken(self, ours: str, word: str, *untranslated: str) -> str:
        return ours if self._words.is_authored(word) or word in untranslated else word

    def gear_field(self, kind: str, name: str) -> str:
        if kind in extras.FIELDS:
            return self.word("heading_words", name)
        labels = [terms.plain(self._t, terms.fields_of(self._t, kind), name), self.word("qualified_headings", name)]
        return self._first(name, labels, self._words.all_fields[kind], name)

    def column(self, ours: str, rack: str, kind: str, name: str) -> str:
        """Return the heading of a field of gear, of a note or of a counter."""
        if self._t.language == "en" or ours.startswith(PLAIN):
            return ours
        alone = name == "name" and kind not in extras.FIELDS
        theirs = self.rack(rack) if alone else f"{self.rack(rack)} {self.gear_field(kind, name).lower()}"
        theirs = theirs[0].upper() + theirs[1:]
        if kind in extras.FIELDS:
            return theirs if extras.column(self._words, theirs) == (kind, name) else ours
        own = key(theirs) in self._words.sheet_fields
        return (
            ours
            if own
            else self._first(ours, [theirs], self._words.qualified | self._words.gear_headings, (kind, name))
        )

    def value(self, name: str, held: str) -> str:
        """Return a value that is one of the rules' own words in the reader's language, and any other as it is."""
        t, words = self._t, self._words
        if name == OWNER:
            return t("NPC") if held == NPC and t.language != "en" else held
        if name == KIND:
            return self._first(held, [terms.plain(t, t.words.kinds, held)], words.sheet_kinds, held)
        if name == "last_weapon":
            return terms.plain(t, t.words.gear, held)
        if name in words.choices:
            return self._first(held, [terms.plain(t, t.words.choices, held)], words.choices[name], held)
        if name in ("type", "covers", "resist", "weak", "immune"):
            return ", ".join(terms.plain(t, terms.TYPES, each) for each in held.split(", "))
        return held


def as_key(heading: str) -> str:
    """Return a heading as a TOML key that needs no quotes."""
    return re.sub(r"\W+", "_", fold(heading)).strip("_")
