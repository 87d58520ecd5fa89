"""One move with all that came of it: what the checks judge."""

import re
from dataclasses import dataclass
from functools import cached_property

from tests.simulation.ledger import Stored
from tests.simulation.screen import REFUSAL, Form, Message
from tests.simulation.script import DEN, Move


@dataclass(frozen=True)
class Beat:
    move: Move
    before: Stored
    after: Stored
    messages: tuple[Message, ...]  # new or edited
    form: Form | None  # that it opened
    custom_id: str  # of the control or the form that was used
    fresh: bool  # that control or form was private, and nothing had been stored since it was shown
    answered: bool
    errors: tuple[str, ...]
    clicked: Message | None  # as it was then

    @property
    def answers(self):
        return [message for message in self.messages if message.reader == self.move.who]

    @property
    def refused(self):
        return any(message.text.startswith(REFUSAL) for message in self.answers)

    @property
    def steps(self):
        return self.after.steps[len(self.before.steps) :]

    @property
    def events(self):
        return [event for step in self.steps for event in step.record.events]

    @property
    def undone(self):
        return self.after.voided - self.before.voided

    @cached_property
    def options(self):
        """Of a slash command."""
        _, *pairs = re.split(r" ([a-z_-]+):", self.move.what)
        return dict(zip(pairs[::2], pairs[1::2], strict=True))

    def read_by(self, who):
        """The text of each message and form that this person could read."""
        seen = (m for m in self.messages if m.reader in (None, who) and (m.where != DEN or who == "gm"))
        return [*map(str, seen), *([str(self.form)] if self.form and self.move.who == who else [])]

    def __str__(self):
        said = [f"({message.reader or message.where}) {message}" for message in self.messages]
        said += [f"(form) {self.form}"] if self.form else []
        return "\n".join((str(self.move), *("      " + text[:1500].replace("\n", "\n        ") for text in said)))
