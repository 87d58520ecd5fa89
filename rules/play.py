"""Released import path."""

from rules.game import Play
from rules.scratchpad import Context

__all__ = ["Context", "Play"]
