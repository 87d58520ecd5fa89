"""Taking one step's changes out of a state, and keeping what other steps have changed since."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from rules.encounter import Encounter, Request, Unit
from rules.encounter.questions import Question

T = TypeVar("T")
Member = TypeVar("Member", Unit, Request, Question)


class ConflictError(Exception):
    """A later step has changed the same thing."""


def reverse(before: Encounter[Any], after: Encounter[Any], now: Encounter[Any], *, force: bool) -> Encounter[Any]:
    """Return `now` without the change from `before` to `after`. With `force`, `before` wins any conflict."""

    def revert(old: T, new: T, current: T) -> T:
        if old == new:
            return current
        if current == new or force:
            return old
        raise ConflictError

    def revert_fields(old: Any, new: Any, current: Any, **settled: Any) -> Any:
        names = (field.name for field in fields(current) if field.name not in settled)
        found = {name: revert(getattr(old, name), getattr(new, name), getattr(current, name)) for name in names}
        return replace(current, **found, **settled)

    def unit(old: Unit | None, new: Unit | None, current: Unit | None) -> Unit | None:
        if old == new:
            return current
        try:
            return revert_fields(old, new, current) if old and new and current else revert(old, new, current)
        except ConflictError:
            if new and new.hidden:  # a refusal would give it away
                return current
            raise

    state: Encounter[Any] = revert_fields(
        before,
        after,
        now,
        units=_revert_members(before.units, after.units, now.units, unit),
        requests=_revert_members(before.requests, after.requests, now.requests, revert),
        questions=_revert_members(before.questions, after.questions, now.questions, _revert_question),
        # Numbers are never handed out twice, so a button from the voided future can match nothing to come.
        serial=now.serial,
        edition=now.edition,
        human_round=before.human_round,
    )
    return state


def _revert_question(old: Question | None, new: Question | None, current: Question | None) -> Question | None:
    """Posts that have answered it since are not undone, and so are not in the way."""
    return current if old == new else old


def _revert_members(
    before: Sequence[Member],
    after: Sequence[Member],
    now: Sequence[Member],
    settle: Callable[[Member | None, Member | None, Member | None], Member | None],
) -> tuple[Member, ...]:
    old, new, current = ({member.id: member for member in members} for members in (before, after, now))
    settled = (settle(old.get(key), new.get(key), current.get(key)) for key in old | current | new)
    return tuple(member for member in settled if member)


def prose_in(value: object) -> Iterator[str]:
    """Yield the posts that wait in a unit's orders and declarations, wherever its game keeps them."""
    if is_dataclass(value):
        if say := getattr(value, "say", ""):
            yield say
        value = [getattr(value, field.name) for field in fields(value) if field.name != "sheet"]
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            if part and not isinstance(part, str | int):
                yield from prose_in(part)
