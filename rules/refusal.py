"""The exception by which the rules, or the bot, turn a command down."""

from functools import partial
from typing import Any, ClassVar, dataclass_transform


class Refusal(Exception):
    """A command that cannot be carried out. Catch this, and raise a `TypedRefusal`."""

    code: str
    facts: dict[str, object]

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by keyword, so that a refusal raised in another process arrives."""
        return partial(type(self), **self.facts), ()


# Frozen to the type checker only: Python itself writes to an exception as it travels.
@dataclass_transform(kw_only_default=True, frozen_default=True)
class TypedRefusal(Refusal):
    """One reason to refuse. Its fields are the facts that its message needs."""

    CODE: ClassVar[str]

    def __init_subclass__(cls, code: str = "") -> None:
        cls.CODE = code

    def __init__(self, **facts: object) -> None:
        super().__init__(self.CODE, facts)
        vars(self).update(facts, code=self.CODE, facts=facts)
