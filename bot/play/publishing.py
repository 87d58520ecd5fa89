"""What a post gains as it becomes public: its dice are rolled, and its speaker's portrait is fixed.

Neither happens sooner. A plan's dice could be rolled again by posting it again, and a face is a secret until it speaks.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.computing import computed
from bot.core.fight import FightContext
from bot.core.refusals import BadRollInPost, TooManyRolls
from bot.narration.events import Published
from bot.play import impersonation
from bot.storage import pictures
from bot.storage.records import Record
from bot.text import prose
from bot.text.markup import clip
from bot.text.refusals import Refused
from bot.text.translator import N_
from rules import commands as c
from rules import limits
from rules.dice import Dice, parse_single, split_secrecy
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
    """Refuse a post that is too long or has bad dice."""
    check_length(say)
    if len(asked := prose.dice_in(say)) > ROLLS:
        raise TooManyRolls(limit=ROLLS)
    for typed in asked:
        try:
            parse_single(typed)
        except DiceUnread:
            raise
        except BadDice:
            raise BadRollInPost(text=clip(typed, 50)) from None


def check_new(say: str) -> None:
    """Check a post as it is typed, so that no later step is refused for it. It is public, so no roll may be secret."""
    check(say)
    for typed in prose.dice_in(say):
        if split_secrecy(typed)[1]:
            raise SecretRollInPost(text=clip(typed, 50))


def check_command(command: c.Command) -> None:
    if isinstance(command, c.Action):
        check_new(command.say)
    for each in command.commands if isinstance(command, c.Batch) else ():
        check_command(each)


class RecordingDice:
    """Dice that remember their faces."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        self.faces.append((sides, self._dice.roll(sides)))
        return self.faces[-1][1]

    def rolls_in(self, say: str) -> Iterator[Facts]:
        """Roll each `[[…]]` of a post, and yield its facts."""
        for typed in prose.dice_in(say)[:ROLLS]:
            with suppress(Refusal):  # a plan from before posts had dice was never checked
                roll = parse_single(typed).roll(self)
                yield {"typed": typed, "dice": roll.text, "total": roll.total}


def roll_post(dice: Dice, say: str) -> tuple[list[Facts], list[tuple[int, int]]]:
    """Roll a post's dice. Return the facts of each roll, and each die as (sides, face)."""
    recording = RecordingDice(dice)
    return list(recording.rolls_in(say)), recording.faces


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
            rolls, new_faces = await computed(roll_post, here.work.dice, say, small=not prose.dice_in(say))
            faces += new_faces
            told = with_facts(event, Published(rolls=rolls or None, portrait=face))
            events[index] = await impersonation.mark_if_misleading(here, told, unit.sheet.owner if unit else None)
    return replace(record, events=tuple(events), faces=tuple(faces))
