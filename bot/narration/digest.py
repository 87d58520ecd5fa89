"""A step at a length that can be read: blow by blow while that fits, and else summed up by target."""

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
    *(ev.Dying, ev.Died, ev.Disabled, ev.Recovered, ev.Spared, ev.Succumbed, ev.Fled, ev.Surrendered, ev.Mishap),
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
        """Its prose, as a quote."""
        return quoted(prose.for_discord(words_of(self.report))) if self.report else ""

    @property
    def reason(self) -> str:
        return quoted(escape(self.report.read(ev.Prose).reason or "")) if self.report else ""


@dataclass(frozen=True)
class _Beat:
    """A report, with the change of health that it caused."""

    report: Report
    health: Report | None = None


@dataclass
class _Alike:
    """Events that read the same but for their unit, or the same event several times."""

    beats: list[_Beat]
    working: Sequence[str]  # empty unless they share it
    times: int = 1


def speaks(report: Report) -> bool:
    """Whether the event carries a post: prose, inline dice or a picture."""
    published = report.read(Published)
    return bool((report.read(ev.Prose).say or "").strip() or published.rolls or published.image)


def _has_words(report: Report) -> bool:
    words = report.read(ev.Prose)
    return bool(words.say or words.reason)


def _players_first(beat: _Beat) -> tuple[bool, int, str]:
    """Order by name after that, with `Drone 2` before `Drone 10`."""
    unit = beat.report.unit
    return (not unit.players, len(unit.name), unit.name) if unit else (True, 0, "")


def _beats(reports: Iterable[Report]) -> list[_Beat]:
    beats: list[_Beat] = []
    subject = None
    for report in reports:
        if report.is_a(ev.HealthChanged) and report.unit and report.unit.id == subject:
            beats[-1], subject = _Beat(beats[-1].report, report), None
        else:
            beats.append(_Beat(report))
            subject = who.id if (who := report.target or report.unit) else None
    return beats


@dataclass(frozen=True)
class Digest:
    """Puts the reports of one step into paragraphs. Its cost is linear in their number."""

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
        """Return None as soon as it is clear that they do not fit."""
        if len(reports) > MOST_REPORTS:
            return None
        told = []
        for paragraph in self._blow_by_blow(_beats(reports)):
            told.append(paragraph)
            if (room := room - self._size(paragraph)) < 0 and len(told) > 1:
                return None
        return told

    def _blow_by_blow(self, beats: Sequence[_Beat]) -> Iterator[Paragraph]:
        at = 0
        while at < len(beats):
            blows, results = self._volley_at(beats, at)
            if len(blows) > 1:
                yield self._volley(blows)
                yield from (paragraph for group in self._grouped(results) for paragraph in self._together(group))
                at += len(blows) + len(results)
            elif len(results := [*takewhile(self._is_result, islice(beats, at, None))]) > MANY_RESULTS:
                yield from (paragraph for group in self._grouped(results) for paragraph in self._together(group))
                at += len(results)
            else:
                yield self._single(beats[at])
                at += 1

    def _is_result(self, beat: _Beat) -> bool:
        return teller_of(self.game, beat.report).role is Role.RESULT and not _has_words(beat.report)

    def _single(self, beat: _Beat) -> Paragraph:
        head, *working = tell(self.t, self.game, beat.report, self.actor, self.people)
        if beat.health is None:
            return Paragraph(head, beat.report, working=working)
        now = beat.health.read(ev.HealthChanged)
        return Paragraph(head, beat.report, health(self.t, now.kind, now.band, beat.health.facts), working=working)

    def _volley_at(self, beats: Sequence[_Beat], at: int) -> tuple[list[_Beat], list[_Beat]]:
        """Return the blow at this place as it fell on each of its targets, and its other results."""
        first, blows, results = beats[at].report, [beats[at]], list[_Beat]()
        if not (first.target and self.game.attacks.is_blow(first)):
            return blows, results
        struck = {first.target.id}
        for beat in (beats[later] for later in range(at + 1, len(beats))):
            report, target = beat.report, beat.report.target
            if (
                target
                and target.id not in struck
                and self.game.attacks.same_blow(first, report)
                and not _has_words(report)
            ):
                blows.append(beat)
                struck.add(target.id)
            elif self._is_result(beat):
                results.append(beat)
            else:
                break
        return blows, results

    def _volley(self, blows: Sequence[_Beat]) -> Paragraph:
        t, first = self.t, blows[0].report
        unit = bold(first.unit.name) if first.unit else ""
        head = t("{unit} attacks {count} targets", unit=unit, count=len(blows))
        if any(beat.report.read(ev.Blow).critical for beat in blows):
            head = t("Critical! {unit} attacks {count} targets", unit=unit, count=len(blows))
        rows = target_rows(t, self.game, (each for beat in blows for each in (beat.report, beat.health) if each))
        return Paragraph(
            f"⚔️ {head}", first, rows=rows, working=self._shared_working(blows) if self.with_working else ()
        )

    def _shared_working(self, blows: Sequence[_Beat]) -> list[str]:
        """Return each distinct line of dice once, after the names of its targets unless it holds for all."""
        targets = defaultdict[str, list[str]](list)
        for beat in blows:
            # Told as if it were the first, a target with nothing of its own adds no line.
            alone = replace(beat.report, facts=beat.report.facts | {"same_roll": None})
            for line in tell(self.t, self.game, alone, self.actor, self.people)[1:]:
                targets[line] += [alone.target.name] if alone.target else []
        shown = [
            line if len(names) == len(blows) else self.t.pair(terms.some(self.t, name_ranges(names)), line)
            for line, names in [*targets.items()][:VOLLEY_WORKING]
        ]
        return shown + [self.t("`/log export` has the other rolls.")] * (len(targets) > VOLLEY_WORKING)

    def _grouped(self, beats: Iterable[_Beat]) -> list[_Alike]:
        """Group events that read the same but for their unit. Each unit's own events stay in their order."""
        latest, times = dict[object, _Beat](), Counter[object]()
        for beat in beats:
            report = beat.report
            same: object = (report.kind, report.unit, report.target, repr(report.facts), beat.health and id(beat))
            latest.pop(same, None)
            latest[same] = beat
            times[same] += 1
        groups: list[_Alike] = []
        place_of_wording, place_of_unit = dict[object, int](), dict[int, int]()
        for same, beat in latest.items():
            told, unit = self._single(beat), beat.report.unit
            count = 1 if beat.report.is_a(*_VITAL) else times[same]
            nameless = told.head.replace(bold(unit.name), "", 1) if unit else None
            wording = (nameless, told.health, told.reason, count) if unit and not told.words else same
            place = place_of_wording.get(wording, -1)
            if unit and place > place_of_unit.get(unit.id, -1):
                groups[place].beats.append(beat)
                groups[place].working = told.working if told.working == groups[place].working else ()
            else:
                place = place_of_wording[wording] = len(groups)
                groups.append(_Alike([beat], told.working, times=count))
            if unit:
                place_of_unit[unit.id] = place
        return groups

    def _together(self, group: _Alike) -> list[Paragraph]:
        """Return one paragraph for three or more, which a player's unit leads; and else one each."""
        beats = sorted(group.beats, key=_players_first)
        told = [*map(self._single, beats if len(beats) <= 2 else beats[:1])]
        if group.times > 1:
            told = [replace(each, head=f"{each.head} ×{group.times}") for each in told]
        if len(beats) <= 2:
            return told
        names = name_ranges(beat.report.unit.name for beat in beats[1:] if beat.report.unit)
        listed = self.t.listed(names) if beats[0].report.is_a(*_VITAL) else terms.some(self.t, names)
        head = self.t("{step} (likewise {names})", step=told[0].head, names=listed)
        return [replace(told[0], head=head, working=group.working)]

    def _summed_up(self, reports: Sequence[Report], room: int) -> list[Paragraph]:
        """Return what came before the first blow, players' own blows, the totals, and all that followed."""
        own, others, early = list[_Beat](), list[_Beat](), set[int]()
        attackers, reasons = list[str](), set[str | None]([None, ""])
        first, in_full, harmed = None, False, False
        for report in reports:
            if self.game.attacks.is_blow(report):
                if first is None or not self.game.attacks.same_blow(first, report) or report.read(ev.Prose).say:
                    first, harmed = report, True
                    in_full = bool(report.unit and report.unit.players) or _has_words(report)
                    attackers += [report.unit.name] if report.unit else []
                own += [_Beat(report)] if in_full else []
            elif report.is_a(ev.HealthChanged):
                harmed = True
            elif report.is_a(ev.Damaged):
                harmed = True
                if (reason := report.read(ev.Prose).reason) not in reasons:
                    reasons.add(reason)
                    own.append(_Beat(report))
            else:
                others.append(_Beat(report))
                early |= set() if harmed else {id(report)}
        lead, rest = list[Paragraph](), list[Paragraph]()
        for group in self._grouped(others):
            (lead if id(group.beats[0].report) in early else rest).extend(self._together(group))
        rows = target_rows(self.t, self.game, reports)
        totals = [Paragraph(self._heading(attackers), rows=rows)] if rows else []
        return self._most_needed([*lead, *self._own_blows(own), *totals, *rest], room)

    def _own_blows(self, beats: Sequence[_Beat]) -> Iterator[Paragraph]:
        """Yield each blow with its dice. The totals say what it did to several targets."""
        at = 0
        while at < len(beats):
            blows, _ = self._volley_at(beats, at)
            yield replace(self._volley(blows), rows=()) if len(blows) > 1 else self._single(beats[at])
            at += len(blows)

    def _heading(self, attackers: Sequence[str]) -> str:
        t, names = self.t, terms.some(self.t, name_ranges(attackers))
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

    def _most_needed(self, told: Sequence[Paragraph], room: int) -> list[Paragraph]:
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
