"""Marks a released call that still works, but that the type checker keeps out of our own code."""

from typing import TYPE_CHECKING

__all__ = ["deprecated"]

if TYPE_CHECKING:
    from typing_extensions import deprecated
else:  # the standard library has it from Python 3.13, where it would also warn those who rely on the call

    def deprecated(_):
        return lambda function: function
