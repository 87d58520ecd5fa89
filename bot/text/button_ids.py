"""What a button or a form carries: all that is needed to act on it, weeks and restarts later."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NewType, Self, cast, dataclass_transform

PREFIX = "rk"
PICKER = f"{PREFIX}:pick"  # a menu on a message; each of its values is a button's id
CustomId = NewType("CustomId", str)


@dataclass_transform(kw_only_default=True, frozen_default=True)
class ButtonId:
    """A button's id, written `rk:verb:field:field` with ints and bools. Old messages keep theirs, so none changes."""

    VERB: ClassVar[str]

    def __init_subclass__(cls, verb: str = "") -> None:
        cls.VERB = verb
        dataclass(frozen=True, kw_only=True)(cls)

    @property
    def id(self) -> CustomId:
        return CustomId(":".join((PREFIX, self.VERB, *(f"{value:d}" for value in vars(self).values()))))

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Self:
        declared: Sequence[Any] = fields(cast(Any, cls))
        return cls(**{field.name: field.type(int(text)) for field, text in zip(declared, arguments, strict=True)})


class PageButton(ButtonId):
    page: int

    @classmethod
    def to(cls, page: int) -> Self:
        return cls(page=page)
