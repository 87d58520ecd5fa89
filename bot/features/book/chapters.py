"""The order of the story, and what each step adds to it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.core import pacing
from bot.core.messages import story
from bot.core.messages.events import Narrated, Published
from bot.core.messages.narration import rolls_of, words_of
from bot.core.messages.story import Stretch
from bot.core.messages.telling import Role
from bot.core.readers import Located
from bot.storage.pictures import Picture
from bot.storage.records import Fight
from bot.text.markup import dotted, escape, small
from bot.text.translator import Translator
from rules.views import PUBLIC

_DISCORD_ONLY = re.compile(
    r"<t:(?P<time>\d{1,10})(?::\w)?>|<a?(?P<emoji>:\w+:)\d+>|<@!?(?P<user>\d{1,19})>|<(?:#|@&)\d+>"
)
Placed = tuple[int, Located]  # with the id of the fight whose chapter it is in, or 0


@dataclass(frozen=True)
class Entry:
    """A post, or a stretch of play with no words."""

    outcome: Sequence[str]  # lines, as in the channel
    name: str = ""
    words: str = ""
    narration: bool = False
    portrait: str = ""
    image: str = ""


def in_order(found: Sequence[Located]) -> list[Placed]:
    """A fight is one chapter, even if another ran beside it. A message that was added to the story goes by its date."""
    spans: dict[int, list[Located]] = {}
    for each in found:
        if each.here.fight.channel is not None:
            spans.setdefault(each.step.encounter, [each, each])[1] = each
    by_channel = defaultdict(list)
    for first, last in spans.values():
        by_channel[first.channel].append((first, last))

    def when(each: Located) -> tuple[int, int]:
        return each.step.at, each.step.id

    def opening(each: Located) -> Located | None:
        if each.step.encounter in spans:
            return spans[each.step.encounter][0]
        during = (
            first
            for first, last in by_channel[each.channel]
            if when(first) < when(each) and (when(each) < when(last) or last.here.state.phase != "ended")
        )
        return next(during, None)

    placed = sorted(
        ((opening(each), each) for each in found), key=lambda pair: (when(pair[0] or pair[1]), when(pair[1]))
    )
    return [(first.step.encounter if first else 0, each) for first, each in placed]


def stretches(each: Located) -> Iterator[Stretch]:
    game, sight = each.here.presenter, pacing.sight(each.here.fight, PUBLIC)
    for stretch in story.stretches(game, each.step.record.events, sight, apart=True):
        told = story.without(game, stretch, Role.FILLER, Role.BOOKKEEPING, *([] if stretch.speech else [Role.INTENT]))
        if told.speech or told.reports:
            yield told


def worth_telling(placed: Sequence[Placed]) -> list[Placed]:
    return [(fight, each) for fight, each in placed if any(stretches(each))]


class Book:
    def __init__(
        self, t: Translator, title: str, part: int, steps: Sequence[Placed], pictures: Mapping[str, Picture]
    ) -> None:
        self.t, self.steps, self.pictures = t, steps, pictures
        self.title = title if part == 1 else dotted(title, t("Part {number}", number=part))
        self._from_the_start = part == 1
        self._people = {each.step.actor: each.step.actor_name for _, each in steps if each.step.actor}
        self._fights: dict[int, Fight] = {each.step.encounter: each.here.fight for _, each in steps}
        self._games = {each.step.encounter: each.here.presenter.title for _, each in steps}

    def heading(self, fight: int, first: Located) -> tuple[str, str]:
        """A chapter's title and date."""
        if fight not in self._fights:
            opens = self._from_the_start and first is self.steps[0][1]
            return self.t("Prologue") if opens else self.t("Interlude"), self.t.date(first.step.at)
        name = self._fights[fight].state.name or self.t("A {system} fight", system=self._games[fight])
        return name, self.t.date(self._fights[fight].started_at)

    def _in_words(self, found: re.Match[str]) -> str:
        if found["time"]:
            return self.t.date(int(found["time"]))
        if found["user"]:
            return escape(self._people.get(int(found["user"])) or self.t("a player"))
        return found["emoji"] or "…"

    def entries(self, each: Located) -> Iterator[Entry]:
        for stretch in stretches(each):
            told = story.outcome(self.t, each.here.presenter, stretch.reports, each.step.actor, self._people)
            if (speech := stretch.speech) is None:
                yield Entry(told)
                continue
            rolls, published = rolls_of(speech.report), speech.report.read(Published)
            yield Entry(
                [*rolls, *told, *([small(self.t("edited"))] if rolls and published.editor else [])],
                speech.name(self.t) or each.step.actor_name or self.t("a player"),
                _DISCORD_ONLY.sub(self._in_words, words_of(speech.report)),
                speech.report.is_a(Narrated),
                speech.portrait if speech.portrait in self.pictures else "",
                image if (image := published.image or "") in self.pictures else "",
            )
