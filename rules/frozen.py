"""`dataclasses.replace` without its walk through every field, which was over a quarter of a forecast's time.

Sound for the rules' dataclasses, which have no slots, no `__post_init__` and no cached attributes.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # so that mypy still checks each field's name and type
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy
