from functools import partial
from typing import Any, ClassVar, dataclass_transform, overload

from rules.released import deprecated


class Refusal(Exception):
    """A command that cannot be carried out. The code and facts are put into words for whoever asked."""

    # mypy reports a deprecated constructor only when it is an overload.
    @overload
    @deprecated("declare a TypedRefusal")
    def __init__(self, code: str, /) -> None: ...

    @overload
    @deprecated("declare a TypedRefusal")
    def __init__(self, code: str, /, **facts: object) -> None: ...

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts

    def __reduce__(self) -> tuple[Any, ...]:
        """So that one raised in another process arrives."""
        return partial(Refusal, self.code, **self.facts), ()


# Frozen to the type checker only: Python itself writes to an exception as it travels.
@dataclass_transform(kw_only_default=True, frozen_default=True)
class TypedRefusal(Refusal):
    """One reason to refuse. Its fields are the facts that its message needs."""

    CODE: ClassVar[str]

    def __init_subclass__(cls, code: str = "") -> None:
        cls.CODE = code

    def __init__(self, **facts: object) -> None:
        Exception.__init__(self, self.CODE, facts)
        vars(self).update(facts, code=self.CODE, facts=facts)
