"""A GM's question or check, which waits in a camp until its sheets have answered."""

from dataclasses import dataclass

from rules.events import Who


@dataclass(frozen=True)
class CheckResult:
    unit: Who
    total: int
    outcome: str = ""  # its name in the game's table
    success: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Question:
    id: int
    asker: int | None
    owed: tuple[Who, ...]
    say: str = ""
    term: str = ""  # the number that the game's check tests
    dice: str = ""  # or else what is rolled
    against: int | None = None
    secret: bool = False
    results: tuple[CheckResult, ...] = ()

    @property
    def is_check(self) -> bool:
        return bool(self.term or self.dice)

    @property
    def players(self) -> tuple[int, ...]:
        """Those who have yet to answer."""
        return tuple(dict.fromkeys(player for who in self.owed for player in who.players))

    def owed_by(self, player: int | None) -> list[Who]:
        return [who for who in self.owed if player in who.players]
