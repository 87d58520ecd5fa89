"""The order of the story, and what each step adds to it."""

from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import pacing
from bot.core.messages.telling import Role
from bot.images.pictures import initial
from bot.narration import story
from bot.narration.events import Narrated, Published
from bot.narration.narration import rolls_of, words_of
from bot.narration.signatures import signature
from bot.narration.story import Stretch
from bot.play.readers import LocatedStep
from bot.storage.pictures import Picture
from bot.storage.records import Fight
from bot.storage.steps import Outline
from bot.text import discord_codes
from bot.text.documents.writer import Entry
from bot.text.markup import dotted, small
from bot.text.translator import Translator
from rules.event_types import Disabled
from rules.views import PUBLIC

NEAR = 3600  # seconds. What is posted this close to a fight, in its channel, opens or closes its chapter
LULL = 7 * 86400  # of silence, after which a place's next post opens another scene


class Chapter(NamedTuple):
    """A fight, or else what happened in one place between fights."""

    fight: int = 0
    channel: int | None = None


def _scenes(
    between: Iterable[Outline], fought: Sequence[Sequence[Outline]], fights: Mapping[int, Fight]
) -> Iterator[tuple[Outline, Outline]]:
    """Yield each step between fights with the first of its scene.

    A scene is told whole, but never goes on past a fight that began after it, in its place or with whoever now posts.
    """
    ended = deque(sorted((its for its in fought if fights[its[0].encounter].state.phase == "ended"), key=max))
    latest_fight: dict[int | None, Outline] = {}  # by channel and by person, whose ids never meet
    scenes: dict[int | None, tuple[Outline, Outline]] = {}
    for each in sorted(between):
        while ended and ended[0][-1] < each:
            its = ended.popleft()
            for key in {fights[its[0].encounter].channel, *filter(None, (step.actor for step in its))}:
                latest_fight[key] = max(latest_fight.get(key, its[0]), its[0])
        first, last = scenes.get(each.channel, (each, each))
        overtaken = any(first < latest_fight.get(key, first) for key in (each.channel, each.actor or each.channel))
        first = each if overtaken or each.at - last.at > LULL else first
        scenes[each.channel] = first, each
        yield each, first


def story_order(found: Sequence[Outline], fights: Mapping[int, Fight]) -> list[tuple[Chapter, int]]:
    """Return the steps' ids in the book's order. A fight or a scene is one chapter, even if another ran beside it."""
    spans: dict[int, list[Outline]] = {}
    for each in found:
        if not fights[each.encounter].is_camp:
            spans.setdefault(each.encounter, []).append(each)
    by_channel = defaultdict(list)
    for fight, its in spans.items():
        if fights[fight].channel:
            by_channel[fights[fight].channel].append((its[0], its[-1], fights[fight].state.phase != "ended"))
    for held in by_channel.values():
        held.sort()

    def opening(each: Outline) -> Outline | None:
        if each.encounter in spans:
            return spans[each.encounter][0]
        held = by_channel[each.channel]
        before, gaps = bisect(held, each, key=lambda span: span[0]), []
        if before:
            first, last, running = held[before - 1]
            if running or each < last:
                return first
            gaps.append((each.at - last.at, first))
        gaps += [(first.at - each.at, first) for first, _, _ in held[before : before + 1]]
        return min(gaps)[1] if gaps and min(gaps)[0] < NEAR else None

    chapters = defaultdict(list)
    for each in found:
        chapters[opening(each)].append(each)
    ordered = [(first, Chapter(first.encounter), each) for first, its in chapters.items() if first for each in its]
    scenes = _scenes(chapters[None], [*spans.values()], fights)
    ordered += ((first, Chapter(channel=each.channel), each) for each, first in scenes)
    return [(chapter, each.id) for _, chapter, each in sorted(ordered)]


def printed_stretches(each: LocatedStep) -> Iterator[Stretch]:
    """Yield the step's public posts and outcomes, without the filler and bookkeeping that the book leaves out."""
    game, sight = each.here.presenter, pacing.sight(each.here.fight, PUBLIC)
    for stretch in story.stretches(game, each.step.record.events, sight, apart=True):
        told = story.without(game, stretch, Role.FILLER, Role.BOOKKEEPING, *([] if stretch.speech else [Role.INTENT]))
        reminders = [r for r in told.reports if r.is_a(Disabled) and r.read(Disabled).joining]
        told = replace(told, reports=tuple(r for r in told.reports if r not in reminders))
        if told.speech or told.reports:
            yield told


def stretches_by_step(found: Sequence[LocatedStep]) -> dict[int, list[Stretch]]:
    """Return what each step adds to the story, by its id, without the steps that add nothing."""
    return {each.step.id: told for each in found if (told := list(printed_stretches(each)))}


def pictures_in(told: Iterable[Stretch]) -> set[str]:
    speeches = (stretch.speech for stretch in told if stretch.speech)
    return {digest for s in speeches for digest in (s.portrait, s.report.read(Published).image) if digest}


class Book:
    def __init__(
        self, t: Translator, title: str, part: int, fights: Mapping[int, Fight], people: Mapping[int, str]
    ) -> None:
        self.t, self._fights, self._people = t, fights, people
        self.title = title if part == 1 else dotted(title, t("Part {number}", number=part))
        self.pictures: Mapping[str, Picture] = {}  # those of the steps in hand
        self.places: dict[int | None, str] = {}  # their names, if the story has several
        self._from_the_start, self._titles = part == 1, Counter[str]()

    def heading(self, chapter: Chapter, first: LocatedStep, *, opens: bool) -> tuple[str, str]:
        """Return the next chapter's title and date. A title that comes again is numbered."""
        title, date = self._heading(chapter, first, opens=opens)
        self._titles[title] += 1
        return title if self._titles[title] == 1 else f"{title} ({self._titles[title]})", date

    def _heading(self, chapter: Chapter, first: LocatedStep, *, opens: bool) -> tuple[str, str]:
        t = self.t
        if (fight := self._fights.get(chapter.fight)) is None:
            unnamed = t("Prologue") if opens and self._from_the_start else t("Interlude")
            return self.places.get(chapter.channel) or unnamed, t.date(first.step.at)
        name = t("A {system} fight", system=first.here.work.games.of(fight).title)
        if fight.state.duel and len(units := fight.state.units) > 1:
            name = t("{unit} against {target}", unit=units[0].name, target=units[1].name)
        return fight.state.name or name, dotted(t.date(fight.started_at), self.places.get(fight.channel))

    def _in_words(self, text: str) -> str:
        return discord_codes.in_words(
            self.t, text, {**self._people, **{key or 0: name for key, name in self.places.items()}}
        )

    def entries(self, each: LocatedStep, its: Iterable[Stretch]) -> Iterator[Entry]:
        for stretch in its:
            told = story.outcome(self.t, each.here.presenter, stretch.reports, each.step.actor, self._people)
            told = [*map(self._in_words, told)]
            if (speech := stretch.speech) is None:
                yield Entry(told)
                continue
            rolls, published = rolls_of(self.t, speech.report), speech.report.read(Published)
            name = speech.name(self.t) or each.step.actor_name or self.t("a player")
            letter, colour = initial(name)
            yield Entry(
                outcome=[
                    *map(self._in_words, signature(self.t, speech.report)),
                    *rolls,
                    *told,
                    *([small(self.t("edited"))] if rolls and published.editor else []),
                ],
                name=name,
                words=self._in_words(words_of(speech.report)),
                narration=speech.report.is_a(Narrated),
                initial=letter,
                colour=colour,
                portrait=self._picture(speech.portrait),
                image=self._picture(published.image),
                spoiler=bool(published.spoiler and published.image),
            )

    def _picture(self, digest: str | None) -> bytes:
        return self.pictures[digest].data if digest and digest in self.pictures else b""
