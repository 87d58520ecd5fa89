"""The digest of a step: blow by blow while that fits, and otherwise summed up by target."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice, takewhile

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import Role, health
from bot.narration.events import Published
from bot.narration.narration import narrate, tell, teller_of, words_of
from bot.narration.tallies import name_ranges, target_rows
from bot.text import prose, terms
from bot.text.markup import bold, dotted, escape, quoted, size, small
from bot.text.translator import Translator
from rules import event_types as ev
from rules.views import Report

MOST_REPORTS = 250  # more than this are summed up without first being told, to see whether they fit
MANY_RESULTS = 8  # in a row; past this, like ones share a line
VOLLEY_WORKING = 4  # lines of dice under a blow on several targets
# A summary tells these however long it gets.
_VITAL = (
    *(
        ev.Dying,
        ev.Died,
        ev.Disabled,
        ev.Beaten,
        ev.FormulaBroke,
        ev.Recovered,
        ev.Spared,
        ev.Succumbed,
        ev.Fled,
        ev.Surrendered,
        ev.Mishap,
    ),
    *(ev.ConditionAdded, ev.ConditionEnded, ev.Revealed, ev.Thwarted, ev.RoundOpened, ev.Ended),
)


@dataclass(frozen=True)
class Paragraph:
    """One headline with what goes under it. It tells an event, several like ones, or a list of targets."""

    head: str
    report: Report | None = None  # whose prose, reason and role it has
    health: str = ""  # of the unit that the event befell
    rows: Sequence[str] = ()
    working: Sequence[str] = ()

    @property
    def words(self) -> str:
        """The report's prose, as a quote."""
        return quoted(prose.for_discord(words_of(self.report))) if self.report else ""

    @property
    def reason(self) -> str:
        return quoted(escape(self.report.read(ev.Prose).reason or "")) if self.report else ""


@dataclass(frozen=True)
class _Entry:
    """A report, with the change of health that it caused."""

    report: Report
    health: Report | None = None


@dataclass
class _Group:
    """Events that read the same but for their unit, or the same event several times."""

    entries: list[_Entry]
    working: Sequence[str]  # empty unless they share it
    times: int = 1


def speaks(report: Report) -> bool:
    """Return whether the event carries a post: prose, inline dice or a picture."""
    published = report.read(Published)
    return bool((report.read(ev.Prose).say or "").strip() or published.rolls or published.image)


def _has_words(report: Report) -> bool:
    words = report.read(ev.Prose)
    return bool(words.say or words.reason)


def _players_first(entry: _Entry) -> tuple[bool, int, str]:
    """Return a sort key: players' units first, then by name, with `Drone 2` before `Drone 10`."""
    unit = entry.report.unit
    return (not unit.players, len(unit.name), unit.name) if unit else (True, 0, "")


def _entries(reports: Iterable[Report]) -> list[_Entry]:
    entries: list[_Entry] = []
    subject = None
    for report in reports:
        if report.is_a(ev.HealthChanged) and report.unit and report.unit.id == subject:
            entries[-1], subject = _Entry(entries[-1].report, report), None
        else:
            entries.append(_Entry(report))
            subject = who.id if (who := report.target or report.unit) else None
    return entries


@dataclass(frozen=True)
class Digest:
    """A writer that puts one step's reports into paragraphs, in time linear in their number."""

    t: Translator
    game: GamePresenter
    actor: int | None
    people: Mapping[int, str] | None = None
    _: KW_ONLY
    with_working: bool = True

    def paragraphs(self, reports: Sequence[Report], room: int) -> list[Paragraph]:
        """Return about `room` characters at most, beside prose and the events that are never left out."""
        if (whole := self._in_full(reports, room)) is not None:
            return whole
        rounds = self._rounds(reports)
        told, share, note_at = list[Paragraph](), room // len(rounds), 0
        for part in rounds:
            whole = self._in_full(part, share) if len(rounds) > 1 else None
            told += whole or self._summed_up(part, share)
            note_at = note_at if whole else len(told)
        note = Paragraph(small(self.t("This is a summary. `/log export` has the details and the rolls.")))
        return [*told[:note_at], *([note] if note_at else []), *told[note_at:]]

    def _rounds(self, reports: Sequence[Report]) -> list[list[Report]]:
        """Cut the reports where a chapter opens, and leave out the declarations that have since been played."""
        rounds: list[list[Report]] = [[]]
        for report in reports:
            if teller_of(self.game, report).chapter:
                rounds[-1] = [r for r in rounds[-1] if teller_of(self.game, r).role is not Role.INTENT or _has_words(r)]
                rounds.append([])
            rounds[-1].append(report)
        return [part for part in rounds if part]

    def _size(self, paragraph: Paragraph) -> int:
        shown = (paragraph.head, paragraph.health, *paragraph.rows, *(paragraph.working if self.with_working else ()))
        return sum(size(line) + 4 for line in shown if line)

    def _in_full(self, reports: Sequence[Report], room: int) -> list[Paragraph] | None:
        """Return every event's paragraph, or None as soon as it is clear that they do not fit."""
        if len(reports) > MOST_REPORTS:
            return None
        told = []
        for paragraph in self._blow_by_blow(_entries(reports)):
            told.append(paragraph)
            if (room := room - self._size(paragraph)) < 0 and len(told) > 1:
                return None
        return told

    def _blow_by_blow(self, entries: Sequence[_Entry]) -> Iterator[Paragraph]:
        at = 0
        while at < len(entries):
            blows, results = self._volley_at(entries, at)
            if len(blows) > 1:
                yield self._volley(blows)
                yield from (
                    paragraph for group in self._grouped(results) for paragraph in self._group_paragraphs(group)
                )
                at += len(blows) + len(results)
            elif len(results := [*takewhile(self._is_result, islice(entries, at, None))]) > MANY_RESULTS:
                yield from (
                    paragraph for group in self._grouped(results) for paragraph in self._group_paragraphs(group)
                )
                at += len(results)
            else:
                yield self._single(entries[at])
                at += 1

    def _is_result(self, entry: _Entry) -> bool:
        return teller_of(self.game, entry.report).role is Role.RESULT and not _has_words(entry.report)

    def _single(self, entry: _Entry) -> Paragraph:
        head, *working = tell(self.t, self.game, entry.report, self.actor, self.people)
        if entry.health is None:
            return Paragraph(head, entry.report, working=working)
        now = entry.health.read(ev.HealthChanged)
        return Paragraph(head, entry.report, health(self.t, now.kind, now.band, entry.health.facts), working=working)

    def _volley_at(self, entries: Sequence[_Entry], at: int) -> tuple[list[_Entry], list[_Entry]]:
        """Return the blow at index `at` as it fell on each of its targets, and its other results."""
        first, blows, results = entries[at].report, [entries[at]], list[_Entry]()
        if not (first.target and self.game.attacks.is_blow(first)):
            return blows, results
        struck = {first.target.id}
        for entry in (entries[later] for later in range(at + 1, len(entries))):
            report, target = entry.report, entry.report.target
            same_blow = target and target.id not in struck and self.game.attacks.same_blow(first, report)
            if target and same_blow and not _has_words(report):
                blows.append(entry)
                struck.add(target.id)
            elif self._is_result(entry):
                results.append(entry)
            else:
                break
        return blows, results

    def _volley(self, blows: Sequence[_Entry]) -> Paragraph:
        t, first = self.t, blows[0].report
        unit = bold(first.unit.name) if first.unit else ""
        head = t("{unit} attacks {count} targets", unit=unit, count=len(blows))
        if any(entry.report.read(ev.Blow).critical for entry in blows):
            head = t("Critical! {unit} attacks {count} targets", unit=unit, count=len(blows))
        rows = target_rows(t, self.game, (each for entry in blows for each in (entry.report, entry.health) if each))
        return Paragraph(
            f"⚔️ {head}", first, rows=rows, working=self._shared_working(blows) if self.with_working else ()
        )

    def _shared_working(self, blows: Sequence[_Entry]) -> list[str]:
        """Return each distinct line of dice once, after the names of its targets unless it holds for all."""
        targets = defaultdict[str, list[str]](list)
        for entry in blows:
            # Told as if it were the first, a target with nothing of its own adds no line.
            alone = replace(entry.report, facts=entry.report.facts | {"same_roll": None})
            for line in tell(self.t, self.game, alone, self.actor, self.people)[1:]:
                targets[line] += [alone.target.name] if alone.target else []
        shown = [
            line if len(names) == len(blows) else self.t.pair(terms.short_list(self.t, name_ranges(names)), line)
            for line, names in [*targets.items()][:VOLLEY_WORKING]
        ]
        return shown + [self.t("`/log export` has the other rolls.")] * (len(targets) > VOLLEY_WORKING)

    def _grouped(self, entries: Iterable[_Entry]) -> list[_Group]:
        """Group events that read the same but for their unit. Each unit's own events stay in their order."""
        latest, times = dict[object, _Entry](), Counter[object]()
        for entry in entries:
            report = entry.report
            same: object = (report.kind, report.unit, report.target, repr(report.facts), entry.health and id(entry))
            latest.pop(same, None)
            latest[same] = entry
            times[same] += 1
        groups: list[_Group] = []
        index_by_wording, index_by_unit = dict[object, int](), dict[int, int]()
        for same, entry in latest.items():
            told, unit = self._single(entry), entry.report.unit
            count = 1 if entry.report.is_a(*_VITAL) else times[same]
            nameless = told.head.replace(bold(unit.name), "", 1) if unit else None
            wording = (nameless, told.health, told.reason, count) if unit and not told.words else same
            place = index_by_wording.get(wording, -1)
            if unit and place > index_by_unit.get(unit.id, -1):
                groups[place].entries.append(entry)
                groups[place].working = told.working if told.working == groups[place].working else ()
            else:
                place = index_by_wording[wording] = len(groups)
                groups.append(_Group([entry], told.working, times=count))
            if unit:
                index_by_unit[unit.id] = place
        return groups

    def _group_paragraphs(self, group: _Group) -> list[Paragraph]:
        """Return a paragraph for each event, or one for all, led by a player's unit, if there are three or more."""
        entries = sorted(group.entries, key=_players_first)
        told = [*map(self._single, entries if len(entries) <= 2 else entries[:1])]
        if group.times > 1:
            told = [replace(each, head=f"{each.head} ×{group.times}") for each in told]
        if len(entries) <= 2:
            return told
        names = name_ranges(entry.report.unit.name for entry in entries[1:] if entry.report.unit)
        listed = self.t.listed(names) if entries[0].report.is_a(*_VITAL) else terms.short_list(self.t, names)
        head = self.t("{step} (likewise {names})", step=told[0].head, names=listed)
        return [replace(told[0], head=head, working=group.working)]

    def _summed_up(self, reports: Sequence[Report], room: int) -> list[Paragraph]:
        """Return what came before the first blow, players' own blows, the totals, and all that followed."""
        own, others, early = list[_Entry](), list[_Entry](), set[int]()
        attackers, reasons = list[str](), set[str | None]([None, ""])
        first, in_full, harmed = None, False, False
        for report in reports:
            if self.game.attacks.is_blow(report):
                if first is None or not self.game.attacks.same_blow(first, report) or report.read(ev.Prose).say:
                    first, harmed = report, True
                    in_full = bool(report.unit and report.unit.players) or _has_words(report)
                    attackers += [report.unit.name] if report.unit else []
                own += [_Entry(report)] if in_full else []
            elif report.is_a(ev.HealthChanged):
                harmed = True
            elif report.is_a(ev.Damaged):
                harmed = True
                if (reason := report.read(ev.Prose).reason) not in reasons:
                    reasons.add(reason)
                    own.append(_Entry(report))
            else:
                others.append(_Entry(report))
                early |= set() if harmed else {id(report)}
        lead, rest = list[Paragraph](), list[Paragraph]()
        for group in self._grouped(others):
            (lead if id(group.entries[0].report) in early else rest).extend(self._group_paragraphs(group))
        rows = target_rows(self.t, self.game, reports)
        totals = [Paragraph(self._heading(attackers), rows=rows)] if rows else []
        return self._trim_to_fit([*lead, *self._own_blows(own), *totals, *rest], room)

    def _own_blows(self, entries: Sequence[_Entry]) -> Iterator[Paragraph]:
        """Yield each blow with its dice. The totals say what it did to several targets."""
        at = 0
        while at < len(entries):
            blows, _ = self._volley_at(entries, at)
            yield replace(self._volley(blows), rows=()) if len(blows) > 1 else self._single(entries[at])
            at += len(blows)

    def _heading(self, attackers: Sequence[str]) -> str:
        t, names = self.t, terms.short_list(self.t, name_ranges(attackers))
        if not attackers:
            return "⚔️ " + t("In all:")
        return "⚔️ " + t.n(
            "{n} attack by {names}. In all:", "{n} attacks by {names}. In all:", len(attackers), names=names
        )

    def _rank(self, paragraph: Paragraph) -> int:
        """Return 0 for what is never left out, and more for what goes sooner when room is short."""
        if (report := paragraph.report) is None or report.is_a(*_VITAL) or _has_words(report) or speaks(report):
            return 0
        if any(who and who.players for who in (report.unit, report.target)):
            return 1
        return {Role.RESULT: 2, Role.EVENT: 3}.get(teller_of(self.game, report).role, 4)

    def _trim_to_fit(self, told: Sequence[Paragraph], room: int) -> list[Paragraph]:
        kept = set[int]()
        for rank, at in sorted((self._rank(paragraph), at) for at, paragraph in enumerate(told)):
            if (room := room - self._size(told[at])) < 0 and rank:
                break
            kept.add(at)
        more = self.t.n("…and {n} more line.", "…and {n} more lines.", len(told) - len(kept))
        return [told[at] for at in sorted(kept)] + [Paragraph(small(more))] * (len(kept) < len(told))


def narrate_within(
    t: Translator, game: GamePresenter, reports: Sequence[Report], actor: int | None, room: int
) -> list[str]:
    """Return `narrate`'s blocks if they fit in `room`, prose aside; and else the lines of a digest, with its prose."""
    if len(reports) <= MOST_REPORTS:
        blocks = narrate(t, game, reports, actor)
        if sum(map(size, blocks)) - sum(size(words_of(report)) for report in reports) <= room:
            return blocks
    return [
        line
        for told in Digest(t, game, actor).paragraphs(reports, room // 2)
        for line in (dotted(told.head, told.health), *told.rows, told.words, told.reason, *map(small, told.working))
        if line
    ]
