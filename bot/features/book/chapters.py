"""The order of the story, and what each step adds to it."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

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
Placed = tuple[int, int]  # the id of the fight whose chapter a step is in, or 0; and its own


def story_order(found: Sequence[Outline], fights: Mapping[int, Fight]) -> list[Placed]:
    """Return the steps in the book's order. A fight is one chapter, even if another ran beside it."""
    spans: dict[int, list[Outline]] = {}
    for each in found:
        if not fights[each.encounter].is_camp:
            spans.setdefault(each.encounter, [each, each])[1] = each
    by_channel = defaultdict(list)
    for fight, (first, last) in spans.items():
        if fights[fight].channel:
            by_channel[fights[fight].channel].append((first, last, fights[fight].state.phase != "ended"))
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
        chapters[opening(each) or each].append(each)
    return [
        (first.encounter if first.encounter in spans else 0, each.id)
        for first in sorted(chapters)
        for each in sorted(chapters[first])
    ]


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
        self._from_the_start, self._titles = part == 1, Counter[str]()

    def heading(self, fight: int, first: LocatedStep, *, opens: bool) -> tuple[str, str]:
        """Return the next chapter's title and date. A title that comes again is numbered."""
        title, date = self._heading(fight, first, opens=opens)
        self._titles[title] += 1
        return title if self._titles[title] == 1 else f"{title} ({self._titles[title]})", date

    def _heading(self, fight: int, first: LocatedStep, *, opens: bool) -> tuple[str, str]:
        if fight not in self._fights:
            opens = opens and self._from_the_start
            return self.t("Prologue") if opens else self.t("Interlude"), self.t.date(first.step.at)
        game = first.here.work.games.of(self._fights[fight])
        name = self._fights[fight].state.name or self.t("A {system} fight", system=game.title)
        return name, self.t.date(self._fights[fight].started_at)

    def _in_words(self, text: str) -> str:
        return discord_codes.in_words(self.t, text, self._people, self.t.date)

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
            )

    def _picture(self, digest: str | None) -> bytes:
        return self.pictures[digest].data if digest and digest in self.pictures else b""
