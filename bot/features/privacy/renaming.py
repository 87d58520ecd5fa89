"""What the names on a forgotten person's sheets become."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from bot.storage.records import Text
from bot.storage.text_fields import ANY_SHEET
from rules import limits
from rules.names import fold

ANON = "Anon"


class Renaming:
    """New names for a person's sheets and gear. Each changes alike everywhere, so undo's copies still match."""

    def __init__(
        self, person: Iterable[str], own: Collection[Text], npcs: Mapping[int, str], taken: Iterable[str]
    ) -> None:
        """`person` has their names and id, `own` the labels of their sheets, and `npcs` each NPC's name by number."""
        spelt = {re.escape(fold(name)) for name in person} - {""}
        names_the_person = re.compile(rf"(?<!\w)(?:{'|'.join(spelt)})(?!\w)").search
        named = sorted({(text.sheet or 0, str(text.value)) for text in own if text.kind == "sheet"})
        self.sheets = {number for number, _ in named}
        self._taken = {fold(name) for name in (*taken, *(name for _, name in named))}
        self._labels: dict[tuple[int | None, str], str] = {}  # by sheet and text
        for text in own:
            if text.residue is not None:
                self._labels[text.sheet, str(text.value)] = str(text.residue)
            elif (key := (text.sheet, str(text.value))) not in self._labels and names_the_person(fold(key[1])):
                self._labels[key] = self._claim_numbered(ANON)
        self._labels |= {(ANY_SHEET, key[1]): self._labels[key] for key in named if key in self._labels}
        # Their sheets become NPCs, so each needs a name that no NPC has.
        npc_named = {fold(name): number for number, name in npcs.items()}
        self._clashes = {
            (number, name): self._claim_numbered(name[: limits.NAME - 5].strip())
            for number, name in named
            if (number, name) not in self._labels and npc_named.get(fold(name), number) != number
        }

    @property
    def renamed(self) -> set[int]:
        """The sheets about which some name changes."""
        return {sheet for sheet, _ in (*self._labels, *self._clashes) if sheet is not None}

    def _claim_numbered(self, base: str) -> str:
        name = next(name for n in count(2) if fold(name := f"{base} {n}") not in self._taken)
        self._taken.add(fold(name))
        return name

    def new_name(self, kind: str, sheet: int | None, name: str) -> str:
        """Return what a name becomes, which is most often itself."""
        if kind == "sheet" and (sheet, name) in self._clashes:
            return self._clashes[sheet or 0, name]
        if (sheet, name) in self._labels:
            return self._labels[sheet, name]
        base, _, suffix = name.rpartition(" ")  # a unit may have a number after its sheet's name
        if self._labels.get((sheet, base), "").startswith(ANON):
            return f"{self._labels[sheet, base]} {suffix}"
        prefix, _, rest = name.partition(" ")  # and a key one word before its gear's
        if self._labels.get((sheet, rest), "").startswith(ANON):
            return f"{prefix} {self._labels[sheet, rest]}"
        return name
