"""What a post gains as it becomes public: its dice are rolled, and its speaker's portrait is fixed.

Neither happens sooner. A plan's dice could be rolled again by posting it again, and a face is a secret until it speaks.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import pacing
from bot.core.computing import computed
from bot.core.fight import FightContext
from bot.core.refusals import BadRollInPost, TooManyRolls
from bot.core.sheet_numbers import SheetNumbers, read_roll
from bot.narration.events import Published
from bot.play import impersonation
from bot.storage import pictures
from bot.storage.records import Record
from bot.text import prose
from bot.text.markup import clip, escape
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules import commands as c
from rules import limits
from rules.dice import Dice, parse_single, split_secrecy
from rules.dice.free_rolls import named_roll, without_values
from rules.dice.notation import single
from rules.encounter import Unit
from rules.events import Event, Facts
from rules.refusal import Refusal
from rules.refusals import BadDice, DiceUnread, TooLong
from rules.views import PUBLIC, Sight

ROLLS = 20  # in one post


class SecretRollInPost(Refused):
    WORDS = N_(
        "“{text}” asks for a secret roll, but everyone sees the dice in a post. Use `/roll` for it. If the words are "
        "only a note, put them after `#`."
    )
    text: str


def check_length(say: str) -> None:
    if len(say) > limits.SAY:
        raise TooLong(limit=limits.SAY, text=say[:20] + "…")


def check(say: str) -> None:
    """Refuse a post that is too long or has bad dice. The names in them are not looked up."""
    check_length(say)
    if len(asked := prose.dice_in(say)) > ROLLS:
        raise TooManyRolls(limit=ROLLS)
    for typed in asked:
        try:
            if not named_roll(typed):
                parse_single(typed)
        except DiceUnread:
            raise
        except BadDice:
            raise BadRollInPost(text=clip(typed, 50)) from None


def check_new(here: FightContext, say: str, speaker: Unit | None) -> None:
    """Check a post as it is typed, so that no later step is refused for it. It is public, so no roll may be secret."""
    check(say)
    for typed in prose.dice_in(say):
        if split_secrecy(typed)[1]:
            raise SecretRollInPost(text=clip(typed, 50))
        single(typed, read_roll(typed, numbers_of(here, speaker, here.work.t)))


def check_command(here: FightContext, command: c.Command) -> None:
    if isinstance(command, c.Action) and command.say:
        check_new(here, command.say, here.unit(command.unit))
    for each in command.commands if isinstance(command, c.Batch) else ():
        check_command(here, each)


def numbers_of(here: FightContext, unit: Unit | None, t: Translator | None = None) -> SheetNumbers | None:
    """Return the unit's numbers, by default under the names that the channel reads."""
    games = here.work.games
    return (
        SheetNumbers(t or games.translator_for(here.fight.campaign), games.of_sheet(unit.sheet), unit) if unit else None
    )


def has_public_numbers(here: FightContext, unit: Unit) -> bool:
    """Return whether anyone may read the unit's numbers. It may be a sheet that is not in this fight."""
    return pacing.sight(here.fight, PUBLIC).knows_unit(unit) if unit in here.state.units else not unit.npc


class RecordingDice:
    """Dice that remember their faces."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        self.faces.append((sides, self._dice.roll(sides)))
        return self.faces[-1][1]


def _roll_post(dice: Dice, say: str, numbers: SheetNumbers | None) -> tuple[list[Facts], list[tuple[int, int]]]:
    recording, rolls = RecordingDice(dice), list[Facts]()
    for typed in prose.dice_in(say)[:ROLLS]:
        try:
            formula = single(typed, read_roll(typed, numbers))
        except Refusal:  # a plan's sheet or game may have changed since it was checked
            rolls.append({"typed": typed, "dice": "", "total": None})
        else:
            roll, doubt = formula.roll(recording), {"doubt": "name"} if "name" in formula.doubts else {}
            rolls.append({"typed": typed, "dice": roll.text, "total": roll.total} | doubt)
    return rolls, recording.faces


async def roll_post(here: FightContext, say: str, speaker: Unit | None) -> tuple[Published, list[tuple[int, int]]]:
    """Roll a post's dice. Return the facts of the rolls, and each die as (sides, face)."""
    if not prose.dice_in(say):
        return Published(), []
    rolls, faces = await computed(_roll_post, here.work.dice, say, numbers_of(here, speaker))
    if speaker is None or has_public_numbers(here, speaker):
        return Published(rolls=rolls), faces
    # Even the faces of the dice would give the rest away.
    seen = [roll | {"dice": roll["dice"] and (escape(without_values(roll["typed"])) or roll["dice"])} for roll in rolls]
    return Published(rolls=seen, rolls_=None if seen == rolls else rolls), faces


def with_facts(event: Event, facts: Published) -> Event:
    seen, own, _ = facts.by_visibility()
    return replace(event, seen=event.seen | seen, own=event.own | own)


async def portrait(here: FightContext, number: int, link: str) -> str | None:
    """Return the portrait of a sheet that is about to speak: the digest of its upload, else its link."""
    db, campaign = here.work.db, here.fight.campaign.id
    if uploaded := await pictures.portraits_of(db, campaign, [number]):
        await pictures.add_to_shown(db, campaign, uploaded[number])
    return uploaded.get(number) or link or None


async def publish(here: FightContext, record: Record, after: Sequence[Unit]) -> Record:
    """Return the record with dice rolled and portraits fixed, in each event that has prose for the channel."""
    faces, events, channel = list(record.faces), list(record.events), Sight(PUBLIC, None)
    for index, event in enumerate(events):
        if event.unit and (say := event.seen.get("say")) and channel.report(event):
            unit = next((unit for unit in (*after, *here.state.units) if unit.id == event.unit.id), None)
            face = await portrait(here, unit.source, unit.sheet.portrait) if unit else None
            # As the step found it, which is how the post was checked.
            speaker = next((each for each in here.state.units if each.id == event.unit.id), unit)
            rolled, new_faces = await roll_post(here, say, speaker)
            faces += new_faces
            told = with_facts(event, replace(rolled, portrait=face))
            events[index] = await impersonation.mark_if_misleading(here, told, unit.sheet.owner if unit else None)
    return replace(record, events=tuple(events), faces=tuple(faces))
