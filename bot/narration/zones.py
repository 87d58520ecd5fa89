"""Zones in words."""

from collections.abc import Sequence

from bot.core.messages import effects
from bot.core.messages.telling import Telling
from bot.text.markup import bold, dotted, escape
from bot.text.translator import Translator
from rules import event_types as ev
from rules.encounter.zones import Zones


def line(t: Translator, name: str, next_to: Sequence[str], cover: int, condition: str) -> str:
    links = " ↔ " + ", ".join(map(escape, next_to)) if next_to else ""
    return dotted(
        f"📍 {bold(name)}{links}",
        cover and "🧱 " + t("cover +{number}", number=cover),
        condition and "⚠️ " + effects.named(t, condition),
    )


def zone_lines(t: Translator, zones: Zones) -> list[str]:
    return [line(t, z.name, z.next_to, z.cover, z.condition.name if z.condition else "") for z in zones]


def told(r: Telling[ev.ZoneSet]) -> list[str]:
    return [line(r.t, r.facts.name, r.facts.names, r.facts.cover, r.facts.condition)]


def behind_cover(t: Translator, cover: int | None) -> str:
    return t("the target has cover +{number}", number=cover) if cover else ""
