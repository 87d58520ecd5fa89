"""Free dice, and what `/damage` and `/repair` need to know of their targets."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.core import suggestions
from bot.core.fight import FightContext, load_fight_or_camp
from bot.core.sheet_numbers import read_roll
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.sheets import service as sheets
from bot.features.story import speakers
from bot.narration.narration import narrate
from bot.play import publishing, steps
from bot.storage import campaigns, fights
from bot.text.markup import escape
from bot.text.post import Post, lines
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules import limits
from rules.commands import Roll
from rules.dice import Formula, only_asks_for_secrecy, parse, split_secrecy
from rules.dice.free_rolls import idle_names, named_roll, without_values
from rules.encounter import Encounter, Unit
from rules.engine import Outcome, apply
from rules.event_types import Rolled
from rules.events import Event, Who
from rules.game import family
from rules.game.play import Context
from rules.names import fold
from rules.refusal import Refusal
from rules.views import Sight, Viewer


class WhoseNumbers(Refused):
    WORDS = N_("Say whose numbers to read with `as`: {names}.")
    names: list[str]


async def _read_for_a_sheet(here: FightContext, dice: str, typed: str | None) -> tuple[Formula, Unit | None]:
    """Return the dice as read for the sheet named, else for the caller's one in play that has those names."""
    named = named_roll(dice)
    if not (named or typed or idle_names(dice, parse(dice))):
        return parse(dice), None
    known, gm = await speakers.for_caller(here.work)
    meant = [speakers.choose(known, typed, gm=gm)] if typed else speakers.likely(known)
    read, refused = list[tuple[Formula, Unit | None]](), list[Refusal]()
    for unit in [await speakers.unit_of(here, each) for each in meant] or [None]:
        try:
            read_roll(dice, publishing.numbers_of(here, unit, here.work.t))  # so that a refusal is in their language
            read.append((read_roll(dice, publishing.numbers_of(here, unit)), unit))
        except Refusal as refusal:
            refused.append(refusal)
    if not read:
        raise refused[0]
    if named and len(read) > 1:
        raise WhoseNumbers(names=[unit.name for _, unit in read if unit])
    return read[0] if named or typed else (max((each for each, _ in read), key=lambda each: len(each.doubts)), None)


def _with_roller(outcome: Outcome[Any], unit: Unit, shown: str) -> Outcome[Any]:
    """Return the outcome with its rolls as the unit's, by name alone. `shown` stands for a working that is secret."""

    def own(event: Event) -> Event:
        told = Rolled.read(event.seen)
        told = replace(told, dice=shown, dice_=told.dice) if shown else told
        return told.about(Who(unit.id, unit.name, ""), audience=event.audience)

    events = tuple(own(event) if event.kind == Rolled.KIND else event for event in outcome.events)
    return replace(outcome, events=events, stages=tuple(_with_roller(each, unit, shown) for each in outcome.stages))


async def roll(work: UnitOfWork, dice: str, reason: str, typed: str | None, *, secret: bool) -> Post | None:
    """Roll free dice, with the numbers of the sheet named `typed`. The roll is logged if there is a campaign."""
    if len(dice) <= limits.FORMULA:  # a longer one is refused
        dice, asked = split_secrecy(dice)
        secret |= asked
    secret |= only_asks_for_secrecy(reason)
    command = Roll(dice=dice, reason=reason, secret=secret)
    fight = await fights.running(work.db, work.caller.channel)
    recorded = fight or await campaigns.covering(work.db, work.caller.scope)
    if recorded:
        here = await load_fight_or_camp(work)
        formula, unit = await _read_for_a_sheet(here, dice, typed)
        outcome = await steps.run_rules(here, replace(command, formula=formula))
        if unit:
            told = secret or publishing.has_public_numbers(here, unit)
            outcome = _with_roller(outcome, unit, "" if told else escape(without_values(dice)))
        await steps.store_outcome(here, outcome, log_only=True)
    else:
        read_roll(dice, None)
        game = work.games.default.rules
        nowhere: Encounter[Any] = Encounter(system=game.id, phase="camp")
        outcome = apply(game, nowhere, command, Context(dice=work.dice))
    # Whoever rolls sees the result, secret or not.
    reports = Sight(Viewer(gm=True), None).reports(e for e in outcome.events if e.kind == Rolled.KIND)
    post = Post(lines(narrate(work.t, work.games[family(outcome.state.system)], reports, work.actor)))
    if not (secret or recorded):
        work.say(work.caller.channel, post)
    return post if secret else None


def types_that_matter(here: FightContext, targets: Iterable[int]) -> set[str]:
    """Return the damage types that a target resists, ignores or is weak to, as far as the caller may know."""
    sources = (
        source for unit in map(here.unit, targets) if here.sight.knows_unit(unit) for source in unit.modifier_sources
    )
    return {fold(kind) for each in sources for kind in f"{each.immune},{each.resist},{each.weak}".split(",")}


async def suggest_repairs(work: UnitOfWork, filled: Filled) -> Choices:
    if fight := await work.fight_here():
        here = FightContext(work, fight)
        unit = here.named(filled.get("target", ""))
        names = unit.sheet.repairs() if here.sight.knows_unit(unit) else ()
    else:
        names = (await sheets.find(work, filled.get("target", ""))).repairs()
    return suggestions.translated(work, names, work.t.words.gear)
