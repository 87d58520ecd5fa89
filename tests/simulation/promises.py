"""What the text of a request promises, read back from the screen and held against what happened."""

import re
from collections import Counter, defaultdict

from bot.narration.changes import label, value
from bot.text.markup import bold, unescaped
from bot.text.terms import recognise
from tests.simulation.figures import OWN

NUMBER = r"−?\d+(?:[.,]\d+)?"
TOTALS = ("hp_left", "max_hp", "shield_left")
IN_TOTALS = ("hp", "hp_lost", "hp_change", "shield_lost")  # shown only by the totals that they give


def _numbers(text):
    return [float(found.replace("−", "-").replace(",", ".")) for found in re.findall(NUMBER, text)]


def _bold(t, text):
    """The names in it, as the rules have them."""
    words = {**t.words.gear, **t.words.conditions}
    return [recognise(t, words, unescaped(name)) for name in re.findall(r"\*\*(.+?)\*\*", text)]


class Promise:
    """The lines of one or more requests, added up. A pool is promised by its difference, all else by its new value."""

    def __init__(self, t, texts):
        self.t, self.text = t, "\n".join(texts)
        self.added, self.removed, self.lines = [], [], []
        self.deletions = sum("🗑️" in text for text in texts)
        colon = t.pair("", "")
        for line in self.text.splitlines():
            if "➕" in line:
                self.added.append((_bold(t, line.partition("➕")[2])[0], line.partition("➕")[2]))
            elif "➖" in line:
                self.removed.append(_bold(t, line)[-1])
            elif colon in line.partition("→")[0] and "→" in line:
                head, _, new = line.partition(" → ")
                *names, field = head.split(" · ")
                field, _, old = field.partition(colon)
                self.lines.append(((*_bold(t, " ".join(names)), OWN)[len(names) - 1], field, old, new))

    def broken_by(self, changes):
        """Yields each difference between the promise and the changes, which are pairs of `Figures`."""
        kept = [(before, after) for before, after in changes if after]
        if len(changes) - len(kept) != self.deletions:
            yield f"{len(changes) - len(kept)} sheets were deleted"
        elif not self.deletions:
            yield from self._gear(kept)
            yield from self._fields(kept)

    def broken_by_joining(self, joined):
        if sorted(name for name, _ in self.added) != sorted(joined.gear):
            yield f"it joined with {sorted(joined.gear)}"
        hp = self.t("{hp}/{max} HP", hp=self.t.number(joined.sheet.hp), max=joined.sheet.max_hp)
        own = next((line for line in self.text.splitlines() if line.startswith(hp)), None)
        yield from self._filled_in(joined, OWN, own) if own else [f"it joined with {hp}"]
        for name, line in self.added:
            yield from self._filled_in(joined, name, line)

    def _filled_in(self, figures, piece, line):
        """Each `Field: value` of the line must be the piece's own."""
        for (name, field), held in figures.fields.items():
            start = self.t.pair(label(self.t, figures.kinds[name], field), "")
            said = [part for part in line.split(" · ") if name == piece and part.startswith(start)]
            if said and said != [start + value(self.t, field, held)]:
                yield f"{piece} {field} is {held}"

    def _gear(self, changes):
        came = Counter(name for before, after in changes for name in after.gear - before.gear)
        went = Counter(name for before, after in changes for name in before.gear - after.gear)
        added, removed = Counter(name for name, _ in self.added), Counter(self.removed)
        if (came - went, went - came) != (added - removed, removed - added):
            yield f"{[*came]} came and {[*went]} went"
        for name, line in self.added:
            wrong = [list(self._filled_in(after, name, line)) for _, after in changes if name in after.gear]
            yield from min(wrong, key=len, default=())

    def _fields(self, changes):
        pools, written = defaultdict(float), Counter()
        gear = {name for pair in changes for figures in pair for name in figures.gear}
        for before, after in changes:
            for key in before.fields.keys() & after.fields.keys():
                old, new, (piece, field) = before.fields[key], after.fields[key], key
                where = piece, label(self.t, after.kinds[piece], field)
                if piece == OWN and field in IN_TOTALS:
                    continue
                if (key in before.losses or field in TOTALS) and not isinstance(old, bool):
                    pools[where] += new - old
                elif old != new:
                    written[*where, value(self.t, field, new)] += 1
            for name, level in after.sheet.added_counters.items():
                written[OWN, bold(name), self.t.number(level)] += before.sheet.added_counters.get(name, level) != level
            if before.shield != after.shield:  # what is left of a new shield goes without saying
                pools.pop((OWN, label(self.t, "", "shield_left")), None)
        least, most, said = defaultdict(float), defaultdict(float), Counter()
        for name, field, old, new in self.lines:
            where = name if name in gear else OWN, field
            if where in pools:
                least[where] += _numbers(new)[0] - _numbers(old)[0]
                most[where] += _numbers(new)[-1] - _numbers(old)[0]
            elif field != label(self.t, "", "shield_left") and name not in self.removed:
                said[*where, new] += 1
        for where, moved in pools.items():
            if not least[where] - 0.001 <= moved <= most[where] + 0.001:
                yield f"{' '.join(where).strip()} moved by {moved:g}"
        if said != +written:
            yield f"it wrote {[*written - said]} in place of {[*said - written]}"
