"""The points on which a campaign chooses its own reading of the book."""

from typing import Literal

from rules.switches import Switch

AC_TIE = Switch[Literal["hit", "miss"]]("ac-tie", ("hit", "miss"))
CRITICAL = Switch[Literal["dice", "total", "none"]]("critical", ("dice", "total", "none"))
