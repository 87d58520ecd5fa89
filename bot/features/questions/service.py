"""Asking a question, answering it by a roll or a post, and closing it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.core import lookup, pacing
from bot.core.fight import FightContext, at_rest, load_camp, load_fight
from bot.core.refusals import CannotRead, OneOptionNeeded
from bot.core.sheet_numbers import SheetNumbers, read_roll
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.questions import messages
from bot.features.sheets.edits import NotForAll
from bot.features.story import service as story
from bot.narration.events import Narrated
from bot.narration.narration import narrate
from bot.play import publishing
from bot.play import questions as stored
from bot.storage import sheets
from bot.storage.records import Campaign, SheetRow
from bot.text.markup import escape
from bot.text.post import Post, lines
from rules import limits, questions
from rules.dice import Formula
from rules.dice.free_rolls import without_values
from rules.dice.notation import single
from rules.encounter import PARTY, Unit
from rules.encounter.questions import CheckResult, Question
from rules.event_types import Checked, CheckedInSecret
from rules.events import Who
from rules.game import Play
from rules.names import tidy
from rules.refusal import Refusal
from rules.refusals import DiceUnread, IsDead


def _numbers(work: UnitOfWork, campaign: Campaign, unit: Unit) -> SheetNumbers:
    """Return the unit's numbers, under the names that the channel reads."""
    return SheetNumbers(work.games.translator_for(campaign), work.games.of_sheet(unit.sheet), unit)


async def asked(work: UnitOfWork, who: str) -> list[SheetRow]:
    """Return the sheets that a GM names. `party` is the characters of the game last played, without their vessels."""
    campaign = await work.campaign_as_gm()
    game = work.games.of_campaign(campaign).rules

    def is_character(filed: SheetRow) -> bool:
        return work.games.system_of(filed.sheet) == game.id and isinstance(filed.sheet, game.sheets[0])

    found = await lookup.listed_sheets(work, campaign, who, is_character)
    for sheet in (filed.sheet for filed in found):
        if sheet.owner is None:
            raise messages.NobodyToAnswer(name=sheet.name)
        if sheet.death:
            raise IsDead(unit=sheet.name)
    if len(found) > limits.QUESTIONED:
        raise messages.TooManyAsked(limit=limits.QUESTIONED)
    return found


def _dice(typed: str, numbers: SheetNumbers) -> Formula:
    formula = single(typed, read_roll(typed, numbers))
    if formula.reason:
        raise DiceUnread(text=typed, rest=formula.reason)
    return formula


def _with_check(question: Question, typed: str, every: Sequence[SheetNumbers]) -> Question:
    """Return the question with the number or the dice that were typed. Refuse what one of its sheets cannot roll."""
    first = next((numbers for numbers in every if numbers.find(typed)), None)
    is_dice = not first and any(character.isdecimal() for character in typed)
    for numbers in every:
        try:
            _dice(typed, numbers) if is_dice else numbers.value(numbers.key(typed))
        except Refusal as refusal:
            if len(every) == 1 or not (first or is_dice):
                raise
            raise NotForAll(name=numbers.unit.name) from refusal
    return replace(question, term=first.label(first.key(typed))) if first else replace(question, dice=typed)


async def ask(work: UnitOfWork, who: str, text: str, check: str, against: int | None, *, secret: bool) -> None:
    campaign, found, check = await work.campaign_as_gm(), await asked(work, who), tidy(check, limits.NOTE)
    if not check and (secret or against is not None):
        raise messages.NeedsACheck(option="secret" if secret else "against")
    if not (check or text.strip()):
        raise OneOptionNeeded(choices=["text", "check"])
    owners = {filed.sheet.owner or 0: filed.sheet.name for filed in found}
    for owner in work.caller.shut_out(owners):  # their inbox would show them its words
        raise CannotRead(name=owners[owner])
    owed = tuple(Who(f.number, f.sheet.name, PARTY, players=(f.sheet.owner or 0,)) for f in found)
    question = Question(id=0, asker=work.actor, owed=owed, say=text.strip(), against=against, secret=secret)
    if check:
        question = _with_check(question, check, [_numbers(work, campaign, at_rest(work, campaign, f)) for f in found])
    camp = await load_camp(work, campaign)
    publishing.check_new(camp, text, None)
    play, (rolled, faces) = await stored.play_in(camp), await publishing.roll_post(camp, text, None)
    if question.say:
        play.events.append(publishing.with_facts(Narrated(say=question.say).about(), rolled))
    questions.ask(play, question)
    await stored.store(camp, play, play.state.serial, faces)


def _question(camp: FightContext, number: int) -> Question:
    return next(question for question in camp.state.questions if question.id == number)


def owed_by_caller(camp: FightContext, number: int) -> list[Who]:
    if own := _question(camp, number).owed_by(camp.work.actor):
        return own
    raise messages.NotAsked()


async def _as_it_stands(camp: FightContext, filed: SheetRow) -> tuple[Unit, bool]:
    """Return the sheet's unit, from its fight if it is in one, and whether anyone may read its numbers."""
    here = await load_fight(camp.work, filed.encounter) if filed.encounter else camp
    unit = next((unit for unit in here.state.units if unit.id == filed.number), None)
    unit = unit or at_rest(camp.work, camp.fight.campaign, filed)
    return unit, publishing.has_public_numbers(here, unit)


def _roll(play: Play[Any], question: Question, numbers: SheetNumbers) -> Checked:
    if question.dice:
        return questions.roll_dice(play, _dice(question.dice, numbers), question.against)
    stat, label = numbers.read(question.term)
    return replace(questions.roll_check(play, numbers.unit, stat, escape(label), question.against), term=label)


async def roll(camp: FightContext, number: int) -> Post | None:
    """Roll the check for each of the caller's sheets that owes it. One that has died or gone since is let off."""
    work, campaign, question = camp.work, camp.fight.campaign, _question(camp, number)
    own, play, results = owed_by_caller(camp, number), await stored.play_in(camp), list[CheckResult]()
    found = await sheets.load(work.db, campaign, [who.id for who in own])
    for filed in (filed for filed in found.values() if filed.sheet.owner == work.actor and not filed.sheet.death):
        unit, public = await _as_it_stands(camp, filed)
        told = replace(_roll(play, question, _numbers(work, campaign, unit)), against=question.against)
        if not public:
            told = replace(told, dice=escape(without_values(question.dice)) if question.dice else "", dice_=told.dice)
        who = Who(unit.id, unit.name, "", players=(work.caller.user,))
        play.events.append(told.about(who, audience="gm" if question.secret else "table"))
        play.events += [CheckedInSecret().about(who)] if question.secret else []
        results.append(CheckResult(Who(unit.id, unit.name, ""), told.total, told.outcome or "", told.success))
    told_here = [*play.events]
    questions.answer(play, question, own, results)
    channel = pacing.asked_in(camp.fight, number) or work.caller.channel
    await stored.store(camp, play, number)
    if not results:
        return None
    button = messages.PostButton(fight=camp.fight.id, sheet=results[0].unit.id, channel=channel)
    elsewhere = narrate(work.t, camp.presenter, camp.sight.reports(told_here)) if channel != work.caller.channel else ()
    offer = messages.offer_a_post(work.t, lines(elsewhere), button, secret=question.secret)
    if elsewhere:
        return offer
    work.followups.append(offer)
    return None


async def answer(camp: FightContext, number: int, text: str) -> None:
    sheet = owed_by_caller(camp, number)[0].id
    await story.say_in(camp.work, camp.fight.campaign, pacing.asked_in(camp.fight, number), sheet, text)


async def close(camp: FightContext, number: int) -> None:
    camp.require_gm()
    questions.close(play := await stored.play_in(camp), _question(camp, number))
    await stored.store(camp, play, number)


async def suggest_checks(work: UnitOfWork, filled: Filled) -> Choices:
    campaign = await work.campaign_as_gm()
    numbers = _numbers(work, campaign, at_rest(work, campaign, (await asked(work, filled.get("who") or PARTY))[0]))
    return [(label, label) for label in map(replace(numbers, t=work.t).label, numbers.keys)]
